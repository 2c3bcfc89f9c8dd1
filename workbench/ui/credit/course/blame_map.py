"""Each unit's blame by epoch, as a heat map."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter

from workbench.data.dataset import Floats
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.course import Course, trained_layers
from workbench.learning.network import Unit
from workbench.project.project import Project
from workbench.project.wording import number, unit_name
from workbench.ui.credit.course.epoch_plot import LABELS_WIDTH, EpochPlot, epoch_text, layer_name, ramp, shade
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import RIGHT, draw_line, draw_text, image_of, pen
from workbench.ui.theme import Pixels, Theme
from workbench.ui.workspace import Workspace

_COLUMNS, _MOST_ROWS = 256, 128
_PALEST = 0.1
"""So that a little blame differs from none."""
_KEYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


@dataclass(frozen=True, eq=False)
class Heat:
    project: Project
    course: Course
    bands: dict[int, tuple[float, float]]
    """Each layer's top and bottom, from 0 to 1. The outputs are uppermost, as on the plots of δ."""
    pixels: dict[int, Pixels]
    powers: tuple[float, float]


def draw_heat(project: Project, course: Course, theme: Theme) -> Heat:
    shape, epochs = project.network.shape, course.epochs
    layers = trained_layers(shape, project.settings)[::-1]
    room = np.cumsum([0, *(np.sqrt(shape.sizes[layer] + 2) for layer in layers)])  # a small layer is not crowded out
    along = (np.arange(_COLUMNS) + 0.5) * epochs[-1] / _COLUMNS
    columns = np.searchsorted((epochs[1:] + epochs[:-1]) / 2, along)
    pooled = {}
    for layer in layers:
        firsts = np.linspace(0, shape.sizes[layer], min(shape.sizes[layer], _MOST_ROWS), endpoint=False).astype(int)
        pooled[layer] = np.maximum.reduceat(course.blame[layer - 1], firsts, axis=1).T
    values = np.sort(np.concatenate([one[(one > 1e-280) & (one < 1e300)] for one in pooled.values()]))
    # A few tiny ones must not use up the scale.
    low, high = np.log10(values[[len(values) // 50, -1]]) if len(values) else (-2, 0)
    low = np.clip(low, high - 12, high - 1)
    pixels = {}
    for layer, blame in pooled.items():
        shares = (np.log10(np.fmin(np.fmax(blame, 10.0**low), 10.0**high)) - low) / (high - low)
        pixels[layer] = ramp(theme, np.where(blame == 0, 0, _strength(shares)))[:, columns]
        pixels[layer][:, along < epochs[0]] = 0  # nothing is known of a run before its units changed
    return Heat(project, course, dict(zip(layers, pairwise(room / room[-1]), strict=True)), pixels, (low, high))


def _strength(share: Floats | float) -> Floats | float:
    return _PALEST + (1 - _PALEST) * share


class BlameMap(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.heat: Heat | None = None
        self._images: dict[int, QImage] = {}
        self.plot = EpochPlot(workspace, self._describe, self._paint)
        self.plot.y_axis.spell_with(lambda _: "", least_step=5)
        self.plot.clicked.connect(self._select_at)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Blame of each unit. The up and down keys select a unit.")
        self.arrange(self.plot)
        self.set_title("Blame of each unit")

    def show_heat(self, heat: Heat) -> None:
        self.heat, self._images = heat, {layer: image_of(pixels) for layer, pixels in heat.pixels.items()}
        self.plot.show_epochs(heat.course.epochs[-1], -1.001, -0.001)
        self.refresh()
        self.plot.read_out()

    def refresh(self) -> None:
        theme, heat = self.workspace.theme, self.heat
        self.plot.dress(theme, "epoch" if heat is None or heat.course.epochs[-1] else "before any training", "unit")
        self.plot.mark_present()
        if self.is_new("unit", self.workspace.selection.unit):
            self.plot.viewport().update()
        if heat:
            low, high = heat.powers
            keys = [
                Entry(number(10.0 ** (low + share * (high - low)), 2), shade(theme, float(_strength(share))), "bar")
                for share in (0, 0.5, 1)
            ]
            self.legend.show_entries(theme, [Entry("mean |δ|", key="none"), *keys])

    def numbers(self) -> Rows:
        if (heat := self.heat) is None:
            return []
        units = [
            (unit_name(heat.project, layer, unit), blame)
            for layer in sorted(heat.bands)
            for unit, blame in enumerate(heat.course.blame[layer - 1].T)
        ]
        return rows_of([("epoch", heat.course.epochs), *units])

    def _paint(self, painter: QPainter, frame: QRectF) -> None:
        if (heat := self.heat) is None:
            return
        theme, shape, selected = self.workspace.theme, heat.project.network.shape, self.workspace.selection.unit
        right = self.plot.on_screen(heat.course.epochs[-1] or 1, 0).x()
        marked = None
        for layer, (top, bottom) in heat.bands.items():
            top, bottom = (round(frame.top() + share * frame.height()) for share in (top, bottom))
            band, units = QRectF(frame.left(), top, right - frame.left(), bottom - top - 2), shape.sizes[layer]
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, units > band.height())
            painter.drawImage(band, self._images[layer])
            painter.setPen(pen(theme.muted))
            draw_line(painter, right + 4, band.top(), right + 4, band.bottom() - 1)
            draw_text(
                painter, QRectF(right + 9, top, LABELS_WIDTH - 9, band.height()), layer_name(shape, layer), theme.text
            )
            pitch = band.height() / units
            for unit in range(units) if pitch >= 11 else (0, units - 1) if band.height() >= 26 else ():
                y = np.clip(top + (unit + 0.5) * pitch, top + 5, band.bottom() - 5)
                draw_text(painter, QRectF(frame.left() - 38, y - 7, 33, 14), f"{unit + 1}", theme.muted, RIGHT)
            if selected and selected.layer == layer and selected.number < units:
                marked = QRectF(band.left(), top + selected.number * pitch, band.width(), pitch)
        if marked:
            for line in (pen(theme.surface, 3), pen(theme.text, 1)):
                painter.setPen(line)
                painter.drawRect(marked.adjusted(-1, -2, 1, 1))

    def unit_at(self, pointer: QPoint) -> Unit | None:
        """None also while the picture is of a network that has gone."""
        shape, frame = self.workspace.project.network.shape, self.plot.box.sceneBoundingRect()
        if self.heat is None or self.heat.project.network.shape != shape:
            return None
        down = (self.plot.mapToScene(pointer).y() - frame.top()) / frame.height()
        for layer, (top, bottom) in self.heat.bands.items():
            if top <= down < bottom:
                share = (down - top) / max(bottom - top - 2 / frame.height(), 1e-9)
                return Unit(layer, min(int(share * shape.sizes[layer]), shape.sizes[layer] - 1))
        return None

    def _select_at(self, pointer: QPoint) -> None:
        if unit := self.unit_at(pointer):
            self.workspace.selection.select_unit(unit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.heat is None or event.key() not in _KEYS:
            super().keyPressEvent(event)
            return
        sizes, selection = self.heat.project.network.shape.sizes, self.workspace.selection
        units = [Unit(layer, number) for layer in self.heat.bands for number in range(sizes[layer])]
        at = units.index(selection.unit) + _KEYS[Qt.Key(event.key())] if selection.unit in units else 0
        selection.select_unit(units[at % len(units)])

    def _describe(self, pointer: QPoint) -> str:
        if self.heat is None or (unit := self.unit_at(pointer)) is None:
            return ""
        course = self.heat.course
        at = int(np.abs(course.epochs - self.plot.to_data(pointer).x()).argmin())
        blame = number(course.blame[unit.layer - 1][at, unit.number])
        return f"{unit_name(self.heat.project, *unit)}\nepoch {epoch_text(course.epochs[at])}\nmean |δ| = {blame}"
