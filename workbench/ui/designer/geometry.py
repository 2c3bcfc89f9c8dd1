"""Where each unit and link of the diagram lies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF

from workbench.data.dataset import Floats
from workbench.learning.network import Shape, Unit, Weight

_LEAST_PITCH, _MOST_PITCH, _LARGEST_UNIT = 13.5, 150, 64
_MOST_LINKS = 420
"""Between two layers. More would be a smear, so they are shown as a heat map."""
_CURVE_POINTS, _BOW_ROOM = 25, 50


@dataclass(frozen=True)
class Column:
    x: float
    ys: Floats
    size: float
    """Of a unit's square; or of the strip's width, if the layer is too large to open."""
    is_open: bool

    def box(self, unit: int) -> QRectF:
        return QRectF(self.x - self.size / 2, self.ys[unit] - self.size / 2, self.size, self.size)

    @property
    def lamp(self) -> float:
        """The width of the strip beside a unit that its output lights."""
        return max(3, self.size // 8)

    def units_within(self, view: QRect) -> range:
        """The open units that can be seen."""
        first, end = np.searchsorted(self.ys, [view.top() - self.size, view.bottom() + self.size])
        return range(first, end) if self.is_open else range(0)

    @property
    def bounds(self) -> QRectF:
        return self.box(0).united(self.box(-1))

    def bias_place(self, unit: int) -> QPointF:
        return self.box(unit).topLeft() + QPointF(0.5, 0.5)


@dataclass(frozen=True)
class Bundle:
    """The links from one layer to another."""

    source: int
    layer: int
    columns: slice
    """Of the layer's matrix."""
    paths: Floats | None
    """Indexed by unit, source unit, point along the link, and x or y. None if there are too many to draw."""
    map_box: QRectF
    """For the heat map that then stands for them."""


