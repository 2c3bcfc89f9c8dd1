"""A layer's weights, as a table that can be edited or as a heat map."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QStackedWidget

from workbench.formats.clipboard import numbers_in
from workbench.learning.network import Unit, Weight
from workbench.project import weights
from workbench.project.project import Project
from workbench.project.weights import Block
from workbench.project.wording import count, describe_weight, number, rounded, short_unit_name
from workbench.ui import weight_commands
from workbench.ui.design.heat_map import HeatMap
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import Button, Choice, MenuButton, tip
from workbench.ui.widgets.table import Cell, Index, Table, TableModel
from workbench.ui.workspace import Workspace

_MOST_FOR_A_TABLE = 300
"""A larger matrix opens as a heat map."""
_MOST_COPIED = 200_000


class Matrix(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.layer = 1
        self.layers = Choice("Layer", self._choose_layer, "quiet")
        self.as_picture = Button("Heat map", clicked=self.refresh, role="quiet")
        self.as_picture.setCheckable(True)
        self.copy, self.paste = (
            Button("Copy", clicked=self._copy_all, role="quiet"),
            Button("Paste", clicked=self._paste_all, role="quiet"),
        )
        self.copy.setToolTip(
            tip("Copy the whole matrix for a spreadsheet. Ctrl+C in the table copies the selected cells.")
        )
        self.paste.setToolTip(tip("Paste from the first cell on. Ctrl+V in the table pastes at the selected cell."))
        self.table, self.heat_map = Table(), HeatMap(workspace)
        self._model = _Model(self.table, workspace)
        self.table.setModel(self._model)
        self.table.setAccessibleName("Weight matrix")
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer_commands)
        self.table.selectionModel().currentChanged.connect(self._select)
        QShortcut(
            QKeySequence.StandardKey.Paste, self.table, self._paste_here, context=Qt.ShortcutContext.WidgetShortcut
        )
        self.heat_map.drawn.connect(self.refresh_soon)
        self.menu = QMenu(self)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.heat_map)
        self.more = MenuButton("More", self._fill_more)
        self.arrange(self._pages, (self.layers, self.as_picture, self.copy, self.paste, self.more))
        self.set_title("Weights")

    def resizeEvent(self, _: object) -> None:
        is_roomy = self.width() >= 350
        self.more.setVisible(not is_roomy)
        for button in (self.as_picture, self.copy, self.paste):
            button.setVisible(is_roomy)

    def _fill_more(self, menu: QMenu) -> None:
        for button in (self.as_picture, self.copy, self.paste):
            entry = menu.addAction(button.text(), button.click)
            entry.setCheckable(button.isCheckable())
            entry.setChecked(button.isChecked())

    def _choose_layer(self, layer: object) -> None:
        if isinstance(layer, int):
            self.workspace.selection.select_unit(Unit(layer, 0))

    def refresh(self) -> None:
        project, selection, theme = self.workspace.project, self.workspace.selection, self.workspace.theme
        shape = project.network.shape
        self.layer = (
            selection.unit.layer if selection.unit and selection.unit.layer else min(self.layer, shape.layers[-1])
        )
        units, columns = shape.matrix_shape(self.layer)
        if self.is_new("layer", shape, self.layer, project.targets):
            self.layers.offer([(f"Layer {layer}", layer) for layer in shape.layers], self.layer)
            self.as_picture.setChecked(units * columns > _MOST_FOR_A_TABLE)
            sources = (
                Unit(source, unit) for source in shape.sources(self.layer) for unit in range(shape.sizes[source])
            )
            self._names = (
                [short_unit_name(project, Unit(self.layer, unit)) for unit in range(units)],
                ["bias w₀", *(short_unit_name(project, source) for source in sources)],
            )
        self._pages.setCurrentWidget(self.heat_map if self.as_picture.isChecked() else self.table)
        if self.is_new("values", project.network, self._names, self.layer, theme, selection.decimals):
            self._model.project, self._model.layer = project, self.layer
            self._model.show_names(*self._names)
            self.table.fit_columns([33 + 7 * selection.decimals] * columns)
        self.heat_map.show_layer(self.layer)
        if self.is_new("selected", selection.weight) and selection.weight:
            wanted = self._model.index(selection.weight.unit, selection.weight.column)
            if wanted != self.table.currentIndex():
                self.table.setCurrentIndex(wanted)

        entries = [Entry("A row for each unit.", key="none")]
        if self.as_picture.isChecked():
            reach = number(self.heat_map.reach, 2)
            entries = [
                Entry(f"−{reach} or less", theme.negative, "bar"),
                Entry(f"{reach} or more", theme.positive, "bar"),
            ]
        elif project.network.frozen_marks[self.layer - 1].any():
            entries = [Entry("Underlined weights are frozen.", key="none")]
        self.legend.show_entries(theme, entries)

    def _select(self, index: Index) -> None:
        if index.isValid():
            self.workspace.selection.select_weight(Weight(self.layer, index.row(), index.column()))

    def _copy_all(self) -> None:
        self.refresh()
        units, columns = self.workspace.project.network.shape.matrix_shape(self.layer)
        if units * columns > _MOST_COPIED:
            self.workspace.say(
                f"Up to {_MOST_COPIED:,} weights can be copied. The Network menu writes them all to a file."
            )
        else:
            self.table.copy((slice(0, units), slice(0, columns)))
            self.workspace.say(f"Copied {count(units, 'row')} of {columns:,} weights.")

    def _paste_all(self) -> None:
        self.refresh()
        self._paste(Weight(self.layer, 0, 0))

    def _paste_here(self) -> None:
        rows, columns = self.table.selected_block()
        self._paste(Weight(self.layer, rows.start, columns.start))

    def _paste(self, corner: Weight) -> None:
        text, mark = QGuiApplication.clipboard().text(), self.locale().decimalPoint()
        self.workspace.edit(
            "Paste weights", lambda project: weights.set_weights(project, corner, numbers_in(text, mark))
        )

    def _offer_commands(self, at: QPoint) -> None:
        self.menu.clear()
        self.menu.addAction("Copy", partial(self.table.copy, None))
        self.menu.addAction("Paste", self._paste_here)
        self.menu.addSeparator()
        weight_commands.add_block_commands(
            self.menu, self.workspace, Block(self.layer, *self.table.selected_block()), "these weights"
        )
        self.menu.popup(self.table.viewport().mapToGlobal(at))


class _Model(TableModel):
    def __init__(self, table: Table, workspace: Workspace) -> None:
        super().__init__(table)
        self._workspace = workspace
        self.project: Project = workspace.project
        self.layer = 1
        self._frozen_font = QFont(figures_font(12))
        self._frozen_font.setUnderline(True)

    def value(self, row: int, column: int) -> float:
        return float(self.project.network.matrices[self.layer - 1][row, column])

    def cell(self, row: int, column: int) -> Cell:
        value, theme = self.value(row, column), self._workspace.theme
        frozen = self.project.network.frozen_marks[self.layer - 1][row, column]
        ground = QColor(theme.positive if value > 0 else theme.negative)
        ground.setAlphaF(0.45 * math.tanh(abs(value) / 2))
        face = self._frozen_font if frozen else figures_font(12)
        return Cell(rounded(value, self._workspace.selection.decimals), theme.text, face, ground)

    def explain(self, row: int, column: int) -> str:
        return describe_weight(self.project, Weight(self.layer, row, column))

    def flags(self, _: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        weight_commands.type_weight(
            self._workspace, Weight(self.layer, index.row(), index.column()), value, as_shown=False
        )
        return True


_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
