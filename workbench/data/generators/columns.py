"""What the generators share: arrays become named columns."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from workbench.data.dataset import Column, Dataset, Floats

GENERATED = ("Generated data.",)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def input_columns(points: Floats, names: Sequence[str] = ()) -> list[Column]:
    names = names or [f"x{subscript(i + 1)}" for i in range(points.shape[1])]
    return [Column(name, "number", "input", values) for name, values in zip(names, points.T.copy(), strict=True)]


def class_column(groups: Sequence[Floats], names: Sequence[str] = ascii_uppercase) -> Column:
    labels = np.repeat(np.arange(len(groups), dtype=np.int32), [len(group) for group in groups])
    return Column("class", "category", "target", labels, tuple(names[: len(groups)]))


def classification(name: str, groups: Sequence[Floats]) -> Dataset:
    """A class for each group of points."""
    return Dataset(name, (*input_columns(np.vstack(groups)), class_column(groups)), GENERATED)


def regression(name: str, points: Floats, values: Floats) -> Dataset:
    return Dataset(name, (*input_columns(points), Column("y", "number", "target", values)), GENERATED)
