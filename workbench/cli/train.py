"""Train a network, and report how well it does.

An option left out gets the value that the window would suggest. Ctrl-C stops early and keeps what was learnt.
A saved project keeps its own settings, and goes on from where it stopped. Only --out writes a file.
"""

import argparse
import signal
import sys
import threading
from pathlib import Path
from typing import Any

from workbench import api
from workbench.cli.options import (
    add_data_options,
    add_settings,
    announce_compiling,
    as_options,
    check_outputs,
    data,
    finite,
    flag,
    given_settings,
    print_json,
    print_table,
    reading,
)
from workbench.cli.progress_bar import progress_bar
from workbench.formats.weights_file import read_weights
from workbench.learning import kernels
from workbench.learning.confusion import column_names
from workbench.learning.evaluation import Score
from workbench.learning.settings import Settings
from workbench.learning.trainer import Trainer
from workbench.project.project import Project
from workbench.project.wording import count, percentage, why_no_credit


def add_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_settings(parser, "training options", list(Settings.model_fields))
    parser.add_argument("--weights", metavar="FILE", type=Path, help="starting weights: a JSON list of layer matrices")
    parser.add_argument("--out", metavar="P.nnwb", help="save the project, to open, go on with or predict from")
    parser.add_argument("--restart", action="store_true", help="train a saved project from its starting weights again")


def run(options: argparse.Namespace) -> int:
    check_outputs(options, "out")
    weights = options.weights and read_weights(options.weights)
    given = reading(options) | given_settings(options)
    project = api.set_up(data(options), weights=weights, restart=options.restart, **given)
    if project.stopped and not options.json:
        print("The project's run is already over, so nothing more is trained.\n")
    result = _train(project)
    try:
        if options.out is not None:
            result.save(options.out)
    finally:  # the figures of a long run are worth having even if the disk is full
        _print_report(result, options)
    return 1 if result.stopped == "diverged" else 0


def _print_report(result: api.Result, options: argparse.Namespace) -> None:
    project = result.project
    scores = {"train": result.train, "validation": result.validation, "test": result.test}
    notes = [*project.dataset.notes, *filter(None, [why_no_credit(project)])]
    if options.json:
        print_json(_report(result, scores) | {"notes": notes})
    else:
        _print_summary(result, scores, notes)
        if options.out is None and api.names_project(data(options)):
            print("\nThe project's file is unchanged. Give --out to save.")
    if result.stopped == "diverged":
        print(result.explanation, file=sys.stderr)


def _train(project: Project) -> api.Result:
    announce_compiling()
    kernels.load()
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        done = project.run.epoch if project.run else 0
        with progress_bar(project.settings.epochs, "epochs", done) as bar:

            def carry_on(trainer: Trainer) -> bool:
                bar.set_postfix_str(f"MSE {trainer.mse:.4g}", refresh=False)
                bar.update(trainer.epoch - bar.n)
                return not interrupted.is_set()

            return api.finish(project, carry_on)
    finally:
        signal.signal(signal.SIGINT, usual)


def _report(result: api.Result, scores: dict[str, Score | None]) -> dict[str, Any]:
    classes = result.project.dataset.classes

    def figures(score: Score) -> dict[str, Any]:
        names = ("accuracy", "undecided") if classes else ("rmse", "r2")
        found: dict[str, Any] = {name: finite(getattr(score, name)) for name in ("rows", "mse", *names)}
        if score.confusion is not None:
            found["confusion"] = score.confusion.tolist()
            found |= {name: list(map(finite, getattr(score, name).tolist())) for name in ("precision", "recall")}
        return found

    return {
        "layers": result.layers,
        "epochs": result.epochs,
        "stopped": result.stopped,
        "explanation": result.explanation,
        "seconds": result.seconds,
        **{part: score and figures(score) for part, score in scores.items()},
        "inputs": result.project.samples.input_names,
        "outputs": result.project.targets.names,
        "classes": classes or None,
        "confusion_columns": column_names(classes) if classes else None,
        "settings": {flag(name)[2:]: value for name, value in result.settings},
        "weights": [matrix.tolist() for matrix in result.weights],
    }


def _print_summary(result: api.Result, scores: dict[str, Score | None], notes: list[str]) -> None:
    dataset, shape = result.project.dataset, result.project.network.shape
    task = count(len(dataset.classes), "class") if dataset.classes else "regression"
    print(f"Data      {dataset.name}: {count(dataset.rows, 'row')}, {task}", *notes, sep="\n          ")
    print(f"Network   {shape}, {count(shape.weight_count, 'weight')}")
    print(f"Settings  {as_options(result.settings)}")
    ending = "Diverged." if result.stopped == "diverged" else result.explanation
    print(f"Result    {ending} ({result.seconds:.2f} s)\n")

    rows = [["", "rows", "MSE", *(["accuracy", "undecided"] if dataset.classes else ["RMSE", "R²"])]]
    for part, score in scores.items():
        if score and dataset.classes:
            rows.append(
                [part, f"{score.rows:,}", f"{score.mse:.6g}", percentage(score.accuracy or 0), f"{score.undecided:,}"]
            )
        elif score:
            r2 = "" if score.r2 is None else f"{score.r2:.4g}"
            rows.append([part, f"{score.rows:,}", f"{score.mse:.6g}", f"{score.rmse:.6g}", r2])
    print_table(rows)
