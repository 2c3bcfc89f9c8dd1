"""What a quiz gives and asks. The questions are the trace's own lines."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.errors import InputError
from workbench.learning.network import Shape, Unit, Weight
from workbench.learning.settings import GRADIENT_RULES
from workbench.learning.trace import Trace
from workbench.project.wording import RULE_NAMES, count, number, rounded
from workbench.project.working.notation import Line, Part, Phase, Piece, Symbol, Value
from workbench.project.working.phases import phase_of, steps_for
from workbench.project.working.values import Room, Values

MOST_WEIGHTS, MOST_SOURCES, MOST_QUESTIONS = 30, 7, 80
"""Past any of these, a quiz follows one path through the network."""
FEWEST_PLACES = 4
_CONSTANTS = ("η", "α", "λ", "t")
_BIAS_INPUT = Value(Symbol("x", "0"), 1.0)


class Question(NamedTuple):
    section: str
    line: Line
    given: tuple[Value, ...]
    """What it needs besides the quiz's own givens and the earlier answers."""
    new_weights: tuple[Value, ...]
    """For a hidden δ, its weights as they are after the step: using those is the commonest slip."""


class Matrix(NamedTuple):
    layer: int
    sources: tuple[Symbol, ...]
    rows: tuple[tuple[Value, ...], ...]


class Quiz(NamedTuple):
    title: str
    about: tuple[str, ...]
    shape: Shape
    given: tuple[tuple[Value, ...], ...]
    """In groups: inputs, desired outputs, constants."""
    matrices: tuple[Matrix, ...]
    frozen: frozenset[Part]
    path: tuple[Unit, ...]
    """A unit of each layer, if the network is too large to be worked in full."""
    questions: tuple[Question, ...]


@np.errstate(all="ignore")
def quiz_on(trace: Trace) -> Quiz:
    shape = trace.before.shape
    widest = max(shape.matrix_shape(layer)[1] - 1 for layer in shape.layers)
    is_small = shape.weight_count <= MOST_WEIGHTS and widest <= MOST_SOURCES
    quiz = _quiz(trace, ()) if is_small else None
    if quiz is None or len(quiz.questions) > MOST_QUESTIONS:
        quiz = _quiz(trace, _path(trace))
    lines = [question.line for question in quiz.questions]
    if not all(math.isfinite(one.number) for line in lines for one in values_in((line.result, *line.terms))):
        raise InputError("Some numbers of this step overflow, so it makes no exercise. Try smaller weights.")
    return quiz


def values_in(pieces: Sequence[Piece]) -> list[Value]:
    """Each once."""
    return list({piece.symbol: piece for piece in pieces if isinstance(piece, Value)}.values())


def printed(value: float, places: int) -> str:
    """A small number keeps as many digits as a large one, or nothing could be worked out from it."""
    return number(value, places) if abs(value) < 0.1 else rounded(value, places)


def as_printed(value: float, places: int) -> float:
    return float(printed(value, places).replace("−", "-").replace(",", ""))


def _quiz(trace: Trace, path: tuple[Unit, ...]) -> Quiz:
    shape, values = trace.before.shape, Values(trace, Room())
    asked = [(phase, line) for phase in _phases(trace, path) for line in _lines(phase, in_full=not path)]
    used = values_in([piece for _, line in asked for piece in line.terms])
    inputs, outputs = (
        [path[layer]] if path else [Unit(layer, at) for at in range(shape.sizes[layer])]
        for layer in (0, shape.layers[-1])
    )
    given = (
        (_BIAS_INPUT, *map(values.output, inputs)),
        tuple(map(values.desired, outputs)),
        tuple(value for value in used if value.symbol in map(Symbol, _CONSTANTS)),
    )
    matrices = () if path else tuple(_matrix(values, layer) for layer in shape.layers)
    weights = [weight for matrix in matrices for row in matrix.rows for weight in row]
    known = {value.symbol for group in (*given, weights) for value in group}

    questions = []
    for phase, line in asked:
        needed = values_in(line.terms)
        links = [one.part for one in needed if isinstance(one.part, Weight) and phase.step.kind == "blame"]
        new = tuple(values.of_weight("w", trace.after.matrices, link) for link in links)
        questions.append(Question(phase.title, line, tuple(one for one in needed if one.symbol not in known), new))
        known.add(line.result.symbol)
    frozen = frozenset(
        one.part
        for one in weights
        if isinstance(one.part, Weight) and trace.before.frozen_marks[one.part.layer - 1][one.part[1:]]
    )
    title = f"{RULE_NAMES[trace.settings.rule]}: one step on sample {trace.row + 1:,}"
    about = tuple(_about(trace, path, bool(frozen)))
    return Quiz(title, about, shape, tuple(filter(None, given)), matrices, frozen, path, tuple(questions))


