"""Try every combination of the training options that are given more than once, and choose the best.

An option left out gets what train would suggest for that combination; a saved project keeps its own settings.
The best is chosen on validation rows alone, and only it meets the test rows. Ctrl-C keeps the runs that have finished.
"""

import argparse
import signal
import sys
import threading
import warnings
from pathlib import Path
from typing import Any

from workbench import experiments, searching
from workbench.cli.options import add_data_options, announce_compiling, check_outputs, data, flag, reading
from workbench.cli.progress_bar import progress_bar
from workbench.cli.search_report import print_report
from workbench.errors import InputError
from workbench.experiments.telling import ALL_DIVERGED
from workbench.experiments.variables import FIXED, GENERATED, variables
from workbench.formats.weights_file import read_weights
from workbench.learning.settings import Settings, description
from workbench.project.experiment import Experiment


def add_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    group = parser.add_argument_group("search options")
    group.add_argument("--restarts", default=1, metavar="N", help="runs of each combination, with successive seeds")
    group.add_argument("--folds", metavar="K", help="validate on K folds of the training and validation rows")
    group.add_argument(
        "--tolerance", metavar="T", help="succeed, and stop, once every output is within T of its target"
    )
    group.add_argument(
        "--generate", action="append", default=[], metavar="NAME=VALUE", help="a built-in set's parameter; repeatable"
    )
    group.add_argument("--fresh-data", action="store_true", help="draw a built-in set anew for each restart")
    group.add_argument("--workers", metavar="N", help="runs at once; one for each core if left out")
    group.add_argument("--scheduler", metavar="ADDRESS", help="send the runs to this Dask cluster")
    group.add_argument("--weights", metavar="FILE", type=Path, help="starting weights for the first restart")
    group.add_argument("--csv", metavar="FILE", help="write a line for each run")
    group.add_argument("--table-csv", metavar="FILE", help="write a line for each combination")
    group.add_argument("--out", metavar="P.nnwb", help="save the best run as a project, with the search in it")

    group = parser.add_argument_group("training options (give one several times to vary it, but for the split)")
    for name in FIXED:
        group.add_argument(flag(name), action="append", metavar="VALUE", help=description(name))
    for name, one in variables().items():
        if name in Settings.model_fields and Settings.model_fields[name].annotation is bool:
            group.add_argument(flag(name), action="append_const", const=True, help=one.description)
            group.add_argument(flag(f"no_{name}"), action="append_const", const=False, dest=name)
        else:
            explained = f"{one.description} Takes {one.takes}."
            group.add_argument(flag(name), action="append", metavar="NAME" if one.choices else "VALUE", help=explained)


def run(options: argparse.Namespace) -> int:
    check_outputs(options, "out", "csv", "table_csv")
    if options.workers is not None and options.scheduler is not None:
        raise InputError("A cluster has its own workers, so give either --workers or --scheduler.")
    project, experiment = searching.set_up(data(options), **reading(options), **_plan(options))
    experiment, failure = _run(experiment, options)
    if len(experiment.finished) == 0:
        raise failure or KeyboardInterrupt
    found = searching.Search(project, experiment)
    try:
        _save(found, options)
    finally:  # the figures of a long search are worth having even if the disk is full
        print_report(found, as_json=options.json)
    if failure:
        raise failure
    if found.best and found.best.stopped == "diverged":
        print(ALL_DIVERGED, file=sys.stderr)
        return 1
    return 0


def _plan(options: argparse.Namespace) -> dict[str, Any]:
    given = {name: values for name in (*FIXED, *variables()) if (values := getattr(options, name))}
    generated: dict[str, list[str]] = {}
    for text in options.generate:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--generate takes NAME=VALUE, such as rows=100, not “{text}”.")
        generated.setdefault(name.replace("-", "_"), []).append(value)
    vary = {name: values for name, values in given.items() if len(values) > 1}
    vary |= {GENERATED + name: values for name, values in generated.items() if len(values) > 1}
    return {
        **{name: values[0] for name, values in given.items() if len(values) == 1},
        **{name: getattr(options, name) for name in ("restarts", "folds", "tolerance", "fresh_data")},
        "vary": vary,
        "generate": {name: values[0] for name, values in generated.items() if len(values) == 1},
        "weights": options.weights and read_weights(options.weights),
    }


def _run(experiment: Experiment, options: argparse.Namespace) -> tuple[Experiment, InputError | None]:
    """Whatever has finished, and what went wrong if a cluster failed on the way."""
    announce_compiling()
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        with progress_bar(experiment.runs, "runs") as bar:
            for so_far in experiments.run(experiment, options.workers, options.scheduler, interrupted):
                experiment = so_far
                bar.update(len(experiment.finished) - bar.n)
    except InputError as error:
        return experiment, error
    finally:
        signal.signal(signal.SIGINT, usual)
    return experiment, None


def _save(found: searching.Search, options: argparse.Namespace) -> None:
    if options.csv is not None:
        found.save_csv(options.csv)
    if options.table_csv is not None:
        found.save_csv(options.table_csv, table=True)
    if options.out is not None:
        with warnings.catch_warnings(record=True, action="always") as differences:
            result = found.result()
        for one in differences:
            print(one.message, file=sys.stderr)
        result.save(options.out)
