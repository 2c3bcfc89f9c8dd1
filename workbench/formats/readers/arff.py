"""Weka's ARFF, dense or sparse."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, TextIO

from workbench.errors import InputError
from workbench.formats.readers.blocks import from_rows
from workbench.formats.readers.grid import Declared, Dialect, Grid, Row
from workbench.formats.readers.refusals import sound_text
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.wording import counted, listed, quoted

MISSING = "?"
JUDGED_ROWS = 500
FEW_VALUES = 10

_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
# A quotation mark inside a word, as in 5'UTR, opens nothing.
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{]){_QUOTED}|[^%])*+")
_FIELD = re.compile(rf",\s*+({_QUOTED}(?=\s*(?:,|$))|[^,]*+)")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_ATTRIBUTE = re.compile(rf"@attribute\s*({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|[a-z]+)", re.IGNORECASE)
_WEIGHT = re.compile(r"[\s,]\{\s*[\d.eE+-]+\s*\}$")
_ESCAPE = re.compile(r"\\(.)")


class Attribute(NamedTuple):
    name: str
    kind: Literal["number", "nominal", "text"]
    omitted: str
    """What a sparse row means by leaving it out."""
    values: frozenset[str] = frozenset()
    renamed: tuple[tuple[str, str], ...] = ()
    """Values such as A beside a, which would be taken for two spellings of one name, and what each is called."""


@contextmanager
def read(path: Path, dialect: Dialect) -> Iterator[Grid]:
    with sound_text(path, dialect.encoding) as file:
        attributes, targets, data_line = _header(file)
        length = weighted = 0
        for _, text in _lines(file, data_line):
            length += 1
            weighted += _unweighted(text) != text
        notes = [
            f"In {quoted(found.name)}, values that are spelt alike are kept apart: "
            f"{listed(f'{quoted(value)} is called {quoted(name)}' for value, name in found.renamed)}."
            for found in attributes
            if found.renamed
        ]
        if weighted:
            notes += [f"The file gives weights to {counted(weighted, 'row')}. They are not used: all rows count alike."]
        unsure = _numbered_classes(_rows(file, data_line, attributes), targets)
        declared = Declared(
            tuple(attribute.name for attribute in attributes),
            targets,
            categories=tuple(i for i, found in enumerate(attributes) if found.kind == "nominal"),
            numbers=tuple(i for i, found in enumerate(attributes) if found.kind == "number" and i not in unsure),
            notes=tuple(notes),
        )
        yield Grid(from_rows(_rows(file, data_line, attributes), len(attributes)), length, declared=declared)


def _lines(file: TextIO, after_line: int = 0) -> Iterator[tuple[int, str]]:
    file.seek(0)
    for number, line in enumerate(file, 1):
        if "%" in line and (code := _BEFORE_COMMENT.match(line)):
            line = code[0]
        if number > after_line and (text := line.strip(" \t\n\x1a")):
            yield number, text


def _header(file: TextIO) -> tuple[list[Attribute], tuple[int, ...], int]:
    """The attributes, the targets among them, and the line of @data."""
    attributes: list[Attribute] = []
    outputs: list[str] = []
    lines = _lines(file)
    for number, text in lines:
        keyword = text.lower()
        if keyword.startswith("@attribute"):
            parts = [text]
            if "{" in text:  # a long list of values may go on over several lines
                while "}" not in parts[-1] and (more := next(lines, None)) and not more[1].startswith("@"):
                    parts.append(more[1])
            attributes.append(_attribute(" ".join(parts), number))
        elif keyword.startswith("@output"):  # KEEL's addition to the format
            outputs = _words(text)[1:]
        elif keyword == "@data" and attributes:
            return attributes, _targets(attributes, outputs), number
        elif attributes and not keyword.startswith("@input"):
            raise InputError(f"Line {number} has {quoted(text)} where ARFF has @attribute or @data.")
    raise InputError(f"Its ARFF header has no {'@data' if attributes else '@attribute'} line.")


def _attribute(text: str, number: int) -> Attribute:
    if not (found := _ATTRIBUTE.match(text)):
        raise InputError(f"Line {number} does not give an ARFF attribute's name and type.")
    name, kind = _unquoted(found[1]), found[2].lower()
    if kind.startswith("{"):
        inside = found[2][1:-1]
        fields, words = _fields(inside), _words(inside)
        values = fields if len(fields) > 1 or not words else words
        return Attribute(name, "nominal", values[0], frozenset((*fields, *words, MISSING, "")), _kept_apart(values))
    if kind in ("numeric", "real", "integer"):
        return Attribute(name, "number", "0")
    if kind in ("string", "date"):
        return Attribute(name, "text", MISSING)
    if kind == "relational":
        raise InputError(
            f"Its attribute {quoted(name)} is relational: it holds a whole table in each row. "
            "Flatten it in Weka first, with the filter MultiInstanceToPropositional."
        )
    raise InputError(f"Line {number} gives {quoted(name)} the type {quoted(found[2])}, which ARFF does not have.")


def _kept_apart(values: list[str]) -> tuple[tuple[str, str], ...]:
    """ARFF tells values apart by case, which the workbench's names do not."""
    seen: Counter[str] = Counter()
    renamed = []
    for value in dict.fromkeys(map(str.strip, values)):
        seen[key := spelling_key(value)] += 1
        if seen[key] > 1:
            renamed.append((value, f"{value} ({seen[key]})"))
    return tuple(renamed)


