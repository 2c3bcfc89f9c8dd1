"""The grid of cells, with a spreadsheet's keys."""

from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QCompleter, QLineEdit, QStyle, QTableView, QWidget

from workbench.data.dataset import Indices
from workbench.ui.data.sheet.model import SheetModel
from workbench.ui.plots.marks import LEFT, RIGHT, draw_text, pen
from workbench.ui.widgets.table import Delegate, Index, Table

_FOCUS = QStyle.StateFlag.State_HasFocus
_HINTS = QAbstractItemDelegate.EndEditHint
_MOST_COMPLETED = 1000


class _SheetDelegate(Delegate):
    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        model: Any = index.model()
        cell, box, theme, state = (
            model.cell(index.row(), index.column()),
            QRectF(option.rect),
            model.theme,
            option.state,
        )
        if cell.ground is not None:
            painter.fillRect(box, cell.ground)
        self.paint_selection(painter, option)
        if state & _FOCUS:
            painter.setPen(pen(theme.ink, 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        painter.setFont(cell.font)
        box.adjust(7, 0, -7, 0)
        is_number = model.column_at(index.column()).kind == "number"
        if cell.aside:
            room = painter.fontMetrics().horizontalAdvance(f"−{cell.aside.lstrip('−')}") + 4
            draw_text(painter, box.adjusted(box.width() - room, 0, 0, 0), cell.aside, theme.ink, RIGHT)
            box.adjust(0, 0, -room, 0)
        draw_text(painter, box, cell.text, cell.ink, RIGHT if is_number else LEFT)

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        model: Any = index.model()
        editor, categories = QLineEdit(parent), model.column_at(index.column()).categories
        if 0 < len(categories) <= _MOST_COMPLETED:
            completer = QCompleter(list(categories), editor, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
            editor.setCompleter(completer)
        return editor


class SheetView(Table):
    add_row_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_SheetDelegate(self))
        self.setAccessibleName("The data")
        self.setCornerButtonEnabled(True)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self._tabbed_from: int | None = None

    @property
    def sheet(self) -> SheetModel:
        model = self.model()
        assert isinstance(model, SheetModel)
        return model

    def _ranges(self) -> list[Any]:
        return list(self.selectionModel().selection())  # type: ignore[call-overload]

    def selected_rows(self) -> Indices:
        """The data set's, in the order shown."""
        chosen = np.zeros(len(self.sheet.order), bool)
        for part in self._ranges():
            chosen[part.top() : part.bottom() + 1] = True
        return self.sheet.order[chosen]

    def selected_columns(self) -> list[str]:
        indices = {index for part in self._ranges() for index in range(part.left(), part.right() + 1)}
        return [self.sheet.column_names[index] for index in sorted(indices)]

    def selected_pieces(self) -> list[tuple[Indices, list[str]]]:
        """Rows and columns of each rectangle."""
        sheet = self.sheet
        return [
            (sheet.order[part.top() : part.bottom() + 1], list(sheet.column_names[part.left() : part.right() + 1]))
            for part in self._ranges()
        ]

    def go_to(self, place: int, column: int, *, whole_row: bool = False) -> None:
        model, flags = self.sheet, QItemSelectionModel.SelectionFlag
        index = model.index(min(place, model.rowCount() - 1), min(max(column, 0), model.columnCount() - 1))
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect)
        if whole_row:
            ends = (index.siblingAtColumn(0), index.siblingAtColumn(model.columnCount() - 1))
            self.selectionModel().select(QItemSelection(*ends), flags.ClearAndSelect)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab goes on to the right. Enter goes down, and back to where the tabbing began."""
        super().closeEditor(editor, _HINTS.NoHint)
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if hint == _HINTS.EditNextItem and column + 1 < self.sheet.columnCount():
            self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from
            self.go_to(row, column + 1)
        elif hint == _HINTS.EditPreviousItem:
            self.go_to(row, column - 1)
        elif hint in (_HINTS.SubmitModelCache, _HINTS.EditNextItem):
            self._go_down()

    def _go_down(self) -> None:
        current = self.currentIndex()
        self.go_to(current.row() + 1, current.column() if self._tabbed_from is None else self._tabbed_from)
        self._tabbed_from = None

    def mousePressEvent(self, event: Any) -> None:
        self._tabbed_from = None
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._tabbed_from = self._tabbed_from if event.text() else None
            QTableView.keyPressEvent(self, event)
        elif self.state() != QTableView.State.EditingState:
            self._go_down()
