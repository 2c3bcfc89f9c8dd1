"""One figure for each layer, by epoch, on a logarithmic axis."""

import math

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from workbench.data.dataset import Floats
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.course import trained_layers
from workbench.project.project import Project
from workbench.project.wording import number
from workbench.ui.credit.course.epoch_plot import LABELS_WIDTH, EpochPlot, epoch_text, layer_name, shade
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import draw_line, draw_text, pen
from workbench.ui.plots.plot import Curve
from workbench.ui.workspace import Workspace

_FEWEST_DECADES, _MOST_DECADES = 3, 16
HOW_TO_REWIND = "Drag along a plot to rewind."


def _decades(values: Floats) -> tuple[int, int]:
    """The powers of ten that lie round the values above 0."""
    positive = values[(values > 0) & (values < np.inf)]
    if len(positive) == 0:
        return -_FEWEST_DECADES, 0
    top = int(np.clip(math.ceil(math.log10(positive.max())), -280, 300))
    return int(np.clip(math.floor(math.log10(positive.min())), top - _MOST_DECADES, top - _FEWEST_DECADES)), top


def _power_text(power: float) -> str:
    return number(10.0**power) if abs(power) <= 3 else f"1e{number(power)}"


class LayerCurves(Card):
    def __init__(self, workspace: Workspace, title: str, figure: str, *, between: bool = False) -> None:
        """With `between`, each value is for the epochs since the one before."""
        super().__init__(workspace)
        self._figure, self._between = figure, between
        self.plot = EpochPlot(workspace, self._describe, self._paint)
        self.plot.y_axis.pitch = 22
        self._curves: list[Curve] = []
        self.epochs, self.heights, self._values = np.zeros(0), np.zeros((0, 0)), np.zeros((0, 0))
        self.names: list[str] = []
        self._colours: list[str] = []
        self._notes: list[Entry] = []
        self.arrange(self.plot)
        self.set_title(title)

    @property
    def by_layer(self) -> bool:
        """Before any training there are no epochs, so the layers stand side by side."""
        return self.epochs.tolist() == [0]

    def refresh(self) -> None:
        theme = self.workspace.theme
        self.plot.dress(theme, "layer, before any training" if self.by_layer else "epoch", self._figure)
        self.legend.show_entries(theme, [*self.plot.mark_present(), *self._notes])

    def show_values(self, project: Project, epochs: Floats, values: Floats, note: str) -> None:
        """`values` are by epoch and layer."""
        shape, theme = project.network.shape, self.workspace.theme
        layers = trained_layers(shape, project.settings)
        self.epochs, self._values = epochs, values[:, layers[0] - 1 :]
        self.names = [layer_name(shape, layer) for layer in layers]
        self._colours = [shade(theme, one) for one in (np.linspace(0.4, 1, len(layers)) if layers[1:] else [0.68])]

        floor, top = _decades(self._values)
        has_zero = bool(np.any(self._values == 0))  # which gets a floor of its own
        is_cut = bool(np.any((self._values > 0) & (self._values < 10.0**floor)))
        floor -= has_zero
        lowest = f"≤{_power_text(floor)}" if is_cut else "0" if has_zero else _power_text(floor)
        self._notes = [
            Entry(text, key="none", on_paper="" if text == HOW_TO_REWIND else None)
            for text in (f"the floor is {lowest}" * (has_zero or is_cut), note)
            if text
        ]
        if self.is_new("axis", floor, lowest):
            self.plot.y_axis.spell_with(lambda power: lowest if power == floor else _power_text(power), 1)
        self.heights = np.log10(np.clip(self._values, 10.0**floor, 10.0**top))

        bottom = floor - 0.03 * (top - floor)
        if self.by_layer:
            self.plot.show_layers([*map(str, layers[:-1]), "out"], bottom, top)
        else:
            self.plot.show_epochs(epochs[-1] if len(epochs) else 0, bottom, top)
        self._curves += [self.plot.add(Curve()) for _ in range(len(layers) - len(self._curves))]
        for index, curve in enumerate(self._curves):
            if index < len(layers) and len(epochs) > 1:
                curve.dress(self._colours[index])
                curve.draw(epochs, self.heights[:, index])
            else:
                curve.draw()
        self.refresh()
        self.plot.read_out()

    def numbers(self) -> Rows:
        return rows_of([("epoch", self.epochs), *zip(self.names, self._values.T, strict=True)])

    def _paint(self, painter: QPainter, frame: QRectF) -> None:
        if len(self.epochs) == 0:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        heights = np.nan_to_num(self.heights[-1])
        if self.by_layer:
            for index, height in enumerate(heights):
                top = self.plot.on_screen(index, height)
                painter.setPen(pen(self._colours[index], 2))
                draw_line(painter, top.x(), frame.bottom(), top.x(), top.y())
                painter.setBrush(QColor(self._colours[index]))
                painter.drawEllipse(top, 4, 4)
            return
        ends = [self.plot.on_screen(self.epochs[-1], height) for height in heights]
        places = _spread([end.y() for end in ends], frame.top(), frame.bottom() - 2)
        for name, colour, end, y in zip(self.names, self._colours, ends, places, strict=True):
            painter.setPen(pen(colour, 1))
            painter.drawLine(end, QPointF(end.x() + 9, y))
            painter.setBrush(QColor(colour))
            painter.drawEllipse(end, 2, 2)
            draw_text(painter, QRectF(end.x() + 11, y - 7, LABELS_WIDTH - 10, 14), name, self.workspace.theme.text)

    def _describe(self, pointer: QPoint) -> str:
        if len(self.epochs) == 0:
            return ""
        at = int(np.abs(self.epochs - self.plot.to_data(pointer).x()).argmin())
        lines = [f"{name}: {number(value)}" for name, value in zip(self.names, self._values[at], strict=True)][::-1]
        if len(lines) > 7:  # two to a line, to fit in the plot
            lines = ["   ".join(lines[first : first + 2]) for first in range(0, len(lines), 2)]
        since = f"s {epoch_text(self.epochs[at - 1] if at else 0)} to" if self._between else ""
        return "\n".join([f"epoch{since} {epoch_text(self.epochs[at])}", *lines])


def _spread(wanted: list[float], top: float, bottom: float) -> Floats:
    """Heights for labels, as near to those wanted as they can be without touching."""
    order = np.argsort(wanted, kind="stable")
    steps = min(12.0, (bottom - top) / max(1, len(wanted) - 1)) * np.arange(len(wanted))
    packed = np.array(wanted)[order] - steps
    middle = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    return (np.clip(middle, top, bottom - steps[-1]) + steps)[np.argsort(order)]
