"""Ordinary runs that were pinned, side by side."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit, QMenu

from workbench import experiments
from workbench.experiments import Pin
from workbench.experiments.keeping import detour_of
from workbench.experiments.opening import Reproduced, with_run_opened
from workbench.experiments.pins import suggested_name, with_pin_renamed
from workbench.experiments.telling import describe_stop
from workbench.formats.experiment_csv import pins_csv
from workbench.learning import settings as declared
from workbench.project.project import Project
from workbench.project.wording import RULE_NAMES
from workbench.ui.commands import pin_run
from workbench.ui.experiments import series
from workbench.ui.experiments.banner import ask_to_export
from workbench.ui.experiments.curves import CurvesPlot, Line
from workbench.ui.experiments.naming import NameField
from workbench.ui.experiments.results import CLICK_TO_OPEN
from workbench.ui.experiments.table import Column, ResultTable
from workbench.ui.files import Files
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.widgets.controls import Button, MenuButton, column, menu_text, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_PARTS = {"validation": "Validation", "train": "Training"}
_SCORES = {"accuracy": "accuracy", "rmse": "RMSE", "mse": "MSE"}
_STALE = "The data or its split has changed since this run was pinned, so its figures are for other rows."


def _stale_pins(project: Project) -> frozenset[Pin]:
    return frozenset(pin for pin in project.notebook.pins if experiments.is_stale(project, pin))


def _words(title: str, texts: list[str]) -> Column:
    names, places = np.unique(texts, return_inverse=True)
    return Column(title, places, names=names.tolist())


def _columns(pins: tuple[Pin, ...], stale: frozenset[Pin]) -> list[Column]:
    """Of the settings, only those in which the pins differ."""
    columns = [_words("Name", [pin.name for pin in pins])]
    if stale:
        columns.append(_words("Data", ["changed since" if pin in stale else "as now" for pin in pins]))
    for part, whose in _PARTS.items():
        for score, title in _SCORES.items():
            values = np.array([getattr(getattr(pin, part), score, None) for pin in pins], float)
            columns += [Column(f"{whose} {title}", values, score)] * (not np.isnan(values).all())
    columns.append(Column("Epochs run", np.array([pin.epochs for pin in pins])))
    columns.append(Column("Updates made", np.array([pin.updates for pin in pins], float)))
    columns.append(_words("Ended by", [describe_stop(pin.stopped) for pin in pins]))
    for name in declared.Settings.model_fields:
        texts = [declared.as_text(getattr(pin.settings, name)) for pin in pins]
        columns += [_words(declared.title(name), [RULE_NAMES.get(one, one) for one in texts])] * (len(set(texts)) > 1)
    return columns


class _Part(Card):
    def refresh(self) -> None:
        """The page fills it."""


class PinsPage(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self._files = files
        self._pins: tuple[Pin, ...] = ()
        self._stale: frozenset[Pin] = frozenset()
        self._checks = Newest(workspace.scoring, self._mark_stale, self)
        self.name = QLineEdit(maxLength=80)
        self.name.setAccessibleName("Name for the pinned run")
        self.name.returnPressed.connect(self._pin)
        self.pin, self.trouble = (
            Button("Pin this run", clicked=self._pin, role="framed"),
            Notice("error", closable=True),
        )
        workspace.document.edited.connect(self.trouble.clear)
        workspace.runner.started.connect(self.trouble.clear)

        self.curves, self.figures = _Part(workspace), _Part(workspace)
        self.plot = CurvesPlot(lambda index: self._pins[index].name, self.refresh)
        self.plot.hint.setText("Train, pin the run, change something, and pin again to compare.")
        self.curves.arrange(self.plot, (self.plot.figure, self.plot.log))
        self.table, self.new_name = ResultTable(workspace, self._explain), NameField("Pinned run's name")
        self.more = MenuButton("Rename, remove, export", self._fill_menu)
        self.copy = Button("Copy", clicked=self.table.copy_all, role="quiet")
        self.figures.arrange(self.table, (self.new_name, self.copy, self.more))
        self.figures.legend.hide()
        self.figures.set_title("Pinned runs")
        self.plot.opened.connect(self._open)
        self.table.opened.connect(self._open)
        layout = column(row(self.name, self.pin), self.trouble, self.curves, self.figures)
        layout.setStretchFactor(self.curves, 3)
        layout.setStretchFactor(self.figures, 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        project, theme = self.workspace.project, self.workspace.theme
        pins = self._pins = project.notebook.pins
        self.name.setPlaceholderText(f"A name, or else “{suggested_name(project)}”")
        if self.is_new("stale", pins, project.samples):
            self._checks.request(partial(_stale_pins, project))
        if not self.is_new("pins", pins, self._stale, theme, self.plot.figure.currentText(), self.plot.log.isChecked()):
            return
        lines = [Line(at, pin.curve, series.series_colour(theme, at, len(pins))) for at, pin in enumerate(pins)]
        self.curves.set_title(self.plot.show_lines(theme, lines, None))
        self.curves.legend.show_entries(theme, series.series_entries(theme, "", [pin.name for pin in pins]))
        self.plot.hint.setVisible(not pins)
        self.figures.setVisible(bool(pins))
        diverged = [pin.stopped == "diverged" for pin in pins]
        self.table.show_items(pins, _columns(pins, self._stale) if pins else [], np.arange(len(pins)), diverged, None)

    def _mark_stale(self, stale: frozenset[Pin]) -> None:
        self._stale = stale
        self.refresh_soon()

    def _explain(self, index: int) -> str:
        return f"{_STALE} {CLICK_TO_OPEN}" if self._pins[index] in self._stale else CLICK_TO_OPEN

    def _pin(self) -> None:
        name = self.name.text()

        def refused(message: str) -> None:
            self.name.setText(name)
            self.trouble.say(message)

        self.name.clear()
        self.name.clearFocus()
        pin_run(self.workspace, name, refused)

    def _open(self, index: int) -> None:
        pin = self._pins[index]
        said = f"Opened “{pin.name}” in the other tabs{', with the data as it was' * (pin in self._stale)}."
        self.workspace.runner.pause()
        self.workspace.edit(
            "Open a pinned run",
            partial(with_run_opened, reproduced=Reproduced(pin.project, "", detour_of(self.workspace.project, pin))),
        )
        self.workspace.say(said, undoable=True)

    def _fill_menu(self, menu: QMenu) -> None:
        renaming, removing = menu.addMenu("Re&name"), menu.addMenu("Re&move")
        for pin in self._pins:
            renaming.addAction(menu_text(pin.name), partial(self.new_name.ask, pin.name, partial(self._rename, pin)))
            removing.addAction(menu_text(pin.name), partial(self._remove, pin))
        export = partial(ask_to_export, self.workspace, self._files, "Pinned runs", partial(pins_csv, self._pins))
        menu.addAction("&Export as CSV…", export)

    def _rename(self, pin: Pin, name: str) -> None:
        self.workspace.edit("Rename the pin", partial(with_pin_renamed, pin=pin, name=name), self.trouble.say)

    def _remove(self, pin: Pin) -> None:
        self.workspace.edit("Remove the pin", partial(experiments.without_pin, pin=pin))
        self.workspace.say(f"Removed the pin “{pin.name}”.", undoable=True)
