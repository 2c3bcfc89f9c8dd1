"""Figures about samples, as a table."""

from collections.abc import Iterable, Iterator
from typing import Any

from workbench.data.dataset import Column, Dataset, Indices
from workbench.data.samples import Samples
from workbench.formats.csv_tables import Rows, rows_of
from workbench.project.wording import PART_NAMES


def each_cell(column: Column, rows: Indices | None = None) -> Iterator[Any]:
    values, names = column.values if rows is None else column.values[rows], (*column.categories, "")
    return iter(values) if column.kind == "number" else map(names.__getitem__, values)


def sample_rows(
    samples: Samples, rows: Indices, figures: Iterable[tuple[str, Iterable[Any]]], *, targets: bool = True
) -> Rows:
    """Each row's number from 1, its part of the split and its targets, and then the `figures`."""
    truth = [(one.name, each_cell(one, rows)) for one in samples.dataset.targets if targets]
    return rows_of([("sample", rows + 1), ("split", map(PART_NAMES.get, samples.parts[rows])), *truth, *figures])


def dataset_rows(dataset: Dataset) -> Rows:
    return rows_of((one.name, each_cell(one)) for one in dataset.columns)
