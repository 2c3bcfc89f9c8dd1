"""The coloured ground of the decision map."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter

from workbench.ui.plots.map.picture import MapPicture
from workbench.ui.plots.marks import Look, class_symbol, faded, image_of, stamp

_MARK_SIZE = 30


class Regions(pg.GraphicsObject):  # type: ignore[misc]
    """An image over hatching, which shows through where the image is clear."""

    def __init__(self) -> None:
        super().__init__()
        self._picture: MapPicture | None = None
        self._image, self._has_holes = QImage(), False

    def show_picture(self, picture: MapPicture) -> None:
        if picture.area != self.boundingRect():
            self.prepareGeometryChange()
        self._picture = picture
        if picture.pixels is not None:
            self._image, self._has_holes = image_of(picture.pixels[::-1]), not picture.pixels.all()
        self.update()

    def boundingRect(self) -> QRectF:
        return self._picture.area if self._picture else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        if (picture := self._picture) is None or picture.pixels is None:
            return
        theme, classes = picture.request.theme, picture.request.project.dataset.classes
        on_screen = painter.transform().mapRect(picture.area)
        painter.resetTransform()
        if self._has_holes:
            painter.fillRect(on_screen, QBrush(faded(theme.muted, 0.55), Qt.BrushStyle.BDiagPattern))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(on_screen, self._image)
        for index, across, up in picture.region_marks:
            look = Look(_MARK_SIZE, theme.class_colour(index), opacity=0.45, symbol=class_symbol(classes, index))
            x, y = on_screen.left() + across * on_screen.width(), on_screen.bottom() - up * on_screen.height()
            painter.drawPixmap(
                round(x - _MARK_SIZE / 2), round(y - _MARK_SIZE / 2), stamp(look, painter.device().devicePixelRatioF())
            )
