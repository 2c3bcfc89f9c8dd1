"""What happened, in a student's words. The window and the command line say the same."""

import numpy as np

from workbench.data.dataset import Part
from workbench.data.generators import subscript
from workbench.data.samples import Samples
from workbench.learning.network import Shape, Unit, Weight
from workbench.learning.settings import GRADIENT_RULES, as_text
from workbench.learning.suggest import suggest
from workbench.learning.trainer import Run
from workbench.project.project import Project

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
PART_NAMES = {Part.TRAIN: "training", Part.VALIDATION: "validation", Part.TEST: "test", Part.NONE: "no target"}
RULE_NAMES = {
    "perceptron": "Perceptron",
    "adaline": "Adaline",
    "widrow-hoff": "Widrow-Hoff",
    "normalised-lms": "Normalised LMS",
    "backprop": "Backprop",
    "rprop": "Rprop",
    "adam": "Adam",
}


def number(value: float, digits: int = 3) -> str:
    """To so many significant digits, with a real minus sign."""
    text = f"{value:,.0f}" if 10**digits <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def decimals(value: float, places: int = 2) -> str:
    """To so many decimal places, unless that would be very long."""
    return f"{value:z.{places}f}".replace("-", "−") if abs(value) < 1e5 else number(value)


def rounded(value: float, places: int) -> str:
    """As on paper: to so many decimals, without trailing zeros. What is not 0 never looks like 0."""
    if value and not 0.5 * 10.0**-places < abs(value) < 1e5:
        return number(value, 2 if abs(value) < 1 else 3)
    return decimals(value, places).rstrip("0").rstrip(".")


