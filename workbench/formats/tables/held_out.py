"""Appends the rows of a test file, read as the training file was."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Part
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables import one_hot
from workbench.formats.tables.categories import as_categories, categorical, is_numeric, spelling_key
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.roles import Cast
from workbench.formats.tables.stacking import joined
from workbench.formats.tables.table import Table
from workbench.formats.tables.wording import counted, listed, quoted


def with_test_rows(cast: Cast, training: Table, test: Table, name: str) -> Cast:
    dataset, rows = cast.dataset, len(test.lines)
    limits.ROWS.check(dataset.rows + rows)
    limits.CELLS.check((dataset.rows + rows) * len(dataset.columns))
    mismatch = f"The test file “{name}” does not match “{dataset.name}”"
    # The column that the files' names make is in no training file.
    written, from_names = dataset.columns[: len(training.columns)], dataset.columns[len(training.columns) :]
    if training.has_header and test.has_header:
        partners = _by_name(written, test, mismatch)
    else:
        partners = _by_position(dataset.columns if len(test.columns) > len(written) else written, test, mismatch)
    taken = set(partners.values())
    unused = [cells for cells in test.columns if cells not in taken]
    if from_names and len(unused) == 1:
        partners[from_names[0]] = unused.pop()
    for column, cells in partners.items():
        _check_kind(column, cells, test, mismatch)

    typed, notes = test.typed([(cells, is_numeric(column)) for column, cells in partners.items()])
    additions = dict(zip(partners, typed, strict=True))
    if from_names and from_names[0] not in additions:
        additions[from_names[0]] = _class_by_name(from_names[0], name, rows)
        notes.append(f"Going by its name, every row is of the class {quoted(additions[from_names[0]].categories[0])}.")
    if unused:
        notes.append(f"Left out, as the training file has no such column: {listed(quoted(c.name) for c in unused)}.")
    if dataset.classes:
        target = dataset.targets[0]
        additions[target], remarks = _without_new_classes(as_categories(additions[target]), target)
        notes += remarks
    columns = tuple(joined([column, additions.get(column) or _gap(column, rows)]) for column in dataset.columns)
    for before, after in zip(dataset.columns, columns, strict=True):
        if before.role == "input" and (new := sorted(set(after.categories) - set(before.categories))):
            notes.append(f"{quoted(before.name)} has values that no training row has: {listed(map(quoted, new))}.")

    given = np.full(dataset.rows, Part.NONE, np.int8) if dataset.assigned is None else dataset.assigned
    result = replace(dataset, columns=columns, assigned=np.concatenate([given, np.full(rows, Part.TEST, np.int8)]))
    labelled = result.labelled if cast.task == result.task else ~one_hot.class_column(result.targets).missing
    if unlabelled := int(np.count_nonzero(~labelled[dataset.rows :])):
        notes.append(f"Kept, but not scored: {counted(unlabelled, 'row')} with no target.")
    if cast.task != result.task:
        seen = zip(dataset.targets, result.targets, strict=True)
        if new := [quoted(old.name) for old, now in seen if 1 not in old.values and 1 in now.values]:
            notes.append(f"It has rows of a class that no training row has: {listed(new)}.")
    return cast._replace(dataset=replace(result, notes=(*dataset.notes, *(f"Test file: {note}" for note in notes))))


def _class_by_name(classes: Column, name: str, rows: int) -> Column:
    """Such as apple of apple-test.csv. Of pineapple.csv, it is pineapple."""
    stem = spelling_key(PurePath(name).stem)
    found = [
        label
        for label in classes.categories
        if re.search(rf"(?<![^\W_]){re.escape(spelling_key(label))}(?![^\W_])", stem)
    ]
    if not found:
        raise InputError(
            f"The test file “{name}” does not say which class its rows are. Give it one more column, with the class, "
            f"or name it after one: {listed(map(quoted, classes.categories))}."
        )
    return categorical(classes.name, np.zeros(rows, np.int32), [max(found, key=len)])


def _without_new_classes(addition: Column, target: Column) -> tuple[Column, list[str]]:
    """They would each get an output unit that no training row teaches."""
    known = set(map(spelling_key, target.categories))
    is_new = np.array([spelling_key(label) not in known for label in addition.categories] + [False])
    if not is_new.any():
        return addition, []
    new = [quoted(addition.categories[code]) for code in np.flatnonzero(is_new)]
    lost = is_new[addition.values]
    codes = np.where(lost | addition.missing, MISSING_CODE, np.cumsum(~is_new)[addition.values] - 1)
    labels = tuple(addition.categories[code] for code in np.flatnonzero(~is_new[:-1]))
    note = (
        f"No training row has the class {listed(new)}, so the network gets no output for it. "
        f"That leaves {counted(int(lost.sum()), 'row')} without a target."
    )
    return replace(addition, values=codes, categories=labels), [note]


def _by_name(columns: tuple[Column, ...], test: Table, mismatch: str) -> dict[Column, Cells]:
    found = dict(zip(columns, test.named([column.name for column in columns]), strict=True))
    if absent := [quoted(c.name) for c, cells in found.items() if cells is None and c.role != "ignored"]:
        raise InputError(f"{mismatch}: it has no column {listed(absent)}.")
    return {column: cells for column, cells in found.items() if cells is not None}


def _by_position(columns: tuple[Column, ...], test: Table, mismatch: str) -> dict[Column, Cells]:
    if len(test.columns) != len(columns):
        raise InputError(f"{mismatch}: it has {counted(len(test.columns), 'column')}, not {len(columns)}.")
    return dict(zip(columns, test.columns, strict=True))


def _check_kind(column: Column, cells: Cells, test: Table, mismatch: str) -> None:
    if column.role == "ignored":
        return
    name = quoted(column.name)
    if is_numeric(column):
        if not cells.holds_numbers() and (word := cells.example_word(test.lines)):
            raise InputError(f"{mismatch}: {name} should hold numbers, but has {word}.")
    elif cells.number_count and cells.holds_numbers() and not any(map(is_number, column.categories)):
        raise InputError(f"{mismatch}: {name} should hold names such as {quoted(column.categories[0])}, not numbers.")


def _gap(column: Column, rows: int) -> Column:
    values = np.full(rows, np.nan if column.kind == "number" else MISSING_CODE, column.values.dtype)
    return replace(column, values=values, categories=())
