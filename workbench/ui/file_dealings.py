"""Asking the user for a file, and writing one off the window's thread, whatever it holds."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from workbench.ui.jobs import Job, Progress, in_one_step
from workbench.ui.preferences import Preferences
from workbench.ui.widgets.file_dialog import FileDialog
from workbench.ui.workspace import Workspace

_BUTTONS = QMessageBox.StandardButton

Then = Callable[[], object]


def nothing() -> None:
    pass


class FileDealings(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._preferences, self._window = workspace, preferences, window

    def ask(
        self, title: str, kinds: str, chosen: Callable[[Path], object], save_as: Path | str = "", ending: str = ""
    ) -> None:
        """For a file to read or, given `save_as`, to write. `kinds` is a filter such as "CSV (*.csv)"."""
        self._dialog(title, kinds).ask(chosen, save_as, ending)

    def ask_for_several(self, title: str, kinds: str, chosen: Callable[[list[Path]], object]) -> None:
        self._dialog(title, kinds).ask_for_several(chosen)

    def ask_for_folder(self, title: str, chosen: Callable[[Path], object]) -> None:
        self._dialog(title, "").ask_for_folder(chosen)

    def _dialog(self, title: str, kinds: str) -> FileDialog:
        return FileDialog(self._window, title, kinds, next(iter(self._preferences.recent_files), None))

    @staticmethod
    def name_for(title: str, ending: str) -> str:
        """A file name that every system allows."""
        return (" ".join(re.sub(r'[<>:"/\\|?*.\x00-\x1f]', " ", title).split())[:80] or "untitled") + ending

    def ask_to_save(self, question: str, save: Callable[[Then], object], then: Then) -> None:
        self._workspace.runner.pause()
        buttons = _BUTTONS.Save | _BUTTONS.Discard | _BUTTONS.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", "", buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(question)
        box.setDefaultButton(_BUTTONS.Save)
        box.button(_BUTTONS.Discard).setText("&Don't save")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.finished.connect(
            lambda answer: save(then) if answer == _BUTTONS.Save else then() if answer == _BUTTONS.Discard else None
        )
        box.open()

    def write(
        self, path: Path, write: Then, note: Then = nothing, then: Then = nothing, *, remember: bool = False
    ) -> None:
        def done(_: object) -> None:
            if remember:
                self.remember(path)
            note()
            self._workspace.say(f"Saved {path}.")
            then()

        def failed(error: Exception) -> None:
            self._workspace.say("")
            self._workspace.refuse(error)

        self._workspace.say(f"Saving {path.name}…")
        self._workspace.saving.submit(Job(in_one_step(write), done, failed))

    def write_slowly[T](self, write: Callable[[T, Path, Progress], None], content: T, path: Path) -> None:
        """With progress, and a Cancel that leaves the file as it was."""
        work = partial(write, content, path, progress := Progress())
        self._workspace.work_slowly(
            f"Write {path.name}", work, lambda _: self._workspace.say(f"Saved {path}."), progress=progress
        )

    def after_saving(self, then: Then) -> None:
        """Once whatever is being written is on disk."""

        def go_on(_: object = None) -> None:
            then()

        self._workspace.saving.submit(Job(in_one_step(nothing), go_on)) if self._workspace.saving.busy else go_on()

    def remember(self, path: Path) -> None:
        self._preferences.note_file(path)
