"""What the network diagram shows of one phase: the number in each unit, and what travels along each link."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.learning.network import Shape
from workbench.learning.trace import Trace
from workbench.project.working.notation import Step

_MOST_LINKS = 70


class Lit(NamedTuple):
    """A layer's units."""

    symbol: str
    numbers: Floats
    strengths: Floats
    """From −1 to 1."""
    is_current: bool


class Links(NamedTuple):
    """The strongest links into a layer, by their places in its matrix."""

    layer: int
    units: Indices
    columns: Indices
    strengths: Floats
    is_current: bool


@dataclass(frozen=True, eq=False)
class Flow:
    shape: Shape
    layers: dict[int, Lit]
    links: list[Links]
    direction: int
    """1 forward, −1 back, or 0."""
    caption: str


def flow_of(trace: Trace, step: Step) -> Flow:
    shape, (kind, layer) = trace.before.shape, step
    last = shape.layers[-1]
    if kind in ("blame", "change"):
        return blame_flow(trace, trace.signals.deltas, layer) if kind == "blame" else _change_flow(trace, layer)
    reached = layer if kind in ("inputs", "forward") else last
    signals = trace.afterwards if kind == "after" else trace.signals
    layers = _outputs(signals.outputs, range(reached + 1), reached)
    if kind == "error":
        misses = trace.desired - signals.outputs[-1]
        layers[last] = Lit("e", misses, np.tanh(2 * misses), is_current=True)
    links = []
    for into in range(1, reached + 1) if kind == "forward" else ():
        products = trace.before.matrices[into - 1] * trace.inputs_of(into)
        links.append(_strongest(into, products, np.abs(products).max(), into == layer))
    captions = {
        "inputs": "the inputs x",
        "forward": "link widths: w·x",
        "error": "e = d − o",
        "after": "the new outputs",
    }
    return Flow(shape, layers, links, int(kind == "forward"), captions[kind])


def blame_flow(trace: Trace, deltas: tuple[Floats, ...], reached: int, *, all_at_once: bool = False) -> Flow:
    """Back as far as a layer. All layers share one scale, so blame that fades is seen to fade."""
    shape = trace.before.shape
    reached = max(reached, trace.trained_layers[0])
    shares, links = _shares(trace, deltas), []
    scale = max(np.abs(matrix).max() for matrix in _shares(trace, trace.signals.deltas).values())
    for into in range(reached + 1, shape.layers[-1] + 1):
        for source in (one for one in shape.sources(into) if one >= reached):
            along, columns = np.zeros_like(shares[into]), shape.columns_from(source, into)
            along[:, columns] = shares[into][:, columns]
            links.append(_strongest(into, along, scale, all_at_once or source == reached))
    layers = _outputs(trace.signals.outputs, range(reached), -1) | _deltas(trace, deltas, reached, all_at_once)
    return Flow(shape, layers, links, -1, "link widths: w·δ" if links else "the output's δ")


def _shares(trace: Trace, deltas: tuple[Floats, ...]) -> dict[int, Floats]:
    shape = trace.before.shape
    shares = {into: trace.before.matrices[into - 1] * deltas[into][:, None] for into in trace.trained_layers}
    for into, matrix in shares.items():  # only what reaches a hidden unit is blame
        matrix[:, : 1 + shape.sizes[0] * (0 in shape.sources(into))] = 0
    return shares


def _change_flow(trace: Trace, layer: int) -> Flow:
    changes = trace.changes[layer - 1]
    links = [_strongest(layer, changes, np.abs(changes).max(), is_current=True)]
    layers = _outputs(trace.signals.outputs, range(layer), layer - 1) | _deltas(
        trace, trace.signals.deltas, layer, False
    )
    return Flow(trace.before.shape, layers, links, 0, "link widths: Δw")


def _outputs(outputs: tuple[Floats, ...], layers: range, current: int) -> dict[int, Lit]:
    return {one: Lit("o" if one else "x", outputs[one], np.tanh(outputs[one]), one == current) for one in layers}


def _deltas(trace: Trace, deltas: tuple[Floats, ...], first: int, all_current: bool) -> dict[int, Lit]:
    scale = max(np.abs(layer).max() for layer in trace.signals.deltas)
    return {
        one: Lit("δ", deltas[one], _eased(deltas[one], scale), all_current or one == first)
        for one in trace.trained_layers
        if one >= first
    }


def _strongest(layer: int, amounts: Floats, scale: float, is_current: bool) -> Links:
    sizes = np.nan_to_num(np.abs(amounts)).ravel()
    places = np.argpartition(-sizes, _MOST_LINKS)[:_MOST_LINKS] if len(sizes) > _MOST_LINKS else np.arange(len(sizes))
    places = places[np.argsort(sizes[places])]
    units, columns = np.divmod(places[sizes[places] > 0], amounts.shape[1])
    return Links(layer, units, columns, _eased(amounts[units, columns], scale), is_current)


def _eased(amounts: Floats, scale: float) -> Floats:
    """By the square root, so that small ones can still be told apart."""
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(np.sign(amounts) * np.sqrt(np.abs(amounts) / (scale or 1.0)))
