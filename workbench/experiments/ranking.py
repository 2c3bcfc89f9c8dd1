"""Reading an experiment's results, and choosing among them. Nothing here has a test score to look at."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.learning.evaluation import Score
from workbench.learning.kernels.records import Stop
from workbench.learning.targets import target_range
from workbench.project.experiment import FIGURES, SCORES, Experiment


@dataclass(frozen=True, eq=False)
class Summary:
    """Each array has an entry for each trial, over its finished runs; NaN where there is nothing to go by.

    The mean of `success` is the success rate. What was needed is over the successful runs alone. A diverged run counts
    with its last sound weights.
    """

    finished: Indices
    diverged: Indices
    mean: Mapping[str, Floats]
    spread: Mapping[str, Floats]
    """The sample standard deviation."""
    median: Mapping[str, Floats]
    order: Indices
    """The trials that have a result, best first."""


def has_validation(experiment: Experiment) -> bool:
    if experiment.plan.folds or np.any(experiment.results["validation_rows"] > 0):
        return True
    return len(experiment.finished) == 0 and bool(np.any(experiment.ground.parts == Part.VALIDATION))


def summarise(experiment: Experiment) -> Summary:
    figures = [name for name in FIGURES if name not in ("stop", "checksum")]
    table = np.stack([_by_trial(experiment, experiment.results[name]) for name in figures])
    stops = _by_trial(experiment, experiment.results["stop"])
    counts = np.sum(~np.isnan(table), axis=2)
    with np.errstate(all="ignore"):
        mean = _mean(table)
        spread = np.sqrt(np.nansum((table - mean[..., None]) ** 2, axis=2) / np.maximum(counts - 1, 0))
        middles = np.stack([np.maximum(counts - 1, 0) // 2, counts // 2], axis=2)
        median = np.take_along_axis(np.sort(table, axis=2), middles, axis=2).mean(axis=2)
    spread[counts < 2] = np.nan
    return Summary(
        np.sum(~np.isnan(stops), axis=1),
        np.sum(stops == Stop.DIVERGED, axis=1),
        dict(zip(figures, mean, strict=True)),
        dict(zip(figures, spread, strict=True)),
        dict(zip(figures, median, strict=True)),
        _trial_order(experiment),
    )


def ranking(experiment: Experiment) -> Indices:
    """The finished runs, best first. Diverged runs come last, and of equal runs the earlier comes first."""
    done = experiment.finished
    return done[np.lexsort([key[done] for key in _keys(experiment)])]


def best_run(experiment: Experiment) -> int | None:
    """The first in the ranking. Folds differ in difficulty, so with them it is the best trial's first."""
    order = ranking(experiment)
    if experiment.plan.folds and len(order):
        order = order[order // experiment.runs_per_trial == _trial_order(experiment)[0]]
    return int(order[0]) if len(order) else None


def score_of(experiment: Experiment, run: int, part: Part) -> Score | None:
    """On the training or the validation rows."""
    row = experiment.results[run]
    rows, mse, accuracy, undecided, rmse, r2 = (float(row[f"{part.name.lower()}_{name}"]) for name in SCORES)
    if not rows > 0:
        return None
    if experiment.ground.dataset.classes:
        return Score(int(rows), mse, accuracy, int(undecided))
    return Score(int(rows), mse, rmse=rmse, r2=None if math.isnan(r2) else r2)


def stopped(experiment: Experiment, run: int) -> str | None:
    """Why a run ended, if it has."""
    row = experiment.results[run]
    if math.isnan(row["stop"]):
        return None
    if experiment.plan.tolerance is not None and row["success"] == 1:
        return "within-tolerance"
    return Stop(int(row["stop"])).name.lower().replace("_", "-")


def _by_trial(experiment: Experiment, values: Floats) -> Floats:
    return values.reshape(len(experiment.trials), experiment.runs_per_trial)


def _mean(table: Floats) -> Floats:
    """Along the last axis, without the NaNs, and without `nanmean`'s warning where all are."""
    with np.errstate(all="ignore"):
        return np.nansum(table, axis=-1) / np.sum(~np.isnan(table), axis=-1)


def _keys(experiment: Experiment) -> list[Floats]:
    """For each run, from the least important to the most. Lower is better."""
    results, part = experiment.results, "validation" if has_validation(experiment) else "train"
    diverged = np.where(np.isnan(results["stop"]), np.nan, results["stop"] == Stop.DIVERGED)
    if not experiment.ground.dataset.classes:
        return [results[f"{part}_rmse"], diverged]
    usual = experiment.settings.output_activation
    lows = np.array([target_range(trial.changes.get("output_activation", usual))[0] for trial in experiment.trials])
    spans = np.repeat(1 - lows, experiment.runs_per_trial)
    return [results[f"{part}_mse"] / spans**2, -results[f"{part}_accuracy"], diverged]


def _trial_order(experiment: Experiment) -> Indices:
    # By their rows, or the folds' unequal sizes would decide between trials that get equally many right.
    rows = experiment.results["validation_rows"] if experiment.plan.folds else 1.0 + 0 * experiment.results["stop"]
    sizes = _mean(_by_trial(experiment, rows))
    *means, diverged = (_mean(_by_trial(experiment, key * rows)) / sizes for key in _keys(experiment))
    if experiment.ground.dataset.classes:  # equal accuracies, summed in another order, must still tie
        means[1] = means[1].round(12)
    finished = np.sum(~np.isnan(_by_trial(experiment, experiment.results["stop"])), axis=1)
    some_folds = (finished < experiment.runs_per_trial) & bool(experiment.plan.folds)
    order = np.lexsort([*means, some_folds, diverged == 1])
    return order[finished[order] > 0]
