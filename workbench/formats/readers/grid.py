"""What every reader hands over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.data.dataset import Floats
from workbench.formats.numerals import Mark

Row = tuple[int, list[str]]
"""The number of a line in the file, from 1, and its cells."""

Columns = tuple[Sequence[int], Sequence[Floats | list[str]]]
"""The line numbers of some rows, and their cells by column."""

COMMENT_MARKS = ("#", "%", "//", "```")


class Block(Protocol):
    """Some rows of a file: few enough for no call on them to hold the GIL for long."""

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty."""

    def columns(self, numeric: Sequence[bool]) -> Columns | None:
        """A short cut, if every row is complete and has finite numbers where `numeric` says so."""


@dataclass(frozen=True)
class Grid:
    """The cells of a file, title rows and header included."""

    blocks: Iterator[Block]
    """They come on demand, so the file is never in memory as strings."""
    length: int
    """About how many rows there are, so that too large a file is refused before it is read."""
    usual_mark: Mark | None = None
    """The decimal mark that such files mostly have, for when the numbers do not show it."""
