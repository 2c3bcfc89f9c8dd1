"""Cells as spreadsheets copy and paste them: tabs between cells, and a line for each row."""

from collections.abc import Iterable

from workbench.errors import InputError
from workbench.formats import numerals
from workbench.formats.csv_cells import text_cell


def as_cells(rows: Iterable[Iterable[float | str]], decimal_mark: str) -> str:
    def written(cell: float | str) -> str:
        return text_cell(cell) if isinstance(cell, str) else numerals.label(cell).replace(".", decimal_mark)

    return "".join("\t".join(map(written, row)) + "\n" for row in rows)


def numbers_in(text: str, decimal_mark: str) -> list[list[float]]:
    """A block of numbers. Names above it or to its left are skipped; `decimal_mark` decides the likes of 1,234."""
    separator = "\t" if "\t" in text else ";" if ";" in text else ", " if ", " in text else None
    rows = [[cell.strip() for cell in line.split(separator)] for line in text.splitlines() if line.strip()]
    if rows and not any(map(numerals.is_number, rows[0])):
        rows = rows[1:]
    if rows and all(len(row) > 1 and row[0] and not numerals.is_number(row[0]) for row in rows):
        rows = [row[1:] for row in rows]
    if not rows:
        raise InputError("The clipboard holds no numbers. Copy some cells from a spreadsheet first.")
    mark = numerals.shown_mark(cell for row in rows for cell in row) or ("," if decimal_mark == "," else ".")
    numbers = []
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"Copied row {number} has {len(row)} cell(s), but the first has {len(rows[0])}.")
        values = [numerals.parse(cell, mark) for cell in row]
        if None in values:
            raise InputError(f"Copied row {number} has “{row[values.index(None)][:40]}” where a number should be.")
        numbers.append([value for value in values if value is not None])
    return numbers
