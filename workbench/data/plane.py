"""A flat slice through the input space, for drawing."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from workbench.data.dataset import Column, Floats, Formula, Indices, Part
from workbench.data.derived import work_out
from workbench.data.encoding import NumberCoding
from workbench.data.samples import Samples

Axes = tuple[int, int] | None
"""Two inputs, or None for the principal plane."""

_known: WeakKeyDictionary[Samples, dict[Axes, Plane]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Plane:
    """The point (u, v) is the network input origin + (u, v)·directions. With one input it is a line."""

    origin: Floats
    directions: Floats
    names: tuple[str, ...]
    rows: Indices
    """The training and validation rows that are drawn: all of them, or a fixed share of many."""
    points: Floats
    low: Floats
    high: Floats
    bends: tuple[_Bend, ...] = ()
    """Derived inputs follow their sources, so with any of them the slice is not flat."""

    def inputs_at(self, points: Floats) -> Floats:
        """The network's inputs at points of the plane."""
        inputs = self.origin + np.einsum("pd,di->pi", points, self.directions)
        for bend in self.bends:
            sources = [coding.centre + coding.spread * inputs[:, index] for index, coding in bend.sources]
            inputs[:, [bend.place]] = bend.coding.encode(replace(bend.column, values=work_out(bend.formula, sources)))
        return inputs

    def place(self, inputs: Floats) -> Floats:
        """Where encoded inputs fall on the plane."""
        return _place(inputs, self.origin, self.directions)


class _Bend(NamedTuple):
    place: int
    coding: NumberCoding
    column: Column
    formula: Formula
    sources: list[tuple[int, NumberCoding]]


def plane_through(samples: Samples, axes: Axes) -> Plane:
    known = _known.setdefault(samples, {})
    if axes not in known:
        known[axes] = _build(samples, axes)
    return known[axes]


def _build(samples: Samples, axes: Axes) -> Plane:
    count = samples.inputs.shape[1]
    train = samples.inputs[at_most(2000, samples.rows(Part.TRAIN))]
    origin = train.mean(axis=0)
    bends = _bends(samples)
    free = [index for index in range(count) if index not in {bend.place for bend in bends}]
    chosen = list(axes or free)
    if len(chosen) > 2 or not set(chosen) <= set(free):
        bends = ()
    if len(chosen) > 2:
        directions = _principal_directions(train - origin)
        names: tuple[str, ...] = ("principal component 1", "principal component 2")
    else:
        centres, spreads = (values[chosen] for values in samples.input_scaling)
        spreads = np.where(spreads > 0, spreads, 1.0)
        directions = np.zeros((len(chosen), count))
        directions[range(len(chosen)), chosen] = 1 / spreads  # so that the axes are in the data's own units
        origin[chosen] = -centres / spreads
        names = tuple(samples.input_names[index] for index in chosen)

    shown = 400 if len(samples.dataset.classes) > 8 else 1000  # many classes are drawn as letters, which need room
    rows = at_most(shown, np.flatnonzero(np.isin(samples.parts, (Part.TRAIN, Part.VALIDATION))))
    points = _place(samples.inputs[rows], origin, directions)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.where(high > low, high - low, 1.0) * (0.35 if len(rows) <= 16 else 0.06)
    return Plane(origin, directions, names, rows, points, low - margin, high + margin, bends)


def _bends(samples: Samples) -> tuple[_Bend, ...]:
    numbers: dict[str, tuple[int, NumberCoding]] = {}
    bends, index = [], 0
    for column, coding in zip(samples.dataset.inputs, samples.codings, strict=True):
        if isinstance(coding, NumberCoding):
            numbers[column.name] = (index, coding)
            if (formula := column.formula) and all(name in numbers for name in formula.sources):
                bends.append(_Bend(index, coding, column, formula, [numbers[name] for name in formula.sources]))
        index += len(coding.names)
    return tuple(bends)


def at_most(count: int, rows: Indices) -> Indices:
    return rows if len(rows) <= count else np.sort(np.random.default_rng(0).choice(rows, count, replace=False))


def _place(inputs: Floats, origin: Floats, directions: Floats) -> Floats:
    along: Floats = np.einsum("si,di->sd", inputs - origin, directions)
    return along / np.einsum("di,di->d", directions, directions)


def _principal_directions(centred: Floats) -> Floats:
    """By subspace iteration, which stays quick with thousands of inputs."""
    basis = np.random.default_rng(0).normal(size=(centred.shape[1], min(8, centred.shape[1])))
    for _ in range(8):
        basis = np.linalg.qr(centred.T @ (centred @ basis)).Q
    within = centred @ basis
    directions = (basis @ np.linalg.eigh(within.T @ within).eigenvectors[:, :-3:-1]).T
    leading = directions[[0, 1], np.abs(directions).argmax(axis=1)]
    return np.asarray(directions * np.sign(leading)[:, None])
