"""The state and services that every panel is given."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.data.dataset import Dataset
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.lessons import locks
from workbench.lessons.locks import Lock
from workbench.project import data_edits, edits
from workbench.project.detour import is_on_detour, with_own_data
from workbench.project.project import Project
from workbench.ui.document import Document, Edit, Home
from workbench.ui.engine import Engine
from workbench.ui.jobs import Job, Newest, Progress, Steps, Turns, Worker, in_one_step
from workbench.ui.rewinder import Rewinder
from workbench.ui.runner import Runner
from workbench.ui.selection import Selection
from workbench.ui.theme import Appearance, Theme

Refused = Callable[[str], None]
_MOST_CELLS_AT_ONCE, _MOST_WEIGHTS_AT_ONCE = 2_500_000, 500_000
_WIDE_LAYER = 512
"""One more layer beside it could bring a million weights."""


def _ground(project: Project) -> object:
    """What training leaves alone."""
    return project.start, project.samples, project.settings, project.run is None


class Workspace(QObject):
    changed = Signal()
    """Anything that a view might show."""
    refused = Signal(object)
    """The message of a file that could not be used."""
    edit_refused = Signal(object)
    """The message of an edit that could not be made."""

    data_refused = Signal(object)
    """The same for an edit to the data."""
    locks_changed = Signal()
    searched = Signal(object)
    """How far the running experiment has got, in words. Empty once there is none."""

    def __init__(self, project: Project, parent: QObject, theme: str) -> None:
        super().__init__(parent)
        self._window = parent
        # Apart, so that a long job of one kind never holds up another kind.
        self._workers = [Worker(self) for _ in range(7)]
        self._training, self.drawing, self.scoring, self._preparing, self.saving = self._workers[:5]
        self.planning, self.searching = self._workers[5:]
        self._turns = Turns(self)
        self.appearance = Appearance(theme, self)
        self.document = Document(project, self, self.scoring)
        self.selection = Selection(self.document)
        self.engine = Engine(self._training, self)
        self.runner = Runner(self.document, self.selection, self.engine, self._training)
        self.rewinder = Rewinder(self.document, self.runner, self.work_slowly)
        self.waiting_for = ""
        """The slow edit in hand, if any."""
        self.progress = Progress()
        self.foremost: QObject | None = None
        """A view that is being dragged in, and needs the others to refresh only now and then."""
        self._forget_news()
        self.document.edited.connect(self._forget_news)
        self.document.undone.connect(self._own_up_to_undo)
        self.runner.started.connect(self._forget_news)
        self.locks: Collection[Lock] = ()
        self._slow_edit: Job | None = None
        for source in (self.appearance, self.document, self.selection, self.engine, self.runner):
            source.changed.connect(self.changed)

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def theme(self) -> Theme:
        """With the classes' own colours."""
        dataset = self.project.dataset
        return self.appearance.theme.for_classes(dataset.class_colours if dataset.colours else ())

    @property
    def idle(self) -> bool:
        """Whether everything asked for is done and drawn."""
        working = self._turns.busy or any(worker.busy for worker in self._workers)
        return not working and not any(picture.busy for picture in self._window.findChildren(Newest))

    def edit(self, name: str, edit: Edit, refused: Refused | None = None, gesture: object = None) -> None:
        def if_allowed(project: Project) -> Project:
            if lock := locks.broken(self.locks, project, edited := edit(project)):
                raise InputError(self.why_locked(lock))
            return edited

        before = self.project
        try:
            self.document.edit(name, if_allowed, gesture)
        except InputError as error:
            self.refuse(error, refused or self.edit_refused.emit)
        else:
            self._own_up(before)

    def lock(self, held: Collection[Lock]) -> None:
        """What a lesson's step keeps from being changed."""
        self.locks, self.runner.is_locked = held, "training" in held
        if self.runner.is_locked:
            self.runner.pause()
        self.locks_changed.emit()
        self.changed.emit()

    def why_locked(self, lock: Lock) -> str:
        """Empty if it is not."""
        return f"This step of the lesson locks {locks.LOCKS[lock]}." if lock in self.locks else ""

    @property
    def data_is_large(self) -> bool:
        """Whether an edit to it is made off the window's thread, so that a drag should make only one."""
        return max(self.project.samples.inputs.size, self.project.dataset.rows * 4) > _MOST_CELLS_AT_ONCE

    def edit_data(
        self, name: str, change: Callable[[Dataset], Dataset], gesture: object = None, *, slow: bool = False
    ) -> None:
        """`change` is one of `workbench.editing`. A run in progress goes on, and is given time to adapt."""
        if self.left_a_detour(self.data_refused.emit):
            return
        self.runner.catch_up()  # or a stroke's many edits would each drop what was learnt since the last
        project = self.project

        def adopted(now: Project, ready: Samples | Project) -> Project:
            if now.samples is not project.samples:
                raise InputError(f"“{name}” was not done, as the data changed meanwhile.")
            now = data_edits.adopt(now, ready)
            return edits.with_time_to_adapt(now) if self.runner.running else now

        def prepare() -> Edit:
            if (edited := change(project.dataset)) is project.dataset:
                return lambda now: now
            return partial(adopted, ready=data_edits.prepared(project, edited))

        if not (slow or self.data_is_large):
            self.edit(name, lambda now: prepare()(now), self.data_refused.emit, gesture)
        else:
            self._edit_if_free(name, prepare, self.data_refused.emit)

    def edit_layers(self, name: str, edit: Edit, refused: Refused | None = None) -> None:
        """A large network is rebuilt off the window's thread, from its weights as they are now."""
        project = self.project

        def adopted(now: Project, edited: Project) -> Project:
            if _ground(now) != _ground(project):
                raise InputError(f"“{name}” was not done, as the project changed meanwhile.")
            return now if edited is project else replace(edited, notebook=now.notebook)

        is_wide = max(project.settings.hidden, default=0) >= _WIDE_LAYER
        if is_wide or project.network.shape.weight_count > _MOST_WEIGHTS_AT_ONCE:
            self._edit_if_free(name, lambda: partial(adopted, edited=edit(project)), refused or self.edit_refused.emit)
        else:
            self.edit(name, edit, refused)

    def _edit_if_free(self, name: str, prepare: Callable[[], Edit], refused: Refused) -> None:
        if self.waiting_for:
            refused(f"“{name}” was not done, as “{self.waiting_for}” is still in hand.")
        else:
            self.edit_slowly(name, prepare, refused)

    def left_a_detour(self, tell: Refused) -> bool:
        """Before a change to the data, which must not make a run's noise or fold part of the user's own."""
        if is_away := is_on_detour(self.project):
            self.edit("Back to your own data", with_own_data)
            tell("Those were the opened run's own fold, share or noisy rows. Yours are back: make the change again.")
        return is_away

    def open(self, name: str, project: Project, home: Home) -> None:
        before, was_safe = self.project, self.document.is_saved or not self.document.has_unsaved_work
        self.document.open(name, project, home)
        if not was_safe:
            self.say(f"Your unsaved work on {before.dataset.name} was set aside.", undoable=True)

    def _own_up(self, before: Project) -> None:
        """No edit drops a trained network or the user's own weights in silence."""
        if before.run and before.run.updates and self.project.run is None and self.project.start is not before.network:
            self.say(f"The trained network (epoch {before.run.epoch:,}) was set aside.", undoable=True)
        elif (
            self.project.run
            and self.project.targets.units > before.targets.units
            and before.samples is not self.project.samples
            and not self.runner.running
        ):
            self.say("The new class has a new unit, which has learnt nothing yet. Press Train.", undoable=True)
        elif before.own_weights and not self.project.own_weights:
            self.say("Your own starting weights were replaced.", undoable=True)
        elif before.settings.bias and not self.project.settings.bias:
            self.say("Every bias is now a frozen 0.", undoable=True)
        elif (
            before.settings.rule != self.project.settings.rule
            and before.settings.hidden
            and not self.project.settings.hidden
        ):
            self.say("This rule trains a single layer, so the hidden layers were removed.", undoable=True)

    def _own_up_to_undo(self, before: Project) -> None:
        run, is_same_data = self.project.run, before.dataset.lineage is self.project.dataset.lineage
        kept = {one.identity for one in self.project.notebook.experiments}
        if not is_same_data and any(one.identity not in kept for one in before.notebook.experiments):
            self.say(f"Your experiments went with {before.dataset.name}. Redo returns to them.")
        elif is_same_data and before.run and before.run.epoch > (epoch := run.epoch if run else 0):
            self.say(
                f"Undo went back to epoch {epoch:,}, when that edit was made. Redo returns to {before.run.epoch:,}."
            )

    def say(self, text: str, *, undoable: bool = False) -> None:
        """On the status line, until the next edit or run."""
        self.news, self.news_is_undoable = text, undoable
        self.changed.emit()

    def _forget_news(self) -> None:
        self.news, self.news_is_undoable = "", False

    def edit_slowly(self, name: str, prepare: Callable[[], Edit], refused: Refused | None = None) -> None:
        """For an edit that must read or re-encode data first: `prepare` does that part."""
        self.work_slowly(name, prepare, lambda edit: self.edit(name, edit, refused), refused)

    def work_slowly[T](
        self,
        name: str,
        work: Callable[[], T],
        done: Callable[[T], None],
        refused: Refused | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Off the window's thread, with a line and a Cancel button meanwhile. It replaces any such work in hand."""
        self._wait_for(name, self._preparing, in_one_step(work), done, refused, progress)

    def work_in_turns(
        self, name: str, steps: Steps, done: Callable[[Any], None], progress: Progress | None = None
    ) -> None:
        """The same for work on widgets, which is done in short steps on the window's thread."""
        self._wait_for(name, self._turns, steps, done, None, progress)

    def _wait_for(
        self,
        name: str,
        worker: Worker | Turns,
        steps: Steps,
        done: Callable[[Any], None],
        refused: Refused | None,
        progress: Progress | None,
    ) -> None:
        def finish(result: object) -> None:
            self.stop_waiting()
            done(result)

        def fail(error: Exception) -> None:
            self.stop_waiting()
            self.refuse(error, refused)

        self.stop_waiting()
        self._slow_edit = worker.submit(Job(steps, finish, fail))
        self.waiting_for, self.progress = name, progress or Progress()
        self.changed.emit()

    def stop_waiting(self) -> None:
        """Give up the slow edit in hand."""
        if self._slow_edit:
            self._slow_edit.cancel()
            self.progress.cancelled = True
        self._slow_edit, self.waiting_for = None, ""
        self.changed.emit()

    def adopt(self, worker: Worker) -> None:
        """A panel's own worker, which is to close with the rest."""
        self._workers.append(worker)

    def close(self) -> None:
        self._turns.close()
        self.runner.pause()
        self.stop_waiting()
        for worker in self._workers:
            worker.close()

    def refuse(self, error: Exception, refused: Refused | None = None) -> None:
        if not isinstance(error, InputError):
            raise error
        (refused or self.refused.emit)(str(error))
        self.changed.emit()  # controls go back to showing the project
