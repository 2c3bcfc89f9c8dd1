"""Show one learning step on one row, term by term, from the current weights.

Nothing is trained, and no file is written. An option left out gets the value that the window would suggest.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np

from workbench import api
from workbench.cli.options import (
    add_data_options,
    add_settings,
    announce_compiling,
    data,
    finite,
    flag,
    given_settings,
    print_json,
    reading,
)
from workbench.data.dataset import Floats
from workbench.formats.trace_text import remarks_on
from workbench.formats.traced_step import DIGITS, FORMATS, USUAL_DIGITS, TracedStep
from workbench.formats.weights_file import read_weights
from workbench.learning.settings import Settings


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--row", type=int, required=True, metavar="N", help="the sample, counted from 1")
    parser.add_argument("--format", choices=FORMATS, default="text", type=str.lower)
    parser.add_argument(
        "--digits", type=int, choices=DIGITS, default=USUAL_DIGITS, metavar="N", help="decimals shown, from 1 to 12"
    )
    add_data_options(parser)
    add_settings(parser, "training options", list(Settings.model_fields))
    parser.add_argument("--weights", metavar="FILE", type=Path, help="the weights: a JSON list of layer matrices")
    parser.add_argument("--restart", action="store_true", help="use a saved project's starting weights")


def run(options: argparse.Namespace) -> int:
    weights = options.weights and read_weights(options.weights)
    given = reading(options) | given_settings(options)
    announce_compiling()
    step = api.trace(data(options), options.row, weights=weights, restart=options.restart, **given)
    notes = step.trace.targets.samples.dataset.notes
    if options.json:
        print_json(_report(step) | {"notes": [*notes, *remarks_on(step.trace)]})
    else:
        print(step.written(options.format, options.digits), end="")
        sys.stderr.writelines(f"{note}\n" for note in notes)
    if not all(np.isfinite(values).all() for layer in step.layers for values in layer):
        print("Some numbers of this step overflow. Try smaller weights or a smaller rate.", file=sys.stderr)
        return 1
    return 0


@np.errstate(all="ignore")
def _report(step: TracedStep) -> dict[str, Any]:
    trace = step.trace
    return {
        "row": trace.row + 1,
        "batch": step.batch,
        "inputs": _listed(trace.signals.outputs[0]),
        "desired": _listed(trace.desired),
        "layers": [{name: _listed(values) for name, values in layer._asdict().items()} for layer in step.layers],
        "error_before": finite(step.error_before),
        "error_after": finite(step.error_after),
        "rate": trace.rate,
        "settings": {flag(name)[2:]: value for name, value in step.settings},
        "weights": [_listed(matrix) for matrix in trace.before.matrices],
    }


def _listed(values: Floats) -> list[Any]:
    listed = values.astype(object)
    listed[~np.isfinite(values)] = None
    return listed.tolist()
