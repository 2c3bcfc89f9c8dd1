"""Columns of categories: their order, their spelling, and their conversion to and from numbers."""

import heapq
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import MISSING_CODE, Column
from workbench.formats import numerals

SORTED_AT_ONCE = 10_000

_INVISIBLE = re.compile("[\0\u200b\ufeff]")


def tidied(name: str) -> str:
    """Without invisible characters, and with single spaces."""
    return " ".join((name if name.isprintable() else _INVISIBLE.sub("", name)).split())


def spelling_key(name: str) -> str:
    """Equal for names that differ only in case, spaces or a final full stop."""
    bare = "".join(name.split()).casefold()
    # Accents are split off, so that é sorts beside e.
    return unicodedata.normalize("NFKD", bare.removesuffix(".") or bare)


def categorical(name: str, codes: NDArray[np.integer], labels: Sequence[str]) -> Column:
    """A column from indices into `labels`. Of several spellings of a label, the first is kept."""
    keys = [spelling_key(label) for label in labels]
    spellings: dict[str, str] = {}
    for key, label in zip(keys, labels, strict=True):
        spellings.setdefault(key, label)
    if all(map(numerals.is_number, labels)):
        order = sorted(spellings, key=lambda key: numerals.parse(spellings[key]) or 0)
    else:
        order = _alphabetical(list(spellings))
    position = {key: index for index, key in enumerate(order)}
    # The last entry is the one that MISSING_CODE picks.
    recode = np.fromiter((position[key] for key in keys), np.int32)
    values = np.append(recode, np.int32(MISSING_CODE))[codes]
    return Column(name, "category", "input", values, tuple(spellings[key] for key in order))


def as_categories(column: Column) -> Column:
    if column.kind != "number":
        return replace(column, kind="category")
    present = ~column.missing
    numbers, codes = np.unique(column.values[present], return_inverse=True)
    values = np.full(len(present), MISSING_CODE, np.int32)
    values[present] = codes
    labels = tuple(numerals.label(number) for number in numbers.tolist())
    return replace(column, kind="category", values=values, categories=labels)


def is_numeric(column: Column) -> bool:
    """Whether it holds numbers, if only as the names of classes."""
    return column.kind == "number" or all(map(numerals.is_number, column.categories))


def as_numbers(column: Column) -> Column:
    if column.kind == "number":
        return column
    numbers = np.array([*map(numerals.parse, column.categories), np.nan], np.float64)
    return replace(column, kind="number", values=numbers[column.values], categories=())


def _alphabetical(keys: list[str]) -> list[str]:
    """Sorting a million names in one call would hold the GIL, and so freeze the window, for a second."""
    runs = [sorted(keys[start : start + SORTED_AT_ONCE]) for start in range(0, len(keys), SORTED_AT_ONCE)]
    return list(heapq.merge(*runs))
