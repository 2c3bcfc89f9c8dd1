"""The main window: wiring only."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QTabWidget

from workbench.project.project import Project
from workbench.ui import opening
from workbench.ui.commands import TrainingCommands, action
from workbench.ui.data_notes import DataNotes
from workbench.ui.designer.panel import Designer
from workbench.ui.status import Status
from workbench.ui.training.tab import TrainingTab
from workbench.ui.transport import Transport
from workbench.ui.widgets.controls import GAP, column, holding, icon
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_KEYS = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self.setWindowTitle("Neural Workbench")
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setMinimumSize(1000, 560)  # fixed, so that no notice or panel ever makes the window grow
        self.workspace = workspace = Workspace(project, self)
        self.commands = TrainingCommands(workspace)
        self.refusal = Notice("error", closable=True)
        workspace.refused.connect(self.refusal.say)
        workspace.document.edited.connect(self.refusal.clear)
        self.data_notes = DataNotes(workspace)
        self._open = action(self, "&Open a data file…", partial(opening.ask_for_data, workspace, self), _KEYS.Open)
        self._about_data = action(self, "&About this data, and its target", self.data_notes.show)

        self.transport = Transport(workspace, self.commands, self._data_menu())
        self.designer, self.training = Designer(workspace), TrainingTab(workspace)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.training, "Training")
        self.status = Status(workspace)
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=GAP)
        self.splitter.addWidget(self.designer)
        self.splitter.addWidget(self.tabs)
        self.splitter.setSizes([3500, 6500])

        body = column(self.refusal, self.data_notes, self.splitter, margins=(GAP,) * 4)
        body.setStretchFactor(self.splitter, 1)
        whole = column(self.transport, body, self.status, gap=0)
        whole.setStretch(1, 1)
        self.setCentralWidget(holding(whole))
        self._add_menus()
        self.setFocus()

    def _data_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addActions([self._open, self._about_data])
        opening.add_examples(menu, self.workspace)
        return menu

    def _add_menus(self) -> None:
        bar, workspace, commands = self.menuBar(), self.workspace, self.commands
        file = bar.addMenu("&File")
        file.addAction(self._open)
        opening.add_examples(file.addMenu("Open &built-in data"), workspace)
        file.addSeparator()
        file.addAction(action(self, "&Quit", self.close, "Ctrl+Q"))

        undo_stack = workspace.document.undo_stack
        self.undo, self.redo = (
            undo_stack.createUndoAction(self, "&Undo"),
            undo_stack.createRedoAction(self, "&Redo"),
        )
        self.undo.setShortcuts(_KEYS.Undo)
        self.redo.setShortcuts(_KEYS.Redo)
        bar.addMenu("&Edit").addActions([self.undo, self.redo])

        view, themes = bar.addMenu("&View"), QActionGroup(self)
        view.addAction(self._about_data)
        view.addSeparator()
        for choice, text in (
            ("system", "Follow the &system's theme"),
            ("light", "&Light theme"),
            ("dark", "&Dark theme"),
        ):
            theme = themes.addAction(action(self, text, partial(workspace.appearance.choose, choice)))
            theme.setCheckable(True)
            theme.setChecked(choice == workspace.appearance.choice)
            view.addAction(theme)

        train = bar.addMenu("&Train")
        train.addActions(
            [commands.train, commands.step_sample, commands.step_epoch, commands.restart, commands.new_start]
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(files) == 1:
            opening.open_data(self.workspace, files[0])
        else:
            self.refusal.say("Drop one file at a time.")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()  # a file being read is waited for out of sight
        self.workspace.close()
        event.accept()
