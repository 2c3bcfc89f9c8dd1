"""Appends the rows of a test file, read as the training file was."""

from dataclasses import replace

import numpy as np

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Dataset, Part
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables.categories import as_categories, categorical, is_numeric
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.table import Table
from workbench.formats.tables.wording import counted, listed, quoted


def with_test_rows(dataset: Dataset, training: Table, test: Table, name: str) -> Dataset:
    rows = len(test.lines)
    limits.ROWS.check(dataset.rows + rows)
    limits.CELLS.check((dataset.rows + rows) * len(dataset.columns))
    mismatch = f"The test file “{name}” does not match “{dataset.name}”"
    by_name = training.has_header and test.has_header
    partners = _by_name(dataset, test, mismatch) if by_name else _by_position(dataset, test, mismatch)
    for column, cells in partners.items():
        _check_kind(column, cells, test, mismatch)

    typed, notes = test.typed([(cells, is_numeric(column)) for column, cells in partners.items()])
    additions = dict(zip(partners, typed, strict=True))
    columns = tuple(_joined(column, additions.get(column), rows) for column in dataset.columns)
    if unused := [quoted(cells.name) for cells in test.columns if cells not in partners.values()]:
        notes.append(f"Left out, as the training file has no such column: {listed(unused)}.")
    for before, after in zip(dataset.columns, columns, strict=True):
        if before.role != "ignored" and (new := sorted(set(after.categories) - set(before.categories))):
            notes.append(f"{quoted(before.name)} has values that no training row has: {listed(map(quoted, new))}.")

    assigned = np.repeat(np.array([Part.NONE, Part.TEST], np.int8), [dataset.rows, rows])
    result = replace(dataset, columns=columns, assigned=assigned)
    limits.CLASSES.check(len(result.classes))
    if unlabelled := int(np.count_nonzero(~result.labelled[dataset.rows :])):
        notes.append(f"Kept, but not scored: {counted(unlabelled, 'row')} with no target.")
    return replace(result, notes=(*dataset.notes, *(f"Test file: {note}" for note in notes)))


def _by_name(dataset: Dataset, test: Table, mismatch: str) -> dict[Column, Cells]:
    found = dict(zip(dataset.columns, test.named([column.name for column in dataset.columns]), strict=True))
    if absent := [quoted(c.name) for c, cells in found.items() if cells is None and c.role != "ignored"]:
        raise InputError(f"{mismatch}: it has no column {listed(absent)}.")
    return {column: cells for column, cells in found.items() if cells is not None}


def _by_position(dataset: Dataset, test: Table, mismatch: str) -> dict[Column, Cells]:
    if len(test.columns) != len(dataset.columns):
        raise InputError(f"{mismatch}: it has {counted(len(test.columns), 'column')}, not {len(dataset.columns)}.")
    return dict(zip(dataset.columns, test.columns, strict=True))


def _check_kind(column: Column, cells: Cells, test: Table, mismatch: str) -> None:
    if column.role == "ignored":
        return
    name = quoted(column.name)
    if is_numeric(column):
        if not cells.holds_numbers() and (word := cells.example_word(test.lines)):
            raise InputError(f"{mismatch}: {name} should hold numbers, but has {word}.")
    elif cells.number_count and cells.holds_numbers() and not any(map(is_number, column.categories)):
        raise InputError(f"{mismatch}: {name} should hold names such as {quoted(column.categories[0])}, not numbers.")


def _joined(column: Column, addition: Column | None, rows: int) -> Column:
    if addition is None:
        gap = np.full(rows, np.nan if column.kind == "number" else MISSING_CODE, column.values.dtype)
        return replace(column, values=np.concatenate([column.values, gap]))
    if column.kind == "number":
        return replace(column, values=np.concatenate([column.values, addition.values]))
    addition = as_categories(addition)
    shifted = np.where(addition.missing, MISSING_CODE, addition.values + len(column.categories))
    codes = np.concatenate([column.values, shifted])
    merged = categorical(column.name, codes, column.categories + addition.categories)
    return replace(merged, kind=column.kind, role=column.role)
