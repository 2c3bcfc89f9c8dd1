"""The pieces that a line of working is made of."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from workbench.learning.network import Shape, Unit, Weight
from workbench.project.wording import number, rounded

Part = Unit | Weight | None
Kind = Literal["inputs", "forward", "error", "blame", "change", "after"]

_BELOW = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
_ABOVE = str.maketrans("0123456789(),ln−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾˒ˡⁿ⁻⁺")


class Symbol(NamedTuple):
    base: str
    below: str = ""
    above: str = ""

    def __str__(self) -> str:
        is_word = len(self.below) > 3 and self.below.isalpha()
        below = f"_{self.below}" if is_word else self.below.translate(_BELOW)
        return self.base + self.above.translate(_ABOVE) + below


class Value(NamedTuple):
    """It can be written as its symbol or as its number."""

    symbol: Symbol
    number: float
    part: Part = None
    """What it belongs to in the diagram."""
    is_rest: bool = False
    """Whether it stands for many terms, as its symbol says."""


Piece = str | Symbol | Value
Pieces = tuple[Piece, ...]


class Line(NamedTuple):
    """result = terms. The result's number is the kernel's own, and is never added up from the terms."""

    result: Value
    terms: Pieces = ()
    note: str = ""
    """It may hold the user's own names."""
    gives: Value | None = None
    """After a change, the new weight."""


class Step(NamedTuple):
    """Which phase: `layer` is 0 for those that belong to no one layer."""

    kind: Kind
    layer: int = 0


class Phase(NamedTuple):
    step: Step
    title: str
    explanation: str
    formulas: tuple[Pieces, ...]
    lines: tuple[Line, ...]
    left_out: str = ""
    """Says so, if there are more lines than these."""


def of_unit(base: str, unit: Unit) -> Symbol:
    if unit.layer == 0:
        return Symbol("x", str(unit.number + 1))
    return Symbol(base, str(unit.number + 1), f"({unit.layer})")


def of_weight(base: str, shape: Shape, weight: Weight) -> Symbol:
    source_layer, source = shape.source_of(weight.layer, weight.column)
    return Symbol(base, f"{weight.unit + 1},{0 if source is None else source + 1}", f"({weight.layer},{source_layer})")


def written(value: float, places: int) -> str:
    """To so many decimals, but a small δ or Δw keeps three digits."""
    return number(value, 3) if abs(value) < 10.0 ** (2 - places) else rounded(value, places)


def with_numbers(pieces: Sequence[Piece], places: int) -> Iterator[tuple[str | Symbol, Piece]]:
    """What to write for each piece, to so many decimals. A negative number is bracketed where it needs to be."""
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if not isinstance(piece, Value):
            yield piece, piece
            continue
        text = written(piece.number, places)
        follows_sign = isinstance(before, str) and before.rstrip().endswith(tuple("+−·/"))
        is_squared = isinstance(after, str) and after.startswith("²")
        needs_brackets = (text.startswith("−") and (follows_sign or is_squared)) or ("e" in text and is_squared)
        yield f"({text})" if needs_brackets else text, piece


def with_symbols(pieces: Sequence[Piece]) -> Iterator[tuple[str | Symbol, Piece]]:
    for piece, after in zip(pieces, [*pieces[1:], ""], strict=False):
        shown = piece.symbol if isinstance(piece, Value) else piece
        is_crowded = isinstance(shown, Symbol) and shown.above and isinstance(after, str) and after.startswith("²")
        yield from [("(", "("), (shown, piece), (")", ")")] if is_crowded else [(shown, piece)]


def as_text(pieces: Sequence[Piece], places: int | None = None) -> str:
    """With numbers to so many places, or else with symbols."""
    return "".join(
        str(shown) for shown, _ in (with_symbols(pieces) if places is None else with_numbers(pieces, places))
    )
