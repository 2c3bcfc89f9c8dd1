"""A network against nearest neighbour: how good, how large and how quick each is."""

import time
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Indices, Part
from workbench.data.plane import at_most
from workbench.data.samples import Samples
from workbench.learning.rivals import Rival, marks

_MOST_COST, _TIMED_COST = 2e10, 3e8
"""In multiplications."""
_ROUNDS = 5


class Figures(NamedTuple):
    score: float
    """Accuracy, or for regression RMSE."""
    stored_numbers: int
    seconds: float
    """For one decision."""


class Comparison(NamedTuple):
    samples: Samples
    part: Part
    rows: int
    """How many were scored."""
    batch: int
    """How many were timed together."""
    network: Figures
    neighbour: Figures


def scored_rows(samples: Samples, part: Part, *rivals: Rival) -> Indices:
    """All of the part, or a fixed sample where that would take more than a few seconds."""
    return at_most(max(500, int(_MOST_COST / sum(one.cost for one in rivals))), samples.rows(part))


def compare(samples: Samples, part: Part, network: Rival, neighbour: Rival) -> Generator[float, None, Comparison]:
    """In short steps, each yielding the share that is done.

    The two are timed in turn on one batch of encoded inputs, and the best round counts.
    """
    rivals = (network, neighbour)
    rows, cost = scored_rows(samples, part, *rivals), sum(one.cost for one in rivals)
    # A few rows are repeated, or the time would be that of calling a function.
    batch = np.resize(rows, int(np.clip(_TIMED_COST / cost, 64, 4000)))
    done, total = 0.0, cost * (len(rows) + _ROUNDS * len(batch))
    scores, seconds = [], np.zeros((_ROUNDS, len(rivals)))
    for rival in rivals:
        answers = []
        for block in rival.answers(samples.inputs[rows]):
            answers.append(block)
            yield (done := done + rival.cost * len(block)) / total
        scores.append(marks(samples, rows, np.concatenate(answers))[0])
    inputs = samples.inputs[batch]
    for turn, index in np.ndindex(seconds.shape):
        began = time.perf_counter()
        for block in rivals[index].answers(inputs):
            seconds[turn, index] += time.perf_counter() - began
            yield (done := done + rivals[index].cost * len(block)) / total
            began = time.perf_counter()
    each = (seconds.min(axis=0) / len(batch)).tolist()
    figures = map(Figures, scores, (one.stored_numbers for one in rivals), each, strict=True)
    return Comparison(samples, part, len(rows), len(batch), *figures)
