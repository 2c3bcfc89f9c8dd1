"""The controls for how a file is written. Each shows the guess."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.formats.dialects import DECIMAL_MARKS, ENCODINGS, SEPARATORS, encoding_name, separator_name
from workbench.formats.readers.grid import Dialect
from workbench.ui.widgets.controls import Choice, shortened, tip

_TITLES = {
    "sheet": "Sheet",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "header": "Header row",
    "skip": "Lines to skip",
    "missing": "Missing marks",
    "encoding": "Encoding",
}
_WORDS: dict[str, Callable[[Any], str]] = {
    "sheet": str,
    "separator": lambda separator: separator_name(separator).capitalize(),
    "decimal": lambda mark: DECIMAL_MARKS[mark].capitalize(),
    "header": lambda header: "Yes" if header else "No",
    "skip": str,
    "missing": lambda marks: " ".join(marks) or "None",
    "encoding": encoding_name,
}


class _Typed(QLineEdit):
    def __init__(self, name: str, typed: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.editingFinished.connect(lambda: typed(self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter takes what was typed, and leaves the dialog open to show the result."""
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()


class DialectFields(QObject):
    """They become the last rows of `form`."""

    def __init__(self, form: QFormLayout, picked: Callable[[Dialect], object]) -> None:
        super().__init__(form)
        self._form, self._picked = form, picked
        self._given, self._guessed, self._sheets = Dialect(), dict[str, Any](), tuple[str, ...]()
        self.choices = {
            name: Choice(_TITLES[name], partial(self._pick, name))
            for name in ("sheet", "separator", "decimal", "header", "encoding")
        }
        self.skip = _Typed(_TITLES["skip"], lambda text: self._pick("skip", int(text) if text else None))
        self.skip.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), self))
        self.missing = _Typed(_TITLES["missing"], lambda text: self._pick("missing", tuple(text.split()) or None))
        self.missing.setToolTip(tip("The cells that mean no value, with spaces between them, such as: ? NA -999"))
        fields: dict[str, QWidget] = {**self.choices, "skip": self.skip, "missing": self.missing}
        self.fields = {name: fields[name] for name in _TITLES}
        for box in self.choices.values():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name, field in self.fields.items():
            form.addRow(_TITLES[name], field)

    def forget(self) -> None:
        """For another file."""
        self._guessed, self._sheets = {}, ()
        self.skip.clear()
        self.missing.clear()

    def show(self, chosen: Dialect, seen: Dialect | None, sheets: tuple[str, ...], *, is_read: bool) -> bool:
        """Only those that apply to the file, as far as it could be read. Says whether any does."""
        self._given, self._sheets = chosen, sheets or self._sheets
        given, found = asdict(chosen), asdict(seen or Dialect())
        self._guessed |= {name: found[name] for name in _TITLES if given[name] is None}
        is_text = seen is None or seen.separator is not None
        # Until the table is read, nothing shows which of them apply.
        may_help = ["decimal", "header", "skip", "missing", *["separator", "encoding"] * (is_text and not self._sheets)]
        applying = {name for name in _TITLES if found[name] is not None or given[name] is not None}
        applying |= {*(() if is_read else may_help), *["sheet"] * bool(self._sheets)}
        for name, field in self.fields.items():
            self._form.setRowVisible(field, name in applying)

        values: dict[str, Sequence[object]] = {
            "sheet": self._sheets,
            "separator": list(SEPARATORS),
            "decimal": list(DECIMAL_MARKS),
            "header": (True, False),
            "encoding": list(ENCODINGS),
        }
        for name, box in self.choices.items():
            box.offer([(self._guess(name), None), *((_WORDS[name](one), one) for one in values[name])], given[name])
        self.skip.setPlaceholderText(self._guess("skip"))
        self.missing.setPlaceholderText(self._guess("missing"))
        return bool(applying)

    def _guess(self, name: str) -> str:
        guess = self._guessed.get(name)
        return "Guess" if guess is None else f"{shortened(_WORDS[name](guess), 24)} (guessed)"

    def _pick(self, name: str, value: Any) -> None:
        if value != getattr(self._given, name):
            self._given = replace(self._given, **{name: value})
            self._picked(self._given)
