"""Drive the real window through every tab and page while training. Exits with 0 if this machine runs it."""

import argparse
from dataclasses import asdict
from pathlib import Path

from workbench import system_libraries
from workbench.cli import LAUNCHED
from workbench.errors import InputError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--screenshots", metavar="FOLDER", type=Path, help="save a picture of each step there")
    parser.add_argument("--data", default="digits", help="the file or built-in set to train flat out on")
    parser.add_argument("--seconds", type=float, default=3.0, help="how long to train flat out")
    parser.add_argument("--json", action="store_true", help="write one JSON object instead of text")


def run(options: argparse.Namespace) -> int:
    system_libraries.check()
    from workbench.cli.options import print_json
    from workbench.ui.self_test import self_test

    if not 0 < options.seconds < 1e6:
        raise InputError("--seconds takes a number above 0.")
    if options.screenshots:
        try:
            options.screenshots.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {options.screenshots}: {error.strerror}.") from None
    report = self_test(LAUNCHED, options.data, options.seconds, options.screenshots)
    if options.json:
        # The times leave out Python's own start. Whoever launched it can add that, from the same clock.
        print_json({"ok": not report.problems, **asdict(report), "clock_at_start": LAUNCHED})
    else:
        for name, value in asdict(report).items():
            if isinstance(value, float):
                print(f"{name.replace('_', ' '):<24}{value:,.2f}")
        print(
            *report.problems,
            "FAILED" if report.problems else "OK: this machine runs Neural Workbench.",
            sep="\n",
        )
    return 1 if report.problems else 0
