"""The preview's side panel: what to learn, and how the file is written. Each control shows the guess."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit, QSizePolicy, QWidget

from workbench.formats.dialects import DECIMAL_MARKS, ENCODINGS, SEPARATORS, encoding_name, separator_name
from workbench.formats.readers.grid import Dialect
from workbench.ui.importing.attempt import Outcome
from workbench.ui.widgets.controls import Button, Choice, holding, label, menu_text, row, shortened, tip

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


class Form(QFrame):
    target_picked = Signal(object)
    task_picked = Signal(object)
    dialect_picked = Signal(object)

    def __init__(self, choose_test: Callable[[], object], drop_test: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(316)
        self._given, self._guessed, self._sheets = Dialect(), dict[str, Any](), tuple[str, ...]()
        self.target, self.task = Choice("Target", self.target_picked.emit), Choice("Task", self.task_picked.emit)
        self.test = Button("Choose a test file", clicked=choose_test, role="framed")
        self.test.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.drop_test = Button("Do without the test file", "close", drop_test, "small")
        self.choices = {
            name: Choice(_TITLES[name], partial(self._pick, name))
            for name in ("sheet", "separator", "decimal", "header", "encoding")
        }
        self.skip = _Typed(_TITLES["skip"], lambda text: self._pick("skip", int(text) if text else None))
        self.skip.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), self))
        self.missing = _Typed(_TITLES["missing"], lambda text: self._pick("missing", tuple(text.split()) or None))
        self.missing.setToolTip(tip("The cells that mean no value, with spaces between them, such as: ? NA -999"))
        self._fields: dict[str, QWidget] = {**self.choices, "skip": self.skip, "missing": self.missing}
        for box in (self.target, self.task, *self.choices.values()):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

        self._form = form = QFormLayout(self, horizontalSpacing=12, verticalSpacing=8)
        form.setContentsMargins(14, 12, 14, 12)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._learning: list[QWidget] = [label("What to learn", "title"), self.target, self.task]
        form.addRow(self._learning[0])
        form.addRow("Target", self.target)
        form.addRow("Task", self.task)
        test = row(self.test, self.drop_test, gap=2)
        test.setStretch(0, 1)
        self._learning.append(holding(test))
        form.addRow("Test file", self._learning[-1])
        self._written = label("How it is written", "title")
        form.addRow(self._written)
        for name, title in _TITLES.items():
            form.addRow(title, self._fields[name])
        order = [self.target, self.task, self.test, self.drop_test, *(self._fields[name] for name in _TITLES)]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def show_outcome(self, outcome: Outcome) -> None:
        self._show_learning(outcome)
        self._given, self._sheets = outcome.request.options.dialect, outcome.sheets or self._sheets
        given, found = asdict(self._given), asdict(outcome.dialect or Dialect())
        self._guessed |= {name: found[name] for name in _TITLES if given[name] is None}
        is_text = outcome.dialect is None or outcome.dialect.separator is not None
        # Until the table is read, nothing shows which of them apply.
        may_help = ["decimal", "header", "skip", "missing", *["separator", "encoding"] * (is_text and not self._sheets)]
        applying = {name for name in _TITLES if found[name] is not None or given[name] is not None}
        applying |= {*(may_help if outcome.loaded is None else ()), *["sheet"] * bool(self._sheets)}
        for name, field in self._fields.items():
            self._form.setRowVisible(field, name in applying)
        self._form.setRowVisible(self._written, bool(applying))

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

    def _show_learning(self, outcome: Outcome) -> None:
        request, columns = outcome.request, [one.column for one in outcome.columns]
        for field in self._learning:
            self._form.setRowVisible(field, bool(columns or request.test))
        self._written.setContentsMargins(0, 12 * bool(columns or request.test), 0, 0)
        targets = tuple(column.name for column in columns if column.role == "target")
        options: list[tuple[str, object]] = [(c.name, (c.name,)) for c in columns if c.name != outcome.file_column]
        if outcome.file_column:
            options.insert(0, ("The files' names", (outcome.file_column,)))
        if len(targets) > 1:
            options.insert(0, (f"{len(targets):,} columns", targets))
        self.target.offer(options, targets)

        task, dataset = request.options.task, outcome.dataset
        guess = f"{dataset.task.capitalize()} (guessed)" if dataset and task is None else "Guess"
        self.task.offer([(guess, None), ("Classification", "classification"), ("Regression", "regression")], task)
        self.test.setText(menu_text(shortened(request.test.name, 20)) if request.test else "Choose…")
        self.test.setToolTip(tip(str(request.test or "A separate file of rows that are only scored")))
        self.drop_test.setVisible(request.test is not None)

    def _guess(self, name: str) -> str:
        guess = self._guessed.get(name)
        return "Guess" if guess is None else f"{shortened(_WORDS[name](guess), 24)} (guessed)"

    def _pick(self, name: str, value: Any) -> None:
        if value != getattr(self._given, name):
            self._given = replace(self._given, **{name: value})
            self.dialect_picked.emit(self._given)
