"""Each weight's change."""

import numpy as np

from workbench.learning.network import Unit, Weight
from workbench.project.working.blame import DELTA
from workbench.project.working.forward import layer_name
from workbench.project.working.notation import Line, Phase, Piece, Pieces, Step, Symbol, Value
from workbench.project.working.values import Values, largest

_CHANGE, _WEIGHT, _LAST = Symbol("Δw", "j,i"), Symbol("w", "j,i"), Symbol("last Δw", "j,i")
_LINES_FOR_EACH = {"adam": 4, "rprop": 2}


def change(values: Values, step: Step) -> Phase:
    trace, layer, focus = values.trace, step.layer, values.room.focus
    settings, changes = trace.settings, trace.changes[layer - 1]
    most, sizes = max(1, values.room.weights // _LINES_FOR_EACH.get(settings.rule, 1)), np.abs(changes) + 1e-300
    also = None
    if focus and focus.layer == layer:  # its own weights come first
        sizes[np.arange(len(sizes)) != focus[1]] *= 1e-200
        also = int(np.ravel_multi_index(focus[1:], sizes.shape)) if isinstance(focus, Weight) else None
    shown = [Weight(layer, *divmod(at, changes.shape[1])) for at in largest(sizes.ravel(), most, also)]
    lines = [line for weight in shown for line in weight_lines(values, weight)]

    x = Symbol("x", "i") if layer == 1 or trace.before.shape.shortcuts else Symbol("o", "i", f"({layer - 1})")
    pull = _pull(values, DELTA, x, Symbol("others"), _WEIGHT)
    sentences = [
        "Each weight moves in proportion to its unit's δ and to the input that it carried. A bias's input is 1."
    ]
    formulas: tuple[Pieces, ...] = ((_CHANGE, " = ", *_descent(values, pull, _LAST)),)
    if settings.rule == "adam":
        sentences = ["Adam keeps running means of g and g², so each weight moves by about η, however small its g."]
        formulas = (
            ("g = ", *pull),
            ("m = 0.9·m + 0.1·g",),
            ("v = 0.999·v + 0.001·g²",),
            (_CHANGE, " = ", *_adam("η", "m", "v", "t")),
        )
    elif settings.rule == "rprop":
        sentences = [
            "Rprop uses only the sign of g. A weight's step Δ grows by 1.2 while that sign holds.",
            "When it flips, Δ is halved and the last step is taken back.",
        ]
        formulas = (("g = ", *pull), (_CHANGE, " = sign(g)·Δ"))
    if len(trace.batch) > 1:
        sentences.append(f"This sample is one of a batch of {len(trace.batch):,}; “others” is the sum of their δ·x.")
    sentences += ["L2 decay λ pulls each weight, but no bias, towards 0."] * bool(settings.l2)
    sentences += ["Momentum α repeats part of the last change."] * bool(settings.momentum)
    sentences += ["η is the rate as it has fallen by this epoch."] * (
        trace.rate != settings.rate and settings.rule != "rprop"
    )
    left_out = values.left_out(len(shown), changes.size, "changes")
    if left_out and focus and focus.layer == layer:
        left_out = f"{len(shown)} of {changes.size:,} changes, the selected unit's first."
    return Phase(step, f"{layer_name(values, layer)}: Δw", " ".join(sentences), formulas, tuple(lines), left_out)


def weight_lines(values: Values, weight: Weight) -> list[Line]:
    trace, settings = values.trace, values.trace.settings
    moved, new = values.of_weight("Δw", trace.changes, weight), values.of_weight("new w", trace.after.matrices, weight)
    if trace.before.frozen_marks[weight.layer - 1][weight[1:]]:
        return [Line(moved, (), "frozen")]
    delta, x, w = values.delta(Unit(*weight[:2])), values.source(weight), values.weight(weight)
    total = float(trace.gradients[weight.layer - 1][weight[1:]])
    pull = _pull(
        values, delta, x, Value(Symbol("others"), total - delta.number * x.number), w if weight.column else None
    )
    before, after = trace.remembered
    if settings.rule not in _LINES_FOR_EACH:
        return [Line(moved, _descent(values, pull, values.of_weight("last Δw", before[0], weight)), gives=new)]

    share = 1 / len(trace.batch) if settings.batch_gradient == "mean" else 1
    g = Value(moved.symbol._replace(base="g"), share * total - settings.l2 * w.number * bool(weight.column), weight)
    if settings.rule == "rprop":
        size, last = values.of_weight("Δ", after[1], weight), values.of_weight("last Δw", before[2], weight)
        if g.number * before[0][weight.layer - 1][weight[1:]] < 0:
            return [Line(g, pull), Line(moved, ("−", last), "the sign has flipped", new)]
        return [Line(g, pull), Line(moved, ("sign(", g, ")·", size), gives=new)]
    old_m, old_v = (
        values.of_weight(name, slot, weight) for name, slot in zip(("last m", "last v"), before, strict=True)
    )
    m, v = (values.of_weight(name, slot, weight) for name, slot in zip("mv", after, strict=True))
    steps = Value(Symbol("t"), int(trace.later.progress[0].remembered))
    return [
        Line(g, pull),
        Line(m, ("0.9·", old_m, " + 0.1·", g)),
        Line(v, ("0.999·", old_v, " + 0.001·", g, "²")),
        Line(moved, _adam(Value(Symbol("η"), trace.rate), m, v, steps), gives=new),
    ]


def _pull(values: Values, delta: Piece, x: Piece, others: Piece, weight: Piece | None) -> Pieces:
    """g − λw"""
    trace, pull = values.trace, (delta, "·", x)
    pieces: Pieces = pull
    if len(trace.batch) > 1:
        pieces = ("(", *pull, " + ", others, ")") + (f" / {len(trace.batch)}",) * (
            trace.settings.batch_gradient == "mean"
        )
    if trace.settings.l2 and weight is not None:
        pieces += (" − ", Value(Symbol("λ"), trace.settings.l2), "·", weight)
    return pieces


def _descent(values: Values, pull: Pieces, last: Piece) -> Pieces:
    trace = values.trace
    pieces = (Value(Symbol("η"), trace.rate), "·", *(("(", *pull, ")") if " − " in pull else pull))
    return (
        (*pieces, " + ", Value(Symbol("α"), trace.settings.momentum), "·", last) if trace.settings.momentum else pieces
    )


def _adam(rate: Piece, m: Piece, v: Piece, steps: Piece) -> Pieces:
    return rate, "·(", m, " / (1 − 0.9^", steps, "))", " / (√(", v, " / (1 − 0.999^", steps, "))", " + 10⁻⁸)"
