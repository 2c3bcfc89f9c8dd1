"""Mark every hand-in in FOLDER afresh, by your own copy of the lab, and write CSV.

Written answers are there to be read. A hand-in that cannot be used gets a row that says why.
"""

import argparse
import sys
from pathlib import Path

from workbench.cli.options import announce_compiling, print_csv
from workbench.lessons.grading import grade


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lab", metavar="LAB", type=Path, help="the instructor's copy (.nnlab)")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="holds the hand-ins (.nnwork), at any depth")


def run(options: argparse.Namespace) -> int:
    announce_compiling()
    grades = grade(options.lab, options.folder)
    print_csv([grades.csv()])
    for one in grades.hand_ins:
        if one.problem:
            print(f"{one.file}: {one.problem}", file=sys.stderr)
    return 0
