"""What keeps blame from a network's units, as it stands."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats
from workbench.learning import kernels
from workbench.learning.course import affordable_rows, blame_of
from workbench.learning.kernels import records
from workbench.learning.network import Network, Unit
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets

STARVED = 0.01
"""Of the output layer's mean |δ|."""
FLAT = 0.05
"""A unit whose slope is under this share of its steepest lets next to no blame through."""
NEARLY_ALL = 0.95
_SIGMOIDS = {"logistic": 0.25, "bipolar-sigmoid": 0.5, "tanh": 1.0}
STEEPEST = _SIGMOIDS | {"relu": 1.0, "linear": 1.0}
_STUCK_SHARE = 0.05

Kind = Literal["starved", "identical", "dead", "saturated", "stuck"]


class Ailment(NamedTuple):
    """`stuck` is an output unit that is saturated at the wrong end."""

    kind: Kind
    units: tuple[Unit, ...]
    rows: int
    """How many training rows were looked at."""
    share: float = 0.0
    """If starved: the first layer's mean |δ| over the output layer's."""


def ailments_of(network: Network, targets: Targets, settings: Settings) -> list[Ailment]:
    """One of each kind at most."""
    if settings.rule not in GRADIENT_RULES:
        return []
    shape = network.shape
    rows, last = affordable_rows(targets.samples, shape, 2000), shape.layers[-1]
    found: dict[Kind, list[Unit]] = {"identical": [], "dead": [], "saturated": [], "stuck": []}

    def note(kind: Kind, layer: int, marks: NDArray[np.bool_]) -> None:
        found[kind] += [Unit(layer, number) for number in np.flatnonzero(marks).tolist()]

    with np.errstate(all="ignore"):
        for layer, (_, outputs) in enumerate(network.respond_from(1, targets.samples.inputs, rows), 1):
            activation = shape.activations[layer - 1]
            if layer < last:
                found["identical"] += _twins(network, layer)
            if activation == "relu":
                note("dead", layer, outputs.max(axis=0) <= 0)
            elif activation in _SIGMOIDS and layer < last:
                note("saturated", layer, _are_flat(outputs, activation).mean(axis=0) >= NEARLY_ALL)
            elif activation in _SIGMOIDS and settings.loss == "squared":
                wrong = np.abs(targets.desired(rows) - outputs) > 0.9 * (targets.high - targets.low)
                note("stuck", layer, (wrong & _are_flat(outputs, activation)).mean(axis=0) >= _STUCK_SHARE)
    others = [Ailment(kind, tuple(units), len(rows)) for kind, units in found.items() if units]
    return [*_starved(network, targets, settings, len(rows)), *others]


def _starved(network: Network, targets: Targets, settings: Settings, rows: int) -> Iterator[Ailment]:
    blame = blame_of(network, targets, settings)
    first, last = blame[0].mean(), blame[-1].mean()
    # Next to the outputs, a small δ has not vanished on the way. Only none at all is worth a word.
    if first < STARVED * last < np.inf and (len(blame) > 2 or first == 0):
        yield Ailment("starved", (Unit(1, int(blame[0].argmin())),), rows, float(first / last))


def _are_flat(outputs: Floats, activation: str) -> NDArray[np.bool_]:
    slopes = records.aligned_zeros(records.padded(outputs.size))
    slopes[: outputs.size] = outputs.ravel()
    kernels.load().slopes(records.code(records.Activation, activation), slopes)
    return slopes[: outputs.size].reshape(outputs.shape) < FLAT * STEEPEST[activation]


def _twins(network: Network, layer: int) -> list[Unit]:
    """Units with another's weights, both in and out: they get the same blame, and so stay alike."""
    shape, matrices = network.shape, network.matrices
    fed = [later for later in shape.layers if layer in shape.sources(later)]
    links = np.hstack([matrices[layer - 1], *(matrices[one - 1][:, shape.columns_from(layer, one)].T for one in fed)])
    alike: dict[bytes, list[Unit]] = {}
    for number, weights in enumerate(links.round(12) + 0.0):
        alike.setdefault(weights.tobytes(), []).append(Unit(layer, number))
    return [unit for units in alike.values() if len(units) > 1 for unit in units]
