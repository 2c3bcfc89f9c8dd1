"""How well a network does on one part of the data."""

from dataclasses import dataclass, field

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.learning.answers import Tally
from workbench.learning.confusion import confusion_matrix, precision_of, recall_of
from workbench.learning.decisions import decide
from workbench.learning.network import Network
from workbench.learning.settings import Settings
from workbench.learning.targets import Targets

_OUTPUTS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Score:
    rows: int
    mse: float
    accuracy: float | None = None
    """From 0 to 1. Undecided counts as misclassified."""
    undecided: int | None = None
    rmse: float | None = None
    """In the targets' own units."""
    r2: float | None = None
    """The mean over the targets that vary."""
    confusion: Indices | None = field(default=None, compare=False, repr=False)
    """A row for each true class; a column for each class, then for none fired, several fired and too close."""

    @property
    def precision(self) -> Floats | None:
        return None if self.confusion is None else precision_of(self.confusion)

    @property
    def recall(self) -> Floats | None:
        return None if self.confusion is None else recall_of(self.confusion)


def evaluate(network: Network, targets: Targets, settings: Settings, part: Part) -> Score | None:
    samples = targets.samples
    rows = samples.rows(part)
    if len(rows) == 0:
        return None
    squares, own_squares, decided = 0.0, np.zeros(targets.units), []
    with np.errstate(over="ignore", invalid="ignore"):
        for some in np.array_split(rows, 1 + len(rows) * targets.units // _OUTPUTS_AT_ONCE):
            response = network.respond(samples.inputs, some)
            squares += float(np.sum((targets.desired(some) - response.outputs) ** 2))
            if targets.classes:
                decided.append(decide(response, settings))
            else:
                own_squares += np.sum((samples.values[some] - targets.in_own_units(response.outputs)) ** 2, axis=0)
        mse = squares / (len(rows) * targets.units)
        if targets.classes:
            labels, verdicts = samples.labels[rows], np.concatenate(decided)
            tally, matrix = Tally.of(verdicts, labels), confusion_matrix(labels, verdicts, len(targets.classes))
            return Score(len(rows), mse, tally.correct / len(rows), tally.undecided, confusion=matrix)
        rmse, r2 = rmse_and_r2(own_squares / len(rows), samples.values[rows])
        return Score(len(rows), mse, rmse=rmse, r2=r2)


def rmse_and_r2(errors: Floats, values: Floats) -> tuple[float, float | None]:
    """From each target's mean squared error, and its column of true values."""
    varies = np.ptp(values, axis=0) > 0
    r2 = float(np.mean(1 - errors[varies] / values.var(axis=0)[varies])) if varies.any() else None
    return float(np.sqrt(errors.mean())), r2
