"""A hidden layer's outputs for each sample, and the on/off code that they round to."""

import numpy as np
from PySide6.QtGui import QColor

from workbench.learning.network import Unit
from workbench.learning.spaces import on_above, output_range, shared_codes
from workbench.project.findings import rows_used
from workbench.project.wording import count, decimals, number, short_unit_name
from workbench.ui.credit.hidden.spaces import Spaces
from workbench.ui.plots.card import Card
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import Button, Choice, label, tip
from workbench.ui.widgets.table import Cell, Index, Table, TableModel
from workbench.ui.workspace import Workspace

_LONGEST_CODE = 12
"""A longer one goes after the units, or it would push them out of sight."""
_TARGET, _CODE = -2, -1
_DEEPEST = 0.55
"""So that the numbers can be read on their colour."""


class Codes(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._spaces: Spaces | None = None
        self._layer: int | None = None
        self._following = False
        self.table = Table()
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self.model = _Model(self.table, workspace)
        self.table.setModel(self.model)
        self.table.selectionModel().currentChanged.connect(self._select)
        self.layer = Choice("Layer of the codes", self._choose_layer, "quiet")
        self.copy = Button("Copy", clicked=self._copy, role="quiet")
        self.copy.setToolTip(tip("Copy the whole table, with every digit."))
        self.summary = label(role="caption", wrap=True)
        self.arrange(self.table, (self.layer, self.copy), above=(self.summary,))
        self.legend.hide()
        self.set_title("Hidden codes", "Codes")

    def refresh(self) -> None:
        unit = self.workspace.selection.unit
        if self.is_new("unit", unit) and unit and 0 < unit.layer <= len(self.workspace.project.settings.hidden):
            self._choose_layer(unit.layer)
        sample, model = self.workspace.selection.sample, self.model
        if self.is_new("sample", sample, model.row_names):
            at, self._following = np.flatnonzero(model.rows == sample), True
            if len(at) == 0:
                self.table.clearSelection()
            elif at[0] != self.table.currentIndex().row() or not self.table.selectionModel().hasSelection():
                self.table.selectRow(int(at[0]))
            self._following = False

    def show_codes(self, spaces: Spaces) -> None:
        self._spaces, project, model = spaces, spaces.project, self.model
        last = len(spaces.layers) - 1
        layer = min(self._layer or last, last)
        if not (last and self.is_new("codes", spaces.layers[layer], self.workspace.theme)):
            return
        self.layer.offer([(f"Layer {one}", one) for one in range(1, last + 1)], layer)
        self.layer.setVisible(last > 1)
        if model.show_layer(spaces, layer):
            self.is_new("sample")
        units = model.values.shape[1]
        widths = {_TARGET: model.target_width, _CODE: max(40, 12 + 8 * units)}
        self.table.fit_columns([widths.get(one, 41) for one in model.columns])
        samples = rows_used(project, len(model.rows)) or count(len(model.rows), "sample")
        said = [f"{count(model.different, 'code')} for {samples}."]
        if project.dataset.classes:
            said.append("A star marks those that classes share." if model.shared.any() else "No two classes share one.")
        said.append(f"Above {number(on_above(project.network.shape.activations[layer - 1]))} counts as 1.")
        self.summary.setText(" ".join(said))
        self.refresh()

    def _choose_layer(self, layer: object) -> None:
        assert isinstance(layer, int)
        self._layer = layer
        if self._spaces:
            self.show_codes(self._spaces)

    def _copy(self) -> None:
        self.table.copy((slice(0, self.model.rowCount()), slice(0, self.model.columnCount())))

    def _select(self, index: Index) -> None:
        is_current = self._spaces and self._spaces.project.dataset is self.workspace.project.dataset
        if is_current and index.isValid() and not self._following:
            self.workspace.selection.select_sample(int(self.model.rows[index.row()]))


class _Model(TableModel):
    def __init__(self, table: Table, workspace: Workspace) -> None:
        super().__init__(table)
        self._workspace = workspace
        self.rows = np.zeros(0, np.int64)

    def show_layer(self, spaces: Spaces, layer: int) -> bool:
        """Samples are in order of their class, or of their target, so that like stands by like."""
        project, activation = spaces.project, spaces.project.network.shape.activations[layer - 1]
        self._classes, self._theme = project.dataset.classes, self._workspace.theme
        targets = project.samples.labels[spaces.rows] if self._classes else project.samples.values[spaces.rows, 0]
        self.target_width = int(np.clip(8 + 7 * max(map(len, self._classes), default=6), 38, 80))
        order = np.argsort(targets, kind="stable")
        self.rows, self._targets, self.values = spaces.rows[order], targets[order], spaces.layers[layer].values[order]
        self._codes = self.values > on_above(activation)
        self.different, self.shared = shared_codes(self._codes, self._targets)
        reach = 1.0 if output_range(activation) else np.abs(self.values).max() or 1.0
        self._grounds = self._theme.sign_pixels(self.values * (_DEEPEST / reach))
        units = range(self.values.shape[1])
        self.columns = [_TARGET, _CODE, *units] if len(units) <= _LONGEST_CODE else [_TARGET, *units, _CODE]
        names = {_TARGET: "class" if self._classes else "target", _CODE: "code"}
        headings = [names.get(one) or short_unit_name(project, Unit(layer, one)) for one in self.columns]
        return self.show_names((self.rows + 1).tolist(), headings)

    def value(self, row: int, column: int) -> float | str:
        if (unit := self.columns[column]) == _CODE:
            return " ".join(
                "01"[on] for on in self._codes[row].tolist()
            )  # spaced, or a spreadsheet would read 010 as 10
        if unit == _TARGET:
            return self._classes[self._targets[row]] if self._classes else float(self._targets[row])
        return float(self.values[row, unit])

    def explain(self, row: int, column: int) -> str:
        value = self.value(row, column)
        return value if isinstance(value, str) else number(value, 10)

    def cell(self, row: int, column: int) -> Cell:
        value, unit, theme = self.value(row, column), self.columns[column], self._theme
        if unit == _CODE:
            is_shared = self._classes and self.shared[row]
            return Cell(
                f"{str(value).replace(' ', '')}{'*' if is_shared else ''}",
                theme.muted if is_shared else theme.text,
                figures_font(12, bold=True),
            )
        if isinstance(value, str) or unit == _TARGET:
            return Cell(value if isinstance(value, str) else number(value), theme.text, figures_font(12))
        return Cell(
            decimals(value, 2 if abs(value) < 10 else 0),
            theme.text,
            figures_font(12),
            QColor(int(self._grounds[row, unit])),
        )
