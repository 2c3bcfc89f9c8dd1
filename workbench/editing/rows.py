"""Adding, changing and removing rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Dataset, Floats, Indices, Part
from workbench.errors import InputError
from workbench.formats.tables.categories import categorical, tidied


def add_empty(dataset: Dataset, count: int, part: Part = Part.NONE) -> Dataset:
    """At the end. With a `part`, they are fixed in it."""
    limits.ROWS.check(dataset.rows + count)
    limits.CELLS.check((dataset.rows + count) * len(dataset.columns))

    def longer(column: Column) -> Column:
        gaps = np.full(count, np.nan if column.kind == "number" else MISSING_CODE, column.values.dtype)
        return replace(column, values=np.concatenate([column.values, gaps]))

    longer_set = replace(
        dataset,
        columns=tuple(map(longer, dataset.columns)),
        edited_ids=np.concatenate([dataset.ids, dataset.ids[-1] + 1 + np.arange(count)]),
        assigned=None if dataset.assigned is None else np.append(dataset.assigned, np.full(count, Part.NONE, np.int8)),
    )
    return longer_set if part == Part.NONE else assign(longer_set, np.arange(count) + dataset.rows, part)


def add_samples(
    dataset: Dataset, numbers: Mapping[str, Floats], label: str | Sequence[str] | None = None, part: Part = Part.NONE
) -> Dataset:
    """Rows with these numbers in the named columns, and one class for all or one for each."""
    count = len(next(iter(numbers.values())))
    if count == 0:
        return dataset
    rows = np.arange(count) + dataset.rows
    dataset = set_numbers(add_empty(dataset, count, part), rows, numbers)
    return dataset if label is None else relabel(dataset, rows, label)


def set_numbers(dataset: Dataset, rows: Indices, numbers: Mapping[str, ArrayLike]) -> Dataset:
    return with_columns(dataset, [with_values(dataset.column(name), rows, values) for name, values in numbers.items()])


def relabel(dataset: Dataset, rows: Indices, label: str | Sequence[str]) -> Dataset:
    """A name that is not a class yet becomes one; an empty one leaves the rows without a target."""
    return with_columns(dataset, [with_labels(dataset.targets[0], rows, [label] if isinstance(label, str) else label)])


def delete(dataset: Dataset, rows: Indices) -> Dataset:
    kept = np.ones(dataset.rows, bool)
    kept[rows] = False
    if kept.all():
        return dataset
    if not kept.any():
        raise InputError("That would leave no rows. To begin afresh, choose New.")
    return replace(
        dataset,
        columns=tuple(replace(column, values=column.values[kept]) for column in dataset.columns),
        edited_ids=dataset.ids[kept],
        assigned=None if dataset.assigned is None else dataset.assigned[kept],
    )


def assign(dataset: Dataset, rows: Indices, part: Part) -> Dataset:
    """Fix rows in a part of the split. `Part.NONE` leaves them to the next split by proportion."""
    before = np.full(dataset.rows, Part.NONE, np.int8) if dataset.assigned is None else dataset.assigned
    if np.all(before[rows] == part):
        return dataset
    assigned = before.copy()
    assigned[rows] = part
    return replace(dataset, assigned=assigned if np.any(assigned != Part.NONE) else None)


def with_columns(dataset: Dataset, changed: Sequence[Column]) -> Dataset:
    """Each in the place of the one of its name."""
    by_name = {column.name: column for column in changed}
    columns = tuple(by_name.get(column.name, column) for column in dataset.columns)
    return dataset if columns == dataset.columns else replace(dataset, columns=columns)


def with_values(column: Column, rows: Indices, values: ArrayLike) -> Column:
    changed = column.values.copy()
    changed[rows] = values
    return column if np.array_equal(changed[rows], column.values[rows], True) else replace(column, values=changed)


def with_labels(column: Column, rows: Indices, labels: Sequence[str]) -> Column:
    """One label for all the rows, or one for each. Another spelling of a category is that category."""
    codes = {name: code for code, name in enumerate(column.categories)} | {"": MISSING_CODE}
    changed = with_values(column, rows, [codes.setdefault(tidied(label), len(codes) - 1) for label in labels])
    if len(codes) - 1 == len(column.categories):
        return changed
    ordered = categorical(column.name, changed.values, [name for name in codes if name])
    return replace(column, values=ordered.values, categories=ordered.categories)
