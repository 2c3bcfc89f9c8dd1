"""Truth tables, and other problems whose inputs are bits."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Column, Dataset
from workbench.data.generators.columns import GENERATED, input_columns

Function = Callable[[NDArray[np.bool_]], Any]
"""From rows of bits to a truth value for each."""

GATES: dict[str, Function] = {
    "AND": lambda bits: bits.all(axis=1),
    "OR": lambda bits: bits.any(axis=1),
    "NAND": lambda bits: ~bits.all(axis=1),
    "NOR": lambda bits: ~bits.any(axis=1),
    "XOR": lambda bits: bits.sum(axis=1) % 2 == 1,
    "XNOR": lambda bits: bits.sum(axis=1) % 2 == 0,
    "majority": lambda bits: bits.mean(axis=1) > 0.5,
}
LEVELS = {"0 and 1": 0, "−1 and 1": -1}
"""What stands for false."""


def gate(name: str, which: str, inputs: int, levels: str) -> Dataset:
    return _truth_table(name, GATES[which], inputs, levels)


def symmetry(name: str, inputs: int, levels: str) -> Dataset:
    """True where the bits read the same backwards."""
    return _truth_table(name, lambda bits: np.all(bits == bits[:, ::-1], axis=1), inputs, levels)


def encoder(name: str, size: int) -> Dataset:
    """Input i alone is on in row i, whose class is i."""
    classes = tuple(str(number + 1) for number in range(size))
    target = Column("class", "category", "target", np.arange(size, dtype=np.int32), classes)
    return Dataset(name, (*input_columns(np.eye(size)), target), GENERATED)


def _truth_table(name: str, function: Function, inputs: int, levels: str) -> Dataset:
    bits, false = np.indices((2,) * inputs).reshape(inputs, -1).T == 1, LEVELS[levels]
    target = Column("d", "category", "target", function(bits).astype(np.int32), (str(false), "1"))
    return Dataset(name, (*input_columns(np.where(bits, 1.0, false)), target))
