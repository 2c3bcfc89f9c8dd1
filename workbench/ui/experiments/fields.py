"""The set-up's field for one variable: names to tick, or values to type."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QGridLayout, QLabel, QLineEdit, QWidget

from workbench.errors import InputError
from workbench.experiments import Variable
from workbench.experiments.typed import LISTS, as_typed, values_typed
from workbench.learning.settings import Settings, as_text
from workbench.project.wording import RULE_NAMES, count
from workbench.ui.widgets.controls import Button, column, label, row, shortened, tip
from workbench.ui.widgets.explanation import explain_button
from workbench.ui.widgets.notice import Notice

CAPTION_WIDTH = 104
_BUTTONS_WIDTH = 52
_HOW = {
    "hidden": "Put ; between networks and a comma between layers: none; 4; 8,4; or 1 to 25.",
    "start_range": "Put ; between ranges: -0.5,0.5; -1,1.",
}
_HOW_FOR_NUMBERS = "Type a list, or a range: 1 to 9 by 2, or 0.01 to 1 times 10."


def captioned(title: str, *parts: QWidget | None) -> QBoxLayout:
    caption = label(title, wrap=True)
    caption.setFixedWidth(CAPTION_WIDTH)
    return row(caption, *parts)


class VariableField(QWidget):
    changed = Signal()
    removed = Signal(object)

    def __init__(self, name: str, variable: Variable, values: tuple[Any, ...]) -> None:
        super().__init__()
        self.name, self._variable = name, variable
        self.editor = QLineEdit(as_typed(name, values), maxLength=4000)
        self.editor.setAccessibleName(f"Values of {variable.title}")
        self.editor.textEdited.connect(self.changed)
        self.ticks = {one: QCheckBox(RULE_NAMES.get(one, one)) for one in variable.choices}
        self._grid, self._across = QGridLayout(), 0
        self._grid.setSpacing(3)
        for choice, tick in self.ticks.items():
            tick.setChecked(choice in map(as_text, values))
            tick.setAccessibleName(f"{variable.title}: {tick.text()}")
            tick.clicked.connect(self.changed)
        self._set_out_ticks(2)
        self.remove = Button(f"Stop varying {variable.title}", "close", lambda: self.removed.emit(name), "small")
        self.reading, self.trouble = label(role="caption", wrap=True), Notice("error")
        top = captioned(variable.title, self.editor)
        top.addLayout(self._grid, bool(self.ticks))
        buttons = [explain_button(self, name)] if name in Settings.model_fields else []
        top.addLayout(ends := row(*buttons, self.remove, gap=0))
        below = column(self.reading, self.trouble, gap=2, margins=(CAPTION_WIDTH + 8, 0, 0, 0))
        self.setLayout(column(top, below, gap=2))
        if self.ticks:
            top.setAlignment(self.findChildren(QLabel)[0], Qt.AlignmentFlag.AlignTop)
            top.setAlignment(ends, Qt.AlignmentFlag.AlignTop)
        self.editor.setVisible(not self.ticks)
        self.reading.hide()
        self.setToolTip(tip(variable.description))

    def resizeEvent(self, _: object) -> None:
        widest = max((tick.sizeHint().width() for tick in self.ticks.values()), default=0) + self._grid.spacing()
        self._set_out_ticks(max(1, (self.width() - CAPTION_WIDTH - _BUTTONS_WIDTH) // widest))

    def _set_out_ticks(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for index, tick in enumerate(self.ticks.values()):
                tick.setMinimumWidth(40)
                self._grid.removeWidget(tick)
                self._grid.addWidget(tick, *divmod(index, across))

    def values(self, inputs: int, outputs: int) -> tuple[Any, ...] | None:
        """None, with a message in place, if they cannot be read. Otherwise it says how they were understood."""
        try:
            values = self._read()
        except InputError as error:
            self.trouble.say(str(error))
            self.reading.hide()
            return None
        self.trouble.clear()
        understood = f"{count(len(values), 'value')}: {shortened(as_typed(self.name, values), 80)}"
        if self.name == "hidden":
            networks = ", ".join("–".join(map(str, (inputs, *one, outputs))) for one in values[:30])
            understood = f"{count(len(values), 'network')}: {shortened(networks, 140)}"
        self.reading.setText(f"{understood}\n{_HOW[self.name] if self.name in LISTS else _HOW_FOR_NUMBERS}")
        self.reading.setVisible(not self.ticks)
        return values

    def _read(self) -> tuple[Any, ...]:
        if not self.ticks:
            return values_typed(self.name, self._variable, self.editor.text())
        if ticked := [choice for choice, tick in self.ticks.items() if tick.isChecked()]:
            return tuple(map(self._variable.checked, ticked))
        raise InputError("Tick at least one.")
