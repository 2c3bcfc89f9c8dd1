"""A network and nearest neighbour behind one interface, so that both are tested and timed by the same code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.samples import Samples
from workbench.learning.decisions import decide
from workbench.learning.network import Network, Response
from workbench.learning.settings import Settings
from workbench.learning.targets import Targets

Answers = NDArray[Any]
"""A verdict for each row; for regression, its targets in their own units."""

_STEP_COST = 1e8
"""Multiplications in one block of answers: about a hundredth of a second."""
_DISTANCES_AT_ONCE = 1 << 16
"""So few stay in the processor's cache."""


class Rival:
    stored_numbers: int
    cost: float
    """Of one answer: roughly, in multiplications."""

    def answer(self, inputs: Floats) -> Answers:
        """For encoded inputs."""
        raise NotImplementedError

    def answers(self, inputs: Floats) -> Iterator[Answers]:
        """A block at a time."""
        step = max(16, int(_STEP_COST / self.cost))
        for first in range(0, len(inputs), step):
            yield self.answer(inputs[first : first + step])


@dataclass(eq=False)
class ByNetwork(Rival):
    network: Network
    targets: Targets
    settings: Settings

    def __post_init__(self) -> None:
        self.stored_numbers = self.network.shape.weight_count
        self.cost = self.stored_numbers + 20 * sum(self.network.shape.sizes)

    def answer(self, inputs: Floats) -> Answers:
        return answers_in(self.network.respond(inputs), self.targets, self.settings)


def answers_in(response: Response, targets: Targets, settings: Settings) -> Answers:
    with np.errstate(over="ignore", invalid="ignore"):
        return decide(response, settings) if targets.classes else targets.in_own_units(response.outputs)


class ByNeighbour(Rival):
    """The target of the nearest training row, by Euclidean distance. Of equally near ones, any may be taken."""

    def __init__(self, samples: Samples) -> None:
        self._samples, self._train = samples, samples.rows(Part.TRAIN)
        self.stored_numbers = len(self._train) * (samples.inputs.shape[1] + len(samples.dataset.targets))
        self.cost = len(self._train) * (samples.inputs.shape[1] + 8)

    def answer(self, inputs: Floats) -> Answers:
        known = self._samples.labels if self._samples.dataset.classes else self._samples.values
        return known[self.nearest(inputs)]

    @cached_property
    def _stored(self) -> tuple[Floats, Floats]:
        """An origin, and a column (−2s, ‖s‖²) for each training row s.

        The product of (x, 1) with that is ‖x − s‖² but for ‖x‖², which is the same for every s. The origin is one of
        the rows, so that large offsets do not swamp the differences and whole numbers stay whole.
        """
        origin, points = self._samples.inputs[self._train[0]], self._samples.inputs[self._train]
        points -= origin
        stored = np.empty((len(origin) + 1, len(points)))
        np.multiply(points.T, -2, out=stored[:-1])
        np.einsum("si,si->s", points, points, out=stored[-1])
        return origin, stored

    def nearest(self, inputs: Floats) -> Indices:
        """As rows of the data."""
        (origin, stored), train = self._stored, self._train
        asked = np.column_stack([inputs - origin, np.ones(len(inputs))])
        step = max(128, _DISTANCES_AT_ONCE // len(train))
        blocks = (slice(first, first + step) for first in range(0, len(inputs), step))
        with _blas().limit(limits=1):
            return train[np.concatenate([_least(asked[block], stored) for block in blocks])]


@cache
def _blas() -> Any:
    """The network has one thread, so its rival has one too. On a busy machine, more would be many times slower."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def _least(asked: Floats, stored: Floats) -> Indices:
    """For each row of asked·stored, the first column that holds its least."""
    each, step = np.arange(len(asked)), max(1024, _DISTANCES_AT_ONCE // len(asked))
    best, least = np.zeros(len(asked), np.int64), np.full(len(asked), np.inf)
    for first in range(0, stored.shape[1], step):
        distances = asked @ stored[:, first : first + step]
        places = distances.argmin(axis=1)
        found = distances[each, places]
        best, least = np.where(found < least, first + places, best), np.minimum(found, least)
    return best


def marks(samples: Samples, rows: Indices, answers: Answers) -> tuple[float, float]:
    """The accuracy, or for regression the RMSE; and the share that is undecided."""
    if samples.dataset.classes:
        return float(np.mean(answers == samples.labels[rows])), float(np.mean(answers < 0))
    with np.errstate(over="ignore", invalid="ignore"):
        return float(np.sqrt(np.mean((answers - samples.values[rows]) ** 2))), 0.0
