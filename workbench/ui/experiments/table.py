"""A sortable table of results, in which only the cells in view cost anything."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QFontMetrics, QGuiApplication, QKeyEvent, QMouseEvent

from workbench.data.dataset import Floats, Indices
from workbench.experiments.telling import describe_figure
from workbench.formats.clipboard import as_cells
from workbench.formats.csv_tables import Rows
from workbench.project.wording import count
from workbench.ui.theme import figures_font
from workbench.ui.widgets.table import Cell, Table, TableModel
from workbench.ui.workspace import Workspace

OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TOP = QModelIndex()
_PADDING, _ROW, _TALL_ROW, _MEASURED = 7, 26, 36, 40


class Column(NamedTuple):
    title: str
    values: Floats | Indices
    """For each item. With `names`, places among them."""
    figure: str = ""
    """Says how its numbers are written. Without one they are whole."""
    spread: Floats | None = None
    names: Sequence[str] = ()

    def text(self, item: int) -> str:
        value = float(self.values[item])
        if self.names:
            return self.names[int(value)]
        if not self.figure:
            return "–" if math.isnan(value) else f"{value:,.0f}"
        return describe_figure(self.figure, value, math.nan if self.spread is None else float(self.spread[item]))

    def copied(self, items: Indices) -> list[list[float | str]]:
        """Under its heading, with every digit. The spread is a column of its own."""
        if self.names:
            return [[self.title, *(self.names[int(place)] for place in self.values[items].tolist())]]
        parts = {self.title: self.values, f"{self.title}, SD": self.spread}
        return [
            [title, *("" if math.isnan(one) else float(one) for one in values[items].tolist())]
            for title, values in parts.items()
            if values is not None
        ]


def _stacked(text: str) -> str:
    return text.replace(" ± ", "\n± ")


class _Model(TableModel):
    def __init__(self, table: ResultTable) -> None:
        super().__init__(table)
        self._table = table

    def value(self, row: int, column: int) -> float | str:
        return self._table.columns[column].text(int(self._table.items[row]))

    def cell(self, row: int, column: int) -> Cell:
        table = self._table
        item, theme = int(table.items[row]), table.theme
        ink = theme.bad if table.failed[item] else theme.text
        text = table.columns[column].text(item)
        return Cell(_stacked(text) if table.is_tight else text, ink, figures_font(12, bold=item == table.best))

    def explain(self, row: int, column: int) -> str:
        return self._table.explain(int(self._table.items[row]))

    def grow_to(self, rows: int) -> None:
        """Unlike a reset, this keeps the selection, and a click that is half made."""
        if rows > len(self.row_names):
            self.beginInsertRows(_TOP, len(self.row_names), rows - 1)
            self.row_names = range(rows)
            self.endInsertRows()


class ResultTable(Table):
    """A click or Enter opens a row. The other keys, and a drag, only select."""

    opened = Signal(object)

    def __init__(self, workspace: Workspace, explain: Callable[[int], str]) -> None:
        super().__init__()
        self._workspace, self.explain, self.theme = workspace, explain, workspace.theme
        self.columns: list[Column] = []
        self.items = self._ranked = np.zeros(0, np.int64)
        self.failed: Any = ()
        self.best: int | None = None
        self._sorted_by, self._falling = "", False
        self._subject: object = None
        self._widths: dict[str, Indices] = {}
        """What each column has needed, with the spread beside the mean and with it underneath."""
        self.is_tight = False
        self._pressed: tuple[int, int] | None = None
        self.rows = _Model(self)
        self.setModel(self.rows)
        self.verticalHeader().hide()
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self.setSelectionMode(Table.SelectionMode.ContiguousSelection)
        self.horizontalHeader().sectionClicked.connect(self.sort_by)

    def show_items(
        self, subject: object, columns: list[Column], ranked: Indices, failed: Any, best: int | None
    ) -> None:
        """`ranked` are the items to show, in their own order. `failed` has a truth for every item."""
        current = self.current_item
        if subject is not self._subject:
            self._subject, self._sorted_by, current = subject, "", None
            self._widths, self.columns = {}, []
            self.rows.show_names((), ())
        self.columns, self._ranked, self.failed, self.best = columns, ranked, failed, best
        self.theme = self._workspace.theme
        self._arrange(current)

    @property
    def current_item(self) -> int | None:
        row = self.currentIndex().row()
        return int(self.items[row]) if 0 <= row < len(self.items) else None

    def sort_by(self, column: int) -> None:
        title = self.columns[column].title
        self._sorted_by, self._falling = title, title == self._sorted_by and not self._falling
        self._arrange(self.current_item)

    def _arrange(self, current: int | None) -> None:
        items, headings = self._ranked, []
        for one in self.columns:
            arrow = ""
            if one.title == self._sorted_by:  # what is missing comes last either way
                items = items[np.argsort(one.values[items] * (-1.0 if self._falling else 1.0), kind="stable")]
                arrow = " ↓" if self._falling else " ↑"
            headings.append(one.title.replace(" ", "\n", 1) + arrow if len(one.title) > 8 else one.title + arrow)
        self.items = items
        for one, heading in zip(self.columns, headings, strict=True):
            # They only grow, so that columns stand still while results arrive.
            self._widths[one.title] = np.maximum(self._widths.get(one.title, 0), self._measured(one, heading))
        if headings == self.rows.column_names:
            self.rows.grow_to(len(items))
        self.rows.show_names(range(len(items)), headings)
        self._fit()
        if current is not None and current != self.current_item and len(rows := np.flatnonzero(items == current)):
            self.setAutoScroll(False)
            flags = QItemSelectionModel.SelectionFlag
            index = self.rows.index(int(rows[0]), max(0, self.currentIndex().column()))
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.setAutoScroll(True)

    def _measured(self, column: Column, heading: str) -> Indices:
        """From the longest of its names, or of a sample of its numbers with the least and the greatest."""
        items, values = self.items, np.nan_to_num(column.values[self.items])
        some = (
            [*items[:: 1 + len(items) // _MEASURED], *items[[values.argmin(), values.argmax()]]] if len(items) else []
        )
        texts = column.names[:1000] or [column.text(int(item)) for item in some]
        bold, plain = QFontMetrics(figures_font(12, bold=True)), self.horizontalHeader().fontMetrics()
        widths = [
            max(map(bold.horizontalAdvance, sorted(lines, key=len)[-3:]), default=0)
            for lines in (texts, [line for text in texts for line in _stacked(text).split("\n")])
        ]
        return np.clip(widths, plain.size(0, heading).width(), 220) + _PADDING

    def _fit(self) -> None:
        """Spreads go under their means where the table would otherwise be too wide."""
        beside, under = np.array([self._widths[one.title] for one in self.columns], int).reshape(-1, 2).T
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _PADDING * len(beside)
        self.is_tight = bool(beside.sum() > max(room, under.sum()))
        self.verticalHeader().setDefaultSectionSize(_TALL_ROW if self.is_tight else _ROW)
        self.fit_columns((under if self.is_tight else beside).tolist())

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = (row, int(self.items[row])) if row >= 0 and plain else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed and pressed[0] == self.indexAt(event.position().toPoint()).row():
            self.opened.emit(pressed[1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in OPENING_KEYS and self.current_item is not None:
            self.opened.emit(self.current_item)
        elif event.key() == Qt.Key.Key_S and not event.modifiers() and self.currentIndex().isValid():
            self.sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _: str) -> None:
        """Qt's would spell out every row."""

    def numbers(self) -> Rows:
        items, columns = self.items, self.columns

        def rows() -> Rows:
            yield from zip(*(part for one in columns for part in one.copied(items)), strict=True)

        return rows()

    def copy_all(self) -> None:
        self.copy((slice(None), slice(None)))

    def copy(self, block: tuple[slice, slice] | None = None) -> None:
        rows, _ = block or self.selected_block()
        items, columns, mark = self.items[rows], self.columns, self.locale().decimalPoint()

        def write() -> str:
            return as_cells(zip(*(part for one in columns for part in one.copied(items)), strict=True), mark)

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.say(f"Copied {count(len(items), 'row')}, with the headings.")

        self._workspace.work_slowly("Copy the table", write, done)
