"""Strokes can come faster than large data is edited. None of them may be lost."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from workbench.data.dataset import Dataset
from workbench.ui.workspace import Workspace

Change = Callable[[Dataset], Dataset]


class InTurn(QObject):
    """Makes each edit as soon as the one before is done."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._waiting: deque[tuple[object, str, Change]] = deque()
        self._look_again = QTimer(self, singleShot=True, interval=10)
        self._look_again.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._workspace.waiting_for)

    def edit(self, name: str, change: Change) -> None:
        self._waiting.append((self._workspace.project.dataset.lineage, name, change))
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and not self._workspace.waiting_for:
            lineage, name, change = self._waiting.popleft()
            if lineage is self._workspace.project.dataset.lineage:
                self._workspace.edit_data(name, change)
            else:
                self._workspace.data_refused.emit(f"“{name}” was not done, as other data was opened meanwhile.")
        if self._waiting:
            self._look_again.start()
