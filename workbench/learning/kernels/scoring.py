"""From outputs to verdicts, and to the figures that are plotted."""

import math

from workbench.data.dataset import Floats
from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.products import row
from workbench.learning.kernels.records import (
    ACCURACY,
    CLASS_COLUMNS,
    LANES,
    MSE,
    NONE_FIRED,
    SEVERAL_FIRED,
    TOO_CLOSE,
    VALIDATION_ACCURACY,
    VALIDATION_MSE,
    Data,
    Decision,
    Judge,
    Net,
)
from workbench.learning.kernels.rules import desired, signals
from workbench.learning.kernels.vectors import Pointer, filled, load, total

_ROUNDING = 1e-12  # so that 0.7 leads 0.5 by 0.2, as on paper


@compiled
def _leaders(nets: Pointer, units: int) -> tuple[int, int]:
    """The largest unit and the runner-up. No activation falls as net rises, so net ranks the outputs too."""
    first, second, first_net, second_net = 0, 0, nets[0], -math.inf
    for k in range(1, units):
        if nets[k] > first_net:
            first, first_net, second, second_net = k, nets[k], first, first_net
        elif nets[k] > second_net:
            second, second_net = k, nets[k]
    return first, second


@inlined
def verdict(judge: Judge, outputs: Pointer, nets: Pointer, units: int) -> tuple[int, int, int]:
    """The class or why there is none, with the largest unit and the runner-up."""
    margin = judge.margin - _ROUNDING if judge.decision == Decision.MARGIN else -math.inf
    if units == 1:
        lead = 2.0 * abs(nets[0] if judge.by_net else outputs[0] - judge.middle)
        return (int(outputs[0] >= judge.middle) if lead >= margin else TOO_CLOSE), 0, 0

    first, second = _leaders(nets, units)
    if judge.decision == Decision.STRICT:
        if outputs[second] >= judge.middle:
            return SEVERAL_FIRED, first, second
        return (first if outputs[first] >= judge.middle else NONE_FIRED), first, second

    net_lead = nets[first] - nets[second]
    lead = net_lead if judge.by_net else outputs[first] - outputs[second]
    clear = net_lead > _ROUNDING * abs(nets[first]) and lead >= margin
    return (first if clear else TOO_CLOSE), first, second


@inlined
def add_scores(net: Net, data: Data, judge: Judge, tally: Floats, first: int, rows: int) -> None:
    """Add the samples that have just gone forward, `data.scored` from the `first` on, to the tally."""
    layer = net.layers[len(net.layers) - 1]
    classes, training = len(data.class_sizes), first < len(data.order)
    squares, correct = filled(0.0), 0
    for r in range(rows):
        sample = data.scored[first + r]
        outputs = row(signals(net.outputs, layer.column), r)
        for k in range(0, layer.units, LANES):
            error = (load(desired(data, sample), k) - load(outputs, k)) * load(net.real, k)
            squares += error * error
        if classes == 0:
            continue
        label = data.labels[sample]
        decided, largest, runner_up = verdict(judge, outputs, row(signals(net.nets, layer.column), r), layer.units)
        correct += decided == label
        if training:
            tally[CLASS_COLUMNS + label] += outputs[min(label, layer.units - 1)]
            tally[CLASS_COLUMNS + classes + label] += outputs[runner_up if largest == label else largest]
    tally[MSE if training else VALIDATION_MSE] += total(squares) / layer.units
    tally[ACCURACY if training else VALIDATION_ACCURACY] += correct


@inlined
def any_astray(net: Net, data: Data, tolerance: float, first: int, rows: int) -> bool:
    """Whether any output for the samples that have just gone forward is further than this from its target."""
    layer = net.layers[len(net.layers) - 1]
    for r in range(rows):
        outputs, wanted = row(signals(net.outputs, layer.column), r), desired(data, data.scored[first + r])
        for k in range(layer.units):
            if abs(wanted[k] - outputs[k]) > tolerance:
                return True
    return False


@inlined
def average(data: Data, tally: Floats) -> None:
    """Turn the tally's sums into means. A mean over no rows is NaN."""
    training, classes = len(data.order), len(data.class_sizes)
    validation = len(data.scored) - training
    tally[MSE] /= training
    tally[ACCURACY] /= training
    tally[VALIDATION_MSE] /= validation
    tally[VALIDATION_ACCURACY] /= validation
    for label in range(classes):
        tally[CLASS_COLUMNS + label] /= data.class_sizes[label]
        tally[CLASS_COLUMNS + classes + label] /= data.class_sizes[label]
