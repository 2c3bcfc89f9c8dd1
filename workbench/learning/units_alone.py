"""Each output unit as a classifier of its own: its class against all the others."""

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Indices
from workbench.learning.decisions import judge_for
from workbench.learning.network import Response
from workbench.learning.settings import Settings


def class_of(unit: int, units: int) -> int:
    """A shared unit is high for the second class."""
    return 1 if units == 1 else unit


def fires(outputs: Floats, settings: Settings) -> NDArray[np.bool_]:
    return outputs >= judge_for(settings).middle


def from_firing(response: Response, settings: Settings) -> Floats:
    """How far above the firing level: in net for threshold units, whose outputs have only two values."""
    judge = judge_for(settings)
    return response.nets if judge.by_net else response.outputs - judge.middle


def histograms(response: Response, labels: Indices, settings: Settings, reach: float, bins: int) -> Indices:
    """Rows counted by [unit, 0 for its own class or 1 for the others, bin].

    The bins span `reach` on each side of the firing level, and the outermost take all beyond. The upper half fired.
    """
    units, half = response.outputs.shape[1], bins // 2
    with np.errstate(over="ignore"):
        steps = np.fmin(np.abs(from_firing(response, settings)) * (half / reach), half - 1).astype(np.int64)
    cells = np.where(fires(response.outputs, settings), half + steps, half - 1 - steps) + bins * np.arange(units)
    own = cells[labels == 1, 0] if units == 1 else cells[np.arange(len(labels)), labels]
    everyone, ours = (np.bincount(one.ravel(), minlength=units * bins).reshape(units, bins) for one in (cells, own))
    return np.stack([ours, everyone - ours], axis=1)


def mistakes(counts: Indices) -> tuple[Indices, Indices]:
    """From `histograms`: how many of its own class each unit misses, and for how many others it fires."""
    half = counts.shape[2] // 2
    return counts[:, 0, :half].sum(axis=1), counts[:, 1, half:].sum(axis=1)
