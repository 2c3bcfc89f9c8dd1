"""A resumable trainer. Its result does not depend on how the work is sliced."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.data.dataset import Part
from workbench.learning import history, kernels
from workbench.learning.decisions import judge_for
from workbench.learning.history import History
from workbench.learning.kernels import records
from workbench.learning.kernels.records import (
    BLOCK,
    Data,
    Plan,
    State,
    Stop,
    aligned_copy,
    aligned_zeros,
    code,
)
from workbench.learning.network import Network
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets

EVERYTHING = sys.maxsize


@dataclass(frozen=True, eq=False)
class Run:
    """A run at one moment: all that is needed to show it, or to carry on exactly."""

    network: Network
    state: State

    @property
    def epoch(self) -> int:
        """How many epochs are finished."""
        return max(0, int(self.state.progress[0].epoch))

    @property
    def learnt(self) -> int:
        """How many samples of the next epoch are done."""
        return int(self.state.progress[0].learnt) if len(self.state.history) else 0

    @property
    def last_sample(self) -> int | None:
        """The row last learnt from."""
        return int(self.state.progress[0].sample) if self.updates else None

    @property
    def updates(self) -> int:
        return int(self.state.progress[0].updates)

    @property
    def best_epoch(self) -> int:
        return int(self.state.progress[0].best_epoch)

    @property
    def stopped(self) -> str | None:
        """Why the run is over, if it is."""
        stop = Stop(int(self.state.progress[0].stop))
        return None if stop == Stop.RUNNING else stop.name.lower().replace("_", "-")

    @property
    def history(self) -> History:
        return History(self.state.history, self.state.latest)

    def reopened(self, settings: Settings) -> "Run":
        """The same moment under changed settings, which may let it go on. A diverged run stays over."""
        progress = self.state.progress.copy()
        if self.stopped == "patience":  # its weights are the best again, as of now
            progress.best_epoch = progress.epoch
        if self.stopped != "diverged":
            progress.stop = Stop.EPOCHS if progress[0].epoch >= settings.epochs else Stop.RUNNING
        return replace(self, state=self.state._replace(progress=progress))

    def with_network(self, network: Network, settings: Settings) -> "Run":
        """The run goes on from other weights, or with other units, forgetting what belonged to the old ones."""
        progress, tally, nothing = self.state.progress.copy(), np.zeros_like(self.state.tally), np.zeros(0)
        progress.stop = Stop.RUNNING
        progress.scored = progress.gathered = 0
        tally[records.MISTAKES] = self.state.tally[records.MISTAKES]
        state = self.state._replace(
            progress=progress,
            tally=tally,
            sound_weights=network.packed,
            gradient=nothing,
            best_weights=nothing,
            memory=np.zeros((0, 0)),
        )
        return Run(network, state).reopened(settings)

    def on_other_data(self, training_rows: int, last_sample: int, classes: Sequence[int], settings: Settings) -> "Run":
        """The same moment, for edited data. `classes` says where each was. `with_network` must follow."""
        state, progress = self.state, self.state.progress.copy()
        progress.sample, progress.learnt = last_sample, min(self.learnt, training_rows)
        if settings.rule == "perceptron" and not state.tally[records.MISTAKES]:
            progress.learnt = 0  # or it could claim a faultless epoch without having seen every row
        tally, latest, best, table = (
            history.for_classes(figures, classes) for figures in (state.tally, state.latest, state.best, state.history)
        )
        while len(table) >= len(history.empty_table(len(classes))):  # more classes leave room for fewer rows
            table, progress.record_every = table[::2], 2 * progress[0].record_every
        progress.recorded = len(table)
        return replace(
            self, state=state._replace(progress=progress, tally=tally, latest=latest, best=best, history=table)
        )


class Trainer:
    def __init__(self, targets: Targets, settings: Settings, start: Network | Run) -> None:
        samples, network = targets.samples, start.network if isinstance(start, Run) else start
        train = samples.rows(Part.TRAIN)
        class_sizes = np.bincount(samples.labels[train], minlength=len(targets.classes)) if targets.classes else ()
        scored = np.concatenate([train, samples.rows(Part.VALIDATION)])
        self._data = Data(
            samples.inputs,
            targets.labels,
            targets.table,
            scored,
            train.copy(),
            np.array([-1]),
            np.array(class_sizes, np.float64),
        )
        self._plan = _plan(settings, network, len(train))
        self._judge = judge_for(settings)
        self._network = network.with_weights(aligned_copy(network.packed))
        self._net = self._network.at_work()
        needs_steps = not self._plan.plain_step or self._plan.batch > BLOCK
        earlier = start.state if isinstance(start, Run) else _first_state(network, self._data)
        self._state = _state_for(self._plan, earlier, len(targets.classes), needs_steps)
        if self._state.progress[0].epoch < 0:  # a run opens by scoring its start, as if an epoch had just been learnt
            self._state.progress.learnt = len(train)
        self._free = network.free() if len(self._state.gradient) else aligned_zeros(0)
        self._seconds_per_row = 1e-7 + 1e-9 * network.shape.weight_count

    @property
    def finished(self) -> bool:
        return bool(self._state.progress[0].stop != Stop.RUNNING)

    @property
    def epoch(self) -> int:
        return max(0, int(self._state.progress[0].epoch))

    @property
    def mse(self) -> float:
        return float(self._state.latest[records.MSE])

    @property
    def unsettled(self) -> bool:
        """Whether a batch or the scoring of an epoch is part-way through."""
        progress = self._state.progress[0]
        return not self.finished and bool(progress.gathered or progress.learnt == len(self._data.order))

    def advance(self, samples: int = EVERYTHING, seconds: float = 0.02) -> int:
        """Learn from up to `samples` more rows, for about `seconds` at most. Returns how many were learnt."""
        budget = max(1, int(seconds / self._seconds_per_row))
        advance = kernels.load().advance
        began = time.perf_counter()
        with np.errstate(all="ignore"):  # for NUMBA_DISABLE_JIT, under which the kernels run on NumPy
            learnt = advance(self._net, self._free, self._data, self._plan, self._judge, self._state, samples, budget)
        took = time.perf_counter() - began
        if learnt < samples or took > seconds:  # the budget ended the slice, so the time says what a row costs
            self._seconds_per_row = float(np.clip(took / budget, self._seconds_per_row / 4, self._seconds_per_row * 4))
        progress = self._state.progress[0]
        if progress.recorded == len(self._state.history):
            table, progress.recorded = history.thin(self._state.history)
            progress.record_every *= 2
            self._state = self._state._replace(history=table)
        return int(learnt)

    def snapshot(self) -> Run:
        state, progress = self._state, self._state.progress[0]
        copies = State(
            progress=state.progress.copy(),
            gradient=state.gradient.copy() if progress.gathered else np.zeros(0),
            memory=state.memory.copy(),
            sound_weights=state.sound_weights.copy(),
            best_weights=state.best_weights.copy(),
            tally=state.tally.copy(),
            latest=state.latest.copy(),
            best=state.best.copy(),
            history=state.history[: progress.recorded],  # shared: its rows are never written twice
        )
        return Run(self._network.with_weights(aligned_copy(self._network.packed)), copies)


def _plan(settings: Settings, network: Network, training_rows: int) -> Plan:
    def unless_off(stop: float | None) -> float:
        return -1.0 if stop is None else float(stop)

    held = network.shape.shortcuts or network.frozen is not None
    return Plan(
        rule=code(records.Rule, settings.rule),
        cross_entropy=settings.loss == "cross-entropy",
        first_trained=1 if settings.rule in GRADIENT_RULES else network.shape.layers[-1],
        rate=float(settings.rate),
        decay=code(records.Decay, settings.decay),
        decay_rate=float(settings.decay_rate),
        momentum=float(settings.momentum),
        l2=float(settings.l2),
        batch=training_rows if settings.batch == "all" else min(settings.batch, training_rows),
        mean_gradient=settings.batch_gradient == "mean",
        plain_step=not (settings.rule in ("rprop", "adam") or settings.momentum or settings.l2 or held),
        shuffled=settings.order == "shuffled",
        seed=settings.seed,
        epochs=settings.epochs,
        stop_mse=unless_off(settings.stop_mse),
        stop_change=unless_off(settings.stop_change),
        patience=settings.patience or -1,
    )


def _first_state(network: Network, data: Data) -> State:
    progress = np.zeros(1, records.PROGRESS).view(np.recarray)
    progress.epoch, progress.learnt, progress.record_every, progress.lowest_mse = (
        -1,
        len(data.order),
        1,
        np.inf,
    )
    width, nothing = records.CLASS_COLUMNS + 2 * len(data.class_sizes), np.zeros(0)
    return State(
        progress=progress,
        gradient=nothing,
        memory=np.zeros((0, 0)),
        sound_weights=network.packed,
        best_weights=nothing,
        tally=np.zeros(width),
        latest=np.full(width, np.nan),
        best=np.full(width, np.inf),
        history=np.zeros((0, width)),
    )


def _state_for(plan: Plan, earlier: State, classes: int, needs_steps: bool) -> State:
    """A private copy of `earlier`, with the arrays that this plan needs and no others."""
    progress, size = earlier.progress.copy(), len(earlier.sound_weights)
    needs_steps = needs_steps or progress[0].gathered > 0

    slots = {records.Rule.ADAM: 2, records.Rule.RPROP: 3}.get(records.Rule(plan.rule), int(needs_steps))
    memory = aligned_copy(earlier.memory)
    if memory.shape != (slots, size):  # it was another rule's
        memory, progress.remembered = aligned_zeros(slots, size), 0

    best, best_weights = earlier.best.copy(), aligned_copy(earlier.best_weights)
    if plan.patience < 0:
        best_weights = aligned_zeros(0)
    elif len(best_weights) == 0:  # patience counts from when it was switched on
        best, best_weights = np.full_like(best, np.inf), aligned_copy(earlier.sound_weights)
        progress.best_epoch = max(0, progress[0].epoch)

    table = history.empty_table(classes)
    table[: len(earlier.history)] = earlier.history
    return State(
        progress=progress,
        gradient=aligned_copy(earlier.gradient) if progress[0].gathered else aligned_zeros(size * needs_steps),
        memory=memory,
        sound_weights=aligned_copy(earlier.sound_weights),
        best_weights=best_weights,
        tally=earlier.tally.copy(),
        latest=earlier.latest.copy(),
        best=best,
        history=table,
    )
