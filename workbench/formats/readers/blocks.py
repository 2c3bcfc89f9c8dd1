"""Blocks for the formats that name their columns, so that every row is data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from workbench.data.dataset import Floats
from workbench.formats.readers.grid import Columns, Row

BLOCK_CELLS = 20_000
FEWEST_ROWS = 50
"""Some of the work is per column and block, so wide tables get larger blocks."""


def block_rows(width: int) -> int:
    return max(BLOCK_CELLS // width, FEWEST_ROWS)


@dataclass(frozen=True)
class Cut:
    """Some rows that are already cut into columns."""

    lines: Sequence[int]
    cells: Sequence[Floats | list[str]]

    def rows(self) -> Iterator[Row]:
        for line, cells in zip(self.lines, zip(*self.cells, strict=True), strict=True):
            yield line, list(map(str, cells))

    def columns(self, numeric: Sequence[bool]) -> Columns:
        return self.lines, self.cells


def from_rows(rows: Iterable[Row], width: int) -> Iterator[Cut]:
    source = iter(rows)
    while some := list(islice(source, block_rows(width))):
        lines, cells = zip(*some, strict=True)
        yield Cut(lines, list(map(list, zip(*cells, strict=True))))


def from_columns(columns: Sequence[np.ndarray]) -> Iterator[Cut]:
    """Each array holds numbers or text."""
    length, step = len(columns[0]), 10 * block_rows(len(columns))
    for start in range(0, length, step):
        stop = min(start + step, length)
        yield Cut(range(start + 1, stop + 1), [_cells(column[start:stop]) for column in columns])


def _cells(values: np.ndarray) -> Floats | list[str]:
    # As text, an infinity is reported like any other unusable number.
    if values.dtype.kind in "UO" or np.isinf(values).any():
        return list(map(str, values.tolist()))
    return values.astype(np.float64)
