"""A generator's parameters. Each field is made from the parameter's own declaration."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_uppercase
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from workbench.errors import InputError
from workbench.project.example import Example
from workbench.project.parameters import SEED, Number, OneOf, Places
from workbench.project.wording import rounded
from workbench.ui.widgets.controls import Button, Choice, ShortLabel, column, holding, row, tip
from workbench.ui.widgets.notice import Notice


class NumberField(QLineEdit):
    """Every good value is taken as it is typed. A bad one stays in the field, to be corrected."""

    def __init__(self, parameter: Number, take: Callable[[float], object]) -> None:
        super().__init__()
        self._parameter, self._take = parameter, take
        self.fault = ""
        self.setAccessibleName(parameter.title)
        self.setToolTip(tip(f"{parameter.help} It takes {parameter.takes}."))
        self.setMinimumWidth(36)
        self.textEdited.connect(self._typed)

    def show_value(self, value: float) -> None:
        self.fault = ""
        self.setText(str(value) if isinstance(value, int) else rounded(value, 3))
        self.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        try:
            value = self._parameter.checked(text)
        except InputError as error:
            self.fault = str(error)
        else:
            self.fault = ""
            self._take(value)


class ParameterForm(QWidget):
    """For one generator; `example` always holds the last good values."""

    changed = Signal()

    def __init__(self, example: Example) -> None:
        super().__init__()
        self.example = example
        self.fields: dict[str, NumberField | Choice] = {}
        self.notice = Notice("error")
        self.dice = Button("Draw with another seed", "dice", self._roll, "small") if "seed" in example.values else None
        self._cloud, self._places = 0, ""
        self._place_fields: list[NumberField] = []
        plain: list[QWidget] = []
        places: list[QWidget] = []
        for name, parameter in example.parameters.items():
            if isinstance(parameter, Places):
                places = self._add_places(name, parameter)
            else:
                plain.append(self._add(name, parameter))
        grid = QGridLayout()
        grid.setSpacing(6)
        wordy = any(isinstance(parameter, OneOf) for parameter in example.parameters.values())
        across = 2 if wordy or len(plain) < 3 else 4 if len(plain) == 4 else 3
        for index, field in enumerate([*plain, *places]):
            grid.addWidget(field, index // across, index % across)
        for index in range(across):
            grid.setColumnStretch(index, 1)
        self.setLayout(column(grid, self.notice, gap=6))
        for editor in self._numbers:
            editor.editingFinished.connect(self.check)
        self._show_places()

    @property
    def controls(self) -> list[QWidget]:
        """In the order that Tab visits them."""
        controls: list[QWidget] = list(self.fields.values())
        if self.dice:
            controls.insert(list(self.fields).index("seed") + 1, self.dice)
        return controls

    @property
    def _numbers(self) -> list[NumberField]:
        return [editor for editor in self.fields.values() if isinstance(editor, NumberField)]

    def check(self) -> NumberField | None:
        """Says what is wrong with the first bad field, and returns it."""
        bad = next((editor for editor in self._numbers if editor.fault), None)
        self.notice.say(bad.fault if bad else "")
        return bad

    def place(self, cloud: int, entries: Mapping[int, float]) -> None:
        """Show this cloud's fields, with any new entries of its row."""
        self._cloud = cloud
        try:
            self._take_places(entries)
        except InputError as error:
            self.notice.say(str(error))
        self._show_places()

    def _add(self, name: str, parameter: Number | OneOf) -> QWidget:
        editor: NumberField | Choice
        if isinstance(parameter, OneOf):
            editor = _choice(parameter.title, parameter.help, partial(self._take, name))
            editor.offer([(option, option) for option in parameter.options], self.example.values[name])
        else:
            editor = NumberField(parameter, partial(self._take, name))
            editor.show_value(self.example.values[name])
        self.fields[name] = editor
        return _captioned(parameter.title, editor, self.dice if parameter is SEED else None)

    def _add_places(self, name: str, parameter: Places) -> list[QWidget]:
        self._places = name
        self.fields["Cloud"] = self._clouds = _choice("Cloud", "The one that these fields place.", self._pick_cloud)
        for index, one in enumerate(parameter.columns):
            self.fields[one.title] = editor = NumberField(one, partial(self._take_place, index))
            self._place_fields.append(editor)
        titles = ("Cloud", *(one.title for one in parameter.columns))
        return [_captioned(title, self.fields[title]) for title in titles]

    def _take(self, name: str, value: Any) -> None:
        self.example = self.example.using(**{name: value})
        if name != self._places:
            self._show_places()
        if self.notice.text():
            self.check()
        self.changed.emit()

    def _pick_cloud(self, cloud: Any) -> None:
        self.place(cloud, {})

    def _take_place(self, column: int, value: float) -> None:
        self._take_places({column: value})

    def _take_places(self, entries: Mapping[int, float]) -> None:
        if entries:
            placed = {(self._cloud, column): value for column, value in entries.items()}
            self._take(self._places, {**self.example.values[self._places], **placed})

    def _show_places(self) -> None:
        if self._places:
            places = self.example.places
            self._cloud = min(self._cloud, len(places) - 1)
            self._clouds.offer([(ascii_uppercase[cloud], cloud) for cloud in range(len(places))], self._cloud)
            for editor, value in zip(self._place_fields, places[self._cloud].tolist(), strict=True):
                editor.show_value(round(value, 3))

    def _roll(self) -> None:
        seed, editor = (self.example.values["seed"] + random.randrange(1, 1000)) % 1000, self.fields["seed"]
        assert isinstance(editor, NumberField)
        editor.show_value(seed)
        self._take("seed", seed)


def _choice(title: str, description: str, chosen: Callable[[object], object]) -> Choice:
    made = Choice(title, chosen)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setToolTip(tip(description))
    made.setMinimumWidth(36)
    return made


def _captioned(title: str, editor: QWidget, beside: QWidget | None = None) -> QWidget:
    caption = ShortLabel("caption")
    caption.set_text(title)
    field = holding(column(caption, row(editor, *([beside] if beside else []), gap=1), gap=2))
    field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return field
