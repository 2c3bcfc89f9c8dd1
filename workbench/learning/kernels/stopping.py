"""The end of an epoch: write it into the history, and see whether the run is over."""

import math

from workbench.data.dataset import Floats
from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.records import (
    EPOCH,
    HIGHEST_MSE,
    LANES,
    LOWEST_MSE,
    MISTAKES,
    MSE,
    VALIDATION_MSE,
    Plan,
    Rule,
    State,
    Stop,
)
from workbench.learning.kernels.vectors import Pointer, filled, load, pointer, total, where


@compiled
def _copy(source: Pointer, destination: Pointer, count: int) -> None:
    for i in range(count):
        destination[i] = source[i]


@inlined
def copy(source: Floats, destination: Floats) -> None:
    _copy(pointer(source, 0), pointer(destination, 0), len(destination))


@inlined
def all_finite(weights: Floats) -> bool:
    zeros = filled(0.0)
    for i in range(0, len(weights), LANES):
        zeros += 0.0 * load(weights, i)  # NaN for infinity and for NaN
    return total(zeros) == 0.0


@inlined
def _moved_more_than(amount: float, weights: Floats, before: Floats) -> bool:
    moved = filled(0.0)
    for i in range(0, len(weights), LANES):
        moved += where(abs(load(weights, i) - load(before, i)) > amount, 1.0, 0.0)
    return total(moved) > 0.0


@inlined
def diverge(weights: Floats, state: State) -> None:
    copy(state.sound_weights, weights)
    progress = state.progress[0]
    progress.stop = Stop.DIVERGED.value
    progress.learnt = progress.scored = progress.gathered = 0


@inlined
def _record(state: State) -> None:
    """A long run keeps only some epochs, each with the range of the MSE since the one before."""
    progress, tally = state.progress[0], state.tally
    tally[EPOCH] = progress.epoch
    tally[LOWEST_MSE] = progress.lowest_mse = min(progress.lowest_mse, tally[MSE])
    tally[HIGHEST_MSE] = progress.highest_mse = max(progress.highest_mse, tally[MSE])
    if progress.epoch % progress.record_every == 0:
        _copy(pointer(tally, 0), pointer(state.history, progress.recorded * len(tally)), len(tally))
        progress.recorded += 1
        progress.lowest_mse, progress.highest_mse = math.inf, 0.0
    copy(tally, state.latest)


@inlined
def _reason_to_stop(weights: Floats, plan: Plan, state: State) -> int:
    progress = state.progress[0]
    if progress.epoch > 0:
        if plan.rule == Rule.PERCEPTRON and state.latest[MISTAKES] == 0:
            return Stop.NO_MISTAKES.value
        if state.latest[MSE] <= plan.stop_mse:
            return Stop.MSE_REACHED.value
        if plan.stop_change >= 0 and not _moved_more_than(plan.stop_change, weights, state.sound_weights):
            return Stop.WEIGHTS_SETTLED.value
        if 0 < plan.patience <= progress.epoch - progress.best_epoch:
            return Stop.PATIENCE.value
    enough = progress.epoch >= plan.epochs or (plan.tolerance >= 0 and not progress.astray)
    return Stop.EPOCHS.value if enough else Stop.RUNNING.value


@inlined
def finish_epoch(weights: Floats, plan: Plan, state: State) -> None:
    progress, tally = state.progress[0], state.tally
    if progress.epoch < 0:
        progress.starting_mse = tally[MSE]
    if not (math.isfinite(tally[MSE]) and all_finite(weights)) or tally[MSE] > 1e6 * max(1.0, progress.starting_mse):
        diverge(weights, state)
        return
    progress.epoch += 1
    progress.learnt = progress.scored = 0
    _record(state)
    if plan.patience > 0 and tally[VALIDATION_MSE] < state.best[VALIDATION_MSE]:
        progress.best_epoch = progress.epoch
        copy(tally, state.best)
        copy(weights, state.best_weights)
    progress.stop = _reason_to_stop(weights, plan, state)
    if progress.stop == Stop.PATIENCE:
        copy(state.best_weights, weights)
    copy(weights, state.sound_weights)
    for column in range(len(tally)):
        tally[column] = 0.0
