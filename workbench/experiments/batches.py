"""The pieces of work that are handed to a thread or a cluster: a few restarts of one trial on one fold."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats
from workbench.experiments.bench import Bench
from workbench.experiments.rig import Rig
from workbench.project.experiment import RESULT, Curve, Experiment, Results

_MOST_CURVES, _MOST_WEIGHTS = 1000, 4_000_000
_BATCH_SECONDS, _MOST_RUNS = 0.1, 250


class Done(NamedTuple):
    runs: list[int]
    results: Results
    curves: dict[int, Curve]
    weights: dict[int, Floats]
    left: list[int]
    """The runs that there was no time for."""


class Waiting:
    """The runs that have no result yet."""

    def __init__(self, experiment: Experiment) -> None:
        runs = np.flatnonzero(np.isnan(experiment.results["stop"]))
        # In rounds that double, so that a search which is stopped early has tried every trial.
        runs = runs[np.argsort(np.frexp(runs % experiment.plan.restarts // 8)[1], kind="stable")]
        self._runs, self._restarts = deque[int](runs.tolist()), experiment.plan.restarts

    def batches(self, most: int, workers: int) -> Iterator[list[int]]:
        """They shrink towards the end, so that the workers finish together."""
        runs = self._runs
        for _ in range(most):
            if not runs:
                return
            size, batch = min(_MOST_RUNS, len(runs) // (2 * workers)), [runs.popleft()]
            while len(batch) < size and runs[0] // self._restarts == batch[0] // self._restarts:
                batch.append(runs.popleft())
            yield batch

    def take_back(self, finished: Iterable[Done]) -> None:
        for done in finished:
            self._runs.extendleft(reversed(done.left))


def train_batch(bench: Bench, runs: list[int], carry_on: Callable[[], bool] = lambda: True) -> Done:
    """As many of the runs as begin within a moment, so that results keep coming; fewer if `carry_on` says no."""
    experiment, curves, weights = bench.experiment, {}, {}
    figures: list[tuple[float, ...]] = []
    restarts, rig, until = experiment.plan.restarts, None, time.perf_counter() + _BATCH_SECONDS
    with np.errstate(all="ignore"):
        for run in runs:
            if not carry_on() or (figures and time.perf_counter() > until):
                break
            if rig is None or experiment.plan.generator:
                project = bench.project(run)
                rig, start, settings = Rig(project, experiment.plan.tolerance), project.start, project.settings
            else:
                settings = settings.model_copy(update={"seed": experiment.seed(run)})
                start = bench.start(start.shape, settings)
            # Every trial's first restart comes before any trial's second.
            turn = run % restarts * (experiment.runs // restarts) + run // restarts
            outcome = rig.train(start.packed, settings.seed, carry_on, curve=turn < _MOST_CURVES)
            if outcome is None:
                break
            figures.append(outcome.figures)
            if outcome.curve is not None:
                curves[run] = outcome.curve
                if len(rig.weights) * (turn + 1) <= _MOST_WEIGHTS:
                    weights[run] = rig.weights.copy()
    return Done(runs[: len(figures)], np.array(figures, RESULT), curves, weights, runs[len(figures) :])


def without_results(experiment: Experiment) -> Experiment:
    return replace(experiment, curves={}, weights={}, test=None)
