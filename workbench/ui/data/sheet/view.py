"""The grid of cells, with a spreadsheet's keys."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QStyle, QTableView, QWidget

from workbench.data.dataset import Indices
from workbench.ui.data.sheet.model import SheetModel
from workbench.ui.plots.marks import LEFT, RIGHT, draw_text, pen
from workbench.ui.widgets.table import Delegate, Index, Table

_FOCUS = QStyle.StateFlag.State_HasFocus
_HINTS = QAbstractItemDelegate.EndEditHint
_TABS = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)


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

    def eventFilter(self, editor: Any, event: QEvent) -> bool:
        """Where typing began the edit, Left and Right end it, as Up and Down do."""
        table: Any = self.parent()
        is_sideways = isinstance(event, QKeyEvent) and event.key() in _SIDEWAYS and not event.modifiers()
        if is_sideways and event.type() == QEvent.Type.KeyPress and table.begun_by_typing:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, _HINTS.NoHint)
            table.keyPressEvent(event)
            return True
        return super().eventFilter(editor, event)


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
        self.begun_by_typing = False
        self.setAccessibleDescription("Escape leaves the table.")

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
        self.begun_by_typing = False
        if hint in (_HINTS.EditNextItem, _HINTS.EditPreviousItem):
            self._tab(1 if hint == _HINTS.EditNextItem else -1)
        elif hint == _HINTS.SubmitModelCache:
            self._go_down()

    def _tab(self, by: int) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from
        self.go_to(row, column + by) if column + by < self.sheet.columnCount() else self._go_down()

    def _go_down(self) -> None:
        current = self.currentIndex()
        self.go_to(current.row() + 1, current.column() if self._tabbed_from is None else self._tabbed_from)
        self._tabbed_from = None

    def mousePressEvent(self, event: Any) -> None:
        self._tabbed_from = None
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Tab moves between cells, not on to other controls."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _TABS:
            self._tab(_TABS[Qt.Key(event.key())])
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QTableView.State.EditingState
        if event.key() == Qt.Key.Key_Escape:
            self.focusNextChild()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._tabbed_from = self._tabbed_from if event.text() else None
            QTableView.keyPressEvent(self, event)
            self.begun_by_typing = self.state() == QTableView.State.EditingState and bool(event.text())
        elif not is_editing:
            self._go_down()
