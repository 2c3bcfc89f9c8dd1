"""Long work on a worker that others need too."""

import time
from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.ui.jobs import Job, Worker, in_one_step

Shares = Generator[float, None, Any]
"""Work in short steps, each of which yields the share that is done."""
_SLICE_SECONDS = 0.03


class Sliced(QObject):
    """After each slice the work goes to the back of the queue, so that it holds up no other job for long."""

    changed = Signal()
    """It has got further, has ended, or has rested."""

    def __init__(self, worker: Worker, done: Callable[[Any], None], parent: QObject) -> None:
        super().__init__(parent)
        self._worker, self._done = worker, done
        self._job: Job | None = None
        self.key: object = None
        """What the work in hand, or else the last, was for."""
        self.share = 0.0
        self._began = 0.0
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.changed)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def seconds(self) -> float:
        """Since the last start."""
        return time.perf_counter() - self._began

    def start(self, key: object, steps: Shares) -> None:
        """In place of any work in hand."""
        self.cancel()
        self.key, self.share, self._began = key, 0.0, time.perf_counter()
        self._go_on(steps)

    def keep_up(self, key: object, steps: Callable[[], Shares], *, training: bool) -> None:
        """Start if the key is new. In training it always is, so the work in hand is finished and followed by a rest."""
        if key != self.key and not (training and (self.busy or self._rest.isActive())):
            self.start(key, steps())

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def forget(self) -> None:
        """Cancel, and count any key as new."""
        self.cancel()
        self._rest.stop()
        self.key = None

    def _go_on(self, steps: Shares) -> None:
        def work() -> tuple[float | None, Any]:
            end = time.perf_counter() + _SLICE_SECONDS
            try:
                share = next(steps)
                while time.perf_counter() < end:
                    share = next(steps)
            except StopIteration as finished:
                return None, finished.value
            return share, steps

        self._job = self._worker.submit(Job(in_one_step(work), self._sliced, self._failed))

    def _sliced(self, outcome: tuple[float | None, Any]) -> None:
        share, rest = outcome
        if share is None:
            self._job = None
            self._rest.start(round(200 + 3000 * self.seconds))
            self._done(rest)
        else:
            self.share = share
            self._go_on(rest)
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self._job = None
        self.changed.emit()
        raise error
