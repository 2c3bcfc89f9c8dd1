"""Plans that answer the usual questions, fitted to a project."""

from collections.abc import Callable
from typing import Any, get_args

from workbench.data.dataset import Part
from workbench.learning.settings import GRADIENT_RULES, Rule
from workbench.project.experiment import Plan
from workbench.project.project import Project

_FEW_ROWS, _MUCH_WORK = 30, 2e9


def _restarts(project: Project, usual: int) -> int:
    """Fewer where one run takes seconds."""
    work = project.start.shape.weight_count * len(project.samples.rows(Part.TRAIN)) * project.settings.epochs
    return max(1, usual // 5) if work > _MUCH_WORK else usual


def _learning_hidden_layers(project: Project) -> dict[str, tuple[Any, ...]]:
    """From zero weights, hidden units would all stay the same."""
    start = {"start": ("scaled",)} if project.settings.start == "zeros" else {}
    return start if project.settings.rule in GRADIENT_RULES else {"rule": ("backprop",), **start}


def restarts_only(project: Project) -> Plan:
    return Plan(restarts=_restarts(project, 20))


def hidden_size(project: Project) -> Plan:
    first, *others = project.settings.hidden or (4,)
    sizes = (1, 2, 3, 4, 6, 8, 12, 16) if first <= 12 else [min(2048, first * 2**power // 8) for power in range(5)]
    hidden = tuple((size, *others) for size in sorted({*sizes, first}))
    return Plan({**_learning_hidden_layers(project), "hidden": hidden}, _restarts(project, 5))


def learning_rate(project: Project) -> Plan:
    rate = project.settings.rate
    rates = tuple(rate if factor == 1 else float(f"{rate * factor:.2g}") for factor in (0.1, 0.3, 1, 3, 10))
    rule = {"rule": ("backprop",)} if project.settings.why_unused("rate") else {}
    are_alike = (project.settings.start, project.settings.order) == ("zeros", "fixed")
    return Plan({**rule, "rate": rates}, 1 if are_alike else _restarts(project, 5))


def compare_rules(project: Project) -> Plan:
    rules = tuple(rule for rule in get_args(Rule) if project.dataset.classes or rule != "perceptron")
    return Plan({"rule": rules}, _restarts(project, 5))


def good_network(project: Project) -> Plan:
    units = min(1024, max((4, *project.settings.hidden)))
    hidden = ((), (units // 2,), (units,), (2 * units,), (units, units), (2 * units, units))
    varied = {"hidden": hidden, "activation": (("tanh",), ("relu",)), "rule": ("backprop", "adam")}
    varied = _learning_hidden_layers(project) | varied
    # So few validation rows would choose by luck.
    if 0 < len(project.samples.rows(Part.VALIDATION)) < _FEW_ROWS <= len(project.samples.rows(Part.TRAIN)):
        return Plan(varied, folds=5)
    return Plan(varied, _restarts(project, 3))


PRESETS: dict[str, Callable[[Project], Plan]] = {
    "Restarts only": restarts_only,
    "Hidden size": hidden_size,
    "Learning rate": learning_rate,
    "Compare the rules": compare_rules,
    "Find me a good network": good_network,
}
