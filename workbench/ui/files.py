"""Opening and saving. What was open stays if a file cannot be used, and unsaved work is asked about."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workbench import api
from workbench.data.dataset import Dataset
from workbench.formats.dataset_csv import write_dataset
from workbench.formats.project_file import ENDING, is_project_file, open_project, save_project
from workbench.formats.sources import Pasted, Source
from workbench.formats.weights_file import read_weights, write_weights
from workbench.learning.suggest import is_truth_table
from workbench.lessons.endings import HAND_IN, LESSON, is_hand_in, is_lesson
from workbench.project import weights
from workbench.project.examples import Example
from workbench.project.project import Project
from workbench.ui.document import Home
from workbench.ui.file_dealings import FileDealings, nothing
from workbench.ui.file_dealings import Then as Then
from workbench.ui.importing.importer import Importer
from workbench.ui.preferences import Preferences
from workbench.ui.widgets.file_dialog import DATA_ENDINGS, DATA_FILES
from workbench.ui.workspace import Workspace

_OPENS = f"Projects, labs and data (*{ENDING} *{LESSON} *{HAND_IN} {DATA_ENDINGS});;All files (*)"
_PROJECTS, _WEIGHTS = f"Projects (*{ENDING})", "Weights (*.json)"


class Files(FileDealings):
    lesson_chosen = Signal(object)
    """The path of a lesson or a hand-in."""

    def __init__(self, workspace: Workspace, preferences: Preferences, window: QWidget) -> None:
        super().__init__(workspace, preferences, window)
        self._document = workspace.document
        self._importer = Importer(workspace, window)
        self._importer.imported.connect(self._open_data)
        self.save_instead: Callable[[], bool] = lambda: False
        """Saves a lab or a hand-in, if that is what the user is working on."""
        self.save_as_instead: Callable[[], bool] = lambda: False

    @property
    def title(self) -> str:
        return self._document.home.title(self._workspace.project)

    def ask_to_open(self) -> None:
        self.ask_for_several("Open a project or data files", _OPENS, self.open_many)

    def ask_to_import(self) -> None:
        self.ask_for_several("Import a data file, or one for each class", DATA_FILES, self.open_many)

    def open(self, source: str | Path) -> None:
        """A project, a data file, or a built-in set's name.

        A `Path` was picked in the window, and its data is previewed. A string was typed on the command line, and its
        data is previewed only if it cannot be read.
        """
        path = Path(source).absolute()
        if example := api.example_named(source):
            self.open_example(example)
        elif is_project_file(path):
            self._open_project(path)
        elif is_lesson(path) or is_hand_in(path):
            self.lesson_chosen.emit(path)
        elif isinstance(source, Path) and path.is_file():
            self._importer.preview([path])
        else:
            self._importer.read_at_once(source)

    def open_many(self, paths: Sequence[Path]) -> None:
        """Several data files make one data set."""
        if len(paths) == 1:
            self.open(Path(paths[0]))
        elif any(is_project_file(path) or is_lesson(path) or is_hand_in(path) for path in paths):
            self._workspace.refused.emit("A project or a lab opens by itself. Only data files can be opened together.")
        elif paths:
            self._importer.preview([path.absolute() for path in paths])

    def import_clipboard(self) -> None:
        """Copied cells, or copied files."""
        clipboard = QGuiApplication.clipboard()
        urls = content.urls() if (content := clipboard.mimeData()) else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_many(paths)
        elif (text := clipboard.text()) and not text.isspace():
            self._importer.preview([Pasted(text)])
        else:
            self._workspace.refused.emit("The clipboard holds no table. Copy some cells from a spreadsheet first.")

    def _open_project(self, path: Path) -> None:
        def read() -> tuple[Project, Home]:
            written = _written_ns(path)
            return (project := open_project(path)), Home(project, path, written)

        self.replace_project(f"Open {path.name}", read, partial(self._preferences.note_file, path))

    def _open_data(self, sources: Sequence[Source], dataset: Dataset) -> None:
        def remember() -> None:
            if len(sources) == 1 and isinstance(sources[0], Path):
                self._preferences.note_file(sources[0])

        self.replace_project(
            f"Open {dataset.name}", lambda: ((project := api.set_up(dataset)), Home(project)), remember
        )

    def ask_to_export_data(self) -> None:
        def write(path: Path) -> None:
            self.write_slowly(write_dataset, self._workspace.project.dataset, path)

        name = f"{Path(self._workspace.project.dataset.name).stem} (exported).csv"
        self.ask("Export the data", "CSV (*.csv)", write, save_as=name, ending=".csv")

    def open_example(self, example: Example) -> None:
        self.replace_project(f"Open {example.title}", lambda: ((project := example.project()), Home(project)))

    def replace_project(self, name: str, read: Callable[[], tuple[Project, Home]], then: Then = nothing) -> None:
        def arrive(opened: tuple[Project, Home]) -> None:
            def put() -> None:
                self._workspace.open(name, *opened)
                then()

            # Undo brings the rest back, so going from one data set to the next need not be interrupted.
            project = self._workspace.project
            is_quiz = project.dataset.built_in and is_truth_table(project.dataset)
            home = self._document.home
            is_edited = home.saved is None or project.dataset is not home.saved.dataset
            has_results = bool(project.notebook.experiments or project.notebook.pins)
            precious = home.path is not None or is_edited or has_results or (project.own_weights and not is_quiz)
            self._ask_to_save(put) if precious and self._document.has_unsaved_work else put()

        if reason := self._workspace.why_locked("data"):
            self._workspace.refused.emit(f"{reason} Close the lesson to open other data.")
        else:
            self._workspace.work_slowly(name, read, arrive)

    def before_closing(self, close: Then) -> None:
        """Calls `close` once nothing more would be lost, or never."""
        self.after_saving(lambda: self._ask_to_save(close) if self._document.has_unsaved_work else close())

    def save_the_work_in_hand(self) -> None:
        """The lab or the hand-in, or the project. A project with a file of its own is saved either way."""
        if not self.save_instead() or self._document.home.path:
            self.save()

    def save_work_as(self) -> None:
        """A student in a lab means the hand-in: a project would have none of their answers."""
        if not self.save_as_instead():
            self.save_as()

    def save(self, then: Then = nothing) -> None:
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

    def save_as(self, then: Then = nothing) -> None:
        name = self._document.home.path or Path(self.title).stem + ENDING
        self.ask("Save the project", _PROJECTS, partial(self._save_to, then=then), save_as=name, ending=ENDING)

    def ask_to_read_weights(self) -> None:
        def read(path: Path) -> None:
            self._workspace.edit_slowly("Read weights", lambda: partial(weights.load_weights, given=read_weights(path)))

        self.ask("Read starting weights", _WEIGHTS, read)

    def ask_to_write_weights(self) -> None:
        def write(path: Path) -> None:
            self.write_slowly(write_weights, self._workspace.project.network.matrices, path)

        self.ask("Write the weights", _WEIGHTS, write, save_as="weights.json", ending=".json")

    def _save_to(self, path: Path, then: Then) -> None:
        project, home = self._workspace.project, self._document.home
        if not is_project_file(path):  # or it could replace the data file, and would not open as a project
            self._workspace.refused.emit(f"A project's name must end in {ENDING}, so {path.name} was not written.")
            return

        def saved() -> None:
            home.saved, home.path, home.written_ns = project, path, _written_ns(path)

        self.write(path, partial(save_project, project, path), saved, then, remember=True)

    def _ask_to_save(self, then: Then) -> None:
        self.ask_to_save(f"Save your work on “{self.title}” first?", self.save, then)


def _written_ns(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
