"""The experiment that the pages show, and opening one of its runs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench import experiments
from workbench.experiments import Experiment, Reproduced
from workbench.experiments.reading import Reading, read
from workbench.project.project import Project
from workbench.ui.experiments.search import Search, kept_as
from workbench.ui.jobs import Newest, Progress
from workbench.ui.plots.card import Card
from workbench.ui.slices import Shares
from workbench.ui.workspace import Workspace

CLICK_TO_OPEN = "Click to open it."


class Results(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.search = workspace, Search(workspace, self)
        self.reading: Reading | None = None
        self._chosen: Experiment | None = None
        self._asked: object = None
        self._newest = Newest(workspace.scoring, self._arrive, self)

    @property
    def kept(self) -> Experiment | None:
        """As the project has it: the chosen one, or else the newest."""
        project = self.workspace.project
        return (self._chosen and kept_as(project, self._chosen)) or next(reversed(project.notebook.experiments), None)

    @property
    def running(self) -> bool:
        """Whether more is to come of what is shown."""
        return self.reading is not None and (self.search.is_on(self.reading.experiment) or self._is_behind)

    @property
    def _is_behind(self) -> bool:
        shown, kept = self.reading, self.kept
        return bool(shown and kept and shown.experiment.results is not kept.results)

    def choose(self, experiment: Experiment) -> None:
        self._chosen = experiment
        self.update()

    def update(self) -> None:
        """Called only while the tab is in sight."""
        kept, project = self.kept, self.workspace.project
        experiment = self.search.latest if kept and self.search.is_on(kept) else kept
        if self._asked == (asked := (experiment, project.samples)):
            return
        self._asked = asked
        if experiment is None or self.reading is None or self.reading.experiment.identity is not experiment.identity:
            self._newest.forget()
            self._arrive(None)
        if experiment:
            self._newest.request(partial(read, experiment, project, self.reading), sparingly=self.search.running)

    def _arrive(self, reading: Reading | None) -> None:
        self.reading = reading
        self.changed.emit()

    def open_run(self, run: int | None) -> None:
        if run is None or (reading := self.reading) is None:
            return
        said = f"Opened the run with {reading.run_name(run)} in the other tabs"
        said += ", with the data as it was." if reading.stale else "."
        open_again(self.workspace, "Open a run", partial(experiments.reproduce, reading.experiment, run), said)

    def open_trial(self, trial: int) -> None:
        self.open_run(self.reading.best_of(trial) if self.reading else None)


def open_again(workspace: Workspace, name: str, reproduce: Callable[[Project], Shares], said: str) -> None:
    project, progress = workspace.project, Progress()

    def work() -> Reproduced:
        steps = reproduce(project)
        try:
            while True:
                progress(next(steps))
        except StopIteration as end:
            reproduced: Reproduced = end.value
            return reproduced

    def done(reproduced: Reproduced) -> None:
        if workspace.project.dataset is not project.dataset:
            workspace.say("The run was not opened, as the data changed meanwhile.")
            return
        workspace.runner.pause()
        workspace.edit(name, partial(experiments.with_run_opened, reproduced=reproduced))
        workspace.say(reproduced.difference or said, undoable=True)

    if workspace.engine.ready:
        workspace.work_slowly(name, work, done, progress=progress)


class ResultCard(Card):
    """A page that shows the reading."""

    def __init__(self, results: Results) -> None:
        super().__init__(results.workspace)
        self.results = results
        results.changed.connect(self.refresh_soon)
