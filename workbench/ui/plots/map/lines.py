"""The first layer's lines on the map. With two inputs they can be dragged, in the data's own units."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from workbench.data.dataset import Floats
from workbench.learning.network import Unit, Weight
from workbench.project import weights
from workbench.project.wording import number
from workbench.ui.plots.map.picture import MapPicture
from workbench.ui.plots.marks import CENTRE, draw_line, draw_text, faded, pen, polygon
from workbench.ui.theme import font
from workbench.ui.workspace import Workspace

_MOST_LINES = 30
_ARROW, _SHADE, _REACH = 46, 44, 8
"""In pixels."""


@dataclass(frozen=True)
class Line:
    """Where a unit's net is 0. `plane` holds a₀, a₁, a₂ with net = a₀ + a₁u + a₂v; the rest is on screen."""

    plane: Floats
    foot: Floats
    along: Floats
    positive: Floats
    """Square to the line, towards the side on which net is positive."""
    arrow: Floats
    """The weight vector's direction. It only looks square to the line when both axes have the same scale."""

    def distance(self, point: Floats) -> float:
        return float(abs((point - self.foot) @ self.positive))


@dataclass(frozen=True, eq=False)
class _Grip:
    unit: int
    kind: str
    """`slide` the line, `turn` it by a handle, or `point` the weight vector."""
    line: Line
    grabbed_at: Floats


