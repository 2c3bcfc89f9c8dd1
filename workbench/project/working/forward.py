"""The inputs, the forward pass and the error."""

from collections.abc import Callable

import numpy as np

from workbench.learning.network import Unit, Weight
from workbench.learning.settings import ADALINE_RULES
from workbench.learning.trace import Signals
from workbench.project.working.notation import Line, Phase, Piece, Pieces, Step, Symbol, Value, of_unit
from workbench.project.working.values import Values

NET, OUTPUT, DESIRED = Symbol("net", "j"), Symbol("o", "j"), Symbol("d", "j")

_ACTIVATIONS: dict[str, Callable[[Piece], Pieces]] = {
    "step": lambda net: ("1 if ", net, " ≥ 0, else 0"),
    "sign": lambda net: ("1 if ", net, " ≥ 0, else −1"),
    "linear": lambda net: (net,),
    "logistic": lambda net: ("1 / (1 + exp(−", net, "))"),
    "bipolar-sigmoid": lambda net: ("2 / (1 + exp(−", net, ")) − 1"),
    "tanh": lambda net: ("tanh(", net, ")"),
    "relu": lambda net: ("max(", net, ", 0)"),
}


def inputs(values: Values, step: Step) -> Phase:
    trace, samples = values.trace, values.trace.targets.samples
    targets, last, lines = trace.targets, len(trace.changes), []
    shown = values.units(0, trace.signals.outputs[0])
    for unit in shown:
        x, (centre, spread) = values.output(unit), (one[unit.number] for one in samples.input_scaling)
        raw = centre + spread * x.number
        given = Value(Symbol("value"), raw if abs(raw) > 1e-13 * abs(centre) else 0.0, unit)
        scaling = ("(", given, " − ", Value(Symbol("centre"), centre), ") / ", Value(Symbol("spread"), spread))
        name = samples.input_names[unit.number]
        lines.append(Line(x, scaling if spread and (centre, spread) != (0, 1) else (), name * (name != str(x.symbol))))
    lines += [
        Line(values.desired(unit), (), values.unit_note(unit))
        for unit in values.units(last, trace.desired - targets.low)
    ]

    scaled = " Each is scaled first, going by the training rows." * (samples.scale != "none")
    wanted = "The desired outputs d are its targets" + ", scaled to suit the output units." * targets.are_scaled
    if targets.classes:
        name, high, low = (
            targets.classes[samples.labels[trace.row]],
            f"{targets.high:g}",
            f"{targets.low:g}".replace("-", "−"),
        )
        wanted = f"It is of class {name}, so the desired output d is {high} for that unit and {low} for the others."
        if targets.units == 1:
            wanted = f"It is of class {name}. The output should be {high} for class {targets.classes[1]}, else {low}."
    explanation = f"Sample {trace.row + 1:,} gives the inputs x.{scaled} {wanted.removesuffix('.')}."
    formulas = ((Symbol("x", "i"), " = (value − centre) / spread"),) if scaled else ()
    return Phase(
        step,
        "Inputs",
        explanation,
        formulas,
        tuple(lines),
        values.left_out(len(shown), len(samples.input_names), "inputs"),
    )


def forward(values: Values, step: Step) -> Phase:
    trace, layer = values.trace, step.layer
    shape, nets, lines = trace.before.shape, trace.signals.nets[layer], []
    activation, sources = shape.activations[layer - 1], trace.inputs_of(layer)
    with np.errstate(over="ignore"):
        total = Value(Symbol("Σ exp(net)"), float(np.exp(nets).sum()))
    function: Callable[[Piece], Pieces] = _ACTIVATIONS.get(activation, lambda net: ("exp(", net, ") / ", total))
    shown = values.units(layer, trace.signals.outputs[layer] + 1e-9 * nets)
    for unit in shown:

        def term(column: int, unit: Unit = unit) -> Pieces:
            weight = Weight(*unit, column)
            return (values.weight(weight), "·", values.source(weight)) if column else (values.weight(weight),)

        focus = values.room.focus
        also = focus.column if isinstance(focus, Weight) and focus[:2] == unit else 0
        products = trace.before.matrices[layer - 1][unit.number] * sources
        lines.append(Line(values.net(unit), values.sum_of(products, term, also)))
        lines.append(Line(values.output(unit), function(values.net(unit)), values.unit_note(unit)))

    x = Symbol("x", "i") if layer == 1 or shape.shortcuts else Symbol("o", "i", f"({layer - 1})")
    formulas: tuple[Pieces, ...] = (
        (NET, " = ", Symbol("w", "j,0"), " + ", Symbol("Σ", "i"), " ", Symbol("w", "j,i"), "·", x),
        (OUTPUT, " = ", *function(NET)),
    )
    what = "the inputs" if layer == 1 else "every earlier layer" if shape.shortcuts else f"layer {layer - 1}'s outputs"
    explanation = (
        f"Each unit weighs {what} and adds its bias. Its {activation} function turns that net into its output."
    )
    return Phase(
        step,
        f"{layer_name(values, layer)}: net and output",
        explanation,
        formulas,
        tuple(lines),
        values.left_out(len(shown), len(nets), "units"),
    )


