"""Draws each built-in lesson's cover.png from one of its own scenes: `python packaging/draw_covers.py`.

The ground is clear, and the colours lie between the light theme's and the dark one's, so one picture serves both.
"""

import os
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QImage, QPainter, QTransform

from workbench import api
from workbench.data.dataset import Part
from workbench.learning.network import Network
from workbench.learning.surface import contours
from workbench.lessons.files import built_in
from workbench.lessons.scenes import Scenes
from workbench.project import edits
from workbench.project.project import Project
from workbench.project.weights import load_weights
from workbench.ui.plots.map.picture import MapPicture, MapRequest, draw_map
from workbench.ui.plots.map.samples import sample_groups
from workbench.ui.plots.marks import draw_line, faded, image_of, pen, polygon, stamp
from workbench.ui.theme import DARK, LIGHT

FRAME = QRectF(0, 0, 240, 160)
_ROUND_A_GATE = QRectF(-0.85, -0.4, 2.7, 1.8)


def _between(light: str, dark: str) -> str:
    return QColor(int(replace(LIGHT, surface=light).tint(dark, 0.5))).name()


THEME = replace(
    LIGHT,
    ink=_between(LIGHT.ink, DARK.ink),
    muted=_between(LIGHT.muted, DARK.muted),
    classes=tuple(map(_between, LIGHT.classes, DARK.classes, strict=True)),
    spare_colours=tuple(map(_between, LIGHT.spare_colours, DARK.spare_colours, strict=True)),
)


class Cover(NamedTuple):
    step: int
    mark: int
    """The size of a sample, in pixels."""
    settings: dict[str, Any] | None = None
    area: QRectF | None = None
    lines: bool = True
    weights: Any = None
    """Shown instead of the trained ones."""


COVERS = {
    "gates": Cover(3, 34, area=_ROUND_A_GATE, weights=[[[-1.5, 1, 1]]]),
    "perceptron": Cover(3, 17),
    "adaline": Cover(2, 16, {"rate": 0.35}, QRectF(-2, -1.85, 3.3, 2.2)),
    "lengths": Cover(5, 14, area=QRectF(-110, -2, 220, 4)),
    "classes": Cover(1, 12),
    "letters": Cover(1, 0),
    "layers": Cover(2, 34, area=_ROUND_A_GATE),
    "backprop": Cover(5, 8, {"hidden": (8,), "epochs": 500}, lines=False),
    "fruit": Cover(1, 9, area=QRectF(-25, 0.3, 135, 0.75), lines=False),
    "fitting": Cover(3, 15),
}


def draw_cover(project: Project, cover: Cover) -> QImage:
    image = QImage(FRAME.size().toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(faded(THEME.muted, 0.12))
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if project.samples.image_shape:
            _draw_letters(painter, project)
        elif project.settings.rule == "adaline":
            _draw_bowl(painter, project, cover)
        else:
            _draw_map(painter, project, cover)
    return image


def _draw_letters(painter: QPainter, project: Project) -> None:
    """A, B and C, each more damaged than the last."""
    random, side = np.random.default_rng(3), 13
    for index, pixels in enumerate(project.samples.inputs[:3].astype(bool)):
        pixels[random.choice(len(pixels), 2 * index, replace=False)] ^= True
        for down, across in np.argwhere(pixels.reshape(7, 5)).tolist():
            cell = QRectF(10 + 78 * index + side * across, 35 + side * down, side, side)
            painter.fillRect(cell, QColor(THEME.class_colour(index)))


def _onto_frame(area: QRectF) -> QTransform:
    scaled = QTransform.fromScale(FRAME.width() / area.width(), -FRAME.height() / area.height())
    return scaled.translate(-area.left(), -area.bottom())


def _draw_bowl(painter: QPainter, project: Project, cover: Cover) -> None:
    """The MSE over w₁ and w₂, and the first steps down it."""
    area = cover.area or FRAME
    across, up = np.linspace(area.left(), area.right(), 90), np.linspace(area.top(), area.bottom(), 60)

    def mse(w1: float, w2: float) -> float:
        network = Network.of(project.start.shape, [[[project.network.matrices[0][0, 0], w1, w2]]])
        score = replace(project, start=network, run=None).score(Part.TRAIN)
        assert score is not None
        return score.mse

    heights = np.array([[mse(w1, w2) for w1 in across] for w2 in up])
    painter.setTransform(_onto_frame(area))
    painter.setPen(pen(THEME.muted, 2.5))
    for piece in contours(heights, across, up, heights.min() + np.arange(0.3, 3, 0.35) ** 2).reshape(-1, 4):
        draw_line(painter, *piece)
    runs = (api.finish(edits.change(edits.restart(project), epochs=epochs)).project for epochs in range(12))
    path = polygon(*np.array([run.network.matrices[0][0, 1:] for run in runs]).T)
    painter.setPen(pen(THEME.ink, 5))
    painter.drawPolyline(path)
    dots = pen(THEME.ink, cover.mark)
    dots.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(dots)
    painter.drawPoints(path)


def _draw_map(painter: QPainter, project: Project, cover: Cover) -> None:
    theme = THEME.for_classes(project.dataset.class_colours if project.dataset.colours else ())
    axes = (0, 1) if project.samples.inputs.shape[1] > 1 else None
    picture = draw_map(MapRequest(project, axes, theme, 1.5, None, False, True, cover.area, Part.TRAIN))
    area = picture.area
    to_frame = _onto_frame(area)
    if project.dataset.classes:
        _draw_regions(painter, picture)
    painter.setTransform(to_frame)
    painter.setPen(pen(theme.ink, 5))
    if picture.curves:
        painter.drawPolyline(polygon(picture.curves[0], picture.curves[1][:, 0]))
    elif cover.lines and picture.lines is not None:
        for w0, w1, w2 in picture.lines:
            left, right = area.left(), area.right()
            draw_line(painter, left, -(w0 + w1 * left) / w2, right, -(w0 + w1 * right) / w2)
    painter.resetTransform()
    for points, look in sample_groups(picture):
        mark = stamp(look._replace(size=cover.mark, rim=""), 1)
        for x, y in points:
            painter.drawPixmap(to_frame.map(QPointF(x, y)) - QPointF(mark.width(), mark.height()) / 2, mark)


def _draw_regions(painter: QPainter, picture: MapPicture) -> None:
    assert picture.values is not None
    theme, verdicts = picture.request.theme, picture.values.astype(int)[::-1]
    hatching = QBrush(faded(theme.muted, 0.6), Qt.BrushStyle.BDiagPattern)
    hatching.setTransform(QTransform.fromScale(2, 2))
    for verdict in np.unique(verdicts).tolist():
        region = image_of(np.where(verdicts == verdict, np.uint32(0xFFFFFFFF), np.uint32(0)))
        with QPainter(region) as tinting:
            tinting.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            tinting.fillRect(region.rect(), faded(theme.class_colour(verdict), 0.3) if verdict >= 0 else hatching)
        painter.drawImage(FRAME, region)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])
    for folder, lesson in built_in().items():
        cover = COVERS[lesson.id]
        project = edits.change(Scenes(lesson).untrained(cover.step - 1, ""), **cover.settings or {})
        project = load_weights(project, cover.weights) if cover.weights else api.finish(project).project
        draw_cover(project, cover).save(str(folder / "cover.png"))
    application.shutdown()


if __name__ == "__main__":
    main()
