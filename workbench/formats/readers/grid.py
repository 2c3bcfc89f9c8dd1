"""What every reader hands over."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from workbench.data.dataset import Floats
from workbench.formats.numerals import Mark

Row = tuple[int, list[str]]
"""The number of a line in the file, from 1, and its cells."""

Columns = tuple[Sequence[int], Sequence[Floats | list[str]]]
"""The line numbers of some rows, and their cells by column."""

COMMENT_MARKS = ("#", "%", "//", "```")


Progress = Callable[[float], None]
"""Told the share that is done, many times a second. It may raise to end the reading."""


def no_progress(share: float) -> None:
    """For when nobody is watching."""


@dataclass(frozen=True)
class Dialect:
    """How a file is written. What the user leaves as None is guessed; in what was found, None does not apply."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    """A space stands for any run of spaces and tabs."""
    decimal: Mark | None = None
    skip: int | None = None
    """Lines above the table."""
    header: bool | None = None
    missing: tuple[str, ...] | None = None
    """The cells that mean no value, beside an empty one."""


@dataclass(frozen=True)
class Declared:
    """What a format says outright, so that it need not be guessed. Columns count from 0."""

    names: tuple[str, ...] | None = None
    """If given, every row of the grid is data."""
    targets: tuple[int, ...] = ()
    categories: tuple[int, ...] = ()
    """Columns of categories, even if they are written as numbers."""
    numbers: tuple[int, ...] = ()
    """Columns of numbers, whatever else stands in them. A target among them is an amount, not a class."""
    texts: tuple[int, ...] = ()
    """Columns of free text."""
    inputs: tuple[int, ...] = ()
    """Inputs, even if they look like identifiers or copies of the target."""
    ignored: tuple[int, ...] = ()
    image_shape: tuple[int, int] | None = None
    notes: tuple[str, ...] = ()


class Block(Protocol):
    """Some rows of a file: few enough for no call on them to hold the GIL for long."""

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty."""

    def columns(self, numeric: Sequence[bool]) -> Columns | None:
        """A short cut, if every row is complete. `numeric` says where numbers are expected.

        Any column may come as strings, or as finite numbers with NaN where one is missing. Where the names are
        declared, `rows` is called only if this gives None.
        """


Notation = Literal[".", ",", ""] | None
"""The decimal mark of a column's plain numbers: "" while only whole ones are beyond doubt, and None in text."""


class Mixed(NamedTuple):
    """Some cells of a column."""

    numbers: Floats
    """NaN stands for the next of the others."""
    others: list[str]


@runtime_checkable
class TextBlock(Block, Protocol):
    def split(self, notations: Sequence[Notation]) -> tuple[Sequence[int], list[Mixed]] | None:
        """A short cut like `columns`, which also copes with decimal commas and with words among the numbers."""


@dataclass(frozen=True)
class Grid:
    """The cells of a file, title rows and header included."""

    blocks: Iterator[Block]
    """They come on demand, so the file is never in memory as strings."""
    length: int
    """About how many rows there are, so that too large a file is refused before it is read."""
    usual_mark: Mark | None = None
    """The decimal mark that such files mostly have, for when the numbers do not show it."""
    dialect: Dialect = Dialect()
    """As far as the reader has settled it."""
    sheets: tuple[str, ...] = ()
    declared: Declared = Declared()
