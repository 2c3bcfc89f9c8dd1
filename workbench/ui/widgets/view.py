"""The base of everything that shows the project."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QFrame

from workbench.ui.workspace import Workspace

LEAST_FOR_TABS = 600
"""The width in which every page is whole."""
_GIVING_WAY_MS = 400


class View(QFrame):
    """Calls `refresh` once for any number of changes, and not at all while hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._seen: dict[str, tuple[object, ...]] = {}
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.refresh)
        workspace.changed.connect(self.refresh_soon)

    @property
    def busy(self) -> bool:
        """Whether a refresh is due."""
        return self._due.isActive()

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_soon(self) -> None:
        if self.isVisible() and not self._due.isActive():
            self._due.start(0 if self.workspace.foremost in (None, self) else _GIVING_WAY_MS)

    def is_new(self, topic: str, *values: object) -> bool:
        """Whether any of these differs from the last time that this topic was asked about."""
        before, self._seen[topic] = self._seen.get(topic), values
        return before != values

    def showEvent(self, _: QEvent) -> None:
        self.refresh()
