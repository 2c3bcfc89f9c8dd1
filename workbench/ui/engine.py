"""Getting the compiled kernels ready without holding up the window."""

import time

from PySide6.QtCore import QObject, Signal

from workbench.learning import kernels
from workbench.learning.kernels import cache
from workbench.ui.jobs import Job, Steps, Worker


class Engine(QObject):
    changed = Signal()

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._asked = False
        self.ready = False
        self.compiling = False

    def prepare(self) -> None:
        """Jobs given to the same worker afterwards find the kernels ready."""
        if not self._asked:
            self._asked, self.compiling = True, not cache.is_filled()
            self._worker.submit(Job(_load(self.compiling), self._loaded))
            self.changed.emit()

    def _loaded(self, _: None) -> None:
        self.ready, self.compiling = True, False
        self.changed.emit()


def _load(compile_first: bool) -> Steps:
    if compile_first:
        with cache.start_filling() as compiler:
            try:
                while compiler.poll() is None:
                    yield None
                    time.sleep(0.05)
            finally:
                compiler.kill()
    kernels.load()
