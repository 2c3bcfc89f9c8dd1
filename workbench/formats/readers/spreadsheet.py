"""Workbooks of Excel and LibreOffice: xlsx, xlsm, xlsb, xls and ods."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from workbench import limits
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.readers import sheet_cells
from workbench.formats.readers.grid import Declared, Dialect, Grid
from workbench.formats.readers.refusals import check_sheet, damage_reported
from workbench.formats.tables.wording import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

JUDGED_ROWS = 100
LEAST_DATA = 0.4
"""The share of a table's cells that are numbers or recurring names. A cover sheet or a code book has fewer."""

DAMAGED = "It is not a spreadsheet that can be opened: it is damaged, cut short or protected by a password."
STRAY_CELLS = "If the table is smaller than that, delete the stray cells far below or beside it."

_WORKBOOK_PART = re.compile(r"xl[/\\]workbook\.|content\.xml", re.IGNORECASE)


@contextmanager
def read(path: Path, dialect: Dialect) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with path.open("rb") as file, damage_reported(DAMAGED):
        is_ods = "content.xml" in _checked_parts(file)
        file.seek(0)
        # Given a path, calamine would go by its ending.
        with _cell_limit_reported(), CalamineWorkbook.from_filelike(file) as book:
            found = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
            names = tuple(entry.name for entry in found)
            check_sheet(dialect.sheet, names)
            visible = [entry.name for entry in found if entry.visible == SheetVisibleEnum.Visible]
            sheet = _first_table(book, [dialect.sheet] if dialect.sheet else visible or list(names), not is_ods)
            merged = [] if is_ods else sheet.merged_cell_ranges

    length, blocks, notes = sheet_cells.read(sheet, merged)
    if others := [quoted(name) for name in names if name != sheet.name]:
        notes.insert(0, f"The sheet {quoted(sheet.name)} is read, and not {listed(others)}.")
    yield Grid(blocks, length, ".", Dialect(sheet=sheet.name), names, Declared(notes=tuple(notes)))


@contextmanager
def _cell_limit_reported() -> Iterator[None]:
    """Calamine has a limit of its own, which stops it before it makes room for a vast range."""
    from python_calamine import CalamineError

    try:
        yield
    except CalamineError as error:
        if "limit exceeded" not in str(error).lower():
            raise
        raise InputError(f"Too many cells in a sheet: the limit is {limits.CELLS.most:,}. {STRAY_CELLS}") from None


def _checked_parts(file: BinaryIO) -> list[str]:
    """The files in a zipped workbook. An xls has none."""
    if file.read(2) != b"PK":
        return []
    with zipfile.ZipFile(file) as archive:
        if not any(map(_WORKBOOK_PART.match, archive.namelist())):
            raise InputError("It is a zip archive, not a spreadsheet. Unpack it, and open the data file inside.")
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.FILE_BYTES._replace(what="bytes once unpacked").check(unpacked)
        return archive.namelist()


def _first_table(book: CalamineWorkbook, names: list[str], with_merged: bool) -> CalamineSheet:
    """The first sheet that holds data, or else the one that comes nearest."""
    best, best_size = None, 0
    for name in names:
        sheet = _loaded(book, name, with_merged)
        rows = [cells for _, cells in islice(sheet_cells.rows(sheet), JUDGED_ROWS)]
        table = [filled for cells in rows if len(filled := [cell for cell in enumerate(cells) if cell[1]]) > 1]
        if len(table) > max(2, len(rows) / 2) and _share_of_data(table[1:]) >= LEAST_DATA:
            return sheet
        if (size := len(rows) + sum(map(len, table))) > best_size:
            best, best_size = sheet, size
    if best is None:
        raise InputError(f"Its sheet {quoted(names[0])} is empty." if len(names) == 1 else "Its sheets are empty.")
    return best


def _share_of_data(rows: list[list[tuple[int, str]]]) -> float:
    """Each cell comes with the number of its column."""
    cells = [cell for row in rows for cell in row[:JUDGED_ROWS]]
    return 1 - sum(not is_number(text) for _, text in set(cells)) / len(cells)


def _loaded(book: CalamineWorkbook, name: str, with_merged: bool) -> CalamineSheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=with_merged)
    if sheet.end:
        try:
            limits.ROWS.check(sheet.height - 1)
            limits.CELLS.check((sheet.end[0] + 1) * (sheet.end[1] + 1))
        except InputError as error:
            last = sheet_cells.address(*sheet.end)
            raise InputError(f"Its sheet {quoted(name)} reaches to {last}. {error} {STRAY_CELLS}") from None
    return sheet
