"""The menu bar, and the menus that buttons share with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from workbench.project import edits, weights
from workbench.project.examples import EXAMPLES
from workbench.ui.commands import TrainingCommands, action, undo_or_redo
from workbench.ui.files import Files
from workbench.ui.help import About
from workbench.ui.preferences import Preferences
from workbench.ui.selection import DECIMALS
from workbench.ui.widgets.controls import menu_text
from workbench.ui.workspace import Workspace

_KEYS = QKeySequence.StandardKey
_THEMES = {"system": "Follow the &system's theme", "light": "&Light theme", "dark": "&Dark theme"}
_SWITCHES = {
    "shortcuts": ("&Shortcuts from every earlier layer", "shortcuts"),
    "bias": ("&Biases", "biases"),
    "share_unit": ("&One output unit for two classes", "the shared output unit"),
}


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        files: Files,
        preferences: Preferences,
        show_generators: Callable[[], None],
    ) -> None:
        self._window, self._workspace, self._files, self._preferences = window, workspace, files, preferences
        self.training = TrainingCommands(workspace)
        self._open = action(window, "&Open…", files.ask_to_open, _KEYS.Open)
        self._generate = action(window, "&Generate data…", show_generators)
        self._paste = action(window, "&Paste as new data…", files.import_clipboard, "Ctrl+Shift+V")
        self.file, self.edit, self.view, self.network, self.train = (
            window.menuBar().addMenu(title) for title in ("&File", "&Edit", "&View", "&Network", "&Train")
        )
        self._fill_file()
        stack = workspace.document.undoing
        self.undo, self.redo = stack.createUndoAction(window, "&Undo"), stack.createRedoAction(window, "&Redo")
        for command, by in ((self.undo, -1), (self.redo, 1)):
            command.triggered.disconnect()
            command.triggered.connect(lambda *_, by=by: undo_or_redo(workspace, by))
        self.undo.setShortcuts(_KEYS.Undo)
        self.redo.setShortcuts(
            list(
                {
                    keys.toString(): keys
                    for keys in (*QKeySequence.keyBindings(_KEYS.Redo), QKeySequence("Ctrl+Shift+Z"))
                }.values()
            )
        )
        self.edit.addActions([self.undo, self.redo])
        self._fill_view()
        self._fill_network()
        training = self.training
        self.train.addActions(
            [training.train, training.step_sample, training.step_epoch, training.restart, training.new_start]
        )
        self.train.addSeparator()
        self.train.addActions([training.test, training.pin])
        self.lessons = window.menuBar().addMenu("&Lessons")
        self.help = window.menuBar().addMenu("&Help")
        self.help.addAction("&About, licences and credits", lambda: About(window).show())
        self.data = QMenu(window)
        self.data.addActions([self._open, self._paste, self._generate])
        self._add_examples(self.data)

    def _fill_file(self) -> None:
        window, files = self._window, self._files
        self.file.addAction(self._open)
        self.recent = self.file.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self._add_examples(self.file.addMenu("Open &built-in data"))
        self.file.addActions([self._generate, self._paste])
        self.file.addSeparator()
        self.file.addAction(action(window, "&Save", files.save_the_work_in_hand, _KEYS.Save))
        self.file.addAction(action(window, "Save &as…", files.save_work_as, "Ctrl+Shift+S"))
        self.file.addSeparator()
        self.file.addAction(action(window, "&Quit", window.close, "Ctrl+Q"))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._preferences.recent_files:
            self.recent.addAction(
                f"{menu_text(path.name)}  ({menu_text(path.parent.name)})", partial(self._files.open, path)
            )
        if self.recent.isEmpty():
            self.recent.addAction("No file has been opened yet").setEnabled(False)

    def _add_examples(self, menu: QMenu) -> None:
        groups: dict[str, QMenu] = {}
        menu.addSeparator()
        for example in EXAMPLES.values():
            if example.group not in groups:
                groups[example.group] = menu.addMenu(menu_text(example.group))
            groups[example.group].addAction(menu_text(example.title), partial(self._files.open_example, example))

    def _fill_view(self) -> None:
        workspace, selection = self._workspace, self._workspace.selection
        self._add_choices(
            self.view,
            {False: "Show &biases w₀", True: "Show &thresholds t = −w₀"},
            lambda: selection.threshold_form,
            selection.show_thresholds,
        )
        self.view.addSeparator()
        self._add_choices(
            self.view,
            {places: f"{places} decimals" for places in DECIMALS},
            lambda: selection.decimals,
            selection.show_decimals,
        )
        self.view.addSeparator()
        self._add_choices(self.view, _THEMES, lambda: workspace.appearance.choice, workspace.appearance.choose)

    def _add_choices[T](
        self, menu: QMenu, texts: dict[T, str], current: Callable[[], T], choose: Callable[[T], None]
    ) -> None:
        group = QActionGroup(menu)
        for value, text in texts.items():
            choice = group.addAction(action(menu, text, partial(choose, value)))
            choice.setCheckable(True)
            menu.addAction(choice)
        menu.aboutToShow.connect(lambda: group.actions()[list(texts).index(current())].setChecked(True))

    def _fill_network(self) -> None:
        menu, edit = self.network, self._workspace.edit
        self._switches: dict[str, QAction] = {}
        for name, (text, _) in _SWITCHES.items():
            self._switches[name] = action(menu, text, partial(self._switch, name))
            self._switches[name].setCheckable(True)
            menu.addAction(self._switches[name])
        menu.addSeparator()
        menu.addAction("Set every weight to &0", partial(edit, "Set every weight to 0", weights.clear_weights))
        menu.addAction("&Freeze every bias", partial(edit, "Freeze every bias", weights.freeze_biases))
        menu.addSeparator()
        menu.addAction("&Read starting weights…", self._files.ask_to_read_weights)
        menu.addAction("&Write the weights…", self._files.ask_to_write_weights)
        menu.aboutToShow.connect(self._tick_switches)

    def _tick_switches(self) -> None:
        project = self._workspace.project
        for name, switch in self._switches.items():
            switch.setChecked(getattr(project.settings, name))
        two_classes = len(project.dataset.classes) == 2 and project.settings.output_activation != "softmax"
        self._switches["share_unit"].setVisible(two_classes)

    def _switch(self, name: str) -> None:
        on = not getattr(self._workspace.project.settings, name)
        change: dict[str, Any] = {name: on}
        self._workspace.edit(f"Switch {_SWITCHES[name][1]} {'on' if on else 'off'}", partial(edits.change, **change))
