"""Makes one data set of several files."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Dataset, Part
from workbench.errors import InputError
from workbench.formats.tables.categories import as_categories, categorical, spelling_key
from workbench.formats.tables.table import Table
from workbench.formats.tables.wording import counted, listed, quoted

FILE_COLUMN = "file"
"""The column of classes that the files' names make."""


def joined(pieces: Sequence[Column]) -> Column:
    """One below the other, under the first one's name and role."""
    first = pieces[0]
    if all(piece.kind == "number" for piece in pieces):
        return replace(first, values=np.concatenate([piece.values for piece in pieces]))
    codes, labels = [], list[str]()
    for piece in map(as_categories, pieces):
        codes.append(np.where(piece.missing, MISSING_CODE, piece.values + len(labels)))
        labels += piece.categories
    column = categorical(first.name, np.concatenate(codes), labels)
    return replace(column, kind="text" if first.kind == "text" else "category", role=first.role)


def in_order_of(first: Table, table: Table, mismatch: str) -> list[int]:
    """Where `table` has each of `first`'s columns: by name if both have a header, else by position."""
    if len(table.columns) != len(first.columns):
        raise InputError(f"{mismatch}: it has {counted(len(table.columns), 'column')}, not {len(first.columns)}.")
    if not (first.has_header and table.has_header):
        return list(range(len(first.columns)))
    found = table.named([cells.name for cells in first.columns])
    if absent := [quoted(cells.name) for cells, partner in zip(first.columns, found, strict=True) if not partner]:
        raise InputError(f"{mismatch}: it has no column {listed(absent)}.")
    places = {cells: index for index, cells in enumerate(table.columns)}
    return [places[cells] for cells in found if cells]


def stacked(name: str, parts: Sequence[Dataset]) -> Dataset:
    """The parts have their columns in the same order. A note that not all of them have names its file."""
    rows = sum(part.rows for part in parts)
    limits.ROWS.check(rows)
    limits.CELLS.check(rows * len(parts[0].columns))
    notes = [note for note in parts[0].notes if all(note in part.notes for part in parts)]
    notes += [f"{part.name}: {note}" for part in parts for note in part.notes if note not in notes]
    columns = []
    for pieces in zip(*(part.columns for part in parts), strict=True):
        columns.append(joined(pieces))
        worded = [quoted(part.name) for part, piece in zip(parts, pieces, strict=True) if piece.kind != "number"]
        if worded and any(piece.kind == "number" and not piece.missing.all() for piece in pieces):
            notes.append(f"{quoted(pieces[0].name)} is not read as numbers, as it has words in {listed(worded)}.")
    assigned = None
    if any(part.assigned is not None for part in parts):
        free = [np.full(part.rows, Part.NONE, np.int8) if part.assigned is None else part.assigned for part in parts]
        assigned = np.concatenate(free)
    return replace(parts[0], name=name, columns=tuple(columns), notes=tuple(notes), assigned=assigned)


def file_column_name(names: Sequence[str]) -> str:
    taken, name = set(map(spelling_key, names)), FILE_COLUMN
    while spelling_key(name) in taken:
        name = f"source {name}"
    return name


def with_file_column(dataset: Dataset, labels: Sequence[str], sizes: Sequence[int]) -> Dataset:
    name = file_column_name([column.name for column in dataset.columns])
    column = categorical(name, np.repeat(np.arange(len(labels)), sizes), labels)
    return replace(dataset, columns=(*dataset.columns, column))
