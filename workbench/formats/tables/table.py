"""Reads a grid into columns."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from workbench import limits
from workbench.data.dataset import Column, Dataset
from workbench.errors import InputError
from workbench.formats import numerals
from workbench.formats.numerals import Mark
from workbench.formats.readers.grid import Grid, Row
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.layout import Layout, find_layout, is_comment, ragged
from workbench.formats.tables.wording import counted, listed, quoted

FIRST_ROWS = 200
FIRST_CELLS = 100_000
BLOCK_CELLS = 30_000
"""Few enough for the strings to stay in the processor's cache, and for no call to hold the GIL for long."""


@dataclass(frozen=True)
class Table:
    columns: list[Cells]
    has_header: bool
    lines: Sequence[int]
    """Each row's line in the file."""
    mark: Mark | None
    """The decimal mark, if the numbers show it."""
    notes: list[str]

    def dataset(self, name: str) -> Dataset:
        """Every column is of the kind that its cells suggest, and is an input."""
        columns, notes = self.typed([(cells, cells.holds_numbers()) for cells in self.columns])
        return Dataset(name, tuple(columns), tuple(notes))

    def typed(self, wanted: list[tuple[Cells, bool]]) -> tuple[list[Column], list[str]]:
        """The given columns as numbers or else as categories, and every note on the file."""
        columns, notes = [], list(self.notes)
        gaps, marks = {}, set()
        for cells, numeric in wanted:
            column, remarks = cells.as_numbers(self.lines) if numeric else cells.as_categories(self.lines)
            columns.append(column)
            notes += remarks
            if (found := cells.missing_marks(numeric)) and not column.missing.all():
                gaps[column.name] = int(column.missing.sum())
                marks.update(found)
        if gaps:
            spelt = listed(quoted(mark) if mark else "an empty cell" for mark in sorted(marks))
            places = listed(f"{count:,} in {quoted(name)}" for name, count in gaps.items())
            notes.append(f"Missing values, marked by {spelt}: {places}.")
        return columns, notes


def default_name(index: int) -> str:
    return f"column {index + 1}"


def read_table(grid: Grid, like: Table | None = None) -> Table:
    """`like` is the training file, when this is its test file."""
    first = _first_rows(grid.rows)
    layout = find_layout(first, tuple(cells.name for cells in like.columns) if like else ())
    _check_size(grid.length - layout.start, layout.used_width)

    lines = array("i")
    skipped = list(layout.skipped)
    blocks = _blocks(chain(first[layout.start :], grid.rows), layout, lines, skipped)
    block = next(blocks, None)
    if block is None:
        raise InputError("It has a header but no rows of data.")
    marks = [numerals.shown_mark(cells) for cells in block]
    mark = max(dict.fromkeys(marks), key=lambda mark: marks.count(mark) if mark else 0) or (like.mark if like else None)
    columns = [
        Cells(name, own or mark or grid.usual_mark or ".", mark_is_sure=bool(own or mark))
        for name, own in zip(_names(layout), marks, strict=True)
    ]
    for part in chain([block], blocks):
        for column, cells in zip(columns, part, strict=True):
            column.add(cells)

    while len(columns) > 2 and columns[-1].is_blank and columns[-1].name == default_name(len(columns) - 1):
        columns.pop()
    notes = _layout_notes(layout, skipped) + _ambiguity_notes(columns, lines, grid.usual_mark)
    return Table(columns, layout.header is not None, lines, mark, notes)


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    first, cells = [], 0
    for row in rows:
        first.append(row)
        cells += len(row[1])
        if len(first) == FIRST_ROWS or (cells > FIRST_CELLS and len(first) > 2):
            break
    return first


def _check_size(rows: int, width: int) -> None:
    limits.ROWS.check(rows)
    limits.CELLS.check(rows * width)
    # Some columns may be targets. The exact check comes once they are known.
    if width > limits.INPUTS.most + limits.UNITS.most:
        limits.INPUTS.check(width - 1)


def _blocks(
    rows: Iterable[Row], layout: Layout, lines: "array[int]", skipped: list[Row]
) -> Iterator[list[list[str]]]:
    """Yields the cells a block of rows at a time, by column, and records each row in `lines` or `skipped`."""
    width, header = layout.width, layout.header
    suspect = ("#", "%", "//", *([header[-1]] if header and header[-1] else []))
    size = max(BLOCK_CELLS, 100 * width)
    block: list[str] = []
    for row in rows:
        line, cells = row
        if len(cells) != width or cells[0].startswith(suspect) or cells[-1].startswith(suspect):
            if is_comment(cells, width) or [cell.strip() for cell in cells] == header:
                skipped.append(row)
                continue
            cells = _fitted(row, layout)
        lines.append(line)
        block += cells
        if len(block) >= size:
            yield [block[index::width] for index in range(width)]
            block = []
    if block:
        yield [block[index::width] for index in range(width)]


def _fitted(row: Row, layout: Layout) -> list[str]:
    """Empty cells at the end of a row may come and go. Any other difference would shift the columns."""
    cells = row[1]
    if len(cells) < layout.used_width or any(cell.strip() for cell in cells[layout.width :]):
        raise ragged(row, layout.used_width)
    return (cells + [""] * layout.width)[: layout.width]


def _names(layout: Layout) -> list[str]:
    names: dict[str, None] = {}
    for index, heading in enumerate(layout.header or [""] * layout.width):
        name = " ".join(heading.split()) or default_name(index)
        while name in names:
            name += f" ({default_name(index)})"
        names[name] = None
    return list(names)


def _layout_notes(layout: Layout, skipped: list[Row]) -> list[str]:
    notes = []
    if skipped:
        found = listed(f"line {line} ({quoted(' '.join(cells).strip())})" for line, cells in skipped)
        notes.append(f"Skipped {counted(len(skipped), 'line')} of titles or comments: {found}.")
    if layout.header is None:
        notes.append("No header row was found, so the columns are numbered.")
    return notes


def _ambiguity_notes(columns: list[Cells], lines: Sequence[int], usual_mark: Mark | None) -> list[str]:
    for cells in columns:
        if cells.ambiguous and cells.holds_numbers():
            row, cell = cells.ambiguous
            readings = {mark: numerals.label(numerals.parse(cell, mark) or 0) for mark in (".", ",")}
            doubt = (
                f"In column {quoted(cells.name)}, {quoted(cell.strip())} on line {lines[row]} "
                f"could be {readings['.']} or {readings[',']}."
            )
            cure = "Save the file with decimal points and without thousands separators"
            if usual_mark is None:
                raise InputError(f"{doubt} {cure}.")
            return [
                f"{doubt} It is read as {readings[usual_mark]}, and the rest likewise. {cure} if that is wrong."
            ]
    return []
