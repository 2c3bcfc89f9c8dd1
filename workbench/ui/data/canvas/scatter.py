"""Where the samples lie when two columns are the axes, and what can be drawn there."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from workbench.data.dataset import Column, Dataset, Floats

_JITTER = 0.6
_STEPS = (0.7548776662, 0.5698402910)
"""Multiples of these fill a square evenly."""


def _has_few_levels(column: Column) -> bool:
    some = column.values[~column.missing][:2000]
    return len(some) > 0 and bool(np.all(some == np.rint(some)) and np.ptp(some) <= 40)


def axis_choices(dataset: Dataset) -> list[str]:
    """The first two are the default."""
    given = [column for column in dataset.inputs if not column.formula]
    numbers = [column for column in given if column.kind == "number"]
    first = numbers if len(numbers) > 1 else given
    return list(
        dict.fromkeys(
            column.name for column in (*first, *dataset.targets[: len(given) == 1], *dataset.inputs, *dataset.targets)
        )
    )


@dataclass(frozen=True, eq=False)
class Scatter:
    dataset: Dataset
    across: Column
    up: Column

    @property
    def axes(self) -> tuple[Column, Column]:
        return self.across, self.up

    @cached_property
    def spread(self) -> tuple[bool, ...]:
        """For each axis, whether equal values are drawn a little apart, so that few hide others."""
        on_lattice = self.dataset.rows > 100 and not self.is_whole and all(map(_has_few_levels, self.axes))
        return tuple(on_lattice or column.kind != "number" for column in self.axes)

    @cached_property
    def points(self) -> Floats:
        """A row for each sample; NaN if it lacks a value."""
        points = np.empty((2, self.dataset.rows))
        for along, column, spread, step in zip(points, self.axes, self.spread, _STEPS, strict=True):
            along[:] = column.values + _JITTER * (self.dataset.ids * step % 1 - 0.5) if spread else column.values
            along[column.missing] = np.nan
        return points.T

    @cached_property
    def is_whole(self) -> bool:
        """Whether the axes show every input, so that a point is a whole sample."""
        return set(self.dataset.given) <= set(self.axes) and all(one.kind == "number" for one in self.dataset.given)

    @property
    def is_curve(self) -> bool:
        return self.is_whole and self.dataset.targets == (self.up,) and self.up.kind == "number"

    @property
    def why_not_place(self) -> str:
        if self.is_curve or (self.is_whole and self.dataset.classes):
            return ""
        if self.is_whole:
            return "A point needs its target too. Type the row in the table."
        if len(self.dataset.given) <= 2 and all(one.kind == "number" for one in self.dataset.given):
            return "Points are placed with the given inputs as the axes."
        return "Points need one or two numeric inputs. Type a row, or choose New."

    def numbers(self, points: Floats, pixel: Floats) -> dict[str, Floats]:
        """The cells for these places, with no more digits than a pointer can mean."""
        return {
            column.name: np.round(points[:, axis], 0 if self.spread[axis] else -math.floor(math.log10(pixel[axis])))
            + 0.0
            for axis, column in enumerate(self.axes)
            if column.kind == "number" and not column.formula
        }

    @cached_property
    def bounds(self) -> QRectF:
        low, high = (np.nan_to_num([extreme.reduce(axis) for axis in self.points.T]) for extreme in (np.fmin, np.fmax))
        return QRectF(*low, *(high - low))

    def fitted(self) -> QRectF:
        """With room to draw in."""
        size = np.array(self.bounds.size().toTuple())
        size = np.where(size > 0, size, 1.0) * (
            1.2 if self.dataset.rows > 16 or not self.is_whole else 1.4 if self.is_curve else 2.2
        )
        size = np.maximum(size, 1e-9 * np.abs(self.bounds.center().toTuple()))
        return QRectF(*(np.array(self.bounds.center().toTuple()) - size / 2), *size)
