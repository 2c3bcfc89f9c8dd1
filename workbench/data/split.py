"""Sharing the rows between training, validation and test."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Dataset, Floats, Indices, Part

_GOLDEN = 0.6180339887498949


def split_rows(dataset: Dataset, shares: Sequence[float], seed: int) -> NDArray[np.int8]:
    """Each row's `Part`. Rows with no target get none; rows with the same inputs stay together."""
    parts = np.full(dataset.rows, Part.NONE, np.int8) if dataset.assigned is None else dataset.assigned.copy()
    parts[~dataset.labelled] = Part.NONE
    free = np.flatnonzero(dataset.labelled & (parts == Part.NONE))
    train, validation, test = _usable(dataset, shares)
    if validation == test == 0 or len(free) == 0:
        parts[free] = Part.TRAIN
        return parts

    _, first_rows, group_of, sizes = np.unique(
        fingerprints(dataset, free), return_index=True, return_inverse=True, return_counts=True
    )
    strata = strata_of(dataset, free)[first_rows]
    luck = np.random.default_rng(seed).random(len(free))[first_rows]
    bounds = np.array([train, 1 - test])
    group_parts = np.empty(len(sizes), np.int8)
    order = np.lexsort((luck, strata))
    for number, groups in enumerate(np.split(order, np.flatnonzero(np.diff(strata[order])) + 1)):
        # Each stratum rounds at another point, so that many small ones still add up to the shares.
        rounding = (0.5 + number * _GOLDEN) % 1
        places = (np.cumsum(sizes[groups]) - rounding * sizes[groups]) / sizes[groups].sum()
        group_parts[groups] = np.searchsorted(bounds, places)
        group_parts[groups[0]] = Part.TRAIN
    parts[free] = group_parts[group_of]
    return parts


def with_new_rows(dataset: Dataset, parts: NDArray[np.int8], shares: Sequence[float], seed: int) -> NDArray[np.int8]:
    """Labelled rows with no part yet join their twins, or else the parts that their stratum is short of."""
    new, parts = np.flatnonzero(dataset.labelled & (parts == Part.NONE)), parts.copy()
    _, first_rows, kind_of = np.unique(fingerprints(dataset, new), return_index=True, return_inverse=True)
    kind_parts = parts_of_twins(dataset, parts, new[first_rows])
    strata = np.full(dataset.rows, -1)
    strata[dataset.labelled] = strata_of(dataset, np.flatnonzero(dataset.labelled))
    kind_strata, random = strata[new][first_rows], np.random.default_rng(seed)
    for stratum in np.unique(kind_strata[kind_parts == Part.NONE]):
        free = random.permutation(np.flatnonzero((kind_strata == stratum) & (kind_parts == Part.NONE)))
        has = np.bincount(parts[strata == stratum] + 1, minlength=4)[1:]
        short = np.maximum(_usable(dataset, shares) * (has.sum() + len(free)) - has, 0)
        kind_parts[free] = np.searchsorted(np.cumsum(short) / short.sum(), (np.arange(len(free)) + 0.5) / len(free))
    parts[new] = kind_parts[kind_of]
    return parts


def parts_of_twins(dataset: Dataset, parts: NDArray[np.int8], rows: Indices) -> NDArray[np.int8]:
    """For each of `rows`, the part of a row with the same inputs, if one has a part."""
    first = dataset.inputs[0]
    alike = np.flatnonzero((np.isin(first.values, first.values[rows]) | first.missing) & (parts != Part.NONE))
    known = dict(zip(fingerprints(dataset, alike).tolist(), parts[alike].tolist(), strict=True))
    return np.array([known.get(one, Part.NONE) for one in fingerprints(dataset, rows).tolist()], np.int8)


def _usable(dataset: Dataset, shares: Sequence[float]) -> Floats:
    """As fractions. Test rows that are fixed, as a test file's are, are the only ones."""
    has_test = dataset.assigned is not None and np.any(dataset.assigned == Part.TEST)
    usable = np.array([*shares[:2], 0 if has_test else shares[2]], np.float64)
    return usable / usable.sum()


def fingerprints(dataset: Dataset, rows: Indices) -> NDArray[np.uint64]:
    """Equal for rows with equal inputs. A rare collision only keeps two other rows together too."""
    prints = np.zeros(len(rows), np.uint64)
    for column in dataset.inputs:
        values = column.values[rows] + 0.0  # which makes −0 into 0
        values[column.missing[rows]] = np.inf
        prints ^= values.view(np.uint64)
        prints *= np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(32)
    return prints


def strata_of(dataset: Dataset, rows: Indices) -> Indices:
    """The classes, or for regression up to ten bands of the first target."""
    target = dataset.targets[0].values[rows]
    if dataset.task == "classification":
        return target.astype(np.int64)
    bands = min(10, max(1, len(rows) // 20))
    return np.searchsorted(np.quantile(target, np.arange(1, bands) / bands), target)
