"""The pieces of work that are handed to a thread or a cluster: a few restarts of one trial on one fold."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Part
from workbench.experiments.bench import Bench
from workbench.experiments.rig import Rig
from workbench.learning.plans import seconds_per_row
from workbench.learning.starting import shape_for
from workbench.project.experiment import RESULT, Curve, Experiment, Results

_MOST_CURVES, _MOST_WEIGHTS = 1000, 4_000_000
_BATCH_SECONDS, _MOST_RUNS = 0.1, 100


class Done(NamedTuple):
    runs: list[int]
    results: Results
    curves: dict[int, Curve]
    weights: dict[int, Floats]


def trial_seconds(bench: Bench, trial: int) -> float:
    """A guess at one run's time, good only for comparing trials and sizing batches."""
    settings = bench.experiment.trial_settings(trial)
    samples = bench.samples(bench.experiment.trials[trial].values, settings.scale, 0, bench.experiment.settings.seed)
    rows = 4 * np.count_nonzero(samples.parts == Part.TRAIN) + np.count_nonzero(samples.parts == Part.VALIDATION)
    return float((settings.epochs + 1) * rows * seconds_per_row(shape_for(samples, settings)))


def batches(bench: Bench, workers: int) -> Iterator[list[int]]:
    """The runs that have no result yet. Batches shrink towards the end, so that the workers finish together."""
    experiment = bench.experiment
    waiting, restarts = np.isnan(experiment.results["stop"]), experiment.plan.restarts
    left = int(waiting.sum())
    for first in range(0, experiment.runs, restarts):
        runs = (first + np.flatnonzero(waiting[first : first + restarts])).tolist()
        most = _BATCH_SECONDS / trial_seconds(bench, experiment.place(first).trial) if len(runs) > 1 else 1
        while runs:
            size = max(1, int(min(most, _MOST_RUNS, left / (2 * workers))))
            batch, runs = runs[:size], runs[size:]
            left -= len(batch)
            yield batch


def train_batch(bench: Bench, runs: list[int], carry_on: Callable[[], bool] = lambda: True) -> Done:
    """If `carry_on` says no, the runs that were finished by then."""
    experiment, figures, curves, weights = bench.experiment, [], {}, {}
    restarts, rig = experiment.plan.restarts, None
    with np.errstate(all="ignore"):
        for run in runs:
            if not carry_on():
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
    return Done(runs[: len(figures)], np.array(figures, RESULT), curves, weights)


def without_results(experiment: Experiment) -> Experiment:
    return replace(experiment, curves={}, weights={}, test=None)
