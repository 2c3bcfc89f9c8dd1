"""Several columns of which exactly one is on in each row: a class, as a network's outputs spell it."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Dataset
from workbench.formats.tables.categories import categorical, spelling_key
from workbench.formats.tables.misleading import TINY_ROWS
from workbench.formats.tables.wording import counted, listed, quoted

_UNNAMED = re.compile(r"column \d+")
_CLASS = "class"


def is_switch(column: Column) -> bool:
    """Whether it holds only 0 and 1, or −1 and 1."""
    if column.kind != "number":
        return False
    values = column.values[~column.missing]
    off = values[values != 1]
    return len(values) > 0 and bool(np.all(off == 0) or np.all(off == -1))


def is_group(columns: Sequence[Column]) -> bool:
    """Rows with gaps do not count. It takes two columns that are ever on to make classes."""
    if len(columns) < 2 or not all(map(is_switch, columns)):
        return False
    codes = _codes(columns)[~np.any([column.missing for column in columns], axis=0)]
    return len(np.unique(codes)) > 1 and MISSING_CODE not in codes


def group_around(columns: Sequence[Column], index: int) -> list[int]:
    """The neighbours with which a likely target makes a group; only itself if there are none."""
    if not is_switch(columns[index]):
        return [index]
    end = index + 1
    while end < len(columns) and is_switch(columns[end]) and _stem(columns[index : end + 1]):
        end += 1
    lit = np.zeros(len(columns[index].values), np.int32)
    for start in reversed(range(end)):
        if not is_switch(columns[start]) or (lit := lit + (columns[start].values == 1)).max() > 1:
            break
        group = columns[start:end]
        if start <= index and len(group) < len(columns) and np.all(lit | group[0].missing) and is_group(group):
            # In a truth table, an output may well be the opposite of an input. So may a class's other spelling.
            unnamed = all(_UNNAMED.fullmatch(column.name) for column in group)
            if _stem(group) or (len(lit) > TINY_ROWS and (len(group) > 2 or unnamed)):
                return list(range(start, end))
    return [index]


def class_column(group: Sequence[Column]) -> Column:
    """A row in which not exactly one is on has no class."""
    stem = _stem(group)
    labels = [column.name.removeprefix(stem) for column in group]
    if all(map(_UNNAMED.fullmatch, labels)) or len(set(map(spelling_key, labels))) < len(labels):
        labels = [str(number) for number in range(1, len(group) + 1)]
    name = stem.rstrip(" _-=.:") if not labels[0].isdigit() else ""
    return replace(categorical(name if len(name) > 2 else _CLASS, _codes(group), labels), role="target")


def merged(dataset: Dataset) -> Dataset:
    """With one column of classes in the place of its targets."""
    group = dataset.targets
    classes = class_column(group)
    others = [column for column in dataset.columns if column.role != "target"]
    while any(column.name == classes.name for column in others):
        classes = replace(classes, name=f"{classes.name} (target)")
    others.insert(dataset.columns.index(group[0]), classes)
    notes = [
        f"Exactly one of the {len(group):,} targets, {quoted(group[0].name)} to {quoted(group[-1].name)}, is on in a "
        f"row, so they become one column, {quoted(classes.name)}, with the classes {listed(classes.categories)}."
    ]
    if never := [quoted(column.name) for column in group if not np.any(column.values == 1)]:
        notes.append(f"A class that no row has still gets its output unit: {listed(never)}.")
    return replace(dataset, columns=tuple(others), notes=(*dataset.notes, *notes))


def why_not_classes(columns: Sequence[Column]) -> str:
    """For targets that look like a group, and are none."""
    if len(columns) < 2 or not all(map(is_switch, columns)):
        return ""
    odd = int(np.count_nonzero(_codes(columns) == MISSING_CODE))
    return f"none or several of them are on in {counted(odd, 'row')}" if odd else ""


def _codes(columns: Sequence[Column]) -> np.ndarray:
    on = np.array([column.values == 1 for column in columns])
    whole = np.all([np.isin(column.values, (-1, 0, 1)) for column in columns], axis=0)
    return np.where(whole & (on.sum(axis=0) == 1), on.argmax(axis=0), MISSING_CODE)


def _stem(columns: Sequence[Column]) -> str:
    """What the names start with: `class_` of class_a and class_b, or `out` of out1 and out2."""
    names = [column.name for column in columns]
    if any(map(_UNNAMED.fullmatch, names)):
        return ""
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    numbered = shared.rstrip("0123456789")
    if all(name[len(numbered) :].isdigit() for name in names):
        return numbered
    words = re.match(r".*[\W_]", shared)
    return words[0] if words and words[0] not in names else ""
