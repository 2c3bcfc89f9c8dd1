"""A table of live numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QHeaderView, QLineEdit, QStyle, QStyledItemDelegate, QTableView, QWidget

from workbench.formats import numerals
from workbench.formats.clipboard import as_cells
from workbench.formats.csv_tables import Rows
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import tip

Index = QModelIndex | QPersistentModelIndex
# Looking these up through Qt costs microseconds each time.
_DISPLAY, _EDIT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
_SELECTED = QStyle.StateFlag.State_Selected
_CENTRE, _ELIDE = Qt.AlignmentFlag.AlignCenter, Qt.TextElideMode.ElideRight
_TOP = QModelIndex()


class Cell(NamedTuple):
    text: str
    ink: str
    font: QFont
    ground: QColor | None = None
    aside: str = ""


class TableModel(QAbstractTableModel):
    """Subclasses give each cell's `value`, and how it looks."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.row_names: Sequence[Any] = ()
        self.column_names: Sequence[str] = ()
        self._view = parent

    def value(self, row: int, column: int) -> float | str:
        raise NotImplementedError

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def explain(self, row: int, column: int) -> str:
        return ""

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.cell(index.row(), index.column()).text
        if role == _EDIT:
            value = self.value(index.row(), index.column())
            return value if isinstance(value, str) else numerals.label(value)
        return tip(self.explain(index.row(), index.column())) or None if role == _TIP else None

    def show_names(self, rows: Sequence[Any], columns: Sequence[str]) -> bool:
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

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return (self.column_names if orientation == Qt.Orientation.Horizontal else self.row_names)[section]
        return None


class Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        """Qt's own would call into Python seven times for each cell."""
        model: Any = index.model()
        cell, box = model.cell(index.row(), index.column()), option.rect
        if cell.ground is not None:
            painter.fillRect(box, cell.ground)
        if self.paint_selection(painter, option) and cell.ground is not None:
            painter.setPen(option.palette.accent().color())
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        painter.setFont(cell.font)
        painter.setPen(cell.ink)
        lines = (painter.fontMetrics().elidedText(line, _ELIDE, box.width() - 2) for line in cell.text.split("\n", 1))
        painter.drawText(box, _CENTRE, "\n".join(lines))

    @staticmethod
    def paint_selection(painter: QPainter, option: Any) -> bool:
        """Says whether the cell is selected."""
        if selected := bool(option.state & _SELECTED):
            tint = option.palette.accent().color()
            tint.setAlphaF(0.16)
            painter.fillRect(option.rect, tint)
        return selected

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        """Opening a cell and leaving it must not write back a value that has changed meanwhile."""
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            model.setData(index, editor.text())


class Table(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(Delegate(self))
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
        widths = [width + spare for width in least_widths]
        if widths != self._fitted or header.length() != sum(widths):
            self._fitted = widths
            header.setDefaultSectionSize(max(widths, default=50))
            for index, width in enumerate(widths):
                header.resizeSection(index, width)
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

    def numbers(self) -> Rows:
        model = self.model()
        assert isinstance(model, TableModel)
        first, columns = self.verticalHeader().isHidden(), range(model.columnCount())
        headings: list[Any] = ["", *model.column_names]
        body = ([name, *(model.value(i, j) for j in columns)] for i, name in enumerate(model.row_names))
        return [row[first:] for row in (headings, *body)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.copy() if event.matches(QKeySequence.StandardKey.Copy) else super().keyPressEvent(event)
