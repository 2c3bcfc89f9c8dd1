"""Renaming, merging, recolouring and removing classes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase

import numpy as np

from workbench.data.dataset import Dataset
from workbench.editing import rows
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables.categories import categorical, spelling_key, tidied


def rename(dataset: Dataset, old: Sequence[str], new: str) -> Dataset:
    """Classes that get the same name, or another class's, are merged."""
    if not (new := tidied(new)):
        raise InputError("A class needs a name.")
    others = {spelling_key(name): name for name in dataset.classes if name not in old}
    target, new = dataset.targets[0], others.get(spelling_key(new), new)
    names = [new if name in old else name for name in dataset.classes]
    if tuple(names) == dataset.classes:
        return dataset
    merged = categorical(target.name, target.values, names)
    values = target.values if np.array_equal(merged.values, target.values) else merged.values
    return rows.with_columns(dataset, [replace(target, values=values, categories=merged.categories)])


def recolour(dataset: Dataset, names: Sequence[str], colour: int) -> Dataset:
    return replace(dataset, colours={**dataset.colours, **dict.fromkeys(names, colour)})


def delete(dataset: Dataset, names: Sequence[str]) -> Dataset:
    """With their rows."""
    if len(set(dataset.classes) - set(names)) < 2:
        raise InputError("Classification needs two classes, and that would leave fewer.")
    codes = [code for code, name in enumerate(dataset.classes) if name in names]
    return rows.delete(dataset, np.flatnonzero(np.isin(dataset.targets[0].values, codes)))


def unused_name(classes: Sequence[str]) -> str:
    """The next number among numbers, else the next letter."""
    taken, numbers = set(map(spelling_key, classes)), map(str, count(len(classes)))
    names = numbers if classes and all(map(is_number, classes)) else chain(ascii_uppercase, numbers)
    return next(name for name in names if spelling_key(name) not in taken)
