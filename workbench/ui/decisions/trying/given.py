"""One input, in the data's own units."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Dataset, Floats
from workbench.data.encoding import CategoryCoding
from workbench.data.samples import Samples
from workbench.editing import rows
from workbench.editing.typed import cells_of
from workbench.errors import InputError
from workbench.project.wording import count, number

Values = Mapping[str, float | str]
"""By column: a number, a category, or "" where it is missing."""


def values_of(dataset: Dataset, row: int) -> Values:
    wanted = np.array([row])
    return {column.name: cells_of(column, wanted)[0] for column in dataset.given}


def fitted_to(dataset: Dataset, values: Values) -> Values:
    """After an edit, a value that its column can no longer hold is missing."""

    def fits(column: Column, value: float | str) -> bool:
        return (
            isinstance(value, float) and math.isfinite(value) if column.kind == "number" else value in column.categories
        )

    return {one.name: values[one.name] if fits(one, values.get(one.name, "")) else "" for one in dataset.given}


def written(value: float | str) -> str:
    return (value or "missing") if isinstance(value, str) else number(value, 6)


def listed(values: Values, most: int = 8) -> str:
    named = [f"{name} = {written(value)}" for (name, value), _ in zip(values.items(), range(most), strict=False)]
    return ", ".join(named) + f", and {len(values) - most:,} more" * (len(values) > most)


@dataclass(frozen=True, eq=False)
class Given:
    samples: Samples
    values: Values
    """One for each of the data set's `given` columns."""
    sample: int | None = None
    """The row of the data that it is, if it is one."""

    @cached_property
    def encoded(self) -> Floats:
        """As one row."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.samples.encode_new([self._column(column) for column in self.samples.dataset.given])

    def _column(self, column: Column) -> Column:
        value = self.values[column.name]
        if column.kind == "number":
            return replace(column, values=np.array([np.nan if value == "" else value]))
        return replace(column, values=np.array([0 if value else MISSING_CODE]), categories=(str(value),))

    def numbers(self, names: list[str]) -> Floats:
        """NaN where missing."""
        return np.array([np.nan if self.values[name] == "" else self.values[name] for name in names], np.float64)

    @property
    def note(self) -> str:
        """What the network is not given as it stands."""
        gaps = sum(value == "" for value in self.values.values())
        notes = [f"{count(gaps, 'missing value')}: the training mean, or the commonest category, is used."] * bool(gaps)
        for coding in self.samples.codings:
            if isinstance(coding, CategoryCoding) and (value := self.values[coding.column]) not in (
                "",
                *coding.categories,
            ):
                notes.append(f"No training row has “{value}”, so “{coding.fill}” is used.")
        return " ".join(notes[:2])

    def added_to(self, dataset: Dataset, truth: Values) -> Dataset:
        """As a new row. `truth` has each target."""
        if dataset is not self.samples.dataset:
            raise InputError("The input was not added, as the data changed meanwhile.")
        longer, new = rows.add_empty(dataset, 1), np.array([dataset.rows])
        changed = [
            rows.with_labels(longer.column(name), new, [value])
            if isinstance(value, str)
            else rows.with_values(longer.column(name), new, value)
            for name, value in {**self.values, **truth}.items()
            if value != ""
        ]
        return rows.with_columns(longer, changed)
