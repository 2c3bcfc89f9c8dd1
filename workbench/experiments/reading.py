"""One moment of an experiment, ranked and arranged for tables and plots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.experiments.ranking import Summary, best_run, has_validation, ranking, summarise
from workbench.experiments.telling import why_stale
from workbench.experiments.variables import label, title_of
from workbench.experiments.wording import figures_of, ranked_by, remarks, success_means
from workbench.learning.settings import as_text
from workbench.project.experiment import Experiment
from workbench.project.project import Project
from workbench.project.wording import RULE_NAMES


class Factor(NamedTuple):
    """A variable that has several values."""

    name: str
    title: str
    texts: tuple[str, ...]
    numbers: Floats | None
    """If every value is one number. They then rise."""
    levels: Indices
    """Each trial's place among the values."""


@dataclass(frozen=True, eq=False)
class Reading:
    experiment: Experiment
    summary: Summary
    ranking: Indices
    best: int | None
    factors: tuple[Factor, ...]
    figures: dict[str, str]
    """Those that decide the ranking come first."""
    part: str
    """Whose figures rank the runs: `validation` or `train`."""
    ranked_by: str
    remarks: tuple[str, ...]
    stale: str
    """Why, if it is."""

    def best_of(self, trial: int) -> int | None:
        runs = self.ranking[self.ranking // self.experiment.runs_per_trial == trial]
        return int(runs[0]) if len(runs) else None

    def trial_name(self, trial: int) -> str:
        values = self.experiment.trials[trial].values
        return label({factor.name: values[factor.name] for factor in self.factors})

    def run_name(self, run: int) -> str:
        trial, fold, _ = self.experiment.place(run)
        folds = [f"fold {fold + 1}"] * bool(self.experiment.plan.folds)
        return "; ".join([*[self.trial_name(trial)] * bool(self.factors), *folds, f"seed {self.experiment.seed(run)}"])

    def grid(self, across: Factor, up: Factor | None) -> Indices:
        """The trial at each pair of levels, or −1. Other factors are held at the best trial's values."""
        wanted = np.ones(len(self.experiment.trials), bool)
        for factor, level in self.held(across, up):
            wanted &= factor.levels == level
        trials, grid = np.flatnonzero(wanted), np.full((len(up.texts) if up else 1, len(across.texts)), -1)
        grid[up.levels[trials] if up else 0, across.levels[trials]] = trials
        return grid

    def held(self, across: Factor, up: Factor | None) -> list[tuple[Factor, int]]:
        best = self.summary.order[0] if len(self.summary.order) else 0
        return [(one, int(one.levels[best])) for one in self.factors if one is not across and one is not up]

    def sampled_curves(self, most: int) -> list[int]:
        """The best run, then every trial's first restart, the better trials first, and so on."""
        experiment, places = self.experiment, np.zeros(len(self.experiment.trials), np.int64)
        places[self.summary.order] = np.arange(len(self.summary.order))
        runs = np.fromiter(experiment.curves, np.int64)
        trials, turns = np.divmod(runs, experiment.runs_per_trial)
        order = np.lexsort([places[trials], turns, turns % experiment.plan.restarts, runs != self.best])
        return [int(run) for run in runs[order[:most]]]


def read(experiment: Experiment, project: Project, earlier: Reading | None = None) -> Reading:
    """Slow with many runs. What no result changes is taken from an `earlier` reading of the same experiment."""
    if earlier and earlier.experiment.identity is experiment.identity:
        factors, said = earlier.factors, earlier.remarks
    else:
        varied = experiment.plan.varied.items()
        factors = tuple(_factor(experiment, name, values) for name, values in varied if len(values) > 1)
        said = (success_means(experiment), *remarks(experiment))
    part, figures = "validation" if has_validation(experiment) else "train", figures_of(experiment)
    scores = (f"{whose}_{score}" for whose in (part, "train") for score in ("accuracy", "rmse", "mse"))
    leading = [name for name in scores if name in figures]
    return Reading(
        experiment,
        summarise(experiment),
        ranking(experiment),
        best_run(experiment),
        factors,
        {name: figures[name] for name in (*leading, *figures)},
        part,
        ranked_by(experiment),
        said,
        why_stale(project, experiment),
    )


def _factor(experiment: Experiment, name: str, values: Sequence[Any]) -> Factor:
    plain = {value: value[0] if isinstance(value, tuple) and len(value) == 1 else value for value in values}
    numeric = all(type(one) in (int, float) for one in plain.values())
    values = sorted(values) if numeric else values
    places = {value: place for place, value in enumerate(values)}
    return Factor(
        name,
        title_of(name),
        tuple(RULE_NAMES.get(text, text) for text in map(as_text, values)),
        np.array([plain[value] for value in values], float) if numeric else None,
        np.array([places[trial.values[name]] for trial in experiment.trials]),
    )
