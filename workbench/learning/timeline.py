"""A run's past, in bounded memory. Any epoch is a checkpoint and a replay away."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.learning.kernels.records import State
from workbench.learning.network import Network
from workbench.learning.settings import Settings

MOST_BYTES = 100_000_000
SET_ASIDE_BYTES = 500_000
"""For a run that is only kept, and can be replayed if it is wanted again."""
_FEWEST, _MOST = 3, 512
_REPLAYABLE = frozenset({"rate", "decay", "decay_rate", "momentum", "l2", "stop_mse", "stop_change", "patience"})
"""Changed within a batch, these act as if changed at its start."""
_IDLE = frozenset({"epochs", "decision", "margin"})


class Moment(NamedTuple):
    epoch: int
    """−1 before the starting weights are scored."""
    learnt: int
    """Rows of the next epoch whose step has been made."""

    @classmethod
    def of(cls, state: State) -> Moment:
        progress = state.progress[0]
        epoch = int(progress["epoch"])
        return cls(epoch, int(progress["learnt"] - progress["gathered"]) if epoch >= 0 else 0)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    network: Network
    state: State
    """Without its history, which the run has."""
    moment: Moment

    @classmethod
    def of(cls, network: Network, state: State) -> Checkpoint:
        return cls(network, state._replace(history=np.zeros((0, len(state.latest)))), Moment.of(state))

    @cached_property
    def size(self) -> int:
        return self.network.packed.nbytes + sum(array.nbytes for array in self.state)


@dataclass(frozen=True, eq=False)
class Timeline:
    stored: tuple[Checkpoint, ...] = ()
    """From before the last edit to the weights or the data. They can be gone back to, but not replayed from."""
    exact: tuple[Checkpoint, ...] = ()
    """Since then. The first is never dropped."""
    settings: tuple[tuple[Moment, Settings], ...] = ()
    """Each from its moment on."""

    def edited(self) -> Timeline:
        return Timeline((*self.stored, *self.exact))

    def resumed(self, now: Checkpoint, settings: Settings) -> Timeline:
        """As training goes on from `now`."""
        if self.exact:
            before = self.settings[-1][1]
            changed = {name for name, value in settings if value != getattr(before, name)} - _IDLE
            if changed <= _REPLAYABLE:
                return replace(self, settings=(*self.settings, (now.moment, settings))) if changed else self
        earlier = tuple(one for one in (*self.stored, *self.exact) if one.moment < now.moment)
        return Timeline(earlier, (now,), ((now.moment, settings),)).within(MOST_BYTES)

    def passing(self, now: Checkpoint, training_rows: int) -> Timeline:
        """With `now` kept, if it is far enough on. The spacing grows with the run, so few are ever taken."""
        last = self.exact[-1].moment
        gap = now.moment.epoch - last.epoch + (now.moment.learnt - last.learnt) / training_rows
        if gap < max(0.25, now.moment.epoch / self._room(MOST_BYTES)):
            return self
        return replace(self, exact=(*self.exact, now)).within(MOST_BYTES)

    def until(self, moment: Moment) -> Timeline:
        exact = tuple(one for one in self.exact if one.moment <= moment)
        settings = (self.settings[0], *(one for one in self.settings[1:] if one[0] < moment)) if exact else ()
        return Timeline(tuple(one for one in self.stored if one.moment <= moment), exact, settings)

    def within(self, most_bytes: int) -> Timeline:
        """Thinned where the checkpoints lie closest together."""
        kept = [*self.stored, *self.exact]
        if len(kept) <= (room := self._room(most_bytes)):
            return self
        epochs = np.array([one.moment.epoch for one in kept], np.float64)
        base = len(self.stored)
        while len(kept) > room:
            left_open = epochs[2:] - epochs[:-2]
            left_open[np.arange(1, len(kept) - 1) == base] = np.inf
            if np.isinf(left_open[at := int(left_open.argmin())]):
                break
            del kept[at + 1]
            epochs, base = np.delete(epochs, at + 1), base - (at + 1 < base)
        return replace(self, stored=tuple(kept[:base]), exact=tuple(kept[base:]))

    def _room(self, most_bytes: int) -> int:
        largest = max((one.size for one in (*self.stored[-1:], *self.exact[-1:])), default=1)
        return min(max(most_bytes // largest, _FEWEST), _MOST)
