"""FANN and SNNS files: a header of counts, then each pattern's inputs and outputs, on as many lines as they like."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers.blocks import from_rows
from workbench.formats.readers.grid import Declared, Dialect, Grid, Row
from workbench.formats.readers.refusals import sound_text
from workbench.formats.tables.wording import counted, quoted

_SNNS_ENTRY = re.compile(r"(no\. of [a-z ]+?|maximum \w+ dimensions|class redistribution|remap \w+)\s*:(.*)")


class Header(NamedTuple):
    last_line: int
    patterns: int
    inputs: int
    outputs: int
    has_classes: bool = False
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return self.inputs + self.outputs + self.has_classes


@contextmanager
def read_fann(path: Path, dialect: Dialect) -> Iterator[Grid]:
    with sound_text(path, dialect.encoding) as file:
        line, counts = next(_words(file), (0, []))
        if len(counts) != 3:
            raise InputError("A FANN file starts with three counts: patterns, inputs and outputs.")
        patterns, inputs, outputs = (_count(count, line) for count in counts)
        yield _grid(file, Header(line, patterns, inputs, outputs))


@contextmanager
def read_snns(path: Path, dialect: Dialect) -> Iterator[Grid]:
    with sound_text(path, dialect.encoding) as file:
        yield _grid(file, _snns_header(file))


def _snns_header(file: TextIO) -> Header:
    counts, notes, last_line = {}, [], 0
    for line, words in _words(file):
        text = " ".join(words).lower()
        if entry := _SNNS_ENTRY.fullmatch(text):
            last_line = line
            if entry[1].startswith("no. of "):
                counts[entry[1].removeprefix("no. of ")] = _count(entry[2].strip(), line)
            elif entry[1] in ("class redistribution", "remap function"):
                notes.append(f"The {entry[1]} on line {line} is not applied.")
        elif counts:
            break
    if any(count for name, count in counts.items() if name.startswith("variable")):
        raise InputError("Its patterns are of variable size. Only SNNS patterns of one fixed size can be read.")
    for name in ("patterns", "input units"):
        if name not in counts:
            raise InputError(f"Its SNNS header lacks the line “No. of {name}”.")
    outputs, has_classes = counts.get("output units", 0), bool(counts.get("classes"))
    return Header(last_line, counts["patterns"], counts["input units"], outputs, has_classes, tuple(notes))


def _count(text: str, line: int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise InputError(f"Line {line} has {quoted(text)} where a count should be.")
    return int(text)


def _grid(file: TextIO, header: Header) -> Grid:
    if not header.inputs:
        raise InputError("Its header gives the patterns no inputs.")
    limits.ROWS.check(header.patterns)
    limits.INPUTS.check(header.inputs)
    limits.UNITS.check(header.outputs)
    limits.CELLS.check(header.patterns * header.width)
    length = _checked_length(file, header)

    names = [f"in{n + 1}" for n in range(header.inputs)] + [f"out{n + 1}" for n in range(header.outputs)]
    inputs, outputs = tuple(range(header.inputs)), tuple(range(header.inputs, len(names)))
    classes = (len(names),) * header.has_classes
    notes = list(header.notes)
    if length > header.patterns:
        notes.append(f"The header announces {counted(header.patterns, 'pattern')}, but all {length:,} are read.")
    if not outputs and not classes:
        notes.append("The patterns have no outputs, so one of the inputs has to serve as the target.")
    declared = Declared(
        (*names, *["class"] * header.has_classes),
        targets=outputs or classes,
        categories=classes,
        numbers=inputs,
        inputs=inputs if outputs or classes else (),
        ignored=classes if outputs else (),
        notes=tuple(notes),
    )
    return Grid(from_rows(_patterns(file, header), header.width), length, declared=declared)


def _checked_length(file: TextIO, header: Header) -> int:
    """One value too many or too few would shift all that follow, so they are counted first."""
    width, values, astray = header.width, 0, None
    for line, words in _words(file, header.last_line):
        if astray is None and values % width and values % width + len(words) > width:
            astray = line
        values += len(words)
    if values % width or values < header.patterns * width:
        raise InputError(
            f"Its header announces {counted(header.patterns, 'pattern')} of {counted(width, 'value')} each, "
            f"which makes {header.patterns * width:,}, but it has {values:,}. "
            + (f"Look for a value too many or too few up to line {astray}." if astray else "It may be cut short.")
        )
    return values // width


def _patterns(file: TextIO, header: Header) -> Iterator[Row]:
    width, first_line = header.width, 0
    values: list[str] = []
    for line, words in _words(file, header.last_line):
        if not values:
            first_line = line
        values += words
        whole = len(values) - len(values) % width
        for start in range(0, whole, width):
            yield line if start else first_line, values[start : start + width]
        if whole:
            values, first_line = values[whole:], line


def _words(file: TextIO, after_line: int = 0) -> Iterator[Row]:
    file.seek(0)
    for number, line in islice(enumerate(file, 1), after_line, None):
        # Files from DOS may end in Ctrl+Z.
        if words := line.partition("#")[0].rstrip("\x1a").split():
            yield number, words
