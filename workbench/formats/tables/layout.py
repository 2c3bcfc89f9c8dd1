"""Finds the table in the first rows of a grid: past the title rows, with or without a header."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from workbench.errors import InputError
from workbench.formats import headings
from workbench.formats.numerals import Mark, is_mistyped, is_number, parse
from workbench.formats.readers.grid import COMMENT_MARKS, Dialect, Row
from workbench.formats.tables import missing
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.wording import counted

JUDGED_ROWS = 20
JUDGED_COLUMNS = 60

_COMMENT = re.compile(r"[#%]+(\s|$)|//|```")
_UNIT = re.compile(r"[(\[].*[)\]]")


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    width: int
    """How many cells a row has."""
    used_width: int
    """How many it must have: empty columns at the end may lack their separators."""
    start: int
    """The index of the first row of data."""
    skipped: list[Row]
    """The titles and comments above it."""
    first_line: int = 1
    """That of the header, or else of the first row."""
    only_data: bool = False
    """Whether no row can be a comment or a total."""


@dataclass(frozen=True)
class Expected:
    """What is known beforehand of a file that goes with training data. Names and categories are spelling keys."""

    names: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    mark: Mark | None = None
    one_column_will_do: bool = False

    def is_data(self, cells: list[str]) -> bool:
        words = [spelling_key(cell) for cell in cells[:JUDGED_COLUMNS] if _is_word(cell)] if self.categories else []
        return sum(word in self.categories for word in words) > sum(word in self.names for word in words)

    def is_header(self, cells: list[str]) -> bool:
        # Names such as 0, 1, 2 count only if they are all there.
        if len(self.names) > 2 and self.names <= set(map(spelling_key, cells)):
            return True
        return sum(spelling_key(cell) in self.names for cell in cells if _is_word(cell)) > len(cells) / 2


def find_layout(rows: list[Row], expected: Expected, dialect: Dialect) -> Layout:
    """`rows` begin below the lines that `dialect` skips."""
    if not rows:
        raise InputError(f"It has nothing below line {dialect.skip:,}." if dialect.skip else "It is empty.")
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in rows]
    if dialect.header is not False:
        for index, (line, cells) in enumerate(rows[:JUDGED_ROWS]):
            if len(cells) > 1 and headings.is_exported(cells):
                return Layout(cells, len(cells), _length(cells), index + 1, rows[:index], line)
    width = _usual_width(rows, expected)
    used = _used_columns([cells for _, cells in rows if len(cells) == width])
    has_titles = dialect.skip is None
    inside = [
        index
        for index, (_, cells) in enumerate(rows)
        if _fits(cells, width, used) and not (has_titles and _is_padded_title(cells, used, expected))
    ]
    top = start = inside[0] if inside else 0
    above = rows[:start]
    body = [(rows[index][1] + [""] * width)[:width] for index in inside]

    header = None
    depth = 0 if dialect.header is False else _header_depth(body, expected)
    if not depth and dialect.header is not False:
        if above and (header := _irregular_header(above[-1][1], body, width)):
            above.pop()
            top -= 1
        elif dialect.header and body:
            depth = 1
    if depth:
        top = max(reversed(inside[:depth]), key=lambda index: _names_in(rows[index][1])) if has_titles else top
        header = rows[top][1]
        start = inside[depth - 1] + 1
        above = rows[:top] + rows[top + 1 : start]
    _refuse_lost_data(above, width, has_header=header is not None, has_titles=has_titles)

    used_width = max(used[-1] + 1, _length(header or []))
    width = max(width, used_width)
    return Layout(header and (header + [""] * width)[:width], width, used_width, start, above, rows[top][0])


def is_comment(cells: list[str], width: int) -> bool:
    """A row of the right width may also start with #, as in #N/A or #ff0000."""
    return cells[0].startswith(COMMENT_MARKS) and (len(cells) != width or bool(_COMMENT.match(cells[0])))


def ragged(row: Row, width: int) -> InputError:
    line, cells = row
    return InputError(
        f"Line {line} has {counted(len(cells), 'cell')}, but the table has {counted(width, 'column')}. "
        "Look there for a separator too many or too few."
    )


def _usual_width(rows: list[Row], expected: Expected) -> int:
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1 and not _COMMENT.match(cells[0]))
    singles = sum(len(cells) == 1 and is_number(cells[0]) for _, cells in rows)
    if not widths or singles > widths.total():
        if expected.one_column_will_do:
            return 1
        raise InputError(
            "It has only one column, and a network needs an input and a target. "
            "Separate the columns with commas, semicolons, tabs or spaces."
        )
    return widths.most_common(1)[0][0]


def _used_columns(rows: list[list[str]]) -> list[int]:
    return [index for index, cells in enumerate(zip(*rows, strict=True)) if any(cells)] or [0]


