"""What separability means for a student's perceptron."""

from collections.abc import Sequence

from workbench.learning.separability import Separation
from workbench.project.project import Project

_MOST_NAMED = 6


def describe_separability(project: Project, answers: Sequence[Separation]) -> str:
    """`answers` are those of `separability(project.samples)`."""
    classes = project.dataset.classes

    def named(*verdicts: str) -> list[str]:
        return [name for name, answer in zip(classes, answers, strict=True) if answer.verdict in verdicts]

    can, cannot, unsure = named("separable"), named("overlapping", "identical"), named("unsure")
    present = len(can) + len(cannot) + len(unsure)
    if present == 1:
        return f"Every training row is of {_listed(can)}, so there is nothing to separate."

    sentences = []
    if cannot:
        sentences += [_finding(project, answers, can, cannot, present), _never_settles(project, answers, present)]
    elif not unsure:
        what = " from ".join(map(_quoted, can)) if present == 2 else "each class from the rest"
        sentences += [f"One unit can separate {what} on the training rows.", _settles(project)]
    elif can:
        sentences.append(f"One unit can separate {_listed(can)} from the rest.")
    if unsure:
        sentences.append(f"For {_listed(unsure)} it is too close to call in floating-point arithmetic.")
    if absent := named("absent"):
        sentences.append(f"There are no training rows of {_listed(absent)}.")
    return " ".join(sentences)


def _finding(project: Project, answers: Sequence[Separation], can: list[str], cannot: list[str], present: int) -> str:
    if present == 2:
        finding = f"No single unit can separate {' from '.join(map(_quoted, cannot))}"
    elif can:
        finding = f"One unit can separate {_listed(can)} from the rest, but not {_listed(cannot, 'or')}"
    else:
        which = f"any of the {present:,} classes" if len(cannot) == present else _listed(cannot, "or")
        finding = f"No single unit can separate {which} from the rest"
    for answer in answers:
        if answer.verdict == "identical":
            first, second = answer.rows + 1
            classes = _listed([project.dataset.classes[label] for label in project.samples.labels[answer.rows]])
            return f"{finding}: rows {first:,} and {second:,} have the same inputs, yet are {classes}."
    return f"{finding}."


def _never_settles(project: Project, answers: Sequence[Separation], present: int) -> str:
    fate = f"So a single{'' if present == 2 else ' layer of'} perceptron{'' if present == 2 else 's'} never settles"
    if any(answer.verdict == "identical" for answer in answers):
        return f"{fate}, and no network gets both rows right: correct one, or add an input that tells them apart."
    if project.settings.hidden and project.settings.rule != "perceptron":
        return f"{fate}, however long it trains; this network's hidden units can bend the boundary."
    return f"{fate}, however long it trains: try a hidden layer with Backprop, a derived input, or Adaline's best fit."


def _settles(project: Project) -> str:
    if not project.settings.bias:
        return "That unit may need its bias, which is switched off here; with it, a perceptron is sure to settle."
    if project.settings.rule == "perceptron" and project.settings.hidden:
        return "A perceptron is sure to settle on the inputs themselves; if this one does not, remove its hidden units."
    return "So a perceptron is sure to settle in the end; if it has not yet, the gap is narrow: give it more epochs."


def _quoted(name: str) -> str:
    return f"“{name}”"


def _listed(names: Sequence[str], joiner: str = "and") -> str:
    shown = [_quoted(name) for name in names]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED - 1 :] = [f"{len(shown) - _MOST_NAMED + 1:,} others"]
    return f" {joiner} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
