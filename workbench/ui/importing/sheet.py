"""The preview's main card: the table as it was read, or the file's own lines."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QStackedWidget, QTabBar

from workbench.project.wording import count
from workbench.ui.importing.attempt import Outcome
from workbench.ui.importing.columns import KINDS, ROLES, ColumnsTable
from workbench.ui.theme import Theme
from workbench.ui.widgets.controls import STRETCH, Choice, column, divider, label, row


class Sheet(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("card")
        self.table = ColumnsTable(theme)
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setObjectName("plain")
        self.text.setAccessibleName("The file's first lines")
        self.text.setTabChangesFocus(True)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setPixelSize(13)
        self.text.setFont(fixed)
        self.placeholder = label(role="caption")
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        for page in (self.placeholder, self.table, self.text):
            self._pages.addWidget(page)
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("What to show")
        self.tabs.addTab("First rows")
        self.tabs.addTab("As written")
        self._hint = label(role="caption")
        self.role = Choice("Role of the selected columns", self.table.role_picked.emit)
        self.kind = Choice("Kind of the selected columns", self.table.kind_picked.emit)
        top = row(self.tabs, STRETCH, self._hint, self.role, self.kind, margins=(4, 6, 8, 4))
        top.addStrut(30)
        top.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(
            column(top, divider(None, 1), column(self._pages, margins=(4, 0, 4, 4)), gap=0, margins=(1,) * 4)
        )
        self.tabs.currentChanged.connect(self._turn)
        self.table.chosen_changed.connect(self._turn)
        self._lacks = ("Reading…", "Reading…")
        self._has: Sequence[bool] = (False, False)
        self._turn()

    def show_outcome(self, outcome: Outcome) -> None:
        had_table, self._has = self._has[0], (bool(outcome.columns), bool(outcome.lines))
        self.table.show_columns(outcome.columns)
        text = "\n".join(f"{number:>3} │ {line}" for number, line in enumerate(outcome.lines, 1)).replace("\t", " ⇥ ")
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
        if had_table != self._has[0] or not all(self._has):
            self.tabs.setCurrentIndex(1 if outcome.lines and not outcome.columns else 0)
        self._lacks = ("There are no rows to show until it can be read.", "There are no lines of text to show.")
        self._turn()

    def _turn(self) -> None:
        index = self.tabs.currentIndex()
        self._pages.setCurrentIndex(index + 1 if self._has[index] else 0)
        self.placeholder.setText(self._lacks[index])
        on_table = self._pages.currentWidget() is self.table
        chosen = self.table.chosen_columns if on_table else []
        hint = "Select several columns to change them together."
        self._hint.setText(f"{count(len(chosen), 'column')} selected" if chosen else hint * on_table)
        for box, names, now in (
            (self.role, ROLES, {str(one.role) for one in chosen}),
            (self.kind, KINDS, {str(one.kind) for one in chosen}),
        ):
            box.setVisible(bool(chosen))
            box.setPlaceholderText("Text" if now == {"text"} else "Mixed")
            box.offer([(text, value) for value, text in names.items()], now.pop() if len(now) == 1 else None)
