"""The bar across the top: Train and its neighbours, the speed, the data, and how the run stands."""

import math
from functools import partial

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.data.dataset import Part
from workbench.learning.kernels.records import ACCURACY, MSE, VALIDATION_ACCURACY, VALIDATION_MSE
from workbench.project.project import Project
from workbench.project.wording import count, number, percentage
from workbench.ui.commands import TrainingCommands
from workbench.ui.jobs import Newest
from workbench.ui.plots.marks import compact
from workbench.ui.runner import SPEEDS
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import (
    STRETCH,
    Button,
    JumpingSlider,
    ShortLabel,
    column,
    divider,
    menu_text,
    row,
    shortened,
    tip,
)
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_SLOW_WORK = 5e9
"""Rows × weights, past which an epoch takes long enough to show its progress, and scoring is left to its end."""


class Figure(QWidget):
    """A number under its caption. Its width is fixed, so that nothing moves as it changes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.caption, self.value = ShortLabel("caption"), ShortLabel("figure")
        self.value.setFont(figures_font())
        self.setFixedWidth(width)
        self.setLayout(column(STRETCH, self.caption, self.value, STRETCH, gap=0))

    def show_figure(self, caption: str, value: str) -> None:
        self.caption.set_text(caption)
        self.value.set_text(value)


class Transport(View):
    def __init__(self, workspace: Workspace, commands: TrainingCommands, data_menu: QMenu) -> None:
        super().__init__(workspace)
        self.setObjectName("transport")
        self.restart = _button("Restart", "restart", commands.restart)
        self.train = _button("Train", "play", commands.train, "primary")
        self.train.setFixedWidth(116)
        self.step = _button("Step", "step", commands.step_sample)
        self.step.setProperty("menu", True)
        self.step.setMenu(QMenu(self))
        self.step.menu().addActions([commands.step_sample, commands.step_epoch])
        self.step.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.new_start = _button("New start", "dice", commands.new_start)
        self._hints = {button: button.toolTip() for button in (self.train, self.step)}

        self.epoch, self.training, self.validation = Figure(150), Figure(112), Figure(122)
        self._scores = Newest(workspace.scoring, self._show_scores, self)
        self._speed_caption = ShortLabel("caption")
        self.speed = JumpingSlider("Speed")
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(3)
        self.speed.setFixedWidth(150)
        self.speed.valueChanged.connect(self._choose_speed)
        self.data = Button("Data", "table", role="framed")
        self.data.setProperty("menu", True)
        self.data.setMenu(data_menu)
        self.data.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

        speed = column(STRETCH, self._speed_caption, self.speed, STRETCH, gap=4)
        buttons = row(self.restart, self.train, self.step, self.new_start, gap=4)
        parts = (
            buttons,
            divider(1, 32),
            self.epoch,
            speed,
            divider(1, 32),
            self.data,
            STRETCH,
            self.training,
            self.validation,
        )
        self.setLayout(row(*parts, gap=12, margins=(10, 5, 8, 7)))

    def resizeEvent(self, _: object) -> None:
        is_roomy = self.width() >= 1240
        for button in (self.restart, self.step, self.new_start):
            button.show_text(is_roomy)
        self.data.setMaximumWidth(280 if is_roomy else 170)
        self.epoch.setFixedWidth(150 if is_roomy else 110)

    def _choose_speed(self, index: int) -> None:
        if SPEEDS[index] != self.workspace.runner.speed:
            self.workspace.runner.set_speed(SPEEDS[index])

    def refresh(self) -> None:
        project, runner = self.workspace.project, self.workspace.runner
        if self.is_new("locks", reason := self.workspace.why_locked("training")):
            for button, hint in self._hints.items():
                button.setEnabled(not reason)
                button.setToolTip(reason or hint)
        if self.is_new("controls", runner.running, runner.speed, project.dataset):
            self.train.setText("Pause" if runner.running else "Train")
            self.train.setAccessibleName(self.train.text().strip())
            self.train.set_picture("pause" if runner.running else "play")
            self.speed.setValue(SPEEDS.index(runner.speed))
            pace = (
                "flat out"
                if math.isinf(runner.speed)
                else f"{compact(runner.speed)} sample{'s' * (runner.speed > 1)}/s"
            )
            self._speed_caption.set_text(f"Speed: {pace}")
            self.data.setText("Data: " + menu_text(shortened(project.dataset.name, 24)))
            self.data.setToolTip(tip(f"{project.dataset.name}, {count(project.dataset.rows, 'row')}"))

        run, rows = project.run, len(project.samples.rows(Part.TRAIN))
        slow_epochs = rows * project.network.shape.weight_count > _SLOW_WORK
        within = bool(run and run.learnt) and (not runner.running or runner.speed <= 2 * rows or slow_epochs)
        part = (
            "" if not (run and within) else f" + {run.learnt}/{rows}" if rows < 1000 else f" + {run.learnt / rows:.0%}"
        )
        self.epoch.show_figure("Epoch", f"{run.epoch if run else 0:,}{part}")

        self.validation.setVisible(len(project.samples.rows(Part.VALIDATION)) > 0)
        if run and len(run.history) and (slow_epochs or (runner.running and not within)):
            # The last epoch's own scores cost nothing.
            self._scores.forget()
            figures = run.state.best if run.stopped == "patience" else run.state.latest
            columns = (ACCURACY, VALIDATION_ACCURACY) if project.dataset.classes else (MSE, VALIDATION_MSE)
            self._show_scores((project, figures[columns[0]], figures[columns[1]]))
            return
        if self.is_new("network", project.start.shape, project.targets) or slow_epochs:
            self._scores.forget()
            self._show_scores((project, math.nan, math.nan))
        if self.workspace.engine.ready and not slow_epochs and self.is_new("scores", project, runner.running):
            # With much data, the pictures come first.
            self._scores.request(partial(_score, project), sparingly=True, after_ms=80 * (rows > 1000))

    def _show_scores(self, scores: tuple[Project, float, float]) -> None:
        """Accuracies, or for regression MSEs."""
        project, *values = scores
        targets = project.targets
        for figure, part, value in zip(
            (self.training, self.validation), ("Training", "Validation"), values, strict=True
        ):
            if targets.classes:
                name, text = "accuracy", percentage(value)
            elif targets.are_scaled and targets.units == 1:  # in the target's own units
                name, text = "RMSE", number(np.ptp(targets.in_own_units(np.array([0, math.sqrt(value)]))), 4)
            else:
                name, text = "MSE", number(value, 4)
            figure.show_figure(f"{part} {name}", "–" if math.isnan(value) else text)


def _score(project: Project) -> tuple[Project, float, float]:
    def headline(part: Part) -> float:
        score = project.score(part)
        return math.nan if score is None else score.mse if score.accuracy is None else score.accuracy

    return project, headline(Part.TRAIN), headline(Part.VALIDATION)


def _button(text: str, picture: str, command: QAction, role: str = "") -> Button:
    button = Button(text, picture, command.trigger, role)
    button.setToolTip(command.toolTip())
    return button
