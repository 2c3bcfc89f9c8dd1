"""A quiz as an A4 worksheet, or as its answer key. Paper is white whatever the theme."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from workbench.project.quiz.questions import Quiz
from workbench.ui.credit.homework.setting import Block, set_givens, set_question
from workbench.ui.credit.homework.sketch import draw_sketch, sketch_height
from workbench.ui.theme import LIGHT, font

_DOTS_TO_THE_INCH = 96
"""As on a screen, by whose measure the type is set. The page is drawn in lines and letters, not in dots."""
_SIZE, _NUMBER, _ANSWER, _HEADING, _FOOT, _ROOM_TO_WRITE = 12, 28, 130, 36, 30, 26
_RIGHT = Qt.AlignmentFlag.AlignRight


class _Strip(NamedTuple):
    """A part of the page that is never split."""

    height: float
    draw: Callable[[QPainter, QRectF], None]


def as_pdf(quiz: Quiz, source: str, places: int, *, key: bool) -> bytes:
    """`source` names the data at the foot of each page."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer, kind = QPdfWriter(buffer), "Answer key" if key else "Worksheet"
    writer.setTitle(f"{kind}. {quiz.title}")
    writer.setCreator("Neural Workbench")
    writer.setResolution(_DOTS_TO_THE_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 16, 18, 12), QPageLayout.Unit.Millimeter)
    width, height = writer.width(), writer.height()

    pages: list[list[tuple[_Strip, QRectF]]] = [[]]
    y = 0.0
    for strip in _strips(quiz, kind, places, width, key=key):
        if y + strip.height > height - _FOOT:
            pages.append([])
            y = 0
        pages[-1].append((strip, QRectF(0, y, width, strip.height)))
        y += strip.height

    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            for strip, box in page:
                strip.draw(painter, box)
            foot = QRectF(0, height - 16, width, 16)
            _write(painter, foot.adjusted(0, 0, -100, 0), f"{kind} · {quiz.title} · {source}", 9, LIGHT.muted)
            _write(painter, foot, f"Page {number} of {len(pages)}", 9, LIGHT.muted, align=_RIGHT)
    return bytes(buffer.data().data())


def _strips(quiz: Quiz, kind: str, places: int, width: float, *, key: bool) -> Iterator[_Strip]:
    def title(painter: QPainter, box: QRectF) -> None:
        _write(painter, QRectF(0, 0, width, 18), kind.upper(), 11, LIGHT.ink, bold=True)
        _write(painter, QRectF(0, 18, width, 32), quiz.title, 22, bold=True)
        for name, left, right in () if key else (("Name", 0, width * 0.66), ("Date", width * 0.7, width)):
            _write(painter, QRectF(left, 68, 50, 18), name, 12, LIGHT.muted)
            _rule(painter, left + 40, right, 84, LIGHT.muted)

    yield _Strip(58 if key else 98, title)
    yield _Strip(sketch_height(quiz), lambda painter, box: draw_sketch(painter, quiz, box))
    givens = set_givens(quiz, places, width, _SIZE)
    if not key:
        givens.height += _SIZE / 2
        givens.add_prose(f"Work out each quantity in turn. Keep {places} significant digits.", "plain")
    yield _headed("Given", _Strip(givens.height, lambda painter, box: givens.draw(painter, LIGHT, 0, box.top())))

    section = ""
    for number, question in enumerate(quiz.questions, 1):
        block = set_question(question, places, width - _NUMBER - (0 if key else _ANSWER + 12), _SIZE, worked=key)
        strip = _Strip(block.height + (8 if key else 8 + _ROOM_TO_WRITE), partial(_question, number, block, key))
        yield strip if question.section == section else _headed(question.section, strip)
        section = question.section


def _headed(heading: str, strip: _Strip) -> _Strip:
    def draw(painter: QPainter, box: QRectF) -> None:
        _write(painter, QRectF(0, box.top() + 10, box.width(), 20), heading, 13, bold=True)
        _rule(painter, 0, box.width(), box.top() + _HEADING - 4, LIGHT.muted)
        strip.draw(painter, box.adjusted(0, _HEADING, 0, 0))

    return _Strip(strip.height + _HEADING, draw)


def _question(number: int, block: Block, key: bool, painter: QPainter, box: QRectF) -> None:
    _write(painter, QRectF(0, box.top() + 4, _NUMBER - 10, 22), str(number), 11, LIGHT.muted, _RIGHT, bold=True)
    block.draw(painter, LIGHT, _NUMBER, box.top() + 4)
    _rule(painter, 0, box.width(), box.bottom(), LIGHT.line)
    if not key:
        painter.setPen(QPen(QColor(LIGHT.muted), 0.7))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(box.right() - _ANSWER - 1, box.bottom() - 41, _ANSWER, 32), 4, 4)


def _rule(painter: QPainter, left: float, right: float, y: float, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 0.7))
    painter.drawLine(QLineF(left, y, right, y))


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: str = LIGHT.text,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    *,
    bold: bool = False,
) -> None:
    painter.setPen(QColor(colour))
    painter.setFont(font(size, bold=bold))
    text = QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
