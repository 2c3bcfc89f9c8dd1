"""The one project that the window shows, and the way back from every edit to it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from workbench.learning.trainer import Run
from workbench.project import edits
from workbench.project.project import Project

Edit = Callable[[Project], Project]


class Document(QObject):
    edited = Signal()
    """The user changed the project. `changed` follows."""
    changed = Signal()
    """The project is another, through an edit or through training."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.undo_stack = QUndoStack(self, undoLimit=200)

    def edit(self, name: str, edit: Edit) -> None:
        """If the edit raises, nothing has changed."""
        edited = edit(self.project)
        if edited is not self.project:
            self.undo_stack.push(_Swap(name, self, edited))

    def advance(self, run: Run) -> None:
        """Training is not an edit: Restart undoes it."""
        self.project = replace(self.project, run=run)
        self.changed.emit()

    def put(self, project: Project) -> None:
        self.project = project
        self.edited.emit()
        self.changed.emit()


class _Swap(QUndoCommand):
    """Undo and redo both swap the project with the other one, so neither loses what was trained since."""

    def __init__(self, name: str, document: Document, other: Project) -> None:
        super().__init__(name)
        self._document, self._other = document, other
        now = document.project
        self._settings_only = other.network is now.network and other.targets is now.targets

    def redo(self) -> None:
        now = self._document.project
        # A changed rate goes back without taking the run back with it.
        wanted = edits.under_settings(now, self._other.settings) if self._settings_only else self._other
        self._other = now
        self._document.put(wanted)

    def undo(self) -> None:
        self.redo()
