"""The preview's side panel: what to learn, and how the file is written. Each control shows the guess."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QSizePolicy, QWidget

from workbench.ui.importing.attempt import Outcome
from workbench.ui.importing.dialect_fields import DialectFields
from workbench.ui.widgets.controls import Button, Choice, holding, label, menu_text, row, shortened, tip


class Form(QFrame):
    target_picked = Signal(object)
    task_picked = Signal(object)
    dialect_picked = Signal(object)

    def __init__(self, choose_test: Callable[[], object], drop_test: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(316)
        self.target, self.task = Choice("Target", self.target_picked.emit), Choice("Task", self.task_picked.emit)
        self.test = Button("Choose a test file", clicked=choose_test, role="framed")
        self.test.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.drop_test = Button("Do without the test file", "close", drop_test, "small")
        for box in (self.target, self.task):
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
        self.dialect = DialectFields(form, self.dialect_picked.emit)
        order = [self.target, self.task, self.test, self.drop_test, *self.dialect.fields.values()]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def show_outcome(self, outcome: Outcome) -> None:
        self._show_learning(outcome)
        given, is_read = outcome.request.options.dialect, outcome.loaded is not None
        any_apply = self.dialect.show(given, outcome.dialect, outcome.sheets, is_read=is_read)
        self._form.setRowVisible(self._written, any_apply)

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
