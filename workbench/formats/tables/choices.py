"""What the user says of a table's columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workbench.data.dataset import Task
from workbench.errors import InputError
from workbench.formats.readers.grid import Dialect
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.wording import listed, quoted


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its number from 1. Whatever is left out is guessed."""

    targets: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    task: Task | None = None
    use: tuple[str, ...] = ()
    """Inputs, even if they would be left out."""
    numbers: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    dialect: Dialect = Dialect()


def find_columns(names: Sequence[str], references: Iterable[str]) -> set[int]:
    exact = {name: index for index, name in enumerate(names)}
    return {exact[one] if one in exact else _find_loosely(names, one) for one in references}


def _find_loosely(names: Sequence[str], reference: str) -> int:
    key = spelling_key(reference)
    if key.isascii() and key.isdigit() and len(key) < 10 and 1 <= int(key) <= len(names):
        return int(key) - 1
    keys = [spelling_key(name) for name in names]
    if keys.count(key) == 1:
        return keys.index(key)
    raise InputError(
        f"There is no column {quoted(reference)}. Give a number from 1 to {len(names)}, "
        f"or one of the names {listed(map(quoted, names), most=20)}."
    )