def _phases(trace: Trace, path: tuple[Unit, ...]) -> Iterator[Phase]:
    for step in steps_for(trace.settings):
        if step.kind in ("inputs", "after"):
            continue
        room = Room(units=MOST_WEIGHTS, terms=MOST_WEIGHTS, weights=4 * MOST_WEIGHTS)
        if path:
            layer = step.layer or len(path) - 1
            room = Room(
                units=1, terms=3, weights=1, focus=link_between(trace.before.shape, *path[layer - 1 : layer + 1])
            )
        yield phase_of(trace, step, room)


def link_between(shape: Shape, source: Unit, unit: Unit) -> Weight:
    return Weight(*unit, shape.columns_from(source.layer, unit.layer).start + source.number)


def _lines(phase: Phase, *, in_full: bool) -> list[Line]:
    """Those with something to work out. Their notes would give answers away."""
    lines = [_named_apart(line)._replace(note="") for line in phase.lines if values_in(line.terms)]
    totals = [one for line in lines for one in values_in(line.terms) if one.symbol.base.startswith("Σ")]
    if totals and in_full:  # softmax, whose every output needs every net
        nets, outputs = lines[::2], lines[1::2]
        terms = [piece for net in nets for piece in (" + ", "exp(", net.result, ")")]
        return [*nets, Line(totals[0], tuple(terms[1:])), *outputs]
    return lines


def _named_apart(line: Line) -> Line:
    """Every weight has its own “others”, and every long sum its own rest."""

    def named(piece: Piece) -> Piece:
        if isinstance(piece, Value) and piece.symbol.base == "others":
            return piece._replace(symbol=line.result.symbol._replace(base="others"))
        if isinstance(piece, Value) and piece.is_rest:
            return piece._replace(symbol=Symbol("rest"), is_rest=False)
        return piece

    return line._replace(terms=tuple(map(named, line.terms)))


def _matrix(values: Values, layer: int) -> Matrix:
    units, columns = values.trace.before.shape.matrix_shape(layer)
    return Matrix(
        layer,
        tuple(values.source(Weight(layer, 0, column)).symbol for column in range(columns)),
        tuple(tuple(values.weight(Weight(layer, unit, column)) for column in range(columns)) for unit in range(units)),
    )


def _path(trace: Trace) -> tuple[Unit, ...]:
    """From the largest input to the unit with most blame, and on to wherever most of that came from."""
    signals, shape = trace.signals, trace.before.shape
    path = [Unit(0, int(np.abs(signals.outputs[0]).argmax())), Unit(1, int(np.abs(signals.deltas[1]).argmax()))]
    for layer in shape.layers[1:]:
        shares = trace.shares(path[-1])[1][: shape.sizes[layer]]
        path.append(Unit(layer, int(np.abs(shares).argmax())))
    return tuple(path)


def _about(trace: Trace, path: tuple[Unit, ...], has_frozen: bool) -> Iterator[str]:
    settings, shape = trace.settings, trace.before.shape
    *hidden, output = shape.activations
    units = f"{', '.join(dict.fromkeys(hidden))} hidden units and " * bool(hidden) + f"{output} outputs"
    error = f" The error is {settings.loss}." * (settings.rule in GRADIENT_RULES)
    yield f"A {shape} network with {units}{', and shortcuts' * shape.shortcuts}.{error}"
    if hidden and settings.rule not in GRADIENT_RULES:
        yield "This rule trains the output layer only."
    if path:
        yield (
            f"Its {count(shape.weight_count, 'weight')} are too many for a pencil, so this follows one path through "
            "it. Each question gives what else it needs; “rest” is the sum of the terms left out."
        )
    if trace.targets.samples.scale != "none":
        yield "The inputs are already scaled."
    if len(trace.batch) > 1:
        yield f"The sample is one of a batch of {len(trace.batch):,}; “others” is the sum of δ·x over the rest of it."
    if settings.rule == "rprop":
        yield "Δ is the weight's step size, as adapted for this step."
    if has_frozen:
        yield "Weights marked * are frozen."
