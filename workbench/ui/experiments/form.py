"""What to vary, how often, and how to judge it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.experiments import Plan, generator_of, variables
from workbench.experiments.keeping import ground_of
from workbench.experiments.variables import FOLDS, GENERATED, RESTARTS, TOLERANCE
from workbench.learning.settings import as_text
from workbench.project.examples import EXAMPLES
from workbench.project.project import Project
from workbench.ui.experiments.fields import CAPTION_WIDTH, VariableField, captioned
from workbench.ui.widgets.controls import STRETCH, Choice, MenuButton, column, divider, label, menu_text, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_COMMON = ("hidden", "rule", "activation", "rate", "momentum", "batch", "bias", "l2", "scale", "share", "noise")
_WORTH_TRYING: dict[str, tuple[Any, ...]] = {
    "hidden": ((2,), (4,), (8,), (8, 4)),
    "rate": (0.01, 0.03, 0.1, 0.3),
    "momentum": (0, 0.5, 0.9),
    "batch": (1, 10, "all"),
    "l2": (0, 0.0001, 0.001, 0.01),
    "share": (10, 25, 50, 100),
    "noise": (0, 0.1, 0.3, 1),
    f"{GENERATED}rows": (10, 100, 1000),
}
_GOALS = {
    "": ("As in the project", ""),
    "stop_mse": ("The MSE falls to", "0.01"),
    "stop_change": ("No weight moves more than", "0.02"),
    "tolerance": ("Every output is within", "0.4"),
}


class PlanForm(QWidget):
    edited = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("plain")
        self._workspace, self._generator = workspace, generator_of(workspace.project.dataset)
        self.fields: dict[str, VariableField] = {}
        self._by_folds, self._goal = False, ""
        self._rows = column(gap=10)
        self.nothing_varied = label(
            "No setting is varied, so the runs differ only in their start.", "caption", wrap=True
        )
        self.add = MenuButton("Vary a setting", self._fill_menu, "plus", "framed")
        self.restarts, self.folds, self.threshold = (self._number(one) for one in ("Restarts", "Folds", "Success at"))
        self.folds.setText(str(FOLDS.default))
        self.validation = Choice("Validation", self._choose_validation)
        self.goal = Choice("What counts as success", self._choose_goal)
        self.fresh = QCheckBox("Fresh data for each")
        self.fresh.setAccessibleName("Draw fresh data for each restart")
        self.drawn = label(role="caption", wrap=True)
        self.fresh.clicked.connect(self._switch_fresh_data)
        self.trouble, self.success = Notice("error"), label(role="caption", wrap=True)
        self.goal.setMinimumWidth(110)
        self.setLayout(
            column(
                self._rows,
                self.nothing_varied,
                row(self.add, STRETCH),
                divider(None, 1),
                captioned("Restarts", self.restarts, self.fresh, STRETCH),
                column(self.drawn, margins=(CAPTION_WIDTH + 8, 0, 0, 0)),
                captioned("Validation", self.validation, self.folds, STRETCH),
                captioned("Success", self.goal, self.threshold, STRETCH),
                column(self.trouble, self.success, gap=2, margins=(CAPTION_WIDTH + 8, 0, 0, 0)),
                STRETCH,
                margins=(0, 2, 2, 0),
            )
        )

    def _number(self, name: str) -> QLineEdit:
        editor = QLineEdit(maxLength=40)
        editor.setAccessibleName(name)
        editor.setFixedWidth(64)
        editor.textEdited.connect(self.edited)
        return editor

    def fill(self, plan: Plan) -> None:
        for name in list(self.fields):
            self._drop(name)
        self._generator = plan.generator or generator_of(self._workspace.project.dataset)
        goals = {name: plan.varied[name][0] for name in _GOALS if len(plan.varied.get(name, ())) == 1}
        goals["tolerance"] = plan.tolerance
        self._goal = next((name for name, value in goals.items() if value is not None), "")
        self.threshold.setText(as_text(goals.get(self._goal)))
        for name, values in plan.varied.items():
            if not (self._goal and name in goals):
                self._put(name, values)
        self.restarts.setText(str(plan.restarts))
        self._by_folds = plan.folds is not None
        self.folds.setText(str(plan.folds or FOLDS.default))
        self.fresh.setChecked(plan.generator is not None)

    def read(self) -> Plan | None:
        """None if a value cannot be read, which is then said beside it."""
        project = self._workspace.project
        self._suit(project)
        sizes = project.start.shape.sizes
        given = {name: field.values(sizes[0], sizes[-1]) for name, field in self.fields.items()}
        varied = {name: values for name, values in given.items() if values}
        try:
            restarts = int(RESTARTS.checked(self.restarts.text()))
            folds = int(FOLDS.checked(self.folds.text())) if self._by_folds else None
            tolerance = TOLERANCE.checked(self.threshold.text()) if self._goal == "tolerance" else None
            stops = self._stops(project)
        except InputError as error:
            self.trouble.say(str(error))
            return None
        self.trouble.clear()
        plan = Plan(varied | stops, restarts, folds, tolerance)
        if self.fresh.isChecked():
            plan = replace(plan, generator=self._generator, generator_values=project.dataset.generated_with)
        return plan if all(given.values()) else None

    @property
    def first_trouble(self) -> Notice | None:
        return next(
            (one for one in (*(field.trouble for field in self.fields.values()), self.trouble) if one.text()), None
        )

    def _stops(self, project: Project) -> dict[str, tuple[Any, ...]]:
        """A chosen goal takes the place of the project's own, which would end a run first."""
        if not self._goal:
            return {}
        own = (name for name in ("stop_mse", "stop_change") if getattr(project.settings, name) is not None)
        stops: dict[str, tuple[Any, ...]] = {name: (None,) for name in own if name not in self.fields}
        if self._goal != "tolerance":
            variable = variables()[self._goal]
            if self._goal in self.fields:
                raise InputError(f"“{variable.title}” is varied above, so choose “{_GOALS[''][0]}” here.")
            if (value := variable.checked(self.threshold.text())) is None:
                raise InputError("Success needs a number to reach.")
            stops[self._goal] = (value,)
        return stops

    def _suit(self, project: Project) -> None:
        if (generator := generator_of(project.dataset)) != self._generator:
            self._generator = generator
            self.fresh.setChecked(False)
            self._drop_generated()
        rows = int((ground_of(project).parts == Part.VALIDATION).sum())
        held_out = f"Hold-out, {rows:,} rows" if rows else "None held out"
        self.validation.offer([(held_out, False), ("k-fold, with k =", True)], self._by_folds)
        self.goal.offer([(text, name) for name, (text, _) in _GOALS.items()], self._goal)
        self.folds.setVisible(self._by_folds)
        self.threshold.setVisible(bool(self._goal))
        self.fresh.setVisible(self._generator is not None)
        self.drawn.setVisible(self.fresh.isChecked())
        same = [f"{name.replace('_', ' ')} {as_text(one)}" for name, one in self._generated().items()]
        self.drawn.setText(f"Generated as your data was{', with ' * bool(same)}{', '.join(same)}.")
        self.nothing_varied.setVisible(not self.fields)

    def _generated(self) -> dict[str, Any]:
        """The values of the generator's parameters that could be varied, and are not."""
        if self._generator is None:
            return {}
        values = {**EXAMPLES[self._generator].values, **self._workspace.project.dataset.generated_with}
        free = variables(self._generator).keys() - self.fields.keys()
        return {name: one for name, one in values.items() if GENERATED + name in free}

    def _fill_menu(self, menu: QMenu) -> None:
        known = {name: one for name, one in variables(self._generator).items() if name not in self.fields}
        first = [name for name in (*_COMMON, *(one for one in known if one.startswith(GENERATED))) if name in known]
        for name in first:
            menu.addAction(menu_text(known[name].title), partial(self.vary, name))
        menu.addSeparator()
        others = menu.addMenu("Others")
        for name in (name for name in known if name not in first):
            others.addAction(menu_text(known[name].title), partial(self.vary, name))

    def vary(self, name: str) -> None:
        if name.startswith(GENERATED) and self._generator:
            self.fresh.setChecked(True)
            now = self._generated()[name.removeprefix(GENERATED)]
        else:
            now = getattr(self._workspace.project.settings, name, None)
        choices = variables(self._generator)[name].choices
        field = self._put(name, _WORTH_TRYING.get(name) or (choices if len(choices) in (2, 3) else (now,)))
        self.edited.emit()
        field.show()
        next(iter(field.ticks.values()), field.editor).setFocus()
        field.editor.selectAll()

    def _put(self, name: str, values: tuple[Any, ...]) -> VariableField:
        field = self.fields[name] = VariableField(name, variables(self._generator)[name], values)
        field.changed.connect(self.edited)
        field.removed.connect(self._remove)
        self._rows.addWidget(field)
        # A widget made later would come last for the Tab key.
        stops = [part for one in self.fields.values() for part in (one.editor, *one.ticks.values(), one.remove)]
        for earlier, later in zip([self.add, *stops], [*stops, self.add], strict=True):
            self.setTabOrder(earlier, later)
        return field

    def _remove(self, name: str) -> None:
        self._drop(name)
        self.edited.emit()

    def _drop(self, name: str) -> None:
        field = self.fields.pop(name)
        field.hide()
        field.deleteLater()

    def _drop_generated(self) -> None:
        for name in [name for name in self.fields if name.startswith(GENERATED)]:
            self._drop(name)

    def _switch_fresh_data(self, on: bool) -> None:
        if not on:
            self._drop_generated()
        self.edited.emit()

    def _choose_validation(self, by_folds: object) -> None:
        self._by_folds = bool(by_folds)
        self.edited.emit()

    def _choose_goal(self, goal: object) -> None:
        self._goal = str(goal)
        self.threshold.setText(_GOALS[self._goal][1])
        self.edited.emit()
