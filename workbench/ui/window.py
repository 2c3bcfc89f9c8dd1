"""The main window: wiring only."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from workbench.project.project import Project
from workbench.ui.designer.panel import Designer
from workbench.ui.exporting.cover import Cover
from workbench.ui.exporting.menus import Exports
from workbench.ui.files import Files
from workbench.ui.hall.controls import Hall
from workbench.ui.lessons.panel import LessonPanel
from workbench.ui.manual.commands import HelpCommands
from workbench.ui.menus import Menus
from workbench.ui.preferences import Preferences
from workbench.ui.recovery import Recovery
from workbench.ui.status import Status
from workbench.ui.tabs import Tabs
from workbench.ui.transport import Transport
from workbench.ui.widgets.controls import GAP, column, holding, icon
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

if TYPE_CHECKING:
    from workbench.ui.credit.tab import CreditTab
    from workbench.ui.data.tab import DataTab
    from workbench.ui.decisions.tab import DecisionsTab
    from workbench.ui.design.tab import DesignTab
    from workbench.ui.experiments.tab import ExperimentsTab


class Window(QMainWindow):
    def __init__(self, project: Project, own_folder: Path | None) -> None:
        """Preferences and autosaves go to `own_folder`."""
        super().__init__()
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setMinimumSize(1000, 560)  # fixed, so that no notice or panel ever makes the window grow
        self._may_close = False
        self._preferences = Preferences(own_folder)
        self.workspace = workspace = Workspace(project, self, self._preferences.get("theme", "system"))
        self.files = Files(workspace, self._preferences, self)
        self.recovery = Recovery(workspace, self.files, own_folder)
        self.refusal = Notice("error", closable=True)
        self.menus = Menus(self, workspace, self.files, self._preferences, self._show_generators)
        self.exports = Exports(self, workspace, self.files, self.menus.file)

        self.transport, self.status = Transport(workspace, self.menus.training, self.menus.data), Status(workspace)
        self.designer, self.tabs = Designer(workspace), Tabs(workspace, self.files)
        self.training, self.show_tab = self.tabs.training, self.tabs.show_tab
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=GAP)
        self.splitter.addWidget(self.designer)
        self.splitter.addWidget(self.tabs)
        self.splitter.setSizes([3500, 6500])
        self.lessons = LessonPanel(workspace, self.files, self.tabs, own_folder, self.exports.report)
        self.lessons.fill(self.menus.lessons)
        self.splitter.addWidget(self.lessons)
        self.exports.cover = self._cover
        body = column(self.recovery, self.refusal, self.splitter, margins=(GAP,) * 4)
        body.setStretchFactor(self.splitter, 1)
        whole = column(self.transport, body, self.status, gap=0)
        whole.setStretch(1, 1)
        self.setCentralWidget(holding(whole))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click on the ground ends any typing
        self.hall = Hall(self, self.splitter, workspace, self.menus.view, self._turn)
        self.help = HelpCommands(self, workspace.appearance, self.menus.help, self.menus.network, self.tabs)

        workspace.refused.connect(self.refusal.say)
        workspace.document.edited.connect(self.refusal.clear)
        workspace.selection.inspected.connect(self._show_design)
        workspace.changed.connect(self._entitle)
        workspace.appearance.changed.connect(self._remember_theme)
        self._entitle()
        self._restore_layout()
        self.setFocus()

    @property
    def data(self) -> DataTab:
        return self.tabs.data.made

    @property
    def design(self) -> DesignTab:
        return self.tabs.design.made

    @property
    def decisions(self) -> DecisionsTab:
        return self.tabs.decisions.made

    @property
    def credit(self) -> CreditTab:
        return self.tabs.credit.made

    @property
    def experiments(self) -> ExperimentsTab:
        return self.tabs.experiments.made

    def _cover(self) -> Cover:
        attempt = self.lessons.attempt
        return Cover(attempt.lesson.title, attempt.student, attempt.written_out()) if attempt else Cover()

    def _turn(self, by: int) -> bool:
        """For the clicker: the phases in sight, and past their ends the lesson. Says whether either was there."""
        phases = self.credit.phases_in_sight if self.tabs.credit.isVisible() else None
        if not (phases and phases.go(by)) and self.lessons.is_open:
            self.lessons.turn(by)
        return phases is not None or self.lessons.is_open

    def _show_design(self) -> None:
        self.show_tab("Design")

    def _show_generators(self) -> None:
        self.show_tab("Data")
        self.data.show_generators()

    def _entitle(self) -> None:
        self.setWindowTitle(f"{'• ' * self.workspace.document.has_unsaved_work}{self.files.title} – Neural Workbench")

    def _restore_layout(self) -> None:
        self.splitter.restoreState(self._preferences.get("splitter", QByteArray()))
        self.designer.form.more.setChecked(self._preferences.get("settings", "main") == "all")
        if self.restoreGeometry(self._preferences.get("geometry", QByteArray())):
            return
        room = self.screen().availableGeometry().size()
        self.resize((room * 5 / 6).expandedTo(QSize(1366, 768)).boundedTo(room))
        if room.height() <= 800:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember_layout(self) -> None:
        self._preferences.set("geometry", self.saveGeometry())
        self._preferences.set("splitter", self.splitter.saveState())
        self._preferences.set("settings", "all" if self.designer.form.more.isChecked() else "main")

    def _remember_theme(self) -> None:
        self._preferences.set("theme", self.workspace.appearance.choice)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.files.open_many(paths)

    def close_unasked(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self.lessons.is_in_use:
            event.ignore()
            self.lessons.close_all(lambda: QTimer.singleShot(0, self, self.close))
            return
        if not self._may_close and (self.workspace.document.has_unsaved_work or self.workspace.saving.busy):
            event.ignore()
            self.files.before_closing(lambda: QTimer.singleShot(0, self, self.close_unasked))
            return
        self.hall.close()
        self._remember_layout()
        self.workspace.close()
        self.recovery.finish()
        event.accept()
