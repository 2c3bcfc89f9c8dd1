"""Turns the typed cells of a worksheet into the rows of a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.data.dataset import Floats
from workbench.formats import numerals
from workbench.formats.readers.blocks import block_rows
from workbench.formats.readers.grid import COMMENT_MARKS, Columns, Row
from workbench.formats.tables.wording import counted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of a first and a last cell."""

TypedRow = tuple[int, list[Any]]

_THREE_DECIMALS = re.compile(r"\.\d{3}(?!\d)")


@dataclass(frozen=True)
class TypedRows:
    typed: list[TypedRow]

    def rows(self) -> Iterator[Row]:
        return ((line, list(map(_text, cells))) for line, cells in self.typed)

    def columns(self, numeric: Sequence[bool]) -> Columns | None:
        lines, rows = zip(*self.typed, strict=True)
        if len(rows[0]) != len(numeric) or not any(numeric):
            return None
        columns: list[Floats | list[str]] = []
        for cells, wanted in zip(zip(*rows, strict=True), numeric, strict=True):
            if not wanted:
                columns.append(list(map(_text, cells)))
            elif set(map(type, cells)) <= {float, int} and np.isfinite(values := np.array(cells, np.float64)).all():
                columns.append(values)
            else:
                return None
        if isinstance(columns[0], list) and any(cell.startswith(COMMENT_MARKS) for cell in columns[0]):
            return None
        return lines, columns


def read(sheet: CalamineSheet, merged: list[Range]) -> tuple[int, Iterator[TypedRows], list[str]]:
    """The number of rows, their blocks, and notes on what is not taken as it stands."""
    from python_calamine import CellError

    length, errors, first_error = 0, 0, ""
    for line, cells in _typed(sheet, preserve_errors=True):
        length += 1
        types = list(map(type, cells))
        if not errors and CellError in types:
            column = types.index(CellError)
            first_error = f"{cells[column].value} in {address(line - 1, column)}"
        errors += types.count(CellError)

    notes = []
    if errors:
        notes.append(f"Errors, such as {first_error}, count as missing: {counted(errors, 'cell')}.")
    upright = sorted((first, last) for first, last in merged if first[1] == last[1] and first[0] < last[0])
    if upright:
        notes.append(f"A cell that is merged over several rows, as {address(*upright[0][0])} is, counts in each.")
    return length, _blocks(_filled_down(_typed(sheet), upright), _margin(sheet) + sheet.width), notes


def rows(sheet: CalamineSheet) -> Iterator[Row]:
    return ((line, list(map(_text, cells))) for line, cells in _typed(sheet))


def address(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"


def _margin(sheet: CalamineSheet) -> int:
    return sheet.start[1] if sheet.start else 0


def _typed(sheet: CalamineSheet, preserve_errors: bool = False) -> Iterator[TypedRow]:
    """Calamine keeps the empty rows above the first cell, but not the empty columns before it."""
    margin: list[Any] = [""] * _margin(sheet)
    found: Iterator[Any] = sheet.iter_rows(preserve_errors=preserve_errors)
    for line, cells in enumerate(found, 1):
        if cells.count("") < len(cells) and not all(isinstance(cell, str) and not cell.strip() for cell in cells):
            yield line, margin + cells


def _filled_down(typed: Iterator[TypedRow], upright: list[Range]) -> Iterator[TypedRow]:
    """Only the first of merged cells holds their value."""
    starting: dict[int, list[tuple[int, int]]] = {}
    for (first_row, column), (last_row, _) in upright:
        starting.setdefault(first_row + 1, []).append((column, last_row + 1))
    running: dict[int, tuple[int, Any]] = {}
    for line, cells in typed:
        for column, last_line in starting.get(line, ()):
            if column < len(cells):
                running[column] = last_line, cells[column]
        for column, (last_line, value) in running.items():
            if line <= last_line:
                cells[column] = value
        yield line, cells


def _blocks(typed: Iterator[TypedRow], width: int) -> Iterator[TypedRows]:
    while some := list(islice(typed, block_rows(width))):
        yield TypedRows(some)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        # 1.234 could be taken for a thousand and more; 1.2340 cannot.
        return _THREE_DECIMALS.sub(r"\g<0>0", numerals.label(cell))
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
