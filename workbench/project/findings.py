"""What keeps blame from a network's units, in a student's words, with the next thing to try."""

from typing import NamedTuple

from workbench.data.dataset import Part
from workbench.learning.ailments import NEARLY_ALL, Ailment, ailments_of
from workbench.learning.network import Unit
from workbench.project.project import Project
from workbench.project.wording import RULE_NAMES, count, why_no_credit

_RANDOM_START = "Try random starting weights."


class Finding(NamedTuple):
    title: str
    text: str
    units: tuple[Unit, ...] = ()


def findings_of(project: Project) -> list[Finding]:
    if reason := why_no_credit(project):
        return [Finding("No credit reaches the hidden layers", reason)]
    ailments = ailments_of(project.network, project.targets, project.settings)
    return [Finding(*_explain(project, one), one.units) for one in ailments]


def nothing_found(project: Project) -> str:
    if not project.settings.hidden:
        return "With no hidden layer, each unit's blame comes straight from its own error."
    return "No layer is starved, and no unit is saturated, dead or a copy of another."


def rows_used(project: Project, rows: int) -> str:
    """Says so if these are not all."""
    train = len(project.samples.rows(Part.TRAIN))
    return f"{rows:,} of {train:,} training samples" if rows < train else ""


def _explain(project: Project, ailment: Ailment) -> tuple[str, str]:
    settings, units = project.settings, len(ailment.units)
    tried = f"the {ailment.rows:,} samples tried" if rows_used(project, ailment.rows) else "the training samples"
    gentler = "standard scaling" if settings.scale == "none" else "smaller starting weights"
    if project.run and project.run.updates and settings.rule != "rprop":
        gentler = f"a smaller rate or {gentler}"
    match ailment.kind:
        case "starved":
            return _explain_starved(project, ailment.share)
        case "identical":
            return (
                count(units, "identical unit"),
                f"With the same weights in and out, they get the same blame and stay alike. {_RANDOM_START}",
            )
        case "dead":
            remedy = _RANDOM_START if settings.start == "zeros" else f"A few do no harm. If many die, try {gentler}."
            return count(units, "dead ReLU"), f"Off for all of {tried}: with no slope, no blame gets through. {remedy}"
        case "saturated":
            return (
                count(units, "saturated unit"),
                f"The slope is nearly flat for {NEARLY_ALL:.0%} or more of {tried}, so little blame gets through. "
                f"That is harmless once the error is low. If it is not, try {gentler}.",
            )
    remedy = "cross-entropy" if settings.output_activation == "logistic" else "logistic outputs with cross-entropy"
    return (
        f"{count(units, 'output')} saturated at the wrong end",
        f"For some samples the error is large, but the flat slope makes δ small. Try {remedy}.",
    )


def _explain_starved(project: Project, share: float) -> tuple[str, str]:
    settings = project.settings
    if share == 0:
        remedy = _RANDOM_START if settings.start == "zeros" else "Try New start."
        return "No blame reaches layer 1", f"Every way back has a weight or a slope of 0. {remedy}"
    times = float(f"{1 / share:.2g}")
    fact = f"Its δ is {f'about {times:,.0f}' if times < 1e9 else 'over a billion'} times smaller than the outputs'"
    cause = "each layer on the way back multiplies the blame by its weights and slopes"
    if settings.rule != "backprop":
        remedy = f"{RULE_NAMES[settings.rule]} scales each weight's step, which can make up for it."
        return "Little blame reaches layer 1", f"{fact}: {cause}. {remedy}"
    remedy = "fewer layers or Adam" if set(settings.activations[:-1]) == {"relu"} else "ReLU units or fewer layers"
    return "Layer 1 is starved", f"{fact}: {cause}. Try {remedy}."