class UnitLines(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, workspace: Workspace, *, designing: bool) -> None:
        """While `designing`, hidden units' lines always show, and a lone unit needs no selecting."""
        super().__init__()
        self._workspace, self._designing = workspace, designing
        self._picture: MapPicture | None = None
        self._grip: _Grip | None = None

    def show_picture(self, picture: MapPicture) -> None:
        if picture.area != self.boundingRect():
            self.prepareGeometryChange()
        self._picture = picture
        self.update()

    def boundingRect(self) -> QRectF:
        return self._picture.area if self._picture else QRectF()

    @property
    def draggable(self) -> bool:
        project = self._workspace.project
        current = self._picture is not None and self._picture.request.project.start.shape == project.start.shape
        return current and project.samples.inputs.shape[1] == 2

    @property
    def active(self) -> int | None:
        """The unit whose side and weight vector are drawn."""
        unit, sizes = self._workspace.selection.unit, self._workspace.project.start.shape.sizes
        if not self.draggable or (self._picture and self._picture.request.alone):
            return None
        return unit.number if unit and unit.layer == 1 else 0 if self._designing and sizes[1] == 1 else None

    def lines(self) -> dict[int, Line]:
        if (picture := self._picture) is None or picture.lines is None:
            return {}
        project = picture.request.project
        decides = bool(project.dataset.classes) and not project.settings.hidden
        everyone = len(picture.lines) <= _MOST_LINES and (decides or (self._designing and self.draggable))
        units = range(len(picture.lines)) if everyone else [] if self.active is None else [self.active]
        if picture.request.alone and picture.request.unit:
            units = [picture.request.unit.number] if decides else []
        return {unit: line for unit in units if (line := self._line(picture.lines[unit], unit))}

    def _mapping(self) -> tuple[Floats, Floats]:
        """screen = scale·data + shift"""
        transform = self.sceneTransform()
        return np.array([transform.m11(), transform.m22()]), np.array([transform.dx(), transform.dy()])

    def _line(self, plane: Floats, unit: int) -> Line | None:
        scale, shift = self._mapping()
        normal = plane[1:] / scale
        if not 0 < (length := math.hypot(*normal)) < math.inf:
            return None
        near = np.array(self.boundingRect().center().toTuple()) * scale + shift
        if self._grip and self._grip.unit == unit and self._grip.kind != "slide":
            near = self._grip.line.foot
        offset = (plane[0] + plane[1:] @ ((near - shift) / scale)) / length
        if not abs(offset) < 1e5:
            return None
        positive, arrow = normal / length, plane[1:] * scale
        return Line(
            plane, near - offset * positive, np.array([-positive[1], positive[0]]), positive, arrow / math.hypot(*arrow)
        )

    def handles(self, line: Line) -> list[Floats]:
        reach = 0.33 * self.sceneBoundingRect().height()
        return [line.foot + reach * line.along, line.foot - reach * line.along]

    def paint(self, painter: QPainter, *_: object) -> None:
        if not (lines := self.lines()) or self._picture is None:
            return
        theme, project = self._picture.request.theme, self._picture.request.project
        by_class = project.dataset.classes and not project.settings.hidden and project.targets.units > 1
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for unit, line in sorted(lines.items(), key=lambda item: item[0] == self.active):
            plain = theme.text if unit == self.active or not project.settings.hidden else faded(theme.text, 0.45)
            ends = [line.foot + 4000 * line.along, line.foot - 4000 * line.along]
            if unit == self.active:
                self._shade(painter, line, ends, theme.positive)
            width = 2 if unit == self.active or (len(lines) <= 8 and not project.settings.hidden) else 1
            painter.setPen(pen(theme.class_colour(unit) if by_class else plain, width))
            draw_line(painter, *ends[0], *ends[1])
        if self.active in lines:
            self._draw_vector(painter, lines[self.active])

    @staticmethod
    def _shade(painter: QPainter, line: Line, ends: list[Floats], colour: str) -> None:
        shading = QLinearGradient(*line.foot, *(line.foot + _SHADE * line.positive))
        shading.setColorAt(0, faded(colour, 0.5))
        shading.setColorAt(1, faded(colour, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shading)
        painter.drawPolygon(polygon(*np.transpose([*ends, *(end + _SHADE * line.positive for end in ends[::-1])])))

    def _draw_vector(self, painter: QPainter, line: Line) -> None:
        theme, tip = self._workspace.theme, line.foot + _ARROW * line.arrow
        painter.setPen(pen(theme.text, 2))
        painter.setBrush(QColor(theme.ink))
        for x, y in self.handles(line):
            painter.drawEllipse(QRectF(x - 6, y - 6, 12, 12))
        draw_line(painter, *line.foot, *(tip - 6 * line.arrow))
        painter.setBrush(QColor(theme.text))
        barb, base = 3.5 * np.array([-line.arrow[1], line.arrow[0]]), tip - 9 * line.arrow
        painter.drawPolygon(polygon(*np.transpose([tip, base + barb, base - barb])))
        painter.setFont(font(13, bold=True))
        x, y = tip + 10 * line.arrow
        draw_text(painter, QRectF(x - 10, y - 10, 20, 20), "w", theme.text, CENTRE)

    def _grip_at(self, pointer: QPoint) -> _Grip | None:
        point, lines = np.array(pointer.toTuple(), np.float64), self.lines() if self.draggable else {}
        if self.active is not None and (line := lines.get(self.active)):
            if math.dist(point, line.foot + _ARROW * line.arrow) <= 1.5 * _REACH:
                return _Grip(self.active, "point", line, point)
            if any(math.dist(point, handle) <= 1.5 * _REACH for handle in self.handles(line)):
                return _Grip(self.active, "turn", line, point)
        near = [(line.distance(point), unit) for unit, line in lines.items() if line.distance(point) <= _REACH]
        return _Grip(min(near)[1], "slide", lines[min(near)[1]], point) if near else None

    def describe(self, pointer: QPoint) -> str:
        if (grip := self._grip or self._grip_at(pointer)) is None or self._picture is None:
            return ""
        plane = (self.lines().get(grip.unit) or grip.line).plane
        terms = (
            f" {'−' if a < 0 else '+'} {number(abs(a))}·{name}"
            for a, name in zip(plane[1:], self._picture.plane.names, strict=True)
        )
        return f"{number(plane[0])}{''.join(terms)} = 0\nDrag to {'move' if grip.kind == 'slide' else 'turn'} the line."

    def grab_at(self, pointer: QPoint) -> bool:
        self._grip = self._grip_at(pointer)
        if self._grip:
            self._workspace.selection.select_unit(Unit(1, self._grip.unit))
        return self._grip is not None

    def let_go(self) -> None:
        self._grip = None
        self.update()

    def drag_to(self, pointer: QPoint) -> None:
        if (grip := self._grip) is None or self._picture is None or not self.draggable:
            return
        scale, shift = self._mapping()
        plane, old, point = self._picture.plane, grip.line, np.array(pointer.toTuple(), np.float64)
        reach, normal = point - old.foot, old.plane[1:]
        if grip.kind == "point":
            normal = reach / scale
        elif grip.kind == "turn":  # keeping the positive side where it was, as seen from this handle
            side = np.sign((grip.grabbed_at - old.foot) @ old.along)
            normal = side * np.array([reach[1], -reach[0]]) * scale
        if not np.any(normal):
            return
        # Back to the inputs that the network sees, at the length that the weights had.
        spreads = 1 / np.diag(plane.directions)
        length, new = math.hypot(*(old.plane[1:] * spreads)), normal * spreads
        places = 2 - math.floor(math.log10(length))
        new = np.round(new * length / math.hypot(*new), places) if grip.kind != "slide" else self._weights_of(grip.unit)
        through = (old.foot + (point - grip.grabbed_at) * (grip.kind == "slide") - shift) / scale
        bias = round(float(-new @ (plane.origin + through @ plane.directions)), places)
        keeps_zero = not self._workspace.project.settings.bias and grip.kind != "slide"
        values = [[0.0 if keeps_zero else bias, *new]]
        edit = partial(weights.set_weights, corner=Weight(1, grip.unit, 0), values=values)
        self._workspace.edit("Move line" if grip.kind == "slide" else "Turn line", edit, gesture=grip)

    def _weights_of(self, unit: int) -> Floats:
        return self._workspace.project.network.matrices[0][unit, 1:]
