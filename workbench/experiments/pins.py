"""Naming a pinned run."""

from dataclasses import replace

from workbench.experiments.keeping import with_pin, without_pin
from workbench.project.notebook import Pin
from workbench.project.project import Project
from workbench.project.wording import RULE_NAMES


def suggested_name(project: Project) -> str:
    settings = project.settings
    rate = "" if settings.why_unused("rate") else f", η {settings.rate:g}"
    name = f"{'–'.join(map(str, project.network.shape.sizes))} {RULE_NAMES[settings.rule]}{rate}"
    return unused_name(name, [pin.name for pin in project.notebook.pins])


def unused_name(name: str, taken: list[str]) -> str:
    names = (name if turn == 1 else f"{name} ({turn})" for turn in range(1, len(taken) + 2))
    return next(one for one in names if one not in taken)


def with_pin_renamed(project: Project, pin: Pin, name: str) -> Project:
    if (renamed := replace(pin, name=name.strip())).name == pin.name:
        return project
    with_pin(without_pin(project, pin), renamed)  # which refuses a name that is empty or taken
    pins = tuple(renamed if one is pin else one for one in project.notebook.pins)
    return replace(project, notebook=replace(project.notebook, pins=pins))
