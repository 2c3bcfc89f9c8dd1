"""Turns the rows of a table into columns, leaving out the rows that are not data."""

import re
from collections.abc import Sequence

from workbench.data.dataset import Floats
from workbench.formats.readers.grid import COMMENT_MARKS, Block, Mixed, Notation, Row, TextBlock
from workbench.formats.tables.layout import Layout, is_comment, ragged

TOTAL = re.compile(r"(grand )?totals?:?|sum:?|summe:?|gesamt:?", re.IGNORECASE)


def block_by_column(
    block: Block, notations: Sequence[Notation], layout: Layout, skipped: list[Row], is_last: bool
) -> tuple[Sequence[int], Sequence[Floats | list[str] | Mixed]]:
    """Like `by_column`, by a short cut where the block has one and can hold no row of totals or header."""
    if isinstance(block, TextBlock):
        if split := block.split(notations):
            words = [part.others for part in split[1]]
            may_end_in_totals = is_last and any(TOTAL.fullmatch(cells[-1].strip()) for cells in words if cells)
            if not may_end_in_totals and not _repeats_header(words, layout):
                return split
    elif layout.only_data or not is_last:
        quick = block.columns([notation == "." for notation in notations])
        if quick and (layout.only_data or not _repeats_header(quick[1], layout)):
            return quick
    return by_column(list(block.rows()), layout, skipped, is_last)


def _repeats_header(columns: Sequence[Floats | list[str]], layout: Layout) -> bool:
    """Whether it may: the last name stands in the last column."""
    cells = columns[layout.used_width - 1]
    if not layout.header or not isinstance(cells, list):
        return False
    return layout.header[layout.used_width - 1] in map(str.strip, set(cells))


def by_column(rows: list[Row], layout: Layout, skipped: list[Row], is_last: bool) -> tuple[list[int], list[list[str]]]:
    """The line numbers and the columns. Comments, totals and repeats of the header are added to `skipped`."""
    width, header = layout.width, layout.header
    if is_last and not layout.only_data and _ends_in_totals(rows):
        skipped.append(rows[-1])
        rows = rows[:-1]
    last_name = header[layout.used_width - 1] if header else None
    lines: list[int] = []
    flat: list[str] = []
    for row in rows:
        line, cells = row
        if len(cells) != width or cells[0].startswith(COMMENT_MARKS) or cells[-1].strip() == last_name:
            if not layout.only_data and (is_comment(cells, width) or [cell.strip() for cell in cells] == header):
                skipped.append(row)
                continue
            cells = _fitted(row, layout)
        lines.append(line)
        flat += cells
    return lines, [flat[index::width] for index in range(width)]


def _fitted(row: Row, layout: Layout) -> list[str]:
    """Empty cells at the end of a row may come and go. Any other difference would shift the columns."""
    cells = row[1]
    if len(cells) < layout.used_width or any(cell.strip() for cell in cells[layout.width :]):
        raise ragged(row, layout.used_width)
    return (cells + [""] * layout.width)[: layout.width]


def _ends_in_totals(rows: list[Row]) -> bool:
    """The word may also be a category, but then other rows have it too."""
    if len(rows) < 3:
        return False
    word = next((cell for cell in rows[-1][1] if cell.strip()), "")
    return bool(TOTAL.fullmatch(word.strip())) and not any(word in cells for _, cells in rows[:-1])
