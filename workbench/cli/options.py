"""Options and output that several commands share."""

import argparse
import io
import json
import math
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workbench import api
from workbench.api import READING_OPTIONS
from workbench.errors import InputError
from workbench.formats.atomic import check_writable
from workbench.learning.kernels import cache
from workbench.learning.settings import Settings, as_text, choices, description, takes
from workbench.project.examples import EXAMPLES


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        nargs="+",
        metavar="DATA",
        help=f"one or more data files, a project, or a built-in set: {', '.join(EXAMPLES)}",
    )
    parser.add_argument("--json", action="store_true", help="write one JSON object instead of text")
    group = parser.add_argument_group("data options (a COLUMN is a name, or a number from 1; each is repeatable)")
    for name, purpose in (
        ("target", "to be learnt"),
        ("ignore", "to leave out"),
        ("use", "an input, even if it would be left out"),
        ("numbers", "to be read as numbers"),
        ("categories", "to be read as categories"),
    ):
        group.add_argument(flag(name), action="append", default=[], metavar="COLUMN", help=purpose)
    group.add_argument("--task", choices=["classification", "regression"], type=str.lower)
    group.add_argument("--test", metavar="FILE", help="a separate file of test rows")
    add_dialect_options(parser)


def add_dialect_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how the file is written (each is guessed if left out)")
    group.add_argument("--sheet", metavar="NAME", help="of a spreadsheet")
    group.add_argument("--separator", metavar="CHARACTER", help="between cells; also tab or space")
    group.add_argument("--decimal", metavar="MARK", help="point or comma")
    group.add_argument("--skip", type=int, metavar="LINES", help="how many lines stand above the table")
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether a first row names the columns")
    group.add_argument("--missing", action="append", metavar="MARK", help="a cell that means no value; repeatable")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1250")


def data(options: argparse.Namespace) -> str | list[str]:
    return options.data[0] if len(options.data) == 1 else options.data


def reading(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in READING_OPTIONS if name in options}


def add_settings(parser: argparse.ArgumentParser, title: str, names: list[str]) -> None:
    group = parser.add_argument_group(title)
    for name in names:
        if Settings.model_fields[name].annotation is bool:
            group.add_argument(flag(name), action=argparse.BooleanOptionalAction, help=description(name))
        else:
            explained = f"{description(name)} Takes {takes(name)}."
            group.add_argument(flag(name), metavar="NAME" if choices(name) else "VALUE", help=explained)


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in Settings.model_fields and value is not None}


def announce_compiling() -> None:
    if sys.stderr.isatty() and not cache.is_filled():
        print("Compiling the engine for this machine. This happens once.", file=sys.stderr)


def print_csv(lines: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # or Windows would write ? for much of a name
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.writelines(lines)


def print_json(report: dict[str, Any]) -> None:
    print(json.dumps(report, allow_nan=False))


def finite(value: float | None) -> float | None:
    """Strict JSON has no NaN or infinity."""
    return value if value is not None and math.isfinite(value) else None


def print_table(rows: list[list[str]], left: int = 1) -> None:
    """The first `left` columns are aligned left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            f"{cell:{'<' if i < left else '>'}{width}}" for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("  ".join(cells).rstrip())


def as_options(settings: Settings) -> str:
    """The options that repeat this run, without those that have no effect in it."""
    words = []
    for name, value in settings:
        if isinstance(value, bool):
            if value != Settings.model_fields[name].default:
                words.append(flag(name if value else f"no_{name}"))
        elif value is not None and not settings.why_unused(name):
            rounded = isinstance(value, float) and float(as_text(value)) != value
            words.append(f"{flag(name)} {value if rounded else as_text(value)}")
    return " ".join(words)


def check_outputs(options: argparse.Namespace, *names: str) -> None:
    """Before the work, so that it is not done in vain."""
    if options.out is not None:
        api.project_path(options.out)
    used = [os.path.realpath(one) for one in (options.test, options.weights, *options.data) if one]
    for name in names:
        if (path := getattr(options, name)) is not None:
            check_writable(Path(path))
            if os.path.realpath(path) in used and not (name == "out" and api.names_project(data(options))):
                raise InputError(
                    f"Saving to “{path}” would overwrite a file that this command uses. Choose another name."
                )
            used.append(os.path.realpath(path))
