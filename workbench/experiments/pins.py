"""Naming a pinned run, and going back to it."""

from dataclasses import dataclass, replace

from workbench.data.dataset import Part
from workbench.experiments.keeping import is_stale, pin_of, with_pin, without_pin
from workbench.experiments.opening import Reproduced, Steps
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.targets import Targets
from workbench.project import edits
from workbench.project.notebook import EMPTY, Pin
from workbench.project.project import Project
from workbench.project.wording import RULE_NAMES, number

_MOST_BYTES = 500_000


@dataclass(frozen=True, eq=False)
class WholePin(Pin):
    """Until the project is closed, a pin holds the run itself. A file holds only its settings and figures."""

    project: Project


def whole_pin(project: Project, name: str) -> WholePin:
    pin = pin_of(project, name)
    run = project.run and replace(project.run, timeline=project.run.timeline.within(_MOST_BYTES))
    return WholePin(**vars(pin), project=replace(project, run=run, previous=None, notebook=EMPTY))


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


def reopen(pin: Pin, project: Project) -> Steps[Reproduced]:
    """A pin from a file is trained again, on the project's data, and says if that gave another network."""
    if isinstance(pin, WholePin):
        return Reproduced(pin.project, "", None)
    settings, samples = pin.settings, project.samples
    if any(getattr(settings, name) != getattr(project.settings, name) for name in edits.DATA_SETTINGS):
        samples = edits.resampled(project, **dict(settings))
    opened = Project(Targets.of(samples, settings), settings, draw_network(shape_for(samples, settings), settings))
    trainer, left = opened.trainer(), pin.epochs * len(samples.rows(Part.TRAIN))
    ended_by_itself = pin.stopped != "stopped"
    while not trainer.finished and (ended_by_itself or left > 0 or trainer.unsettled):
        left -= trainer.advance() if ended_by_itself else trainer.advance(max(0, left))
        yield min(1, trainer.epoch / max(1, pin.epochs))
    opened = replace(opened, run=trainer.snapshot())
    score = opened.score(Part.TRAIN)
    if score is None or score.mse == pin.train.mse:
        return Reproduced(opened, "", None)
    cause = "The data has changed" if is_stale(opened, pin) else "It was paused or changed by hand"
    difference = (
        f"“{pin.name}” was trained again from its settings. {cause}, so its training MSE is now "
        f"{number(score.mse, 6)}, not {number(pin.train.mse, 6)}."
    )
    return Reproduced(opened, difference, None)
