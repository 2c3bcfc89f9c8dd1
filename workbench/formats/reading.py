"""Reads a data file: bytes become a grid of cells, cells become typed columns, and columns get roles."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workbench.data.dataset import Dataset, Task
from workbench.errors import InputError
from workbench.formats.readers.known import read_grid
from workbench.formats.tables import roles
from workbench.formats.tables.held_out import with_test_rows
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.table import Table, read_table


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its number from 1. Whatever is left out is guessed."""

    targets: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    task: Task | None = None


GUESS_EVERYTHING = ReadOptions()


def read_dataset(path: Path, options: ReadOptions = GUESS_EVERYTHING, test: Path | None = None) -> Dataset:
    """Reads `path`, and appends the rows of `test` once every guess has been made."""
    table = _read(path, Expected())
    dataset = roles.assign(table.dataset(path.name), options.targets, options.ignore, options.task)
    if test is None:
        return dataset
    return with_test_rows(dataset, table, _read(test, table.as_expected()), test.name)


def with_roles(dataset: Dataset, options: ReadOptions) -> Dataset:
    """Changes the roles that `options` names. An ignored column stays so, unless it is made a target."""
    if options == GUESS_EVERYTHING:
        return dataset
    return roles.assign(dataset, options.targets, options.ignore, options.task)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Any failure to read `path` becomes one message that names it."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"There is no file “{path}”.") from None
    except OSError as error:
        raise InputError(f"Cannot read “{path.name}”: {error.strerror or error}.") from None
    except InputError as error:
        raise InputError(f"Cannot read “{path.name or path}”. {error}") from None


def _read(path: Path, expected: Expected) -> Table:
    with explained(path), read_grid(path) as grid:
        return read_table(grid, expected)
