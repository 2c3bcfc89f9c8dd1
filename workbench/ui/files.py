"""Opening and saving. What was open stays if a file cannot be used, and unsaved work is asked about."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from workbench import api
from workbench.formats.project_file import ENDING, is_project_file, open_project, save_project
from workbench.formats.weights_file import read_weights, write_weights
from workbench.learning.suggest import is_truth_table
from workbench.project import weights
from workbench.project.examples import Example
from workbench.project.project import Project
from workbench.ui.document import Home
from workbench.ui.jobs import Job, in_one_step
from workbench.ui.preferences import Preferences
from workbench.ui.workspace import Workspace

_OPENS = f"Projects and data (*{ENDING} *.csv *.tsv *.txt *.data *.dat *.tab *.tra *.tes);;All files (*)"
_PROJECTS, _WEIGHTS = f"Projects (*{ENDING})", "Weights (*.json)"
_BUTTONS = QMessageBox.StandardButton

Then = Callable[[], object]


def _nothing() -> None:
    pass


class Files(QObject):
    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._document = workspace, workspace.document
        self._preferences, self._window = preferences, window

    @property
    def title(self) -> str:
        path = self._document.home.path
        return path.name if path else self._workspace.project.dataset.name

    def ask_to_open(self) -> None:
        self._ask("Open a project or a data file", _OPENS, self.open)

    def open(self, source: str | Path) -> None:
        """A project, a data file, or a built-in set's name."""
        if example := api.example_named(source):
            self.open_example(example)
            return
        path = Path(source).absolute()

        def read() -> tuple[Project, Home]:
            if not is_project_file(path):
                return (project := api.set_up(source)), Home(project)
            written = _written_ns(path)
            return (project := open_project(path)), Home(project, path, written)

        self.replace_project(f"Open {path.name}", read, partial(self._preferences.note_file, path))

    def open_example(self, example: Example) -> None:
        self.replace_project(f"Open {example.title}", lambda: ((project := example.project()), Home(project)))

    def replace_project(self, name: str, read: Callable[[], tuple[Project, Home]], then: Then = _nothing) -> None:
        def arrive(opened: tuple[Project, Home]) -> None:
            def put() -> None:
                self._workspace.open(name, *opened)
                then()

            # Undo brings the rest back, so going from one data set to the next need not be interrupted.
            project = self._workspace.project
            is_quiz = project.dataset.built_in and is_truth_table(project.dataset)
            precious = self._document.home.path is not None or (project.own_weights and not is_quiz)
            self._ask_to_save(put) if precious and self._document.has_unsaved_work else put()

        self._workspace.work_slowly(name, read, arrive)

    def before_closing(self, close: Then) -> None:
        """Calls `close` once nothing more would be lost, or never."""
        if self._workspace.saving.busy:
            self._workspace.saving.submit(Job(in_one_step(_nothing), lambda _: self._close_now(close)))
        else:
            self._close_now(close)

    def _close_now(self, close: Then) -> None:
        self._ask_to_save(close) if self._document.has_unsaved_work else close()

    def save(self, then: Then = _nothing) -> None:
        home = self._document.home
        if home.path is None:
            self.save_as(then)
        elif _written_ns(home.path) in (None, home.written_ns) or self._workspace.saving.busy:
            self._save_to(home.path, then)
        else:
            self._workspace.refused.emit(
                f"{home.path.name} has been changed outside this window. Choose where to save."
            )
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        name = self._document.home.path or Path(self.title).stem + ENDING
        self._ask("Save the project", _PROJECTS, partial(self._save_to, then=then), save_as=name, ending=ENDING)

    def ask_to_read_weights(self) -> None:
        def read(path: Path) -> None:
            self._workspace.edit_slowly("Read weights", lambda: partial(weights.load_weights, given=read_weights(path)))

        self._ask("Read starting weights", _WEIGHTS, read)

    def ask_to_write_weights(self) -> None:
        def write(path: Path) -> None:
            network = self._workspace.project.network
            self._write(path, lambda: write_weights(network.matrices, path))

        self._ask("Write the weights", _WEIGHTS, write, save_as="weights.json", ending=".json")

    def _save_to(self, path: Path, then: Then) -> None:
        project, home = self._workspace.project, self._document.home
        if not is_project_file(path):  # or it could replace the data file, and would not open as a project
            self._workspace.refused.emit(f"A project's name must end in {ENDING}, so {path.name} was not written.")
            return

        def saved() -> None:
            home.saved, home.path, home.written_ns = project, path, _written_ns(path)
            self._preferences.note_file(path)

        self._write(path, partial(save_project, project, path), saved, then)

    def _write(self, path: Path, write: Then, note: Then = _nothing, then: Then = _nothing) -> None:
        def done(_: object) -> None:
            note()
            self._workspace.say(f"Saved {path}.")
            then()

        def failed(error: Exception) -> None:
            self._workspace.say("")
            self._workspace.refuse(error)

        self._workspace.say(f"Saving {path.name}…")
        self._workspace.saving.submit(Job(in_one_step(write), done, failed))

    def _ask_to_save(self, then: Then) -> None:
        self._workspace.runner.pause()
        buttons = _BUTTONS.Save | _BUTTONS.Discard | _BUTTONS.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", "", buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save your work on “{self.title}” first?")
        box.setDefaultButton(_BUTTONS.Save)
        box.button(_BUTTONS.Discard).setText("&Don't save")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.finished.connect(
            lambda answer: (
                self.save(then) if answer == _BUTTONS.Save else then() if answer == _BUTTONS.Discard else None
            )
        )
        box.open()

    def _ask(
        self, title: str, kinds: str, chosen: Callable[[Path], object], save_as: Path | str = "", ending: str = ""
    ) -> None:
        recent = self._preferences.recent_files
        dialog = QFileDialog(self._window, title, str(recent[0].parent) if recent else "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(ending)
            dialog.selectFile(str(save_as))
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: chosen(Path(name)))
        dialog.open()


def _written_ns(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
