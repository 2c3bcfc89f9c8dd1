"""Sharing the rows between training, validation and test."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Dataset, Indices, Part

_GOLDEN = 0.6180339887498949


def split_rows(dataset: Dataset, shares: Sequence[float], seed: int) -> NDArray[np.int8]:
    """Each row's `Part`. Rows with no target get none; rows with the same inputs stay together."""
    parts = np.full(dataset.rows, Part.NONE, np.int8) if dataset.assigned is None else dataset.assigned.copy()
    parts[~dataset.labelled] = Part.NONE
    free = np.flatnonzero(dataset.labelled & (parts == Part.NONE))
    train, validation, test = shares
    if np.any(parts == Part.TEST):
        test = 0
    if validation == test == 0 or len(free) == 0:
        parts[free] = Part.TRAIN
        return parts

    _, first_rows, group_of, sizes = np.unique(
        _fingerprints(dataset, free), return_index=True, return_inverse=True, return_counts=True
    )
    strata = _strata(dataset, free)[first_rows]
    luck = np.random.default_rng(seed).random(len(free))[first_rows]
    bounds = np.cumsum([train, validation]) / (train + validation + test)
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


def parts_of_twins(dataset: Dataset, parts: NDArray[np.int8], rows: Indices) -> NDArray[np.int8]:
    """For each of `rows`, the part of a row with the same inputs, if one has a part."""
    prints = _fingerprints(dataset, np.arange(dataset.rows))
    twins = np.flatnonzero(np.isin(prints, prints[rows]) & (parts != Part.NONE))
    known = dict(zip(prints[twins].tolist(), parts[twins].tolist(), strict=True))
    return np.array([known.get(one, Part.NONE) for one in prints[rows].tolist()], np.int8)


def _fingerprints(dataset: Dataset, rows: Indices) -> NDArray[np.uint64]:
    """Equal for rows with equal inputs. A rare collision only keeps two other rows together too."""
    prints = np.zeros(dataset.rows, np.uint64)
    for column in dataset.inputs:
        values = column.values + 0.0  # which makes −0 into 0
        values[column.missing] = np.inf
        prints ^= values.view(np.uint64)
        prints *= np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(32)
    return prints[rows]


def _strata(dataset: Dataset, rows: Indices) -> Indices:
    """The classes, or for regression up to ten bands of the first target."""
    target = dataset.targets[0].values[rows]
    if dataset.task == "classification":
        return target.astype(np.int64)
    bands = min(10, max(1, len(rows) // 20))
    return np.searchsorted(np.quantile(target, np.arange(1, bands) / bands), target)
