"""The entry points: learn and score epoch after epoch, or just answer."""

from workbench.data.dataset import Indices
from workbench.learning.kernels import rules, scoring, stopping
from workbench.learning.kernels.activations import slope_of
from workbench.learning.kernels.compiling import entry_point, inlined
from workbench.learning.kernels.products import row
from workbench.learning.kernels.records import (
    BLOCK,
    LANES,
    MISTAKES,
    Data,
    Flat,
    Judge,
    Net,
    Plan,
    State,
    Stop,
    Table,
    Whole,
)
from workbench.learning.kernels.steps import rate_in, step
from workbench.learning.kernels.vectors import load, store


@inlined
def _scramble(bits: int) -> int:
    """A 32-bit hash whose products fit an int64, so that plain Python gives the same."""
    for _ in range(2):
        bits = ((bits ^ (bits >> 16)) * 0x45D9F3B) & 0xFFFFFFFF
    return bits ^ (bits >> 16)


@inlined
def _arrange(rows: Indices, order: Indices, seed: int, shuffled: bool, epoch: int) -> None:
    """The order follows from the seed and the epoch alone, so a run resumes with no generator to save."""
    key = _scramble((_scramble(seed) + epoch) & 0xFFFFFFFF)
    for i in range(len(order)):
        j = (_scramble((key + i * 0x9E3779B9) & 0xFFFFFFFF) * (i + 1)) >> 32 if shuffled else i
        order[i] = order[j]
        order[j] = rows[i]


@inlined
def _learn(net: Net, free: Flat, data: Data, plan: Plan, state: State, rate: float, rows: int) -> None:
    """Learn from the rows that have just gone forward; change the weights if they finish a batch."""
    progress, last = state.progress[0], len(net.layers) - 1
    for r in range(rows):
        if rules.output_deltas(net, plan, r, rules.desired(data, data.order[progress.learnt + r])):
            state.tally[MISTAKES] += 1
    for index in range(last - 1, plan.first_trained - 1, -1):
        rules.hidden_deltas(net, index, rows)

    progress.learnt += rows
    progress.sample = data.order[progress.learnt - 1]
    gathered = progress.gathered + rows
    finished = gathered >= plan.batch or progress.learnt == len(data.order)
    share = 1.0 / gathered if plan.mean_gradient else 1.0
    for index in range(plan.first_trained, last + 1):
        if plan.plain_step and finished and gathered == rows:
            rules.add_delta_times_input(net, index, rows, net.weights, rate * share, True)
            continue
        rules.add_delta_times_input(net, index, rows, state.gradient, 1.0, gathered > rows)
        if finished:
            layer, number = net.layers[index], progress.remembered + 1
            step(layer, net.weights, free, state.gradient, state.memory, plan, rate, share, number)
    progress.gathered = 0 if finished else gathered
    progress.updates += finished
    progress.remembered += finished


@entry_point
def respond(net: Net, inputs: Table, samples: Whole, column: int, nets: Table, outputs: Table) -> None:
    """Fill a row of `nets` and `outputs` for each sample, with the signals from `column` on."""
    for first in range(0, len(samples), BLOCK):
        rows = min(BLOCK, len(samples) - first)
        rules.present(net, inputs, samples, first, rows)
        rules.forward(net, rows)
        for r in range(rows):
            for j in range(outputs.shape[1]):
                nets[first + r, j] = net.nets[r, column + j]
                outputs[first + r, j] = net.outputs[r, column + j]


@entry_point
def decide(judge: Judge, outputs: Table, nets: Table, verdicts: Whole) -> None:
    for r in range(len(verdicts)):
        output, net = row(rules.signals(outputs, 0), r), row(rules.signals(nets, 0), r)
        verdicts[r] = scoring.verdict(judge, output, net, outputs.shape[1])[0]


@entry_point
def arrange(rows: Whole, order: Whole, seed: int, shuffled: bool, epoch: int) -> None:
    _arrange(rows, order, seed, shuffled, epoch)


@entry_point
def rate_of(plan: Plan, epoch: int) -> float:
    return rate_in(plan, epoch)


@entry_point
def slopes(activation: int, outputs: Flat) -> None:
    """Turn each output into its f′(net)."""
    for j in range(0, len(outputs), LANES):
        store(outputs, j, slope_of(activation, load(outputs, j)))


# Compiled last, so that finding it in the cache vouches for them all.
@entry_point
def advance(net: Net, free: Flat, data: Data, plan: Plan, judge: Judge, state: State, samples: int, budget: int) -> int:
    """Learn from `samples` more rows, finishing the batch and scoring any epoch that they end.

    Returns how many were learnt. It comes back early once it has done the work of sending `budget` rows forward, or the
    history is full; the result never depends on where.
    """
    progress, training = state.progress[0], len(data.order)
    learnt, rate = 0, rate_in(plan, progress.epoch)
    while progress.stop == Stop.RUNNING and budget > 0 and progress.recorded < len(state.history):
        if progress.learnt < training:
            if learnt >= samples and progress.gathered == 0:
                break
            if data.order_epoch[0] != progress.epoch:
                _arrange(data.scored, data.order, plan.seed, plan.shuffled, progress.epoch)
                data.order_epoch[0] = progress.epoch
                rate = rate_in(plan, progress.epoch)
            rows = max(1, min(BLOCK, plan.batch - progress.gathered, training - progress.learnt))
            rules.present(net, data.inputs, data.order, progress.learnt, rows)
            rules.forward(net, rows)
            _learn(net, free, data, plan, state, rate, rows)
            learnt += rows
            budget -= 2 * rows  # going back costs about twice as much as going forward
        else:
            rows = min(BLOCK, (training if progress.scored < training else len(data.scored)) - progress.scored)
            rules.present(net, data.inputs, data.scored, progress.scored, rows)
            rules.forward(net, rows)
            scoring.add_scores(net, data, judge, state.tally, progress.scored, rows)
            if plan.tolerance >= 0 and progress.scored < training and (progress.scored == 0 or not progress.astray):
                progress.astray = scoring.any_astray(net, data, plan.tolerance, progress.scored, rows)
            progress.scored += rows
            if progress.scored == len(data.scored):
                scoring.average(data, state.tally)
                stopping.finish_epoch(net.weights, plan, state)
        budget -= rows
    if not stopping.all_finite(net.weights):  # the epoch's end would find it; nobody need see NaN till then
        stopping.diverge(net.weights, state)
    return learnt
