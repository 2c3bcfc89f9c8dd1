"""Each activation f(net), and its slope f′(net) written in terms of its output."""

import math

from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.products import Matrix, row
from workbench.learning.kernels.records import LANES, Activation
from workbench.learning.kernels.vectors import (
    Pointer,
    Vector,
    filled,
    load,
    power_of_two,
    store,
    total,
    where,
)

_LOG2_E = 1 / math.log(2)
# ln 2 in two parts, so that n·ln 2 is exact in the first.
_LN2_HIGH, _LN2_LOW = 0.693145751953125, 1.4286068203094173e-06
_ROUNDER = 1.5 * 2.0**52  # adding this and taking it away again rounds to a whole number


@inlined
def _exponential(x: Vector) -> tuple[Vector, Vector, Vector]:
    """(s, even, odd) with eˣ = s·(even + odd) / (even − odd), to within 10⁻¹⁵.

    s is a power of two and the fraction is the [5/5] Padé approximant of the rest. Leaving it undivided
    lets each sigmoid get by with a single division.
    """
    x = where(x < -700.0, -700.0, where(x > 700.0, 700.0, x))
    n = (x * _LOG2_E + _ROUNDER) - _ROUNDER
    r = (x - n * _LN2_HIGH) - n * _LN2_LOW
    r2 = r * r
    return (
        power_of_two(n),
        1.0 + r2 * (1 / 9 + r2 * (1 / 1008)),
        r * (1 / 2 + r2 * (1 / 72 + r2 * (1 / 30240))),
    )


@inlined
def _logistic(net: Vector) -> Vector:
    s, even, odd = _exponential(net)
    return s * (even + odd) / (s * (even + odd) + (even - odd))


@inlined
def _bipolar_sigmoid(net: Vector) -> Vector:
    """2·logistic(net) − 1, arranged so that nothing cancels near 0."""
    s, even, odd = _exponential(net)
    return ((s - 1.0) * even + (s + 1.0) * odd) / ((s + 1.0) * even + (s - 1.0) * odd)


@inlined
def output_of(activation: int, net: Vector) -> Vector:
    if activation == Activation.LOGISTIC:
        return _logistic(net)
    if activation == Activation.TANH:
        return _bipolar_sigmoid(2.0 * net)
    if activation == Activation.BIPOLAR_SIGMOID:
        return _bipolar_sigmoid(net)
    if activation == Activation.RELU:
        return where(net <= 0.0, 0.0, net)
    if activation == Activation.STEP:
        return where(net >= 0.0, 1.0, 0.0)
    if activation == Activation.SIGN:
        return where(net >= 0.0, 1.0, -1.0)
    return net


@inlined
def slope_of(activation: int, output: Vector) -> Vector:
    if activation == Activation.LOGISTIC:
        return output * (1.0 - output)
    if activation == Activation.TANH:
        return 1.0 - output * output
    if activation == Activation.BIPOLAR_SIGMOID:
        return 0.5 * (1.0 - output * output)
    if activation == Activation.RELU:
        return where(output > 0.0, 1.0, 0.0)
    return filled(1.0)


@compiled
def softmax(outputs: Matrix, nets: Matrix, real: Pointer, rows: int, units: int) -> None:
    for sample in range(rows):
        net, output = row(nets, sample), row(outputs, sample)
        largest = net[0]
        for k in range(1, units):
            largest = max(largest, net[k])
        sums = filled(0.0)
        for k in range(0, units, LANES):
            s, even, odd = _exponential(load(net, k) - largest)
            powers = load(real, k) * s * (even + odd) / (even - odd)
            store(output, k, powers)
            sums += powers
        share = 1.0 / total(sums)
        for k in range(0, units, LANES):
            store(output, k, load(output, k) * share)


@compiled
def activate(activation: int, outputs: Matrix, nets: Matrix, rows: int, units: int) -> None:
    for sample in range(rows):
        for j in range(0, units, LANES):
            store(row(outputs, sample), j, output_of(activation, load(row(nets, sample), j)))
