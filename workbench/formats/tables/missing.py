"""The marks that stand for a missing value."""

ANYWHERE = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "#NV", "<NA>", "\\N"})

# Among words these can be real values: the classes + and -, a treatment of "none", the element Na.
_AMONG_NUMBERS = frozenset(mark.casefold() for mark in ANYWHERE) | {
    *("-", "--", "–", "—", ".", "..", "...", "*", "??"),
    *("n.a.", "n.d.", "nd", "nil", "none", "missing", "unknown"),
}


def among_numbers(word: str) -> bool:
    return word.casefold() in _AMONG_NUMBERS
