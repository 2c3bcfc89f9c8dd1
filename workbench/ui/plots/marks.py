"""A class's shape, and other small pieces of drawing."""

import math
from collections.abc import Sequence
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QIcon,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QStaticText,
    QTransform,
)

from workbench.ui.theme import Appearance, Pixels, Theme, font

_SHAPES = ("o", "t1", "s", "d", "t", "p", "star", "+")

SQUARE = _SHAPES.index("s")
_FLAT = Qt.PenCapStyle.FlatCap
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ON_PAPER = ContextVar("ON_PAPER", default=False)
"""True while a view is painted for a file, where shapes and lines must scale, and no stored picture will do."""


def class_tag(classes: Sequence[str], index: int) -> str:
    """With more classes than shapes, a class is marked by its name if all are short, else by its number."""
    if len(classes) <= len(_SHAPES):
        return ""
    return classes[index] if _all_short(tuple(classes)) else str(index + 1)


@lru_cache(maxsize=4)
def _all_short(classes: tuple[str, ...]) -> bool:
    return all(len(name) <= 2 for name in classes)


def class_symbol(classes: Sequence[str], index: int) -> int | str:
    """A shape's number, or letters."""
    return class_tag(classes, index) or index


def symbol_path(symbol: int | str) -> QPainterPath:
    """One unit across, about the origin."""
    return _lettering(symbol) if isinstance(symbol, str) else pg.graphicsItems.ScatterPlotItem.Symbols[_SHAPES[symbol]]


class Look(NamedTuple):
    """Of a mark on a plot. An empty colour is not drawn."""

    size: int
    fill: str = ""
    rim: str = ""
    rim_width: float = 1
    opacity: float = 1
    symbol: int | str = 0


def _side(look: Look) -> int:
    return 2 * math.ceil(look.size / 2 + look.rim_width)


@lru_cache(maxsize=2048)
def stamp(look: Look, pixel_ratio: float) -> QPixmap:
    side = _side(look)
    pixmap = QPixmap(round(side * pixel_ratio), round(side * pixel_ratio))
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _draw_shape(painter, look, side / 2, side / 2)
    return pixmap


def _draw_shape(painter: QPainter, look: Look, x: float, y: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(look.opacity)
    painter.setBrush(QColor(look.fill) if look.fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(look.rim), look.rim_width) if look.rim else Qt.PenStyle.NoPen)
    painter.drawPath(QTransform().translate(x, y).scale(look.size, look.size).map(symbol_path(look.symbol)))
    painter.restore()


def draw_mark(painter: QPainter, look: Look, x: float, y: float) -> None:
    """About a point."""
    if ON_PAPER.get():
        _draw_shape(painter, look, x, y)
    else:
        half = _side(look) / 2
        painter.drawPixmap(round(x - half), round(y - half), stamp(look, painter.device().devicePixelRatioF()))


@lru_cache(maxsize=2048)
def _lettering(text: str) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, font(40, bold=True), text)
    bounds = path.boundingRect()
    scale = 1 / max(bounds.width(), 34)
    return QTransform().scale(scale, scale).translate(-bounds.center().x(), -bounds.center().y()).map(path)


def draw_class(painter: QPainter, theme: Theme, classes: Sequence[str], index: int, box: QRectF) -> None:
    """The class's mark and name, from the left of `box`."""
    tag = class_tag(classes, index)
    if tag != classes[index]:
        size = 10 if not tag else 9 + 2 * len(tag)
        look = Look(size, theme.class_colour(index), symbol=class_symbol(classes, index))
        draw_mark(painter, look, round(box.left()) - 1 + _side(look) / 2, box.center().y())
        box = box.adjusted(size + 4, 0, 0, 0)
    draw_text(painter, box, classes[index], theme.text)


def class_icon(theme: Theme, classes: Sequence[str], name: str) -> QIcon:
    """A plain dot where the mark would only repeat the name, and a ring for what is not a class yet."""
    if name not in classes:
        return QIcon(stamp(Look(11, rim=theme.muted), 2))
    index = classes.index(name)
    return QIcon(stamp(Look(11, theme.class_colour(index), symbol=0 if class_tag(classes, index) else index), 2))


def class_width(painter: QPainter, classes: Sequence[str], index: int) -> int:
    tag = class_tag(classes, index)
    return painter.fontMetrics().horizontalAdvance(classes[index]) + (1 if tag == classes[index] else 15 + 2 * len(tag))


def draw_text(painter: QPainter, box: QRectF, text: str, colour: QColor | str, align: Qt.AlignmentFlag = LEFT) -> None:
    """One line, cut short if need be."""
    laid_out, width, height = _laid_out(text, painter.font(), math.ceil(box.width()))
    spare = (box.width() - width) * (0 if align is LEFT else 1 if align is RIGHT else 0.5)
    painter.setPen(colour)
    painter.drawStaticText(round(box.left() + spare), round(box.top() + (box.height() - height) / 2), laid_out)


@lru_cache(maxsize=1024)
def _laid_out(text: str, face: QFont, room: int) -> tuple[QStaticText, float, float]:
    """Shaping text costs several times as much as drawing it."""
    made = QStaticText(QFontMetrics(face).elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room))
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setTextWidth(-1)
    made.prepare(font=face)
    return made, made.size().width(), made.size().height()


def pen(colour: QColor | str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    made = QPen(QColor(colour), width * (1 if ON_PAPER.get() else Appearance.line_weight), style, _FLAT)
    made.setCosmetic(not ON_PAPER.get())
    return made


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def polygon(x: ArrayLike, y: ArrayLike) -> QPolygonF:
    made: QPolygonF = pg.functions.arrayToQPolygonF(np.asarray(x), np.asarray(y))
    return made


def draw_line(painter: QPainter, x1: float, y1: float, x2: float, y2: float) -> None:
    painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))


def image_of(pixels: Pixels) -> QImage:
    height, width = pixels.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied).copy()


def round_up(value: float) -> float:
    """The next round number. Axes move in such steps, so that they stand still while a curve grows."""
    if not 0 < value < math.inf:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15) if step * power >= value)


def compact(value: float) -> str:
    """A count for an axis: 1,500, 20k, 3M."""
    for size, least, letter in ((1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e3, 1e4, "k")):
        if value >= least:
            return f"{value / size:.4g}{letter}"
    return f"{value:,.0f}"
