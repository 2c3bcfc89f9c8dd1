"""The data set's cells, for Qt."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from workbench.data.dataset import Column, Indices, Part
from workbench.data.encoding import CategoryCoding
from workbench.data.samples import Samples
from workbench.editing.typed import cells_of
from workbench.project.wording import decimals, number
from workbench.ui.theme import figures_font
from workbench.ui.widgets.table import Cell, Index, Table, TableModel
from workbench.ui.workspace import Workspace

_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_MOST_BITS = 6


class SheetModel(TableModel):
    """Its rows are places in `order`, and then perhaps a spare one, in which typing adds a row."""

    def __init__(self, table: Table, workspace: Workspace, typed: Callable[[int, int, str], None]) -> None:
        super().__init__(table)
        self._workspace, self._typed = workspace, typed
        self.project, self.theme = workspace.project, workspace.theme
        self.order: Indices = np.zeros(0, np.int64)
        self.scaled = False
        self._places: dict[Column, tuple[int, int]] = {}

    @property
    def samples(self) -> Samples:
        return self.project.samples

    def show_rows(self, order: Indices, *, spare: bool) -> bool:
        """Says whether the rows or columns are others now."""
        self.project, self.theme, self.order = self._workspace.project, self._workspace.theme, order
        dataset, codings = self.samples.dataset, self.samples.codings
        ends = np.cumsum([len(coding.names) for coding in codings]).tolist()
        self._places = dict(zip(dataset.inputs, zip([0, *ends], ends, strict=False), strict=False))
        self._codings = dict(zip(dataset.inputs, codings, strict=True))
        return self.show_names(range(len(order) + spare), [column.name for column in dataset.columns])

    def column_at(self, index: int) -> Column:
        return self.samples.dataset.columns[index]

    def value(self, row: int, column: int) -> float | str:
        return cells_of(self.column_at(column), self.order[row : row + 1])[0] if row < len(self.order) else ""

    def cell(self, row: int, column: int) -> Cell:
        one, value, theme = self.column_at(column), self.value(row, column), self.theme
        text = value if isinstance(value, str) else number(value, max(6, self._workspace.selection.decimals + 1))
        is_gap = value == "" and row < len(self.order) and one.role != "ignored"
        return Cell(
            text,
            theme.muted if one.role == "ignored" else theme.text,
            figures_font(12),
            QColor(theme.bad_ground) if is_gap else None,
            aside=self.as_seen(row, one) if self.scaled and row < len(self.order) else "",
        )

    def as_seen(self, place: int, column: Column) -> str:
        """What the network gets for a cell."""
        row, targets = self.order[place], self.project.targets
        if column.role == "input":
            values = self.samples.inputs[row, slice(*self._places[column])]
        elif column.role == "target" and self.samples.parts[row] != Part.NONE:
            values = targets.desired(self.order[place : place + 1])[0]
            values = values if targets.classes else values[[self.samples.dataset.targets.index(column)]]
        else:
            return ""
        if column.kind == "number":
            return decimals(values[0], self._workspace.selection.decimals)
        if len(values) > _MOST_BITS:
            return f"{values.argmax() + 1} of {len(values)}"
        return " ".join(number(value) for value in values)

    def explain(self, row: int, column: int) -> str:
        one, value = self.column_at(column), self.value(row, column)
        if row >= len(self.order):
            return "Type here to add a row."
        if value != "" or one.role == "ignored":
            return value if isinstance(value, str) else number(value, 15)
        if one.role == "target":
            return "With no target, this row is kept but not trained on."
        coding = self._codings[one]
        if isinstance(coding, CategoryCoding):
            return f"Missing, so it counts as “{coding.fill}”, the commonest among the training rows."
        return f"Missing, so it counts as {number(coding.fill, 6)}, the mean of the training rows."

    def flags(self, _: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return super().headerData(section, orientation, role)
        return f"{self.order[section] + 1:,}" if section < len(self.order) else "+"

    def setData(self, index: Index, text: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self._typed(index.row(), index.column(), str(text))
        return True
