"""What the tab's pages share: the chosen rows, and the network's verdicts on them."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.data.dataset import Floats, Indices, Part
from workbench.learning.answers import Answers, Tally, answer
from workbench.learning.decisions import UNDECIDED, possible_reasons
from workbench.learning.evaluation import rmse_and_r2
from workbench.learning.settings import Settings
from workbench.project.project import Project
from workbench.ui.jobs import Newest, Progress
from workbench.ui.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Answered:
    """One network on one part's rows. A row's *place* is its position among them."""

    project: Project
    part: Part
    answers: Answers

    @property
    def rows(self) -> Indices:
        return self.project.samples.rows(self.part)

    @cached_property
    def labels(self) -> Indices:
        return self.project.samples.labels[self.rows]


@dataclass(frozen=True, eq=False)
class Judged:
    """The answers under one rule. Everything in it belongs together, though the project may have moved on."""

    answered: Answered
    settings: Settings

    @property
    def classes(self) -> tuple[str, ...]:
        return self.answered.project.dataset.classes

    @cached_property
    def verdicts(self) -> Indices:
        return self.answered.answers.leaders.verdicts(self.settings)

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.verdicts, self.answered.labels)

    @property
    def reasons(self) -> tuple[int, ...]:
        return possible_reasons(self.settings, self.answered.project.targets.units)

    def name_of(self, verdict: int) -> str:
        return self.classes[verdict] if verdict >= 0 else UNDECIDED[verdict]


@dataclass(frozen=True, eq=False)
class Fitted:
    """For regression. Each figure is for one target, in its own units."""

    project: Project
    part: Part
    predicted: Floats
    figures: list[tuple[float, float | None]]
    """RMSE and R²."""


def _answered(project: Project, part: Part, progress: Progress) -> Answered | Fitted:
    samples, rows = project.samples, project.samples.rows(part)
    if project.dataset.classes:
        return Answered(project, part, answer(project.network, samples.inputs, rows, project.settings, progress))
    with np.errstate(over="ignore", invalid="ignore"):
        predicted = project.targets.in_own_units(project.network.respond(samples.inputs, rows).outputs)
        true = samples.values[rows]
        errors = np.mean((true - predicted) ** 2, axis=0)
        return Fitted(project, part, predicted, [rmse_and_r2(errors[[k]], true[:, [k]]) for k in range(len(errors))])


class Scoring(QObject):
    """The network is asked once, on a worker. A change of rule only reads its answers again."""

    changed = Signal()
    part_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.part = Part.TRAIN
        self.target = 0
        """Which of `fitted`'s is shown."""
        self.judged: Judged | None = None
        self.fitted: Fitted | None = None
        self._lineage = workspace.project.dataset.lineage
        self._asked: object = None
        self._progress = Progress()
        self._answers = Newest(workspace.scoring, self._take, self)
        workspace.document.edited.connect(self._follow_edit)

    def choose_part(self, part: Part) -> None:
        if part != self.part and len(self._workspace.project.samples.rows(part)):
            self.part = part
            self.rest()
            self.update()
            self.part_changed.emit()
        self.changed.emit()

    def choose_target(self, target: object) -> None:
        if isinstance(target, int) and self.fitted and target < len(self.fitted.figures):
            self.target = target
        self.changed.emit()

    def update(self) -> None:
        workspace, project = self._workspace, self._workspace.project
        if workspace.engine.ready and (wanted := (project.network, project.targets, self.part)) != self._asked:
            self._asked = wanted
            work = partial(_answered, project, self.part, self._progress)
            self._answers.request(work, sparingly=workspace.runner.flat_out)
        if (judged := self.judged) and (settings := self._settings_for(judged.answered)) != judged.settings:
            self.judged = Judged(judged.answered, settings)
            self.changed.emit()

    def rest(self) -> None:
        """Give up any work in hand."""
        if self._answers.busy:
            self._answers.forget()
            self._progress.cancelled, self._asked = True, None
            self._progress = Progress()

    def select(self, shown: Answered, place: int) -> None:
        """A row's number may mean another sample by now, if the data has been edited."""
        if shown.project.samples is self._workspace.project.samples:
            self._workspace.selection.select_sample(int(shown.rows[place]))

    def selected_place(self, shown: Answered) -> int | None:
        samples, sample = self._workspace.project.samples, self._workspace.selection.sample
        if shown.project.samples is not samples or samples.parts[sample] != shown.part:
            return None
        return int(np.searchsorted(shown.rows, sample))

    def _settings_for(self, answered: Answered) -> Settings:
        now = self._workspace.project.settings
        return answered.project.settings.model_copy(update={"decision": now.decision, "margin": now.margin})

    def _take(self, found: Answered | Fitted) -> None:
        self.judged = Judged(found, self._settings_for(found)) if isinstance(found, Answered) else None
        self.fitted = found if isinstance(found, Fitted) else None
        self.target = min(self.target, found.project.targets.units - 1)
        self.changed.emit()

    def _follow_edit(self) -> None:
        project = self._workspace.project
        if project.dataset.lineage is not self._lineage or len(project.samples.rows(self.part)) == 0:
            self._lineage, self.part = project.dataset.lineage, Part.TRAIN
            self.judged = self.fitted = self._asked = None
            self.rest()
            self.part_changed.emit()
            self.changed.emit()
