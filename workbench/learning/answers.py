"""A network's answers to many rows, kept so that they can be read under any rule without asking it again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.learning.decisions import decide, judge_for
from workbench.learning.network import Network, Response
from workbench.learning.settings import Settings

_OUTPUTS_AT_ONCE, _WORK_AT_ONCE = 200_000, 500_000_000
_MOST_KEPT = 10_000_000
_DOUBT = 1e-9
"""Wider than the rounding that `decide` forgives."""


class Tally(NamedTuple):
    correct: int
    wrong: int
    undecided: int

    @classmethod
    def of(cls, verdicts: Indices, labels: Indices) -> Tally:
        correct, undecided = int(np.count_nonzero(verdicts == labels)), int(np.count_nonzero(verdicts < 0))
        return cls(correct, len(labels) - correct - undecided, undecided)


@dataclass(frozen=True, eq=False)
class Leaders:
    """Each row's largest unit and its runner-up, which are all that any rule looks at."""

    largest: Indices
    pair: Response
    """Their nets and outputs, in the layer's order. A shared unit stands alone."""
    leads: Floats
    """What the margin is compared with."""
    by_lead: Indices
    """The rows' places, closest call first."""

    @classmethod
    def of(cls, largest: Indices, pair: Response, settings: Settings) -> Leaders:
        judge = judge_for(settings)
        values = pair.nets if judge.by_net else pair.outputs
        with np.errstate(over="ignore", invalid="ignore"):
            if values.shape[1] == 1:
                leads = 2 * np.abs(values[:, 0] - (0 if judge.by_net else judge.middle))
            else:
                leads = np.abs(values[:, 0] - values[:, 1])
        leads = np.fmax(leads, 0)
        return cls(largest, pair, leads, np.argsort(leads, kind="stable"))

    def verdicts(self, settings: Settings, places: Indices | slice = slice(None)) -> Indices:
        """As `decide` gives for the whole layer."""
        verdicts = decide(Response(self.pair.nets[places], self.pair.outputs[places]), settings)
        return verdicts if self.pair.nets.shape[1] == 1 else np.where(verdicts < 0, verdicts, self.largest[places])

    def against_margin(self, labels: Indices, settings: Settings, margins: Floats) -> Indices:
        """A `Tally` for each margin, as a row."""

        def under(margin: float) -> Settings:
            return settings.model_copy(update={"decision": "margin", "margin": margin})

        order, loosest = self.by_lead, self.verdicts(under(0.0))
        outcomes = np.stack([loosest == labels, (loosest >= 0) & (loosest != labels)])
        doubtful, clear = np.searchsorted(self.leads[order], [margins - _DOUBT, margins])
        ends = [np.flatnonzero(outcome[order]) for outcome in outcomes]
        decided = np.column_stack([len(places) - np.searchsorted(places, clear) for places in ends])
        for at in np.flatnonzero(doubtful < clear):  # leads that fall short by a hair are for `decide` to settle
            places = order[doubtful[at] : clear[at]]
            decided[at] += Tally.of(self.verdicts(under(margins[at]), places), labels[places])[:2]
        return np.column_stack([decided, len(labels) - decided.sum(axis=1)])


def leading_pair(response: Response) -> tuple[Indices, Response]:
    """Ranked as the kernel ranks them: by net, the earlier of equals first, and NaN never overtaking."""
    nets, each = response.nets, np.arange(len(response.nets))
    ranked = np.fmax(nets, -np.inf)
    ranked[np.isnan(nets[:, 0]), 0] = np.inf
    largest = ranked.argmax(axis=1)
    ranked[each, largest] = -np.inf
    second = ranked.argmax(axis=1)
    units = np.column_stack([np.minimum(largest, second), np.maximum(largest, second)])[:, : nets.shape[1]]
    return largest, Response(*(np.take_along_axis(table, units, axis=1) for table in response))


class Answers(NamedTuple):
    leaders: Leaders
    """Of every row."""
    response: Response
    """The whole layer's, for every `step`-th row."""
    step: int
    """1, unless that would take too much memory."""


def answer(
    network: Network, inputs: Floats, rows: Indices, settings: Settings, progress: Callable[[float], None]
) -> Answers:
    units = network.shape.sizes[-1]
    step = math.ceil(len(rows) * units / _MOST_KEPT)
    at_once = step * max(1, min(_OUTPUTS_AT_ONCE // units, _WORK_AT_ONCE // network.shape.weight_count) // step)
    largest, pair = np.empty(len(rows), np.int64), np.empty((2, len(rows), min(units, 2)))
    kept = np.empty((2, math.ceil(len(rows) / step), units))
    for first in range(0, len(rows), at_once):
        progress(first / len(rows))
        some = slice(first, first + at_once)
        response = network.respond(inputs, rows[some])
        largest[some], (pair[0, some], pair[1, some]) = leading_pair(response)
        for table, values in zip(kept, response, strict=True):
            table[first // step : (first + at_once) // step] = values[::step]
    return Answers(Leaders.of(largest, Response(*pair), settings), Response(*kept), step)
