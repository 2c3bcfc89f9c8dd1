"""The live diagram of the network. `gestures` makes it editable."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from workbench.learning.network import Unit, Weight
from workbench.project.working.flow import Flow
from workbench.ui.designer.flow import FlowPainter
from workbench.ui.designer.geometry import Geometry
from workbench.ui.designer.labels import LabelPainter, name_widths
from workbench.ui.designer.painting import NetworkPainter
from workbench.ui.designer.scene import Scene, SceneRequest, build_scene
from workbench.ui.jobs import Newest
from workbench.ui.plots.marks import ON_PAPER
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_MOST_ZOOM = 8.0
_ROOMY_PITCH = 170
"""Zooming spreads the layers no further apart than this."""


class Diagram(View):
    """Zooming lays the network out again with more room, so that layers open and numbers appear."""

    laid_out = Signal()
    drawn = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setMinimumHeight(120)
        self.scene: Scene | None = None
        self.zoom, self._canvas = 1.0, QRectF()
        self.places = self._lay_out()
        self._pointed: Unit | Weight | None = None
        self._scenes = Newest(workspace.drawing, self._show, self)
        self._frames = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=25)
        self._frames.timeout.connect(self.update)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about, before = about or QRectF(self.rect()).center(), QRectF(self._canvas)
        self.zoom = min(max(round(self.zoom * factor, 3), 1.0), _MOST_ZOOM)
        self._settle_canvas()
        reach = about - before.topLeft()
        grown = QPointF(
            reach.x() * self._canvas.width() / before.width(), reach.y() * self._canvas.height() / before.height()
        )
        self._canvas.moveTopLeft(about - grown)
        self.refresh()

    def fit(self) -> None:
        self.zoom_by(0)

    def pan(self, by: QPointF) -> None:
        self._canvas.translate(by)
        self.refresh()

    def point_at(self, part: Unit | Weight | None) -> None:
        if part != self._pointed:
            self._pointed = part
            self.update()
        self.workspace.selection.point_at(part if isinstance(part, Unit) else None)

    def _settle_canvas(self) -> None:
        """Give it the zoom's size, and keep it over the whole widget."""
        roomy = 80 + _ROOMY_PITCH * len(self.workspace.project.network.shape.layers)
        width, height = max(self.width(), min(self.width() * self.zoom, roomy)), self.height() * self.zoom
        left = round(min(0, max(self._canvas.left(), self.width() - width)))
        self._canvas = QRectF(left, round(min(0, max(self._canvas.top(), self.height() - height))), width, height)

    def _lay_out(self) -> Geometry:
        self._settle_canvas()
        project, whole = self.workspace.project, self._canvas.adjusted(0, 12, 0, -4)
        left, right = name_widths(project, self.width())
        lay_out = partial(Geometry, project.network.shape, image_shape=project.samples.image_shape, zoom=self.zoom)
        first, *_, last = lay_out(whole.adjusted(left + 12, 0, -right - 12, 0), (left, right)).columns
        left *= first.is_open
        margins = max(left + first.size / 2 + 6, 36), max(right * last.is_open + last.size * 0.62 + 8, 44)
        return lay_out(whole.adjusted(margins[0], 0, -margins[1], 0), (left, right))

    def refresh(self) -> None:
        workspace = self.workspace
        project, selection = workspace.project, workspace.selection
        if self.is_new("data", project.dataset.lineage):
            self.zoom = 1.0
        self._settle_canvas()
        if self.is_new("layout", project.network.shape, project.targets, QRectF(self._canvas)):
            self.places = self._lay_out()
            self.setAccessibleName(f"Diagram of the {project.network.shape} network")
            self.laid_out.emit()
        request = SceneRequest(
            project, self.places, workspace.theme, selection.sample, selection.axes, workspace.engine.ready
        )
        if self.is_new("scene", request):
            self._scenes.request(partial(build_scene, request), sparingly=workspace.runner.flat_out)
        marks = (selection.unit, selection.weight, selection.lit, selection.flow, selection.values_hidden)
        if self.is_new("marks", *marks, selection.threshold_form):
            self.update()
        is_moving = (
            selection.flow and selection.flow.direction and selection.flow.links and not workspace.runner.flat_out
        )
        if not is_moving:
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self.drawn.emit()
        self.update()

    def resizeEvent(self, _: QEvent) -> None:
        self.refresh_soon()

    @property
    def shown(self) -> Scene | None:
        """The scene, without the sample's outputs where a quiz or a traced step is to come to them."""
        selection = self.workspace.selection
        return (
            replace(self.scene, signals=[])
            if self.scene and (selection.values_hidden or selection.flow)
            else self.scene
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        if (scene := self.shown) is None:
            return
        theme, selection, shape = self.workspace.theme, self.workspace.selection, scene.request.geometry.shape
        marked = [
            (self._pointed, theme.muted),
            (selection.unit, theme.ink),
            (selection.weight, theme.ink),
            (selection.lit, theme.text),
        ]
        marked = [(part, colour) for part, colour in marked if part and shape.has(part) and not ON_PAPER.get()]
        with QPainter(self) as painter:
            network = NetworkPainter(painter, scene, selection.threshold_form)
            for part, colour in marked:
                if isinstance(part, Weight):
                    network.mark_weight(part, colour)
            if selection.flow and selection.flow.shape == shape:
                self._draw_flow(painter, scene, selection.flow)
            else:
                network.draw()
            for part, colour in marked:
                if isinstance(part, Unit):
                    network.mark_unit(part, colour)
            LabelPainter(painter, scene, selection.threshold_form).draw()

    def _draw_flow(self, painter: QPainter, scene: Scene, flow: Flow) -> None:
        geometry, theme, ratio = scene.request.geometry, self.workspace.theme, self.devicePixelRatioF()
        if ON_PAPER.get():
            FlowPainter(flow, geometry, theme).draw_still(painter)
            return
        if self.is_new("flow", flow, geometry, theme, self.size(), ratio):
            self._flow, self._still = FlowPainter(flow, geometry, theme), QPixmap(self.size() * ratio)
            self._still.setDevicePixelRatio(ratio)
            self._still.fill(Qt.GlobalColor.transparent)
            with QPainter(self._still) as still:
                self._flow.draw_still(still)
        painter.drawPixmap(0, 0, self._still)
        if self._frames.isActive():
            self._flow.draw_moving(painter, time.perf_counter() * 1.2 % 1)
        if isinstance(lit := self.workspace.selection.lit, Weight) and flow.shape.has(lit):
            self._flow.light(painter, lit)