def error(values: Values, step: Step) -> Phase:
    trace, last = values.trace, len(values.trace.changes)
    settings, misses = trace.settings, trace.desired - trace.signals.outputs[-1]
    answer = values.net if settings.rule in ADALINE_RULES else values.output
    shown = values.units(last, misses)
    lines = [
        Line(
            Value(Symbol("e", str(unit.number + 1)), misses[unit.number], unit),
            (values.desired(unit), " − ", answer(unit)),
            values.unit_note(unit),
        )
        for unit in shown
    ]
    formula, total = _total_error(values, trace.signals, "")
    explanation = (
        "How far each output is from what it should be. E puts that into one number, which the step is to make smaller."
    )
    if settings.rule == "perceptron":
        explanation = "A threshold unit is simply right or wrong. How narrowly plays no part."
    elif settings.rule in ADALINE_RULES:
        explanation = "Adaline takes the error on the net, so it learns even from a sample that it gets right."
    miss = (Symbol("e", "j"), " = ", DESIRED, " − ", NET if settings.rule in ADALINE_RULES else OUTPUT)
    return Phase(
        step,
        "The error",
        explanation,
        (miss, *formula),
        (*lines, total),
        values.left_out(len(shown), len(misses), "errors"),
    )


def after(values: Values, step: Step) -> Phase:
    trace, last = values.trace, len(values.trace.changes)
    settings = trace.settings
    later, shown = trace.afterwards, values.units(last, trace.desired - trace.signals.outputs[-1])
    lines = [
        Line(Value(of_unit("new o", unit), later.outputs[-1][unit.number], unit), (), values.unit_note(unit))
        for unit in shown
    ]
    formula, total = _total_error(values, later, "new ")
    old, new = trace.error(trace.signals), total.result.number
    gain = Line(Value(Symbol("ΔE"), new - old), (total.result, " − ", Value(Symbol("E"), old)))
    if np.array_equal(trace.before.packed, trace.after.packed):
        outcome = "No weight changed, so nothing else has."
    elif new < old:
        outcome = "Its error has fallen." + " Other samples' errors may have risen." * (
            trace.targets.samples.dataset.rows > 1
        )
    elif settings.rule == "perceptron":
        outcome = "One correction need not be enough to put it right."
    elif new - old <= 1e-12 * old:
        outcome = "The step was too small to change its error: next to no blame got through."
    elif (
        len(trace.batch) > 1
        or settings.momentum
        or settings.l2
        or trace.earlier.progress[0].remembered * (settings.rule == "adam")
    ):
        outcome = "Its error has not fallen, which can happen, as this step does not serve this sample alone."
    else:
        outcome = "Its error has not fallen: the step overshot." + " A smaller rate would help." * (
            settings.rule != "rprop"
        )
    explanation = f"The same sample goes through the network again, with the new weights. {outcome}"
    return Phase(
        step,
        "The error afterwards",
        explanation,
        formula,
        (*lines, total, gain),
        values.left_out(len(shown), len(trace.desired), "outputs"),
    )


def layer_name(values: Values, layer: int) -> str:
    return "Output layer" if layer == len(values.trace.changes) else f"Layer {layer}"


def _total_error(values: Values, signals: Signals, prefix: str) -> tuple[tuple[Pieces, ...], Line]:
    trace, last = values.trace, len(values.trace.changes)
    total, d, o = Value(Symbol(f"{prefix}E"), trace.error(signals)), trace.desired, signals.outputs[-1]
    if trace.settings.rule == "perceptron":
        return (), Line(
            total,
            (),
            "how many units make a mistake"
            + "; a net of 0 counts as one" * (trace.settings.output_activation == "sign"),
        )

    def pair(number: int) -> tuple[Value, Value]:
        unit = Unit(last, number)
        return values.desired(unit), Value(of_unit(f"{prefix}o", unit), o[number], unit)

    def written(desired: Piece, output: Piece) -> Pieces:
        if trace.settings.loss == "squared":
            return "(", desired, " − ", output, ")²"
        hit = (desired, "·ln(", output, ")")
        return (
            hit
            if trace.settings.output_activation == "softmax"
            else (*hit, " + (1 − ", desired, ")·ln(1 − ", output, ")")
        )

    amounts, factor = (d - o) ** 2, "½·"
    if trace.settings.loss != "squared":
        with np.errstate(all="ignore"):
            misses = (1 - d) * np.log1p(-o) * (trace.settings.output_activation != "softmax")
            amounts, factor = np.nan_to_num(d * np.log(o)) + np.nan_to_num(misses), "−"
    terms = values.sum_of(amounts, lambda number: written(*pair(number)))
    formula = (Symbol("E"), f" = {factor}", Symbol("Σ", "j"), " [", *written(DESIRED, OUTPUT), "]")
    return (formula,), Line(total, (f"{factor}[", *terms, "]"))
