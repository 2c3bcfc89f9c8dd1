"""The fixed list of things that a check can measure in a project."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.learning import settings
from workbench.learning.evaluation import Score
from workbench.learning.network import Unit, Weight
from workbench.learning.trace import Trace
from workbench.project.project import Project
from workbench.project.time_travel import trace_of

Counted = Annotated[int, Field(ge=1, le=10**9)]
PARTS = {"training": Part.TRAIN, "validation": Part.VALIDATION, "test": Part.TEST}


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Measure(Model):
    """Samples, layers and units count from 1, as on screen. Source 0 is the bias."""

    measure: str
    rows: Literal["training", "validation", "test"] = "training"
    sample: Counted = 1
    layer: Counted = 1
    unit: Counted = 1
    source: int = Field(default=0, ge=0, le=10**9)
    setting: str = "rate"

    @model_validator(mode="after")
    def _is_listed(self) -> Self:
        if self.measure not in MEASURES:
            raise ValueError(f"there is no measure called “{self.measure}”")
        if self.setting not in settings.Settings.model_fields:
            raise ValueError(f"there is no setting called “{self.setting}”")
        return self

    @property
    def words(self) -> str:
        details = dict(self) | {"setting": settings.title(self.setting)}
        return MEASURES[self.measure].words.format(**details)

    def of(self, project: Project) -> float | str:
        """Raises `InputError` if the project has no such thing."""
        return MEASURES[self.measure].take(self, project)


class Kind(NamedTuple):
    title: str
    words: str
    """Names, in braces, the details that it needs."""
    take: Callable[[Measure, Project], float | str]

    def needs(self, detail: str) -> bool:
        return f"{{{detail}}}" in self.words


def _score(one: Measure, project: Project) -> Score:
    if (score := project.score(PARTS[one.rows])) is None:
        raise InputError(f"There are no {one.rows} rows.")
    return score


def _verdicts(one: Measure, project: Project) -> dict[str, float]:
    score = _score(one, project)
    if score.confusion is None:
        raise InputError("A regression decides no class.")
    right, (none, several, close) = int(score.confusion.trace()), score.confusion[:, -3:].sum(axis=0).tolist()
    wrong, undecided = score.rows - right, none + several + close
    counts = {"wrong": wrong, "none-fired": none, "several-fired": several}
    return counts | {"accuracy": 100 * right / score.rows, "undecided": undecided, "mistaken": wrong - undecided}


def _verdict(one: Measure, project: Project) -> float:
    return _verdicts(one, project)[one.measure]


def _rmse(one: Measure, project: Project) -> float:
    if (rmse := _score(one, project).rmse) is None:
        raise InputError("Only a regression has an RMSE.")
    return rmse


def _setting(one: Measure, project: Project) -> float | str:
    value = getattr(project.settings, one.setting)
    return value if type(value) in (int, float) else settings.as_text(value)


def _place(one: Measure, project: Project) -> tuple[int, int]:
    """The unit's row and the source's column, in its layer's matrix."""
    shape = project.network.shape
    if not shape.has(Unit(one.layer, one.unit - 1)):
        raise InputError(f"Layer {one.layer} has no unit {one.unit}.")
    if not shape.has(Weight(one.layer, one.unit - 1, one.source)):
        raise InputError(f"The units of layer {one.layer} have no weight {one.source}.")
    return one.unit - 1, one.source


def _weight(one: Measure, project: Project) -> float:
    place = _place(one, project)
    return float(project.network.matrices[one.layer - 1][place])


def _traced(read: Callable[[Trace, int, tuple[int, int]], float]) -> Callable[[Measure, Project], float]:
    def take(one: Measure, project: Project) -> float:
        place = _place(one, project)
        return float(read(trace_of(project, one.sample - 1), one.layer, place))

    return take


def _experiment_runs(_: Measure, project: Project) -> int:
    return max((len(experiment.finished) for experiment in project.notebook.experiments), default=0)


_UNIT, _WEIGHT = "unit {unit} in layer {layer}", "weight {source} of unit {unit} in layer {layer}"
MEASURES = {
    "accuracy": Kind("Accuracy, in %", "{rows} accuracy in %", _verdict),
    "wrong": Kind("Rows not right", "{rows} rows not right", _verdict),
    "mistaken": Kind("Rows given a wrong class", "{rows} rows given a wrong class", _verdict),
    "undecided": Kind("Undecided rows", "undecided {rows} rows", _verdict),
    "none-fired": Kind("Rows where none fired", "{rows} rows where none fired", _verdict),
    "several-fired": Kind("Rows where several fired", "{rows} rows where several fired", _verdict),
    "mse": Kind("MSE", "{rows} MSE", lambda one, project: _score(one, project).mse),
    "rmse": Kind("RMSE", "{rows} RMSE", _rmse),
    "rows": Kind("Rows", "{rows} rows", lambda one, project: len(project.samples.rows(PARTS[one.rows]))),
    "inputs": Kind("Inputs", "inputs", lambda _, project: project.network.shape.sizes[0]),
    "units": Kind("Units", "units", lambda _, project: sum(project.network.shape.sizes[1:])),
    "hidden-units": Kind("Hidden units", "hidden units", lambda _, project: sum(project.settings.hidden)),
    "hidden-layers": Kind("Hidden layers", "hidden layers", lambda _, project: len(project.settings.hidden)),
    "weights": Kind("Number of weights", "weights", lambda _, project: project.network.shape.weight_count),
    "epochs": Kind("Epochs trained", "epochs", lambda _, project: project.run.epoch if project.run else 0),
    "steps": Kind("Learning steps", "learning steps", lambda _, project: project.run.updates if project.run else 0),
    "stopped": Kind("Why the run ended", "the run's end", lambda _, project: project.stopped or "not yet"),
    "setting": Kind("A setting", "{setting}", _setting),
    "weight": Kind("A weight", _WEIGHT, _weight),
    "net": Kind(
        "A unit's net",
        f"net of {_UNIT}, for sample {{sample}}",
        _traced(lambda trace, layer, at: trace.signals.nets[layer][at[0]]),
    ),
    "output": Kind(
        "A unit's output",
        f"output of {_UNIT}, for sample {{sample}}",
        _traced(lambda trace, layer, at: trace.signals.outputs[layer][at[0]]),
    ),
    "delta": Kind(
        "A unit's δ",
        f"δ of {_UNIT}, for sample {{sample}}",
        _traced(lambda trace, layer, at: trace.signals.deltas[layer][at[0]]),
    ),
    "weight-change": Kind(
        "A weight's change",
        f"change of {_WEIGHT}, for sample {{sample}}",
        _traced(lambda trace, layer, at: trace.changes[layer - 1][at]),
    ),
    "new-weight": Kind(
        "A weight after one step",
        f"{_WEIGHT}, after sample {{sample}}",
        _traced(lambda trace, layer, at: trace.after.matrices[layer - 1][at]),
    ),
    "experiment-runs": Kind("Runs in an experiment", "runs in one experiment", _experiment_runs),
    "pins": Kind("Pinned runs", "pinned runs", lambda _, project: len(project.notebook.pins)),
}
