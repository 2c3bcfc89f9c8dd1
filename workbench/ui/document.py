"""The one project that the window shows, and the way back from every edit to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from workbench.learning.trainer import Run
from workbench.project import edits
from workbench.project.project import Project
from workbench.project.shelf import Shelved
from workbench.project.undoing import rebased
from workbench.ui.jobs import Job, Worker, in_one_step

Edit = Callable[[Project], Project]


@dataclass
class Home:
    """Where a project and all its edits belong. Undoing Open goes back to the earlier home too."""

    saved: Project | None
    """As last opened or saved; None for recovered work, which is not safe anywhere."""
    path: Path | None = None
    written_ns: int | None = None
    """The file's time as this window left it."""

    def title(self, project: Project) -> str:
        return self.path.name if self.path else project.dataset.name


class _Aside(NamedTuple):
    project: Project
    home: Home
    undo_stack: QUndoStack
    last_swap: _Swap | None
    is_unsaved: bool


def same_results(one: Project, other: Project) -> bool:
    return (one.notebook.experiments, one.notebook.pins) == (other.notebook.experiments, other.notebook.pins)


class Document(QObject):
    edited = Signal()
    """The user changed the project. `changed` follows."""
    changed = Signal()
    """The project is another, through an edit or through training."""

    undone = Signal(object)
    """With the project as it was before."""
    swapping = Signal()
    """An edit or an undo is about to be made, so results on their way should be `note`d now."""

    def __init__(self, project: Project, parent: QObject, worker: Worker | None = None) -> None:
        super().__init__(parent)
        self._worker = worker
        self.project, self.home = project, Home(project)
        self.undoing = QUndoGroup(self)
        """Follows `undo_stack`, which is another during a lesson."""
        self._use_stack(None)
        self._aside: _Aside | None = None
        self.opens_afresh = False
        self.last_swap: _Swap | None = None
        """The one step that holds a whole project."""
        self._gesture: tuple[object, int] | None = None

    @property
    def is_saved(self) -> bool:
        now, saved = self.project, self.home.saved
        return (
            saved is not None
            and (now.start, now.network, now.samples) == (saved.start, saved.network, saved.samples)
            and now.settings == saved.settings
            and same_results(now, saved)
        )

    @property
    def has_unsaved_work(self) -> bool:
        """Only training a built-in set as it opened is no work: Train brings it back. A lesson keeps its own."""
        now, saved = self.project, self.home.saved
        if self._aside and self.home.path is None:
            return False
        if saved and self.home.path is None and now.dataset.built_in and not now.own_weights:
            return now.start is not saved.start or now.settings != saved.settings or not same_results(now, saved)
        return not self.is_saved

    @property
    def at_risk(self) -> tuple[Project, Home] | None:
        """The work that a crash would lose."""
        if self._aside:
            return self._aside[:2] if self._aside.is_unsaved else None
        return (self.project, self.home) if self.has_unsaved_work else None

    def set_aside(self) -> None:
        """For a lesson: the project and its undo steps wait for `bring_back`."""
        self.swapping.emit()
        self._aside = _Aside(self.project, self.home, self.undo_stack, self.last_swap, self.has_unsaved_work)
        self.opens_afresh = False
        self._use_stack(None)

    def begin_afresh(self, project: Project) -> None:
        """With no way back."""
        self.last_swap = None
        self.undo_stack.clear()
        self.put(project, Home(project))

    def bring_back(self) -> None:
        if aside := self._aside:
            self._aside, self.last_swap = None, aside.last_swap
            self.undo_stack.clear()
            self.undo_stack.deleteLater()
            self._use_stack(aside.undo_stack)
            self.put(aside.project, aside.home)

    def _use_stack(self, stack: QUndoStack | None) -> None:
        self.undo_stack = stack or QUndoStack(self.undoing, undoLimit=200)
        self.undoing.setActiveStack(self.undo_stack)

    def edit(self, name: str, edit: Edit, gesture: object = None) -> None:
        """If the edit raises, nothing has changed. Edits of one `gesture`, such as a drag, undo as one."""
        edited = edit(self.project)
        if edited is self.project:
            return
        if gesture is not None and self._gesture == (gesture, self.undo_stack.index()):
            self.put(edited, self.home)
        else:
            self.undo_stack.push(_Swap(name, self, edited, self.home))
        self._gesture = (gesture, self.undo_stack.index())

    def open(self, name: str, project: Project, home: Home) -> None:
        if self.opens_afresh and self.project is self.home.saved and self.undo_stack.count() == 0:
            self.put(project, home)
        else:
            self.undo_stack.push(_Swap(name, self, project, home))
        self.opens_afresh = False

    def slow_step(self, by: int) -> Callable[[], Callable[[], None]] | None:
        """If an undo (−1) or a redo (1) must encode data again: work for a worker, which returns the rest of it."""
        stack, now = self.undo_stack, self.project
        swap = stack.command(stack.index() + min(by, 0))
        if not (isinstance(swap, _Swap) and isinstance(shelved := swap.other, Shelved) and shelved.needs_encoding):
            return None

        def finish(whole: Project) -> None:
            is_next = self.undo_stack is stack and stack.command(stack.index() + min(by, 0)) is swap
            if is_next and self.project.samples is now.samples:
                swap.other = whole
                stack.setIndex(stack.index() + by)

        return lambda: partial(finish, shelved.project(now))

    def advance(self, run: Run) -> None:
        """Training is not an edit: Restart undoes it."""
        self.project = replace(self.project, run=run)
        self.changed.emit()

    def note(self, results: Edit) -> None:
        """An experiment's results are no edit either, and no undo takes them away."""
        if (noted := results(self.project)) is not self.project:
            self.project = noted
            self.changed.emit()

    def meanwhile(self, work: Callable[[], Shelved], done: Callable[[Shelved], None]) -> None:
        self._worker.submit(Job(in_one_step(work), done)) if self._worker else done(work())

    def put(self, project: Project, home: Home) -> None:
        self.project, self.home, self._gesture = project, home, None
        self.edited.emit()
        self.changed.emit()


