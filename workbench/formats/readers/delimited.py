"""Text with a row on each line, and a separator between its cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import numpy as np

from workbench import limits
from workbench.errors import InputError
from workbench.formats.numerals import Mark, is_number
from workbench.formats.readers.grid import COMMENT_MARKS, Columns, Dialect, Grid, Row
from workbench.formats.readers.text import open_text

SPACES = " "
"""Stands for any run of white space."""
SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""A tie goes to the earlier one, which is the less likely to turn up inside a cell."""
USUAL_MARKS: dict[str, Mark] = {",": ".", ";": ","}

BLOCK_CHARACTERS = 65_536
WIDE_BLOCK_CHARACTERS = 500_000
WIDE_BLOCK_LINES = 300
SAMPLE_LINES = 500
SAMPLE_CELLS = 400

_BLANK = ' \t\n\xa0,;|"'
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_QUOTED_OR_BARE = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_OTHER_SEPARATOR = re.compile(r'[\t;|,"]|^[-+\d.]+ +[-+\d.]+( |$)')


@dataclass(frozen=True)
class Lines:
    lines: list[str]
    first_number: int
    separator: str

    def rows(self) -> Iterator[Row]:
        return _rows(self.lines, self.separator, self.first_number)

    def columns(self, numeric: Sequence[bool]) -> Columns | None:
        text = "".join(self.lines)
        if not any(numeric) or text.isspace() or any(mark[0] in text for mark in ('"', *COMMENT_MARKS)):
            return None
        fields = [(str(index), np.float64 if wanted else object) for index, wanted in enumerate(numeric)]
        delimiter = None if self.separator == SPACES else self.separator
        try:
            table = np.loadtxt(self.lines, np.dtype(fields), comments=None, delimiter=delimiter, ndmin=1)
        except ValueError:
            return None
        columns = [table[name] for name, _ in fields]
        finite = np.isfinite([column for column in columns if column.dtype != object]).all()
        if not finite or len(table) != len(self.lines):
            return None
        numbers = range(self.first_number, self.first_number + len(table))
        return numbers, [column.tolist() if column.dtype == object else column for column in columns]


@contextmanager
def read(path: Path, dialect: Dialect) -> Iterator[Grid]:
    try:
        with open_text(path, dialect.encoding) as file:
            yield _grid(file, dialect, dialect.encoding or codecs.lookup(file.encoding).name)
    except UnicodeError:
        if dialect.encoding:
            raise InputError(f"It is not text in the encoding {dialect.encoding}. Choose another.") from None
        raise InputError("It is not all text in one encoding. Save it again as CSV in UTF-8.") from None


@contextmanager
def read_text(text: str, dialect: Dialect = Dialect()) -> Iterator[Grid]:
    """For what is on the clipboard."""
    limits.FILE_BYTES.check(len(text))
    with io.StringIO(text, newline=None) as file:
        yield _grid(file, dialect, None)


def _grid(file: TextIO, dialect: Dialect, encoding: str | None) -> Grid:
    separator = dialect.separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError("The separator must be one character, and not a quotation mark or a line end.")
    length = sum(1 for line in file if line.lstrip(_BLANK))
    file.seek(0)
    titles = list(islice(file, max(dialect.skip or 0, 0)))
    start = titles + _next_lines(file, BLOCK_CHARACTERS)
    if start:
        start[0] = start[0].removeprefix("\ufeff")
        if declared := _DECLARATION.fullmatch(start[0]):
            separator, start[0] = separator or declared[1], "\n"
            length -= 1
    separator = separator or guess_separator(start[len(titles) :])
    found = Dialect(encoding=encoding, separator=separator)
    return Grid(_blocks(start, file, separator), length, USUAL_MARKS.get(separator), found)


def guess_separator(lines: list[str]) -> str:
    filled = [line for line in lines if line.lstrip(_BLANK)]
    sample = [line for line in filled if not line.startswith(COMMENT_MARKS)] or filled
    return max(SEPARATORS, key=lambda separator: _score(sample[:SAMPLE_LINES], separator))


def _blocks(lines: list[str], file: TextIO, separator: str) -> Iterator[Lines]:
    number = 1
    while lines:
        yield Lines(lines, number, separator)
        number += len(lines)
        # Some of the work is per column and block, so long lines get larger blocks.
        size = min(WIDE_BLOCK_LINES * len(lines[-1]), WIDE_BLOCK_CHARACTERS)
        lines = _next_lines(file, max(size, BLOCK_CHARACTERS))


def _next_lines(file: TextIO, characters: int) -> list[str]:
    """Reads on a little while a quotation is open, so as not to cut a cell of several lines in two."""
    lines = file.readlines(characters)
    quotes = "".join(lines).count('"')
    for _ in range(SAMPLE_LINES):
        if quotes % 2 == 0 or not (line := file.readline()):
            break
        lines.append(line)
        quotes += line.count('"')
    return lines


def _score(lines: list[str], separator: str) -> float:
    """The right separator gives rows of one width, whose cells do not look like several cells."""
    rows: list[list[str]] = []
    with suppress(InputError):
        for _, cells in _rows(lines, separator):
            rows.append(cells)
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    sample = [cell.strip() for cells in rows if len(cells) == width for cell in cells][-SAMPLE_CELLS:]
    whole = sum(not _OTHER_SEPARATOR.search(cell) or is_number(cell) for cell in sample)
    return count / len(rows) * (0.5 + whole / len(sample))


def _rows(lines: Iterable[str], separator: str, first_number: int = 1) -> Iterator[Row]:
    """Most lines have no quotes, and `str.split` is faster than the csv module."""
    source = iter(lines)
    number = first_number - 1
    for line in source:
        number += 1
        if not line.lstrip(_BLANK):
            continue
        if '"' not in line or line.startswith("# "):
            yield number, line.split() if separator == SPACES else line.rstrip("\n").split(separator)
        elif separator == SPACES:
            found = _QUOTED_OR_BARE.findall(line)
            yield number, [bare or quoted.replace('""', '"') for quoted, bare in found]
        else:
            cells, lines_taken = _quoted_row(chain([line], source), separator, number)
            yield number, cells
            number += lines_taken - 1


def _quoted_row(lines: Iterator[str], separator: str, number: int) -> tuple[list[str], int]:
    """A quoted cell may have several lines, but one that swallows whole rows has lost its closing quote."""
    unclosed = f'Line {number} opens a quotation mark (") that is not closed'
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        raise InputError(f"{unclosed}, or has a cell that is too long.") from None
    if reader.line_num > 1:
        later_lines = [line for cell in cells for line in cell.split("\n")[1:] if line]
        like_rows = sum(line.count(separator) >= max(1, len(cells) - 1) for line in later_lines)
        if like_rows > len(later_lines) / 2:
            raise InputError(f"{unclosed}.")
    return cells, reader.line_num
