"""`search` in the Python interface. The command of that name uses it too."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from workbench import api, experiments
from workbench.data.dataset import Dataset, Part
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.experiments.design import from_project
from workbench.experiments.variables import GENERATED, checked_plan
from workbench.formats.csv_tables import write_csv
from workbench.formats.experiment_csv import runs_csv, trials_csv
from workbench.learning.evaluation import Score
from workbench.learning.network import as_matrices
from workbench.learning.settings import Settings
from workbench.learning.suggest import suggest
from workbench.project.examples import EXAMPLES
from workbench.project.experiment import Experiment, Plan
from workbench.project.project import Project


def search(
    data: Dataset | api.Data, *, workers: int | None = None, scheduler: str | None = None, **options: Any
) -> Search:
    """Train every combination of the values in `vary`, `restarts` times each, and choose the best.

    The other options are `folds`, `tolerance`, `generate`, `fresh_data`, and those of `train`.
    """
    project, experiment = set_up(data, **options)
    for experiment in experiments.run(experiment, workers, scheduler):  # noqa: B007, B020 (the last is wanted)
        pass
    return Search(project, experiment)


def set_up(
    data: Dataset | api.Data,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    restarts: int = 1,
    folds: int | None = None,
    tolerance: float | None = None,
    generate: Mapping[str, Any] | None = None,
    fresh_data: bool = False,
    weights: Any = None,
    frozen: Any = None,
    **options: Any,
) -> tuple[Project, Experiment]:
    """The project that `search` starts from, and its experiment with no results yet."""
    varied = {name: _several(name, values) for name, values in (vary or {}).items()}
    varied |= {name: (options.pop(name),) for name in ("share", "noise") if name in options and name not in varied}
    if twice := sorted(varied.keys() & options.keys()):
        raise InputError(f"{twice[0]} is both given and varied. Leave one out.")
    reading = {name: options.pop(name) for name in api.READING_OPTIONS if name in options}
    reading = {name: value for name, value in reading.items() if value not in (None, (), [])}
    example, generator = api.example_named(data), None
    if (fresh_data := fresh_data or any(name.startswith(GENERATED) for name in varied)) or generate:
        if example is None or reading:
            raise InputError("Only a built-in set, with no data options but the split and scaling, can be generated.")
        generator = next(name for name, one in EXAMPLES.items() if one is example) if fresh_data else None
        example = example.using(**generate or {})
        data = example.dataset()
    plan = checked_plan(Plan(varied, restarts, folds, tolerance, generator, generate or {}))
    checked = Settings.of(options)
    fixed = {name: getattr(checked, name) for name in options}

    if api.names_project(data):
        project = api.set_up(data, weights=weights, frozen=frozen, restart=True, **reading, **fixed)
        return project, experiments.design(
            project, plan, complete=lambda on, own: from_project(project, on, {**fixed, **own})
        )

    if isinstance(data, Dataset) and reading:
        raise InputError(f"The data is already read, so give {' and '.join(reading)} where it is loaded.")
    dataset = data if isinstance(data, Dataset) else api.load(data, **reading)
    matrices = None if weights is None else as_matrices(weights)

    def given(own: Mapping[str, Any]) -> Mapping[str, Any]:
        """What `train` would take these options to ask for."""
        return example.options({**fixed, **own}) if example and weights is None and not reading else {**fixed, **own}

    def complete(samples: Samples, own: Mapping[str, Any]) -> Settings:
        return suggest(samples, given(own), matrices)[0]

    # The fixed options need not work on their own, so the project is that of the first combination that does.
    names, errors = [name for name in plan.varied if name in Settings.model_fields], []
    for values in product(*(plan.varied[name] for name in names)):
        asked = {**given(dict(zip(names, values, strict=True))), **({"patience": None} if folds else {})}
        try:
            project = Project.suggested(dataset, asked, weights, frozen)
        except InputError as error:
            errors.append(error)
        else:
            return project, experiments.design(project, plan, complete=complete)
    raise errors[0]


def _several(name: str, values: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"To vary {name}, give a list of values, not “{values}”.")
    return tuple(values)


@dataclass(frozen=True)
class SearchRun:
    number: int
    varied: Mapping[str, Any]
    fold: int | None
    """From 1."""
    settings: Settings
    train: Score | None
    validation: Score | None
    stopped: str | None
    epochs: int
    updates: int
    success: bool
    epochs_needed: int | None
    updates_needed: int | None
    test: Score | None = None
    """Only the best has one."""

    @classmethod
    def of(cls, experiment: Experiment, run: int) -> SearchRun:
        row, (trial, fold, _) = experiment.results[run], experiment.place(run)
        success = bool(row["success"])
        return cls(
            run,
            experiment.trials[trial].values,
            fold + 1 if experiment.plan.folds else None,
            experiment.run_settings(run),
            experiments.score_of(experiment, run, Part.TRAIN),
            experiments.score_of(experiment, run, Part.VALIDATION),
            experiments.stopped(experiment, run),
            int(row["epochs"]),
            int(row["updates"]),
            success,
            int(row["epochs_needed"]) if success else None,
            int(row["updates_needed"]) if success else None,
        )

    @property
    def seed(self) -> int:
        return self.settings.seed


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    project: Project
    experiment: Experiment

    @cached_property
    def runs(self) -> list[SearchRun]:
        """By combination, then by fold, then by restart."""
        return [SearchRun.of(self.experiment, run) for run in self.experiment.finished.tolist()]

    @cached_property
    def best(self) -> SearchRun | None:
        run = experiments.best_run(self.experiment)
        return None if run is None else replace(SearchRun.of(self.experiment, run), test=self.experiment.test)

    @cached_property
    def table(self) -> list[dict[str, Any]]:
        """A row for each combination, best first."""
        summary = experiments.summarise(self.experiment)
        figures = [name for name in experiments.figures_of(self.experiment) if name != "success"]
        return [
            {
                "varied": dict(self.experiment.trials[trial].values),
                "runs": int(summary.finished[trial]),
                "diverged": int(summary.diverged[trial]),
                "success_rate": float(summary.mean["success"][trial]),
            }
            | {
                name: {kind: float(getattr(summary, kind)[name][trial]) for kind in ("mean", "spread", "median")}
                for name in figures
            }
            for trial in summary.order.tolist()
        ]

    @property
    def skipped(self) -> tuple[experiments.Skipped, ...]:
        return self.experiment.skipped

    def result(self, run: SearchRun | None = None) -> api.Result:
        """The best run, or another, trained again as `train` would give it. Saving it saves the search too."""
        if (run := run or self.best) is None:
            raise InputError("No run has finished.")
        project = experiments.with_experiment(self.project, self.experiment)
        reproduced = experiments.to_end(experiments.reproduce(self.experiment, run.number, project))
        if reproduced.difference:
            warnings.warn(reproduced.difference, stacklevel=2)
        return api.Result(experiments.with_run_opened(project, reproduced), 0.0)

    def save_csv(self, path: api.Source, *, table: bool = False) -> None:
        """A line for each run, or for each row of the table."""
        write_csv((trials_csv if table else runs_csv)(self.experiment), Path(path))

    def __repr__(self) -> str:
        return f"<Search of {len(self.experiment.finished):,} runs. {experiments.ranked_by(self.experiment)}>"