def percentage(share: float) -> str:
    """Only all of them is 100%."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def count(amount: int, thing: str) -> str:
    return f"{amount:,} {thing}{'' if amount == 1 else 'es' if thing.endswith('s') else 's'}"


def describe_data(samples: Samples) -> str:
    dataset, encoded = samples.dataset, samples.inputs.shape[1]
    inputs = count(len(dataset.inputs), "input") + f" ({encoded:,} encoded)" * (encoded != len(dataset.inputs))
    task = (
        count(len(dataset.classes), "class")
        if dataset.classes
        else f"{count(len(dataset.targets), 'number')} to predict"
    )
    gaps = sum(int(column.missing.sum()) for column in dataset.inputs)
    return " · ".join([count(dataset.rows, "row"), inputs, task, *[f"{count(gaps, 'gap')} filled"] * bool(gaps)])


def unit_name(project: Project, layer: int, unit: int) -> str:
    """Units count from 0 here."""
    if layer == 0:
        return f"input {project.samples.input_names[unit]}"
    if layer == project.network.shape.layers[-1]:
        return f"output unit {project.targets.names[unit]}" if project.targets.units > 1 else "the output unit"
    return f"layer {layer}, unit {unit + 1}"


def short_unit_name(project: Project, unit: Unit) -> str:
    if unit.layer == 0:
        return project.samples.input_names[unit.number]
    if unit.layer == project.network.shape.layers[-1] and project.targets.units > 1:
        return project.targets.names[unit.number]
    return f"o{notation(unit)}"


def notation(unit: Unit) -> str:
    """What follows net, o or x: the layer above, and the unit below."""
    return (f"⁽{unit.layer}⁾".translate(_SUPERSCRIPTS) if unit.layer else "") + subscript(unit.number + 1)


def weight_name(shape: Shape, weight: Weight, threshold_form: bool = False) -> str:
    """As the lecture writes it."""
    source_layer, source = shape.source_of(weight.layer, weight.column)
    if source is None and threshold_form:
        return f"t{notation(Unit(weight.layer, weight.unit))}"
    layers = f"⁽{weight.layer}˒{source_layer}⁾".translate(_SUPERSCRIPTS)
    return f"w{layers}{subscript(weight.unit + 1)},{subscript(0 if source is None else source + 1)}"


def describe_weight(project: Project, weight: Weight, threshold_form: bool = False) -> str:
    network, to = project.network, unit_name(project, weight.layer, weight.unit)
    value, frozen = (part[weight.layer - 1][weight[1:]] for part in (network.matrices, network.frozen_marks))
    source_layer, source = network.shape.source_of(weight.layer, weight.column)
    if source is None:
        value, role = (-value, f"threshold of {to}") if threshold_form else (value, f"bias of {to}")
    else:
        role = f"from {unit_name(project, source_layer, source)}\nto {to}"
    state = "" if not frozen else " (frozen)" if value else " (cut)"
    return f"{weight_name(network.shape, weight, threshold_form)} = {number(value, 10)}{state}\n{role}"


def why_stopped(project: Project) -> str:
    run, settings = project.run, project.settings
    if run is None:
        return ""
    at = f"Stopped at epoch {run.epoch:,}"
    match run.stopped:
        case "epochs" if settings.rule == "perceptron" and run.epoch:
            mistakes = count(int(run.history.mistakes[-1]), "mistake")
            doubt = "Perhaps no line separates the classes."
            return f"Finished {count(run.epoch, 'epoch')} with {mistakes} in the last. {doubt}"
        case "epochs":
            return f"Finished {count(run.epoch, 'epoch')}."
        case "no-mistakes":
            return f"{at}: a whole epoch went by without a mistake."
        case "mse-reached":
            return f"{at}: the training MSE is down to {as_text(settings.stop_mse)} or less."
        case "weights-settled":
            return f"{at}: no weight moved by more than {as_text(settings.stop_change)} in it."
        case "patience":
            waited = count(run.epoch - run.best_epoch, "epoch")
            kept = f"The best weights, of epoch {run.best_epoch:,}, are kept."
            return f"{at}: validation MSE has not improved for {waited}. {kept}"
        case "diverged":
            return _why_diverged(project, run)
    return f"{at}, on request."


def _why_diverged(project: Project, run: Run) -> str:
    settings = project.settings
    if len(run.history) == 0:
        return "The starting weights are so large that the error overflows. Try smaller ones."
    usual, _ = suggest(project.samples, {name: value for name, value in settings if name != "rate"})
    smaller = as_text(float(f"{min(settings.rate / 10, usual.rate):.1g}"))
    remedies = [] if settings.rule == "rprop" else [f"a smaller rate, such as {smaller}"]
    if settings.momentum > 0.5:
        remedies.append("less momentum")
    if settings.l2 * settings.rate > 1:
        remedies.append("less L2 decay")
    if settings.batch_gradient == "sum" and settings.batch != 1:
        remedies.append("the mean batch gradient")
    if settings.scale == "none" and np.abs(project.samples.inputs[:1000]).max() > 10:
        remedies.append("standard scaling")
    return (
        f"Diverged in epoch {run.epoch + 1:,}: each step overshot, so the error grew without bound. "
        f"The weights of epoch {run.epoch:,} are kept. Try {', or '.join(remedies) or 'tanh hidden units'}."
    )


def describe_test_score(project: Project) -> str:
    if (score := project.score(Part.TEST)) is None:
        return "This split has no test rows."
    if score.accuracy is None:
        result = f"RMSE {number(score.rmse or 0, 4)}" + ("" if score.r2 is None else f", R² {decimals(score.r2, 3)}")
    else:
        result = f"{percentage(score.accuracy)} right, MSE {number(score.mse, 4)}"
    return f"On {count(score.rows, 'test row')}: {result}. Choosing settings by this score would spoil it."


def why_no_credit(project: Project) -> str:
    """Why the hidden layers do not learn, if they do not."""
    if project.settings.rule in GRADIENT_RULES or not project.settings.hidden:
        return ""
    return (
        f"{RULE_NAMES[project.settings.rule]} trains the output layer only. It needs a desired output for each unit, "
        "and hidden units have none, so no credit reaches them. Backprop can train them."
    )
