"""The controls that stand over each layer of the diagram."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from workbench.learning.network import Unit
from workbench.learning.settings import THRESHOLDS
from workbench.project import layers
from workbench.project.project import Project
from workbench.project.weights import Block
from workbench.project.wording import count
from workbench.ui.designer.diagram import Diagram
from workbench.ui.plots.marks import CENTRE, draw_text
from workbench.ui.theme import font
from workbench.ui.weight_commands import add_block_commands
from workbench.ui.widgets.controls import STRETCH, Button, column, finish_typing, label, row, tip
from workbench.ui.widgets.explanation import explain, mark_as_setting
from workbench.ui.workspace import Refused, Workspace


class LayerBar(QWidget):
    def __init__(self, workspace: Workspace, diagram: Diagram, refused: Refused, after: QWidget) -> None:
        """Tab reaches its controls `after` that one."""
        super().__init__()
        self._last_control = after
        self._workspace, self._diagram, self._refused = workspace, diagram, refused
        self.layers: list[LayerControls] = []
        self.setFixedHeight(48)
        diagram.laid_out.connect(self._line_up)

    def paint_on_paper(self, painter: QPainter) -> None:
        """Words in place of the controls."""
        places, theme = self._diagram.places, self._workspace.theme
        shape, room = places.shape, min(places.pitch, 110)
        for layer, (units, activation) in enumerate(zip(shape.sizes, ("", *shape.activations), strict=True)):
            kind = "input" if layer == 0 else "output" if layer == shape.layers[-1] else "unit"
            x = places.columns[layer].x
            half = min(room / 2, x, self.width() - x)
            box = QRectF(x - half, 12, 2 * half, 16)
            painter.setFont(font(12 if room >= 50 else 9))
            draw_text(painter, box, count(units, kind) if room >= 66 else str(units), theme.text, CENTRE)
            draw_text(painter, box.translated(0, 17), activation.removesuffix("-sigmoid"), theme.muted, CENTRE)

    def _line_up(self) -> None:
        places = self._diagram.places
        while len(self.layers) < len(places.columns):
            self.layers.append(added := LayerControls(self._workspace, len(self.layers), self._refused, self))
            for control in (added.fewer, added.units, added.more, added.activation):
                self.setTabOrder(self._last_control, control)
                self._last_control = control
        for layer, controls in enumerate(self.layers):
            controls.setVisible(layer < len(places.columns))
            if layer < len(places.columns):
                controls.refresh(places.pitch)
                width = round(min(places.pitch, 96))
                left = round(places.columns[layer].x - width / 2)
                if self._diagram.zoom == 1:
                    left = min(max(0, left), self._diagram.width() - width)
                controls.setGeometry(left, 0, width, self.height())


class LayerControls(QWidget):
    def __init__(self, workspace: Workspace, layer: int, refused: Refused, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._layer, self._refused = workspace, layer, refused
        self.fewer = Button(f"Remove a unit from layer {layer}", "minus", partial(self._grow, -1), "small")
        self.more = Button(f"Add a unit to layer {layer}", "plus", partial(self._grow, 1), "small")
        self.units = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        self.units.setProperty("role", "count")
        self.units.setAccessibleName(f"Units in layer {layer}")
        self.units.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.units.editingFinished.connect(self._take_typed_units)
        self.caption = label(role="caption")
        self.caption.setFixedHeight(22)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.activation = Button(f"Activation of layer {layer}", role="quiet")
        self.activation.setMenu(self.menu)
        self.activation.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        mark_as_setting(self, "hidden")
        top = row(STRETCH, self.fewer, self.units, self.caption, self.more, STRETCH, gap=0)
        self.setLayout(column(top, row(STRETCH, self.activation, STRETCH, gap=0), STRETCH, gap=1))

    @property
    def _is_hidden_layer(self) -> bool:
        return 0 < self._layer <= len(self._workspace.project.settings.hidden)

    @property
    def _activation_setting(self) -> str:
        return "activation" if self._is_hidden_layer else "output_activation"

    def refresh(self, room: float) -> None:
        """What does not fit the room between layers is left to the menu."""
        shape, hidden = self._workspace.project.network.shape, self._is_hidden_layer
        units = shape.sizes[self._layer]
        self.units.setVisible(hidden)
        self.units.setText(str(units))
        self.units.setFixedWidth(8 + 8 * len(str(units)))
        for button in (self.fewer, self.more):
            button.setVisible(hidden and room >= 42 + self.units.width())
        self.caption.setVisible(not hidden)
        self.caption.setText(count(units, "output" if self._layer else "input") if room >= 66 else str(units))
        self.activation.setVisible(self._layer > 0)
        mark_as_setting(self.activation, self._activation_setting)
        if self._layer:
            name = shape.activations[self._layer - 1].removesuffix("-sigmoid")
            self.activation.setText(name if room >= 26 + 6.5 * len(name) else name[:4] if room >= 50 else "")
            self.activation.setToolTip(tip(f"Layer {self._layer} has {shape.activations[self._layer - 1]} units."))
            self.activation.setStyleSheet("padding: 2px 15px 2px 0" if room >= 50 else "padding: 2px 6px")

    def _edit(self, name: str, edit: Callable[..., Project], **arguments: object) -> None:
        self._workspace.edit_layers(name, partial(edit, layer=self._layer, **arguments), self._refused)

    def _grow(self, by: int) -> None:
        if not self._is_hidden_layer:  # a second click, before the controls of a removed layer have gone
            return
        units = self._workspace.project.network.shape.sizes[self._layer] + by
        if units == 0:
            self._edit("Remove layer", layers.remove_layer)
        else:
            self._edit("Add unit" if by > 0 else "Remove unit", layers.resize_layer, units=units)

    def _take_typed_units(self) -> None:
        typed, modified = self.units.text(), self.units.isModified()
        self.units.setModified(False)
        finish_typing()
        if modified and self._is_hidden_layer:
            self.units.setText(str(self._workspace.project.network.shape.sizes[self._layer]))
            self._edit("Resize layer", layers.resize_layer, units=typed)

    def _fill_menu(self) -> None:
        project, menu, layer = self._workspace.project, self.menu, self._layer
        menu.clear()
        if layer not in project.network.shape.layers:
            return
        allowed = project.settings.allowed_activations(layer)
        for name in (*allowed, *(one for one in THRESHOLDS if one not in allowed)):
            text = name if name in allowed else f"{name} (with the perceptron rule)"
            action = menu.addAction(
                text, partial(self._edit, f"Use {name} units", layers.set_activation, activation=name)
            )
            action.setCheckable(True)
            action.setChecked(name == project.settings.activations[layer - 1])
        menu.addSeparator()
        menu.addAction("Show the weights", partial(self._workspace.selection.inspect, Unit(layer, 0)))
        add_block_commands(menu, self._workspace, Block(layer), "this layer")
        menu.addSeparator()
        menu.addAction("Insert a layer before", partial(self._edit, "Insert layer", layers.insert_layer))
        if self._is_hidden_layer:
            menu.addAction("Add a unit", partial(self._grow, 1))
            menu.addAction("Remove this layer", partial(self._edit, "Remove layer", layers.remove_layer))
        menu.addSeparator()
        menu.addAction("Explain activations", partial(explain, self, self._activation_setting))
        menu.addAction("Explain hidden layers", partial(explain, self, "hidden"))
