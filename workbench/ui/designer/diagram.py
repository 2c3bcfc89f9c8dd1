"""The live diagram of the network."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from workbench.learning.network import Unit, Weight
from workbench.project.wording import number, unit_name, weight_name
from workbench.ui.designer.geometry import Geometry
from workbench.ui.designer.painting import NetworkPainter, label_widths
from workbench.ui.designer.scene import Scene, SceneRequest, build_scene
from workbench.ui.jobs import Newest
from workbench.ui.widgets.notice import Readout
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Diagram(View):
    laid_out = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setMouseTracking(True)
        self.setMinimumHeight(120)
        self.readout = Readout(self)
        self.scene: Scene | None = None
        self.places = self._lay_out()
        self._pointer: QPointF | None = None
        self._pointed: Unit | Weight | None = None
        self._scenes = Newest(workspace.drawing, self._show, self)

    def _lay_out(self) -> Geometry:
        left, right = label_widths(self.workspace.project)
        shape, whole = self.workspace.project.network.shape, QRectF(self.rect()).adjusted(0, 12, 0, -4)
        first, *_, last = Geometry(shape, whole.adjusted(left + 12, 0, -right - 12, 0), (left, right)).columns
        left *= first.is_open
        margins = max(left + first.size / 2 + 6, 36), max(right + last.size * 0.62 + 8, 44)
        return Geometry(shape, whole.adjusted(margins[0], 0, -margins[1], 0), (left, right))

    def refresh(self) -> None:
        workspace = self.workspace
        project, selection = workspace.project, workspace.selection
        if self.is_new("layout", project.network.shape, project.targets, self.size()):
            self.places = self._lay_out()
            self.setAccessibleName(f"Diagram of the {project.network.shape} network")
            self.laid_out.emit()
        request = SceneRequest(
            project, self.places, workspace.theme, selection.sample, selection.axes, workspace.engine.ready
        )
        if self.is_new("scene", request):
            self._scenes.request(partial(build_scene, request), sparingly=workspace.runner.flat_out)
        if self.is_new("marks", selection.unit):
            self.update()

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self._follow_pointer()
        self.update()

    def resizeEvent(self, _: QEvent) -> None:
        self.refresh_soon()

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.scene is None:
            return
        theme = self.workspace.theme
        with QPainter(self) as painter:
            network = NetworkPainter(painter, self.scene)
            if isinstance(self._pointed, Weight):
                network.mark_weight(self._pointed, theme.text)
            network.draw()
            if isinstance(self._pointed, Unit):
                network.mark_unit(self._pointed, theme.muted)
            if self.workspace.selection.unit:
                network.mark_unit(self.workspace.selection.unit, theme.ink)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._follow_pointer()

    def leaveEvent(self, _: QEvent) -> None:
        self._pointer = None
        self._follow_pointer()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.workspace.selection.select_unit(self.places.unit_at(event.position()))

    def _follow_pointer(self) -> None:
        scene, pointer, pointed = self.scene, self._pointer, None
        if scene and pointer is not None and scene.request.geometry is self.places:
            pointed = self.places.bias_at(pointer) or self.places.unit_at(pointer) or self.places.link_at(pointer)
        if scene and pointer is not None and pointed:
            self.readout.say(_describe(scene, pointed), pointer.toPoint())
        else:
            self.readout.hide()
        if pointed != self._pointed:
            self._pointed = pointed
            self.update()
        self.workspace.selection.point_at(pointed if isinstance(pointed, Unit) else None)


def _describe(scene: Scene, pointed: Unit | Weight) -> str:
    project = scene.request.project
    if isinstance(pointed, Weight):
        layer, unit, column = pointed
        value = number(scene.matrices[layer - 1][unit, column], 10)
        source_layer, source = project.network.shape.source_of(layer, column)
        origin = "the bias" if source is None else f"from {unit_name(project, source_layer, source)}"
        name = weight_name(layer, unit, source_layer, source)
        return f"{name} = {value}\n{origin}\nto {unit_name(project, layer, unit)}"
    lines = [unit_name(project, *pointed)]
    if scene.signals:
        net, output = (values[0, pointed.number] for values in scene.signals[pointed.layer])
        lines += (
            [f"net = {number(net, 10)}", f"o = {number(output, 10)}"]
            if pointed.layer
            else [f"x = {number(output, 10)}"]
        )
    return "\n".join(lines)
