"""Marks a student's numbers: to the digits typed, allowing for the rounding that they carried along."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from workbench.learning.network import Weight
from workbench.project.quiz.calculator import work_out
from workbench.project.quiz.questions import FEWEST_PLACES, Question, Quiz, as_printed, values_in
from workbench.project.working.notation import Line, Symbol

Verdict = Literal["blank", "revealed", "right", "follows", "rough", "wrong", "unreadable"]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_PLAIN = str.maketrans("−–,", "--.", " \xa0")
_NOISE = 1e-14
"""What binary arithmetic leaves of a sum that is 0 on paper."""
_MOST_DRIFT = 0.2
"""However honestly it was rounded on the way, an answer must be within this share of the truth."""


class Mark(NamedTuple):
    verdict: Verdict
    hint: str = ""

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("rough", "wrong", "unreadable")


class Typed(NamedTuple):
    number: float
    places: int

    def stands_for(self, low: float, high: float) -> bool:
        """Whether something in this range rounds to it. It counts as having two significant digits at least."""
        second_digit = 1 - math.floor(math.log10(abs(self.number))) if self.number else 99
        return self.is_near(low, high, 0.5 * 10.0 ** -max(self.places, second_digit))

    def is_near(self, low: float, high: float, slack: float) -> bool:
        slack += _NOISE * max(1, abs(self.number))
        return low - slack <= self.number <= high + slack


def read_answer(text: str) -> Typed | None:
    """A comma is a decimal mark here, never a separator of thousands."""
    text = re.sub(r"[×x*·]10\^", "e", text.strip().lower().translate(_PLAIN))
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    return Typed(number, max(-300, -int(Decimal(text).as_tuple().exponent)))


def mark(
    quiz: Quiz, answers: Sequence[str], revealed: Collection[int] = (), places: Collection[int] = (FEWEST_PLACES,)
) -> list[Mark]:
    """`places` are all those to which the student has seen the givens."""
    marks = []
    fair: dict[Symbol, list[float]] = {}  # what one could honestly have used for each earlier result
    exact: dict[Symbol, float] = {}  # from the givens as printed, with no more rounding
    own: dict[Symbol, float] = {}  # from the student's answers, right or wrong
    blank: set[Symbol] = set()
    faulty: set[Symbol] = set()
    for index, (question, text) in enumerate(zip(quiz.questions, answers, strict=True)):
        line, typed = question.line, read_answer(text)
        name, truth, needed = line.result.symbol, line.result.number, values_in(line.terms)
        choices = {one.symbol: fair.get(one.symbol) or _printings(one.number, places) for one in needed}
        for one in needed:
            if typed and one.symbol in blank:  # worked on paper, presumably to as many digits
                choices[one.symbol] = [*choices[one.symbol], round(one.number, max(typed.places, FEWEST_PLACES))]
        low, high = _range(line, choices)
        printed = {one.symbol: _printings(one.number, [min(places)])[0] for one in needed}
        theirs = printed | own
        fair[name], exact[name], own[name] = [low, high], _redone(line, printed | exact), _redone(line, theirs)
        after_fault = any(one.symbol in faulty for one in needed)

        if typed is None:
            unreadable = Mark("unreadable", "That is not a number. Write it like −0.125, −0,125 or 1.25e−4.")
            result = unreadable if text.strip() else Mark("revealed" if index in revealed else "blank")
            blank.add(name)
            faulty |= {name} if after_fault else set()
        else:
            is_close = any(abs(typed.number - one) <= _MOST_DRIFT * abs(one) + _NOISE for one in (truth, exact[name]))
            if is_close and typed.stands_for(low, high):
                result = Mark("right")
                fair[name].append(typed.number)
            elif after_fault and typed.stands_for(own[name] - (high - low), own[name] + (high - low)):
                result = Mark("follows", "This follows from an earlier answer that is wrong.")
            else:
                result = _fault(question, typed, theirs, low, high)
            own[name] = typed.number
            faulty |= set() if result.verdict == "right" else {name}
        if index in revealed:  # the student can go on from what is shown
            own[name] = as_printed(truth, min(places))
            fair[name] += _printings(truth, places)
            faulty.discard(name)
        marks.append(result)
    return marks


def _printings(number: float, places: Collection[int]) -> list[float]:
    """Noise is not rounding: it must not turn a tie."""
    shown = (as_printed(number, one) for one in places)
    return [number if abs(one - number) < _NOISE else one for one in shown]


def _redone(line: Line, instead: Mapping[Symbol, float]) -> float:
    """The kernel's result, moved by as much as these numbers move the formula."""
    moved = work_out(line.terms, instead) - work_out(line.terms, {})
    return line.result.number + (moved if math.isfinite(moved) else 0)


