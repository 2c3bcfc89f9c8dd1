"""Pointing, clicking, dragging, scrolling and keys on the diagram."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QMenu

from workbench.learning.network import Unit, Weight
from workbench.project.weights import Block
from workbench.project.wording import describe_weight, notation, number, unit_name, weight_name
from workbench.ui import weight_commands
from workbench.ui.designer.diagram import Diagram
from workbench.ui.designer.scene import Scene
from workbench.ui.widgets.notice import Readout
from workbench.ui.widgets.weight_field import WeightDrag, WeightField, notches
from workbench.ui.workspace import Workspace

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
ZOOM_STEP = 1.4


class EditableDiagram(Diagram):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Arrow keys choose a unit, Enter inspects it, and Delete removes it.")
        self.readout, self.menu = Readout(self), QMenu(self)
        self.editor = WeightField(workspace, self)
        self.editor.setProperty("role", "tight")
        self.editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editor.finished.connect(self.editor.hide)
        self.editor.hide()
        self._pointer: QPointF | None = None
        self._drag: WeightDrag | None = None
        self._panned_from: QPointF | None = None
        self.laid_out.connect(self.editor.hide)
        self.drawn.connect(self._follow_pointer)

    def _follow_pointer(self) -> None:
        scene, pointer, pointed = self.scene, self._pointer, None
        text = ""
        if scene and pointer is not None and scene.request.geometry is self.places and not self.editor.isVisible():
            pointed = self._drag.weight if self._drag else self.places.part_at(pointer)
            if pointed and self.places.shape.has(pointed):
                text = self._describe(scene, pointed)
            elif layer := self.places.heat_map_at(pointer):
                text = f"The weights into layer {layer}.\nClick to open them."
        self.readout.say(text, (pointer or QPointF()).toPoint())
        shapes = Qt.CursorShape
        self.setCursor(
            shapes.SizeVerCursor
            if isinstance(pointed, Weight)
            else shapes.PointingHandCursor
            if text
            else shapes.ArrowCursor
        )
        self.point_at(pointed)

    def _describe(self, scene: Scene, pointed: Unit | Weight) -> str:
        project = scene.request.project
        if isinstance(pointed, Weight):
            return describe_weight(project, pointed, self.workspace.selection.threshold_form)
        lines = [unit_name(project, *pointed)]
        if scene.signals and not self.workspace.selection.values_hidden:
            net, output = (number(values[0, pointed.number], 10) for values in scene.signals[pointed.layer])
            mark = notation(pointed)
            lines += [f"net{mark} = {net}", f"o{mark} = {output}"] if pointed.layer else [f"x{mark} = {output}"]
        return "\n".join(lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer, selection = event.position(), self.workspace.selection
        if event.button() == Qt.MouseButton.RightButton or self.places.shape != self.workspace.project.network.shape:
            return
        part = self.places.part_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        if isinstance(part, Weight):
            selection.select_weight(part)
            self._drag = WeightDrag(self.workspace, part, event.position().y())
        elif part is None and (layer := self.places.heat_map_at(event.position())):
            selection.inspect(Unit(layer, 0))
        else:
            selection.select_unit(part)
            self._panned_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._drag:
            self._drag.move_to(event.position().y())
        elif self._panned_from is not None:
            self.pan(event.position() - self._panned_from)
            self._panned_from = event.position()
        self._follow_pointer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self._panned_from = self._drag, None, None
        if drag and not drag.has_moved and not self.workspace.selection.flow:  # there, a click asks about the weight
            self._type(drag.weight, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if isinstance(unit := self.places.part_at(event.position()), Unit) and unit.layer:
            self.workspace.selection.inspect(unit)

    def leaveEvent(self, _: QEvent) -> None:
        self._pointer = None
        self._follow_pointer()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** notches(event), event.position())
        elif isinstance(weight := self.places.part_at(event.position()), Weight) and (
            self.zoom == 1 or weight == self.workspace.selection.weight
        ):
            # Zoomed in, the wheel pans, and must not change whichever link passes under the pointer.
            weight_commands.nudge_weight(self.workspace, weight, notches(event))
        else:
            self.pan(QPointF(event.angleDelta()) / 2)

    def _type(self, weight: Weight, at: QPointF) -> None:
        shape = self.workspace.project.network.shape
        if not shape.has(weight):
            return
        self.editor.show_weight(weight, weight_name(shape, weight, self.workspace.selection.threshold_form))
        self.editor.resize(124, 26)
        left, top = min(max(0, at.x() - 62), self.width() - 124), min(max(0, at.y() - 13), self.height() - 26)
        self.editor.move(round(left), round(top))
        self.editor.show()
        self.editor.setFocus()
        self._follow_pointer()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        workspace, at = self.workspace, QPointF(event.pos())
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        part = workspace.selection.unit if by_key else self.places.part_at(at)
        if not part or not part.layer or not workspace.project.network.shape.has(part):
            event.ignore()  # the window offers to export the diagram
            return
        self.menu.clear()
        if isinstance(part, Weight):
            workspace.selection.select_weight(part)
            self.menu.addAction("Type a value", partial(self._type, part, at))
            weight_commands.add_block_commands(
                self.menu, workspace, Block.at(part), "this link" if part.column else "this bias"
            )
        else:
            workspace.selection.select_unit(part)
            weight_commands.add_unit_commands(self.menu, workspace, part)
        self.leaveEvent(event)
        self.menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection, sizes, key = (
            self.workspace.selection,
            self.workspace.project.network.shape.sizes,
            Qt.Key(event.key()),
        )
        if not self.hasFocus():  # left over from the editor
            event.accept()
        elif key in _ARROWS:
            (across, down), (layer, unit) = _ARROWS[key] if selection.unit else (0, 0), selection.unit or (1, 0)
            layer = min(max(layer + across, 0), len(sizes) - 1)
            selection.select_unit(Unit(layer, min(max(unit + down, 0), sizes[layer] - 1)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and selection.unit:
            selection.inspect(selection.unit)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and selection.unit and not selection.weight:
            weight_commands.remove_unit(self.workspace, selection.unit)
        elif key == Qt.Key.Key_Escape and selection.unit:
            selection.select_unit(None)
        else:
            super().keyPressEvent(event)
