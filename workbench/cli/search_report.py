"""What `search` prints."""

import math
from collections import Counter
from typing import Any

from workbench import experiments
from workbench.cli.options import as_options, finite, flag, print_json, print_table
from workbench.experiments.telling import describe_stop
from workbench.experiments.variables import title_of
from workbench.learning.evaluation import Score
from workbench.learning.settings import as_text
from workbench.project.wording import count, percentage
from workbench.searching import Search, SearchRun

_MOST_ROWS = 100


def print_report(found: Search, *, as_json: bool) -> None:
    experiment = found.experiment
    notes = [*experiment.ground.dataset.notes, *experiments.remarks(experiment)]
    if not experiment.complete:
        notes.append(f"Stopped early, after {len(experiment.finished):,} of {count(experiment.runs, 'run')}.")
    if as_json:
        print_json(_report(found) | {"notes": notes})
    else:
        _print_summary(found, notes)


def _report(found: Search) -> dict[str, Any]:
    experiment, best = found.experiment, found.best
    return {
        "runs": [_run(run) for run in found.runs],
        "best": best and _run(best) | {"test": _score(best.test)},
        "table": [
            {name: _finite(one) if name != "varied" else _by_option(one) for name, one in row.items()}
            for row in found.table
        ],
        "skipped": [{"varied": _by_option(one.values), "reason": one.reason} for one in found.skipped],
        "ranked_by": experiments.ranked_by(experiment),
        "success_means": experiments.success_means(experiment),
        "complete": experiment.complete,
        "seconds": experiment.seconds,
    }


def _finite(value: Any) -> Any:
    return {name: finite(one) for name, one in value.items()} if isinstance(value, dict) else value


def _by_option(values: Any) -> dict[str, Any]:
    return {flag(name)[2:]: value for name, value in dict(values).items()}


def _run(run: SearchRun) -> dict[str, Any]:
    plain = ("seed", "fold", "stopped", "epochs", "updates", "success", "epochs_needed", "updates_needed")
    return {
        "varied": _by_option(run.varied),
        "settings": _by_option(run.settings),
        **{name: getattr(run, name) for name in plain},
        "train": _score(run.train),
        "validation": _score(run.validation),
    }


def _score(score: Score | None) -> dict[str, Any] | None:
    if score is None:
        return None
    names = ("rmse", "r2") if score.accuracy is None else ("accuracy", "undecided")
    return {name: finite(getattr(score, name)) for name in ("rows", "mse", *names)}


def _print_summary(found: Search, notes: list[str]) -> None:
    experiment, best, indent = found.experiment, found.best, "\n          "
    sizes = [count(len(experiment.trials), "combination"), count(experiment.plan.restarts, "restart")]
    sizes[1:1] = [count(experiment.plan.folds, "fold")] if experiment.plan.folds else []
    print(f"Data      {experiment.ground.dataset.name}", *notes, sep=indent)
    print(f"Runs      {' × '.join(sizes)} = {experiment.runs:,} ({experiment.seconds:.2f} s)")
    print(f"Success   {experiments.success_means(experiment)}")
    print(f"Ranking   {experiments.ranked_by(experiment)}")
    for reason, times in Counter(one.reason for one in found.skipped).items():
        first = next(one for one in found.skipped if one.reason == reason)
        print(f"Skipped   {experiments.label(first.values)}{f', and {times - 1:,} more' * (times > 1)}: {reason}")
    print("\nMean ± standard deviation. What was needed is over the successful runs, with the median in brackets.")
    print_table(_table(found), left=len(experiment.plan.varied))
    if len(found.table) > _MOST_ROWS:
        print(f"… and {len(found.table) - _MOST_ROWS:,} more, which --table-csv and --json give.")
    if best is None:
        return
    fold = f", fold {best.fold}" if best.fold else ""
    ending = describe_stop(best.stopped or "stopped")
    print(f"\nBest run  {experiments.label(best.varied)}{fold}, seed {best.seed} ({ending})")
    print(f"Settings  {as_options(best.settings)}")
    if best.fold or experiment.plan.generator or best.varied.keys() & {"share", "noise"}:
        print(f"{indent[1:]}It had rows of its own, so train cannot repeat it. Give --out to keep it.")
    for part, score in (("Training", best.train), ("Validation", best.validation), ("Test", best.test)):
        if score:
            other = f"RMSE {score.rmse:.6g}" if score.accuracy is None else f"accuracy {percentage(score.accuracy)}"
            print(f"{indent[1:]}{part}: {count(score.rows, 'row')}, MSE {score.mse:.6g}, {other}")


def _table(found: Search) -> list[list[str]]:
    titles = experiments.figures_of(found.experiment)
    scores = [name for name in titles if name.startswith(("train", "validation"))]
    needed, diverged = ("epochs_needed", "updates_needed"), ["diverged"] * any(row["diverged"] for row in found.table)
    head = [*map(title_of, found.experiment.plan.varied), *(titles[name] for name in (*scores, "success", *needed))]
    return [head + [name.capitalize() for name in diverged]] + [
        [
            *map(as_text, row["varied"].values()),
            *(_spread(row[name], ".1%" if "accuracy" in name else ".3g") for name in scores),
            percentage(row["success_rate"]),
            *(_needed(row[name]) for name in needed),
            *(f"{row[name]:,}" for name in diverged),
        ]
        for row in found.table[:_MOST_ROWS]
    ]


def _spread(figure: dict[str, float], form: str) -> str:
    return " ± ".join(f"{figure[kind]:{form}}" for kind in ("mean", "spread") if not math.isnan(figure[kind])) or "–"


def _needed(figure: dict[str, float]) -> str:
    if math.isnan(figure["spread"]):
        return _spread(figure, ",.0f")
    return f"{_spread(figure, ',.1f')} ({figure['median']:,.10g})"
