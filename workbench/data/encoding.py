"""Turning columns into network inputs, going by the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import numpy as np

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Floats, Indices
from workbench.errors import InputError

Scale = Literal["standard", "minmax", "none"]
_ALL = slice(None)
_BLOCK = 8192
"""Rows at a time, so that writing them column by column stays within the cache."""


@dataclass(frozen=True)
class NumberCoding:
    """input = (value − centre) / spread. A constant column has no spread, and scales to 0."""

    column: str
    fill: float
    centre: float
    spread: float

    @property
    def names(self) -> tuple[str, ...]:
        return (self.column,)

    def encode(self, column: Column, rows: slice = _ALL) -> Floats:
        values = np.where(column.missing[rows], self.fill, column.values[rows])
        return ((values - self.centre) / self.spread if self.spread else np.zeros(len(values)))[:, None]


@dataclass(frozen=True)
class CategoryCoding:
    """A 0/1 input for each category; two categories share one. One never seen in training counts as missing."""

    column: str
    fill: str
    categories: tuple[str, ...]

    @property
    def shown(self) -> range:
        return range(1 if len(self.categories) == 2 else 0, len(self.categories))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{self.column} = {self.categories[index]}" for index in self.shown)

    def encode(self, column: Column, rows: slice = _ALL) -> Floats:
        known = {name: index for index, name in enumerate(self.categories)}
        # The extra entry at the end serves MISSING_CODE, which is −1.
        indices = np.array([known.get(name, known[self.fill]) for name in (*column.categories, self.fill)])
        return np.equal.outer(indices[column.values[rows]], self.shown).astype(np.float64)


Coding = NumberCoding | CategoryCoding


def check_size(column: Column, *values: float) -> None:
    if any(abs(value) > 1e150 for value in values):
        raise InputError(f"Column “{column.name}” holds numbers beyond ±1e150, which are too large to square.")


def fit_coding(column: Column, train: Indices, scale: Scale) -> Coding:
    values = column.values[train]
    if column.kind != "number":
        counts = np.bincount(values[values != MISSING_CODE], minlength=len(column.categories))
        if not counts.any():
            return CategoryCoding(column.name, "", ("",))
        seen = tuple(column.categories[index] for index in np.flatnonzero(counts))
        return CategoryCoding(column.name, column.categories[counts.argmax()], seen)

    values = values[~np.isnan(values)] if column.missing.any() else values
    if len(values) == 0:
        return NumberCoding(column.name, 0.0, 0.0, 0.0)
    low, high = float(values.min()), float(values.max())
    check_size(column, low, high)
    mean = float(values.mean())
    if scale == "none":
        return NumberCoding(column.name, mean, 0.0, 1.0)
    if scale == "minmax" or low == high:
        return NumberCoding(column.name, mean, low, high - low)
    return NumberCoding(column.name, mean, mean, float(values.std()))


def encode(codings: Sequence[Coding], columns: Sequence[Column]) -> Floats:
    widths = [len(coding.names) for coding in codings]
    rows = len(columns[0].values)
    limits.INPUTS.check(sum(widths))
    limits.CELLS.check(rows * sum(widths))
    inputs = np.empty((rows, sum(widths)))
    for first in range(0, rows, _BLOCK):
        block = slice(first, first + _BLOCK)
        for coding, column, end, width in zip(codings, columns, accumulate(widths), widths, strict=True):
            inputs[block, end - width : end] = coding.encode(column, block)
    return inputs
