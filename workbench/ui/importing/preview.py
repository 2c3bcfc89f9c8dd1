"""Shows how data was read before it replaces the project's, and lets each guess be changed."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from workbench.data.dataset import Kind, Role, Task
from workbench.formats.readers.grid import Dialect
from workbench.formats.reading import ReadOptions
from workbench.ui.importing import choosing
from workbench.ui.importing.attempt import Outcome, Request, attempt
from workbench.ui.importing.form import Form
from workbench.ui.importing.notes import Notes
from workbench.ui.importing.sheet import Sheet
from workbench.ui.jobs import Progress
from workbench.ui.widgets.controls import STRETCH, ShortLabel, column, finish_typing, label, row
from workbench.ui.widgets.file_dialog import DATA_FILES, FileDialog
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_BUTTONS = QDialogButtonBox.StandardButton


class Preview(QDialog):
    imported = Signal(object)
    """The data set."""

    def __init__(self, workspace: Workspace, request: Request, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._request = workspace, request
        self._outcome = Outcome(request)
        self._progress: Progress | None = None
        self._import_when_read = False
        self.setWindowTitle("Import data")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        title, self.summary = ShortLabel("figure"), ShortLabel()
        title.set_text(request.title)
        self.failure, self.notes, self.sheet = Notice("error"), Notes(), Sheet(workspace.theme)
        self.form = Form(self._ask_for_test, lambda: self._choose_test(None))
        self.bar, self.status = QProgressBar(textVisible=False), label(role="caption")
        self.bar.setAccessibleName("Reading")
        self.bar.setFixedWidth(180)
        buttons = QDialogButtonBox(_BUTTONS.Ok | _BUTTONS.Cancel)
        self.ok, self.cancel = buttons.button(_BUTTONS.Ok), buttons.button(_BUTTONS.Cancel)
        self.ok.setText("Import")
        self.ok.setProperty("role", "default")
        self.cancel.setAutoDefault(False)

        main = column(self.failure, self.sheet, self.notes)
        main.setStretchFactor(self.sheet, 1)
        body = row(main, self.form)
        heading = column(title, self.summary, gap=2, margins=(4, 0, 0, 4))
        whole = column(heading, body, row(self.bar, self.status, STRETCH, buttons, margins=(4, 4, 0, 0)))
        whole.setContentsMargins(16, 14, 16, 14)
        whole.setStretchFactor(body, 1)
        self.setLayout(whole)
        self.setMinimumSize(860, 540)
        self.resize((window.size() * 0.88).boundedTo(QSize(1400, 860)))
        self.form.show_outcome(self._outcome)
        self.ok.setDefault(True)  # only once it is in the dialog, or it would stop being so when it loses the focus
        self.ok.setFocus()

        self._watch = QTimer(self, interval=100)
        self._watch.timeout.connect(self._show_progress)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.sheet.table.role_picked.connect(self._choose_role)
        self.sheet.table.kind_picked.connect(self._choose_kind)
        self.form.target_picked.connect(self._choose_target)
        self.form.task_picked.connect(self._choose_task)
        self.form.dialect_picked.connect(self._choose_dialect)
        workspace.appearance.changed.connect(self._follow_theme)

    def read(self, request: Request) -> None:
        loaded, self._request = self._outcome.kept_for(request), request
        # A large table is let go of before its successor is made.
        self._outcome = replace(self._outcome, request=request, dataset=None, loaded=loaded)
        self._progress = progress = Progress()
        work = partial(attempt, request, loaded, progress)
        self._workspace.work_slowly(f"Read {request.title}", work, self.show_outcome, progress=progress)
        self.ok.setEnabled(True)
        self._watch.start()
        if not self._outcome.columns:
            self._show_progress()

    def show_outcome(self, outcome: Outcome) -> None:
        self._outcome, self._progress = outcome, None
        if self._import_when_read and outcome.dataset:
            self.accept()
            return
        self._import_when_read = False
        self._watch.stop()
        self.bar.hide()
        self.summary.set_text(outcome.summary or "Not ready to import")
        self.failure.say(outcome.failure)
        self.notes.say(outcome.dataset.notes if outcome.dataset else ())
        self.sheet.show_outcome(outcome)
        self.form.show_outcome(outcome)
        self.ok.setEnabled(outcome.dataset is not None)
        self.status.setText("" if outcome.dataset else "It can be imported once the problem above is put right.")

    def accept(self) -> None:
        finish_typing()
        if self._progress:
            self._import_when_read = True
        elif dataset := self._outcome.dataset:
            super().accept()
            self.imported.emit(dataset)

    def done(self, result: int) -> None:
        self.form.blockSignals(True)  # a field that loses the focus must not start another reading
        if self._progress:
            self._workspace.stop_waiting()
        self._outcome, self._progress = Outcome(self._request), None
        super().done(result)

    def _show_progress(self) -> None:
        share = self._progress.share if self._progress else None
        counting = share is not None and share < 1
        self.bar.setMaximum(100 if counting else 0)
        self.bar.setValue(round(100 * (share or 0)))
        self.bar.show()
        doing = "Looking at the columns…" if share == 1 else f"Reading… {share:.0%}" if share else "Reading…"
        self.status.setText(doing + " It will be imported when that is done." * self._import_when_read)

    def _follow_theme(self) -> None:
        self.sheet.table.set_theme(self._workspace.theme)

    @property
    def _targets(self) -> list[str]:
        shown = [one.column.name for one in self._outcome.columns if one.column.role == "target"]
        return list(self._request.options.targets or shown)

    def _choose_role(self, role: Role) -> None:
        names = [one.name for one in self.sheet.table.chosen_columns]
        if role != "target" and self._outcome.file_column in names:
            self.status.setText("The files' names are there only as the target. Choose another target to drop them.")
        else:
            self._change(choosing.with_role(self._request.options, names, role, self._targets))

    def _choose_kind(self, kind: Kind) -> None:
        names = [one.name for one in self.sheet.table.chosen_columns if one.name != self._outcome.file_column]
        self._change(choosing.with_kind(self._request.options, names, kind, self._targets))

    def _choose_target(self, names: tuple[str, ...]) -> None:
        self.sheet.table.scroll_to(names[0])
        self._change(choosing.with_role(self._request.options, names, "target", self._targets))

    def _choose_task(self, task: Task | None) -> None:
        self._change(replace(self._request.options, targets=tuple(self._targets), task=task))

    def _choose_dialect(self, dialect: Dialect) -> None:
        self._change(choosing.with_dialect(self._request.options, dialect))

    def _ask_for_test(self) -> None:
        first = self._request.sources[0]
        dialog = FileDialog(self, "Choose a test file", DATA_FILES, first if isinstance(first, Path) else None)
        dialog.ask(self._choose_test)

    def _choose_test(self, path: Path | None) -> None:
        self.read(replace(self._request, test=path))

    def _change(self, options: ReadOptions) -> None:
        self.read(replace(self._request, options=options))
