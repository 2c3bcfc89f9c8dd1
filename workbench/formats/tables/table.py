"""Reads a grid into columns."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench import limits
from workbench.data.dataset import Column, Dataset, Part
from workbench.errors import InputError
from workbench.formats import headings, numerals
from workbench.formats.numerals import Mark
from workbench.formats.readers.grid import Block, Declared, Dialect, Grid, Progress, Row, no_progress
from workbench.formats.tables.categories import spelling_key, tidied
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.dates import are_dates
from workbench.formats.tables.layout import Expected, Layout, find_layout
from workbench.formats.tables.missing import Marks
from workbench.formats.tables.rows import block_by_column, by_column
from workbench.formats.tables.wording import listed, quoted

FIRST_ROWS = 200
FIRST_CELLS = 50_000


@dataclass(frozen=True)
class Table:
    columns: list[Cells]
    has_header: bool
    lines: Sequence[int]
    """Each row's line in the file."""
    mark: Mark | None
    """The decimal mark, if the numbers show it."""
    notes: list[str]
    blank_columns: list[Cells]
    """Empty and unnamed ones after the last, which mostly come from a separator at the end of each line."""
    dialect: Dialect = Dialect()
    """As given or found. What does not apply to the format is None."""
    declared: Declared = Declared()
    sheets: tuple[str, ...] = ()
    assigned: NDArray[np.int8] | None = None
    """The parts of the rows, if the file gives them."""

    def as_expected(self) -> Expected:
        """Of its test file."""
        return Expected(frozenset(spelling_key(cells.name) for cells in self.columns), mark=self.mark)

    def named(self, names: Sequence[str]) -> list[Cells | None]:
        """The column of each name. Case and spaces matter only between columns that differ in nothing else."""
        exact = {cells.name: cells for cells in self.columns}
        taken = set(names)
        loose = {spelling_key(cells.name): cells for cells in self.columns if cells.name not in taken}
        return [exact.get(name) or loose.get(spelling_key(name)) for name in names]

    def dataset(self, name: str, numbers: Collection[int] = (), categories: Collection[int] = ()) -> Dataset:
        """Every column is an input. Its kind is as given here, else as declared, else as its cells suggest."""
        declared = self.declared
        fixed = dict.fromkeys(declared.numbers, True) | dict.fromkeys(declared.categories + declared.texts, False)
        fixed |= dict.fromkeys(numbers, True) | dict.fromkeys(categories, False)
        guessed = [(i, cells) for i, cells in enumerate(self.columns) if i not in fixed and i not in declared.inputs]
        dates = [i for i, cells in guessed if are_dates(cells.name, cells.values) and cells.holds_numbers()]
        fixed |= dict.fromkeys(dates, False)
        wanted = [(cells, fixed[i] if i in fixed else cells.holds_numbers()) for i, cells in enumerate(self.columns)]
        columns, notes = self.typed(wanted)
        for index, (cells, numeric) in enumerate(wanted):
            if not numeric and index not in fixed:
                notes += cells.why_not_numbers(self.lines)
        notes += [f"The numbers in {quoted(columns[index].name)} are taken as dates, not amounts." for index in dates]
        for index in set(declared.texts).difference(numbers, categories):
            columns[index] = replace(columns[index], kind="text")
        return Dataset(name, tuple(columns), tuple(notes), self.assigned, image_shape=declared.image_shape)

    def typed(self, wanted: list[tuple[Cells, bool]]) -> tuple[list[Column], list[str]]:
        """The given columns as numbers or else as categories, and every note on the file."""
        columns, notes = [], list(self.notes)
        gaps, marks, has_typos = {}, set(), False
        for cells, numeric in wanted:
            column, remarks = cells.as_numbers(self.lines) if numeric else cells.as_categories()
            columns.append(column)
            notes += remarks
            if (found := cells.missing_marks(numeric)) and not column.missing.all():
                gaps[column.name] = int(column.missing.sum())
                marks.update(found)
                has_typos |= numeric and bool(remarks)
        if gaps:
            spelt = listed(quoted(mark) if mark else "an empty cell" for mark in sorted(marks))
            places = listed(f"{count:,} in {quoted(name)}" for name, count in gaps.items())
            notes.append(f"Missing values, marked by {spelt}{' or as noted' * has_typos}: {places}.")
        return columns, notes


def default_name(index: int) -> str:
    return f"column {index + 1}"


