"""The learning rules. Every one is Δw = η·δ·x; they differ only in δ.

Each function handles the first `rows` samples in the network's signals: one for sample-by-sample
learning, more for a batch. `load` takes a vector of neighbouring units at once.
"""

import math

from workbench.data.dataset import Floats, Indices
from workbench.learning.kernels.activations import activate, slope_of, softmax
from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.products import Matrix, add_dot_products, multiply, row, transposed
from workbench.learning.kernels.records import LANES, Activation, Data, Net, Plan, Record, Rule
from workbench.learning.kernels.vectors import Pointer, filled, load, pointer, store, total, where


@inlined
def signals(values: Floats, column: int) -> Matrix:
    """Nets, outputs or deltas from `column` on, with a row for each sample."""
    return Matrix(pointer(values, column), values.shape[1], 1)


@inlined
def weights_into(layer: Record, weights: Floats) -> Matrix:
    """A row for each source, the bias first, and a column for each unit."""
    return Matrix(pointer(weights, layer.offset), layer.stride, 1)


@inlined
def desired(data: Data, sample: int) -> Pointer:
    return pointer(data.targets, data.labels[sample] * data.targets.shape[1])


@inlined
def present(net: Net, inputs: Floats, samples: Indices, first: int, rows: int) -> None:
    """Put `rows` of the samples, from the `first` on, into the input layer."""
    count = inputs.shape[1]
    whole = count - count % LANES
    for r in range(rows):
        x, layer = pointer(inputs, samples[first + r] * count), row(signals(net.outputs, LANES), r)
        for i in range(0, whole, LANES):
            store(layer, i, load(x, i))
        for i in range(whole, count):
            layer[i] = x[i]


@compiled
def _settle_ties(nets: Matrix, x: Matrix, w: Matrix, rows: int, sources: int, units: int) -> None:
    """A net that is 0 but for rounding becomes exactly 0, as on paper."""
    for r in range(rows):
        for j in range(0, units, LANES):
            size = filled(1.0)
            for i in range(sources):
                size += abs(row(x, r)[i] * load(row(w, i), j))
            net = load(row(nets, r), j)
            store(row(nets, r), j, where(abs(net) <= 1e-12 * size, 0.0, net))


@inlined
def forward(net: Net, rows: int) -> None:
    """net = w₀ + Σ wᵢxᵢ and o = f(net), layer by layer."""
    for index in range(1, len(net.layers)):
        layer = net.layers[index]
        x, w = signals(net.outputs, layer.source), weights_into(layer, net.weights)
        nets, outputs = signals(net.nets, layer.column), signals(net.outputs, layer.column)
        multiply(nets, x, w, rows, layer.sources, layer.units, 1.0, False)
        if layer.activation == Activation.STEP or layer.activation == Activation.SIGN:
            _settle_ties(nets, x, w, rows, layer.sources, layer.units)
        if layer.activation == Activation.SOFTMAX:
            softmax(outputs, nets, pointer(net.real, 0), rows, layer.units)
        else:
            activate(layer.activation, outputs, nets, rows, layer.units)


@inlined
def _squared_length(net: Net, r: int) -> float:
    """‖x‖² of what feeds the output layer, x₀ included."""
    last = len(net.layers) - 1
    length = 1.0
    for index in range(last):
        layer = net.layers[index]
        if layer.column > net.layers[last].source:
            for i in range(layer.column, layer.column + layer.units):
                length += net.outputs[r, i] ** 2
    return length


@inlined
def output_deltas(net: Net, plan: Plan, r: int, targets: Pointer) -> bool:
    """δ of each output unit for sample r. Says whether a perceptron made a mistake on it."""
    layer = net.layers[len(net.layers) - 1]
    nets = row(signals(net.nets, layer.column), r)
    outputs = row(signals(net.outputs, layer.column), r)
    deltas = row(signals(net.deltas, layer.column), r)

    shared = 0.0  # the term that all the units' deltas have in common
    if plan.rule == Rule.WIDROW_HOFF:
        shared = math.sqrt(_squared_length(net, r))
    elif plan.rule == Rule.NORMALISED_LMS:
        shared = _squared_length(net, r)
    elif layer.activation == Activation.SOFTMAX and not plan.cross_entropy:
        for k in range(layer.units):
            shared += (targets[k] - outputs[k]) * outputs[k]

    mistake = False
    for k in range(0, layer.units, LANES):
        d, o, s = load(targets, k), load(outputs, k), load(nets, k)
        if plan.rule == Rule.PERCEPTRON:
            delta = where(d * s <= 0.0, d, 0.0) if layer.activation == Activation.SIGN else d - o
            mistake |= total(abs(delta) * load(net.real, k)) > 0.0
        elif plan.rule == Rule.ADALINE:
            delta = d - s
        elif plan.rule == Rule.WIDROW_HOFF or plan.rule == Rule.NORMALISED_LMS:
            delta = (d - s) / shared
        elif plan.cross_entropy:
            delta = d - o
        elif layer.activation == Activation.SOFTMAX:
            delta = o * (d - o - shared)
        else:
            delta = (d - o) * slope_of(layer.activation, o)
        store(deltas, k, delta * load(net.real, k))
    return mistake


@inlined
def hidden_deltas(net: Net, index: int, rows: int) -> None:
    """δⱼ = f′(netⱼ)·Σₖ wₖ,ⱼ·δₖ, over every unit k that unit j feeds."""
    layer = net.layers[index]
    deltas, outputs = signals(net.deltas, layer.column), signals(net.outputs, layer.column)
    for r in range(rows):
        for j in range(0, layer.units, LANES):
            store(row(deltas, r), j, filled(0.0))
    for later_index in range(index + 1, len(net.layers)):
        later = net.layers[later_index]
        if later.source < layer.column:
            w = Matrix(row(weights_into(later, net.weights), layer.column - later.source), later.stride, 1)
            add_dot_products(deltas, signals(net.deltas, later.column), w, rows, later.units, layer.units)
    for r in range(rows):
        for j in range(0, layer.units, LANES):
            slope = slope_of(layer.activation, load(row(outputs, r), j))
            store(row(deltas, r), j, slope * load(row(deltas, r), j))


@inlined
def add_delta_times_input(net: Net, index: int, rows: int, into: Floats, scale: float, add: bool) -> None:
    """Σ δ·x over the samples, for each weight of a layer."""
    layer = net.layers[index]
    x, deltas = signals(net.outputs, layer.source), signals(net.deltas, layer.column)
    multiply(weights_into(layer, into), transposed(x), deltas, layer.sources, rows, layer.units, scale, add)
