"""One try at reading what the user asks for. It runs on a worker, and repeats no reading that is already done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Column, Dataset, Part
from workbench.errors import InputError
from workbench.formats import reading, sources
from workbench.formats.readers.grid import Dialect, Grid, Progress
from workbench.formats.reading import ReadOptions
from workbench.formats.sources import Loaded, Source
from workbench.formats.tables.choices import find_columns
from workbench.formats.tables.stacking import file_column_name
from workbench.project.wording import count

FIRST_ROWS = 100


@dataclass(frozen=True)
class Request:
    sources: tuple[Source, ...]
    options: ReadOptions = reading.GUESS_EVERYTHING
    test: Path | None = None

    @property
    def title(self) -> str:
        return ", ".join(source.name for source in self.sources)


class Shown(NamedTuple):
    column: Column
    """Its first rows only."""
    missing: int
    """In all rows."""


@dataclass
class Outcome:
    """As far as the reading got. It has either a data set or a failure."""

    request: Request
    dataset: Dataset | None = None
    failure: str = ""
    summary: str = ""
    columns: Sequence[Shown] = ()
    file_column: str = ""
    """The target that makes each of several files one class."""
    lines: Sequence[str] = ()
    dialect: Dialect | None = None
    sheets: tuple[str, ...] = ()
    loaded: Loaded | None = None

    def kept_for(self, request: Request) -> Loaded | None:
        """What need not be read again."""
        if self.loaded is None or request.options.dialect != self.request.options.dialect:
            return None
        return self.loaded if request.test == self.request.test else replace(self.loaded, test=None)


def attempt(request: Request, loaded: Loaded | None, progress: Progress) -> Outcome:
    outcome = Outcome(request, lines=sources.first_lines(request.sources[0], request.options.dialect.encoding))
    try:
        _read(outcome, loaded, progress)
    except InputError as error:
        outcome.failure = str(error)
    return outcome


def _read(outcome: Outcome, loaded: Loaded | None, progress: Progress) -> None:
    request, options = outcome.request, outcome.request.options

    def opened(grid: Grid) -> None:
        outcome.dialect, outcome.sheets = outcome.dialect or grid.dialect, outcome.sheets or grid.sheets

    outcome.loaded = loaded = loaded or sources.load(request.sources, options.dialect, progress, opened)
    outcome.dialect, outcome.sheets = loaded.tables[0].dialect, loaded.tables[0].sheets
    progress(1)
    typed = reading.typed(loaded, options)
    if len(request.sources) > 1:
        outcome.file_column = file_column_name([column.name for column in typed.columns])
    try:
        if request.test and not loaded.test:
            outcome.loaded = loaded = sources.with_test_file(loaded, request.test, options.dialect, progress)
        progress(1)
        found = reading.with_choices(loaded, typed, options)
    except InputError:
        outcome.columns = _shown(_as_asked(typed.columns, options))
        raise
    progress(1)
    outcome.dataset, outcome.columns, outcome.summary = found.dataset, _shown(found.columns), _summary(found.dataset)


def _as_asked(columns: Sequence[Column], options: ReadOptions) -> list[Column]:
    """For choices that do not work together, so that the user can see and change them."""
    names, asked = [column.name for column in columns], list(columns)
    for index in find_columns(names, set(options.ignore) & set(names)):
        asked[index] = replace(asked[index], role="ignored")
    for index in find_columns(names, set(options.targets) & set(names)):
        asked[index] = replace(asked[index], role="target")
    return asked


def _shown(columns: Sequence[Column]) -> list[Shown]:
    return [
        Shown(replace(column, values=column.values[:FIRST_ROWS].copy()), int(np.count_nonzero(column.missing)))
        for column in columns
    ]


def _summary(dataset: Dataset) -> str:
    held = 0 if dataset.assigned is None else int(np.count_nonzero(dataset.assigned == Part.TEST))
    ignored = sum(column.role == "ignored" for column in dataset.columns)
    parts = [
        count(dataset.rows, "row") + f" ({held:,} for the test)" * bool(held),
        count(len(dataset.inputs), "input"),
        count(len(dataset.classes), "class")
        if dataset.classes
        else f"{count(len(dataset.targets), 'number')} to learn",
        *[f"{count(ignored, 'column')} left out"] * bool(ignored),
    ]
    return ", ".join(parts)
