"""The chosen set, larger, with a legend and a read-out."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import dataset_rows
from workbench.project.example import Example
from workbench.project.wording import number
from workbench.ui.data.generators.figure import Figure, figure_of
from workbench.ui.data.generators.handles import CloudHandles
from workbench.ui.data.generators.sheets import draw_sheet
from workbench.ui.jobs import Newest
from workbench.ui.plots.legend import Entry, Legend
from workbench.ui.plots.marks import RIGHT, draw_text
from workbench.ui.plots.plot import Dots, Plot
from workbench.ui.theme import LIGHT, font
from workbench.ui.widgets.controls import ShortLabel, column
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace

_CLOUDS_REACH = 1.5
"""Clouds always have this much room to be dragged in."""


class Preview(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.figure: Figure | None = None
        self._newest = Newest(workspace.drawing, self._arrive, self)
        self.summary, self.legend = ShortLabel("caption"), Legend()
        self.plot, self.sheet = Plot(self._describe), Sheet()
        self.plot.y_axis.setWidth(50)
        self.dots = self.plot.add(Dots())
        self.handles = CloudHandles(self.plot)
        self.plot.released.connect(self.redraw)
        self.plot.box.sigResized.connect(self.redraw)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.sheet)
        self._pages.addWidget(self.plot)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.setMinimumHeight(90)
        self.pictured = [self.summary, self._pages, self.legend]
        layout = column(self.summary, self._pages, self.legend, gap=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_example(self, example: Example) -> None:
        self._newest.request(lambda: figure_of(example))

    def numbers(self) -> Rows:
        return dataset_rows(self.figure.dataset) if self.figure else []

    def _arrive(self, figure: Figure) -> None:
        self.figure = figure
        self.redraw()

    def redraw(self) -> None:
        if (figure := self.figure) is None:
            return
        theme, page = figure.themed(self._workspace.appearance.theme), self.plot if figure.is_plot else self.sheet
        self._pages.setCurrentWidget(page)
        page.setAccessibleName(f"Preview of {figure.example.title}: {figure.summary}")
        self.summary.set_text(figure.summary)
        if not figure.is_plot:
            self.sheet.figure, self.sheet.theme = figure, theme
            self.sheet.update()
            target = figure.dataset.targets[0]
            answers = target.categories if len(target.categories) == 2 else ()
            entries = [Entry(f"{target.name} = {name}", theme.class_colour(i), "bar") for i, name in enumerate(answers)]
            self.legend.show_entries(theme, entries)
            return
        self.handles.places = figure.example.places
        self.plot.dress(theme, *figure.names)
        if self.handles.held is None:  # the ground must not move under a drag
            self._fit(figure)
        room = np.sqrt(self.plot.box.width() * self.plot.box.height() / len(figure.rows))
        self.dots.draw(*figure.marks(theme, int(np.clip(room / 2.5, 5, 9)), 0.6))
        self.handles.draw(theme)
        entries = self.handles.legend(theme)
        if figure.kind != "scatter":
            top = f"y, deepest at {number(np.abs(figure.targets).max(), 2)}"
            entries = [
                Entry("samples", theme.ink, "dot") if figure.kind == "curve" else Entry(top, theme.positive, "dot")
            ]
        if figure.dataset.rows > 1.05 * len(figure.rows):
            entries.append(Entry(f"{len(figure.rows):,} rows shown", key="none"))
        self.legend.show_entries(theme, entries, figure.dataset.classes)

    def _fit(self, figure: Figure) -> None:
        low, high = figure.values.min(axis=0), figure.values.max(axis=0)
        if clouds := len(self.handles.places):
            centres, reach = self.handles.places[:, :2], 2 * self.handles.places[:, 2:]
            low = np.vstack([low, centres - reach, [-_CLOUDS_REACH] * 2]).min(axis=0)
            high = np.vstack([high, centres + reach, [_CLOUDS_REACH] * 2]).max(axis=0)
        size = 1.12 * np.where(high > low, high - low, 1)
        if clouds or figure.is_square:
            pixels = np.maximum(self.plot.box.size().toTuple(), 1)
            size = pixels * (size / pixels).max()
        (left, bottom), (right, top) = (low + high - size) / 2, (low + high + size) / 2
        self.plot.set_range(left, right, bottom, top)

    def _describe(self, pointer: QPoint) -> str:
        if self.figure is None or self.handles.held is not None:
            return ""
        if handle := self.handles.describe(pointer):
            return handle
        index = self.plot.nearest(self.figure.values, pointer)
        return "" if index is None else self.figure.describe(index)


class Sheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.theme = LIGHT
        self.places: list[QRectF] = []
        self.readout = Readout(self)
        self.setMouseTracking(True)

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.figure is None:
            return
        box = QRectF(self.rect()).adjusted(0, 4, 0, -18)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.places = draw_sheet(painter, self.figure, self.theme, box, small=False)
            if len(self.places) < self.figure.dataset.rows:
                painter.setFont(font(12))
                foot = QRectF(0, box.bottom(), box.width(), 18)
                draw_text(painter, foot, f"The first {len(self.places)} rows", self.theme.muted, RIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if figure := self.figure:
            places = enumerate(self.places[: len(figure.rows)])  # which may be those of the figure before
            under = (figure.describe(index) for index, place in places if place.contains(event.position()))
            self.readout.say(next(under, ""), event.position().toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
