"""A field for one setting, made from the setting's own declaration."""

from functools import partial
from typing import Any

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.learning import settings as declared
from workbench.learning.settings import Settings
from workbench.project import edits
from workbench.project.wording import RULE_NAMES
from workbench.ui.document import Edit
from workbench.ui.theme import font
from workbench.ui.widgets.controls import STRETCH, Choice, ShortLabel, column, row, tip
from workbench.ui.widgets.explanation import explain_button
from workbench.ui.workspace import Refused, Workspace

_CAPTIONS = {"split": ("Train, validate, test %", "Split %"), "split_seed": ("Split seed", "Seed")}
"""In full, and briefly."""


def change_setting(workspace: Workspace, refused: Refused, name: str, value: Any) -> None:
    step, project = f"Change {declared.title(name).lower()}", workspace.project
    if name == "rule":
        if value != project.settings.rule:
            workspace.edit(f"Use {RULE_NAMES[str(value)]}", partial(edits.use_rule, rule=str(value)), refused)
    elif name in edits.DATA_SETTINGS:
        if name != "scale" and workspace.left_a_detour(refused):
            return

        def prepare() -> Edit:
            return partial(edits.use_samples, samples=edits.resampled(project, **{name: value}), **{name: value})

        workspace.edit_slowly(step, prepare, refused)
    else:
        workspace.edit(step, partial(edits.change, **{name: value}), refused)


class Field(QWidget):
    def __init__(self, name: str, workspace: Workspace, refused: Refused) -> None:
        super().__init__()
        self._name, self._workspace, self._refused = name, workspace, refused
        self.editor: Choice | QLineEdit
        if declared.choices(name):
            self.editor = Choice(declared.title(name), self._take)
            self.editor.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        else:
            self.editor = QLineEdit()
            self.editor.setAccessibleName(declared.title(name))
            self.editor.editingFinished.connect(self._take_typed)
        self.editor.setMinimumWidth(44)
        caption = ShortLabel("caption")
        caption.set_text(*_CAPTIONS.get(name, (declared.title(name),)))
        self.explain = explain_button(self, name)
        caption.setMaximumWidth(QFontMetrics(font(12)).horizontalAdvance(caption.text()) + 3)
        heading = row(caption, self.explain, STRETCH, gap=0)
        heading.setStretch(0, 1000)  # all that it can take, so that the ? is beside its own caption
        self.setLayout(column(heading, self.editor, gap=2))

    def show_value(self, settings: Settings, why_unused: str = "") -> None:
        name, value = self._name, getattr(settings, self._name)
        why_unused = why_unused or settings.why_unused(name)
        self.editor.setEnabled(not why_unused)
        self.setToolTip(tip(why_unused or declared.description(name)))
        if isinstance(self.editor, Choice):
            self.editor.offer([(RULE_NAMES.get(one, one), one) for one in declared.choices(name)], value)
        elif not self.editor.isModified():
            self.editor.setText(declared.as_text(value).replace(",", ", "))
            self.editor.setCursorPosition(0)

    def _take(self, value: object) -> None:
        self.show_value(self._workspace.project.settings)  # until the edit has been accepted
        change_setting(self._workspace, self._refused, self._name, value)

    def _take_typed(self) -> None:
        if isinstance(self.editor, QLineEdit) and self.editor.isModified():
            self.editor.setModified(False)
            self._take(self.editor.text())
            if self.editor.hasFocus():
                self.editor.clearFocus()  # so that Space trains again