def read_table(grid: Grid, expected: Expected, dialect: Dialect = Dialect(), progress: Progress = no_progress) -> Table:
    """`dialect` holds the user's choices. The reader has seen to those of sheet, encoding and separator."""
    progress(0)
    declared, mark = grid.declared, dialect.decimal or grid.dialect.decimal
    if declared.names is None:
        first, skipped = _first_rows(grid.blocks, dialect.skip or 0)
        layout = find_layout(first[:FIRST_ROWS], expected, dialect)
    else:
        first, skipped, mark = [], [], mark or "."
        layout = Layout(list(declared.names), len(declared.names), len(declared.names), 0, [], only_data=True)
    _check_size(grid.length - layout.start - len(skipped), layout.used_width)
    header = (layout.header or [])[: layout.used_width]
    is_exported = not layout.only_data and headings.is_exported(header)
    has_split = is_exported and header[-1] == headings.SPLIT
    if is_exported:
        declared = headings.declared_by(header[: len(header) - has_split])

    skipped += layout.skipped
    upcoming = next(grid.blocks, None)
    numbers, opening = by_column(first[layout.start :], layout, skipped, is_last=upcoming is None)
    marks = [mark or numerals.shown_mark(cells) for cells in opening]
    shown = Counter(mark for mark in marks if mark)
    mark = shown.most_common(1)[0][0] if shown else expected.mark
    gaps = Marks(dialect.missing and tuple(map(tidied, dialect.missing)), guarded=is_exported)
    columns = []
    for name, own, cells in zip(_names(declared.names or header, layout.width), marks, opening, strict=True):
        sure = own or mark
        columns.append(Cells(name, sure, "", gaps) if sure else _unsure_column(name, cells, grid.usual_mark, gaps))
        columns[-1].add(cells)

    lines = array("i", numbers)
    while (block := upcoming) is not None:
        progress(min(len(lines) / max(grid.length, 1), 1))
        upcoming = next(grid.blocks, None)
        notations = [column.notation for column in columns]
        more_lines, parts = block_by_column(block, notations, layout, skipped, is_last=upcoming is None)
        lines.fromlist(list(more_lines))
        _check_size(len(lines), layout.used_width)
        for column, part in zip(columns, parts, strict=True):
            column.add(part)
    if not lines:
        raise InputError("It has a header but no rows of data.")
    for column in columns:
        column.drop_marked_numbers()

    assigned = _assigned(columns.pop(len(header) - 1), lines) if has_split else None
    blank = _pop_blank_columns(columns, keep=len(declared.names or ()) or 2)
    notes = [*declared.notes, *_layout_notes(layout, skipped), *_ambiguity_notes(columns, lines, grid.usual_mark)]
    found = replace(grid.dialect, missing=_missing_marks(columns) if gaps.chosen is None else gaps.chosen)
    if not layout.only_data:
        skip = layout.first_line - 1 if dialect.skip is None else dialect.skip
        found = replace(found, decimal=mark or columns[0].mark, skip=skip, header=layout.header is not None)
    progress(1)
    return Table(columns, any(header), lines, mark, notes, blank, found, declared, grid.sheets, assigned)


def _pop_blank_columns(columns: list[Cells], keep: int) -> list[Cells]:
    blank: list[Cells] = []
    while len(columns) > keep and columns[-1].is_blank and columns[-1].name == default_name(len(columns) - 1):
        blank.insert(0, columns.pop())
    return blank


def _assigned(cells: Cells, lines: Sequence[int]) -> NDArray[np.int8]:
    column, _ = cells.as_categories()
    for code, label in enumerate(column.categories):
        if label.casefold() not in headings.PARTS:
            raise InputError(
                f"Line {lines[int(np.argmax(column.values == code))]} has {quoted(label)} in the column "
                f"{quoted(headings.SPLIT)}. Write training, validation or test there, or leave the cell empty."
            )
    parts = [headings.PARTS[label.casefold()] for label in column.categories]
    return np.array([*parts, Part.NONE], np.int8)[column.values]


def _first_rows(blocks: Iterator[Block], skip: int) -> tuple[list[Row], list[Row]]:
    """Enough rows to guess from, and those in the first `skip` lines."""
    first: list[Row] = []
    skipped: list[Row] = []
    for block in blocks:
        for row in block.rows():
            (first if row[0] > skip else skipped).append(row)
        if len(first) >= FIRST_ROWS or (len(first) > 2 and len(first) * len(first[-1][1]) > FIRST_CELLS):
            break
    return first, skipped


def _missing_marks(columns: list[Cells]) -> tuple[str, ...]:
    return tuple(sorted({mark for cells in columns for mark in cells.missing_marks(cells.holds_numbers()) if mark}))


def _unsure_column(name: str, cells: list[str], usual_mark: Mark | None, gaps: Marks) -> Cells:
    """1,234 is always in doubt; 1.234 only in a kind of file that mostly has decimal commas."""
    if usual_mark != ",":
        return Cells(name, ".", ",", gaps)
    return Cells(name, "." if "." in "".join(cells) else ",", ",.", gaps)


def _check_size(rows: int, width: int) -> None:
    limits.ROWS.check(rows)
    limits.CELLS.check(rows * width)
    # Some columns may be targets. The exact check comes once they are known.
    if width > limits.INPUTS.most + limits.UNITS.most:
        limits.INPUTS.check(width - 1)


def _names(header: Sequence[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for index, heading in enumerate([*header, *[""] * (width - len(header))]):
        name = tidied(heading) or default_name(index)
        while name in names:
            name += f" ({default_name(index)})"
        names[name] = None
    return list(names)


def _layout_notes(layout: Layout, skipped: list[Row]) -> list[str]:
    notes = []
    if skipped:
        found = listed(f"line {line} ({quoted(' '.join(cells).strip())})" for line, cells in skipped)
        notes.append(f"Skipped as titles, comments or totals: {found}.")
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
            return [f"{doubt} It is read as {readings[cells.mark]}. {cure} if that is wrong."]
    return []
