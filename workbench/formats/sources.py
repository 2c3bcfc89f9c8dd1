"""Where data comes from, and the slow half of reading it: from bytes to tables of cells."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from workbench.errors import InputError
from workbench.formats.readers import delimited
from workbench.formats.readers.grid import Dialect, Grid, Progress, no_progress
from workbench.formats.readers.known import format_of, read_grid
from workbench.formats.readers.text import open_text
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.table import Table, read_table

_FIRST_LINES, _LONGEST_LINE = 100, 400


class Pasted(NamedTuple):
    text: str
    name: str = "Pasted data"


Source = Path | Pasted


@dataclass(frozen=True, eq=False)
class Loaded:
    """Roles and kinds can be chosen again and again from this, with no more reading."""

    sources: tuple[Source, ...]
    tables: tuple[Table, ...]
    test: tuple[str, Table] | None = None
    """The test file's name and cells."""


def load(
    sources: Sequence[Source],
    dialect: Dialect,
    progress: Progress = no_progress,
    opened: Callable[[Grid], object] = lambda _: None,
) -> Loaded:
    """`opened` learns each file's sheets and separator, even if the table in it then proves unreadable."""
    paths = [source.resolve() for source in sources if isinstance(source, Path)]
    if twice := [path for path in paths if paths.count(path) > 1]:
        raise InputError(f"“{twice[0].name}” is given twice.")
    tables: list[Table] = []
    for source in sources:
        expected = tables[0].as_expected() if tables else Expected()
        expected = replace(expected, one_column_will_do=len(sources) > 1)
        with _grid(source, dialect) as grid:
            opened(grid)
            tables.append(
                read_table(grid, expected, dialect, lambda share: progress((len(tables) + share) / len(sources)))
            )
    return Loaded(tuple(sources), tuple(tables))


def with_test_file(loaded: Loaded, path: Path | None, dialect: Dialect, progress: Progress = no_progress) -> Loaded:
    """It is taken to be written as the training file is, but its sheets have names of their own."""
    if path is None:
        return replace(loaded, test=None)
    first = loaded.tables[0]
    expected = replace(first.as_expected(), one_column_will_do=len(first.columns) == 1)
    with _grid(path, replace(dialect, sheet=None)) as grid:
        return replace(loaded, test=(path.name, read_table(grid, expected, dialect, progress)))


def first_lines(source: Source, encoding: str | None) -> list[str]:
    """As written, for the user to see what went wrong. A file that is not text has none."""
    try:
        if isinstance(source, Path):
            format_of(source)  # which refuses pipes and devices
        with open_text(source, encoding) if isinstance(source, Path) else io.StringIO(source.text, None) as file:
            if isinstance(file, io.TextIOWrapper):
                file.reconfigure(errors="replace")
            lines = [line.rstrip("\n") for line in io.StringIO(file.read(1_000_000)).readlines()[:_FIRST_LINES]]
    except OSError, ValueError:
        return []
    return [] if any("\0" in line for line in lines) else [line[:_LONGEST_LINE] for line in lines]


@contextmanager
def explained(source: Source) -> Iterator[None]:
    """Any failure to read `source` becomes one message that names it."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"There is no file “{source}”.") from None
    except OSError as error:
        raise InputError(f"Cannot read “{source.name}”: {error.strerror or error}.") from None
    except InputError as error:
        raise InputError(f"Cannot read “{source.name or source}”. {error}") from None


@contextmanager
def _grid(source: Source, dialect: Dialect) -> Iterator[Grid]:
    with (
        explained(source),
        read_grid(source, dialect) if isinstance(source, Path) else delimited.read_text(source.text, dialect) as grid,
    ):
        yield grid
