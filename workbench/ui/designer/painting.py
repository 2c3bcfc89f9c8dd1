"""Drawing a scene of the network."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPolygonF

from workbench.data.dataset import Floats
from workbench.learning.network import Unit, Weight
from workbench.project.project import Project
from workbench.project.wording import decimals, number
from workbench.ui.designer.geometry import Bundle, Column
from workbench.ui.designer.scene import Scene
from workbench.ui.plots.marks import (
    CENTRE,
    RIGHT,
    Look,
    class_tag,
    draw_class,
    draw_text,
    faded,
    image_of,
    pen,
    polygon,
    stamp,
)
from workbench.ui.theme import figures_font, font

_LEVELS = 12
_NAME_WIDTH, _VALUE_WIDTH = 86, 34
_MOST_NUMBERED_LINKS = 9


def label_widths(project: Project) -> tuple[int, int]:
    """The room that the names need, left of the inputs and right of the outputs."""
    metrics = QFontMetrics(font(12))

    def widest(names: tuple[str, ...]) -> int:
        return min(_NAME_WIDTH, 2 + max(map(metrics.horizontalAdvance, names[:100])))

    inputs, outputs = project.samples.input_names, project.targets.names
    classes = project.dataset.classes
    right = widest(outputs) + (6 if not classes or class_tag(classes, 0) == classes[0] else 17)
    right = right + _VALUE_WIDTH if len(outputs) > 8 else max(right, _VALUE_WIDTH)
    return widest(inputs) if len(inputs) <= 64 else 0, right


def _strength(weights: Floats) -> Floats:
    """From 0 to 1. It does not depend on the other weights, so that growing weights are seen to grow."""
    return np.abs(weights) / (np.abs(weights) + 1.5)


class NetworkPainter:
    def __init__(self, painter: QPainter, scene: Scene) -> None:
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
        self._draw_names()
        if all(self._has_room_for_numbers(bundle) for bundle in bundles):
            self._draw_numbers()

    def mark_unit(self, unit: Unit, colour: str) -> None:
        if unit.layer < len(self._geometry.columns) and unit.number < len(self._geometry.columns[unit.layer].ys):
            column = self._geometry.columns[unit.layer]
            box = column.box(unit.number)
            if not column.is_open:
                box = QRectF(box.left(), box.center().y(), box.width(), 0)
            self._painter.setPen(pen(colour, 2))
            self._painter.setBrush(Qt.BrushStyle.NoBrush)
            self._painter.drawRoundedRect(box.adjusted(-4, -4, 4, 4), 5, 5)

    def mark_weight(self, weight: Weight, colour: str) -> None:
        if weight.layer not in self._geometry.shape.layers or weight.unit >= self._geometry.shape.sizes[weight.layer]:
            return
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        if weight.column == 0 and self._geometry.columns[weight.layer].is_open:
            self._painter.setPen(pen(colour, 2))
            self._painter.drawEllipse(self._geometry.columns[weight.layer].bias_place(weight.unit), 9, 9)
        for bundle in self._geometry.bundles:
            if (
                bundle.layer == weight.layer
                and bundle.paths is not None
                and bundle.columns.start <= weight.column < bundle.columns.stop
            ):
                self._painter.setPen(pen(faded(colour, 0.3), 11))
                self._painter.drawPolyline(polygon(*bundle.paths[weight.unit, weight.column - bundle.columns.start].T))

    def _weights(self, bundle: Bundle) -> Floats:
        return self._scene.matrices[bundle.layer - 1][:, bundle.columns]

    def _draw_links(self, bundle: Bundle, paths: Floats) -> None:
        weights = self._weights(bundle)
        widest = float(np.interp(weights.size, (6, 60, 200), (7, 3.5, 1)))
        faintest = float(np.interp(weights.size, (30, 200), (0.3, 0.02)))
        levels = (np.ceil(_strength(weights) * _LEVELS) * np.sign(weights)).astype(int)
        for level in sorted(np.unique(levels).tolist(), key=abs):  # the strong ones on top
            strength = abs(level) / _LEVELS
            colour = self._theme.positive if level > 0 else self._theme.negative if level < 0 else self._theme.border
            opacity = faintest + (0.95 - faintest) * strength if level else 1
            self._painter.setPen(pen(faded(colour, opacity), max(1, widest * strength)))
            chosen = paths[levels == level]
            ends = np.stack([chosen[:, :-1], chosen[:, 1:]], axis=2).reshape(-1, 2)
            self._painter.drawLines([QPointF(x, y) for x, y in ends.tolist()])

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
        if box.width() >= 40:
            units, weights = self._scene.matrices[bundle.layer - 1].shape
            painter.setFont(font(11))
            under = QRectF(box.left() - 20, box.bottom() + 2, box.width() + 40, 16)
            draw_text(painter, under, f"{units}×{weights}", self._theme.muted, CENTRE)

    def _draw_strip(self, layer: int, column: Column) -> None:
        box = column.bounds
        self._painter.fillRect(box, QColor(self._theme.surface))
        if self._scene.glow:
            self._painter.save()
            self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            cells = box.adjusted(0, column.size / 2, 0, -column.size / 2)
            self._painter.drawImage(cells, image_of(self._scene.glow[layer][:, None]))
            self._painter.restore()
        self._outline(self._theme.muted, box)

    def _draw_units(self, layer: int, column: Column) -> None:
        painter, scene, theme = self._painter, self._scene, self._theme
        boxes = [column.box(unit) for unit in range(len(column.ys))]
        # The selected sample's output lights the side that it leaves by.
        lamps = [QRectF(box.right(), box.top(), max(3, column.size // 9), box.height()) for box in boxes]
        if scene.glow:
            side = scene.pictures[layer].shape[-1]
            pictures = image_of(scene.pictures[layer].reshape(-1, side))
            for unit, glow in enumerate(scene.glow[layer].tolist()):
                painter.drawImage(boxes[unit], pictures, QRectF(0, unit * side, side, side))
                painter.fillRect(lamps[unit], QColor(glow))
        self._outline(theme.muted, *boxes, *lamps)
        if layer:
            biases = scene.matrices[layer - 1][:, 0]
            sizes = np.rint(min(column.size / 2.25, 14) * (0.45 + 0.55 * _strength(biases)) + 1).astype(int)
            for unit, (bias, size) in enumerate(zip(biases.tolist(), sizes.tolist(), strict=True)):
                self._draw_bias(column.bias_place(unit), bias, size)

    def _draw_bias(self, at: QPointF, bias: float, size: int) -> None:
        theme = self._theme
        look = Look(size, theme.positive if bias > 0 else theme.negative, theme.surface)
        pixmap = stamp(
            look if bias else Look(size, theme.surface, theme.muted), self._painter.device().devicePixelRatioF()
        )
        half = pixmap.deviceIndependentSize().width() / 2
        self._painter.drawPixmap(round(at.x() - half), round(at.y() - half), pixmap)

    def _outline(self, colour: str, *boxes: QRectF) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(pen(colour))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRects(boxes)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_names(self) -> None:
        painter, theme, targets = self._painter, self._theme, self._project.targets
        inputs, outputs = self._geometry.columns[0], self._geometry.columns[-1]
        left, right = self._geometry.name_widths
        painter.setFont(font(12 if inputs.size >= 14 else 11))
        if inputs.is_open and left:
            for title, y in zip(self._project.samples.input_names, inputs.ys, strict=True):
                box = QRectF(inputs.x - inputs.size / 2 - 5 - left, y - 8, left, 16)
                draw_text(painter, box, title, theme.text, RIGHT)

        stacked = targets.units <= 8 and outputs.size >= 24
        x = outputs.x + outputs.size / 2 + max(3, outputs.size // 9) + 6
        for unit, y in enumerate(outputs.ys) if outputs.is_open else ():
            name = QRectF(x, y - (16 if stacked else 8), right - _VALUE_WIDTH * (targets.units > 8), 16)
            painter.setFont(font(12 if outputs.size >= 14 else 11, bold=True))
            if targets.classes:
                draw_class(painter, theme, targets.classes, len(targets.classes) - targets.units + unit, name)
            else:
                draw_text(painter, name, targets.names[unit], theme.text)
            if self._scene.signals and (stacked or targets.units > 8):
                painter.setFont(figures_font(12 if outputs.size >= 14 else 11))
                value = (
                    QRectF(x, y, right + 10, 16) if stacked else QRectF(name.right(), name.top(), _VALUE_WIDTH + 6, 16)
                )
                draw_text(painter, value, decimals(self._scene.signals[-1].outputs[0, unit]), theme.muted)

    def _has_room_for_numbers(self, bundle: Bundle) -> bool:
        if bundle.paths is None:
            return False
        units, sources = bundle.paths.shape[:2]
        gap = self._geometry.pitch - self._geometry.columns[bundle.layer].size
        column = self._geometry.columns[bundle.layer]
        if units > 1 and column.ys[1] - column.ys[0] - column.size < 22:  # for the bias
            return False
        return gap >= 64 and units * sources <= _MOST_NUMBERED_LINKS * self._geometry.area.height() / 380

    def _draw_numbers(self) -> None:
        self._painter.setFont(figures_font(12))
        for bundle in self._geometry.bundles:
            assert bundle.paths is not None
            for (unit, source), weight in np.ndenumerate(self._weights(bundle)):
                self._draw_number(self._geometry.number_place(bundle, unit, source), float(weight))
        for layer in self._geometry.shape.layers:
            for unit, bias in enumerate(self._scene.matrices[layer - 1][:, 0]):
                box = self._geometry.columns[layer].box(unit)
                self._draw_number(QPointF(box.center().x() + 2, box.top() - 11), float(bias), "w₀ ")

    def _draw_number(self, at: QPointF, value: float, prefix: str = "") -> None:
        text = prefix + (number(round(value, 2), 4) if abs(value) >= 0.005 else number(value, 1))
        width = self._painter.fontMetrics().horizontalAdvance(text) + 7
        box = QRectF(at.x() - width / 2, at.y() - 8, width, 16)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(faded(self._theme.surface, 0.9))
        self._painter.drawRoundedRect(box, 4, 4)
        draw_text(self._painter, box, text, self._theme.text, CENTRE)
