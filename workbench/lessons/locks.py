"""What a step may keep the student from changing."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from workbench.data.dataset import Column
from workbench.project.edits import SHAPE_SETTINGS, START_SETTINGS
from workbench.project.project import Project

Lock = Literal["data", "layers", "weights", "start", "rule", "rate", "decision", "settings", "training", "tab"]
LOCKS: dict[Lock, str] = {
    "data": "the data",
    "layers": "the layers",
    "weights": "setting weights by hand",
    "start": "the starting weights",
    "rule": "the rule",
    "rate": "the rate",
    "decision": "the decision rule",
    "settings": "the other settings",
    "training": "training",
    "tab": "the other tabs",
}
_SETTINGS: dict[Lock, Collection[str]] = {
    "data": ("split", "split_seed"),
    "layers": SHAPE_SETTINGS,
    "start": START_SETTINGS,
    "rule": ("rule",),
    "rate": ("rate", "decay", "decay_rate"),
    "decision": ("decision", "margin"),
}
_FOLLOW_THE_RULE = {"activation", "output_activation"}


def lock_on(setting: str) -> Lock:
    """Train raises the epochs by itself, so they go with training."""
    others: Lock = "training" if setting == "epochs" else "settings"
    return next((lock for lock, names in _SETTINGS.items() if setting in names), others)


def broken(locks: Collection[Lock], before: Project, after: Project) -> Lock | None:
    """The first of the locks that forbids going from one project to the other."""
    if not locks:
        return None
    changed = {name for name, value in after.settings if value != getattr(before.settings, name)} - {"epochs"}
    touched = set(map(lock_on, changed - _FOLLOW_THE_RULE if "rule" in changed else changed))
    if "data" in locks and not (after.samples.input_names == before.samples.input_names and same_rows(before, after)):
        touched.add("data")
    if "weights" in locks and _set_by_hand(before, after):
        touched.add("weights")
    if _updates(after) > _updates(before):
        touched.add("training")
    return next((lock for lock in LOCKS if lock in locks and lock in touched), None)


def same_rows(given: Project, work: Project) -> bool:
    """Whether `work` has the same samples, targets and split. It may leave inputs out, and derive new ones."""
    if work.samples is given.samples:
        return True
    ours, theirs = given.dataset, work.dataset
    inputs = {column.name: column for column in ours.given}
    return (
        np.array_equal(given.samples.parts, work.samples.parts)
        and len(ours.targets) == len(theirs.targets)
        and all(map(_same_values, ours.targets, theirs.targets, strict=True))
        and all(one.name in inputs and _same_values(inputs[one.name], one) for one in theirs.given)
        and np.allclose(work.samples.encode_new(theirs.given), work.samples.inputs, equal_nan=True)
    )


def _same_values(one: Column, other: Column) -> bool:
    """Generated data differs in its last digits between processors."""
    same_kind = (one.kind, one.categories) == (other.kind, other.categories)
    values = one.values, other.values
    return same_kind and (np.array_equal(*values) or np.allclose(*values, 1e-9, 1e-12, equal_nan=True))


def _updates(project: Project) -> int:
    return project.run.updates if project.run else 0


def _set_by_hand(before: Project, after: Project) -> bool:
    if not (before.own_weights and after.own_weights and before.start.shape == after.start.shape):
        return after.own_weights and not before.own_weights
    pairs = [(before.start, after.start)] + [(before.network, after.network)] * (_updates(before) == _updates(after))
    return not all(np.array_equal(one.packed, other.packed) for one, other in pairs)
