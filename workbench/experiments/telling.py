"""Sentences about a search as it goes, and about the run that it chose."""

import math

import numpy as np

from workbench.data.dataset import Column, Part
from workbench.experiments.keeping import ground_of, is_stale
from workbench.experiments.ranking import score_of, stopped
from workbench.experiments.variables import label
from workbench.learning.evaluation import Score
from workbench.project.experiment import Experiment, Skipped
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES, count, number, percentage

STOPS = {
    "epochs": "last epoch",
    "stopped": "paused",
    "patience": "no more gain",
    "mse-reached": "MSE reached",
    "within-tolerance": "near enough",
}
"""Short words for why a run ended, where its name is not plain."""
ALL_DIVERGED = "Every run diverged: its steps overshot, and the error grew without bound. Try smaller rates."


def describe_stop(stopped: str) -> str:
    return STOPS.get(stopped, stopped.replace("-", " "))


def is_share(figure: str) -> bool:
    return figure.endswith(("accuracy", "success"))


def describe_figure(figure: str, value: float, spread: float = math.nan) -> str:
    if math.isnan(value):
        return "–"
    spread = 0.0 if spread < 1e-12 * abs(value) else spread  # which is only rounding
    if is_share(figure):
        return percentage(value) + ("" if math.isnan(spread) else f" ± {100 * spread:.1f}")
    return number(value) + ("" if math.isnan(spread) else f" ± {number(spread, 2)}")


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return f"about {count(round(seconds / length), unit)}"
    return "under a second" if seconds < 1 else f"about {count(round(seconds), 'second')}"


def describe_estimate(experiment: Experiment, seconds: float, cores: int) -> str:
    """A run that outlasts its pilot is taken to use all its epochs, which may be far from true."""
    said, settings = f"{duration(seconds).capitalize()} on {count(cores, 'core')}", experiment.trial_settings(0)
    stops = (settings.stop_mse, settings.stop_change, settings.patience, experiment.plan.tolerance)
    may_stop = settings.rule == "perceptron" or any(stop is not None for stop in stops)
    return said + " at worst, and far less if the runs stop early" * (may_stop and seconds > 90)


def describe_size(experiment: Experiment) -> str:
    plan = experiment.plan
    folds = [count(plan.folds, "fold")] if plan.folds else []
    parts = [count(len(experiment.trials), "combination"), *folds, count(plan.restarts, "restart")]
    return f"{' × '.join(parts)} = {count(experiment.runs, 'run')}"


def describe_progress(experiment: Experiment, *, running: bool) -> str:
    done, runs = len(experiment.finished), experiment.runs
    if not running:
        took = f"{count(runs, 'run')} in {number(experiment.seconds, 2)} s"
        return took if experiment.complete else f"Stopped after {done:,} of {count(runs, 'run')}"
    if experiment.complete:
        return "Scoring the best run…"
    left = f", {duration(experiment.seconds * (runs - done) / done)} left" if done else ""
    return f"{done:,} of {count(runs, 'run')}{left}"


def describe_choice(experiment: Experiment, run: int, *, running: bool) -> str:
    """The chosen run's score on the rows that chose it and, once the search has ended, on the test rows."""
    part = Part.VALIDATION if score_of(experiment, run, Part.VALIDATION) else Part.TRAIN
    score = score_of(experiment, run, part)
    said = f"{PART_NAMES[part].capitalize()} {_score(score)}." if score else ""
    said = f"On its own fold, {said[0].lower()}{said[1:]}" if said and experiment.plan.folds else said
    if stopped(experiment, run) == "diverged":
        return ALL_DIVERGED
    if running or not experiment.complete:
        return said + " The test rows wait until the end." * has_test_rows(experiment)
    if experiment.test:
        return f"{said} Test {_score(experiment.test)}, on {count(experiment.test.rows, 'unseen row')}."
    return f"{said} {'It has no test score yet' if has_test_rows(experiment) else 'There are no test rows'}."


def has_test_rows(experiment: Experiment) -> bool:
    drawn = experiment.plan.generator
    return bool(experiment.settings.split[2] if drawn else np.any(experiment.ground.parts == Part.TEST))


def _score(score: Score) -> str:
    if score.accuracy is None:
        return f"RMSE {number(score.rmse or 0)}"
    return f"accuracy {percentage(score.accuracy)}, MSE {number(score.mse)}"


def why_stale(project: Project, experiment: Experiment) -> str:
    """Empty if it is not."""
    if not is_stale(project, experiment):
        return ""
    then, now = experiment.ground, ground_of(project)
    old, new = then.dataset, now.dataset
    if old.rows != new.rows:
        cause = f"the data had {count(old.rows, 'row')} then, and has {new.rows:,} now"
    elif _names(old.targets) != _names(new.targets):
        cause = "the target is another now"
    elif _names(old.inputs) != _names(new.inputs):
        cause = "the inputs are others now"
    else:
        pairs = zip((*old.inputs, *old.targets), (*new.inputs, *new.targets), strict=True)
        edited = next((one.name for one, other in pairs if not np.array_equal(one.values, other.values, True)), None)
        cause = f"values of {edited} have changed since" if edited else "the rows are split or read differently now"
    return f"Stale: {cause}. Opening a run brings back the data that it was trained on."


def _names(columns: tuple[Column, ...]) -> list[str]:
    return [column.name for column in columns]


def describe_skipped(experiment: Experiment, most: int = 3) -> str:
    """A line for each reason, with the first combination that it rules out."""
    by_reason: dict[str, list[Skipped]] = {}
    for one in experiment.skipped:
        by_reason.setdefault(one.reason, []).append(one)
    lines = [
        f"{label(first.values)}{f', and {len(others):,} more' * bool(others)}: {reason}"
        for reason, (first, *others) in list(by_reason.items())[:most]
    ]
    if left_out := sum(map(len, list(by_reason.values())[most:])):
        lines.append(f"And {left_out:,} for other reasons.")
    return "\n".join([f"Skipping {count(len(experiment.skipped), 'combination')}.", *lines]) if lines else ""
