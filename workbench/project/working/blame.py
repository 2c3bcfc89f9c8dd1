"""Each unit's δ, in its rule's own terms."""

# ruff: noqa: E731 (each rule is one expression, beside its explanation)

from collections.abc import Callable

import numpy as np

from workbench.learning.ailments import FLAT, STEEPEST
from workbench.learning.network import Unit, Weight
from workbench.learning.settings import GRADIENT_RULES
from workbench.project.wording import RULE_NAMES
from workbench.project.working.forward import DESIRED, NET, OUTPUT, layer_name
from workbench.project.working.notation import Line, Phase, Piece, Pieces, Step, Symbol, Value
from workbench.project.working.values import Values

DELTA, _SLOPE = Symbol("δ", "j"), Symbol("f′", "j")

_SLOPES: dict[str, Callable[[Piece], Pieces]] = {
    "logistic": lambda o: (o, "·(1 − ", o, ")"),
    "tanh": lambda o: ("1 − ", o, "²"),
    "bipolar-sigmoid": lambda o: ("½·(1 − ", o, "²)"),
    "relu": lambda o: ("1 if ", o, " > 0, else 0"),
    "linear": lambda _: ("1",),
}


def blame(values: Values, step: Step) -> Phase:
    trace = values.trace
    if step.layer == len(trace.changes):
        return _output_layer(values, step)
    if step.layer not in trace.trained_layers:
        why = (
            f"{RULE_NAMES[trace.settings.rule]} needs a desired output for every unit that it trains, and hidden units "
            "have none. That is the credit assignment problem: their weights stay as they are. Backprop solves it."
        )
        return Phase(step, "Hidden layers: no δ", why, (), ())

    shape, layer = trace.before.shape, step.layer
    shown = values.units(layer, trace.signals.deltas[layer])
    lines = [line for unit in shown for line in hidden_lines(values, unit)]
    fed = Symbol("δ", "k", "" if shape.shortcuts else f"({layer + 1})")
    formulas = (
        (DELTA, " = ", _SLOPE, "·", Symbol("Σ", "k"), " ", Symbol("w", "k,j"), "·", fed),
        (_SLOPE, " = ", *_SLOPES[shape.activations[layer - 1]](OUTPUT)),
    )
    explanation = (
        "A hidden unit has no desired output. It takes a share of the blame of every unit k that it feeds, "
        "by the weight between them. Its slope f′ then says how much a change in its net could have mattered."
    )
    return Phase(
        step,
        f"Layer {layer}: δ",
        explanation,
        formulas,
        tuple(lines),
        values.left_out(len(shown), shape.sizes[layer], "δ"),
    )


def hidden_lines(values: Values, unit: Unit) -> tuple[Line, Line]:
    links, shares = values.trace.shares(unit)
    total = values.sum_of(shares, lambda at: (values.weight(links[at]), "·", values.delta(Unit(*links[at][:2]))))
    return _slope_line(values, unit), Line(values.delta(unit), (values.slope(unit), "·(", *total, ")"))


def _slope_line(values: Values, unit: Unit) -> Line:
    activation, slope = values.trace.before.shape.activations[unit.layer - 1], values.slope(unit)
    note = ("off" if activation == "relu" else "saturated") * bool(slope.number < FLAT * STEEPEST[activation])
    return Line(slope, _SLOPES[activation](values.output(unit)), note)


def _output_layer(values: Values, step: Step) -> Phase:
    trace, settings, layer = values.trace, values.trace.settings, step.layer
    activation, opening = settings.output_activation, []
    formulas: tuple[Pieces, ...] = ()
    rule: Callable[[Piece, Piece, Piece, Piece], Pieces]
    """From d, net, o and f′."""

    if settings.rule == "perceptron":
        explanation = "Only a unit that made a mistake learns. Each unit learns on its own, whatever the others did."
        rule = lambda d, net, o, _: (d, " if ", d, "·", net, " ≤ 0, else 0") if activation == "sign" else (d, " − ", o)
    elif settings.rule == "adaline":
        explanation = "δ is the error on the net, so the step follows the slope of E downhill."
        rule = lambda d, net, *_: (d, " − ", net)
    elif settings.rule not in GRADIENT_RULES:
        size = "squared length" if settings.rule == "normalised-lms" else "length"
        explanation = (
            f"The error is divided by the input's {size}, x₀ included, so that long inputs do not swamp short ones."
        )
        sources, first = trace.inputs_of(layer), Unit(layer, 0)
        length = Value(Symbol("‖x‖"), float(np.linalg.norm(sources)))
        squares = values.sum_of(sources**2, lambda column: (values.source(Weight(*first, column)), "²"))
        opening, power = [Line(length, ("√(", *squares, ")"))], ("²",) * (settings.rule == "normalised-lms")
        rule = lambda d, net, *_: ("(", d, " − ", net, ") / ", length, *power)
    elif settings.loss == "cross-entropy":
        explanation = (
            "δ is how fast E falls as the net rises. Under cross-entropy the slope cancels, leaving the plain error."
        )
        rule = lambda d, _net, o, _: (d, " − ", o)
    elif activation == "softmax":
        explanation = (
            "δ is how fast E falls as the net rises. Under softmax every net moves every output, which s allows for."
        )
        amounts = (trace.desired - trace.signals.outputs[-1]) * trace.signals.outputs[-1]
        shared = Value(Symbol("s"), float(amounts.sum()))

        def term(number: int) -> Pieces:
            unit = Unit(layer, number)
            return "(", values.desired(unit), " − ", values.output(unit), ")·", values.output(unit)

        opening = [Line(shared, values.sum_of(amounts, term))]
        formulas = (
            (
                Symbol("s"),
                " = ",
                Symbol("Σ", "k"),
                " (",
                Symbol("d", "k"),
                " − ",
                Symbol("o", "k"),
                ")·",
                Symbol("o", "k"),
            ),
        )
        rule = lambda d, _net, o, _: (o, "·(", d, " − ", o, " − ", shared, ")")
    else:
        explanation = "Blame starts here. δ is how fast E falls as the unit's net rises: its error, times its slope f′."
        formulas = ((_SLOPE, " = ", *_SLOPES[activation](OUTPUT)),)
        rule = lambda d, _net, o, slope: ("(", d, " − ", o, ")·", slope)

    shown, lines = values.units(layer, trace.signals.deltas[layer]), opening
    for unit in shown:
        terms = rule(values.desired(unit), values.net(unit), values.output(unit), values.slope(unit))
        lines += [_slope_line(values, unit)] if values.slope(unit) in terms else []
        verdict = ("a mistake" if values.delta(unit).number else "right") * (settings.rule == "perceptron")
        lines.append(Line(values.delta(unit), terms, ": ".join(filter(None, [values.unit_note(unit), verdict]))))
    formulas = ((DELTA, " = ", *rule(DESIRED, NET, OUTPUT, _SLOPE)), *formulas)
    return Phase(
        step,
        f"{layer_name(values, layer)}: δ",
        explanation,
        formulas,
        tuple(lines),
        values.left_out(len(shown), len(trace.desired), "δ"),
    )
