"""Edits to the weights. A value goes into the network on screen: the trained one if there is one, else the start.

A frozen weight never changes, not even on Restart, so it has the same value in both.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.data.dataset import Floats
from workbench.errors import InputError
from workbench.learning.network import Network, Weight, as_matrices
from workbench.learning.settings import Settings
from workbench.learning.surgery import with_frozen_of
from workbench.project import edits
from workbench.project.project import Project

_LARGEST = 1e100
_ALL = slice(None)


class Block(NamedTuple):
    """Part of a layer's matrix; by default all of it."""

    layer: int
    units: slice = _ALL
    columns: slice = _ALL

    @classmethod
    def at(cls, weight: Weight, rows: int = 1, columns: int = 1) -> Block:
        return cls(weight.layer, slice(weight.unit, weight.unit + rows), slice(weight.column, weight.column + columns))


def set_weights(project: Project, corner: Weight, values: ArrayLike) -> Project:
    """Write a number, or rows of them, from `corner` on. A cut link that is given a value is joined again."""
    values = np.array(values, np.float64, ndmin=2) + 0.0  # + 0.0 makes −0 into 0
    units, columns = project.network.shape.matrix_shape(corner.layer)
    if corner.unit + len(values) > units or corner.column + values.shape[1] > columns:
        raise InputError(
            f"{len(values)} × {values.shape[1]} numbers do not fit there: layer {corner.layer} has "
            f"{units} × {columns}, a row for each unit with its bias first."
        )
    if not np.all(np.abs(values) <= _LARGEST):
        raise InputError("A weight must be a number within ±1e100.")
    if corner.column == 0 and values[:, 0].any():
        _need_biases(project.settings)
    block, network = Block.at(corner, *values.shape), project.network
    old = network.matrices[corner.layer - 1][block[1:]]
    if np.array_equal(old, values):
        return project
    marks = network.frozen_marks[corner.layer - 1][block[1:]] & ((old != 0) | (values == 0))
    return _on_screen(project, _written(network, block, values, marks))


def clear_weights(project: Project) -> Project:
    """All zeros, to build on by hand."""
    return _on_screen(project, project.network.with_weights(np.zeros_like(project.network.packed)))


def load_weights(project: Project, given: Any) -> Project:
    """Layer matrices become the starting weights. The hidden layers take the sizes that they imply."""
    matrices, settings = as_matrices(given), project.settings
    hidden = tuple(len(matrix) for matrix in matrices[:-1])
    changes: dict[str, Any] = {"hidden": hidden, "bias": settings.bias or any(one[:, 0].any() for one in matrices)}
    if len(hidden) != len(settings.hidden):
        changes["activation"] = settings.activation[:1]
    if hidden:
        changes["shortcuts"] = matrices[1].shape[1] > 1 + hidden[0]
    if len(project.dataset.classes) == 2:
        changes["share_unit"] = len(matrices[-1]) == 1
    project = edits.change(edits.restart(project), **changes)
    start = Network.of(project.start.shape, matrices)
    marks = [
        mask & ((old != 0) | (new == 0))
        for mask, old, new in zip(project.start.frozen_marks, project.start.matrices, matrices, strict=True)
    ]
    return _on_screen(project, Network.of(start.shape, matrices, marks))


def keep_as_start(project: Project) -> Project:
    """The trained weights become what Restart goes back to."""
    return replace(edits.restart(project), start=project.network, own_weights=True) if project.run else project


def freeze(project: Project, block: Block, frozen: bool = True) -> Project:
    if not frozen and block.columns == slice(0, 1):
        _need_biases(project.settings)
    marks = project.network.frozen_marks[block.layer - 1].copy()
    marks[block[1:]] = frozen
    marks[:, 0] |= not project.settings.bias
    return _on_screen(project, _written(project.network, Block(block.layer), None, marks))


def freeze_biases(project: Project) -> Project:
    for layer in project.network.shape.layers:
        project = freeze(project, Block(layer, columns=slice(0, 1)))
    return project


def cut(project: Project, block: Block) -> Project:
    """A cut link is a frozen 0."""
    return _on_screen(project, _written(project.network, block, np.zeros(1), np.ones(1, bool)))


def _need_biases(settings: Settings) -> None:
    if not settings.bias:
        raise InputError("Biases are switched off, so they stay 0. Switch them on in the Network menu.")


def _written(network: Network, block: Block, values: Floats | None, marks: NDArray[np.bool_]) -> Network:
    matrices, masks, index = list(network.matrices), list(network.frozen_marks), block.layer - 1
    masks[index] = masks[index].copy()
    masks[index][block[1:]] = marks
    if values is not None:
        matrices[index] = matrices[index].copy()
        matrices[index][block[1:]] = values
    return Network.of(network.shape, matrices, masks)


def _on_screen(project: Project, network: Network) -> Project:
    if project.run is None:
        return replace(project, start=network, own_weights=True)
    start = with_frozen_of(network, project.start) if network.frozen or project.start.frozen else project.start
    return replace(project, start=start, run=project.run.with_network(network, project.settings), own_weights=True)
