"""A saved project under the options of `train`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from workbench.errors import InputError
from workbench.learning.settings import Settings
from workbench.project import edits
from workbench.project.project import Project
from workbench.project.weights import load_weights

_STOPS = {"mse-reached": "stop_mse", "weights-settled": "stop_change", "patience": "patience"}
_NO_LEARNING = {"epochs", "decision", "margin", *_STOPS.values()}
_RESTART = "Add --restart (in Python, restart=True) to train again from the start."


def continued(project: Project, given: Mapping[str, Any], weights: Any = None, *, restart: bool = False) -> Project:
    """Only `restart` lets the options discard what has been learnt."""
    before = edits.restart(project) if restart else project
    if "epochs" in given:  # they are run in full, unless a stop is given too
        given = dict.fromkeys(_STOPS.values()) | dict(given)
    after = _edited(before, given, weights)
    if before.run is None or after is before:
        return after

    changed = {name for name, value in after.settings if value != getattr(before.settings, name)}
    if after.run is None:
        if np.array_equal(before.network.packed, before.start.packed):
            return after
        causes = sorted(changed & given.keys() - _NO_LEARNING) + ["weights"] * (weights is not None)
        names = " and ".join(name.replace("_", " ") for name in causes)
        raise InputError(f"Changing the {names} would discard the project's trained network. {_RESTART}")
    if after.stopped == "diverged" and changed - _NO_LEARNING:
        raise InputError(f"The project's run has diverged, and cannot go on. {_RESTART}")
    # More epochs do not undo another reason to stop.
    if before.stopped not in (None, "epochs") and changed <= _NO_LEARNING - {_STOPS.get(before.stopped or "")}:
        return replace(after, run=before.run)
    return after


def _edited(project: Project, given: Mapping[str, Any], weights: Any) -> Project:
    rule = Settings.of(dict(project.settings) | dict(given)).rule
    if rule != project.settings.rule:
        units = {name: given[name] for name in ("hidden", "activation", "output_activation") if name in given}
        project = edits.use_rule(project, rule, **units)
    project = edits.change(project, **given)
    return project if weights is None else load_weights(project, weights)
