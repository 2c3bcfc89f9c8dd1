"""The several values of one variable, as they are typed into one field."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from workbench.errors import InputError
from workbench.experiments.variables import Variable
from workbench.learning.settings import as_text

LISTS = ("hidden", "start_range")
"""One value of these has commas in it, so only semicolons part their values."""
_MOST_IN_A_RANGE = 1000
_NUMBER = r"([-+]?(?:\d{1,12}\.?\d{0,20}|\.\d{1,20})(?:e[-+]?\d{1,2})?)"
_RANGE = re.compile(rf"{_NUMBER}\s*(?:to|\.\.\.?|…)\s*{_NUMBER}(?:\s*(by|times)\s*{_NUMBER})?")
_MEANT_AS_RANGE = re.compile(r"\bto\b|\dto\d|\.\.|…|\d[-–]\d")
_COMMA_IN_A_NUMBER = re.compile(r"\d,0\d|(?:^|[\s;])0,\d+(?:$|[\s;])")


def values_typed(name: str, variable: Variable, text: str) -> tuple[Any, ...]:
    """A list, in which any entry may be a range: `1 to 25`, `0 to 0.9 by 0.1` or `0.001 to 1 times 10`."""
    text = text.lower().replace("−", "-").strip()
    has_two_kinds_of_comma = re.search(r"\d,\d", text) and re.search(r"[;\s]", text)
    if name not in LISTS and (_COMMA_IN_A_NUMBER.search(text) or has_two_kinds_of_comma):
        raise InputError("A comma separates two values. Write numbers as 1000 and 0.5, with a space after each comma.")
    typed: list[str] = []
    for entry in filter(None, map(str.strip, re.split(";" if name in LISTS else "[,;]", text))):
        if span := _RANGE.fullmatch(entry):
            typed += _counted(*span.groups())
        elif _MEANT_AS_RANGE.search(entry):
            raise InputError(f"“{entry[:40]}” is no range. Write 1 to 25, 0 to 0.9 by 0.1, or 0.001 to 1 times 10.")
        else:
            typed += [entry] if name in LISTS else entry.split()
    if not typed:
        raise InputError(f"{variable.title} needs at least one value to try.")
    return tuple(dict.fromkeys(map(variable.checked, typed)))


def as_typed(name: str, values: Sequence[Any]) -> str:
    return ("; " if name in LISTS else ", ").join(map(as_text, values))


def _counted(first: str, last: str, how: str | None, amount: str | None) -> list[str]:
    """In decimals, so that 0.1 three times is 0.3."""
    low, high, step = Decimal(first), Decimal(last), Decimal(amount or 1)
    if high < low:
        raise InputError("A range goes from the lower number to the higher.")
    if how is None and (high - low) != int(high - low):
        raise InputError(f"Give the range a step, such as {first} to {last} by {float(high - low) / 4:g}.")
    if how == "times" and (low <= 0 or step <= 1):
        raise InputError("A range with “times” must start above 0, and multiply by more than 1.")
    if step <= 0:
        raise InputError("A range's step must be above 0.")
    steps = math.floor(float((high / low).ln() / step.ln() if how == "times" else (high - low) / step) + 1e-9)
    if steps >= _MOST_IN_A_RANGE:
        raise InputError(f"A range may have up to {_MOST_IN_A_RANGE:,} values.")
    values = (low * step**index if how == "times" else low + step * index for index in range(steps + 1))
    return [f"{float(value):.12g}" for value in values]
