"""From a batch's gradient to a change of weights: with momentum, by Adam, or by Rprop."""

import math

from workbench.data.dataset import Floats
from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.records import LANES, Decay, Plan, Record, Rule
from workbench.learning.kernels.vectors import Vector, load, pointer, sqrt, store, where


@inlined
def rate_in(plan: Plan, epoch: int) -> float:
    if plan.decay == Decay.INVERSE:
        return plan.rate / (1.0 + plan.decay_rate * epoch)
    if plan.decay == Decay.EXPONENTIAL:
        return plan.rate * math.exp(-plan.decay_rate * epoch)
    return plan.rate


@inlined
def _recall(memory: Floats, slot: int, at: int) -> Vector:
    return load(pointer(memory, slot * memory.shape[1]), at)


@inlined
def _remember(memory: Floats, slot: int, at: int, value: Vector) -> None:
    # A fading memory would sink into the denormal numbers, which some processors handle 100 times slower.
    store(pointer(memory, slot * memory.shape[1]), at, where(abs(value) < 1e-290, 0.0, value))


@inlined
def _momentum_change(g: Vector, rate: float, momentum: float, memory: Floats, at: int) -> Vector:
    change = rate * g + momentum * _recall(memory, 0, at)
    _remember(memory, 0, at, change)
    return change


@inlined
def _adam_change(g: Vector, rate: float, unbias: tuple[float, float], memory: Floats, at: int) -> Vector:
    mean = 0.9 * _recall(memory, 0, at) + 0.1 * g
    square = 0.999 * _recall(memory, 1, at) + 0.001 * g * g
    _remember(memory, 0, at, mean)
    _remember(memory, 1, at, square)
    return rate * unbias[0] * mean / (sqrt(unbias[1] * square) + 1e-8)


@inlined
def _rprop_change(g: Vector, first: bool, memory: Floats, at: int) -> Vector:
    direction = where(g > 0.0, 1.0, where(g < 0.0, -1.0, 0.0))
    agreement = direction * _recall(memory, 0, at)
    size = _recall(memory, 1, at) + (0.1 if first else 0.0)
    size = size * where(agreement > 0.0, 1.2, where(agreement < 0.0, 0.5, 1.0))
    size = where(size > 50.0, 50.0, where(size < 1e-6, 1e-6, size))
    # After jumping over a minimum, take the last step back, and do not count the turn twice.
    change = where(agreement < 0.0, 0.0 - _recall(memory, 2, at), direction * size)
    _remember(memory, 0, at, where(agreement < 0.0, 0.0, direction))
    _remember(memory, 1, at, size)
    _remember(memory, 2, at, change)
    return change


@compiled
def step(
    layer: Record,
    weights: Floats,
    free: Floats,
    gradient: Floats,
    memory: Floats,
    plan: Plan,
    rate: float,
    share: float,
    number: int,
) -> None:
    """Change a layer's free weights by g − λw, where g is `share` of the gradient. Steps count from 1."""
    unbias = (1.0, 1.0)
    if plan.rule == Rule.ADAM:
        unbias = (1.0 / (1.0 - math.pow(0.9, number)), 1.0 / (1.0 - math.pow(0.999, number)))
    for source in range(layer.sources):
        l2 = plan.l2 if source > 0 else 0.0  # never on biases
        start = layer.offset + source * layer.stride
        for at in range(start, start + layer.units, LANES):
            w = load(weights, at)
            g = share * load(gradient, at) - l2 * w
            if plan.rule == Rule.ADAM:
                change = _adam_change(g, rate, unbias, memory, at)
            elif plan.rule == Rule.RPROP:
                change = _rprop_change(g, number == 1, memory, at)
            else:
                change = _momentum_change(g, rate, plan.momentum, memory, at)
            store(weights, at, where(load(free, at) > 0.0, w + change, w))
