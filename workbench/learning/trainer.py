"""A resumable trainer. Its result does not depend on how the work is sliced."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from workbench.data.dataset import Part
from workbench.learning import history, kernels
from workbench.learning.decisions import judge_for
from workbench.learning.history import History
from workbench.learning.kernels import records
from workbench.learning.kernels.records import (
    State,
    Stop,
    aligned_copy,
    aligned_zeros,
)
from workbench.learning.network import Network
from workbench.learning.plans import data_for, first_state, plan_for, seconds_per_row, state_for
from workbench.learning.settings import Settings
from workbench.learning.targets import Targets
from workbench.learning.timeline import Checkpoint, Moment, Timeline

EVERYTHING = sys.maxsize


@dataclass(frozen=True, eq=False)
class Run:
    """A run at one moment: all that is needed to show it, or to carry on exactly."""

    network: Network
    state: State
    timeline: Timeline = field(default_factory=Timeline, compare=False)
    ahead: Run | None = field(default=None, compare=False)
    """The run that this one was rewound from, until it goes its own way."""

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint.of(self.network, self.state)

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

    def reopened(self, settings: Settings) -> Run:
        """The same moment under changed settings, which may let it go on. A diverged run stays over."""
        progress, timeline = self.state.progress.copy(), self.timeline
        if self.stopped == "patience":  # its weights are the best again, as of now
            progress.best_epoch, timeline = progress.epoch, timeline.edited()
        if self.stopped != "diverged":
            progress.stop = Stop.EPOCHS if progress[0].epoch >= settings.epochs else Stop.RUNNING
        return replace(self, state=self.state._replace(progress=progress), timeline=timeline)

    def with_network(self, network: Network, settings: Settings) -> Run:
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
        timeline = self.timeline.edited() if network.shape == self.network.shape else Timeline()
        return Run(network, state, timeline).reopened(settings)

    def on_other_data(self, training_rows: int, last_sample: int, classes: Sequence[int], settings: Settings) -> Run:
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
        timeline = self.timeline if len(latest) == len(state.latest) else Timeline()
        state = state._replace(progress=progress, tally=tally, latest=latest, best=best, history=table)
        return Run(self.network, state, timeline)


class Trainer:
    def __init__(self, targets: Targets, settings: Settings, start: Network | Run) -> None:
        samples, network = targets.samples, start.network if isinstance(start, Run) else start
        train = samples.rows(Part.TRAIN)
        self._data = data_for(targets)
        self._plan = plan_for(settings, network, len(train))
        self._judge = judge_for(settings)
        self._network = network.with_weights(aligned_copy(network.packed))
        self._net = self._network.at_work()
        earlier = start.state if isinstance(start, Run) else first_state(network, len(train), len(targets.classes))
        table = history.empty_table(len(targets.classes))
        table[: len(earlier.history)] = earlier.history
        self._state = state_for(self._plan, earlier)._replace(history=table)
        if self._state.progress[0].epoch < 0:  # a run opens by scoring its start, as if an epoch had just been learnt
            self._state.progress.learnt = len(train)
        self._free = network.free() if len(self._state.gradient) else aligned_zeros(0)
        past = start.timeline if isinstance(start, Run) else Timeline()
        self._timeline = past.resumed(Checkpoint.of(network, earlier), settings)
        self._seconds_per_row = seconds_per_row(network.shape)

    @property
    def finished(self) -> bool:
        return bool(self._state.progress[0].stop != Stop.RUNNING)

    @property
    def epoch(self) -> int:
        return max(0, int(self._state.progress[0].epoch))

    @property
    def moment(self) -> Moment:
        return Moment.of(self._state)

    @property
    def gathered(self) -> int:
        """Rows of the unfinished batch."""
        return int(self._state.progress[0].gathered)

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
        network = self._network.with_weights(aligned_copy(self._network.packed))
        if not self.finished:  # or its weights may be the best ones rather than the last
            self._timeline = self._timeline.passing(Checkpoint.of(network, copies), len(self._data.order))
        return Run(network, copies, self._timeline)
