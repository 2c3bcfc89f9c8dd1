"""The ways in which people write a number."""

import re
from collections import Counter
from collections.abc import Iterable
from math import isfinite
from typing import Literal

Mark = Literal[".", ","]
"""A decimal mark. The other of the two may then group thousands."""

_PLAIN_SIGNS = str.maketrans(
    "−–‐‑－＋．，０１２３４５６７８９\xa0\u202f\u2009’", "-----+.,0123456789   '", "\0\u200b\ufeff"
)
_DECORATED = re.compile(
    r"(?P<sign>[-+]?) ?[$€£¥]? ?(?P<inner_sign>-?)(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.])?)"
    r"(?P<exponent>[eE][-+]?\d+)?(?P<last_sign>-?) ?(?P<unit>[%$€£¥]?)"
)
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),
}
_PLAIN_DIGITS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}

may_be_number = re.compile(r"[^\dA-Za-z]*+\d(?!\d*+[-/:]\d)[^A-DF-Za-df-z]*+").fullmatch
"""A quick test that rules out most words, dates and times."""


def parse(cell: str, mark: Mark = ".") -> float | None:
    """The finite number in `cell`, if any. `mark` only decides a cell that reads both ways, like 1,234."""
    if not may_be_number(cell):
        return None
    value = _read(cell, mark)
    return _read(cell, "," if mark == "." else ".") if value is None else value


def is_number(cell: str) -> bool:
    return parse(cell) is not None


def is_mistyped(word: str) -> bool:
    """Whether it starts like a number, and would be one but for a single character."""
    if len(word) > 30 or not word.lstrip("-.")[:1].isdigit():
        return False
    return any(is_number(word[:index] + word[index + 1 :]) for index in range(len(word)))


def is_ambiguous(cell: str) -> bool:
    return parse(cell, ".") != parse(cell, ",")


def shown_mark(cells: Iterable[str]) -> Mark | None:
    """The decimal mark of those cells that can be read in one way only."""
    votes: Counter[Mark] = Counter()
    for cell in cells:
        if "." in cell or "," in cell:
            with_point, with_comma = _read(cell, "."), _read(cell, ",")
            if (with_point is None) != (with_comma is None):
                votes["." if with_comma is None else ","] += 1
                if votes.total() == 9:
                    break
    return votes.most_common(1)[0][0] if votes else None


def label(value: float) -> str:
    """The shortest text that reads back as `value`: 1, not 1.0."""
    return repr(value + 0.0).removesuffix(".0")


def _read(cell: str, mark: Mark) -> float | None:
    text = cell.strip().translate(_PLAIN_SIGNS)
    if text.startswith("(") and text.endswith(")"):  # as accountants write a negative number
        text = "-" + text[1:-1]
    parts = _DECORATED.fullmatch(text)
    if not parts or not _DIGITS[mark].fullmatch(parts["digits"]):
        return None
    sign = parts["sign"] + parts["inner_sign"] + parts["last_sign"]
    if len(sign) > 1:
        return None
    value = float(sign + parts["digits"].translate(_PLAIN_DIGITS[mark]) + (parts["exponent"] or ""))
    if not isfinite(value):
        return None
    return value / 100 if parts["unit"] == "%" else value