def _range(line: Line, choices: Mapping[Symbol, list[float]]) -> tuple[float, float]:
    """The lowest and highest result, over any mix of these numbers."""
    lowest, highest = {}, {}
    for value in values_in(line.terms):
        ranked = sorted({value.number, *choices[value.symbol]}, key=lambda one: _redone(line, {value.symbol: one}))
        lowest[value.symbol], highest[value.symbol] = ranked[0], ranked[-1]
    ends = line.result.number, _redone(line, lowest), _redone(line, highest)
    return min(ends), max(ends)


def _fault(question: Question, typed: Typed, theirs: Mapping[Symbol, float], low: float, high: float) -> Mark:
    last_digit = 10.0**-typed.places
    if typed.stands_for(low, high):
        return Mark("rough", "Rounding on the way has cost too much here. Keep more digits in the earlier answers.")
    slips = [
        (abs(result - typed.number), hint)
        for result, hint in _slips(question, theirs)
        if typed.number and typed.stands_for(result - (high - low), result + (high - low))
    ]
    if slips:
        return Mark("wrong", min(slips, key=lambda slip: slip[0])[1])
    has_two_digits = abs(typed.number) >= 9.5 * last_digit
    if not has_two_digits and not float(low).is_integer() and typed.is_near(low, high, last_digit / 2):
        return Mark("rough", "Too few digits to tell. Give at least two that are not leading zeros.")
    if has_two_digits and typed.is_near(low, high, 1.5 * last_digit):
        return Mark("rough", "Nearly: only the last digit is out. Check the rounding.")
    terms = question.line.terms
    is_tie = " if " in "".join(map(str, terms)) and any(
        one.symbol.base == "net" and one.number == 0 for one in values_in(terms)
    )
    return Mark("wrong", "The net is exactly 0: see which way the formula takes a tie." * is_tie)


def _slips(question: Question, theirs: Mapping[Symbol, float]) -> Iterator[tuple[float, str]]:
    """What each common slip would give."""
    line = question.line
    base, needed, result = line.result.symbol.base, values_in(line.terms), _redone(line, theirs)

    def using(changes: Mapping[Symbol, float]) -> float:
        return _redone(line, {**theirs, **changes})

    convention = " The error is desired minus actual, so δ points downhill and Δw is added."
    yield -result, "The sign is flipped." + convention * (base in ("e", "δ", "g", "Δw"))
    for symbol, part in ((one.symbol, one.part) for one in needed):
        if base == "net" and isinstance(part, Weight) and part.column == 0:
            yield using({symbol: 0}), "The bias seems to be forgotten: the net starts with it."
        elif symbol.base == "f′":
            yield using({symbol: 1}), "The slope f′ seems to be forgotten."
        elif symbol.base == "η":
            yield using({symbol: 1}), "The rate η seems to be forgotten."
        elif symbol.base in ("α", "λ"):
            yield using({symbol: 0}), f"The term with {symbol.base} seems to be forgotten."
        elif base in ("Δw", "g") and symbol.base in ("x", "o"):
            yield using({symbol: 1}), "The input that this weight carries seems to be forgotten."
        elif base == "f′" and (net := theirs.get(symbol._replace(base="net"))) is not None:
            yield using({symbol: net}), "The slope is worked out from the output o, and this uses the net."
    if question.new_weights:
        new = {weight.symbol: weight.number for weight in question.new_weights}
        yield using(new), "This uses the new weights. A hidden δ takes the weights from before the step."
    if line.gives:
        yield line.gives.number, "That is the new weight. The question asks for its change."
    if str(line.terms[0]).startswith("½"):
        yield 2 * result, "The ½ seems to be forgotten."
