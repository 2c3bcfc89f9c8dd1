"""The answers to a whole file of samples, and saving them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QFormLayout, QProgressBar

from workbench.formats.new_samples import read_new_samples
from workbench.formats.predictions import doubts, write_predictions
from workbench.formats.readers.grid import Dialect, Grid
from workbench.formats.tables.table import Table as ReadTable
from workbench.ui.decisions.trying.file_answers import Answered, AnswersModel, OpenFile, answer_file, inputs_of
from workbench.ui.decisions.trying.given import Given
from workbench.ui.decisions.trying.invitation import invitation
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.files import Files
from workbench.ui.importing.dialect_fields import DialectFields
from workbench.ui.jobs import Progress
from workbench.ui.slices import Sliced
from workbench.ui.widgets.controls import Button, ShortLabel, column, holding, row, shortened
from workbench.ui.widgets.file_dialog import DATA_FILES
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.table import Table
from workbench.ui.workspace import Workspace


class FileTrial(Way):
    def __init__(self, workspace: Workspace, trial: Trial, files: Files) -> None:
        super().__init__(workspace, trial)
        self._files = files
        self.file: OpenFile | None = None
        self._path: Path | None = None
        """The file last asked for, which may have been refused."""
        self._work = Sliced(workspace.scoring, self._show, self)
        self._work.changed.connect(self.refresh_soon)
        self.notes, self.refusal = Notice("note"), Notice("error", closable=True)
        self.name, self.summary, self.table = ShortLabel("title"), ShortLabel("caption"), Table()
        self.model = AnswersModel(self.table)
        self.table.setModel(self.model)
        self.table.setAccessibleName("Answers to the file's rows")
        self.table.selectionModel().currentRowChanged.connect(self._try_row)
        self.table.clicked.connect(self._try_row)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Answering")
        self.open = Button("Open a file…", "", self.ask_to_open, "framed")
        self.another = Button("Open…", "import", self.ask_to_open, "quiet")
        self.save = Button("Save predictions…", "export", self.ask_to_save, "quiet")
        self.read_as = Button("Read as", role="quiet")
        self.read_as.setCheckable(True)
        self.read_as.setAccessibleDescription("The file's sheet, separator and header row")
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=4)
        form.setContentsMargins(0, 0, 0, 4)
        self.dialect, self._options = DialectFields(form, self._read), holding(form)
        self._options.hide()
        self.read_as.toggled.connect(self._options.setVisible)
        self._top = holding(top := row(self.name, self.read_as, self.another, self.save, gap=2))
        bottom = row(self.summary, self.progress)
        for box, shares in ((top, (1,)), (bottom, (3, 1))):
            for index, share in enumerate(shares):
                box.setStretch(index, share)
        self._working = holding(column(self.notes, self.table, bottom, gap=4))
        self._empty = invitation(
            "Open a file with the same inputs as this data, to see the answer to each row and save them all. "
            "It needs no labels, and is not added to the data.",
            self.open,
        )
        whole = column(self._top, self._options, self.refusal, self._working, self._empty, gap=4)
        whole.setStretchFactor(self._working, 1)
        whole.setStretchFactor(self._empty, 1)
        self.setLayout(whole)

    def ask_to_open(self) -> None:
        self._files.ask("Open samples to answer", DATA_FILES, self.open_file)

    def open_file(self, path: Path) -> None:
        self._path = path
        self.dialect.forget()
        self.read_as.setChecked(False)
        self._read(Dialect())

    def _read(self, dialect: Dialect) -> None:
        samples, progress, path = self.workspace.project.samples, Progress(), self._path
        seen: list[Grid | ReadTable] = []
        assert path

        def read() -> OpenFile:
            names = [one.name for one in samples.dataset.given]
            found = read_new_samples(path, samples, dialect, progress, seen.append)
            return OpenFile(path, inputs_of(samples.dataset), names, *found)

        def end(file: OpenFile | None, refusal: str = "") -> None:
            found, sheets = (seen[-1].dialect, seen[-1].sheets) if seen else (None, ())
            self.read_as.setVisible(self.dialect.show(dialect, found, sheets, is_read=file is not None))
            self.name.set_text(path.name)
            self.refusal.say(refusal)
            self._arrive(file)

        self.workspace.work_slowly(f"Read {path.name}", read, end, partial(end, None), progress)

    def _arrive(self, file: OpenFile | None) -> None:
        self.file = file
        if file is None:
            self.read_as.setChecked(True)
        self.summary.set_text("Answering…")
        self.model.show_names((), ())
        self._work.forget()
        self.refresh_soon()

    @property
    def _usable(self) -> OpenFile | None:
        """The file, unless it was read for other inputs. An undo may bring those back."""
        return self.file if self.file and self.file.read_for == inputs_of(self.workspace.project.dataset) else None

    def show_given(self, given: Given) -> None:
        workspace, file = self.workspace, self._usable
        self._working.setVisible(file is not None)
        self._empty.setVisible(file is None)
        self._top.setVisible(self._path is not None)
        self.another.setVisible(file is not None)
        self.save.setVisible(file is not None)
        if self.is_new("usable", file) and self.file:
            self.refusal.say(
                "" if file else f"The inputs have changed since {self.file.path.name} was read. Open it again."
            )
        if file and workspace.engine.ready:
            project = workspace.project
            self._work.keep_up(project, partial(answer_file, file, project), training=workspace.runner.running)
            self.model.theme = workspace.theme
        self.progress.setVisible(self._work.busy and self._work.share > 0)
        self.progress.setValue(round(100 * self._work.share))

    def _show(self, answered: Answered) -> None:
        self.model.show_answered(answered)
        if self.is_new("columns", self.model.column_names):
            widths = map(self.table.fontMetrics().horizontalAdvance, self.model.column_names)
            self.table.fit_columns(
                [max(64 if index else 110, min(width + 16, 160)) for index, width in enumerate(widths)]
            )
        notes = " ".join([*doubts(answered.project), *answered.file.notes])
        self.notes.say(shortened(notes, 330), notes)
        self.summary.set_text(f"{answered.summary}. Click a row to try it.")

    def hideEvent(self, _: object) -> None:
        self._work.forget()

    def _try_row(self, index: QModelIndex, _: object = None) -> None:
        if (file := self._usable) and 0 <= index.row() < file.rows:
            self.change(file.values(index.row()))

    def ask_to_save(self) -> None:
        if self.file:
            name = self.file.path.with_name(f"{self.file.path.stem} (predictions).csv")
            self._files.ask("Save the predictions", "CSV (*.csv)", self.save_to, save_as=name, ending=".csv")

    def save_to(self, path: Path) -> None:
        """Of the network as it stands."""
        workspace, file = self.workspace, self._usable
        if file is None:
            self.refusal.say("Nothing was saved, as the inputs have changed since the file was read.")
        elif path.resolve() == file.path.resolve():
            self.refusal.say(f"The predictions would replace the samples in {path.name}. Choose another name.")
        else:
            work = partial(write_predictions, workspace.project, file.columns, path, progress := Progress())
            workspace.work_slowly(
                f"Write {path.name}", work, lambda _: workspace.say(f"Saved {path}."), self.refusal.say, progress
            )
