"""Carrying weights over to a network of another shape."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Indices
from workbench.data.revision import NEW
from workbench.learning.network import Network


class Origin(NamedTuple):
    """Where a layer of the new network was in the old: its layer there, and each unit's number or `NEW`."""

    layer: int
    units: Indices


def carried_over(old: Network, fresh: Network, origins: Sequence[Origin | None], *, quietly: bool = False) -> Network:
    """`fresh`, with every weight and frozen mark of `old` that still has a place.

    `quietly` starts new links into old units at 0, so that growing changes no output.
    """
    matrices, marks = [matrix.copy() for matrix in fresh.matrices], [mask.copy() for mask in fresh.frozen_marks]
    for layer in fresh.shape.layers:
        if (origin := origins[layer]) is None:
            continue
        columns = _old_columns(old, fresh, origins, layer, origin.layer)
        if np.all(columns[1:] == NEW):  # nothing that fed the layer is left, so its biases mean nothing either
            continue
        kept_rows, kept_columns = origin.units != NEW, columns != NEW
        if quietly:
            matrices[layer - 1][kept_rows] = 0.0
        to, of = np.ix_(kept_rows, kept_columns), np.ix_(origin.units[kept_rows], columns[kept_columns])
        matrices[layer - 1][to] = old.matrices[origin.layer - 1][of]
        marks[layer - 1][to] = old.frozen_marks[origin.layer - 1][of]
        marks[layer - 1] |= old.frozen_marks[origin.layer - 1].all()  # a frozen layer stays so
    return Network.of(fresh.shape, matrices, marks)


def _old_columns(old: Network, fresh: Network, origins: Sequence[Origin | None], layer: int, was: int) -> Indices:
    columns = [np.zeros(1, np.int64)]
    for source in fresh.shape.sources(layer):
        origin = origins[source]
        if origin is None or origin.layer not in old.shape.sources(was):
            columns.append(np.full(fresh.shape.sizes[source], NEW))
        else:
            first = old.shape.columns_from(origin.layer, was).start
            columns.append(np.where(origin.units == NEW, NEW, first + origin.units))
    return np.concatenate(columns)


def with_shared_unit_split(network: Network) -> Network:
    """Two classes' one output unit as one for each. The first is the opposite of the second."""
    *layers, (shared,) = network.matrices
    *masks, (marks,) = network.frozen_marks
    shape = replace(network.shape, sizes=(*network.shape.sizes[:-1], 2))
    return Network.of(shape, [*layers, [0.0 - shared, shared]], [*masks, [marks, marks]])


def with_frozen_of(old: Network, fresh: Network) -> Network:
    """`fresh`, but for the weights that are frozen in `old`, which is of the same shape."""
    matrices = [np.where(*parts) for parts in zip(old.frozen_marks, old.matrices, fresh.matrices, strict=True)]
    return Network.of(fresh.shape, matrices, old.frozen_marks)


def with_biases(network: Network, *, on: bool) -> Network:
    """Off, every bias is a frozen 0. On, every bias is free to learn."""
    matrices, marks = [matrix.copy() for matrix in network.matrices], [mask.copy() for mask in network.frozen_marks]
    for matrix, mask in zip(matrices, marks, strict=True):
        mask[:, 0] = not on
        matrix[:, 0] = matrix[:, 0] if on else 0.0
    return Network.of(network.shape, matrices, marks)
