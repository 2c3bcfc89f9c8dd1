"""Cells as they are typed, pasted and copied."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Dataset, Indices
from workbench.editing import columns, rows
from workbench.errors import InputError
from workbench.formats import numerals
from workbench.formats.numerals import Mark
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.wording import quoted

Block = Sequence[Sequence[str]]
_NO_NUMBER = frozenset({"", "?", "-", "–", "na", "n/a", "nan", "#n/a"})


def block_in(text: str, whole_row: int = 0) -> Block:
    """Spreadsheets copy tabs between cells. Another separator counts only if it gives `whole_row` cells."""
    first = text.partition("\n")[0]
    others = [mark for mark in ";," if "\t" not in first and first.count(mark) == whole_row - 1 > 1]
    try:
        lines = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=""), delimiter=(*others, "\t")[0]))
    except csv.Error:
        raise InputError("The clipboard does not hold cells. Copy some from a spreadsheet first.") from None
    if not lines:
        raise InputError("The clipboard holds no text. Copy some cells first.")
    width = max(map(len, lines))
    return [line + [""] * (width - len(line)) for line in lines]


def is_other_table(dataset: Dataset, block: Block, left: int) -> bool:
    """Whether it is wider than the whole table, or has headings that are not those of the columns under it."""
    under = dataset.columns[left : left + len(block[0])]
    if len(block) < 2 or _names(under, block[0]):
        return False
    if left == 0 and len(block[0]) > len(dataset.columns):
        return True
    words = [cell for one, cell in zip(under, block[0], strict=False) if one.kind == "number" and _is_word(cell)]
    return len(words) > 1 or (len(block[0]) == 1 and bool(words) and any(mark in words[0] for mark in ",;"))


def paste(dataset: Dataset, into: Indices, left: int, block: Block, mark: Mark) -> Dataset:
    """Down the rows `into`, and on into new rows and columns. A first line of the columns' names is skipped."""
    if len(block) > 1 and _names(dataset.columns[left:], block[0]):
        block = block[1:]
    if (more := len(block) - len(into)) > 0:
        into, dataset = np.append(into, dataset.rows + np.arange(more)), rows.add_empty(dataset, more)
    by_column = [[line[index] for line in block] for index in range(len(block[0]))]
    for cells in by_column[len(dataset.columns) - left :]:
        dataset = columns.add_empty(dataset, "category" if any(map(_is_word, cells)) else "number")
    mark = numerals.shown_mark(cell for line in block[:200] for cell in line) or mark
    return _put(dataset, into[: len(block)], list(zip(dataset.columns[left:], by_column, strict=False)), mark)


def fill(dataset: Dataset, into: Indices, names: Sequence[str], text: str, mark: Mark) -> Dataset:
    """The same in every cell. Empty text clears them."""
    return _put(dataset, into, [(dataset.column(name), [text]) for name in names], mark)


def cells_of(column: Column, wanted: Indices) -> list[float | str]:
    values = column.values[wanted].tolist()
    if column.kind == "number":
        return ["" if value != value else value for value in values]
    return ["" if code == MISSING_CODE else column.categories[code] for code in values]


def _put(dataset: Dataset, into: Indices, given: Sequence[tuple[Column, Sequence[str]]], mark: Mark) -> Dataset:
    own = [(column, cells) for column, cells in given if not column.formula]
    if not own:
        raise InputError(f"{quoted(given[0][0].name)} is worked out from other columns. Change those.")
    changed = [
        rows.with_values(
            column, into, [_number(cell, column, row, mark) for row, cell in zip(into, cells, strict=False)]
        )
        if column.kind == "number"
        else rows.with_labels(column, into, [_label(cell, column) for cell in cells])
        for column, cells in own
    ]
    return rows.with_columns(dataset, changed)


def _number(cell: str, column: Column, row: int, mark: Mark) -> float:
    if (value := numerals.parse(cell, mark)) is None and _is_word(cell):
        raise InputError(f"{quoted(cell)} is not a number, as row {row + 1:,} of {quoted(column.name)} must be.")
    return np.nan if value is None else value


def _label(cell: str, column: Column) -> str:
    """Copying puts an apostrophe before what a spreadsheet would run."""
    return cell[1:] if cell.startswith("'") and cell[1:] in column.categories else cell


def _is_word(cell: str) -> bool:
    return cell.strip().casefold() not in _NO_NUMBER and not numerals.is_number(cell)


def _names(under: Sequence[Column], line: Sequence[str]) -> bool:
    return all(spelling_key(one.name) == spelling_key(cell) for one, cell in zip(under, line, strict=False))
