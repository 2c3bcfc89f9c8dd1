"""A4 pages in a PDF, filled with strips from the top. Paper is white whatever the theme."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from workbench.formats.trace_text import one_line
from workbench.ui.plots.marks import LEFT, RIGHT
from workbench.ui.theme import LIGHT, font

DOTS_TO_THE_INCH = 96
"""As on a screen, by whose measure the type is set. The page is drawn in lines and letters, not in dots."""
_HEADING, _FOOT = 36, 30


class Strip(NamedTuple):
    """A part of the page that is never split."""

    height: float
    draw: Callable[[QPainter, QRectF], None]


class Paper:
    def __init__(self, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self.writer = writer = QPdfWriter(self._buffer)
        writer.setTitle(title)
        writer.setCreator("Neural Workbench")
        writer.setResolution(DOTS_TO_THE_INCH)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(18, 16, 18, 12), QPageLayout.Unit.Millimeter)
        self.width, self.height = writer.width(), writer.height()

    @property
    def content(self) -> bytes:
        return bytes(self._buffer.data().data())

    def fill(self, strips: Iterable[Strip], foot: str) -> Iterator[None]:
        """It yields after each strip, so that the window can go on meanwhile."""
        pages: list[list[tuple[Strip, QRectF]]] = [[]]
        y = 0.0
        for strip in strips:
            if y + strip.height > self.height - _FOOT:
                pages.append([])
                y = 0
            pages[-1].append((strip, QRectF(0, y, self.width, strip.height)))
            y += strip.height
            yield

        with QPainter(self.writer) as painter:
            for number, page in enumerate(pages, 1):
                if number > 1:
                    self.writer.newPage()
                for strip, box in page:
                    strip.draw(painter, box)
                    yield
                box = QRectF(0, self.height - 16, self.width, 16)
                write(painter, box.adjusted(0, 0, -100, 0), foot, 9, LIGHT.muted)
                write(painter, box, f"Page {number} of {len(pages)}", 9, LIGHT.muted, align=RIGHT)


def headed(heading: str, strip: Strip) -> Strip:
    def draw(painter: QPainter, box: QRectF) -> None:
        write(painter, QRectF(0, box.top() + 10, box.width(), 20), heading, 13, bold=True)
        rule(painter, 0, box.width(), box.top() + _HEADING - 4, LIGHT.muted)
        strip.draw(painter, box.adjusted(0, _HEADING, 0, 0))

    return Strip(strip.height + _HEADING, draw)


def rule(painter: QPainter, left: float, right: float, y: float, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 0.7))
    painter.drawLine(QLineF(left, y, right, y))


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: str = LIGHT.text,
    align: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = False,
) -> None:
    """One line, cut short if need be."""
    painter.setPen(QColor(colour))
    painter.setFont(font(size, bold=bold))
    text = QFontMetricsF(painter.font()).elidedText(one_line(text), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align, text)
