"""The learning settings. Each field is made from the setting's own declaration."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from workbench.learning import settings as declared
from workbench.learning.settings import Settings
from workbench.project import edits
from workbench.project.wording import RULE_NAMES
from workbench.ui.document import Edit
from workbench.ui.widgets.controls import Button, Choice, ShortLabel, column, holding, label, row, tip
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Refused, Workspace

_MAIN = ("rule", "rate", "batch", "epochs")
_MORE = {
    "Steps": ("momentum", "l2", "decay", "decay_rate", "loss", "order", "batch_gradient"),
    "Stopping": ("stop_mse", "stop_change", "patience"),
    "Deciding the class": ("decision", "margin"),
    "Starting": ("start", "start_range", "seed"),
    "Data": ("split", "split_seed", "scale"),
}
_COLUMNS = 3


class SettingsForm(View):
    def __init__(self, workspace: Workspace, refused: Refused) -> None:
        super().__init__(workspace)
        self._refused = refused
        self.fields = {
            name: Field(name, self) for name in (*_MAIN, *(name for names in _MORE.values() for name in names))
        }
        self.more = Button("More", "sliders", role="framed")
        self.more.setCheckable(True)
        self.more.setAccessibleName("More settings")
        main = row(*(self.fields[name] for name in _MAIN), self.more, gap=6)
        main.setAlignment(self.more, Qt.AlignmentFlag.AlignBottom)
        for index, share in enumerate((9, 5, 4, 6)):
            main.setStretch(index, share)

        grid = QGridLayout()
        grid.setSpacing(6)
        grid.setContentsMargins(0, 0, 4, 0)
        for heading, names in _MORE.items():
            top = grid.rowCount()
            grid.addWidget(label(heading, "title"), top, 0, 1, _COLUMNS)
            for index, name in enumerate(names):
                grid.addWidget(self.fields[name], top + 1 + index // _COLUMNS, index % _COLUMNS)
                grid.setColumnStretch(index % _COLUMNS, 1)
        self._others = QScrollArea(widgetResizable=True)
        self._others.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._others.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._others.setWidget(holding(grid))
        self._others.viewport().setObjectName("plain")
        self._others.setFixedHeight(200)
        self._others.hide()
        self.more.toggled.connect(self._others.setVisible)
        self.setLayout(column(main, self._others))

    def refresh(self) -> None:
        project = self.workspace.project
        if self.is_new("settings", project.settings, project.targets):
            for name, field in self.fields.items():
                needs_classes = name in ("decision", "margin") and not project.dataset.classes
                field.show_value(project.settings, "A regression decides no class." * needs_classes)

    def take(self, name: str, value: Any) -> None:
        workspace, step = self.workspace, f"Change {declared.title(name).lower()}"
        self.fields[name].show_value(workspace.project.settings)  # until the edit has been accepted
        if name == "rule":
            if value != workspace.project.settings.rule:
                workspace.edit(f"Use {RULE_NAMES[str(value)]}", partial(edits.use_rule, rule=str(value)), self._refused)
        elif name in edits.DATA_SETTINGS:
            project = workspace.project

            def prepare() -> Edit:
                return partial(edits.use_samples, samples=edits.resampled(project, **{name: value}), **{name: value})

            workspace.edit_slowly(step, prepare, self._refused)
        else:
            workspace.edit(step, partial(edits.change, **{name: value}), self._refused)


class Field(QWidget):
    def __init__(self, name: str, form: SettingsForm) -> None:
        super().__init__()
        self._name, self._form = name, form
        self.editor: Choice | QLineEdit
        if declared.choices(name):
            self.editor = Choice(declared.title(name), partial(form.take, name))
            self.editor.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        else:
            self.editor = QLineEdit()
            self.editor.setAccessibleName(declared.title(name))
            self.editor.editingFinished.connect(self._take_typed)
        self.editor.setMinimumWidth(44)
        caption = ShortLabel("caption")
        caption.set_text("Train, validate, test %" if name == "split" else declared.title(name))
        self.setLayout(column(caption, self.editor, gap=2))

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

    def _take_typed(self) -> None:
        if isinstance(self.editor, QLineEdit) and self.editor.isModified():
            self.editor.setModified(False)
            self._form.take(self._name, self.editor.text())
            if self.editor.hasFocus():
                self.editor.clearFocus()  # so that Space trains again