def _length(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _fits(cells: list[str], width: int, used: list[int]) -> bool:
    return not is_comment(cells, width) and len(cells) > used[-1] and not any(cells[width:])


def _is_padded_title(cells: list[str], used: list[int], expected: Expected) -> bool:
    """A spreadsheet pads its title rows to the table's width, so the width alone does not tell."""
    filled = [cell for cell in cells if cell]
    return not (
        len(filled) > len(used) / 2 or _mostly_numbers(filled) or not cells[used[0]] or expected.is_data(filled)
    )


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell][:JUDGED_COLUMNS]
    return sum(map(is_number, filled)) > len(filled) / 2


def _is_word(cell: str) -> bool:
    return not missing.among_numbers(cell) and not is_number(cell)


def _names_in(cells: list[str]) -> int:
    return len({cell for cell in cells if cell and not _UNIT.fullmatch(cell)})


def _header_depth(rows: list[list[str]], expected: Expected) -> int:
    """How many rows stand above the data: none, the header, or also a row of units or of group titles."""
    if not rows:
        return 0
    first, body = rows[0], rows[1:]
    if expected.is_header(first):
        return 1
    if expected.is_data(first):
        return 0
    if not body:
        return int(not expected.names and not any(map(is_number, first)))
    # The outer columns tell most: a wide table has its labels there.
    half = JUDGED_COLUMNS // 2
    judged = [index for index in range(len(first)) if index < half or index >= len(first) - half]
    numeric = [index for index in judged if _holds_numbers([row[index] for row in body[:JUDGED_ROWS]])]
    vote = sum(_is_word(first[index]) - is_number(first[index]) for index in numeric)
    words = [first[index] for index in numeric if _is_word(first[index])]
    if len(words) == 1 and is_mistyped(words[0]):
        vote -= 2
    word_vote = sum(_word_vote(first, body, index) for index in judged if index not in numeric)
    if vote + word_vote <= 0:
        return int(_numbered_header(first, body, labelled=word_vote > 0))
    depth = 1
    while depth < len(body) and _is_heading([rows[depth][index] for index in numeric]):
        depth += 1
    return depth


def _is_heading(cells: list[str]) -> bool:
    """Whether cells in columns of numbers are names or units. One word alone may be a typo."""
    return len(cells) > 1 and any(map(_is_word, cells)) and not any(map(is_number, cells))


def _holds_numbers(cells: list[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and numbers >= sum(not missing.among_numbers(cell) for cell in cells) / 2


def _word_vote(first: list[str], body: list[list[str]], index: int) -> float:
    """A name does not come again further down its column, and a category does."""
    if first[index] in missing.ANYWHERE:
        return 0
    below = {row[index].casefold() for row in body if row != first}
    return -1 if first[index].casefold() in below else 0.5


def _numbered_header(first: list[str], body: list[list[str]], labelled: bool) -> bool:
    """Columns may be named 0, 1, 2, … or by year. A short row of data can be in step by chance."""
    names = _numbers_in(first)
    if len(body) < 10 or not _in_step(names) or (len(names) > 2 and _in_step(_numbers_in(body[0]))):
        return False
    fractions = any(not value.is_integer() for row in body[:10] for value in _numbers_in(row))
    if len(names) == 2:
        return labelled and fractions and names == [0, 1]
    return len(names) >= 5 or (names[1] - names[0] == 1 and (labelled or fractions))


def _numbers_in(cells: list[str]) -> list[float]:
    return [value for cell in cells[:JUDGED_COLUMNS] if (value := parse(cell)) is not None]


def _in_step(values: list[float]) -> bool:
    steps = {after - before for before, after in pairwise(values)}
    return len(steps) == 1 and min(steps) > 0 and all(map(float.is_integer, values))


def _irregular_header(cells: list[str], body: list[list[str]], width: int) -> list[str] | None:
    """NumPy writes its header as a comment, and R gives its column of row names no heading."""
    if _COMMENT.match(cells[0]):
        names = [cells[0].lstrip("#%/ "), *cells[1:]]
        names = names[1:] if len(names) > width and not names[0] else names
        return names if len(names) == width and all(map(_is_word, names)) else None
    row_names = [row[0] for row in body]
    named_rows = len(set(row_names)) == len(row_names) and (
        all(map(str.isdigit, row_names)) or not any(map(is_number, row_names))
    )
    if len(cells) == width - 1 > 1 and all(map(_is_word, cells)) and named_rows:
        return ["", *cells]
    return None


def _refuse_lost_data(above: list[Row], width: int, has_header: bool, has_titles: bool) -> None:
    """A first row with a cell too many or too few must not pass for a title."""
    for row in above:
        cells = row[1]
        if is_comment(cells, width) or len(cells) == width or (has_titles and len(cells) == 1):
            continue
        nearly_fits = not has_header and row is above[-1] and abs(len(cells) - width) == 1 and width > 1
        if nearly_fits or not has_titles or _mostly_numbers(cells):
            raise ragged(row, width)
