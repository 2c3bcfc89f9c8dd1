"""What an experiment can vary: the settings, how much of the data is used and how noisy it is, and a generator."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from workbench import limits
from workbench.data.dataset import Dataset
from workbench.errors import InputError
from workbench.learning import settings
from workbench.learning.settings import Settings, as_text
from workbench.project.examples import EXAMPLES
from workbench.project.experiment import Plan
from workbench.project.parameters import Number, Places

GENERATED = "data_"
"""Goes before the name of a generator's parameter."""
FIXED = ("split", "split_seed")
"""Varying these would move rows into and out of the test set."""

_SHARE = Number("Share used", "Per cent of the training rows that are learnt from.", 100.0, 0.01, 100)
_NOISE = Number(
    "Input noise", "Gaussian noise added once to the training rows' numbers, in standard deviations.", 0.0, 0, 100
)
RESTARTS = Number("Restarts", "Runs of each combination, from different starts.", 1, 1, limits.RUNS.most)
FOLDS = Number("Folds", "Each part of the rows takes its turn as the validation set.", 5, 2, 1000)
TOLERANCE = Number("Tolerance", "How near every output must come to its target.", 0.4, 0, 1000)


class Variable(NamedTuple):
    title: str
    description: str
    takes: str
    choices: tuple[str, ...]
    """The names that it chooses between, if it is of that kind."""
    checked: Callable[[Any], Any]
    """One value, from itself or from how it is typed. Raises `InputError`."""


@cache
def variables(generator: str | None = None) -> Mapping[str, Variable]:
    found = {
        name: Variable(
            settings.title(name),
            settings.description(name),
            settings.takes(name),
            ("yes", "no") if field.annotation is bool else settings.choices(name),
            partial(_setting, name),
        )
        for name, field in Settings.model_fields.items()
        if name not in FIXED
    }
    others: dict[str, Any] = {"share": _SHARE, "noise": _NOISE}
    for name, parameter in EXAMPLES[generator].parameters.items() if generator else ():
        if name != "seed" and not isinstance(parameter, Places):
            others[GENERATED + name] = replace(parameter, title=f"Generated {parameter.title.lower()}")
    for name, one in others.items():
        choices = () if isinstance(one, Number) else one.options
        takes = ", ".join(choices) or one.takes
        found[name] = Variable(one.title, one.help, takes, choices, one.checked)
    return found


def _setting(name: str, value: Any) -> Any:
    return getattr(Settings.of({name: value}), name)


def generator_of(dataset: Dataset) -> str | None:
    """The built-in generator that made this data, if another seed would give other rows."""
    names = (name for name, one in EXAMPLES.items() if one.title == dataset.name and "seed" in one.parameters)
    return next(names, None) if dataset.built_in else None


def checked_plan(plan: Plan) -> Plan:
    """With every value as the settings hold it, and none twice."""
    values: Mapping[str, Any] = {}
    if plan.generator is not None:
        if plan.generator not in EXAMPLES or "seed" not in EXAMPLES[plan.generator].parameters:
            random = ", ".join(name for name, one in EXAMPLES.items() if "seed" in one.parameters)
            raise InputError(f"Only these built-in sets can be drawn afresh for each restart: {random}.")
        values = EXAMPLES[plan.generator].using(**plan.generator_values).chosen
    known, varied = variables(plan.generator), {}
    for name, given in plan.varied.items():
        if name in FIXED:
            raise InputError("The split cannot be varied: rows that test one run would train another. Use folds.")
        if name not in known:
            raise InputError(f"There is nothing called {name} to vary.")
        if len(given) == 0:
            raise InputError(f"{known[name].title} needs at least one value to try.")
        limits.RUNS.check(len(given))
        varied[name] = tuple(dict.fromkeys(map(known[name].checked, given)))
    restarts = int(RESTARTS.checked(plan.restarts))
    folds = None if plan.folds is None else int(FOLDS.checked(plan.folds))
    limits.RUNS.check(math.prod(map(len, varied.values())) * restarts * (folds or 1))
    tolerance = None if plan.tolerance is None else TOLERANCE.checked(plan.tolerance)
    return Plan(varied, restarts, folds, tolerance, plan.generator, values)


def title_of(name: str) -> str:
    generators = (None, *EXAMPLES) if name.startswith(GENERATED) else (None,)
    return next(variables(one)[name].title for one in generators if name in variables(one))


def label(values: Mapping[str, Any]) -> str:
    return "; ".join(f"{title_of(name)} {as_text(value)}" for name, value in values.items()) or "As set up"
