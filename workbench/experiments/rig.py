"""Trains one network from start after start, with the `Trainer`'s kernel and far less Python round it.

Threads wait for each other whenever they are in Python, so whatever can be is done once for all the starts.
"""

import math
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.experiments.curves import curve_of, thinned
from workbench.learning import history, kernels
from workbench.learning.decisions import judge_for, possible_reasons
from workbench.learning.evaluation import rmse_and_r2
from workbench.learning.kernels import records
from workbench.learning.kernels.records import Stop, aligned_copy, aligned_zeros
from workbench.learning.plans import data_for, first_state, plan_for, seconds_per_row, state_for
from workbench.project.experiment import Curve
from workbench.project.project import Project

GOOD_FIT = 0.1
"""A regression succeeds at this share of the MSE of always answering the mean."""
_SLICE_SECONDS, _HISTORY_ROWS = 0.05, 4096
_OUTPUTS_AT_ONCE = 1_000_000
_GOALS = (Stop.MSE_REACHED, Stop.WEIGHTS_SETTLED, Stop.NO_MISTAKES)


class Outcome(NamedTuple):
    figures: tuple[float, ...]
    """In the order of `FIGURES`."""
    curve: Curve | None


def checksum(packed: Floats) -> int:
    return zlib.crc32(packed.data)


