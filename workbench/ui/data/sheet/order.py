"""Which rows the table shows, and in what order. Neither changes the data."""

from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Column, Dataset, Indices, Part
from workbench.data.revision import NEW, rows_before
from workbench.data.samples import Samples

GAPS = object()
Filter = Part | str | object | None
"""A part of the split, a class, `GAPS` for rows with a missing cell, or None for all."""


@dataclass(frozen=True)
class Sort:
    column: str
    falling: bool


class Order:
    """As in a spreadsheet, a sorted row stays where it is when it is edited, and new rows go to the end."""

    def __init__(self) -> None:
        self.sort: Sort | None = None
        self.filter: Filter = None
        self._ranked: tuple[Dataset, Sort, Indices] | None = None

    def rows(self, samples: Samples) -> Indices:
        dataset = samples.dataset
        if self.sort and all(column.name != self.sort.column for column in dataset.columns):
            self.sort = None
        if isinstance(self.filter, str) and self.filter not in dataset.classes:
            self.filter = None
        self._ranked = (dataset, self.sort, self._rank(dataset, self.sort)) if self.sort else None
        rows = self._ranked[2] if self._ranked else np.arange(dataset.rows)
        if isinstance(self.filter, Part):
            return rows[samples.parts[rows] == self.filter]
        if isinstance(self.filter, str):
            return rows[samples.labels[rows] == dataset.classes.index(self.filter)]
        if self.filter is GAPS:
            return rows[np.any([one.missing for one in (*dataset.inputs, *dataset.targets)], axis=0)[rows]]
        return rows

    def _rank(self, dataset: Dataset, sort: Sort) -> Indices:
        if self._ranked and self._ranked[1] is sort:
            before, _, ranked = self._ranked
            kept, new = rows_before(dataset, before)[ranked], np.flatnonzero(rows_before(before, dataset) == NEW)
            if np.all(dataset.ids[new] > before.ids[-1]):
                return np.concatenate([kept[kept != NEW], new])
        return _sorted(dataset.column(sort.column), sort.falling)


def _sorted(column: Column, falling: bool) -> Indices:
    """Missing cells come last either way."""
    return np.argsort(np.where(column.missing, np.inf, -column.values if falling else column.values), kind="stable")
