"""A network: its shape and its weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench import limits
from workbench.data.dataset import Floats, Indices
from workbench.errors import InputError
from workbench.learning import kernels
from workbench.learning.kernels import records
from workbench.learning.kernels.records import BLOCK, LANES, aligned_zeros, padded


class Unit(NamedTuple):
    """Layer 0 is the input. Units count from 0 here, and from 1 on screen."""

    layer: int
    number: int


class Weight(NamedTuple):
    """A place in a layer's matrix. Column 0 is the bias."""

    layer: int
    unit: int
    column: int


@dataclass(frozen=True)
class Shape:
    """Layer 0 is the input; `activations` starts at layer 1."""

    sizes: tuple[int, ...]
    activations: tuple[str, ...]
    shortcuts: bool = False

    def __post_init__(self) -> None:
        limits.WEIGHTS.check(self.weight_count)

    @property
    def layers(self) -> range:
        """The layers that have weights."""
        return range(1, len(self.sizes))

    def sources(self, layer: int) -> range:
        """The layers that feed `layer`."""
        return range(0 if self.shortcuts else layer - 1, layer)

    def source_of(self, layer: int, column: int) -> tuple[int, int | None]:
        """The layer and unit, from 0, that a column of a matrix weighs. The bias has no unit."""
        unit = column - 1
        for source in self.sources(layer):
            if 0 <= unit < self.sizes[source]:
                return source, unit
            unit -= self.sizes[source]
        return layer - 1, None

    def columns_from(self, source: int, layer: int) -> slice:
        """The columns of `layer`'s matrix that weigh the units of `source`."""
        first = 1 + sum(self.sizes[self.sources(layer)[0] : source])
        return slice(first, first + self.sizes[source])

    def matrix_shape(self, layer: int) -> tuple[int, int]:
        return self.sizes[layer], 1 + sum(self.sizes[source] for source in self.sources(layer))

    @property
    def weight_count(self) -> int:
        return sum(units * weights for units, weights in map(self.matrix_shape, self.layers))

    def has(self, part: Unit | Weight) -> bool:
        if not (part.layer < len(self.sizes) and part[1] < self.sizes[part.layer]):
            return False
        return isinstance(part, Unit) or part.column < self.matrix_shape(part.layer)[1]

    def __str__(self) -> str:
        return "–".join(map(str, self.sizes))

    @cached_property
    def table(self) -> records.Records:
        """Where each layer's signals and weights lie in the kernels' flat arrays."""
        rows: list[tuple[int, ...]] = [(0, self.sizes[0], LANES, 0, 0, 0, 0)]
        columns, offset = [LANES], 0
        for layer in self.layers:
            end = columns[-1] + padded(self.sizes[layer - 1])
            source = columns[self.sources(layer)[0]] - 1
            sources = columns[-1] + self.sizes[layer - 1] - source
            stride = padded(self.sizes[layer])
            stride += LANES if stride % 128 == 0 else 0  # or the rows would compete for the same cache sets
            columns.append(end + LANES)
            activation = records.code(records.Activation, self.activations[layer - 1])
            rows.append((activation, self.sizes[layer], columns[-1], source, sources, offset, stride))
            offset += (end - source) * stride
        return np.array(rows, records.LAYER).view(np.recarray)

    @cached_property
    def columns(self) -> list[int]:
        """Where each layer starts in a row of signals."""
        return [int(column) for column in self.table["column"]]

    @cached_property
    def packed_size(self) -> int:
        last = self.table[-1]
        return int(last.offset + (last.column - LANES - last.source) * last.stride)

    @cached_property
    def _places(self) -> list[tuple[slice, int, Indices]]:
        places = []
        for layer in self.layers:
            _, _, column, source, _, offset, stride = self.table[layer].item()
            rows = [self.columns[one] - source + np.arange(self.sizes[one]) for one in self.sources(layer)]
            span = slice(offset, offset + (column - LANES - source) * stride)
            places.append((span, stride, np.concatenate([np.zeros(1, np.int64), *rows])))
        return places

    def pack(self, matrices: Sequence[NDArray[Any]]) -> Floats:
        packed = aligned_zeros(self.packed_size)
        for (span, stride, rows), matrix in zip(self._places, matrices, strict=True):
            packed[span].reshape(-1, stride)[rows, : len(matrix)] = matrix.T
        return packed

    def unpack(self, packed: Floats) -> tuple[Floats, ...]:
        return tuple(
            packed[span].reshape(-1, stride)[rows, :units].T
            for (span, stride, rows), units in zip(self._places, self.sizes[1:], strict=True)
        )


class Response(NamedTuple):
    """A row for each sample, a column for each unit of one layer."""

    nets: Floats
    outputs: Floats


