"""The learning settings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea

from workbench.lessons.locks import lock_on
from workbench.ui.widgets.controls import Button, column, holding, label, row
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


class SettingsForm(View):
    def __init__(self, workspace: Workspace, refused: Refused) -> None:
        super().__init__(workspace)
        self.fields = {
            name: Field(name, workspace, refused)
            for name in (*_MAIN, *(name for names in _MORE.values() for name in names))
        }
        self.more = Button("More", "sliders", role="framed")
        self.more.setCheckable(True)
        self.more.setAccessibleName("More settings")
        main = row(*(self.fields[name] for name in _MAIN), self.more, gap=6)
        main.setAlignment(self.more, Qt.AlignmentFlag.AlignBottom)
        for index, share in enumerate((19, 11, 10, 12)):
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

    def resizeEvent(self, _: object) -> None:
        styles = Qt.ToolButtonStyle
        is_roomy = self.width() >= 420
        self.more.setToolButtonStyle(styles.ToolButtonTextBesideIcon if is_roomy else styles.ToolButtonTextOnly)

    def refresh(self) -> None:
        project = self.workspace.project
        if self.is_new("settings", project.settings, project.dataset.task, self.workspace.locks):
            for name, field in self.fields.items():
                needs_classes = name in ("decision", "margin") and not project.dataset.classes
                locked = self.workspace.why_locked(lock_on(name))
                field.show_value(project.settings, "A regression decides no class." * needs_classes or locked)
