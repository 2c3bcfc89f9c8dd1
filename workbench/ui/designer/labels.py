"""The names and numbers on the diagram."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from workbench.learning.network import Weight
from workbench.project.project import Project
from workbench.project.wording import decimals, rounded
from workbench.ui.designer.scene import Scene
from workbench.ui.plots.marks import CENTRE, RIGHT, class_tag, draw_class, draw_text, faded, pen
from workbench.ui.theme import figures_font, font

_NAME_WIDTH, _VALUE_WIDTH = 86, 34
_MOST_STACKED = 8
"""With more outputs, each value stands beside its name instead of under it."""


def name_widths(project: Project, width: float) -> tuple[int, int]:
    """The room that the names need, left of the inputs and right of the outputs, in a diagram so wide."""
    metrics = QFontMetrics(font(12, bold=True))

    def widest(names: tuple[str, ...]) -> int:
        return min(max(_NAME_WIDTH, round(width / 5.5)), 2 + max(map(metrics.horizontalAdvance, names[:100])))

    outputs, classes = project.targets.names, project.dataset.classes
    right = widest(outputs) + (4 if not classes or class_tag(classes, 0) == classes[0] else 17)
    right = right + _VALUE_WIDTH if len(outputs) > _MOST_STACKED else max(right, _VALUE_WIDTH)
    return widest(project.samples.input_names), right


class LabelPainter:
    def __init__(self, painter: QPainter, scene: Scene, threshold_form: bool) -> None:
        self._painter, self._scene, self._threshold_form = painter, scene, threshold_form
        self._theme, self._geometry = scene.request.theme, scene.request.geometry
        self._project = scene.request.project

    def draw(self) -> None:
        self._draw_inputs()
        self._draw_outputs()
        self._painter.setFont(figures_font(12))
        for weight, place in self._geometry.numbers.items():
            self._draw_number(weight, place)

    def _draw_inputs(self) -> None:
        inputs, room = self._geometry.columns[0], self._geometry.name_widths[0]
        self._painter.setFont(font(12 if inputs.size >= 14 else 11))
        for unit in inputs.units_within(self._painter.viewport()):
            box = QRectF(inputs.x - inputs.size / 2 - 5 - room, inputs.ys[unit] - 8, room, 16)
            draw_text(self._painter, box, self._project.samples.input_names[unit], self._theme.text, RIGHT)

    def _draw_outputs(self) -> None:
        painter, theme, targets = self._painter, self._theme, self._project.targets
        outputs, room = self._geometry.columns[-1], self._geometry.name_widths[1]
        beside = targets.units > _MOST_STACKED
        under, size = not beside and outputs.size >= 24, 12 if outputs.size >= 14 else 11
        x = outputs.x + outputs.size / 2 + outputs.lamp + 6
        for unit in outputs.units_within(painter.viewport()):
            name = QRectF(x, outputs.ys[unit] - (16 if under else 8), room - _VALUE_WIDTH * beside, 16)
            painter.setFont(font(size, bold=True))
            if targets.units < len(targets.classes):  # a class's name here would be read as the unit's output
                draw_text(painter, name, "o", theme.text)
            elif targets.classes:
                draw_class(painter, theme, targets.classes, unit, name)
            else:
                draw_text(painter, name, targets.names[unit], theme.text)
            if self._scene.signals and (under or beside):
                painter.setFont(figures_font(size))
                value = name.translated(0, 16) if under else name.translated(name.width(), 0)
                value.setWidth(room + 10)
                draw_text(painter, value, decimals(self._scene.signals[-1].outputs[0, unit]), theme.muted)

    def _draw_number(self, weight: Weight, at: QPointF) -> None:
        value = float(self._scene.matrices[weight.layer - 1][weight[1:]])
        frozen = self._project.network.frozen_marks[weight.layer - 1][weight[1:]]
        if weight.column == 0 and not self._project.settings.bias:
            return
        prefix = "" if weight.column else "t = " if self._threshold_form else "w₀ = "
        value = -value if prefix == "t = " else value
        text = prefix + rounded(value, 2)
        text = "cut" if frozen and value == 0 and weight.column else text
        width = self._painter.fontMetrics().horizontalAdvance(text) + 7
        box = QRectF(at.x() - width / 2, at.y() - 8, width, 16)
        rim = self._theme.positive if value > 0 else self._theme.negative if value else self._theme.border
        self._painter.setPen(pen(rim) if weight.column else Qt.PenStyle.NoPen)  # ties it to its link
        self._painter.setBrush(faded(self._theme.surface, 0.94))
        self._painter.drawRoundedRect(box, 4, 4)
        draw_text(self._painter, box, text, self._theme.muted if frozen else self._theme.text, CENTRE)
