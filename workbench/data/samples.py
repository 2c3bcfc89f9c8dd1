"""A data set made ready for a network: split, filled, scaled and encoded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Dataset, Floats, Indices, Part
from workbench.data.encoding import Coding, NumberCoding, Scale, encode, fit_coding
from workbench.data.split import split_rows
from workbench.errors import InputError


@dataclass(frozen=True, eq=False)
class Samples:
    """Every array has the data set's rows, in its order."""

    dataset: Dataset
    parts: NDArray[np.int8]
    scale: Scale
    codings: tuple[Coding, ...]
    inputs: Floats

    @classmethod
    def of(cls, dataset: Dataset, split: Sequence[float], seed: int, scale: Scale) -> "Samples":
        parts = split_rows(dataset, split, seed)
        train = np.flatnonzero(parts == Part.TRAIN)
        if len(train) == 0:
            raise InputError("There are no rows to train on: none of them has a target.")
        codings = tuple(fit_coding(column, train, scale) for column in dataset.inputs)
        return cls(dataset, parts, scale, codings, encode(codings, dataset.inputs))

    def rows(self, part: Part) -> Indices:
        return self._rows[part]

    @cached_property
    def _rows(self) -> dict[Part, Indices]:
        return {part: np.flatnonzero(self.parts == part) for part in Part}

    @cached_property
    def input_names(self) -> tuple[str, ...]:
        return tuple(name for coding in self.codings for name in coding.names)

    @cached_property
    def input_scaling(self) -> tuple[Floats, Floats]:
        """(centre, spread) of each input: its value in the data's own units is centre + spread·input."""
        pairs = [
            (coding.centre, coding.spread) if isinstance(coding, NumberCoding) else (0.0, 1.0)
            for coding in self.codings
            for _ in coding.names
        ]
        centres, spreads = np.array(pairs).T
        return centres, spreads

    @cached_property
    def image_shape(self) -> tuple[int, int] | None:
        """(rows, columns), if the inputs look like pixels: a square of numbers, many of them over one range."""
        count, columns = self.inputs.shape[1], self.dataset.inputs
        shape = (7, 5) if count == 35 else (math.isqrt(count),) * 2
        if count < 25 or shape[0] * shape[1] != count or any(column.kind != "number" for column in columns):
            return None
        values = np.array([column.values[:500] for column in columns])
        spans = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
        return (shape[0], shape[1]) if np.mean(spans >= 0.9 * np.fmax.reduce(spans)) >= 0.3 else None

    @cached_property
    def labels(self) -> Indices:
        """Each row's class."""
        return self.dataset.targets[0].values.astype(np.int64)

    @cached_property
    def values(self) -> Floats:
        """Each row's regression targets, in their own units."""
        return np.column_stack([column.values for column in self.dataset.targets])
