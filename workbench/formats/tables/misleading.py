"""Finds the columns that would mislead a network: identifiers, free text and copies of the target."""

import re
from collections.abc import Sequence

import numpy as np

from workbench import limits
from workbench.data.dataset import Column, Indices
from workbench.formats.tables.table import default_name

TINY_ROWS = 10
"""A table this small was typed for a hand calculation, and every column in it is meant."""
ROWS_TO_TRUST = 20
"""With fewer rows, a pattern in the values alone may be chance."""

IDENTIFIER_NAMES = frozenset({"id", "index", "idx", "no", "nr", "row", "rownames", "obs", "unnamed", "#"})


def name_parts(name: str) -> list[str]:
    """The words of `PassengerId`, `passenger_id` or `Passenger ID`."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def counts(column: Column) -> Indices:
    """How often each distinct value occurs."""
    return np.unique(column.values[~column.missing], return_counts=True)[1]


def is_whole(column: Column) -> bool:
    return column.kind == "number" and not np.any(column.values % 1 > 0)


def is_free_text(column: Column) -> bool:
    distinct = len(column.categories)
    return distinct > limits.CLASSES.most or distinct > max(TINY_ROWS, np.count_nonzero(~column.missing) / 2)


def find_unusable(columns: Sequence[Column]) -> dict[int, str]:
    """The reason for leaving out each column that no network could learn from, by index."""
    reasons = {index: "it is empty" for index, column in enumerate(columns) if column.missing.all()}
    filled = [index for index in range(len(columns)) if index not in reasons]
    for index in filled:
        column = columns[index]
        if is_free_text(column):
            reasons[index] = f"it has {len(column.categories):,} different names or texts"
        elif len(column.values) > TINY_ROWS and column.kind == "number" and len(filled) > 2:
            # The x of a curve counts 1, 2, 3 too, so values alone decide only in a wider table.
            leads = index == filled[0] and len(filled) > 3 and len(column.values) >= ROWS_TO_TRUST
            unnamed = column.name == default_name(index)
            only_unnamed = unnamed and index == filled[0] and columns[filled[1]].name != default_name(filled[1])
            if reason := _identifies_rows(column, leads, unnamed, only_unnamed or _has_identifier_name(column)):
                reasons[index] = reason
    return reasons


def recodes(column: Column, target: Column) -> bool:
    """Whether the column is the target under other names, or splits its classes into named subclasses."""
    present = ~(column.missing | target.missing)
    rows = np.count_nonzero(present)
    if rows < max(ROWS_TO_TRUST, len(present) / 2):
        return False
    values, answers = column.values[present], target.values[present]
    # Nearly every column fails on a few hundred rows, which spares sorting them all.
    step = max(1, rows // 300)
    if column.kind == "number" and target.categories and len(np.unique(values[::step])) > len(target.categories):
        return False
    if not _decides(values[::step], answers[::step]) or not _decides(values, answers):
        return False
    distinct, classes = len(np.unique(values, return_counts=True)[1]), len(counts(target))
    if classes < 2 or distinct > rows / 3:
        return False
    return column.kind != "number" or distinct == classes


def gives_away(column: Column, target: Column, rows: Indices) -> bool:
    """Whether the column alone tells the class of nearly all of `rows`, even if only by being missing."""
    if len(rows) < ROWS_TO_TRUST:
        return False
    # Nearly every column fails on a few hundred rows, which spares sorting them all.
    some = rows[:: max(1, len(rows) // 300)]
    values, answers = np.nan_to_num(column.values[some], nan=np.inf), target.values[some]
    if _mistakes_by_value(values, answers) > 0.05 * len(some):
        return False
    if len(np.unique(values)) > 0.9 * len(some) and not _in_bands(values, answers):
        return False
    values, answers = np.nan_to_num(column.values[rows], nan=np.inf), target.values[rows]
    outside_largest = len(rows) - np.bincount(answers).max()
    if outside_largest < TINY_ROWS:
        return False
    allowed = min(0.01 * len(rows), 0.05 * outside_largest)
    if len(np.unique(values)) <= len(rows) / 5 and _mistakes_by_value(values, answers) <= allowed:
        return True
    return column.kind == "number" and _in_bands(values, answers)


def _mistakes_by_value(values: Indices, answers: Indices) -> int:
    """Of answering each value with its commonest class."""
    places = np.unique(values, return_inverse=True)[1]
    classes = int(answers.max()) + 1
    pairs, sizes = np.unique(places * classes + answers, return_counts=True)
    best = np.zeros(places.max() + 1, np.int64)
    np.maximum.at(best, pairs // classes, sizes)
    return len(values) - int(best.sum())


def _in_bands(values: Indices, answers: Indices) -> bool:
    """Whether each class has a range of the values to itself."""
    changes = np.count_nonzero(np.diff(answers[np.argsort(values)]))
    return changes == len(np.unique(answers)) - 1 and _decides(values, answers)


def _decides(values: Indices, answers: Indices) -> bool:
    order = np.argsort(values)
    values, answers = values[order], answers[order]
    return not np.any((values[1:] == values[:-1]) & (answers[1:] != answers[:-1]))


def _has_identifier_name(column: Column) -> bool:
    parts = name_parts(column.name)
    return bool(parts) and (parts[-1] == "id" or set(parts) <= IDENTIFIER_NAMES)


def _identifies_rows(column: Column, leads: bool, unnamed: bool, named_so: bool) -> str | None:
    if not (leads or named_so) or not is_whole(column):
        return None
    values = column.values[~column.missing]
    if np.all(np.diff(values) == 1) and (named_so or values[0] in (0, 1)):
        return "it only numbers the rows"
    distinct = len(counts(column)) / len(values)
    if named_so:
        return "it is an identifier" if distinct > 0.5 else None
    # Serial numbers are long and, unlike prices, not round. A few come twice.
    if unnamed and distinct > 0.8 and np.median(values) >= 100_000 and np.mean(values % 10 == 0) < 0.5:
        return "it looks like an identifier"
    return None
