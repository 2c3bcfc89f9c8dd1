"""How well a network does on one part of the data."""

from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Part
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


def evaluate(network: Network, targets: Targets, settings: Settings, part: Part) -> Score | None:
    samples = targets.samples
    rows = samples.rows(part)
    if len(rows) == 0:
        return None
    squares, own_squares, correct, undecided = 0.0, np.zeros(targets.units), 0, 0
    with np.errstate(over="ignore", invalid="ignore"):
        for some in np.array_split(rows, 1 + len(rows) * targets.units // _OUTPUTS_AT_ONCE):
            response = network.respond(samples.inputs, some)
            squares += float(np.sum((targets.desired(some) - response.outputs) ** 2))
            if targets.classes:
                verdicts = decide(response, settings)
                correct += int(np.sum(verdicts == samples.labels[some]))
                undecided += int(np.sum(verdicts < 0))
            else:
                own_squares += np.sum((samples.values[some] - targets.in_own_units(response.outputs)) ** 2, axis=0)
        mse = squares / (len(rows) * targets.units)
        if targets.classes:
            return Score(len(rows), mse, accuracy=correct / len(rows), undecided=undecided)
        errors, values = own_squares / len(rows), samples.values[rows]
        varies = np.ptp(values, axis=0) > 0
        r2 = float(np.mean(1 - errors[varies] / values.var(axis=0)[varies])) if varies.any() else None
        return Score(len(rows), mse, rmse=float(np.sqrt(errors.mean())), r2=r2)
