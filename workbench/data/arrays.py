"""Data that a program already has in memory."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Dataset, Role, Task
from workbench.data.generators import subscript
from workbench.errors import InputError


def dataset_of(inputs: ArrayLike, targets: ArrayLike, task: Task | None = None) -> Dataset:
    """A row of numbers and a target for each sample. Float targets are a regression unless `task` says not."""
    x = number_table(inputs, "inputs")
    try:
        d = np.asarray(targets)
    except ValueError:
        raise InputError("Every sample must have the same number of targets.") from None
    if task not in (None, "classification", "regression"):
        raise InputError(f"The task is classification or regression, not “{task}”.")
    if d.ndim == 0 or len(d) != len(x):
        raise InputError(f"There are {len(x)} rows of inputs, so there must be as many targets.")
    limits.ROWS.check(len(x))
    if task == "regression" or (task is None and (d.dtype.kind == "f" or d.size != len(d))):
        wanted = _number_columns(number_table(d, "targets"), "d", "target")
    else:
        wanted = [_class_column(d)]
    return Dataset("data", (*_number_columns(x, "x", "input"), *wanted))


def number_table(given: ArrayLike, what: str) -> NDArray[np.float64]:
    """NaN is a missing value. A flat list is one column."""
    try:
        table = np.array(given, np.float64)
    except TypeError, ValueError:
        table = np.empty(0)
    if table.ndim not in (1, 2) or table.size == 0 or np.isinf(table).any():
        raise InputError(f"The {what} must be rows of finite numbers, all of the same length.")
    return table.reshape(len(table), -1)


def _number_columns(table: NDArray[np.float64], letter: str, role: Role) -> list[Column]:
    return [Column(letter + subscript(i), "number", role, values) for i, values in enumerate(table.T.copy(), 1)]


def _class_column(labels: NDArray[Any]) -> Column:
    if labels.size != len(labels):
        raise InputError("A classification takes one class for each sample.")
    labels = labels.reshape(-1)
    known = np.array([label is not None and label == label for label in labels.tolist()])  # not NaN
    values, codes = np.unique(np.array(labels[known].tolist()), return_inverse=True)
    limits.CLASSES.check(len(values))
    if len(values) < 2:
        raise InputError("The targets hold only one class, so there is nothing to tell apart.")
    names = tuple(f"{value:.15g}" if isinstance(value, float) else str(value) for value in values.tolist())
    try:
        order = np.argsort([float(name) for name in names])
    except ValueError:
        order = np.argsort([name.casefold() for name in names], kind="stable")
    column = np.full(len(labels), MISSING_CODE, np.int32)
    column[known] = np.argsort(order)[codes]
    return Column("class", "category", "target", column, tuple(names[index] for index in order))
