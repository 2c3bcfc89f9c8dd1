"""The controls that stand over each layer of the diagram."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from workbench.learning.settings import hidden_activations, output_activations
from workbench.project import layers
from workbench.project.project import Project
from workbench.project.wording import count
from workbench.ui.designer.diagram import Diagram
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row, tip
from workbench.ui.workspace import Refused, Workspace

_ROOMY = 76
"""The least distance between layers at which all their controls fit."""


class LayerBar(QWidget):
    def __init__(self, workspace: Workspace, diagram: Diagram, refused: Refused) -> None:
        super().__init__()
        self._workspace, self._diagram, self._refused = workspace, diagram, refused
        self.layers: list[LayerControls] = []
        self.setFixedHeight(48)
        diagram.laid_out.connect(self._line_up)

    def _line_up(self) -> None:
        places = self._diagram.places
        while len(self.layers) < len(places.columns):
            self.layers.append(LayerControls(self._workspace, len(self.layers), self._refused, self))
        for layer, controls in enumerate(self.layers):
            controls.setVisible(layer < len(places.columns))
            if layer < len(places.columns):
                controls.refresh(roomy=places.pitch >= _ROOMY)
                width = round(min(places.pitch, 96))
                left = min(max(0, round(places.columns[layer].x - width / 2)), self._diagram.width() - width)
                controls.setGeometry(left, 0, width, self.height())


class LayerControls(QWidget):
    def __init__(self, workspace: Workspace, layer: int, refused: Refused, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._layer, self._refused = workspace, layer, refused
        self.fewer = Button(f"Remove a unit from layer {layer}", "minus", partial(self._grow, -1), "small")
        self.more = Button(f"Add a unit to layer {layer}", "plus", partial(self._grow, 1), "small")
        self.units = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        self.units.setProperty("role", "quiet")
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
        top = row(STRETCH, self.fewer, self.units, self.caption, self.more, STRETCH, gap=0)
        self.setLayout(column(top, row(STRETCH, self.activation, STRETCH, gap=0), STRETCH, gap=1))

    @property
    def _is_hidden_layer(self) -> bool:
        return 0 < self._layer <= len(self._workspace.project.settings.hidden)

    def refresh(self, *, roomy: bool) -> None:
        shape, hidden = self._workspace.project.network.shape, self._is_hidden_layer
        units = shape.sizes[self._layer]
        self.fewer.setVisible(hidden and roomy)
        self.more.setVisible(hidden and roomy)
        self.units.setVisible(hidden)
        self.units.setText(str(units))
        self.units.setFixedWidth(14 + 8 * len(str(units)))
        self.caption.setVisible(not hidden)
        self.caption.setText(count(units, "output" if self._layer else "input") if roomy else str(units))
        self.activation.setVisible(self._layer > 0)
        if self._layer:
            name = shape.activations[self._layer - 1]
            self.activation.setText(name.removesuffix("-sigmoid") if roomy else "")
            self.activation.setToolTip(tip(f"Layer {self._layer} has {name} units."))
            self.activation.setStyleSheet("padding-right: 18px" if roomy else "padding: 2px 6px")

    def _edit(self, name: str, edit: Callable[..., Project], **arguments: object) -> None:
        self._workspace.edit(name, partial(edit, layer=self._layer, **arguments), self._refused)

    def _grow(self, by: int) -> None:
        units = self._workspace.project.network.shape.sizes[self._layer] + by
        if units == 0:
            self._edit("Remove layer", layers.remove_layer)
        else:
            self._edit("Add unit" if by > 0 else "Remove unit", layers.resize_layer, units=units)

    def _take_typed_units(self) -> None:
        if self.units.isModified() and self._is_hidden_layer:
            typed = self.units.text()
            self.units.setText(str(self._workspace.project.network.shape.sizes[self._layer]))
            self._edit("Resize layer", layers.resize_layer, units=typed)

    def _fill_menu(self) -> None:
        settings = self._workspace.project.settings
        self.menu.clear()
        for name in (hidden_activations if self._is_hidden_layer else output_activations)(settings.rule):
            action = self.menu.addAction(
                name, partial(self._edit, f"Use {name} units", layers.set_activation, activation=name)
            )
            action.setCheckable(True)
            action.setChecked(name == settings.activations[self._layer - 1])
        if self._is_hidden_layer:
            self.menu.addSeparator()
            self.menu.addAction("Remove this layer", partial(self._edit, "Remove layer", layers.remove_layer))
