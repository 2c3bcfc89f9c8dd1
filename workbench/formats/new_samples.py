"""Reads samples for a trained network to answer. Nothing is guessed that the training data already says."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Column, Dataset
from workbench.data.encoding import CategoryCoding
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.formats.readers.grid import Dialect, Grid, Progress, no_progress
from workbench.formats.readers.known import read_grid
from workbench.formats.sources import explained
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.matching import match_inputs
from workbench.formats.tables.table import Table, default_name, read_table
from workbench.formats.tables.wording import counted, listed, quoted


class NewSamples(NamedTuple):
    columns: list[Column]
    """One for each column that the training data says must be `given`."""
    notes: list[str]


def read_new_samples(
    source: Path | Dataset,
    trained: Samples,
    dialect: Dialect = Dialect(),
    progress: Progress = no_progress,
    seen: Callable[[Grid | Table], object] = lambda _: None,
) -> NewSamples:
    """`dialect` says how a file is written, as far as it is not to be guessed.

    `seen` learns the file's sheets and the guesses, even if its samples then prove unusable.
    """
    if isinstance(source, Dataset):
        with explained(Path(source.name)):
            return _new_samples(_as_table(source), trained, own_names=not source.built_in)
    with explained(source), read_grid(source, dialect) as grid:
        seen(grid)
        seen(table := read_table(grid, _expected(_as_given(trained.dataset)), dialect, progress))
        return _new_samples(table, trained)


def _as_given(dataset: Dataset) -> Dataset:
    """Derived inputs are worked out, so their sources are the inputs to look for."""
    given = set(dataset.given)
    columns = (replace(one, role="input") if one in given else one for one in dataset.columns if not one.formula)
    return replace(dataset, columns=tuple(columns))


def _expected(dataset: Dataset) -> Expected:
    used = (*dataset.inputs, *dataset.targets)
    return Expected(
        names=frozenset(spelling_key(column.name) for column in dataset.inputs),
        categories=frozenset(spelling_key(label) for column in used for label in column.categories),
        one_column_will_do=len(dataset.inputs) == 1,
    )


def _as_table(dataset: Dataset) -> Table:
    columns = [Cells(column.name, ".", doubtful="") for column in dataset.columns]
    for column, cells in zip(dataset.columns, columns, strict=True):
        if column.kind != "number":
            cells.add(np.array([*column.categories, ""], object)[column.values].tolist())
        elif column.missing.any():
            cells.add(list(map(repr, column.values.tolist())))
        else:
            cells.add(column.values)
    has_header = any(column.name != default_name(index) for index, column in enumerate(dataset.columns))
    return Table(columns, has_header, range(1, dataset.rows + 1), ".", [], [])


def _new_samples(table: Table, trained: Samples, *, own_names: bool = True) -> NewSamples:
    partners, matched = match_inputs(_as_given(trained.dataset), table, own_names=own_names)
    given, codings = trained.dataset.given, {coding.column: coding for coding in trained.codings}
    numeric = [column.kind == "number" for column in given]
    columns, notes = table.typed(list(zip(partners, numeric, strict=True)))
    notes += matched
    gaps = any(column.missing.any() for column in columns)
    for index, (ours, cells) in enumerate(zip(given, partners, strict=True)):
        if columns[index].missing.all():
            if numeric[index] and len(table.lines) > 1 and (word := cells.example_word(table.lines)):
                raise InputError(f"{quoted(ours.name)} should hold numbers, but has only words, such as {word}.")
            notes.append(f"{quoted(cells.name)} has no values.")
        elif isinstance(coding := codings.get(ours.name), CategoryCoding):
            columns[index] = _spelt_as(coding, columns[index])
            notes += _unseen_notes(coding, columns[index])
    if gaps:
        notes.append("A missing value counts as the training rows' mean, or as their commonest category.")
    return NewSamples(columns, notes)


def _spelt_as(coding: CategoryCoding, column: Column) -> Column:
    spellings = {spelling_key(label): label for label in coding.categories}
    return replace(column, categories=tuple(spellings.get(spelling_key(name), name) for name in column.categories))


def _unseen_notes(coding: CategoryCoding, column: Column) -> list[str]:
    seen = set(coding.categories)
    unseen = [code for code, label in enumerate(column.categories) if label not in seen]
    if not unseen:
        return []
    labels = listed(quoted(column.categories[code]) for code in unseen)
    rows = counted(int(np.isin(column.values, unseen).sum()), "row")
    return [f"In {quoted(coding.column)}, no training row has {labels}, so {quoted(coding.fill)} is used in {rows}."]
