"""What every reader hands over."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.formats.numerals import Mark

Row = tuple[int, list[str]]
"""The number of a line in the file, from 1, and its cells."""


@dataclass(frozen=True)
class Grid:
    """The cells of a file, title rows and header included."""

    rows: Iterator[Row]
    """Every row that is not empty. They come on demand, so the file is never in memory as strings."""
    length: int
    """About how many rows there are, so that too large a file is refused before it is read."""
    usual_mark: Mark | None = None
    """The decimal mark that such files mostly have, for when the numbers do not show it."""
