"""The training error over two weights, with all the others held."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.learning import kernels
from workbench.learning.course import affordable_rows
from workbench.learning.decisions import decide
from workbench.learning.kernels.records import aligned_copy
from workbench.learning.network import Network, Response, Shape, Weight
from workbench.learning.rewinding import Progress
from workbench.learning.settings import Settings
from workbench.learning.targets import Targets

Pair = tuple[Weight, Weight]
_BUDGET = 3e9
"""Multiplications for a fine picture."""
_UNIT_COST = 30


def place_of(shape: Shape, weight: Weight) -> int:
    """Where a weight lies in `Network.packed`."""
    layer, (source_layer, source) = shape.table[weight.layer], shape.source_of(weight.layer, weight.column)
    row = 0 if source is None else shape.columns[source_layer] - layer.source + source
    return int(layer.offset + row * layer.stride + weight.unit)


def by_movement(start: Network, end: Network, layers: range, most: int) -> list[tuple[Weight, float]]:
    """The weights that have moved furthest. Of equals, the trained come first, and links before biases."""
    found = []
    for layer, moved in enumerate(end.shape.unpack(np.abs(end.packed - start.packed)), 1):
        flat = moved.ravel()
        least = np.partition(flat, -most)[-most] if len(flat) > most else 0.0
        for at in [*np.flatnonzero(flat > least), *np.flatnonzero(flat == least)[:most]]:
            found.append((Weight(layer, *divmod(int(at), moved.shape[1])), float(flat[at])))
    return sorted(found, key=lambda one: (-one[1], one[0].layer not in layers, *one[0][:2], not one[0].column))[:most]


def counts_mistakes(targets: Targets, settings: Settings) -> bool:
    return settings.rule == "perceptron" and bool(targets.classes)


class _Tail(NamedTuple):
    """A network that gives the same answers from other inputs, with the two weights at these places."""

    network: Network
    inputs: Floats
    pair: tuple[Weight, ...]


@dataclass(frozen=True, eq=False)
class Slice:
    targets: Targets
    settings: Settings
    rows: Indices
    side: int
    """How many points along each axis can be afforded."""
    tail: _Tail

    @classmethod
    def through(cls, network: Network, targets: Targets, settings: Settings, pair: Pair) -> Slice:
        shape, live = network.shape, _live_units(network.shape, pair)
        folded = _cost(2 + sum(len(live[one]) for one in live if _has_fixed_part(shape, live, one)), live)
        whole = shape.weight_count + _UNIT_COST * sum(shape.sizes[1:])
        cost = min(folded, whole)
        rows = affordable_rows(targets.samples, shape, int(np.clip(_BUDGET / cost / 48**2, 32, 1000)))
        finest = 240 if counts_mistakes(targets, settings) else 96  # steps cannot be smoothed over
        side = int(np.clip(np.sqrt(_BUDGET / cost / len(rows)), 12, finest))
        inputs = targets.samples.inputs[rows]
        tail = _fold(network, inputs, pair, live) if folded < whole else _Tail(network, inputs, pair)
        return cls(targets, settings, rows, side, tail)

    def errors(self, across: Floats, up: Floats, progress: Progress = lambda _: None) -> Floats:
        """The MSE, or the misclassified samples: a row for each of `up`."""
        network, inputs, pair = self.tail
        shape, respond, rows = network.shape, kernels.load().respond, np.arange(len(inputs))
        net = network.with_weights(aligned_copy(network.packed)).at_work()
        first, second = (place_of(shape, weight) for weight in pair)
        nets, outputs = np.empty((2, len(across), len(rows), shape.sizes[-1]))
        errors, desired = np.empty((len(up), len(across))), self.targets.desired(self.rows)
        with np.errstate(all="ignore"):
            for line, net.weights[second] in enumerate(up):
                for at, net.weights[first] in enumerate(across):
                    progress((line + at / len(across)) / len(up))
                    respond(net, inputs, rows, shape.columns[-1], nets[at], outputs[at])
                if counts_mistakes(self.targets, self.settings):
                    response = Response(nets.reshape(-1, shape.sizes[-1]), outputs.reshape(-1, shape.sizes[-1]))
                    verdicts = decide(response, self.settings).reshape(len(across), -1)
                    errors[line] = np.sum(verdicts != self.targets.labels[self.rows], axis=1)
                else:
                    outputs -= desired
                    errors[line] = np.einsum("asu,asu->a", outputs, outputs) / desired.size
        return errors


Live = dict[int, list[int]]


def _live_units(shape: Shape, pair: Pair) -> Live:
    """By layer, the units that the two weights can change, and all the outputs."""
    live: Live = {}
    for layer in shape.layers:
        if layer == shape.layers[-1] or any(source in live for source in shape.sources(layer)):
            live[layer] = list(range(shape.sizes[layer]))
        elif own := {weight.unit for weight in pair if weight.layer == layer}:
            live[layer] = sorted(own)
    return live


def _has_fixed_part(shape: Shape, live: Live, layer: int) -> bool:
    return any(len(live.get(source, ())) < shape.sizes[source] for source in shape.sources(layer))


def _cost(inputs: int, live: Live) -> int:
    sizes = [inputs, *map(len, live.values())]
    return sum(size * (1 + sum(sizes[:layer]) + _UNIT_COST) for layer, size in enumerate(sizes) if layer)


def _fold(network: Network, inputs: Floats, pair: Pair, live: Live) -> _Tail:
    """Only the live units are kept. What the others add to each net is worked out once, and becomes an input."""
    shape = network.shape
    outputs = [inputs, *(response.outputs for response in network.respond_from(1, inputs))]
    fixed = [layer for layer in live if _has_fixed_part(shape, live, layer)]
    given = np.zeros((len(inputs), 2 + sum(len(live[layer]) for layer in fixed)))
    activations = tuple(shape.activations[layer - 1] for layer in live)
    small = Shape((given.shape[1], *map(len, live.values())), activations, shortcuts=True)
    matrices, moved, filled = [], {}, 2
    for place, (layer, units) in enumerate(live.items(), 1):
        matrix, rest = np.zeros(small.matrix_shape(place)), network.matrices[layer - 1][units]
        kept = {0: 0}  # from each column that stays a link to its new place
        for earlier, source in enumerate(live, 1):
            if source in shape.sources(layer):
                old, new = shape.columns_from(source, layer).start, small.columns_from(earlier, place).start
                kept |= {old + unit: new + at for at, unit in enumerate(live[source])}
        matrix[:, list(kept.values())], rest[:, list(kept)] = rest[:, list(kept)], 0.0
        x = np.hstack([np.ones((len(inputs), 1)), *(outputs[source] for source in shape.sources(layer))])
        for which, weight in enumerate(pair):
            if weight.layer == layer:
                moved[which] = Weight(place, units.index(weight.unit), kept.get(weight.column, 1 + which))
                given[:, which], rest[moved[which].unit, weight.column] = x[:, weight.column], 0.0
        if layer in fixed:
            given[:, filled : filled + len(units)] = np.einsum("si,ui->su", x, rest)
            matrix[range(len(units)), 1 + filled + np.arange(len(units))] = 1.0
            filled += len(units)
        matrices.append(matrix)
    return _Tail(Network(small, small.pack(matrices)), given, (moved[0], moved[1]))


def contours(heights: Floats, across: Floats, up: Floats, levels: Floats) -> Floats:
    """Points (x, y), each two of which are the ends of a piece of contour."""
    grid = np.dstack([*np.meshgrid(across, up), heights])
    starts = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)  # round each cell
    starts, ends = starts.reshape(-1, 3), np.roll(starts, -1, axis=2).reshape(-1, 3)
    pieces = []
    for level in levels:
        crossed = (starts[:, 2] < level) != (ends[:, 2] < level)
        start, end = starts[crossed], ends[crossed]
        pieces.append((start + (end - start) * (level - start[:, 2:]) / (end[:, 2:] - start[:, 2:]))[:, :2])
    return np.concatenate(pieces)
