"""What a unit really contributes, beside what its blame says that it does."""

from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.plane import at_most
from workbench.learning.decisions import decide
from workbench.learning.network import Network, Response, Unit
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets
from workbench.learning.trace import errors, signals_of

_MOST_WORK = 3e7
"""Rows × weights."""


class SwitchedOff(NamedTuple):
    """Means over each class's training rows; for regression, over all of them."""

    rows: int
    classes: Indices
    rise: Floats
    """Of the error E, with the unit's output held at 0."""
    foretold: Floats | None
    """The rise if E kept its slope: o·Σ w·δ."""
    right: tuple[Floats, Floats] | None
    """The accuracy before and after."""


def switch_off(network: Network, targets: Targets, settings: Settings, unit: Unit) -> SwitchedOff:
    shape, samples = network.shape, targets.samples
    rows = at_most(int(np.clip(_MOST_WORK / shape.weight_count, 64, 2000)), samples.rows(Part.TRAIN))
    before, matrices, blame = signals_of(network, targets, settings, rows), list(network.matrices), np.zeros(len(rows))
    for layer in (one for one in shape.layers if unit.layer in shape.sources(one)):
        column = shape.columns_from(unit.layer, layer).start + unit.number
        blame += np.einsum("su,u->s", before.deltas[layer], matrices[layer - 1][:, column])
        matrices[layer - 1] = matrices[layer - 1].copy()
        matrices[layer - 1][:, column] = 0
    after = signals_of(network.with_weights(shape.pack(matrices)), targets, settings, rows)

    labels = samples.labels[rows] if targets.classes else np.zeros(len(rows), np.int64)
    classes, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)

    def means(values: Floats) -> Floats:
        return np.bincount(groups, values) / sizes

    rise = errors(settings, targets.desired(rows), after) - errors(settings, targets.desired(rows), before)
    foretold = means(blame * before.outputs[unit.layer][:, unit.number]) if settings.rule in GRADIENT_RULES else None
    if not targets.classes:
        return SwitchedOff(len(rows), classes, means(rise), foretold, None)
    was, now = (
        means(1.0 * (decide(Response(one.nets[-1], one.outputs[-1]), settings) == labels)) for one in (before, after)
    )
    return SwitchedOff(len(rows), classes, means(rise), foretold, (was, now))
