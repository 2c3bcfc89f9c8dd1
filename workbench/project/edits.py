"""Edits to the settings and the run. `layers` and `weights` have the others.

Each edit takes a project and gives the next, or raises `InputError`. One that changes nothing gives the same object.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from workbench.data.dataset import Part
from workbench.data.revision import NEW
from workbench.data.samples import Samples
from workbench.learning.network import Network
from workbench.learning.settings import GRADIENT_RULES, LAST_EPOCH, Settings
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.suggest import suggest
from workbench.learning.surgery import Origin, carried_over, with_biases, with_frozen_of, with_shared_unit_split
from workbench.learning.targets import Targets
from workbench.project.data_edits import adopt
from workbench.project.project import Project

DATA_SETTINGS = frozenset({"split", "split_seed", "scale"})
START_SETTINGS = frozenset({"start", "start_range", "seed"})
"""Changing either of these two kinds starts the run again."""
SHAPE_SETTINGS = frozenset({"hidden", "activation", "output_activation", "shortcuts", "share_unit", "bias"})


def restart(project: Project) -> Project:
    """Back to the starting weights. The run so far stays on the plot, to compare with."""
    if project.run is None:
        return project
    return _refitted(replace(project, run=None, previous=project.latest_history))


def _refitted(project: Project) -> Project:
    """A scaling that was held through edits to the data ends with the run."""
    old = project.samples
    return adopt(project, Samples.fitted(old.dataset, old.parts, old.scale)) if old.held else project


def with_time_to_adapt(project: Project) -> Project:
    """Epochs enough for a run to learn from samples that have just arrived."""
    if project.run is None:
        return project
    more = int(np.clip(100_000 // len(project.samples.rows(Part.TRAIN)), 2, 200))
    enough = min(more * (project.run.epoch // more + 2), LAST_EPOCH)
    return change(project, epochs=enough) if project.settings.epochs < project.run.epoch + more else project


def new_start(project: Project) -> Project:
    start = "scaled" if project.settings.start == "zeros" else project.settings.start
    return change(project, seed=(project.settings.seed + 1) % 2**32, start=start)


def change(project: Project, **changes: Any) -> Project:
    """Change some settings. An error that the new units cannot have goes back to squared."""
    settings = Settings.of(dict(project.settings) | changes)
    if "loss" not in changes and settings.why_unused("loss"):
        settings = settings.changed(loss="squared")
    settings.check()
    return under_settings(project, settings)


def use_rule(project: Project, rule: str, **units: Any) -> Project:
    """Another rule, with the units and the rate that go with it."""
    settings, _ = suggest(project.samples, kept_under(project, rule) | {"rule": rule} | units)
    return under_settings(restart(project), settings)


def kept_under(project: Project, rule: str) -> dict[str, Any]:
    """The settings that carry over to another rule.

    A rule that trains one layer drops random hidden layers, which would hide what one layer cannot do.
    """
    old = project.settings
    kept = {*DATA_SETTINGS, *START_SETTINGS, "hidden", "shortcuts", "share_unit", "bias", "order", "margin"}
    if old.rule in GRADIENT_RULES and rule in GRADIENT_RULES:  # these suit the same units
        kept |= {"activation", "output_activation", "loss", "decision"}
    elif old.rule in GRADIENT_RULES and not project.own_weights:
        kept.remove("hidden")
    return {name: getattr(old, name) for name in kept}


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


def under_settings(
    project: Project, settings: Settings, samples: Samples | None = None, hidden: Sequence[Origin | None] | None = None
) -> Project:
    """Keeps every weight that still has a place, and the run too unless its layers or its ground have changed.

    `hidden` says where each hidden layer was; by default, layers keep their places and lose or gain their last units.
    """
    changed = {name for name, value in settings if value != getattr(project.settings, name)}
    if not changed:
        return project
    if changed <= {"decision", "margin"}:  # how the outputs are read has no bearing on learning
        return replace(project, settings=settings)
    if not changed & (DATA_SETTINGS | SHAPE_SETTINGS | START_SETTINGS):
        return replace(project, settings=settings, run=project.run and project.run.reopened(settings))

    if samples is None:
        samples = resampled(project, **dict(settings)) if changed & DATA_SETTINGS else project.samples
    targets, fresh = Targets.of(samples, settings), draw_network(shape_for(samples, settings), settings)
    origins = _origins(project, targets, settings, hidden)

    def reshaped(network: Network, *, trained: bool) -> Network:
        if project.dataset.classes and project.targets.units == 1:
            network = with_shared_unit_split(network)
        network = carried_over(network, fresh, origins, quietly=trained)
        return with_biases(network, on=settings.bias) if "bias" in changed or not settings.bias else network

    start, own_weights = reshaped(project.start, trained=False), project.own_weights
    # Random weights are drawn again to suit their new units, as the command line would draw them.
    if changed & START_SETTINGS or (
        not own_weights and ("rule" in changed or not changed & {"hidden", *DATA_SETTINGS})
    ):
        start, own_weights = with_frozen_of(start, fresh), False
    if (
        project.run
        and not changed & (DATA_SETTINGS | START_SETTINGS)
        and len(origins) == len(project.start.shape.sizes)
    ):
        run = project.run.with_network(reshaped(project.run.network, trained=True), settings)
        return Project(targets, settings, start, run, project.previous, own_weights, project.notebook)
    return _refitted(Project(targets, settings, start, None, project.latest_history, own_weights, project.notebook))


def _origins(
    project: Project, targets: Targets, settings: Settings, hidden: Sequence[Origin | None] | None
) -> list[Origin | None]:
    def by_name(layer: int, before: Sequence[str], now: Sequence[str]) -> Origin:
        places = {name: index for index, name in enumerate(before)}
        return Origin(
            layer, np.arange(len(now)) if before == now else np.array([places.get(name, NEW) for name in now])
        )

    sizes = project.settings.hidden
    if hidden is None:
        hidden = [
            Origin(layer, np.where(np.arange(units) < sizes[layer - 1], np.arange(units), NEW))
            if layer <= len(sizes)
            else None
            for layer, units in enumerate(settings.hidden, 1)
        ]
    inputs = by_name(0, project.samples.input_names, targets.samples.input_names)
    return [inputs, *hidden, by_name(len(sizes) + 1, project.dataset.classes or targets.names, targets.names)]
