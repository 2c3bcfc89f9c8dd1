"""Typing an input's values."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.data.dataset import Column
from workbench.errors import InputError
from workbench.formats import numerals
from workbench.formats.tables.wording import quoted
from workbench.project.wording import number
from workbench.ui.decisions.trying.given import Given, written
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.theme import LIGHT, figures_font, font
from workbench.ui.widgets.controls import column, label
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.table import Cell, Delegate, Index, Table, TableModel
from workbench.ui.workspace import Workspace

NAME, VALUE, RANGE = range(3)
_MISSING = "(missing)"


def typed_number(text: str, name: str, beside: QWidget) -> float:
    """A point is a decimal point, as numbers are shown; a comma is read by the widget's locale."""
    value = numerals.parse(text.strip(), "," if beside.locale().decimalPoint() == "," and "," in text else ".")
    if value is None:
        raise InputError(f"{quoted(text)} is not a number, as {quoted(name)} must be.")
    return value


class _Model(TableModel):
    typed = Signal(object, object)
    """The column, and the text."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.given: Given | None = None
        self.columns: tuple[Column, ...] = ()
        self.theme, self._ranges = LIGHT, dict[int, str]()

    def show_given(self, given: Given) -> None:
        if (columns := given.samples.dataset.given) is not self.columns:
            self.columns, self._ranges = columns, {}
        self.given = given
        self.show_names([(one.name, one.categories) for one in columns], ("Input", "Value", "In the data"))

    def value(self, row: int, column: int) -> float | str:
        one = self.columns[row]
        if column == RANGE:
            return self._ranges.get(row) or self._ranges.setdefault(row, _range(one))
        return self.given.values[one.name] if self.given and column == VALUE else one.name

    def cell(self, row: int, column: int) -> Cell:
        value, theme = self.value(row, column), self.theme
        if column == VALUE:
            return Cell(
                written(value), theme.muted if value == "" else theme.text, figures_font(), QColor(theme.ground)
            )
        return Cell(str(value), theme.muted, font(12)) if column == RANGE else Cell(str(value), theme.text, font())

    def explain(self, row: int, column: int) -> str:
        return written(self.value(row, column))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return super().headerData(section, orientation, role) if orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.column() == VALUE else super().flags(index)

    def setData(self, index: Index, text: Any, role: int = 0) -> bool:
        self.typed.emit(self.columns[index.row()], text)
        return True


def _range(column: Column) -> str:
    if column.kind != "number":
        return ", ".join(column.categories[:12]) + ", …" * (len(column.categories) > 12)
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return "no values" if np.isnan(low) else f"{number(low, 4)} to {number(high, 4)}"


class _Editors(Delegate):
    """A line for a number, and a list for a category."""

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        model: Any = index.model()
        one = model.columns[index.row()]
        editor: QLineEdit | QComboBox
        if one.kind == "number":
            editor = QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignCenter)
        else:
            editor = QComboBox(parent)
            editor.setProperty("role", "tight")
            editor.addItems([_MISSING, *one.categories])
            editor.setCurrentIndex(("", *one.categories).index(model.value(index.row(), VALUE)))
            editor.activated.connect(partial(_pick, model, one))
            editor.activated.connect(self._close)
        editor.setAccessibleName(one.name)
        return editor

    def _close(self) -> None:
        self.closeEditor.emit(self.sender(), Delegate.EndEditHint.NoHint)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit):
            super().setEditorData(editor, index)


def _pick(model: _Model, one: Column, place: int) -> None:
    model.typed.emit(one, ("", *one.categories)[place])


class _Values(Table):
    def moveCursor(self, action: Table.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes from one value to the next."""
        moves = Table.CursorAction
        return super().moveCursor(
            {moves.MoveNext: moves.MoveDown, moves.MovePrevious: moves.MoveUp}.get(action, action), keys
        )


class TypingIn(Way):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace, trial)
        self.table, self.refusal = _Values(), Notice("error", closable=True)
        self.model = _Model(self.table)
        self.table.setAccessibleName("Values of the input")
        self.table.setModel(self.model)
        self.table.setItemDelegate(_Editors(self.table))
        self.table.setEditTriggers(Table.EditTrigger.AnyKeyPressed | Table.EditTrigger.EditKeyPressed)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.verticalHeader().setDefaultSectionSize(30)
        self.table.verticalHeader().hide()
        self.table.clicked.connect(self._edit)
        self.table.activated.connect(self._edit)
        self.model.typed.connect(self._take)
        trial.changed.connect(self.refusal.clear)
        hint = label("Click a value to change it, in the data's own units. A blank is missing.", "caption", wrap=True)
        self.setLayout(column(self.refusal, self.table, hint, gap=4))

    def show_given(self, given: Given) -> None:
        if self.is_new("values", given, self.workspace.theme):
            self.model.theme = self.workspace.theme
            self.model.show_given(given)
            self.resizeEvent(None)

    def resizeEvent(self, _: object) -> None:
        self.table.fit_columns([(self.width() - 14) // 3] * 3)

    def _edit(self, index: QModelIndex) -> None:
        value = index.siblingAtColumn(VALUE)
        self.table.setCurrentIndex(value)
        if self.table.indexWidget(value) is None:
            self.table.edit(value)
        if isinstance(choices := self.table.indexWidget(value), QComboBox):
            choices.showPopup()

    def _take(self, one: Column, text: str) -> None:
        try:
            value = text if one.kind != "number" else typed_number(text, one.name, self) if text.strip() else ""
        except InputError as error:
            self.refusal.say(str(error))
            self.trial.has_typo = True
        else:
            self.change({one.name: value})
