"""An experiment's runs, its table of trials, and pinned runs, as CSV."""

from collections.abc import Iterator, Sequence

from workbench.experiments.ranking import best_run, ranking, stopped, summarise
from workbench.experiments.wording import figures_of
from workbench.formats.csv_tables import cell, line
from workbench.learning.settings import Settings, as_text
from workbench.project.experiment import SCORES, Experiment
from workbench.project.notebook import Pin


def runs_csv(experiment: Experiment) -> Iterator[str]:
    """A line for each finished run, best first. Only the chosen run has test figures."""
    figures, best, folds = list(figures_of(experiment)), best_run(experiment), ["fold"] * bool(experiment.plan.folds)
    tests = ["mse", "accuracy" if experiment.ground.dataset.classes else "rmse"] if experiment.test else []
    names = [name for name in _described(experiment) if name != "seed"]
    yield line(["rank", *names, *folds, "seed", "stopped", *figures, *(f"test_{name}" for name in tests)])
    described = [list(map(cell, _values(experiment, trial, names))) for trial in range(len(experiment.trials))]
    for rank, run in enumerate(ranking(experiment).tolist(), 1):
        trial, fold, _ = experiment.place(run)
        place = [*[fold + 1] * len(folds), experiment.seed(run), stopped(experiment, run)]
        row, test = experiment.results[run], [getattr(experiment.test, one) if run == best else None for one in tests]
        yield ",".join([str(rank), *described[trial], line([*place, *(float(row[one]) for one in figures), *test])])


def trials_csv(experiment: Experiment) -> Iterator[str]:
    """A line for each combination that has a result, best first."""
    summary, names = summarise(experiment), _described(experiment)
    columns = {"runs": summary.finished, "diverged": summary.diverged, "success_rate": summary.mean["success"]}
    for figure in figures_of(experiment):
        if figure != "success":
            columns |= {f"{figure}_{kind}": getattr(summary, kind)[figure] for kind in ("mean", "spread", "median")}
    yield line(["rank", *names, *columns])
    for rank, trial in enumerate(summary.order.tolist(), 1):
        yield line([rank, *_values(experiment, trial, names), *(one[trial].item() for one in columns.values())])


def pins_csv(pins: Sequence[Pin]) -> Iterator[str]:
    scores = [(part, name) for part in ("train", "validation") for name in SCORES]
    yield line(["name", "epochs_run", "updates", "stopped", *map("_".join, scores), *Settings.model_fields])
    for pin in pins:
        figures = [getattr(getattr(pin, part), name, None) for part, name in scores]
        yield line(
            [pin.name, pin.epochs, pin.updates, pin.stopped, *figures, *map(as_text, dict(pin.settings).values())]
        )


def _described(experiment: Experiment) -> list[str]:
    """What was varied, and then the settings that followed."""
    followed = {name for trial in experiment.trials for name in trial.changes} - experiment.plan.varied.keys()
    return [*experiment.plan.varied, *(name for name in Settings.model_fields if name in followed)]


def _values(experiment: Experiment, trial: int, names: Sequence[str]) -> list[str]:
    own = {**experiment.trials[trial].changes, **experiment.trials[trial].values}
    return [as_text(own[name] if name in own else getattr(experiment.settings, name)) for name in names]
