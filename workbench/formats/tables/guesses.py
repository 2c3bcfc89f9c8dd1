"""Guesses the target and the task from the names and values of the columns."""

import re
from collections.abc import Sequence

import numpy as np

from workbench import limits
from workbench.data.dataset import Column, Task
from workbench.formats.tables import one_hot
from workbench.formats.tables.misleading import TINY_ROWS, counts, is_whole, name_parts, recodes
from workbench.formats.tables.table import default_name

FEW_CLASSES = 10
MOST_UNEVEN_CLASSES = 20
MOST_EVEN_CLASSES = 100

CLASS_NAMES = frozenset({"class", "classes", "label", "labels", "klasse", "classe", "clase"})
TARGET_NAMES = CLASS_NAMES | {"target", "output", "outcome", "response", "desired"}
TOPIC_NAMES = frozenset({"species", "diagnosis", "variety", "cultivar", "digit", "survived", "churn"})
"""Things that are mostly predicted, and seldom predicted from."""

_NUMBERED_OUTPUT = re.compile(r"(y|out|output|target)[ _]?\d+", re.IGNORECASE)


def guess_targets(columns: Sequence[Column], usable: list[int], task: Task | None) -> list[int]:
    """`usable` leaves out identifiers, free text and whatever the user ignores."""
    usable = [index for index in usable if _varies(columns[index]) or has_target_name(columns[index])] or usable
    outputs = [index for index in usable if _NUMBERED_OUTPUT.fullmatch(columns[index].name)]
    if task != "classification" and 1 < len(outputs) < len(usable) and outputs == usable[-len(outputs) :]:
        return outputs
    index = _by_name(columns, usable, task)
    if index is None:
        index = usable[-1] if task == "regression" else _by_position(columns, usable)
    if not has_target_name(columns[index]):
        group = one_hot.group_around([columns[one] for one in usable], usable.index(index))
        if len(group) > 1:
            return [usable[place] for place in group]
    if task != "regression" and columns[index].kind == "number" and guess_task(columns[index]) != "regression":
        # Where the classes are there both as codes and as names, the names say more.
        twins = (i for i in usable if columns[i].kind == "category" and recodes(columns[i], columns[index]))
        index = next(twins, index)
    return [index]


def _varies(column: Column) -> bool:
    """As far as a few rows can show: a table typed for one hand calculation has one row."""
    values = column.values
    return len(values) < 5 or (
        len(column.categories) > 1 if column.categories else np.nanmin(values) < np.nanmax(values)
    )


def has_own_target(columns: Sequence[Column], usable: list[int]) -> bool:
    """Whether a column is named as a target or looks like classes, rather than only coming last."""
    if len(usable) < 2:
        return False
    targets = guess_targets(columns, usable, None)
    named = _by_name(columns, usable, None) is not None
    return named or len(targets) > 1 or guess_task(columns[targets[0]]) == "classification"


def guess_task(target: Column) -> Task:
    if target.kind != "number":
        return "classification"
    sizes = counts(target)
    if not is_whole(target):
        return "classification" if len(sizes) == 2 and sizes.sum() >= 4 else "regression"
    if len(sizes) <= 2 or (CLASS_NAMES & set(name_parts(target.name)) and len(sizes) <= limits.CLASSES.most):
        return "classification"
    if len(sizes) <= MOST_UNEVEN_CLASSES:
        codes = np.nanmax(target.values) - np.nanmin(target.values) < 2 * MOST_UNEVEN_CLASSES
        return "classification" if sizes.mean() >= (2 if codes else 10) else "regression"
    unbroken = np.nanmax(target.values) - np.nanmin(target.values) == len(sizes) - 1
    even = sizes.min() >= max(3, sizes.max() / 3)
    is_coded = len(sizes) <= MOST_EVEN_CLASSES and unbroken and even and np.nanmin(target.values) in (0, 1)
    return "classification" if is_coded else "regression"


def has_target_name(column: Column) -> bool:
    return column.name.casefold() in TARGET_NAMES


def _by_name(columns: Sequence[Column], usable: list[int], task: Task | None) -> int | None:
    backwards = usable[::-1]
    for index in backwards:
        if has_target_name(columns[index]):
            return index
    for index in backwards:
        named = (TARGET_NAMES | TOPIC_NAMES) & set(name_parts(columns[index].name))
        if named and task != "regression" and guess_task(columns[index]) == "classification":
            return index
    names = {columns[index].name.casefold(): index for index in usable}
    # Beside an x, a y may be just the second coordinate.
    return None if "x" in names else names.get("y")


def _by_position(columns: Sequence[Column], usable: list[int]) -> int:
    """The target comes last, unless only the first column looks like classes."""
    first, last = columns[usable[0]], columns[usable[-1]]
    if last.kind != "number":
        return usable[-1]
    last_values = len(counts(last))
    if last_values == 1:
        # Alone, it is a file of one class. With others, it is the blank corner of an image.
        if not any(len(counts(columns[index])) == 1 for index in usable[1:-1]):
            return usable[-1]
    elif last_values <= FEW_CLASSES and guess_task(last) == "classification":
        return usable[-1]

    sizes = counts(first)
    if len(sizes) < 2 or guess_task(first) == "regression":
        return usable[-1]
    if first.kind != "number":
        alone = all(columns[index].kind == "number" for index in usable[1:])
        return usable[0] if alone else usable[-1]
    in_runs = np.count_nonzero(np.diff(first.values)) == len(sizes) - 1
    unnamed = first.name == default_name(usable[0])
    # With few columns, a first one in runs is more likely one axis of a grid.
    likely = len(first.values) > TINY_ROWS and len(usable) > 3 and (in_runs or unnamed)
    return usable[0] if likely and (last_values == 1 or guess_task(last) == "regression") else usable[-1]
