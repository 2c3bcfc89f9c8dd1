"""Learning curves, thinned as they grow."""

import numpy as np

from workbench.data.dataset import Floats
from workbench.learning.kernels import records
from workbench.project.experiment import Curve

COLUMNS = [records.EPOCH, records.MSE, records.VALIDATION_MSE, records.ACCURACY, records.VALIDATION_ACCURACY]
"""Of a history's rows, in the order of a `Curve`."""
_MOST_POINTS = 128


def thinned(rows: Floats) -> Floats:
    """The history rows whose epochs are multiples of the least power of two that leaves few enough."""
    epochs = rows[:, records.EPOCH].astype(np.int64)
    spacing = 1 << (int(epochs[-1]) // _MOST_POINTS).bit_length()
    return rows[epochs & (spacing - 1) == 0]


def curve_of(rows: Floats, latest: Floats) -> Curve:
    if len(rows) and (rows := thinned(rows))[-1, records.EPOCH] != latest[records.EPOCH]:
        rows = np.concatenate([rows, latest[None]])
    return Curve(*rows.T[COLUMNS])
