"""Words and tables, as strips of the page. All text is plain."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption

from workbench.ui.plots.marks import LEFT, RIGHT
from workbench.ui.plots.paper import Strip, rule, write
from workbench.ui.theme import LIGHT, font

SIZE, _ROW = 12, 20


def space(height: float) -> Strip:
    return Strip(height, lambda _painter, _box: None)


def together(strips: Sequence[Strip]) -> Strip:
    """One above another, on one page."""

    def draw(painter: QPainter, box: QRectF) -> None:
        top = box.top()
        for strip in strips:
            strip.draw(painter, QRectF(box.left(), top, box.width(), strip.height))
            top += strip.height

    return Strip(sum(strip.height for strip in strips), draw)


def prose(
    text: str, width: float, size: int = SIZE, colour: str = LIGHT.text, *, bold: bool = False
) -> Iterator[Strip]:
    """A strip for each line, so that it can run over any number of pages."""
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def draw(layout: QTextLayout, index: int, painter: QPainter, box: QRectF) -> None:
        painter.setPen(QColor(colour))
        layout.lineAt(index).draw(painter, box.topLeft() + QPointF(0, 0.15 * size))

    for paragraph in text.expandtabs(4).splitlines():
        layout = QTextLayout(paragraph, font(size, bold=bold))
        layout.setTextOption(wrapping)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        yield from (Strip(1.45 * size, partial(draw, layout, index)) for index in range(layout.lineCount()))


def named(name: str, text: str, width: float) -> Strip:
    """A few lines, with their name in the margin."""
    body = together([*prose(text, width - 80), space(3)])

    def draw(painter: QPainter, box: QRectF) -> None:
        write(painter, QRectF(box.left(), box.top(), 76, 1.45 * SIZE), name, SIZE, LIGHT.muted)
        body.draw(painter, box.adjusted(80, 0, 0, 0))

    return Strip(body.height, draw)


def pairs(values: Sequence[tuple[str, str]], across: int = 3) -> Strip:
    """Names and their values, down each column in turn. A long value is cut short."""
    down = -(-len(values) // across)

    def draw(painter: QPainter, box: QRectF) -> None:
        pitch = (box.width() + 22) / across
        for column, some in enumerate(batched(values, down, strict=False)):
            for row, (name, value) in enumerate(some):
                cell = QRectF(box.left() + column * pitch, box.top() + row * _ROW, pitch - 22, _ROW)
                write(painter, cell, name, SIZE, LIGHT.muted)
                taken = painter.fontMetrics().horizontalAdvance(name) + 8
                write(painter, cell.adjusted(taken, 0, 0, 0), value, SIZE, align=RIGHT)
                rule(painter, cell.left(), cell.right(), cell.bottom(), LIGHT.line)

    return Strip(down * _ROW + 6, draw)


def table(rows: Sequence[Sequence[str]]) -> Strip:
    """The first row holds the headings, and the first column the names."""

    def draw(painter: QPainter, box: QRectF) -> None:
        width = box.width() / len(rows[0])
        for down, row in enumerate(rows):
            top, colour = box.top() + down * _ROW, LIGHT.text if down else LIGHT.muted
            for across, text in enumerate(row):
                cell = QRectF(box.left() + across * width, top, width, _ROW)
                write(painter, cell, text, SIZE, colour, RIGHT if across else LEFT)
            rule(painter, box.left(), box.right(), top + _ROW, LIGHT.line)

    return Strip(len(rows) * _ROW + 8, draw)
