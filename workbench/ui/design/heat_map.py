"""A whole weight matrix as a picture."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.formats.csv_tables import Rows
from workbench.formats.exports.weights import weight_rows
from workbench.learning.network import Weight
from workbench.project.project import Project
from workbench.project.wording import describe_weight
from workbench.ui.jobs import Newest
from workbench.ui.plots.marks import CENTRE, draw_text, image_of, pen
from workbench.ui.plots.responses import weight_pixels
from workbench.ui.theme import Pixels, Theme, font
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace


class _Picture(NamedTuple):
    project: Project
    layer: int
    pixels: Pixels
    reach: float


def _picture(project: Project, layer: int, theme: Theme) -> _Picture:
    return _Picture(project, layer, *weight_pixels(theme, project.network.matrices[layer - 1], most=800))


class HeatMap(QWidget):
    drawn = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setMouseTracking(True)
        self.readout = Readout(self)
        self.picture: _Picture | None = None
        self._asked: object = None
        self._marked: Weight | None = None
        self._pictures = Newest(workspace.drawing, self._show, self)

    @property
    def reach(self) -> float:
        return self.picture.reach if self.picture else 1.0

    def show_layer(self, layer: int) -> None:
        workspace, self._layer = self._workspace, layer
        if self.isVisible() and (wanted := (workspace.project, layer, workspace.theme)) != self._asked:
            self._asked = wanted
            self._pictures.request(partial(_picture, *wanted), sparingly=True)
        if self._marked != workspace.selection.weight:
            self._marked = workspace.selection.weight
            self.update()

    def numbers(self) -> Rows:
        return weight_rows(self._workspace.project, [self._layer])

    def _show(self, picture: _Picture) -> None:
        self.picture = picture
        self.update()
        self.drawn.emit()

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(20, 1, -1, -18)

    def paintEvent(self, _: QPaintEvent) -> None:
        if (picture := self.picture) is None:
            return
        theme, area, selected = self._workspace.theme, self.area, self._workspace.selection.weight
        units, columns = picture.project.network.shape.matrix_shape(picture.layer)
        with QPainter(self) as painter:
            painter.drawImage(area, image_of(picture.pixels))
            painter.setPen(pen(theme.border))
            painter.drawRect(area)
            if selected and selected.layer == picture.layer:
                size = np.array([area.width() / columns, area.height() / units])
                cell = QRectF(*(size * (selected.column, selected.unit)), *size).translated(area.topLeft())
                painter.setPen(pen(theme.text, 2))
                painter.drawRect(cell.adjusted(-2, -2, 2, 2))
            painter.setFont(font(12))
            under = QRectF(area.left(), area.bottom() + 2, area.width(), 16)
            draw_text(painter, under, f"the bias, then inputs 1 to {columns - 1:,}", theme.muted, CENTRE)
            painter.rotate(-90)
            draw_text(
                painter, QRectF(-area.bottom(), 0, area.height(), 16), f"units 1 to {units:,}", theme.muted, CENTRE
            )

    def _weight_at(self, point: QPointF) -> Weight | None:
        if (picture := self.picture) is None or not self.area.contains(point):
            return None
        units, columns = picture.project.network.shape.matrix_shape(picture.layer)
        inside = point - self.area.topLeft()
        unit, column = int(inside.y() / self.area.height() * units), int(inside.x() / self.area.width() * columns)
        return Weight(picture.layer, min(unit, units - 1), min(column, columns - 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        weight = self._weight_at(event.position())
        text = describe_weight(self.picture.project, weight) if weight and self.picture else ""
        self.readout.say(text, event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (weight := self._weight_at(event.position())) and self._workspace.project.network.shape.has(weight):
            self._workspace.selection.select_weight(weight)

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
