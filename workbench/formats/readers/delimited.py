"""Text with a row on each line, and a separator between its cells."""

import codecs
import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice
from pathlib import Path
from typing import TextIO

import numpy as np

from workbench import limits
from workbench.errors import InputError
from workbench.formats import headings
from workbench.formats.numerals import Mark, is_number
from workbench.formats.readers import bulk
from workbench.formats.readers.bulk import BLANK
from workbench.formats.readers.grid import COMMENT_MARKS, Columns, Dialect, Grid, Mixed, Notation, Row
from workbench.formats.readers.text import open_text

SPACES = " "
"""Stands for any run of white space."""
SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""A tie goes to the earlier one, which is the less likely to turn up inside a cell."""
USUAL_MARKS: dict[str, Mark] = {",": ".", ";": ","}

FIRST_CHARACTERS = 32_768
BLOCK_CHARACTERS = 262_144
WIDE = 200
SAMPLE_LINES = 500
SAMPLE_CELLS = 400

_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_QUOTED_OR_BARE = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_OTHER_SEPARATOR = re.compile(r'[\t;|,"]|^[-+\d.]+ +[-+\d.]+( |$)')


@dataclass(frozen=True)
class Lines:
    text: str
    """Each line has its line end."""
    first_number: int
    separator: str

    def rows(self) -> Iterator[Row]:
        return _rows(io.StringIO(self.text), self.separator, self.first_number)

    @cached_property
    def encoded(self) -> bytes:
        return self.text.encode(errors="replace")

    @cached_property
    def count(self) -> int:
        return _count(self.encoded, b"\n")

    def columns(self, numeric: Sequence[bool]) -> Columns | None:
        found = self.split(["." if wanted else None for wanted in numeric])
        if found is None or any(0 < len(others) < len(numbers) for numbers, others in found[1]):
            return None
        return found[0], [others or numbers for numbers, others in found[1]]

    def split(self, notations: Sequence[Notation]) -> tuple[Sequence[int], list[Mixed]] | None:
        if not self.separator.isascii():
            return None
        numbers = range(self.first_number, self.first_number + self.count)
        if columns := bulk.split(self.encoded, self.separator, notations):
            return numbers, columns
        lines = list(io.StringIO(self.text))
        filled = [bool(line.lstrip(BLANK)) for line in lines]
        if all(filled) or not any(filled):
            return None
        columns = bulk.split("".join(compress(lines, filled)).encode(errors="replace"), self.separator, notations)
        return (list(compress(numbers, filled)), columns) if columns else None


@contextmanager
def read(path: Path, dialect: Dialect) -> Iterator[Grid]:
    try:
        with open_text(path, dialect.encoding) as file:
            yield _grid(file, _line_ends(path), dialect, dialect.encoding or codecs.lookup(file.encoding).name)
    except UnicodeError:
        if dialect.encoding:
            raise InputError(f"It is not text in the encoding {dialect.encoding}. Choose another.") from None
        raise InputError("It is not all text in one encoding. Save it again as CSV in UTF-8.") from None


@contextmanager
def read_text(text: str, dialect: Dialect = Dialect()) -> Iterator[Grid]:
    """For what is on the clipboard."""
    limits.FILE_BYTES.check(len(text))
    with io.StringIO(text, newline=None) as file:
        yield _grid(file, max(text.count("\n"), text.count("\r")) + 1, dialect, None)


def _grid(file: TextIO, length: int, dialect: Dialect, encoding: str | None) -> Grid:
    separator = dialect.separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError("The separator must be one character, and not a quotation mark or a line end.")
    titles = list(islice(file, max(dialect.skip or 0, 0)))
    start = titles + list(io.StringIO(_next_lines(file, FIRST_CHARACTERS)))
    if start:
        start[0] = start[0].removeprefix("\ufeff")
        if declared := _DECLARATION.fullmatch(start[0]):
            separator, start[0] = separator or declared[1], "\n"
    separator = separator or guess_separator(start[len(titles) :])
    width = max((line.count(separator) + (separator == SPACES) * line.count("\t") + 1 for line in start), default=1)
    if length > limits.ROWS.most or length * width > limits.CELLS.most:  # but empty lines do not count
        length = sum(1 for line in chain(start, file) if line.lstrip(BLANK))
        file.seek(0)
        deque(islice(file, len(start)), maxlen=0)
    found = Dialect(encoding=encoding, separator=separator)
    return Grid(_blocks("".join(start), file, separator, width), length, USUAL_MARKS.get(separator), found)


def _line_ends(path: Path) -> int:
    """About how many: there is no need to decode the file for that."""
    with path.open("rb") as file:
        stretches = iter(lambda: file.read(BLOCK_CHARACTERS), b"")
        return 1 + sum(_count(stretch, b"\n") or _count(stretch, b"\r") for stretch in stretches)


def _count(text: bytes, sign: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(sign)))


def guess_separator(lines: list[str]) -> str:
    filled = [line for line in lines if line.lstrip(BLANK)]
    if filled and headings.TAG.search(filled[0]):  # an exported table, which a spreadsheet may have saved again
        bare = "".join(filled[0].split('"')[::2])
        if found := [separator for separator in "\t;," if separator in bare]:
            return found[0]
    sample = [line for line in filled if not line.startswith(COMMENT_MARKS)] or filled
    return max(SEPARATORS, key=lambda separator: _score(sample[:SAMPLE_LINES], separator))


def _blocks(text: str, file: TextIO, separator: str, width: int) -> Iterator[Lines]:
    # Some of the work is per column and block, so wide tables get larger blocks.
    size = BLOCK_CHARACTERS * (1 if width < WIDE else 2)
    number = 1
    while text:
        yield (block := Lines(text, number, separator))
        number += block.count
        text = _next_lines(file, size if number > SAMPLE_LINES else FIRST_CHARACTERS)


def _next_lines(file: TextIO, characters: int) -> str:
    """Reads on a little while a quotation is open, so as not to cut a cell of several lines in two."""
    parts = [file.read(characters) + file.readline()]
    quotes = _count(parts[0].encode(errors="replace"), b'"') if '"' in parts[0] else 0
    while quotes % 2 and len(parts) <= SAMPLE_LINES and (line := file.readline()):
        parts.append(line)
        quotes += line.count('"')
    text = "".join(parts)
    return text + "\n" if text and not text.endswith("\n") else text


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
        if not line.lstrip(BLANK):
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
