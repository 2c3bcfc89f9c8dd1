"""The state and services that every panel is given."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from workbench.errors import InputError
from workbench.project.project import Project
from workbench.ui.document import Document, Edit
from workbench.ui.engine import Engine
from workbench.ui.jobs import Job, Newest, Worker, in_one_step
from workbench.ui.runner import Runner
from workbench.ui.selection import Selection
from workbench.ui.theme import Appearance, Theme

Refused = Callable[[str], None]


class Workspace(QObject):
    changed = Signal()
    """Anything that a view might show."""
    refused = Signal(object)
    """The message of an edit that could not be made, and that had no nearer place to say so."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._window = parent
        # Apart, so that a long job of one kind never holds up another kind.
        self._workers = [Worker(self) for _ in range(4)]
        self._training, self.drawing, self.scoring, self._preparing = self._workers
        self.appearance = Appearance(self)
        self.document = Document(project, self)
        self.selection = Selection(self.document)
        self.engine = Engine(self._training, self)
        self.runner = Runner(self.document, self.selection, self.engine, self._training)
        self.waiting_for = ""
        """The slow edit in hand, if any."""
        self._slow_edit: Job | None = None
        for source in (self.appearance, self.document, self.selection, self.engine, self.runner):
            source.changed.connect(self.changed)

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    @property
    def idle(self) -> bool:
        """Whether everything asked for is done and drawn."""
        working = any(worker.busy for worker in self._workers)
        return not working and not any(picture.busy for picture in self._window.findChildren(Newest))

    def edit(self, name: str, edit: Edit, refused: Refused | None = None) -> bool:
        try:
            self.document.edit(name, edit)
        except InputError as error:
            self._refuse(refused, error)
            return False
        return True

    def edit_slowly(self, name: str, prepare: Callable[[], Edit], refused: Refused | None = None) -> None:
        """For an edit that must read or re-encode data first. `prepare` does that part off the window's thread."""

        def apply(edit: Edit) -> None:
            self.stop_waiting()
            self.edit(name, edit, refused)

        def fail(error: Exception) -> None:
            self.stop_waiting()
            self._refuse(refused, error)

        self.stop_waiting()
        self._slow_edit = self._preparing.submit(Job(in_one_step(prepare), apply, fail))
        self.waiting_for = name
        self.changed.emit()

    def stop_waiting(self) -> None:
        """Give up the slow edit in hand."""
        if self._slow_edit:
            self._slow_edit.cancel()
        self._slow_edit, self.waiting_for = None, ""
        self.changed.emit()

    def close(self) -> None:
        self.runner.pause()
        for worker in self._workers:
            worker.close()

    def _refuse(self, refused: Refused | None, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        (refused or self.refused.emit)(str(error))
        self.changed.emit()  # controls go back to showing the project
