"""The coloured ground of the decision map."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QBrush, QImage, QPainter

from workbench.ui.plots.legend import PATTERNS
from workbench.ui.plots.map.picture import MapPicture
from workbench.ui.plots.map.undecided import HATCHING
from workbench.ui.plots.marks import Look, class_symbol, draw_mark, faded, image_of

_MARK_SIZE = 30
_LARGEST = QSize(4096, 4096)
"""A picture from before a zoom can be far larger than the screen."""


def _hatching(picture: MapPicture, reason: int, size: QSize) -> QImage:
    """At the screen's own size, so that its lines stay sharp over a coarse picture."""
    region = np.where(picture.values == reason, np.uint32(0xFFFFFFFF), np.uint32(0))
    image = image_of(region[::-1]).scaled(size)
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QBrush(faded(picture.request.theme.muted, 0.55), PATTERNS[HATCHING[reason]]))
    return image


class Regions(pg.GraphicsObject):  # type: ignore[misc]
    """An image over hatching, which shows through where the image is clear."""

    def __init__(self) -> None:
        super().__init__()
        self._picture: MapPicture | None = None
        self._image = QImage()
        self._hatchings: list[QImage] = []

    def show_picture(self, picture: MapPicture) -> None:
        if picture.area != self.boundingRect():
            self.prepareGeometryChange()
        self._picture = picture
        if picture.pixels is not None:
            self._image, self._hatchings = image_of(picture.pixels[::-1]), []
        self.update()

    def boundingRect(self) -> QRectF:
        return self._picture.area if self._picture else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        if (picture := self._picture) is None or picture.pixels is None:
            return
        theme, classes = picture.request.theme, picture.request.project.dataset.classes
        on_screen = painter.transform().mapRect(picture.area)
        painter.resetTransform()
        size = on_screen.size().toSize().expandedTo(QSize(1, 1)).boundedTo(_LARGEST)
        if not self._hatchings or self._hatchings[0].size() != size:
            self._hatchings = [_hatching(picture, reason, size) for reason in picture.reasons]
        for hatching in self._hatchings:
            painter.drawImage(on_screen.toRect(), hatching)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(on_screen, self._image)
        for index, across, up in picture.region_marks:
            look = Look(_MARK_SIZE, theme.class_colour(index), opacity=0.45, symbol=class_symbol(classes, index))
            x, y = on_screen.left() + across * on_screen.width(), on_screen.bottom() - up * on_screen.height()
            draw_mark(painter, look, x, y)
