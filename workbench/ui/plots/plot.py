"""A pyqtgraph plot, set up to be calm, quick and safe with users' text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPen

from workbench.data.dataset import Floats
from workbench.formats.csv_tables import Rows, rows_of
from workbench.project.wording import number
from workbench.ui.plots.marks import CENTRE, ON_PAPER, Look, draw_mark, draw_text, pen, stamp
from workbench.ui.theme import Theme, font
from workbench.ui.widgets.controls import STRETCH, column, label, row, shortened
from workbench.ui.widgets.notice import Readout

_NOTHING = np.zeros(0)
_BESIDE_TICKS = 22
"""Pixels for an upright axis's title and tick marks."""
_plain = partial(number, digits=6)


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Round ticks, well apart. `spell` writes one; `least_step` keeps epochs and decades whole."""

    def __init__(self, side: str) -> None:
        self._least_width = self._fitted_span = 0.0
        super().__init__(side, maxTickLength=3)
        self.spell: Callable[[float], str] = _plain
        self._names: Sequence[str] = ()
        self.least_step = 0.0
        self.pitch = 56 if side == "bottom" else 36
        """The fewest pixels between ticks."""
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=font(11), tickTextOffset=3, hideOverlappingLabels=False, maxTickLevel=0)
        self.title, self.title_colour = "", ""

    def setWidth(self, width: float | None = None) -> None:
        """The least: long numbers widen it."""
        self._least_width = width or 0
        super().setWidth(width)

    def setRange(self, low: float, high: float) -> None:
        super().setRange(low, high)
        if self._least_width and not self._names:
            self._clear_the_title(low, high)

    def _clear_the_title(self, low: float, high: float) -> None:
        """It narrows again only for quite another range, because a map's range follows its width."""
        span, metrics = high - low, QFontMetrics(font(11))
        for step, _ in self.tickSpacing(low, high, self.height()):
            ticks = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step
            widest = max(map(metrics.horizontalAdvance, self.tickStrings(ticks.tolist(), 1, step)), default=0)
            needed = max(self._least_width, widest + _BESIDE_TICKS)
            if needed > self.fixedWidth or (needed < self.fixedWidth and not 0.5 * span < self._fitted_span < 2 * span):
                self._fitted_span = span
                super().setWidth(needed)

    def paint(self, painter: QPainter, *rest: Any) -> None:
        """pyqtgraph's own title is HTML, and is not cut to fit."""
        self._paint_on_paper(painter) if ON_PAPER.get() else super().paint(painter, *rest)
        painter.setFont(font(12))
        width, height = self.size().toTuple()
        box = QRectF(0, height - 16, width, 16)
        if self.orientation != "bottom":
            painter.rotate(-90)
            box = QRectF(-height, 0 if self.orientation == "left" else width - 16, height, 16)
        draw_text(painter, box, self.title, self.title_colour or "gray", CENTRE)

    def _paint_on_paper(self, painter: QPainter) -> None:
        painter.setFont(font(11))
        if specs := self.generateDrawSpecs(painter):
            line, ticks, texts = specs
            painter.setPen(pen(self.pen().color()))
            painter.drawLines([end for _, *ends in (line, *ticks) for end in ends])
            painter.setPen(self.textPen().color())
            for box, flags, text in texts:
                painter.drawText(box, int(flags), text)

    def dress(self, theme: Theme, title: str, colour: str) -> None:
        self.setPen(pen(theme.border))
        self.setTextPen(colour)
        self.title, self.title_colour = title, colour

    def spell_with(self, spell: Callable[[float], str], least_step: float = 0.0) -> None:
        self.spell, self.least_step, self.picture = spell, least_step, None
        self.update()

    def name_ticks(self, names: Sequence[str], letters: int = 9) -> None:
        """Whole numbers stand for these names. With none, ticks are numbers again."""
        if names == self._names:
            return
        self._names, short = names, [shortened(name, letters) for name in names]
        if self.orientation == "bottom":
            self.pitch = 8 + 5 * max(map(len, short), default=9)
        if names:
            self.spell_with(lambda at: short[round(at)] if 0 <= at < len(short) else "", 1)
        else:
            self.spell_with(_plain)

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        rough = max(abs(high - low) * self.pitch / max(pixels, 1), self.least_step)
        if not 0 < rough < np.inf:
            return []
        power = 10.0 ** np.floor(np.log10(rough))
        return [(next(step * power for step in (1, 2, 5, 10, 20) if step * power >= rough), 0)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [self.spell(round(value / spacing) * spacing) for value in values]


class Plot(pg.GraphicsView):  # type: ignore[misc]
    clicked = Signal(object)
    """With the pointer's place in the widget, as `dragged` is."""
    dragged = Signal(object)
    released = Signal()

    def __init__(self, describe: Callable[[QPoint], str]) -> None:
        """`describe` gives the read-out for a place in the widget."""
        super().__init__(background=None)
        self.x_axis, self.y_axis = Axis("bottom"), Axis("left")
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        layout = pg.GraphicsLayout()
        layout.layout.setContentsMargins(0, 7, 14, 2)
        layout.setSpacing(0)
        for item, place in ((self.y_axis, (0, 0)), (self.box, (0, 1)), (self.x_axis, (1, 1))):
            layout.addItem(item, *place)
        self.setCentralItem(layout)
        for axis in (self.x_axis, self.y_axis):
            axis.linkToView(self.box)
        self.x_axis.setHeight(35)
        self.y_axis.setWidth(56)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hint = label(role="caption")
        self.hint.setObjectName("cover")
        self.hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(STRETCH, STRETCH, row(STRETCH, self.hint, STRETCH), STRETCH, margins=(56, 0, 14, 30)))
        self.hint.hide()
        self.readout = Readout(self)
        self._describe = describe
        self._pointer: QPoint | None = None
        self._range: tuple[float, ...] = ()
        self._dress: object = None

    def dress(self, theme: Theme, x_title: str, y_title: str) -> None:
        if self._dress == (theme, x_title, y_title):  # dressing makes the axes lay themselves out again
            return
        self._dress = (theme, x_title, y_title)
        self.setBackground(theme.surface)
        for axis, title in ((self.x_axis, x_title), (self.y_axis, y_title)):
            axis.dress(theme, title, theme.muted)

    def set_range(self, left: float, right: float, bottom: float, top: float) -> None:
        if (left, right, bottom, top) != self._range:
            self._range = (left, right, bottom, top)
            self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)

    def add(self, item: Any) -> Any:
        item.setZValue(len(self.box.childGroup.childItems()))
        self.box.addItem(item, ignoreBounds=True)
        return item

    def numbers(self) -> Rows:
        """Of its longest curve. A plot that shows more than that gives its own, or its card does."""
        curves = [one for one in self.box.childGroup.childItems() if isinstance(one, Curve)]
        drawn = [one.getData() for one in curves if one.xData is not None]
        x, y = max(drawn, key=lambda points: len(points[0]), default=((), ()))
        return rows_of([(self.x_axis.title, x), (self.y_axis.title, y)])

    def to_data(self, pointer: QPoint) -> QPointF:
        place: QPointF = self.box.mapSceneToView(self.mapToScene(pointer))
        return place

    def nearest(self, points: Floats, pointer: QPoint, within: float = 12) -> int | None:
        """Which of the points is under the pointer."""
        place = self.to_data(pointer)
        width, height = self.box.viewPixelSize()
        near = np.flatnonzero(np.abs(points[:, 0] - place.x()) <= within * abs(width))
        distances = np.hypot((points[near, 0] - place.x()) / width, (points[near, 1] - place.y()) / height)
        return int(near[np.nanargmin(distances)]) if np.any(distances <= within) else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = event.position().toPoint()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(pointer)
        self._pointer = pointer
        self.read_out()

    def read_out(self) -> None:
        """Call again when what is under the pointer has changed."""
        if (pointer := self._pointer) is not None:
            inside = self.box.sceneBoundingRect().contains(self.mapToScene(pointer))
            self.readout.say(self._describe(pointer) if inside else "", pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(event.position().toPoint())

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, _: QEvent) -> None:
        self._pointer = None
        self.readout.hide()


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    def __init__(self, *, smooth: bool = True, connect: str = "finite") -> None:
        super().__init__(antialias=smooth, connect=connect)
        self._width = 1.0

    def dress(self, colour: QColor | str, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        line, self._width = pen(colour, width, style), width
        is_solid = style == Qt.PenStyle.SolidLine
        # Segments are many times quicker for wide, smooth lines, but a pattern of dashes starts again in each.
        self.setSegmentedLineMode("on" if is_solid else "off")
        if is_solid:
            line.setCapStyle(Qt.PenCapStyle.SquareCap)  # closes the joints between segments
        self.setPen(line)

    def draw(self, x: Any = _NOTHING, y: Any = _NOTHING) -> None:
        if len(x) or (self.xData is not None and len(self.xData)):
            self.setData(np.array(x, np.float64), np.array(y, np.float64))

    def paint(self, painter: QPainter, *rest: Any) -> None:
        if not ON_PAPER.get():
            super().paint(painter, *rest)
        elif self.xData is not None and len(self.xData):
            line = QPen(self.opts["pen"])
            line.setCosmetic(False)
            line.setWidthF(self._width)  # on screen it may be thickened for a projector
            line.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            x, y = on_page(painter, self.xData, self.yData)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.resetTransform()
            painter.strokePath(pg.arrayToQPath(x, y, self.opts["connect"]), line)


def on_page(painter: QPainter, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """From the data's units, in which a line could have no one width."""
    to_page = painter.transform()
    with np.errstate(over="ignore", invalid="ignore"):
        return np.clip(x * to_page.m11() + to_page.dx(), -1e6, 1e6), np.clip(
            y * to_page.m22() + to_page.dy(), -1e6, 1e6
        )


class Overlay(pg.GraphicsObject):  # type: ignore[misc]
    """May paint anywhere in the plot, so its bounds follow the view."""

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()


class Dots(Overlay):
    """Marks of a few looks, each look drawn once and then stamped."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[tuple[Floats, Look]] = []

    def draw(self, *groups: tuple[Floats, Look]) -> None:
        """Each group is its points and their look."""
        if any(len(points) for points, _ in (*groups, *self.groups)):
            self.groups = list(groups)
            self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        to_screen, ratio = painter.transform(), painter.device().devicePixelRatioF()
        scale, shift = (to_screen.m11(), to_screen.m22()), (to_screen.dx(), to_screen.dy())
        painter.resetTransform()
        for points, look in self.groups:
            if ON_PAPER.get():
                centres = points * scale + shift
                for x, y in centres[np.all(np.abs(centres) < 1e5, axis=1)].tolist():
                    draw_mark(painter, look, x, y)
                continue
            pixmap = stamp(look, ratio)
            corners = np.rint(points * scale + shift - pixmap.width() / ratio / 2)
            for x, y in corners[np.all(np.abs(corners) < 1e5, axis=1)].astype(int).tolist():
                painter.drawPixmap(x, y, pixmap)
