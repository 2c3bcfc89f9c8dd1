"""A run's figures, epoch by epoch, in bounded memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.data.dataset import Floats
from workbench.data.revision import NEW
from workbench.learning.kernels import records
from workbench.learning.kernels.records import CLASS_COLUMNS, EPOCH, HIGHEST_MSE, LOWEST_MSE


def empty_table(classes: int) -> Floats:
    """Its length is odd, so that a full table ends on a row that thinning keeps."""
    width = CLASS_COLUMNS + 2 * classes
    return np.empty((min(16_384, 1_000_000 // width) | 1, width))


def thin(full: Floats) -> tuple[Floats, int]:
    """A new table with every second row of a full one, and how many those are."""
    table, kept = np.empty_like(full), len(full) // 2 + 1
    table[:kept] = full[::2]
    table[1:kept, LOWEST_MSE] = np.minimum(full[1::2, LOWEST_MSE], full[2::2, LOWEST_MSE])
    table[1:kept, HIGHEST_MSE] = np.maximum(full[1::2, HIGHEST_MSE], full[2::2, HIGHEST_MSE])
    return table, kept


def for_classes(figures: Floats, classes: Sequence[int]) -> Floats:
    """A row or a table for other classes, each given by its former place. A new class has no figures yet."""
    had, places = (figures.shape[-1] - CLASS_COLUMNS) // 2, np.array(classes, np.int64)
    if np.array_equal(places, np.arange(had)):
        return figures
    columns = np.concatenate([np.arange(CLASS_COLUMNS), CLASS_COLUMNS + places, CLASS_COLUMNS + had + places])
    known = np.concatenate([np.ones(CLASS_COLUMNS, bool), places != NEW, places != NEW])
    return np.ascontiguousarray(np.where(known, figures[..., columns], np.nan))


class _Figure:
    def __init__(self, column: int) -> None:
        self._column = column

    def __get__(self, history: History, owner: type) -> Floats:
        return history.column(self._column)


@dataclass(frozen=True, eq=False)
class History:
    """Every epoch of a short run; evenly spaced epochs, and the latest, of a long one."""

    kept: Floats
    latest: Floats

    epochs = _Figure(EPOCH)
    mse = _Figure(records.MSE)
    lowest_mse = _Figure(LOWEST_MSE)
    """With `highest_mse`, the range since the row before, so that thinning hides no spike."""
    highest_mse = _Figure(HIGHEST_MSE)
    validation_mse = _Figure(records.VALIDATION_MSE)
    accuracy = _Figure(records.ACCURACY)
    validation_accuracy = _Figure(records.VALIDATION_ACCURACY)
    mistakes = _Figure(records.MISTAKES)
    """How many samples made a perceptron change its weights during the epoch."""

    def __len__(self) -> int:
        return len(self.kept) + self._latest_is_extra

    @cached_property
    def _latest_is_extra(self) -> bool:
        return len(self.kept) > 0 and bool(self.kept[-1, EPOCH] != self.latest[EPOCH])

    def column(self, index: int) -> Floats:
        return np.append(self.kept[:, index], self.latest[index]) if self._latest_is_extra else self.kept[:, index]

    def class_outputs(self, most: int) -> tuple[Floats, Floats, Floats]:
        """Up to about `most` epochs, and at each, for every class's training rows: the mean output of its
        own unit, and of the strongest other unit."""
        rows = np.vstack([self.kept[: len(self) - 1 : -(-len(self) // most)], self.latest])
        own, rival = np.split(rows[:, CLASS_COLUMNS:], 2, axis=1)
        return rows[:, EPOCH], own, rival
