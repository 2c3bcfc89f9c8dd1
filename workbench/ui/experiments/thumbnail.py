"""One run's decision map or fitted curve, small. Drawn off the window's thread."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from workbench.data.dataset import Floats, Part
from workbench.data.plane import Axes
from workbench.experiments import Bench, Experiment, glimpse
from workbench.ui.plots.map.picture import MapRequest, draw_map
from workbench.ui.plots.map.samples import sample_groups
from workbench.ui.plots.marks import faded, image_of, polygon
from workbench.ui.slices import Shares
from workbench.ui.theme import Theme

WIDTH, HEIGHT = 132, 104
_MOST_POINTS = 300


class Style(NamedTuple):
    theme: Theme
    axes: Axes
    pixel_ratio: float


def draw_thumbnail(experiment: Experiment, run: int, bench: Bench, style: Style) -> Shares:
    project, theme = (yield from glimpse(experiment, run, bench)), style.theme
    axes = style.axes if style.axes and max(style.axes) < project.samples.inputs.shape[1] else None
    with np.errstate(all="ignore"):  # a diverged run's weights are huge
        picture = draw_map(MapRequest(project, axes, theme, WIDTH / HEIGHT, None, True, True, part=Part.TRAIN))
    area, frame = picture.area, QRectF(0, 0, WIDTH, HEIGHT)
    image = QImage((frame.size() * style.pixel_ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(style.pixel_ratio)
    image.fill(QColor(theme.surface))

    def placed(x: Floats, y: Floats) -> tuple[Floats, Floats]:
        up = np.clip(np.nan_to_num((y - area.top()) / area.height()), -1, 2)
        return WIDTH * (x - area.left()) / area.width(), HEIGHT * (1 - up)

    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if picture.reasons:
            painter.fillRect(frame, QBrush(faded(theme.muted, 0.55), Qt.BrushStyle.BDiagPattern))
        if picture.pixels is not None:
            painter.drawImage(frame, image_of(picture.pixels[::-1]))
        size, stride = 7 if len(picture.points) <= 16 else 2.6, -(-len(picture.points) // _MOST_POINTS)
        for points, look in (group for group in sample_groups(picture) if len(group[0])):
            painter.setPen(QPen(QColor(look.fill), size, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawPoints(polygon(*placed(*points[::stride].T)))
        if picture.curves and not project.dataset.classes:
            painter.setPen(QPen(QColor(theme.ink), 1.8))
            painter.drawPolyline(polygon(*placed(picture.curves[0], picture.curves[1][:, 0])))
    return image
