"""Write a saved network's answer to each row of DATA, as CSV.

Columns are matched by name if both files have names, and else by position. Labels are optional.
For regression, `prediction` is in the target's own units, and `scaled output` in those that the network sees.
"""

import argparse
import atexit
import gc
import sys
from pathlib import Path

from workbench import api
from workbench.cli.options import (
    add_dialect_options,
    add_settings,
    announce_compiling,
    given_settings,
    print_csv,
    reading,
)
from workbench.formats.dialects import dialect_of
from workbench.formats.new_samples import read_new_samples
from workbench.formats.predictions import doubts, prediction_csv
from workbench.formats.project_file import open_project
from workbench.project import edits


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", type=Path, help="a saved project (.nnwb)")
    parser.add_argument("data", metavar="DATA", help="a data file, a built-in set, or a project for its data")
    add_settings(parser, "in place of the project's own", ["decision", "margin"])
    add_dialect_options(parser)


def run(options: argparse.Namespace) -> int:
    # Looking through Numba's many objects for garbage, now and at exit, would be a third of the command's time.
    atexit.register(gc.freeze)
    gc.disable()
    try:
        _predict(options)
    finally:
        gc.enable()
    return 0


def _predict(options: argparse.Namespace) -> None:
    saved = open_project(options.project)
    project = edits.change(saved, **given_settings(options))
    if api.example_named(options.data) or api.names_project(options.data):
        columns, notes = read_new_samples(api.load(options.data, **reading(options)), project.samples)
    else:
        columns, notes = read_new_samples(Path(options.data), project.samples, dialect_of(**reading(options)))
    notes += doubts(saved)
    if options.margin is not None and project.settings.why_unused("margin"):
        notes.append("--margin has no effect without --decision margin.")
    for note in notes:
        print(note, file=sys.stderr)
    announce_compiling()
    print_csv(prediction_csv(project, columns))
