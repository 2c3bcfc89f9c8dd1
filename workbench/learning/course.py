"""How much blame each unit gets, and how far each layer moves, over a whole run."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.samples import Samples
from workbench.learning.network import Network, Shape
from workbench.learning.rewinding import Progress, Stage, stages
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets
from workbench.learning.trace import signals_of
from workbench.learning.trainer import Run

_REPLAY_SHARE = 0.7

_known: WeakKeyDictionary[object, WeakKeyDictionary[object, dict[Hashable, Any]]] = WeakKeyDictionary()


def remembered[T](one: object, other: object, key: Hashable, work: Callable[[], T]) -> T:
    """`work` is done once for as long as both objects last. Its result must hold neither."""
    known = _known.setdefault(one, WeakKeyDictionary()).setdefault(other, {})
    if key not in known:
        known[key] = work()
    return known[key]


def fixed_rows(samples: Samples, most: int) -> Indices:
    """The training rows, or always the same few of them. A smaller choice is part of any larger one."""
    train = samples.rows(Part.TRAIN)
    if len(train) <= most:
        return train
    return np.sort(remembered(samples, samples, "order", lambda: np.random.default_rng(0).permutation(train))[:most])


def affordable_rows(samples: Samples, shape: Shape, most: int) -> Indices:
    """Up to `most`, and fewer on a network that is larger than 784-100-10."""
    return fixed_rows(samples, int(np.clip(most * 80_000 // shape.weight_count, 32, most)))


def trained_layers(shape: Shape, settings: Settings) -> range:
    return shape.layers if settings.rule in GRADIENT_RULES else shape.layers[-1:]


def stages_passed(start: Network | Run, targets: Targets, progress: Progress) -> list[Stage]:
    """In rising epochs. Going back to the best weights is not a step of learning, and is left out."""
    if isinstance(start, Network):
        return [Stage(0, start)]
    passed = stages(start, targets, progress)
    if (start.ahead or start).stopped == "patience":
        passed = passed[:-1] or passed
    return [one for one, after in pairwise(passed) if one.epoch < after.epoch] + passed[-1:]


@dataclass(frozen=True, eq=False)
class Course:
    rows: Indices
    epochs: Floats
    blame: tuple[Floats, ...]
    """For each layer from 1 up: the mean |δ| over `rows`, by stage and unit."""
    changes: Floats
    """The mean |Δw| for one epoch, by layer, from each stage to the next."""

    @property
    def deltas(self) -> Floats:
        """The mean |δ|, by stage and layer."""
        return np.column_stack([layer.mean(axis=1) for layer in self.blame])


def course_of(
    start: Network | Run, targets: Targets, settings: Settings, progress: Progress = lambda _: None
) -> Course:
    passed = stages_passed(start, targets, lambda share: progress(_REPLAY_SHARE * share))
    shape, blame, changes = passed[0].network.shape, [], []
    for done, stage in enumerate(passed):
        progress(_REPLAY_SHARE + (1 - _REPLAY_SHARE) * done / len(passed))
        blame.append(blame_of(stage.network, targets, settings))
        if done:
            before = passed[done - 1]
            moved = remembered(stage.network, before.network, "moved", partial(_moved, before.network, stage.network))
            changes.append(moved / (stage.epoch - before.epoch))
    return Course(
        _rows_blamed(targets, shape),
        np.array([stage.epoch for stage in passed], np.float64),
        tuple(np.array(layer) for layer in zip(*blame, strict=True)),
        np.reshape(changes, (-1, len(shape.layers))),
    )


def blame_of(network: Network, targets: Targets, settings: Settings) -> tuple[Floats, ...]:
    """Each unit's mean |δ|, for each layer from 1 up."""

    def work() -> tuple[Floats, ...]:
        deltas = signals_of(network, targets, settings, _rows_blamed(targets, network.shape)).deltas
        with np.errstate(all="ignore"):
            return tuple(np.abs(layer).mean(axis=0) for layer in deltas[1:])

    return remembered(network, targets, ("blame", settings.rule, settings.loss), work)


def _rows_blamed(targets: Targets, shape: Shape) -> Indices:
    return affordable_rows(targets.samples, shape, 320)


def _moved(before: Network, after: Network) -> Floats:
    with np.errstate(all="ignore"):
        return np.array([layer.mean() for layer in after.shape.unpack(np.abs(after.packed - before.packed))])