def _apart(values: Any) -> Any:
    """A copy on cache lines of its own, or threads would slow each other by writing to neighbouring small arrays."""
    margin = -(-128 // values.itemsize)
    copy = np.zeros(len(values) + 2 * margin, values.dtype)[margin:-margin]
    copy[:] = values
    return copy


class Rig:
    def __init__(self, project: Project, tolerance: float | None, slice_seconds: float = _SLICE_SECONDS) -> None:
        settings, self._targets, classes = project.settings, project.targets, len(project.targets.classes)
        data, self._judge = data_for(project.targets), judge_for(settings)
        self._data = data._replace(order=_apart(data.order), order_epoch=_apart(data.order_epoch))
        self._network = project.start.with_weights(aligned_copy(project.start.packed))
        self.weights, self._net = self._network.packed, self._network.at_work()
        rows = len(self._data.order)
        self._plan = plan_for(settings, self._network, rows)._replace(
            tolerance=-1.0 if tolerance is None else tolerance
        )
        state = state_for(self._plan, first_state(self._network, rows, classes))
        self._first = state.progress.view(np.ndarray)  # a recarray is slow to index
        self._state = state._replace(
            progress=_apart(self._first),
            tally=_apart(state.tally),
            latest=_apart(state.latest),
            best=_apart(state.best),
            history=history.empty_table(classes)[:_HISTORY_ROWS],
        )
        self._progress = self._state.progress[0]
        self._free = self._network.free() if len(state.gradient) else aligned_zeros(0)
        self._budget = max(1, int(slice_seconds / seconds_per_row(self._network.shape)))
        self._tolerance, self._kernels = tolerance, kernels.load()
        self._has_goal = settings.stop_mse is not None or settings.stop_change is not None
        self._corrects = settings.rule == "perceptron"
        self._must_answer = not classes or bool(possible_reasons(settings, project.targets.units))

    @property
    def share_done(self) -> float:
        """Of all the epochs that the run may take."""
        epoch, learnt, scored = (int(self._progress[name]) for name in ("epoch", "learnt", "scored"))
        training, scoring = 3 * len(self._data.order), len(self._data.scored)
        done = (epoch + 1) * (training + scoring) + 3 * learnt + scored - training
        return done / (self._plan.epochs * (training + scoring) + scoring)

    def train(self, start: Floats, seed: int, carry_on: Callable[[], bool], *, curve: bool) -> Outcome | None:
        """None if `carry_on`, which is asked after each slice, says no. The final weights are left in `weights`."""
        self._reset(start)
        state, progress, plan = self._state, self._progress, self._plan._replace(seed=seed)
        corrections, first_good, kept = 0.0, math.nan, state.history[:0]
        while True:
            self._kernels.advance(self._net, self._free, self._data, plan, self._judge, state, 1 << 62, self._budget)
            # Every epoch is read before its row is used again, so the counts are exact.
            rows, stop = state.history[: progress["recorded"]], int(progress["stop"])
            progress["recorded"] = 0
            if self._corrects:
                corrections += rows[:, records.MISTAKES].sum()
            if len(rows) and math.isnan(first_good) and (good := self._good(rows.T))[at := good.argmax()]:
                first_good = rows[at, records.EPOCH]
            if curve and len(rows):
                kept = np.concatenate([kept, rows]) if len(kept) else rows
                kept = kept if stop else thinned(kept)
            if stop:
                break
            if not carry_on():
                return None

        last = (state.best if stop == Stop.PATIENCE else state.latest).tolist()
        epochs = max(0, int(progress["epoch"]))
        if self._tolerance is not None:
            success, needed = stop not in (Stop.DIVERGED, Stop.PATIENCE) and not progress["astray"], float(epochs)
        elif self._has_goal:
            success, needed = stop in _GOALS, epochs
        else:
            success, needed = stop != Stop.DIVERGED and bool(self._good(last)), first_good
        batches = -(-len(self._data.order) // plan.batch)
        updates, updates_needed = (corrections,) * 2 if self._corrects else (epochs * batches, needed * batches)
        to_succeed = (1, needed, updates_needed) if success else (0, math.nan, math.nan)
        figures = (*self._scores(last), epochs, updates, *to_succeed, stop, checksum(self.weights))
        return Outcome(figures, curve_of(kept, state.latest) if curve else None)

    def _reset(self, start: Floats) -> None:
        state = self._state
        if self._progress["stop"] == Stop.DIVERGED.value:  # its signals may hold NaN
            self._net = self._network.at_work()
        self.weights[:] = state.sound_weights[:] = start
        if len(state.best_weights):
            state.best_weights[:], state.best[:] = start, np.inf
        state.progress[:] = self._first
        state.memory.fill(0)
        state.tally.fill(0)
        state.latest.fill(np.nan)
        self._data.order_epoch[0] = -1

    def _good(self, figures: Any) -> Any:
        if len(self._data.class_sizes):
            return figures[records.ACCURACY] == 1
        return figures[records.MSE] <= GOOD_FIT * self._targets.mse_of_mean

    def _scores(self, last: list[float]) -> tuple[float, ...]:
        """For the training rows and then the validation rows, in the order of `SCORES`."""
        scored, training, nan = self._data.scored, len(self._data.order), math.nan
        scores: list[float] = []
        for rows, mse, accuracy in (
            (scored[:training], records.MSE, records.ACCURACY),
            (scored[training:], records.VALIDATION_MSE, records.VALIDATION_ACCURACY),
        ):
            if len(rows) == 0:
                scores += [0, nan, nan, nan, nan, nan]
            elif len(self._data.class_sizes):
                scores += [len(rows), last[mse], last[accuracy], self._undecided(rows), nan, nan]
            else:
                scores += [len(rows), last[mse], nan, nan, *self._rmse_and_r2(rows)]
        return tuple(scores)

    def _answers(self, rows: Indices) -> Iterator[tuple[Indices, Floats, Floats]]:
        units = self._targets.units
        for first in range(0, len(rows), step := 1 + _OUTPUTS_AT_ONCE // units):
            some = rows[first : first + step]
            nets, outputs = np.empty((2, len(some), units))
            self._kernels.respond(self._net, self._data.inputs, some, self._network.shape.columns[-1], nets, outputs)
            yield some, nets, outputs

    def _undecided(self, rows: Indices) -> int:
        count = 0
        for some, nets, outputs in self._answers(rows) if self._must_answer else ():
            verdicts = np.empty(len(some), np.int64)
            self._kernels.decide(self._judge, outputs, nets, verdicts)
            count += int(np.count_nonzero(verdicts < 0))
        return count

    def _rmse_and_r2(self, rows: Indices) -> tuple[float, float]:
        values, squares = self._targets.samples.values, np.zeros(self._targets.units)
        for some, _, outputs in self._answers(rows):
            squares += np.sum((values[some] - self._targets.in_own_units(outputs)) ** 2, axis=0)
        rmse, r2 = rmse_and_r2(squares / len(rows), values[rows])
        return rmse, math.nan if r2 is None else r2
