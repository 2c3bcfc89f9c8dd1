"""Columns that are worked out from others."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from workbench.data.dataset import Column, Dataset, Floats, Formula

_OPERATIONS: dict[str, tuple[str, Callable[..., Floats]]] = {
    "square": ("{}²", np.square),
    "product": ("{}", lambda *factors: reduce(np.multiply, factors)),
    "sine": ("sin({})", np.sin),
}


def name_of(formula: Formula) -> str:
    return _OPERATIONS[formula.operation][0].format("·".join(formula.sources))


def work_out(formula: Formula, sources: Sequence[Floats]) -> Floats:
    """What is too large for a number is missing."""
    with np.errstate(over="ignore", invalid="ignore"):
        values = _OPERATIONS[formula.operation][1](*sources)
    return np.where(np.isinf(values), np.nan, values)


def brought_up_to_date(columns: Sequence[Column]) -> tuple[Column, ...]:
    by_name: dict[str, Column] = {}
    for column in columns:
        if column.formula:
            values = work_out(column.formula, [by_name[name].values for name in column.formula.sources])
            column = column if np.array_equal(values, column.values, True) else replace(column, values=values)
        by_name[column.name] = column
    return tuple(by_name.values())


def with_formulas_found(dataset: Dataset) -> Dataset:
    """A column that has the name and the very values of a derived one is that again, as after an export."""
    numbers: dict[str, Floats] = {}
    columns = []
    for column in dataset.columns:
        if column.kind == "number" and column.role != "target":
            for formula in _formulas_named(column.name, numbers):
                if np.array_equal(work_out(formula, [numbers[name] for name in formula.sources]), column.values, True):
                    column = replace(column, formula=formula)
            numbers[column.name] = column.values
        columns.append(column)
    return replace(dataset, columns=tuple(columns))


def _formulas_named(name: str, known: Container[str]) -> list[Formula]:
    candidates = [Formula("square", (name[:-1],)), Formula("sine", (name[4:-1],))]
    candidates += [Formula("product", tuple(name.split("·")))] * ("·" in name)
    return [one for one in candidates if name_of(one) == name and all(source in known for source in one.sources)]