def _targets(attributes: list[Attribute], outputs: list[str]) -> tuple[int, ...]:
    """Weka takes the last attribute. If that is free text, the target is left to be guessed."""
    if outputs:
        return tuple(index for index, found in enumerate(attributes) if found.name in outputs)
    for index, found in reversed(list(enumerate(attributes))):
        name = found.name.casefold()
        if name == "class" or (found.kind == "nominal" and name in ("label", "target", "y")):
            return (index,)
    return () if attributes[-1].kind == "text" else (len(attributes) - 1,)


def _numbered_classes(rows: Iterator[Row], targets: tuple[int, ...]) -> set[int]:
    """Many files declare their classes as numeric, so a target whose values recur need not be an amount."""
    values = [[cells[index] for index in targets] for _, cells in islice(rows, JUDGED_ROWS)]
    most = max(FEW_VALUES, len(values) / 5)
    return {index for at, index in enumerate(targets) if len({row[at] for row in values}) <= most}


def _rows(file: TextIO, data_line: int, attributes: list[Attribute]) -> Iterator[Row]:
    omitted = [attribute.omitted for attribute in attributes]
    nominal = [(index, set(found.values)) for index, found in enumerate(attributes) if found.kind == "nominal"]
    renamed = [(index, dict(found.renamed)) for index, found in enumerate(attributes) if found.renamed]
    for number, text in _lines(file, data_line):
        text = _unweighted(text)
        cells = _sparse(text, omitted, number) if text.startswith("{") else _dense(text, len(omitted), number)
        for index, values in nominal:
            if cells[index] not in values:
                _check_spelling(cells[index], attributes[index], number)
                values.add(cells[index])
        for index, names in renamed:
            cells[index] = names.get(cells[index].strip(), cells[index])
        yield number, cells


def _check_spelling(cell: str, attribute: Attribute, number: int) -> None:
    if spelling_key(cell) not in map(spelling_key, attribute.values):
        raise InputError(
            f"Line {number} has {quoted(cell.strip())}, which is not among the values declared for "
            f"{quoted(attribute.name)}."
        )


def _unweighted(text: str) -> str:
    weight = text.endswith("}") and _WEIGHT.search(text)
    return text[: weight.start()].rstrip(", \t") if weight else text


def _dense(text: str, width: int, number: int) -> list[str]:
    """Weka also takes white space for a separator, and lets a comma end the line."""
    fields = _fields(text) if "'" in text or '"' in text else text.split(",")
    if len(fields) == width:
        return fields
    if len(words := _words(text)) == width:
        return words
    count = len(fields) if len(fields) > 1 else len(words)
    raise InputError(f"Line {number} has {counted(count, 'value')}, but the header has {counted(width, 'attribute')}.")


def _sparse(text: str, omitted: list[str], number: int) -> list[str]:
    words = _words(text[1:-1])
    if not text.endswith("}") or len(words) % 2:
        raise InputError(f"Line {number} is not a whole sparse row, such as {{0 1.5, 3 yes}}.")
    cells = omitted.copy()
    for index, value in zip(words[::2], words[1::2], strict=True):
        if not (index.isdecimal() and len(index) < 10 and int(index) < len(cells)):
            raise InputError(
                f"Line {number} has the index {quoted(index)}, but the attributes run from 0 to {len(cells) - 1}."
            )
        cells[int(index)] = value
    return cells


def _fields(text: str) -> list[str]:
    return [_unquoted(field.rstrip()) for field in _FIELD.findall("," + text)]


def _words(text: str) -> list[str]:
    return list(map(_unquoted, _WORD.findall(text)))


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] not in "'\"" or text[-1] != text[0]:
        return text
    if "\\" not in text:
        return text[1:-1]
    return _ESCAPE.sub(lambda escape: " " if escape[1] in "nrt" else escape[1], text[1:-1])
