"""Any number of samples as small pictures. Only those in view are ever fetched or drawn."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.pictures import Ink, Pictures, Shape
from workbench.formats.csv_tables import Rows
from workbench.project.wording import PART_NAMES
from workbench.ui.plots.marks import CENTRE, class_width, draw_class, draw_text, pen
from workbench.ui.plots.pixel_grid import ARROWS, picture_image
from workbench.ui.theme import LIGHT, Theme, font
from workbench.ui.widgets.notice import Readout

_SIDE, _MARGIN, _CAPTION = 48, 4, 16


class Album(NamedTuple):
    """Pictures by their row."""

    pictures: Callable[[Indices], Floats]
    shape: Shape
    ink: Ink
    classes: Sequence[str]
    labels: NDArray[np.int32]
    parts: NDArray[np.int8]

    @classmethod
    def of(cls, pictures: Pictures, parts: NDArray[np.int8]) -> Album:
        dataset = pictures.dataset
        return cls(pictures.of, pictures.shape, pictures.ink, dataset.classes, dataset.targets[0].values, parts)

    def class_name(self, row: int) -> str:
        return self.classes[self.labels[row]] if self.classes and self.labels[row] >= 0 else ""


class Gallery(QAbstractScrollArea):
    """Held-out pictures have a dashed edge."""

    picked = Signal(object)
    """The row that the user clicked, or moved to."""
    delete_pressed = Signal()

    def __init__(self, name: str, empty: str = "No pictures") -> None:
        super().__init__()
        self.rows: Indices = np.zeros(0, np.int64)
        self._album = Album(np.zeros, (1, 1), Ink(), (), np.zeros(0, np.int32), np.zeros(0, np.int8))
        self._theme, self._empty = LIGHT, empty
        self._selected: int | None = None
        self.readout = Readout(self)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().setMouseTracking(True)

    def show_pictures(self, album: Album, rows: Indices, theme: Theme) -> None:
        """`rows` may be in any order."""
        self._album, self.rows, self._theme = album, rows, theme
        self._fit_scroll_bar()
        self.viewport().update()

    def numbers(self) -> Rows:
        album, rows = self._album, self.rows
        pixels = [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(*album.shape)]
        lines = ([row + 1, album.class_name(row), *album.pictures(np.array([row])).ravel()] for row in rows)
        return chain([["sample", "class", *pixels]], lines)

    def select(self, row: int | None) -> None:
        """Mark it, and bring it into view."""
        self._selected = row
        if (place := self.selected_place) is not None:
            box, bar = self.tile(place), self.verticalScrollBar()
            bar.setValue(bar.value() + round(min(box.top(), max(0, box.bottom() - self.viewport().height()))))
        self.viewport().update()

    @property
    def selected_place(self) -> int | None:
        places = np.flatnonzero(self.rows == (-1 if self._selected is None else self._selected))
        return int(places[0]) if len(places) else None

    def tile(self, place: int) -> QRectF:
        line, across = divmod(place, self._per_line)
        width = self._room / self._per_line
        top = line * self._tile_height - self.verticalScrollBar().value()
        return QRectF(across * width, top, width, self._tile_height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, _SIDE + _CAPTION + _MARGIN)

    @property
    def _picture_size(self) -> QSize:
        rows, columns = self._album.shape
        zoom = _SIDE / max(rows, columns)
        zoom = round(zoom) if zoom >= 1.5 else zoom  # pixels of uneven size would bend the strokes
        return QSize(math.ceil(columns * zoom), math.ceil(rows * zoom))

    @property
    def _room(self) -> int:
        """The same with or without the scroll bar, so that its coming moves nothing."""
        return max(1, self.width() - self.verticalScrollBar().sizeHint().width())

    @property
    def _per_line(self) -> int:
        return max(1, self._room // (max(self._picture_size.width(), 32) + 2 * _MARGIN))

    @property
    def _tile_height(self) -> int:
        return self._picture_size.height() + _MARGIN + _CAPTION + 2

    def _fit_scroll_bar(self) -> None:
        room, bar = self.viewport().height(), self.verticalScrollBar()
        bar.setRange(0, max(0, math.ceil(len(self.rows) / self._per_line) * self._tile_height - room))
        bar.setPageStep(room)

    def resizeEvent(self, _: object) -> None:
        self._fit_scroll_bar()
        self.select(self._selected)

    def paintEvent(self, _: QPaintEvent) -> None:
        top, room, theme = self.verticalScrollBar().value(), self.viewport().rect(), self._theme
        first = top // self._tile_height * self._per_line
        rows = self.rows[first : ((top + room.height()) // self._tile_height + 1) * self._per_line]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(room, QColor(theme.surface))
            painter.setFont(font(12))
            if len(rows) == 0:
                draw_text(painter, QRectF(room), self._empty, theme.muted, CENTRE)
                return
            (height, width), size = self._album.shape, self._picture_size
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, size.width() < width)
            strip = picture_image(self._album.pictures(rows).reshape(-1, width), self._album.ink, theme)
            corner, per_line = self.tile(first), self._per_line
            for index, row in enumerate(rows.tolist()):
                line, across = divmod(index, per_line)
                tile = corner.translated(across * corner.width(), line * corner.height())
                box = QRectF(QPointF(round(tile.center().x() - size.width() / 2), tile.top() + _MARGIN), size)
                if row == self._selected:
                    self._draw_selection(painter, tile)
                painter.drawImage(box, strip.copy(0, index * height, width, height))
                self._draw_edge_and_class(painter, row, box, tile)

    def _draw_selection(self, painter: QPainter, tile: QRectF) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(self._theme.ink, 2 if self.hasFocus() else 1))
        painter.setBrush(QColor(self._theme.note_ground))
        painter.drawRoundedRect(tile.adjusted(1, 1, -1, -1), 4, 4)
        painter.restore()

    def _draw_edge_and_class(self, painter: QPainter, row: int, box: QRectF, tile: QRectF) -> None:
        album, theme = self._album, self._theme
        held_out = album.parts[row] > Part.TRAIN
        painter.setPen(pen(theme.muted, 1, Qt.PenStyle.DashLine) if held_out else pen(theme.border))
        painter.drawRect(box.adjusted(-1, -1, 0, 0))
        if album.class_name(row):
            label = int(album.labels[row])
            width = min(class_width(painter, album.classes, label) + 1, tile.width() - 4)
            caption = QRectF(tile.center().x() - width / 2, box.bottom() + 1, width, _CAPTION)
            draw_class(painter, theme, album.classes, label, caption)

    def _row_at(self, at: QPointF) -> int | None:
        line = int(at.y() + self.verticalScrollBar().value()) // self._tile_height
        place = line * self._per_line + int(at.x() * self._per_line / self._room)
        return int(self.rows[place]) if 0 <= place < len(self.rows) and at.x() < self._room else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position())) is not None:
            self.picked.emit(row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, album = self._row_at(event.position()), self._album
        words = [] if row is None else [f"{row + 1:,}", album.class_name(row), PART_NAMES[Part(album.parts[row])]]
        self.readout.say(" · ".join(filter(None, words)), event.position().toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()

    def scrollContentsBy(self, _across: int, _down: int) -> None:
        self.readout.hide()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, place, count = Qt.Key, self.selected_place, len(self.rows)
        page = max(1, self.viewport().height() // self._tile_height) * self._per_line
        steps = {key: down * self._per_line + across for key, (down, across) in ARROWS.items()}
        steps |= {keys.Key_PageUp: -page, keys.Key_PageDown: page, keys.Key_Home: -count, keys.Key_End: count}
        if (key := keys(event.key())) in steps and count:
            row = int(self.rows[0 if place is None else np.clip(place + steps[key], 0, count - 1)])
            self.select(row)
            self.picked.emit(row)
        elif key in (keys.Key_Delete, keys.Key_Backspace) and place is not None:
            self.delete_pressed.emit()
        else:
            event.ignore()
