"""The edits. Each takes a project and gives the next, or raises `InputError` and changes nothing."""

from dataclasses import replace
from typing import Any

from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.learning.settings import Settings
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.suggest import suggest
from workbench.learning.targets import Targets
from workbench.project.project import Project

DATA_SETTINGS = frozenset({"split", "split_seed", "scale"})
SHAPE_SETTINGS = frozenset({"hidden", "activation", "output_activation", "shortcuts", "share_unit"})
START_SETTINGS = frozenset({"start", "start_range", "seed"})
"""Changing any of these three kinds starts the run again. All the others change while it runs."""


def restart(project: Project) -> Project:
    """Back to the starting weights. The run so far stays on the plot, to compare with."""
    if project.run is None:
        return project
    return replace(project, run=None, previous=project.run.history if project.run.epoch else project.previous)


def new_start(project: Project) -> Project:
    start = "scaled" if project.settings.start == "zeros" else project.settings.start
    return change(project, seed=(project.settings.seed + 1) % 2**32, start=start)


def change(project: Project, **changes: Any) -> Project:
    """Change some settings. Those that the change leaves with nothing to work on are switched off."""
    settings = Settings.of(dict(project.settings) | changes)
    if "loss" not in changes and settings.why_unused("loss"):
        settings = settings.changed(loss="squared")
    settings.check()
    return under_settings(project, settings)


def use_rule(project: Project, rule: str) -> Project:
    """Another rule, with the units and the rate that go with it. The layers stay."""
    kept = DATA_SETTINGS | START_SETTINGS | {"hidden", "shortcuts", "share_unit", "order", "margin"}
    given = {name: getattr(project.settings, name) for name in kept} | {"rule": rule}
    settings, _ = suggest(project.samples, given)
    old = project.settings
    if {old.rule, rule} <= {"backprop", "rprop", "adam"}:  # these suit the same units
        units = {name: getattr(old, name) for name in ("activation", "output_activation", "loss", "decision")}
        settings, _ = suggest(project.samples, given | units)
    return restart(under_settings(project, settings))


def add_layer(project: Project) -> Project:
    """A new last hidden layer, like the one before it."""
    hidden, activations = project.settings.hidden, project.settings.activations[:-1]
    units = hidden[-1] if hidden else max(4, project.targets.units)
    return change(project, hidden=(*hidden, units), activation=(*activations, project.settings.activation[-1]))


def remove_layer(project: Project, layer: int) -> Project:
    hidden, activations = list(project.settings.hidden), list(project.settings.activations[:-1])
    del hidden[layer - 1]
    removed = activations.pop(layer - 1)
    return change(project, hidden=hidden, activation=activations or [removed])


def resize_layer(project: Project, layer: int, units: int | str) -> Project:
    hidden: list[int | str] = list(project.settings.hidden)
    hidden[layer - 1] = units
    return change(project, hidden=hidden)


def set_activation(project: Project, layer: int, activation: str) -> Project:
    if layer > len(project.settings.hidden):
        return change(project, output_activation=activation)
    activations = list(project.settings.activations[:-1])
    activations[layer - 1] = activation
    return change(project, activation=activations)


def resampled(project: Project, **changes: Any) -> Samples:
    """The data as it would be split and scaled under changed settings. With much data this takes a while."""
    settings = project.settings.changed(**changes)
    return Samples.of(project.dataset, settings.split, settings.split_seed, settings.scale)


def use_samples(project: Project, samples: Samples, **changes: Any) -> Project:
    """Adopt what `resampled` gave for the same changes."""
    if samples.dataset is not project.dataset:  # other data was opened meanwhile
        return project
    if len(samples.rows(Part.VALIDATION)) == 0:
        changes["patience"] = None
    return under_settings(project, project.settings.changed(**changes), samples)


def under_settings(project: Project, settings: Settings, samples: Samples | None = None) -> Project:
    changed = {name for name, value in settings if value != getattr(project.settings, name)}
    if not changed:
        return project
    if not changed & (DATA_SETTINGS | SHAPE_SETTINGS | START_SETTINGS):
        return replace(project, settings=settings, run=project.run and project.run.reopened(settings))

    if samples is None:
        samples = resampled(project, **dict(settings)) if changed & DATA_SETTINGS else project.samples
    shape = shape_for(samples, settings)
    same_start = shape == project.start.shape and not changed & START_SETTINGS
    start = project.start if same_start else draw_network(shape, settings)
    return Project(Targets.of(samples, settings), settings, start, previous=restart(project).previous)
