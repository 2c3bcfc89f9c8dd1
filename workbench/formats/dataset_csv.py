"""Exports a data set as a plain CSV table that reads back as it was."""

import codecs
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from workbench.data.dataset import Column, Dataset, Part
from workbench.formats import headings, numerals
from workbench.formats.atomic import atomic_write
from workbench.formats.csv_cells import reversible_cell
from workbench.formats.readers.bulk import BLANK
from workbench.formats.readers.grid import Progress, no_progress
from workbench.formats.tables import missing
from workbench.formats.tables.layout import is_comment
from workbench.formats.tables.rows import TOTAL

_CELLS_AT_ONCE = 50_000

_Writer = Callable[[slice], list[str]]
"""Gives some rows of one or more neighbouring columns as text."""


def write_dataset(dataset: Dataset, path: Path, progress: Progress = no_progress) -> None:
    progress(0)
    header = [_heading(column, index, dataset) for index, column in enumerate(dataset.columns)]
    writers: list[_Writer] = []
    for numeric, run in groupby(dataset.columns, lambda column: column.kind == "number"):
        columns = list(run)
        writers += [_numbers(columns)] if numeric else map(_labels, columns)
    if dataset.assigned is not None and (dataset.assigned != Part.NONE).any():
        header.append(headings.SPLIT)
        writers.append(_labels(Column("", "category", "ignored", dataset.assigned, tuple(headings.PARTS))))

    step = max(_CELLS_AT_ONCE // len(header), 1)
    with atomic_write(path) as file:
        # Without the byte-order mark, Excel takes the file to be in the computer's own code page.
        file.write(codecs.BOM_UTF8 + ",".join(header).encode() + b"\r\n")
        for first in range(0, dataset.rows, step):
            lines = map(",".join, zip(*(writer(slice(first, first + step)) for writer in writers), strict=True))
            # A row with no value at all would be skipped as empty.
            file.write("".join([f"{line}\r\n" if line.lstrip(",") else f"NA{line}\r\n" for line in lines]).encode())
            progress(min((first + step) / dataset.rows, 1))


def _heading(column: Column, index: int, dataset: Dataset) -> str:
    name = column.name
    is_evident = column.kind == "number" or (
        column.kind == "category" and not column.missing.all() and not any(map(numerals.is_number, column.categories))
    )
    # Some heading must have a tag, as that is how the file is recognised.
    is_needed = (index == 0 and not dataset.targets) or name == headings.SPLIT or headings.is_exported([name])
    if column.role != "input" or not is_evident or is_needed:
        name = headings.tagged(name, column.role, column.kind)
    # A file's first character may pass for the start of a comment, or of another format.
    return reversible_cell(name, literal=index == 0 and not name[0].isalnum())


def _numbers(columns: Sequence[Column]) -> _Writer:
    def write(rows: slice) -> list[str]:
        """With every digit, and several times quicker than Python formats numbers."""
        text = to_json(np.column_stack([column.values[rows] for column in columns]).tolist()).decode()
        for written, wanted in ((".0,", ","), (".0]", "]"), ("NaN", ""), ("-Infinity", "'-Infinity")):
            text = text.replace(written, wanted)
        return text[2:-2].split("],[")

    return write


def _labels(column: Column) -> _Writer:
    # The last entry is the one that a missing value's code picks.
    cells = np.array([*(reversible_cell(label, _would_be_misread(label)) for label in column.categories), ""], object)
    return lambda rows: cells[column.values[rows]].tolist()


def _would_be_misread(label: str) -> bool:
    """As another spelling of a number, as a missing value, or as the sign of a row that is not data."""
    if (number := numerals.parse(label)) is not None:
        return label != numerals.label(number)
    is_empty = not label.strip(BLANK)
    return is_empty or label in missing.ANYWHERE or is_comment([label], 1) or bool(TOTAL.fullmatch(label))