@dataclass(frozen=True, eq=False)
class Geometry:
    shape: Shape
    area: QRectF
    """The centres of the first and last layers lie on its sides."""
    name_widths: tuple[int, int]
    """The room for names, left of the inputs and right of the outputs."""
    image_shape: tuple[int, int] | None
    """Pixel inputs are drawn as one image."""
    zoom: float

    @property
    def pitch(self) -> float:
        return self.area.width() / len(self.shape.layers)

    @cached_property
    def columns(self) -> list[Column]:
        return [self._column(layer) for layer in range(len(self.shape.sizes))]

    def _column(self, layer: int) -> Column:
        bows = 2 * _BOW_ROOM if self.shape.shortcuts and layer in self.shape.layers[:-1] else 0
        units, height = self.shape.sizes[layer], max(self.area.height() - bows, 0.6 * self.area.height())
        if layer == 0 and self.image_shape:
            side = 2 * (min(0.5 * self.pitch, 0.6 * height, 84 * self.zoom**0.5) // 2)
            return Column(round(self.area.left()), np.full(units, round(self.area.center().y())), side, is_open=False)
        is_open = height / units >= _LEAST_PITCH
        step = min(height / units, _MOST_PITCH * self.zoom**0.5) if is_open else 0.8 * height / units
        crowded = max(size for size in (*self.shape.sizes, 1) if height / size >= _LEAST_PITCH or size == 1)
        # Units are of one size throughout, unless one crowded layer would make them all tiny.
        usual = max(min(0.72 * height / crowded, _LARGEST_UNIT * self.zoom**0.5), 34)
        size = min(usual, 0.8 * step, 0.42 * self.pitch) if is_open else min(18, 0.42 * self.pitch)
        ys = self.area.center().y() + step * (np.arange(units) - (units - 1) / 2)
        return Column(
            round(self.area.left() + layer * self.pitch),
            np.round(ys) if is_open else ys,
            2 * max(4, size // 2),
            is_open,
        )

    @cached_property
    def bundles(self) -> list[Bundle]:
        return [
            Bundle(
                source, layer, self.shape.columns_from(source, layer), self._paths(source, layer), self._map_box(layer)
            )
            for layer in self.shape.layers
            for source in self.shape.sources(layer)
        ]

    @cached_property
    def link_count(self) -> int:
        """Of those that are drawn."""
        return sum(bundle.paths[..., 0, 0].size for bundle in self.bundles if bundle.paths is not None)

    def _paths(self, source: int, layer: int) -> Floats | None:
        left, right = self.columns[source], self.columns[layer]
        most = _MOST_LINKS * min(1, 4 / len(self.shape.layers)) / (1 if layer == source + 1 else 8)
        if not (left.is_open and right.is_open) or len(left.ys) * len(right.ys) > most:
            return None
        along = np.linspace(0, 1, 2 if layer == source + 1 else _CURVE_POINTS)
        start, end = left.x + left.size / 2, right.x - right.size / 2
        y = left.ys[None, :, None] + (right.ys[:, None, None] - left.ys[None, :, None]) * along
        if layer > source + 1:  # a shortcut bows outwards, around the layers that it skips
            middles = y[..., _CURVE_POINTS // 2] - self.area.center().y()
            reach = max(column.bounds.height() for column in self.columns[source + 1 : layer]) / 2
            nearest = min(reach + 36, self.area.height() / 2 - 12)
            room = min(self.area.height() / 2 - 4 - nearest, 20 * (middles.size // 2))
            ranks = np.argsort(np.argsort(np.abs(middles), axis=None)).reshape(middles.shape) // 2
            heights = np.where(middles > 0, 1, -1) * (nearest + room * ranks / max(1, middles.size // 2))
            y = y + (heights - middles)[..., None] * np.sin(np.pi * along).clip(0) ** 0.8
        return np.stack(np.broadcast_arrays(start + (end - start) * along, y), axis=-1)

    def _map_box(self, layer: int) -> QRectF:
        left, right = self.columns[layer - 1], self.columns[layer]
        start, end = left.x + left.size / 2, right.x - right.size / 2
        side = min(0.74 * (end - start), 0.5 * self.area.height(), 180)
        return QRectF(
            round((start + end - side) / 2),
            round(self.area.center().y() - side / 2),
            round(side),
            round(side),
        )

    @cached_property
    def numbers(self) -> dict[Weight, QPointF]:
        """Where each weight is written, if the network is small enough for them all to be."""
        places: dict[Weight, QPointF] = {}
        for bundle in self.bundles:
            column = self.columns[bundle.layer]
            crowded = len(column.ys) > 1 and column.ys[1] - column.ys[0] - column.size < 22
            if bundle.paths is None or crowded or self.pitch - column.size < 62:
                return {}
            units, sources, points, _ = bundle.paths.shape
            if units * sources > self.area.height() / 40:
                return {}
            # Towards the end at which the links fan out, short of where they cross.
            along = 0.5 if min(units, sources) == 1 or points > 2 else 0.72 if units >= sources else 0.28
            for unit, source in np.ndindex(units, sources):
                x, y = (np.interp(along, np.linspace(0, 1, points), way) for way in bundle.paths[unit, source].T)
                places[Weight(bundle.layer, unit, bundle.columns.start + source)] = QPointF(x, y)
                places[Weight(bundle.layer, unit, 0)] = QPointF(column.x + 4, column.box(unit).top() - 13)
        return places

    def place_of(self, unit: Unit) -> QPointF:
        """Where its links leave it."""
        column = self.columns[unit.layer]
        if unit.layer == 0 and self.image_shape:
            down, across = (np.add(divmod(unit.number, self.image_shape[1]), 0.5) / self.image_shape).tolist()
            return column.box(0).topLeft() + QPointF(across, down) * column.size
        return QPointF(column.x + column.size / 2, column.ys[unit.number])

    def part_at(self, point: QPointF) -> Unit | Weight | None:
        return self._number_at(point) or self._bias_at(point) or self._unit_at(point) or self._link_at(point)

    def _number_at(self, point: QPointF) -> Weight | None:
        near = [
            ((place - point).manhattanLength(), weight)
            for weight, place in self.numbers.items()
            if abs(place.y() - point.y()) <= 8 and abs(place.x() - point.x()) <= (18 if weight.column else 32)
        ]
        return min(near)[1] if near else None

    def _unit_at(self, point: QPointF) -> Unit | None:
        for layer, column in enumerate(self.columns):
            unit = int(np.abs(column.ys - point.y()).argmin())
            if not column.box(unit).adjusted(-2, -2, 2, 2).contains(point):
                continue
            if layer == 0 and self.image_shape:
                inside = (point - column.box(0).topLeft()) / column.size
                shares = np.clip([inside.y(), inside.x()], 0, 0.999)
                unit = int(np.ravel_multi_index(tuple((shares * self.image_shape).astype(int)), self.image_shape))
            return Unit(layer, unit)
        return None

    def _bias_at(self, point: QPointF) -> Weight | None:
        for layer in self.shape.layers:
            column = self.columns[layer]
            unit = int(np.abs(column.ys - column.size / 2 - point.y()).argmin())
            if column.is_open and (column.bias_place(unit) - point).manhattanLength() <= min(10, column.size / 3):
                return Weight(layer, unit, 0)
        return None

    def _link_at(self, point: QPointF) -> Weight | None:
        nearest, least = None, 6.0
        for bundle in self.bundles:
            if bundle.paths is not None:
                starts, steps = (
                    bundle.paths[:, :, :-1] - (point.x(), point.y()),
                    np.diff(bundle.paths, axis=2),
                )
                along = np.clip(-np.sum(starts * steps, axis=-1) / np.maximum(np.sum(steps**2, axis=-1), 1e-9), 0, 1)
                distances = np.linalg.norm(starts + along[..., None] * steps, axis=-1).min(axis=-1)
                unit, source = np.unravel_index(distances.argmin(), distances.shape)
                if distances[unit, source] < least:
                    least = distances[unit, source]
                    nearest = Weight(bundle.layer, int(unit), bundle.columns.start + int(source))
        return nearest

    def heat_map_at(self, point: QPointF) -> int | None:
        """The layer whose summarised links are there."""
        return next((one.layer for one in self.bundles if one.paths is None and one.map_box.contains(point)), None)
