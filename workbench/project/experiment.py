"""An experiment as a project keeps it. `workbench.experiments` designs, runs and reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Floats, Indices
from workbench.learning.evaluation import Score
from workbench.learning.network import Network
from workbench.learning.settings import Settings
from workbench.project.ground import Ground

SCORES = ("rows", "mse", "accuracy", "undecided", "rmse", "r2")
FIGURES = (
    *(f"{part}_{score}" for part in ("train", "validation") for score in SCORES),
    "epochs",
    "updates",  # changes of the weights; for a perceptron, the samples that it corrected them for
    "success",  # 1 or 0
    "epochs_needed",  # to succeed
    "updates_needed",
    "stop",  # the kernels' `Stop`
    "checksum",  # of the final weights
)
RESULT = np.dtype([(name, "<f8") for name in FIGURES])
"""One run's figures. Those that it does not have are NaN, as all are until it is finished."""
Results = NDArray[np.void]


def no_results(runs: int) -> Results:
    return np.full((runs, len(FIGURES)), np.nan).view(RESULT)[:, 0]


@dataclass(frozen=True)
class Plan:
    varied: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The values to try, which may be given as they are typed. Every combination is one trial."""
    restarts: int = 1
    """Runs of each trial, with the project's seed and those after it."""
    folds: int | None = None
    """For k-fold validation. None uses the project's validation rows."""
    tolerance: float | None = None
    """If given, a run succeeds, and ends, once every output is this near its target on every training row."""
    generator: str | None = None
    """A built-in generator's name. Each restart then draws its own data, with the run's seed."""
    generator_values: Mapping[str, Any] = field(default_factory=dict)
    """Its parameters, where they are neither varied nor at their defaults."""


@dataclass(frozen=True, eq=False, slots=True)
class Trial:
    """One combination of the varied values: a row of the table."""

    values: Mapping[str, Any]
    changes: Mapping[str, Any]
    """Where its settings differ from the experiment's, including what the values brought with them."""


class Skipped(NamedTuple):
    values: Mapping[str, Any]
    reason: str


class Curve(NamedTuple):
    """Up to about a hundred evenly spaced epochs, and the last."""

    epochs: Floats
    mse: Floats
    validation_mse: Floats
    accuracy: Floats
    validation_accuracy: Floats


class Place(NamedTuple):
    """What a run's number stands for. Each counts from 0."""

    trial: int
    fold: int
    restart: int


@dataclass(frozen=True, eq=False)
class Experiment:
    """Runs are numbered from 0: by trial, then by fold, then by restart."""

    name: str
    plan: Plan
    ground: Ground
    settings: Settings
    """The project's, when the experiment was designed."""
    start: Network | None
    """The project's starting network, if any of its weights were frozen or set by hand."""
    own_weights: bool
    trials: tuple[Trial, ...]
    skipped: tuple[Skipped, ...]
    results: Results
    """A `RESULT` for each run."""
    curves: Mapping[int, Curve] = field(default_factory=dict)
    """By run. A large experiment keeps those of each trial's first restarts."""
    weights: Mapping[int, Floats] = field(default_factory=dict, compare=False)
    """Packed, for as many of the same runs as fit in a little memory. They are not saved."""
    test: Score | None = None
    """The best run's score on the test rows. No other run meets them."""
    seconds: float = 0.0
    identity: object = field(default_factory=object, compare=False)
    """Shared by all snapshots of one experiment."""

    @property
    def runs(self) -> int:
        return len(self.results)

    @property
    def runs_per_trial(self) -> int:
        return (self.plan.folds or 1) * self.plan.restarts

    @cached_property
    def finished(self) -> Indices:
        """The runs that have a result."""
        return np.flatnonzero(~np.isnan(self.results["stop"]))

    @property
    def complete(self) -> bool:
        return len(self.finished) == self.runs

    def runs_of(self, trial: int) -> range:
        return range(trial * self.runs_per_trial, (trial + 1) * self.runs_per_trial)

    def place(self, run: int) -> Place:
        trial, within = divmod(int(run), self.runs_per_trial)
        return Place(trial, *divmod(within, self.plan.restarts))

    def trial_settings(self, trial: int) -> Settings:
        return self.settings.model_copy(update=self.trials[trial].changes)

    def seed(self, run: int) -> int:
        trial, _, restart = self.place(run)
        return int(self.trials[trial].changes.get("seed", self.settings.seed) + restart) % 2**32

    def run_settings(self, run: int) -> Settings:
        """What repeats the run. One that ended on reaching the tolerance is given just the epochs that it took."""
        changes = {**self.trials[self.place(run).trial].changes, "seed": self.seed(run)}
        if self.plan.tolerance is not None and self.results["success"][run] == 1:
            changes["epochs"] = int(self.results["epochs"][run])
        return self.settings.model_copy(update=changes)
