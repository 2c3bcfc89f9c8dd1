"""A table of samples, as the user has it: nothing is scaled, filled or encoded here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

Kind = Literal["number", "category", "text"]
Role = Literal["input", "target", "ignored"]
Task = Literal["classification", "regression"]

MISSING_CODE = -1
PALETTE = 8
"""How many colours classes get in turn."""


class Part(IntEnum):
    """What a row is used for."""

    NONE = -1
    TRAIN = 0
    VALIDATION = 1
    TEST = 2


class Formula(NamedTuple):
    """How a derived column follows from earlier ones, which it names."""

    operation: Literal["square", "product", "sine"]
    sources: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers are float64, NaN where missing. Categories and text are int32 indices into `categories`.

    Categories are sorted: as numbers if they all are numbers, else alphabetically.
    """

    name: str
    kind: Kind
    role: Role
    values: NDArray[Any]
    categories: tuple[str, ...] = ()
    formula: Formula | None = None

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        return np.isnan(self.values) if self.kind == "number" else self.values == MISSING_CODE


@dataclass(frozen=True, eq=False)
class Dataset:
    """One category target makes a classification task; one or more number targets make a regression."""

    name: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()
    """What was guessed, left out or filled while reading, as sentences for the user."""
    assigned: NDArray[np.int8] | None = None
    """Each row's `Part` where it is fixed, as a test file's rows are; `Part.NONE` leaves it to the split."""
    built_in: bool = False
    image_shape: tuple[int, int] | None = None
    """(rows, columns), where the inputs are known to be pixels, row by row from the top left."""
    colours: Mapping[str, int] = field(default_factory=dict)
    """Classes' places in the palette. The others go by their order."""
    generated_with: Mapping[str, Any] = field(default_factory=dict)
    """The values chosen for its generator's parameters, until it is edited."""
    lineage: object = field(default_factory=object, compare=False)
    """Shared by all edited versions of one data set."""
    edited_ids: Indices | None = field(default=None, compare=False)

    @cached_property
    def ids(self) -> Indices:
        """A rising number for each row, which stays with it through edits."""
        return np.arange(self.rows) if self.edited_ids is None else self.edited_ids

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def column(self, name: str) -> Column:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def given(self) -> tuple[Column, ...]:
        """What a new sample must give: the inputs, but for derived ones their sources."""
        return tuple(column for column in self._needed if not column.formula)

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        """Of the derived columns that the inputs need, each after its sources."""
        return {column.name: column.formula for column in self._needed if column.formula}

    @cached_property
    def _needed(self) -> tuple[Column, ...]:
        needed = {column.name for column in self.inputs}
        for column in reversed(self.columns):
            needed.update(column.formula.sources if column.formula and column.name in needed else ())
        return tuple(column for column in self.columns if column.name in needed)

    @cached_property
    def inputs(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == "input")

    @cached_property
    def targets(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role == "target")

    @property
    def task(self) -> Task:
        return "regression" if self.targets[0].kind == "number" else "classification"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.targets[0].categories

    @cached_property
    def class_colours(self) -> tuple[int, ...]:
        return tuple(self.colours.get(name, index % PALETTE) for index, name in enumerate(self.classes))

    @cached_property
    def labelled(self) -> NDArray[np.bool_]:
        """Which rows have every target, and so can be trained on or scored."""
        return ~np.any([column.missing for column in self.targets], axis=0)
