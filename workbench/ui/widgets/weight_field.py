"""A weight that is typed, dragged or scrolled."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.learning.network import Weight
from workbench.project.wording import rounded
from workbench.ui import weight_commands
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import tip
from workbench.ui.workspace import Workspace


class WeightDrag:
    """From a press on a weight: upwards is more. Until the pointer has really moved, it is still a click."""

    def __init__(self, workspace: Workspace, weight: Weight, y: float) -> None:
        self._workspace, self.weight, self._y = workspace, weight, y
        self._start = weight_commands.shown_value(workspace, weight)
        self.has_moved = False

    def move_to(self, y: float) -> None:
        self.has_moved = self.has_moved or abs(self._y - y) > 3
        if self.has_moved:
            weight_commands.slide_weight(self._workspace, self.weight, self._start, self._y - y, self)


def notches(event: QWheelEvent) -> float:
    return round(event.angleDelta().y() / 120, 1)


class WeightField(QLineEdit):
    finished = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent, alignment=Qt.AlignmentFlag.AlignRight)
        self._workspace = workspace
        self.weight: Weight | None = None
        self._drag: WeightDrag | None = None
        self.setFont(figures_font())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip("Type a number, or drag up and down, or scroll."))
        self.editingFinished.connect(self._take_typed)

    def show_weight(self, weight: Weight, name: str) -> None:
        if weight != self.weight:
            self.setModified(False)
        self.weight = weight
        self.setAccessibleName(name)
        self._show_value()

    def _show_value(self) -> None:
        if self.weight and not self.isModified() and self._workspace.project.network.shape.has(self.weight):
            digits = 12 if self.hasFocus() else self._workspace.selection.decimals
            text, selected = (
                rounded(weight_commands.shown_value(self._workspace, self.weight), digits),
                self.hasSelectedText(),
            )
            if text != self.text():
                self.setText(text)
                self.selectAll() if selected else self.setCursorPosition(0)

    def _take_typed(self) -> None:
        if self.weight and self.isModified():
            self.setModified(False)
            weight_commands.type_weight(self._workspace, self.weight, self.text())
            self._show_value()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_value()
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_value()
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._nudge(1 if event.key() == Qt.Key.Key_Up else -1)
            return
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.clearFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._nudge(notches(event))

    def _nudge(self, by: float) -> None:
        self._take_typed()
        if self.weight:
            weight_commands.nudge_weight(self._workspace, self.weight, by)
            self._show_value()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.weight and not self.hasFocus() and event.button() == Qt.MouseButton.LeftButton:
            self._drag = WeightDrag(self._workspace, self.weight, event.position().y())
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag.move_to(event.position().y()) if self._drag else super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag is None:
            super().mouseReleaseEvent(event)
        elif not drag.has_moved:
            self.setFocus()
