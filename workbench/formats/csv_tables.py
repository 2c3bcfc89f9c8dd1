"""Tables of numbers and users' text, as CSV that is safe to open in a spreadsheet."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from workbench.formats.atomic import atomic_write
from workbench.formats.csv_cells import text_cell

Rows = Iterable[Sequence[Any]]
"""The headings first."""
_FRACTIONS = (float, np.floating)
_text_cell = lru_cache(maxsize=8192)(text_cell)
"""A table repeats a few names many times."""


def rows_of(columns: Iterable[tuple[str, Iterable[Any]]]) -> Iterator[Sequence[Any]]:
    """From (heading, cells) for each column. The cells are read only as the rows are."""
    headings, cells = zip(*columns, strict=True)
    yield headings
    yield from zip(*cells, strict=True)


def cell(value: object) -> str:
    """A number keeps every digit. None and NaN are empty."""
    if isinstance(value, _FRACTIONS):
        return "" if math.isnan(value) else repr(float(value)).removesuffix(".0")
    return "" if value is None else _text_cell(str(value))


def line(values: Iterable[object]) -> str:
    return ",".join(map(cell, values)) + "\n"


def write_csv(lines: Iterable[str], path: Path) -> None:
    with atomic_write(path) as file:
        file.writelines(one.encode(errors="replace") for one in lines)


def write_rows(rows: Rows, path: Path, progress: Callable[[None], None] = lambda _: None) -> None:
    """`progress` is called at every row, and may raise. How many are left is not known."""

    def lines() -> Iterator[str]:
        for row in rows:
            progress(None)
            yield line(row)

    write_csv(lines(), path)
