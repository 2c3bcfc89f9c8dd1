"""Reading a photo, and showing it to be pointed at or brushed."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QImageReader, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.data.dataset import Floats
from workbench.errors import InputError
from workbench.ui.plots.marks import Look, faded, pen, stamp
from workbench.ui.plots.pixel_grid import ARROWS

MOST_PIXELS = 64_000_000
"""Just under what Qt will allocate for one image."""
_KEY_STEP = 8


@dataclass(frozen=True, eq=False)
class Photo:
    path: Path
    rgb: NDArray[np.uint8]
    """Rows × columns × 3."""
    image: QImage
    """In the same memory."""

    @property
    def words(self) -> NDArray[np.uint32]:
        """The same memory again: rows × columns of 0xFFBBGGRR."""
        return np.frombuffer(self.image.constBits(), "<u4").reshape(self.rgb.shape[:2])


def photo_endings() -> list[str]:
    return [f".{bytes(name.data()).decode()}" for name in QImageReader.supportedImageFormats()]


def photo_kinds() -> str:
    """For a file dialog."""
    return f"Photos ({' '.join(f'*{ending}' for ending in photo_endings())});;All files (*)"


def read_photo(path: Path, longest: int | None = 1600) -> Photo:
    """Upright, on white, and with no side over `longest`. It is slow, so call it on a worker."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if not reader.canRead():
        cause = (
            "is not a picture that can be read. JPEG and PNG can" if reader.device().isOpen() else "cannot be opened"
        )
        raise InputError(f"{path.name} {cause}.")
    size = reader.size()
    if (pixels := size.width() * size.height()) > MOST_PIXELS:
        raise InputError(
            f"{path.name} has {math.ceil(pixels / 1e6):,} megapixels, and the limit is {MOST_PIXELS // 10**6}."
        )
    if longest and max(size.width(), size.height()) > longest:
        reader.setScaledSize(size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    if (read := reader.read()).isNull():
        raise InputError(f"{path.name} is damaged, or too large to unpack.")
    read.setDevicePixelRatio(1)  # Qt takes “@2x” in a name to mean half the size
    white = np.full((read.height(), read.width(), 4), 255, np.uint8)
    image = QImage(white.data, read.width(), read.height(), 4 * read.width(), QImage.Format.Format_RGBX8888)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, read)
    return Photo(path, white[..., :3], image)


class Mark(NamedTuple):
    x: float
    y: float
    look: Look


class PhotoView(QWidget):
    """Places are (x, y) in the image's own pixels."""

    pointed = Signal(object)
    """The pixel under the pointer, or None."""
    brushed = Signal(object)
    """The places along a stroke, when it ends."""

    def __init__(self) -> None:
        super().__init__()
        self._image, self._fitted = QImage(), QImage()
        self._marks: list[Mark] = []
        self._pointer: QPointF | None = None
        self._stroke: list[QPointF] = []
        self.brush = 0
        """Its width on the screen. With 0, the photo is only for pointing at."""
        self.setAccessibleName("Photo")
        self.setAccessibleDescription("Arrow keys move the brush, and Enter takes samples under it.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(100, 100)

    def show_image(self, image: QImage, marks: list[Mark]) -> None:
        if image is not self._image:
            self._image, self._fitted, self._stroke = image, QImage(), []
        self._marks = marks
        self.update()

    @property
    def box(self) -> QRectF:
        size = self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        return QRectF(QPointF((self.width() - size.width()) // 2, (self.height() - size.height()) // 2), QSizeF(size))

    @property
    def zoom(self) -> float:
        return self.box.width() / max(1, self._image.width())

    def on_screen(self, x: float, y: float) -> QPointF:
        return self.box.topLeft() + QPointF(x, y) * self.zoom

    @property
    def pointer(self) -> QPointF | None:
        """In the widget. The arrow keys move it too."""
        return self._pointer

    def _in_image(self, at: QPointF) -> tuple[float, float]:
        place = (at - self.box.topLeft()) / self.zoom
        return place.x(), place.y()

    def paintEvent(self, _: QPaintEvent) -> None:
        if self._image.isNull():
            return
        box, zoom, ratio = self.box, self.zoom, self.devicePixelRatioF()
        if self._fitted.size() != (size := (box.size() * ratio).toSize()):
            self._fitted = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(box, self._fitted)
            painter.setClipRect(box)
            for x, y, look in self._marks:
                pixmap = stamp(look, ratio)
                half = pixmap.width() / ratio / 2
                painter.drawPixmap(round(box.left() + x * zoom - half), round(box.top() + y * zoom - half), pixmap)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if len(self._stroke) > 1:
                trail = QPen(faded("white", 0.45), self.brush)
                trail.setCapStyle(Qt.PenCapStyle.RoundCap)
                trail.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(trail)
                painter.drawPolyline(QPolygonF(self._stroke))
            if self._pointer is not None:
                radius = max(self.brush / 2, 2)
                for colour, width in ((faded("black", 0.6), 3), (QColor("white"), 1.4)):  # one shows on any ground
                    painter.setPen(pen(colour, width))
                    painter.drawEllipse(self._pointer, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.brush:
            self._stroke = [event.position()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._stroke and (event.position() - self._stroke[-1]).manhattanLength() >= 3:
            self._stroke.append(event.position())
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._stroke and event.button() == Qt.MouseButton.LeftButton:
            self._finish([*self._stroke, event.position()])

    def leaveEvent(self, _: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        box, key = self.box.adjusted(0, 0, -1, -1), Qt.Key(event.key())
        at = box.center() if self._pointer is None else self._pointer
        if key not in (*ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        down, across = ARROWS.get(key, (0, 0))
        x = min(max(at.x() + across * _KEY_STEP, box.left()), box.right())
        y = min(max(at.y() + down * _KEY_STEP, box.top()), box.bottom())
        self._point_at(QPointF(x, y))
        if key not in ARROWS and self.brush:
            self._finish([QPointF(x, y)])

    def _point_at(self, at: QPointF | None) -> None:
        self._pointer = at
        x, y = (-1, -1) if at is None else map(math.floor, self._in_image(at))
        self.pointed.emit((x, y) if self._image.valid(x, y) else None)
        self.update()

    def _finish(self, stroke: list[QPointF]) -> None:
        self._stroke = []
        places: Floats = np.array([self._in_image(at) for at in stroke])
        self.update()
        self.brushed.emit(places)
