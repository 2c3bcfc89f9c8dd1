"""The learning settings."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy

from workbench.lessons.locks import lock_on
from workbench.ui.widgets.controls import Button, column, holding, label
from workbench.ui.widgets.setting_field import Field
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
_ONE_ROW = 440
"""The narrowest that shows the main settings whole, side by side."""


class SettingsForm(View):
    def __init__(self, workspace: Workspace, refused: Refused) -> None:
        super().__init__(workspace)
        self.fields = {
            name: Field(name, workspace, refused)
            for name in (*_MAIN, *(name for names in _MORE.values() for name in names))
        }
        self.more = Button("More", "sliders", role="framed")
        self.more.setIconSize(QSize(14, 14))
        self.more.setCheckable(True)
        self.more.setAccessibleName("More settings")
        self.more.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self._main = QGridLayout()
        self._main.setSpacing(6)
        self._arrange(in_one_row=True)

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
        self.setLayout(column(self._main, self._others))

    def resizeEvent(self, _: object) -> None:
        self.more.setFixedHeight(self.fields["rate"].editor.sizeHint().height())
        if self.is_new("rows", in_one_row := self.width() >= _ONE_ROW):
            self._arrange(in_one_row=in_one_row)

    def _arrange(self, *, in_one_row: bool) -> None:
        one_row = [(0, index, 1, 1) for index in range(5)]
        two_rows = [(0, 0, 1, 2), (0, 2, 1, 1), (1, 0, 1, 1), (1, 1, 1, 1), (1, 2, 1, 1)]
        controls = (*(self.fields[name] for name in _MAIN), self.more)
        for control, place in zip(controls, one_row if in_one_row else two_rows, strict=True):
            self._main.removeWidget(control)
            self._main.addWidget(control, *place, Qt.AlignmentFlag.AlignBottom)
        for index, share in enumerate((21, 11, 10, 11, 0) if in_one_row else (1, 1, 1, 0, 0)):
            self._main.setColumnStretch(index, share)

    def refresh(self) -> None:
        project = self.workspace.project
        if self.is_new("settings", project.settings, project.dataset.task, self.workspace.locks):
            for name, field in self.fields.items():
                needs_classes = name in ("decision", "margin") and not project.dataset.classes
                locked = self.workspace.why_locked(lock_on(name))
                field.show_value(project.settings, "A regression decides no class." * needs_classes or locked)
