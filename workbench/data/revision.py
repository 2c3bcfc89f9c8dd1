"""How an edited data set relates to the one before."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from workbench import limits
from workbench.data.dataset import MISSING_CODE, PALETTE, Column, Dataset, Indices
from workbench.data.derived import brought_up_to_date
from workbench.errors import InputError

NEW = -1


def rows_before(before: Dataset, now: Dataset) -> Indices:
    """Where each row was, or `NEW`."""
    if before.ids is now.ids:
        return np.arange(now.rows)
    places = np.full(max(before.ids[-1], now.ids[-1]) + 1, NEW)
    places[before.ids] = np.arange(before.rows)
    return places[now.ids]


def columns_before(before: Sequence[Column], now: Sequence[Column]) -> list[int]:
    """Where each column was, or `NEW`. A renamed one is known by its values, and a converted one is new."""
    by_name = {(column.name, column.kind): index for index, column in enumerate(before)}
    by_values = {id(column.values): index for index, column in enumerate(before)}
    return [by_name.get((column.name, column.kind), by_values.get(id(column.values), NEW)) for column in now]


def classes_before(before: Sequence[str], now: Sequence[str]) -> list[int]:
    """Where each class was, or `NEW`. If one name has gone and one has come, it is the same class."""
    places = {name: index for index, name in enumerate(before)}
    gone = [places[name] for name in places.keys() - set(now)]
    return [places.get(name, gone[0] if len(gone) == 1 and len(before) == len(now) else NEW) for name in now]


def settled(before: Dataset, edited: Dataset) -> Dataset:
    """`edited` with all that follows from the edit, if a network can still learn from it."""
    _check(edited)
    untouched = set(before.columns)
    columns = [one if one in untouched else _without_unused_categories(one) for one in edited.columns]
    now = replace(edited, columns=brought_up_to_date(columns), built_in=False, generated_with={})
    limits.CLASSES.check(len(now.classes))
    if now.image_shape and len(now.inputs) != len(before.inputs):
        now = replace(now, image_shape=None)
    return now if now.classes == before.classes else replace(now, colours=_kept_colours(before, now))


def _check(dataset: Dataset) -> None:
    limits.ROWS.check(dataset.rows)
    limits.CELLS.check(dataset.rows * len(dataset.columns))
    if not dataset.targets:
        raise InputError("The data needs a target. Make another column the target first.")
    if not dataset.inputs:
        raise InputError("The data needs an input. Make another column an input first.")
    if dataset.task == "classification" and len(dataset.classes) < 2:
        raise InputError("Classification needs two classes, and that would leave one.")
    if not dataset.labelled.any():
        raise InputError("That would leave no row with a target to train on.")


def _without_unused_categories(column: Column) -> Column:
    """A target keeps two classes, even if one has no rows for now."""
    if column.kind == "number":
        return column
    used = np.bincount(column.values + 1, minlength=len(column.categories) + 1)[1:] > 0
    if column.role == "target":
        used[np.flatnonzero(~used)[: max(0, 2 - used.sum())]] = True
    if used.all():
        return column
    codes = np.append(np.cumsum(used) - 1, MISSING_CODE).astype(np.int32)
    kept = tuple(name for name, is_used in zip(column.categories, used, strict=True) if is_used)
    return replace(column, values=codes[column.values], categories=kept)


def _kept_colours(before: Dataset, now: Dataset) -> dict[str, int]:
    old, places = before.class_colours, classes_before(before.classes, now.classes)
    taken = {old[place] for place in places if place != NEW}
    free = chain((colour for colour in range(PALETTE) if colour not in taken), count(len(old)))
    return {
        name: next(free) % PALETTE if place == NEW else old[place]
        for name, place in zip(now.classes, places, strict=True)
    }