@dataclass(frozen=True, eq=False)
class Network:
    shape: Shape
    packed: Floats
    frozen: tuple[NDArray[np.bool_], ...] | None = None
    """Shaped like `matrices`: True for each weight that never changes."""

    @classmethod
    def of(cls, shape: Shape, matrices: Sequence[ArrayLike], frozen: Sequence[ArrayLike] | None = None) -> Network:
        weights = _fitted(shape, matrices, "weights")
        masks = None if frozen is None else tuple(mask != 0 for mask in _fitted(shape, frozen, "frozen marks"))
        return cls(shape, shape.pack(weights), masks if masks and any(mask.any() for mask in masks) else None)

    @cached_property
    def matrices(self) -> tuple[Floats, ...]:
        """One for each layer from 1 up, with a row [w₀, w₁, … wₙ] for each unit."""
        return self.shape.unpack(self.packed)

    @cached_property
    def frozen_marks(self) -> tuple[NDArray[np.bool_], ...]:
        """`frozen`, spelt out even when nothing is."""
        return self.frozen or tuple(np.zeros(self.shape.matrix_shape(layer), bool) for layer in self.shape.layers)

    def with_weights(self, packed: Floats) -> Network:
        return replace(self, packed=packed)

    def on_plane(self, origin: Floats, directions: Floats) -> Network:
        """The network that answers (u, v) as this one answers origin + (u, v)·directions, with less work."""
        shape, inputs = replace(self.shape, sizes=(len(directions), *self.shape.sizes[1:])), len(origin)
        matrices = list(self.matrices)
        for layer in shape.layers:
            if 0 in shape.sources(layer):
                bias, weights, others = np.split(matrices[layer - 1], [1, 1 + inputs], axis=1)
                # einsum, because a matrix product would wake BLAS's threads to compete with training.
                folded = np.einsum("ui,di->ud", weights, np.vstack([origin, directions]))
                matrices[layer - 1] = np.hstack([bias + folded[:, :1], folded[:, 1:], others])
        return Network(shape, shape.pack(matrices))

    def free(self) -> Floats:
        """Packed like the weights: 1 for each that may change."""
        return self.shape.pack([~mask for mask in self.frozen_marks])

    def at_work(self) -> records.Net:
        """The kernels' view of this network. It shares the weights."""
        shape = self.shape
        width = shape.columns[-1] + padded(shape.sizes[-1])
        width += LANES if width % (2 * LANES) == 0 else 0  # as for the weights' stride
        # The spare row keeps them from lying whole pages apart, which makes a load wait on an unrelated store.
        nets, outputs, deltas = aligned_zeros(3, BLOCK + 1, width)
        outputs[:, np.array(shape.columns) - 1] = 1.0  # x₀
        real = aligned_zeros(padded(shape.sizes[-1]))
        real[: shape.sizes[-1]] = 1.0
        return records.Net(shape.table, self.packed, real, nets, outputs, deltas)

    def respond(self, inputs: Floats, rows: Indices | None = None) -> Response:
        """The output layer's answer to encoded inputs: all of them, or the given rows."""
        return self.respond_from(self.shape.layers[-1], inputs, rows)[0]

    def respond_from(
        self, layer: int, inputs: Floats, rows: Indices | None = None, last: int | None = None
    ) -> list[Response]:
        """The answer of `layer` and of each layer after it, up to the `last` if one is given."""
        wanted = slice(layer, None if last is None else last + 1)
        columns, sizes = self.shape.columns[wanted], self.shape.sizes[wanted]
        inputs = np.require(inputs, np.float64, ["C", "W"])
        rows = np.arange(len(inputs)) if rows is None else np.require(rows, np.int64, ["C", "W"])
        # The kernels check nothing.
        if inputs.shape[1:] != self.shape.sizes[:1] or (len(rows) and not 0 <= rows.min() <= rows.max() < len(inputs)):
            raise InputError(f"The network takes rows of {self.shape.sizes[0]} inputs, which these are not.")
        nets, outputs = np.empty((2, len(rows), columns[-1] + sizes[-1] - columns[0]))
        kernels.load().respond(self.at_work(), inputs, rows, columns[0], nets, outputs)
        spans = [slice(at - columns[0], at - columns[0] + size) for at, size in zip(columns, sizes, strict=True)]
        return [Response(nets[:, span], outputs[:, span]) for span in spans]


def as_matrices(given: object, what: str = "weights") -> list[Floats]:
    """Layer matrices from nested lists, as a user writes them."""
    advice = f"The {what} must be a list of layers, each with a row [w₀, w₁, …] of finite numbers for each unit."
    try:
        matrices = [np.array(matrix, np.float64) for matrix in given]  # type: ignore[attr-defined]
    except TypeError, ValueError, OverflowError:
        raise InputError(advice) from None
    if not matrices or not all(one.ndim == 2 and one.size and np.isfinite(one).all() for one in matrices):
        raise InputError(advice)
    return matrices


def _fitted(shape: Shape, given: Sequence[ArrayLike], what: str) -> list[Floats]:
    matrices = as_matrices(given, what)
    if len(matrices) != len(shape.layers):
        raise InputError(
            f"The {what} are for {len(matrices)} layer(s), but a {shape} network has {len(shape.layers)} "
            "after its inputs."
        )
    for layer, matrix in zip(shape.layers, matrices, strict=True):
        units, weights = shape.matrix_shape(layer)
        if matrix.shape != (units, weights):
            raise InputError(
                f"Layer {layer} of the {what} has {len(matrix)} row(s) of {matrix.shape[1]}, but a {shape} network "
                f"needs {units} of {weights}: a row for each unit, holding its bias and then a weight for each input."
            )
    return matrices
