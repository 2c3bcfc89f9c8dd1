"""The plain values that pass between Python and the compiled loops."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices

LANES = 8
"""Units are handled this many at a time, so every layer is padded to a multiple of it."""
BLOCK = 64
"""The most rows that go through the network together."""

Record = Any
Records = np.recarray[Any, Any]

Activation = IntEnum("Activation", "STEP SIGN LINEAR LOGISTIC BIPOLAR_SIGMOID TANH RELU SOFTMAX")
Rule = IntEnum("Rule", "PERCEPTRON ADALINE WIDROW_HOFF NORMALISED_LMS BACKPROP RPROP ADAM")
Decay = IntEnum("Decay", "NONE INVERSE EXPONENTIAL")
Decision = IntEnum("Decision", "STRICT LARGEST MARGIN")
Stop = IntEnum("Stop", "RUNNING EPOCHS NO_MISTAKES MSE_REACHED WEIGHTS_SETTLED PATIENCE DIVERGED", start=0)


def code(names: type[IntEnum], name: str) -> int:
    """The kernels' number for a setting's value."""
    return int(names[name.upper().replace("-", "_")])


# A verdict is a class's index, or one of these.
NONE_FIRED, SEVERAL_FIRED, TOO_CLOSE = -1, -2, -3

# The columns of a history row. Each class's own output, then each class's rival, follow them.
EPOCH, MISTAKES, LOWEST_MSE, HIGHEST_MSE, MSE, VALIDATION_MSE, ACCURACY, VALIDATION_ACCURACY = range(8)
CLASS_COLUMNS = 8

LAYER = np.dtype(
    [
        ("activation", np.int64),
        ("units", np.int64),
        ("column", np.int64),  # of its first unit, in a row of signals; the constant x₀ is just before
        ("source", np.int64),  # the column of the x₀ that feeds it; its other sources follow
        ("sources", np.int64),
        ("offset", np.int64),  # of its weights, which have a row for each source
        ("stride", np.int64),
    ]
)

PROGRESS = np.dtype(
    [
        ("epoch", np.int64),  # finished epochs; -1 until the starting weights have been scored
        ("learnt", np.int64),  # rows of this epoch
        ("scored", np.int64),
        ("gathered", np.int64),  # rows of the unfinished batch
        ("sample", np.int64),  # the row last learnt from
        ("updates", np.int64),
        ("remembered", np.int64),  # updates that the rule's memory has seen
        ("stop", np.int64),
        ("best_epoch", np.int64),
        ("recorded", np.int64),  # rows of history
        ("record_every", np.int64),
        ("astray", np.int64),  # whether an output was beyond the plan's tolerance, in the epoch last scored
        ("starting_mse", np.float64),
        ("lowest_mse", np.float64),  # since the last row of history
        ("highest_mse", np.float64),
    ]
)

# Each makes an example, from which the entry points take their one compiled signature.
Flat = Annotated[Floats, lambda: np.zeros(0)]
Table = Annotated[Floats, lambda: np.zeros((0, 0))]
Whole = Annotated[Indices, lambda: np.zeros(0, np.int64)]
Layers = Annotated[Records, lambda: np.zeros(0, LAYER)]
Progress = Annotated[Records, lambda: np.zeros(0, PROGRESS)]


class Net(NamedTuple):
    """A network at work. Each row of the last three holds one sample's values for all layers."""

    layers: Layers
    weights: Flat
    real: Flat  # 1 for each output unit, 0 for padding
    nets: Table
    outputs: Table
    deltas: Table


class Data(NamedTuple):
    inputs: Table
    labels: Whole  # each sample's row of `targets`
    targets: Table
    scored: Whole  # the training rows, then the validation rows
    order: Whole  # the training rows, as this epoch meets them
    order_epoch: Whole  # one number: the epoch that `order` is arranged for
    class_sizes: Flat  # among the training rows; empty for regression


class Judge(NamedTuple):
    """How outputs become a verdict."""

    decision: int
    margin: float
    middle: float
    by_net: bool


class Plan(NamedTuple):
    """The settings, as numbers. A stop that is switched off is negative."""

    rule: int
    cross_entropy: bool
    first_trained: int
    rate: float
    decay: int
    decay_rate: float
    momentum: float
    l2: float
    batch: int
    mean_gradient: bool
    plain_step: bool  # Δw = η·g and nothing else, so g can go straight into the weights
    shuffled: bool
    seed: int
    epochs: int
    stop_mse: float
    stop_change: float
    patience: int
    tolerance: float = -1.0  # for experiments: the run ends once no output is further from its target


class State(NamedTuple):
    """What a run carries along beside its weights. Arrays that the settings do not need are empty."""

    progress: Progress
    gradient: Flat
    memory: Table  # momentum's, Adam's or Rprop's; a row for each thing remembered about a weight
    sound_weights: Flat  # at the end of the last epoch
    best_weights: Flat
    tally: Flat  # the history row being added up
    latest: Flat
    best: Flat
    history: Table


def padded(units: int) -> int:
    return -(-units // LANES) * LANES


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line: a vector that straddles two lines loads at half speed."""
    size = int(np.prod(shape))
    spare = np.zeros(size + LANES)
    skip = -spare.ctypes.data % (8 * LANES) // 8
    return spare[skip : skip + size].reshape(shape)


def aligned_copy(values: Floats) -> Floats:
    copy = aligned_zeros(*values.shape)
    copy[...] = values
    return copy
