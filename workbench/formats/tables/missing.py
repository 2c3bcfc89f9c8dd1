"""The marks that stand for a missing value."""

from typing import NamedTuple

ANYWHERE = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "#NV", "<NA>", "\\N"})

# Among words these can be real values: the classes + and -, a treatment of "none", the element Na.
_AMONG_NUMBERS = frozenset(mark.casefold() for mark in ANYWHERE) | {
    *("-", "--", "–", "—", ".", "..", "...", "*", "??"),
    *("n.a.", "n.d.", "nd", "nil", "none", "missing", "unknown"),
}


def among_numbers(word: str) -> bool:
    return word.casefold() in _AMONG_NUMBERS


class Marks(NamedTuple):
    """The usual marks, or else just those that the user chose. An empty cell is always missing."""

    chosen: tuple[str, ...] | None = None
    guarded: bool = False
    """Whether, as in an exported table, an apostrophe before a cell says that it is meant as written."""

    def has(self, word: str, numeric: bool) -> bool:
        if self.chosen is not None:
            return not word or word in self.chosen
        return among_numbers(word) if numeric else word in ANYWHERE

    def find(self, words: list[str]) -> list[int]:
        """The places of those that are marks among numbers."""
        if self.chosen is None and _AMONG_NUMBERS.isdisjoint(map(str.casefold, words)):
            return []
        return [index for index, word in enumerate(words) if self.has(word, numeric=True)]


USUAL = Marks()
