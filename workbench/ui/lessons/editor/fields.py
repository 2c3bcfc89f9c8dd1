"""The editor's fields. Each passes on a change as it is typed."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.formats import numerals
from workbench.lessons.attempt import typed_number
from workbench.ui.lessons.cards import restyle
from workbench.ui.widgets.controls import Choice, column, label, tip


def captioned(field: QWidget, caption: str = "") -> QBoxLayout:
    return column(label(caption or field.accessibleName(), "caption"), field, gap=2)


def line(name: str, text: str, take: Callable[[str], object], hint: str = "") -> QLineEdit:
    field = QLineEdit(text, maxLength=200, placeholderText=hint)
    field.setAccessibleName(name)
    field.setMinimumWidth(36)
    field.setCursorPosition(0)
    field.textEdited.connect(take)
    return field


def lines(name: str, text: str, take: Callable[[str], object], height: int, hint: str = "") -> QPlainTextEdit:
    field = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
    field.setPlainText(text)
    field.setAccessibleName(name)
    field.setFixedHeight(height)
    field.textChanged.connect(lambda: take(field.toPlainText()))
    return field


def figure(name: str, value: float, take: Callable[[float], bool]) -> QLineEdit:
    """What is not taken is marked, and gives way to the last that was when the field is left."""

    def read(text: str) -> None:
        nonlocal value
        typed = typed_number(text)
        if is_taken := typed is not None and take(typed.number):
            value = typed.number
        restyle(field, "" if is_taken else "wrong")

    def settle() -> None:
        field.setText(numerals.label(value))
        restyle(field, "")

    field = line(name, numerals.label(value), read)
    field.editingFinished.connect(settle)
    return field


def one_of[T](name: str, options: Mapping[T, str], current: T, take: Callable[[T], object]) -> Choice:
    box = Choice(name, take)  # type: ignore[arg-type]
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.offer([(text, value) for value, text in options.items()], current)
    return box


def switch(text: str, on: bool, take: Callable[[bool], object], hint: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(on)
    box.setAccessibleName(text)
    box.setToolTip(tip(hint))
    box.clicked.connect(lambda: take(box.isChecked()))
    return box


def evenly(layout: QBoxLayout) -> QLayout:
    for index in range(layout.count()):
        layout.setStretch(index, 1)
    return layout
