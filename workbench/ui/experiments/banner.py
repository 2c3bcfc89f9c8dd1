"""Above every page of results: which experiment, how far it has got, and the run that it chooses."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QProgressBar

from workbench import experiments
from workbench.errors import InputError
from workbench.experiments import Experiment
from workbench.experiments.telling import describe_choice, describe_progress, has_test_rows
from workbench.formats.csv_tables import write_csv
from workbench.formats.experiment_csv import runs_csv, trials_csv
from workbench.project.project import Project
from workbench.ui.experiments.naming import NameField
from workbench.ui.experiments.results import Results
from workbench.ui.experiments.search import kept_as
from workbench.ui.files import Files
from workbench.ui.widgets.controls import Button, Choice, MenuButton, ShortLabel, column, label, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


def ask_to_export(workspace: Workspace, files: Files, name: str, lines: Callable[[], Iterable[str]]) -> None:
    def write(path: Path) -> None:
        workspace.work_slowly(
            f"Write {path.name}", lambda: write_csv(lines(), path), lambda _: workspace.say(f"Saved {path}.")
        )

    files.ask("Export as CSV", "CSV (*.csv)", write, save_as=files.name_for(name, ".csv"), ending=".csv")


def _renamed(project: Project, experiment: Experiment, name: str) -> Project:
    if (kept := kept_as(project, experiment)) is None or kept.name == name:
        return project
    if not name:
        raise InputError("An experiment needs a name.")
    if any(one.name == name for one in project.notebook.experiments):
        raise InputError(f"Another experiment is called “{name}”.")
    return experiments.with_experiment(project, replace(kept, name=name))


class Banner(View):
    plan_wanted = Signal(object)

    def __init__(self, results: Results, files: Files) -> None:
        super().__init__(results.workspace)
        self._results, self._files = results, files
        self.setObjectName("card")
        self.experiment, self.name = Choice("Experiment shown", self._choose, "tight"), NameField("Experiment's name")
        self.experiment.setMaximumWidth(200)
        self.state, self.progress = ShortLabel("caption"), QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Runs finished")
        self.progress.setFixedWidth(90)
        self.cancel = Button("Cancel", clicked=results.search.cancel, role="link")
        self.resume = Button("Do the rest", clicked=self._resume, role="link")
        self.more = MenuButton("Export and more", self._fill_menu)
        self.best = ShortLabel("title")
        self.open_best = Button("Open the best", clicked=self._open_best, role="framed")
        self.stale, self.trouble = Notice("note"), Notice("error", closable=True)
        self.score, self.ranked_by = label(wrap=True), label(role="caption", wrap=True)
        top = row(self.experiment, self.name, self.progress, self.state, self.cancel, self.resume, self.more)
        top.setStretch(3, 1)
        choice = row(column(self.best, self.score, self.ranked_by, gap=1), self.open_best)
        choice.setStretch(0, 1)
        self.setLayout(column(top, self.trouble, choice, self.stale, gap=5, margins=(12, 8, 10, 8)))
        results.changed.connect(self.refresh_soon)
        results.search.changed.connect(self.refresh_soon)
        self.workspace.document.edited.connect(self.trouble.clear)

    def refresh(self) -> None:
        results, search, project = self._results, self._results.search, self.workspace.project
        if (kept := results.kept) is None:
            return
        self.experiment.offer([(one.name, one.identity) for one in project.notebook.experiments], kept.identity)
        running = search.is_on(kept)
        latest = search.latest if running and search.latest else kept
        waits = running and not self.workspace.engine.ready
        self.state.set_text("Waiting for the engine…" if waits else describe_progress(latest, running=running))
        self.progress.setMaximum(latest.runs)
        self.progress.setValue(len(latest.finished))
        self.progress.setVisible(running)
        self.cancel.setVisible(running)
        self.resume.setVisible(not search.running and (not kept.complete or (has_test_rows(kept) and not kept.test)))
        reading = results.reading
        self.open_best.setVisible(reading is not None and reading.best is not None)
        self.stale.say(reading.stale if reading else "")
        self.ranked_by.setText(reading.ranked_by if reading else " ")
        if reading is None or reading.best is None:
            self.best.set_text("No run has finished yet")
            self.score.setText("Results appear here as they come.")
            return
        so_far = "" if reading.experiment.complete else " so far"
        self.best.set_text(f"Best run{so_far}: {reading.run_name(reading.best)}")
        self.score.setText(describe_choice(reading.experiment, reading.best, running=results.running))

    def _choose(self, identity: object) -> None:
        for one in self.workspace.project.notebook.experiments:
            if one.identity is identity:
                self._results.choose(one)

    def _resume(self) -> None:
        if kept := self._results.kept:
            self._results.search.start(kept)

    def _open_best(self) -> None:
        self._results.open_run(self._results.reading.best if self._results.reading else None)

    def _fill_menu(self, menu: QMenu) -> None:
        if (kept := self._results.kept) is None:
            return
        edit = partial(self.workspace.edit, refused=self.trouble.say)

        def rename(name: str) -> None:
            edit("Rename the experiment", partial(_renamed, experiment=kept, name=name))

        menu.addAction("Export the &summary as CSV…", partial(self._export, "summary", trials_csv))
        menu.addAction("Export every &run as CSV…", partial(self._export, "runs", runs_csv))
        menu.addSeparator()
        menu.addAction("Set &up another like it", partial(self.plan_wanted.emit, kept.plan))
        menu.addAction("Re&name", partial(self.name.ask, kept.name, rename))
        menu.addAction("Re&move", partial(self._remove, kept))

    def _remove(self, experiment: Experiment) -> None:
        self.workspace.edit("Remove the experiment", partial(experiments.without_experiment, experiment=experiment))
        self.workspace.say(f"Removed the experiment “{experiment.name}”.", undoable=True)

    def _export(self, what: str, lines: Callable[[Experiment], Iterable[str]]) -> None:
        if (kept := self._results.kept) and (reading := self._results.reading):
            ask_to_export(self.workspace, self._files, f"{kept.name} ({what})", partial(lines, reading.experiment))
