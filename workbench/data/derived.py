"""Columns that are worked out from others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from workbench.data.dataset import Column, Floats, Formula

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
