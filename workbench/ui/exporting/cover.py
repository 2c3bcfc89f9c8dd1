"""What a report says beyond the project."""

from collections.abc import Sequence
from typing import NamedTuple


class Cover(NamedTuple):
    heading: str = ""
    """By default, the data's name."""
    author: str = ""
    answers: Sequence[tuple[str, str]] = ()
    """Each question with its answer, as plain text of any length."""
