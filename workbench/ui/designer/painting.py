"""Drawing a scene of the network."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPolygonF

from workbench.data.dataset import Floats
from workbench.project.project import Project
from workbench.project.wording import decimals, number
from workbench.ui.designer.geometry import Bundle, Column, Weight
from workbench.ui.designer.scene import Scene
from workbench.ui.plots.marks import CENTRE, RIGHT, draw_class, draw_text, faded, image_of, pen, polygon
from workbench.ui.selection import Unit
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
    return widest(inputs) if len(inputs) <= 40 else 0, max(widest(outputs) + 16, _VALUE_WIDTH) + _VALUE_WIDTH * (
        len(outputs) > 8
    )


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
        levels = (np.ceil(_strength(weights) * _LEVELS) * np.sign(weights)).astype(int)
        for level in sorted(np.unique(levels).tolist(), key=abs):  # the strong ones on top
            strength = abs(level) / _LEVELS
            colour = self._theme.positive if level > 0 else self._theme.negative if level < 0 else self._theme.border
            self._painter.setPen(pen(faded(colour, 0.25 + 0.7 * strength if level else 1), max(1, widest * strength)))
            chosen = paths[levels == level]
            ends = np.stack([chosen[:, :-1], chosen[:, 1:]], axis=2).reshape(-1, 2)
            self._painter.drawLines([QPointF(x, y) for x, y in ends.tolist()])

    def _draw_heat_map(self, bundle: Bundle) -> None:
        painter, box = self._painter, bundle.map_box
        left, right = (self._geometry.columns[layer].bounds for layer in (bundle.layer - 1, bundle.layer))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._theme.ground))
        painter.drawPolygon(QPolygonF([left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()]))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(box, image_of(self._scene.heat_maps[bundle.layer]))
        painter.restore()
        self._outline(box, self._theme.border, 1)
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
        self._outline(box, self._theme.muted, 1)

    def _draw_units(self, layer: int, column: Column) -> None:
        painter, scene, theme = self._painter, self._scene, self._theme
        pictures = scene.pictures.get(layer)
        biases = scene.matrices[layer - 1][:, 0] if layer else None
        gauge = max(3.0, column.size // 9)
        for unit in range(len(column.ys)):
            box = column.box(unit)
            if pictures is None:
                painter.fillRect(box, QColor(theme.surface))
            else:
                painter.drawImage(box, image_of(pictures[unit]))
            if scene.glow:  # the selected sample's output lights the side that it leaves by
                lamp = QRectF(box.right(), box.top(), gauge, box.height())
                painter.fillRect(lamp, QColor(int(scene.glow[layer][unit])))
                self._outline(lamp, theme.muted, 1)
            self._outline(box, theme.muted, 1)
            if biases is not None:
                self._draw_bias(column, unit, float(biases[unit]))

    def _draw_bias(self, column: Column, unit: int, bias: float) -> None:
        radius = min(column.size / 4.5, 7) * (0.45 + 0.55 * float(_strength(np.array(bias))))
        self._painter.setPen(pen(self._theme.surface if bias else self._theme.muted))
        self._painter.setBrush(
            QColor(self._theme.positive if bias > 0 else self._theme.negative if bias else self._theme.surface)
        )
        self._painter.drawEllipse(column.bias_place(unit), radius + 0.5, radius + 0.5)

    def _outline(self, box: QRectF, colour: str, width: float) -> None:
        self._painter.setPen(pen(colour, width))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRect(box.translated(0.5, 0.5))

    def _draw_names(self) -> None:
        painter, theme, targets = self._painter, self._theme, self._project.targets
        inputs, outputs = self._geometry.columns[0], self._geometry.columns[-1]
        left, right = label_widths(self._project)
        painter.setFont(font(12 if inputs.size >= 14 else 11))
        for name, y in (
            zip(self._project.samples.input_names, inputs.ys, strict=True) if inputs.is_open and left else ()
        ):
            draw_text(
                painter,
                QRectF(inputs.x - inputs.size / 2 - 5 - left, y - 8, left, 16),
                name,
                theme.text,
                RIGHT,
            )

        stacked = targets.units <= 8 and outputs.size >= 20
        x = outputs.x + outputs.size / 2 + max(3, outputs.size // 9) + 6
        for unit, y in enumerate(outputs.ys) if outputs.is_open else ():
            name = QRectF(x, y - (16 if stacked else 8), right - (0 if stacked else _VALUE_WIDTH), 16)
            painter.setFont(font(12 if outputs.size >= 14 else 11, bold=True))
            if targets.classes:
                draw_class(painter, theme, targets.classes, len(targets.classes) - targets.units + unit, name)
            else:
                draw_text(painter, name, targets.names[unit], theme.text)
            if self._scene.signals:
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
