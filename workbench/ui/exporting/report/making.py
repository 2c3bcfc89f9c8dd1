"""The report, section by section."""

import gc
import sys
import time
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import batched, chain
from pathlib import Path

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from workbench.data.dataset import Part
from workbench.formats.atomic import write_bytes
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES
from workbench.ui.designer.panel import Designer
from workbench.ui.exporting.cover import Cover
from workbench.ui.exporting.report.confusion import confusion
from workbench.ui.exporting.report.facts import Facts
from workbench.ui.exporting.report.studio import Studio
from workbench.ui.exporting.report.text import named, pairs, prose, space, table, together
from workbench.ui.jobs import Steps, done_by
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.plots.paper import Paper, Strip, headed
from workbench.ui.theme import LIGHT
from workbench.ui.training.class_outputs import ClassOutputs
from workbench.ui.training.error_curve import ErrorCurve
from workbench.ui.training.fit_scatter import FitScatter
from workbench.ui.workspace import Workspace

_GUTTER, _MOST_BESIDE_THE_MAP = 22, 6


def write_report(
    project: Project,
    path: Path,
    *,
    heading: str = "",
    author: str = "",
    answers: Sequence[tuple[str, str]] = (),
    test_rows: bool = False,
) -> None:
    """All at once, and with no need of a display. The window uses `report_steps`."""
    application = QApplication.instance() or QApplication([*sys.argv[:1], "-platform", "offscreen"])
    steps = report_steps(project, Cover(heading, author, answers), test_rows=test_rows)
    was_collecting = gc.isenabled()
    gc.disable()  # a collection on a worker that frees a Qt object crashes
    try:
        while True:
            next(steps)
            application.processEvents()
            time.sleep(0.0002)  # for the workers
    except StopIteration as end:
        write_bytes(path, end.value)
    finally:
        steps.close()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if was_collecting:
            gc.enable()


def report_steps(project: Project, cover: Cover, *, test_rows: bool) -> Steps:
    """For the window's thread. They return the PDF."""
    studio, title = Studio(project), cover.heading or project.dataset.name
    try:
        while not studio.workspace.engine.ready:
            yield None
        facts = yield from done_by(studio.workspace.scoring, partial(Facts.of, project, test_rows=test_rows))
        paper = Paper(title)
        width = paper.width
        strips = [
            *_opening(title, cover.author, facts.outcome, width),
            *_section("Data", [named(name, text, width) for name, text in facts.data.items()]),
            *_section("Network", (yield from _network(studio, width))),
            *_section("Settings", [pairs(facts.settings)]),
            *_section("Learning", (yield from _learning(studio, width))),
            *_section("Decisions" if project.dataset.classes else "Fit", (yield from _decisions(studio, facts, width))),
        ]
        yield from paper.fill(
            chain(strips, _answers(cover.answers, width)), " · ".join(filter(None, [title, cover.author]))
        )
        return paper.content
    finally:
        studio.clear_away()


def _section(heading: str, strips: Sequence[Strip]) -> list[Strip]:
    return [headed(heading, together([space(4), strips[0]])), *strips[1:]] if strips else []


def _opening(title: str, author: str, outcome: str, width: float) -> Iterator[Strip]:
    today = date.today()
    yield from prose("NEURAL WORKBENCH REPORT", width, 11, LIGHT.ink, bold=True)
    yield from prose(title, width, 22, bold=True)
    yield from prose(" · ".join(filter(None, [author, f"{today.day} {today:%B %Y}"])), width, colour=LIGHT.muted)
    yield space(6)
    yield from prose(outcome, width)


def _network(studio: Studio, width: float) -> Steps:
    project, sample = studio.workspace.project, studio.workspace.selection.sample
    diagram = yield from studio.draw(Designer, width, 300 if max(project.network.shape.sizes) <= 3 else 390)
    note = f"The outputs are those for sample {sample + 1:,}, which is ringed in blue in the plots."
    return [together([diagram, *prose(note, width, 10, LIGHT.muted)])]


def _learning(studio: Studio, width: float) -> Steps:
    def curve(workspace: Workspace) -> ErrorCurve:
        made = ErrorCurve(workspace)
        made.choose_figure("both")
        return made

    project = studio.workspace.project
    if not (project.run and project.run.epoch):
        return []
    strips = [(yield from studio.draw(curve, width, 250))]
    if classes := len(project.dataset.classes):
        strips.append((yield from studio.draw(ClassOutputs, width, 190 if classes <= 5 else 290)))
    return strips


def _decisions(studio: Studio, facts: Facts, width: float) -> Steps:
    project, half = studio.workspace.project, (width - _GUTTER) / 2
    classes, scores = project.dataset.classes, [table(facts.score_table)]
    if Part.TEST not in facts.scores and len(project.samples.rows(Part.TEST)):
        scores += prose("The test rows are left out, so that they play no part in any choice.", width, 10, LIGHT.muted)
    is_narrow = len(classes) <= _MOST_BESIDE_THE_MAP
    plots = [(yield from studio.draw(DecisionMap, half if is_narrow else width, 320 if is_narrow else 330))]
    if not classes:
        plots.append((yield from studio.draw(FitScatter, half, 320)))
    for part, score in facts.scores.items():
        if score.confusion is not None and (part != Part.TRAIN or Part.VALIDATION not in facts.scores):
            title = f"Confusion matrix, {PART_NAMES[part]} rows"
            plots.append(confusion(title, classes, score.confusion, half if is_narrow else width))
    first, *others = map(_side_by_side, batched(plots, 1 + is_narrow, strict=False))
    return [together([*scores, space(8), first]), *others]


def _side_by_side(strips: Sequence[Strip]) -> Strip:
    def draw(painter: QPainter, box: QRectF) -> None:
        for place, strip in enumerate(strips):
            strip.draw(painter, box.adjusted(place * (box.width() + _GUTTER) / 2, 0, 0, 0))

    return Strip(max(strip.height for strip in strips), draw)


def _answers(answers: Sequence[tuple[str, str]], width: float) -> Iterator[Strip]:
    for index, (question, answer) in enumerate(answers):
        asked = list(prose(question, width, bold=True))
        given = list(prose(answer, width) if answer.strip() else prose("No answer.", width, colour=LIGHT.muted))
        # The end of a question stays with the start of its answer.
        strips = [*asked[:-3], together([*asked[-3:], space(3), *given[:2]]), *given[2:]]
        yield from _section("Answers", strips) if index == 0 else [space(12), *strips]
