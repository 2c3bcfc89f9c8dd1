"""A data set made ready for a network: split, filled, scaled and encoded."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Column, Dataset, Floats, Indices, Part
from workbench.data.derived import work_out
from workbench.data.encoding import Coding, NumberCoding, Scale, check_size, encode, fit_coding
from workbench.data.revision import NEW, columns_before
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
    target_ranges: tuple[tuple[float, float], ...]
    """The lowest and highest training value of each regression target."""
    held: bool = False
    """Whether the scaling is that of earlier rows, kept so that a run can go on."""

    @classmethod
    def of(cls, dataset: Dataset, split: Sequence[float], seed: int, scale: Scale) -> Samples:
        return cls.fitted(dataset, split_rows(dataset, split, seed), scale)

    @classmethod
    def fitted(cls, dataset: Dataset, parts: NDArray[np.int8], scale: Scale) -> Samples:
        train = _training_rows(parts)
        codings = tuple(fit_coding(column, train, scale) for column in dataset.inputs)
        return cls(dataset, parts, scale, codings, encode(codings, dataset.inputs), target_ranges(dataset, train))

    def revised(self, dataset: Dataset, parts: NDArray[np.int8], *, hold: bool) -> Samples:
        """For an edited version of the data, with no more work than the edit needs."""
        train, before = _training_rows(parts), self.dataset
        same_rows = before.ids is dataset.ids or np.array_equal(before.ids, dataset.ids)
        still_fits = same_rows and not self.held and np.array_equal(train, self.rows(Part.TRAIN))
        places = columns_before(before.inputs, dataset.inputs)
        codings, changed = [], []
        for index, (column, place) in enumerate(zip(dataset.inputs, places, strict=True)):
            old = before.inputs[place]
            same = place != NEW and column.values is old.values and column.categories == old.categories
            if place != NEW and (hold or (same and still_fits)):
                codings.append(replace(self.codings[place], column=column.name))
            else:
                codings.append(fit_coding(column, train, self.scale))
            if not (same and (hold or still_fits)):
                changed.append(index)
                if hold:
                    check_size(column, np.fmin.reduce(column.values), np.fmax.reduce(column.values))

        widths = [len(coding.names) for coding in codings]
        if places == list(range(len(self.codings))) and same_rows and widths == [len(c.names) for c in self.codings]:
            inputs = self.inputs.copy() if changed else self.inputs
            for index in changed:
                first = sum(widths[:index])
                inputs[:, first : first + widths[index]] = codings[index].encode(dataset.inputs[index])
        else:
            inputs = encode(codings, dataset.inputs)
        ranges = target_ranges(dataset, train)
        held = hold and (bool(changed) or not still_fits or ranges != self.target_ranges)
        return Samples(dataset, parts, self.scale, tuple(codings), inputs, self.target_ranges if hold else ranges, held)

    def inputs_before(self, old: Samples) -> list[int]:
        """Where each encoded input was in an earlier version, or `NEW`."""
        places = {name: index for index, name in enumerate(old.input_names)}
        sources = columns_before(old.dataset.inputs, self.dataset.inputs)
        return [
            NEW if source == NEW else places.get(name, NEW)
            for coding, source in zip(self.codings, sources, strict=True)
            for name in replace(coding, column=old.codings[source].column).names
        ]

    def encode_new(self, given: Sequence[Column]) -> Floats:
        """The network's inputs for other samples, from a column for each of the data set's `given`."""
        columns = {ours.name: replace(one, name=ours.name) for ours, one in zip(self.dataset.given, given, strict=True)}
        for column in self.dataset.columns:
            if column.formula and all(name in columns for name in column.formula.sources):
                sources = [columns[name].values for name in column.formula.sources]
                columns[column.name] = replace(column, values=work_out(column.formula, sources))
        return encode(self.codings, [columns[column.name] for column in self.dataset.inputs])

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
        return image_shape_of(self.dataset, self.rows(Part.TRAIN))

    @cached_property
    def labels(self) -> Indices:
        """Each row's class."""
        return self.dataset.targets[0].values.astype(np.int64)

    @cached_property
    def values(self) -> Floats:
        """Each row's regression targets, in their own units."""
        return np.column_stack([column.values for column in self.dataset.targets])


def image_shape_of(dataset: Dataset, train: Indices) -> tuple[int, int] | None:
    """(rows, columns), if the inputs are known to be pixels or look so: a square of numbers, many over one range."""
    columns, count = dataset.inputs, len(dataset.inputs)
    if any(column.kind != "number" for column in columns) or len(train) == 0:
        return None
    corner = re.fullmatch(r"r(\d{1,4})c(\d{1,4})", columns[-1].name)  # as drawn pictures' pixels are named
    known = dataset.image_shape or (corner and (int(corner[1]), int(corner[2])))
    if known and math.prod(known) == count:
        return known
    shape = (7, 5) if count == 35 else (math.isqrt(count),) * 2
    if count < 25 or shape[0] * shape[1] != count:
        return None
    values = np.array([column.values[train[:500]] for column in columns])
    spans = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
    return (shape[0], shape[1]) if np.mean(spans >= 0.9 * np.fmax.reduce(spans)) >= 0.3 else None


def target_ranges(dataset: Dataset, train: Indices) -> tuple[tuple[float, float], ...]:
    ranges = []
    for column in dataset.targets if dataset.task == "regression" else ():
        ranges.append((float(column.values[train].min()), float(column.values[train].max())))
        check_size(column, *ranges[-1])
    return tuple(ranges)


def _training_rows(parts: NDArray[np.int8]) -> Indices:
    if len(train := np.flatnonzero(parts == Part.TRAIN)) == 0:
        raise InputError("There are no rows to train on: each has no target, or is kept for validation or test.")
    return train
