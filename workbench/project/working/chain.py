"""One weight's chain rule, and a check on it that needs no calculus."""

import math

from workbench.learning.network import Unit, Weight
from workbench.learning.settings import GRADIENT_RULES
from workbench.learning.trace import Trace
from workbench.project.wording import RULE_NAMES
from workbench.project.working.notation import Line, Phase, Pieces, Step, Symbol, Value
from workbench.project.working.values import Room, Values

NUDGE = 1e-5


def chain_rule(trace: Trace, weight: Weight) -> Phase:
    values, unit, settings = Values(trace, Room()), Unit(*weight[:2]), trace.settings
    higher, lower = (
        Value(Symbol(f"E(w {sign} h)"), error, weight)
        for sign, error in zip("+−", trace.nudged_errors(weight, NUDGE), strict=True)
    )
    measured = Value(Symbol("measured"), (lower.number - higher.number) / (2 * NUDGE), weight)
    check = Line(measured, ("(", lower, " − ", higher, ")", " / (2·", Value(Symbol("h"), NUDGE), ")"))
    nudging: Pieces = ("measured = (E(w − h) − E(w + h)) / 2h",)
    title = f"The chain rule for {values.weight(weight).symbol}"
    if settings.rule == "perceptron" or weight.layer not in trace.trained_layers:
        why = f"{RULE_NAMES[settings.rule]} does not follow a slope back to this weight, though one can be measured."
        if settings.rule == "perceptron":
            why = "A count of mistakes is flat, or jumps. It has no slope to follow, so there is no chain rule."
        return Phase(Step("change", weight.layer), title, why, (nudging,), (check,))

    by_net, lines = _by_net(values, unit)
    x = values.source(weight)
    factors = [*by_net, Value(Symbol("∂net/∂w"), x.number, x.part)]
    product: Pieces = tuple(piece for factor in factors for piece in ("·", factor))[1:]
    slope = Value(Symbol("−∂E/∂w"), math.prod(factor.number for factor in factors), weight)
    lines += [Line(factors[-1], (x,), f"the input {x.symbol}"), Line(slope, product), check]

    gap = abs(slope.number - measured.number)
    verdict = (
        f"They agree to {min(12, math.floor(-math.log10(max(gap, 1e-16))))} decimals."
        if gap < 1e-4
        else "They differ, as E has a kink or a steep bend within h of here."
    )
    explanation = (
        f"The weight moves its unit's net, and through that E. Nudging it by h measures the same slope. {verdict}"
    )
    chain = (slope.symbol, " = ", *(piece for factor in factors for piece in (" · ", factor.symbol)))
    return Phase(Step("change", weight.layer), title, explanation, ((*chain[:2], *chain[3:]), nudging), tuple(lines))


def _by_net(values: Values, unit: Unit) -> tuple[list[Value], list[Line]]:
    """The factors of −∂E/∂net, and their lines."""
    trace, settings = values.trace, values.trace.settings
    slope = Value(Symbol("∂o/∂net"), values.slope(unit).number, unit)
    if unit.layer < len(trace.changes):
        links, shares = trace.shares(unit)
        terms = values.sum_of(shares, lambda at: (values.weight(links[at]), "·", values.delta(Unit(*links[at][:2]))))
        by_output = Line(Value(Symbol("−∂E/∂o"), float(shares.sum()), unit), terms, "the blame that reaches the unit")
    elif settings.rule in GRADIENT_RULES and (settings.loss != "squared" or settings.output_activation == "softmax"):
        delta = Value(Symbol("−∂E/∂net"), values.delta(unit).number, unit)
        return [delta], [Line(delta, (), "the unit's δ")]
    else:
        desired, output = values.desired(unit), values.output(unit)
        by_output = Line(
            Value(Symbol("−∂E/∂o"), desired.number - output.number, unit), (desired, " − ", output), "its error"
        )
    return [by_output.result, slope], [by_output, Line(slope, (), "its slope f′")]
