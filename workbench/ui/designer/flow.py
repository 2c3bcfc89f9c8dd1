"""The diagram during a traced step: signal flowing forward, or blame flowing back."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from workbench.data.dataset import Floats
from workbench.learning.network import Unit, Weight
from workbench.project.wording import decimals, number
from workbench.project.working.flow import Flow, Links, Lit
from workbench.ui.designer.geometry import Column, Geometry
from workbench.ui.plots.marks import CENTRE, Look, draw_text, faded, image_of, pen, polygon, stamp
from workbench.ui.theme import Theme, figures_font, font

_DOTS = 2
"""On each link."""


class FlowPainter:
    def __init__(self, flow: Flow, geometry: Geometry, theme: Theme) -> None:
        self._flow, self._geometry, self._theme = flow, geometry, theme
        self._moving = [
            (path, strength) for links in flow.links if links.is_current for path, strength in self._paths(links)
        ]

    def draw_still(self, painter: QPainter) -> None:
        theme, geometry = self._theme, self._geometry
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for bundle in geometry.bundles:
            if bundle.paths is None and bundle.source + 1 == bundle.layer:
                left, right = (geometry.columns[layer].bounds for layer in (bundle.source, bundle.layer))
                band = QPainterPath()
                band.addPolygon(QPolygonF([left.topRight(), right.topLeft(), right.bottomLeft(), left.bottomRight()]))
                painter.fillPath(band, QColor(theme.ground))
            painter.setPen(pen(theme.line))
            for path in () if bundle.paths is None else bundle.paths.reshape(-1, *bundle.paths.shape[2:]):
                painter.drawPolyline(polygon(*path.T))
        for links in sorted(self._flow.links, key=lambda one: one.is_current):
            widest = float(np.interp(len(links.units), (6, 70), (8, 3.5)))
            for path, strength in self._paths(links):
                opacity = (0.2 + 0.7 * abs(strength)) * (1 if links.is_current else 0.4)
                painter.setPen(pen(faded(self._colour(strength), opacity), max(1, widest * abs(strength))))
                painter.drawPolyline(polygon(*path.T))
        for layer, column in enumerate(geometry.columns):
            draw = self._draw_units if column.is_open else self._draw_strip
            draw(painter, layer, column, self._flow.layers.get(layer))
        for links in self._flow.links:
            self._draw_biases(painter, links)

    def draw_moving(self, painter: QPainter, turn: float) -> None:
        """`turn` goes from 0 to 1, again and again."""
        shares = ((turn + np.arange(_DOTS)) / _DOTS)[:: self._flow.direction or 1]
        shares = 1 - shares if self._flow.direction < 0 else shares
        largest, ratio = np.interp(len(self._moving), (6, 70), (12, 7)), painter.device().devicePixelRatioF()
        for path, strength in self._moving if self._flow.direction else ():
            dot = stamp(
                Look(round(3 + (largest - 3) * abs(strength)), self._colour(strength), self._theme.surface), ratio
            )
            along, half = np.linspace(0, 1, len(path)), dot.width() / ratio / 2
            for x, y in zip(*(np.interp(0.04 + 0.92 * shares, along, way) for way in path.T), strict=True):
                painter.drawPixmap(QPointF(x - half, y - half), dot)

    def light(self, painter: QPainter, weight: Weight) -> None:
        painter.setPen(pen(self._theme.text, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if weight.column:
            painter.drawPolyline(polygon(*self._path(weight).T))
        else:
            painter.drawEllipse(self._geometry.columns[weight.layer].bias_place(weight.unit), 8, 8)

    def _colour(self, strength: float) -> str:
        return self._theme.positive if strength > 0 else self._theme.negative

    def _paths(self, links: Links) -> Iterator[tuple[Floats, float]]:
        for unit, column, strength in zip(links.units.tolist(), links.columns.tolist(), links.strengths, strict=True):
            if column:
                yield self._path(Weight(links.layer, unit, column)), float(strength)

    def _path(self, weight: Weight) -> Floats:
        """Also where the diagram draws a heat map in place of the links."""
        geometry = self._geometry
        layer, source = geometry.shape.source_of(weight.layer, weight.column)
        bundle = next(one for one in geometry.bundles if (one.source, one.layer) == (layer, weight.layer))
        if bundle.paths is not None:
            return bundle.paths[weight.unit, source]
        start, end = geometry.place_of(Unit(layer, source or 0)), geometry.columns[weight.layer]
        return np.array([start.toTuple(), (end.x - end.size / 2, end.ys[weight.unit])])

    def _draw_units(self, painter: QPainter, _: int, column: Column, lit: Lit | None) -> None:
        theme = self._theme
        for unit in column.units_within(painter.viewport()):
            box, is_blame = column.box(unit), lit is not None and lit.symbol in "δe"
            fill = (
                theme.surface
                if lit is None
                else int(theme.sign_pixels(lit.strengths[unit] * (0.55 if lit.is_current else 0.25)))
            )
            painter.setBrush(QColor(fill))
            painter.setPen(
                pen(theme.text, 1.5) if lit and lit.is_current else pen(theme.muted if lit else theme.border)
            )
            corner = column.size * (0.3 if is_blame else 0.06)
            painter.drawRoundedRect(box, corner, corner)
            if lit and column.size >= 30:
                self._write(
                    painter, box, lit.symbol, float(lit.numbers[unit]), theme.text if lit.is_current else theme.muted
                )

    def _write(self, painter: QPainter, box: QRectF, symbol: str, value: float, colour: str) -> None:
        size, half = 13 if box.width() >= 52 else 11 if box.width() >= 38 else 10, QRectF(box.adjusted(-4, 0, 4, 0))
        half.setHeight(size + 2)
        half.moveBottom(box.center().y())
        painter.setFont(font(size - 1))
        draw_text(painter, half, symbol, colour, CENTRE)
        places = 3 if box.width() >= 44 else 2
        text = decimals(value, places) if 10.0**-places <= abs(value) < 10 else number(value, 1 + (abs(value) > 1))
        painter.setFont(figures_font(size, bold=colour == self._theme.text))
        draw_text(painter, half.translated(0, size + 1), text, colour, CENTRE)

    def _draw_strip(self, painter: QPainter, layer: int, column: Column, lit: Lit | None) -> None:
        theme, box, image_shape = self._theme, column.bounds, self._geometry.image_shape
        painter.fillRect(box, QColor(theme.surface))
        if lit:
            pixels = theme.sign_pixels(lit.strengths * (1 if lit.is_current else 0.5))
            if layer == 0 and image_shape:
                painter.drawImage(box, image_of(pixels.reshape(image_shape)))
            else:
                painter.drawImage(box.adjusted(0, column.size / 2, 0, -column.size / 2), image_of(pixels[:, None]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(theme.text if lit and lit.is_current else theme.border))
        painter.drawRect(box)

    def _draw_biases(self, painter: QPainter, links: Links) -> None:
        column = self._geometry.columns[links.layer]
        painter.setPen(pen(self._theme.surface))
        for unit, strength in zip(links.units[links.columns == 0], links.strengths[links.columns == 0], strict=True):
            radius = min(column.size / 4.5, 7) * (0.35 + 0.65 * abs(strength))
            painter.setBrush(faded(self._colour(strength), 1 if links.is_current else 0.5))
            painter.drawEllipse(column.bias_place(unit), radius, radius)
