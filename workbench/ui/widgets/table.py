"""A table of live numbers."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.formats.clipboard import as_cells
from workbench.ui.theme import figures_font

Index = QModelIndex | QPersistentModelIndex
# Looking these up through Qt costs microseconds each time.
DISPLAY, EDIT, TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
BACKGROUND, FOREGROUND = Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.ForegroundRole
FONT, ALIGNMENT = Qt.ItemDataRole.FontRole, Qt.ItemDataRole.TextAlignmentRole
_TOP = QModelIndex()


class TableModel(QAbstractTableModel):
    """Subclasses give `data`, and `value` for copying."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.row_names: Sequence[str] = ()
        self.column_names: Sequence[str] = ()
        self._view = parent

    def value(self, row: int, column: int) -> float | str:
        raise NotImplementedError

    def show_names(self, rows: Sequence[str], columns: Sequence[str]) -> bool:
        """Call after the values have changed. Says whether it is another table now."""
        another = (rows, columns) != (self.row_names, self.column_names)
        if another:
            self.beginResetModel()
            self.row_names, self.column_names = rows, columns
            self.endResetModel()
        # Not dataChanged, which would overwrite a number that is being typed.
        self._view.viewport().update()
        return another

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.row_names)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.column_names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return (self.column_names if orientation == Qt.Orientation.Horizontal else self.row_names)[section]
        return None


class Table(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(figures_font(12))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        self.verticalHeader().setMaximumWidth(110)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setResizeContentsPrecision(30)
        self._least_widths: list[int] = []
        self._fitted: object = None

    def fit_columns(self, least_widths: list[int]) -> None:
        """Columns share the room that is left over, or scroll if there is too little."""
        self._least_widths, header = least_widths, self.horizontalHeader()
        spare = min(70, max(0, self.viewport().width() - sum(least_widths)) // max(1, len(least_widths)))
        if self._fitted != (least_widths, spare) or header.length() != sum(least_widths) + spare * len(least_widths):
            self._fitted = (least_widths, spare)
            header.setDefaultSectionSize(usual := max(least_widths, default=50) + spare)
            for index, width in enumerate(least_widths):
                if width + spare != usual:
                    header.resizeSection(index, width + spare)
            self.updateGeometries()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self.fit_columns(self._least_widths)

    def selected_block(self) -> tuple[slice, slice]:
        """The rows and columns around the selection; all of them if there is none."""
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        if not parts:
            return slice(0, self.model().rowCount()), slice(0, self.model().columnCount())
        rows = slice(min(part.top() for part in parts), 1 + max(part.bottom() for part in parts))
        return rows, slice(min(part.left() for part in parts), 1 + max(part.right() for part in parts))

    def copy(self, block: tuple[slice, slice] | None = None) -> None:
        """With every digit, and the decimal mark that this user's spreadsheet expects."""
        model, (rows, columns) = self.model(), block or self.selected_block()
        assert isinstance(model, TableModel)
        cells = [[model.value(i, j) for j in range(columns.start, columns.stop)] for i in range(rows.start, rows.stop)]
        QGuiApplication.clipboard().setText(as_cells(cells, self.locale().decimalPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.copy() if event.matches(QKeySequence.StandardKey.Copy) else super().keyPressEvent(event)