class _Swap(QUndoCommand):
    """Undo and redo both swap the project with the other one, so neither loses what was trained since."""

    def __init__(self, name: str, document: Document, other: Project, home: Home) -> None:
        super().__init__(name.replace("&", "&&"))
        now = document.project
        self._document, self._other_home = document, home
        self.other: Project | Shelved = other
        self._notebook_left = now.notebook
        self._settings_only = (other.network, other.start, other.targets) == (now.network, now.start, now.targets)

    def redo(self) -> None:
        document = self._document
        document.swapping.emit()
        now, home, wanted = document.project, document.home, self.other
        if isinstance(wanted, Shelved):
            wanted = wanted.project(now)
        if document.last_swap is not None and document.last_swap is not self:
            document.last_swap.shelve(now)
        notebook = wanted.notebook
        if home is self._other_home:  # another project keeps its own results
            notebook = rebased(notebook, self._notebook_left, now.notebook)
        if self._settings_only and now.network is not wanted.network:  # a rate goes back, and the training since stays
            wanted = edits.under_settings(now, wanted.settings)
        wanted = wanted if wanted.notebook is notebook else replace(wanted, notebook=notebook)
        self._notebook_left = notebook
        self.other, self._other_home, home = now, home, self._other_home
        document.last_swap = self
        document.put(wanted, home)

    def undo(self) -> None:
        before = self._document.project
        self.redo()
        self._document.undone.emit(before)

    def shelve(self, now: Project) -> None:
        """`now` has the data that this step will find when its turn comes."""
        other = self.other

        def shelved(smaller: Shelved) -> None:
            self.other = smaller if self.other is other else self.other

        if isinstance(other, Project) and other.dataset.lineage is now.dataset.lineage:
            self._document.meanwhile(partial(Shelved, other, now), shelved)
