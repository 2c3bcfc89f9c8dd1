"""Drawing a scene of the network."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from workbench.data.dataset import Floats
from workbench.learning.network import Unit, Weight
from workbench.ui.designer.geometry import Bundle, Column
from workbench.ui.designer.scene import Scene
from workbench.ui.plots.legend import DASHED, DOTTED
from workbench.ui.plots.marks import (
    CENTRE,
    SQUARE,
    Look,
    draw_mark,
    draw_text,
    faded,
    image_of,
    pen,
    polygon,
)
from workbench.ui.theme import font

_LEVELS = 12


def _strength(weights: Floats) -> Floats:
    """From 0 to 1. It does not depend on the other weights, so that growing weights are seen to grow."""
    return np.abs(weights) / (np.abs(weights) + 1.5)


class NetworkPainter:
    def __init__(self, painter: QPainter, scene: Scene, threshold_form: bool) -> None:
        self._bias_sign = -1 if threshold_form else 1
        self._painter, self._scene = painter, scene
        self._theme, self._geometry, self._project = (
            scene.request.theme,
            scene.request.geometry,
            scene.request.project,
        )
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def draw(self) -> None:
        bundles = self._geometry.bundles
        for layer in self._scene.heat_maps:
            self._draw_heat_map(next(one for one in bundles if one.layer == layer))
        for bundle in bundles:
            if bundle.paths is not None:
                self._draw_links(bundle, bundle.paths)
        for layer, column in enumerate(self._geometry.columns):
            if column.is_open:
                self._draw_units(layer, column)
            else:
                self._draw_strip(layer, column)

    def mark_unit(self, unit: Unit, colour: str) -> None:
        column = self._geometry.columns[unit.layer]
        box = column.box(unit.number).adjusted(0, 0, column.lamp * column.is_open, 0)
        if not column.is_open and unit.layer not in self._scene.pictures:
            box = QRectF(box.left(), box.center().y(), box.width(), 0)
        self._painter.setPen(pen(colour, 2))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(box.adjusted(-3, -3, 4, 4), 4, 4)

    def mark_weight(self, weight: Weight, colour: str) -> None:
        column = self._geometry.columns[weight.layer]
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.setPen(pen(faded(colour, 0.3), 11))
        if weight.column == 0 and column.is_open:
            self._painter.drawEllipse(column.bias_place(weight.unit), 6, 6)
        for bundle in self._geometry.bundles:
            source = weight.column - bundle.columns.start
            if bundle.layer == weight.layer and bundle.paths is not None and 0 <= source < bundle.paths.shape[1]:
                self._painter.drawPolyline(polygon(*bundle.paths[weight.unit, source].T))

    def _weights(self, bundle: Bundle) -> Floats:
        return self._scene.matrices[bundle.layer - 1][:, bundle.columns]

    def _draw_links(self, bundle: Bundle, paths: Floats) -> None:
        weights = self._weights(bundle)
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        # Among many links, wide ones would hide each other, and are slow to draw.
        crowd = max(weights.size, self._geometry.link_count / 2.5)
        widest = float(np.interp(crowd, (6, 60, 200), (7, 3.5, 1)))
        faintest = float(np.interp(weights.size, (30, 200), (0.3, 0.02)))
        levels = (np.ceil(_strength(weights) * _LEVELS) * np.sign(weights)).astype(int)
        frozen = self._project.network.frozen_marks[bundle.layer - 1][:, bundle.columns]
        # The strong ones go on top.
        for level, held in sorted(
            set(zip(levels.ravel().tolist(), frozen.ravel().tolist(), strict=True)), key=lambda kind: abs(kind[0])
        ):
            strength = abs(level) / _LEVELS
            colour = self._theme.positive if level > 0 else self._theme.negative if level < 0 else self._theme.border
            opacity = faintest + (0.95 - faintest) * strength if level else 1
            style = Qt.PenStyle.SolidLine if not held else DASHED if level else DOTTED
            self._painter.setPen(pen(faded(colour, opacity), max(1, widest * strength), style))
            chosen = paths[(levels == level) & (frozen == held)]
            if paths.shape[2] == 2:
                self._painter.drawLines([QPointF(x, y) for x, y in chosen.reshape(-1, 2).tolist()])
            else:
                for path in chosen:
                    self._painter.drawPolyline(polygon(*path.T))

    def _draw_heat_map(self, bundle: Bundle) -> None:
        painter, box = self._painter, bundle.map_box
        left, right = (self._geometry.columns[layer].bounds for layer in (bundle.layer - 1, bundle.layer))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._theme.ground))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPolygon(QPolygonF([left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()]))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(box, image_of(self._scene.heat_maps[bundle.layer]))
        painter.restore()
        self._outline(self._theme.border, box)
        units, weights = self._scene.matrices[bundle.layer - 1].shape
        painter.setFont(font(11))
        if painter.fontMetrics().horizontalAdvance(f"{units}×{weights}") <= right.left() - left.right():
            under = QRectF(box.left() - 20, box.bottom() + 2, box.width() + 40, 16)
            draw_text(painter, under, f"{units}×{weights}", self._theme.muted, CENTRE)

    def _draw_strip(self, layer: int, column: Column) -> None:
        box = column.bounds
        self._painter.fillRect(box, QColor(self._theme.surface))
        if self._scene.glow:
            self._painter.save()
            self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            if layer in self._scene.pictures:
                self._painter.drawImage(box, image_of(self._scene.pictures[layer][0]))
            else:
                cells = box.adjusted(0, column.size / 2, 0, -column.size / 2)
                self._painter.drawImage(cells, image_of(self._scene.glow[layer][:, None]))
            self._painter.restore()
        self._outline(self._theme.muted, box)

    def _draw_units(self, layer: int, column: Column) -> None:
        painter, scene, theme = self._painter, self._scene, self._theme
        boxes = {unit: column.box(unit) for unit in column.units_within(painter.viewport())}
        # The selected sample's output lights the side that it leaves by.
        lamps = {unit: QRectF(box.right(), box.top(), column.lamp, box.height()) for unit, box in boxes.items()}
        if scene.glow:
            _, height, width = scene.pictures[layer].shape
            pictures = image_of(scene.pictures[layer].reshape(-1, width))
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, not (layer == 1 and self._geometry.image_shape)
            )
            for unit, box in boxes.items():
                painter.drawImage(box, pictures.copy(0, unit * height, width, height))
                painter.fillRect(lamps[unit], QColor(int(scene.glow[layer][unit])))
        self._outline(theme.muted, *boxes.values(), *lamps.values())
        if layer and self._project.settings.bias:
            biases, frozen = scene.matrices[layer - 1][:, 0], self._project.network.frozen_marks[layer - 1][:, 0]
            sizes = np.rint(min(column.size / 2.25, 14) * (0.45 + 0.55 * _strength(biases)) + 1).astype(int)
            for unit in boxes:
                self._draw_bias(
                    column.bias_place(unit), self._bias_sign * float(biases[unit]), int(sizes[unit]), bool(frozen[unit])
                )

    def _draw_bias(self, at: QPointF, bias: float, size: int, frozen: bool) -> None:
        theme = self._theme
        colours = (
            (theme.positive if bias > 0 else theme.negative, theme.surface) if bias else (theme.surface, theme.muted)
        )
        draw_mark(self._painter, Look(size, *colours, symbol=SQUARE if frozen else 0), at.x(), at.y())

    def _outline(self, colour: str, *boxes: QRectF) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(pen(colour))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRects(boxes)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
