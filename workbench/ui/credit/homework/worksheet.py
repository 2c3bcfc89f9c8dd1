"""A quiz as an A4 worksheet, or as its answer key. Paper is white whatever the theme."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.project.quiz.questions import Quiz
from workbench.ui.credit.homework.setting import Block, set_givens, set_question
from workbench.ui.credit.homework.sketch import draw_sketch, sketch_height
from workbench.ui.plots.marks import RIGHT
from workbench.ui.plots.paper import Paper, Strip, headed, rule, write
from workbench.ui.theme import LIGHT

_SIZE, _NUMBER, _ANSWER, _ROOM_TO_WRITE = 12, 28, 130, 26


def as_pdf(quiz: Quiz, source: str, places: int, *, key: bool) -> bytes:
    """`source` names the data at the foot of each page."""
    kind = "Answer key" if key else "Worksheet"
    paper = Paper(f"{kind}. {quiz.title}")
    deque(paper.fill(_strips(quiz, kind, places, paper.width, key=key), f"{kind} · {quiz.title} · {source}"), maxlen=0)
    return paper.content


def _strips(quiz: Quiz, kind: str, places: int, width: float, *, key: bool) -> Iterator[Strip]:
    def title(painter: QPainter, box: QRectF) -> None:
        write(painter, QRectF(0, 0, width, 18), kind.upper(), 11, LIGHT.ink, bold=True)
        write(painter, QRectF(0, 18, width, 32), quiz.title, 22, bold=True)
        for name, left, right in () if key else (("Name", 0, width * 0.66), ("Date", width * 0.7, width)):
            write(painter, QRectF(left, 68, 50, 18), name, 12, LIGHT.muted)
            rule(painter, left + 40, right, 84, LIGHT.muted)

    yield Strip(58 if key else 98, title)
    yield Strip(sketch_height(quiz), lambda painter, box: draw_sketch(painter, quiz, box))
    givens = set_givens(quiz, places, width, _SIZE)
    if not key:
        givens.height += _SIZE / 2
        givens.add_prose(f"Work out each quantity in turn. Keep {places} significant digits.", "plain")
    yield headed("Given", Strip(givens.height, lambda painter, box: givens.draw(painter, LIGHT, 0, box.top())))

    section = ""
    for number, question in enumerate(quiz.questions, 1):
        block = set_question(question, places, width - _NUMBER - (0 if key else _ANSWER + 12), _SIZE, worked=key)
        strip = Strip(block.height + (8 if key else 8 + _ROOM_TO_WRITE), partial(_question, number, block, key))
        yield strip if question.section == section else headed(question.section, strip)
        section = question.section


def _question(number: int, block: Block, key: bool, painter: QPainter, box: QRectF) -> None:
    write(painter, QRectF(0, box.top() + 4, _NUMBER - 10, 22), str(number), 11, LIGHT.muted, RIGHT, bold=True)
    block.draw(painter, LIGHT, _NUMBER, box.top() + 4)
    rule(painter, 0, box.width(), box.bottom(), LIGHT.line)
    if not key:
        painter.setPen(QPen(QColor(LIGHT.muted), 0.7))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(box.right() - _ANSWER - 1, box.bottom() - 41, _ANSWER, 32), 4, 4)
