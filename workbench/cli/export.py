"""Write a saved project's results to OUT, by its ending.

.onnx  the network, with its scaling inside
.py    the same as a short NumPy script
.json  the weights, as --weights takes them
.csv   the history: MSE and accuracy by epoch
.pdf   a report: data, network, settings, curves and decisions
"""

import argparse
import sys
from pathlib import Path

from workbench import system_libraries
from workbench.cli.options import announce_compiling
from workbench.formats.atomic import check_writable
from workbench.formats.exports.known import EXPORTS, REPORT, ending_of
from workbench.formats.predictions import doubts
from workbench.formats.project_file import open_project
from workbench.lessons.endings import is_hand_in
from workbench.project.project import Project


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", type=Path, help="a saved project (.nnwb), or a hand-in (.nnwork)")
    parser.add_argument("out", metavar="OUT", type=Path, help="the file to write")
    report = parser.add_argument_group("for a report")
    report.add_argument("--heading", default="", metavar="TEXT", help="in place of the data's name")
    report.add_argument("--author", default="", metavar="TEXT", help="whose work it is")
    report.add_argument("--test-rows", action="store_true", help="score the test rows too")


def run(options: argparse.Namespace) -> int:
    ending = ending_of(options.out, report_options=bool(options.heading or options.author or options.test_rows))
    check_writable(options.out)
    project, answers = _open_hand_in(options) if is_hand_in(options.project) else (open_project(options.project), [])
    if ending == REPORT:
        _report(project, answers, options)
    else:
        EXPORTS[ending].write(project, options.out)
    sys.stderr.writelines(f"{note}\n" for note in doubts(project))
    return 0


def _open_hand_in(options: argparse.Namespace) -> tuple[Project, list[tuple[str, str]]]:
    """The work on the step where it was saved."""
    from workbench.lessons.files import open_hand_in
    from workbench.lessons.scenes import Scenes

    attempt = open_hand_in(options.project)
    options.heading, options.author = options.heading or attempt.lesson.title, options.author or attempt.student
    work = attempt.benches.get(attempt.lesson.scene_step(attempt.step))
    return work or Scenes(attempt.lesson).untrained(attempt.step, attempt.student), attempt.written_out()


def _report(project: Project, answers: list[tuple[str, str]], options: argparse.Namespace) -> None:
    system_libraries.check("offscreen")
    from workbench.ui.exporting.report.making import write_report

    announce_compiling()
    write_report(
        project,
        options.out,
        heading=options.heading,
        author=options.author,
        answers=answers,
        test_rows=options.test_rows,
    )
