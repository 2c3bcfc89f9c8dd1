"""One picture, large enough to draw on."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.data.dataset import Floats
from workbench.data.pictures import Ink, Point, stroked
from workbench.ui.plots.marks import faded, image_of, pen
from workbench.ui.theme import LIGHT, Theme
from workbench.ui.widgets.notice import Readout

ARROWS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}
"""Down and across."""
_WELL_INSIDE = 0.6
"""A pen must come so near a pixel's middle, or a diagonal stroke would ink the corners that it grazes."""


def picture_image(picture: Floats, ink: Ink, theme: Theme) -> QImage:
    shades = theme.tint(theme.text, np.linspace(0, 1, 256))
    return image_of(shades[(ink.strengths(picture) * 255 + 0.5).astype(np.uint8)])


class PixelGrid(QWidget):
    """It changes only its own `picture`, which is in the data's units."""

    changed = Signal()
    """At every step of a stroke."""
    drawn = Signal()
    """At the end of a stroke that changed something."""
    lifted = Signal()
    """At the end of any stroke."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: Floats = np.zeros((1, 1))
        self._ink, self._theme = Ink(), LIGHT
        self._last: Point | None = None
        self._before, self._erasing = self.picture, False
        self._cursor: tuple[int, int] | None = None
        self.readout = Readout(self)
        self.setAccessibleName("Drawing grid")
        self.setAccessibleDescription("Arrow keys move, Enter inks or erases, and Shift with an arrow draws.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(100, 100)

    def show_picture(self, picture: Floats, ink: Ink, theme: Theme) -> None:
        """A stroke in hand keeps its own picture, unless this one is of another size."""
        if picture.shape != self.picture.shape:
            self._last = self._cursor = None
        if self._last is None:
            self.picture = picture
        self._ink, self._theme = ink, theme
        self.update()

    @property
    def is_in_stroke(self) -> bool:
        return self._last is not None

    def cell(self, row: int, column: int) -> QRectF:
        rows, columns = self.picture.shape
        side = min((self.width() - 2) / columns, (self.height() - 2) / rows)
        side = math.floor(side) if side >= 4 else side
        left, top = (self.width() - columns * side) // 2, (self.height() - rows * side) // 2
        return QRectF(left + column * side, top + row * side, side, side)

    def paintEvent(self, _: QPaintEvent) -> None:
        (rows, columns), theme, side = self.picture.shape, self._theme, self.cell(0, 0).width()
        box = self.cell(0, 0).united(self.cell(rows - 1, columns - 1))
        with QPainter(self) as painter:
            painter.drawImage(box, picture_image(self.picture, self._ink, theme))
            if side >= 6:
                across, down = box.left() + side * np.arange(1, columns), box.top() + side * np.arange(1, rows)
                painter.setPen(pen(faded(theme.muted, 0.3 if side >= 14 else 0.15)))
                painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in across])
                painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in down])
            painter.setPen(pen(theme.ink if self.hasFocus() else theme.border))
            painter.drawRect(box)
            if self._cursor and self.hasFocus():
                painter.setPen(pen(QColor(theme.accent), 3))
                painter.drawRect(self.cell(*self._cursor))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, button = self._point(event.position()), event.button()
        cell = self._cell_at(point)
        if self._last is None and cell and button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            insists = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._cursor = None
            self.readout.hide()
            self._begin(point, erase=button == Qt.MouseButton.RightButton or (self._is_inked(cell) and not insists))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._point(event.position())
        if self._last is None:
            cell = self._cell_at(point)
            self.readout.say(self._describe(cell) if cell else "", event.position().toPoint())
        elif not self._ink.on_off or sum(abs(place % 1 - 0.5) for place in point) <= _WELL_INSIDE:
            self._draw_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._last is not None:
            self._draw_to(self._point(event.position()))
            self._end()

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell, key = self._cursor or (0, 0), Qt.Key(event.key())
        if self._last is not None or key not in (*ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        row, column = np.clip(np.add(cell, ARROWS.get(key, 0)), 0, np.subtract(self.picture.shape, 1)).tolist()
        self._cursor = row, column
        if key not in ARROWS or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._begin((cell[0] + 0.5, cell[1] + 0.5), erase=key not in ARROWS and self._is_inked(cell))
            self._draw_to((row + 0.5, column + 0.5))
            self._end()
        self.update()

    def _begin(self, point: Point, *, erase: bool) -> None:
        self._before, self._erasing = self.picture, erase
        self._draw_to(point)

    def _draw_to(self, point: Point) -> None:
        before, start, self._last = self.picture, self._last or point, point
        self.picture = stroked(before, self._ink, start, point, erase=self._erasing)
        if not np.array_equal(before, self.picture, equal_nan=True):
            self.update()
            self.changed.emit()

    def _end(self) -> None:
        self._last = None
        if not np.array_equal(self._before, self.picture, equal_nan=True):
            self.drawn.emit()
        self.lifted.emit()

    def _point(self, at: QPointF) -> Point:
        first = self.cell(0, 0)
        return (at.y() - first.top()) / first.height(), (at.x() - first.left()) / first.width()

    def _cell_at(self, point: Point) -> tuple[int, int] | None:
        (row, column), (rows, columns) = map(math.floor, point), self.picture.shape
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def _is_inked(self, cell: tuple[int, int]) -> bool:
        return bool(self._ink.strengths(self.picture[cell]) > 0.5)

    def _describe(self, cell: tuple[int, int]) -> str:
        value = self.picture[cell]
        return f"row {cell[0] + 1}, column {cell[1] + 1}: {'missing' if math.isnan(value) else f'{value:.4g}'}"
