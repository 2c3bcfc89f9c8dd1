"""The canvas's plot: the samples over what the network decides, with zooming and panning."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent

from workbench.data.dataset import Floats, Part
from workbench.editing.typed import cells_of
from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import each_cell, sample_rows
from workbench.project.wording import PART_NAMES, number
from workbench.ui.data.canvas.cloud import Cloud, mark_size
from workbench.ui.data.canvas.scatter import Scatter
from workbench.ui.jobs import Newest
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.map.picture import MapPicture, MapRequest, draw_map
from workbench.ui.plots.map.regions import Regions
from workbench.ui.plots.map.undecided import undecided_entries
from workbench.ui.plots.marks import Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.workspace import Workspace

_NO_POINTS = np.zeros((0, 2))
_PANNING = Qt.MouseButton.RightButton | Qt.MouseButton.MiddleButton


class CanvasPlot(Plot):
    view_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(self._describe_place)
        self._workspace = workspace
        self.setAccessibleName("The samples")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)  # the right button pans
        self.y_axis.setWidth(50)
        self.regions, self.curve, self.cloud = self.add(Regions()), self.add(Curve()), self.add(Cloud())
        self.selected, self.lasso, self.ring = self.add(Dots()), self.add(Curve()), self.add(Dots())
        self.cloud.setCacheMode(self.cloud.CacheMode.DeviceCoordinateCache)
        self.box.sigResized.connect(self.view_changed)
        self._pictures = Newest(workspace.drawing, self._show_network, self)
        self.scatter: Scatter | None = None
        self.hatching: list[Entry] = []
        self.brush = 0
        """The radius of the ring about the pointer, if it has one."""
        self.wanted, self.zoomed = QRectF(0, 0, 1, 1), False
        self._panned_from = QPoint()

    @property
    def pixel(self) -> Floats:
        return np.abs(self.box.viewPixelSize())

    def place_of(self, pointer: QPoint) -> Floats:
        """Within what is shown."""
        area = self.area()
        return np.clip(self.to_data(pointer).toTuple(), area.topLeft().toTuple(), area.bottomRight().toTuple())

    def area(self) -> QRectF:
        """Two inputs of much the same range get the same scale, so that a circle stays a circle."""
        size, scatter = np.array(self.wanted.size().toTuple()), self.scatter
        if scatter and scatter.is_whole and scatter.up.role == "input" and 1 / 1.9 < size[0] / size[1] < 1.9:
            aspect = max(1.0, self.box.width()) / max(1.0, self.box.height())
            size = np.maximum(size, (size[1] * aspect, size[0] / aspect))
        return QRectF(*(np.array(self.wanted.center().toTuple()) - size / 2), *size)

    def fit(self) -> None:
        if self.scatter:
            self.wanted, self.zoomed = self.scatter.fitted(), False
            self.view_changed.emit()

    def show_samples(self, scatter: Scatter) -> None:
        self.scatter, theme = scatter, self._workspace.theme
        self.dress(theme, scatter.across.name, scatter.up.name)
        self.x_axis.name_ticks(scatter.across.categories)
        self.y_axis.name_ticks(scatter.up.categories)
        if self.y_axis.fixedWidth != (width := 50 if scatter.up.kind == "number" else 78):
            self.y_axis.setWidth(width)
        self.curve.dress(theme.ink)
        self.lasso.dress(theme.text, 1.5, Qt.PenStyle.DashLine)
        self.cloud.show_samples(scatter, self._workspace.project, theme)

    def numbers(self) -> Rows:
        samples = self._workspace.project.samples
        if self.scatter is None or self.scatter.dataset is not samples.dataset:
            return []
        inputs = [(one.name, each_cell(one)) for one in self.scatter.axes if one.role != "target"]
        return sample_rows(samples, np.arange(samples.dataset.rows), inputs)

    def show_selected(self, row: int) -> None:
        if self.scatter:
            look = Look(mark_size(self.scatter.dataset.rows) + 11, rim=self._workspace.theme.ink, rim_width=2.5)
            self.selected.draw((self.scatter.points[[row]], look))

    def show_network(self, request: MapRequest | None) -> None:
        if request:
            self._pictures.request(partial(draw_map, request), sparingly=self._workspace.runner.flat_out)
        else:
            self._pictures.forget()
            self.regions.hide()
            self.hatching = []
            self.curve.draw()

    def _show_network(self, picture: MapPicture) -> None:
        area, is_curve = picture.area, not picture.request.project.dataset.classes
        self.regions.show_picture(picture)
        self.regions.show()
        if self.hatching != (hatching := undecided_entries(picture)):
            self.hatching = hatching
            self.view_changed.emit()
        if picture.curves and is_curve:
            x, heights = picture.curves
            self.curve.draw(x, np.clip(heights[:, 0], area.top() - area.height(), area.bottom() + area.height()))
        else:
            self.curve.draw()

    def _describe_place(self, pointer: QPoint) -> str:
        samples, scatter = self._workspace.project.samples, self.scatter
        if scatter is None or scatter.dataset is not samples.dataset:
            return ""
        if (row := self.nearest(scatter.points, pointer, 8)) is None:
            places = zip(scatter.axes, self.place_of(pointer), strict=True)
            return "\n".join(f"{one.name} = {number(at, 4)}" for one, at in places if one.kind == "number")
        lines = [f"sample {row + 1:,} · {PART_NAMES[Part(samples.parts[row])]}"]
        for column in dict.fromkeys([*scatter.axes, *scatter.dataset.targets[:1]]):
            value = cells_of(column, np.array([row]))[0]
            lines.append(f"{column.name} = {value or '?' if isinstance(value, str) else number(value, 6)}")
        return "\n".join(lines)

    def read_out(self) -> None:
        self.readout.hide() if self.brush else super().read_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._panned_from = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = event.position().toPoint()
        if event.buttons() & _PANNING:
            self._look_at(self.wanted.translated(self.to_data(self._panned_from) - self.to_data(pointer)))
            self._panned_from = pointer
        around = self.place_of(pointer)[None] if self.brush else _NO_POINTS
        self.ring.draw((around, Look(2 * self.brush, rim=self._workspace.theme.muted)))
        super().mouseMoveEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor, about = 0.999 ** event.angleDelta().y(), self.to_data(event.position().toPoint())
        closer = QRectF(about + (self.wanted.topLeft() - about) * factor, self.wanted.size() * factor)
        if self.scatter and 1e-4 < closer.width() / self.scatter.fitted().width() < 1e3:
            self._look_at(closer)

    def _look_at(self, area: QRectF) -> None:
        self.wanted, self.zoomed = area, True
        self.view_changed.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.ring.draw()
        super().leaveEvent(event)
