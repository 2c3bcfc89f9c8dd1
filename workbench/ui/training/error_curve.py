"""The MSE by epoch; or the accuracy, the mistakes, or MSE and accuracy together."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint

from workbench.data.dataset import Floats, Part
from workbench.formats.csv_tables import Rows
from workbench.formats.exports.history import history_rows
from workbench.learning.history import History
from workbench.project.project import Project
from workbench.project.wording import number, percentage, why_stopped
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import DASHED, Entry
from workbench.ui.plots.marks import Look, compact, faded, round_up
from workbench.ui.plots.plot import Axis, Curve, Dots, Plot
from workbench.ui.widgets.controls import Button, Choice, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_MOST_POINTS = 300
_PER_CENT = (-1.5, 102)
_TITLES = {"mse": "MSE", "accuracy": "Accuracy", "mistakes": "Mistakes", "both": "MSE and accuracy"}
_AXIS_TITLES = {"mse": "mean squared error", "accuracy": "accuracy, %", "mistakes": "misclassified samples"}


class ErrorCurve(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._wanted = "mse"
        self.figure = Choice("Figure to plot", self.choose_figure, "quiet")
        self.log = Button("Log", clicked=self.refresh, role="quiet")
        self.log.setCheckable(True)
        self.log.setToolTip(tip("A logarithmic axis shows how the error goes on falling near 0."))
        self.trouble = Notice("error")
        self.plot = Plot(self._describe)
        self.plot.hint.setText("Press Train, and watch the error fall.")
        self.plot.x_axis.spell_with(compact, least_step=1)
        self.baseline, self.ghost = self.plot.add(Curve(smooth=False)), self.plot.add(Curve())
        self.spread = self.plot.add(Curve(smooth=False, connect="pairs"))
        self.validation, self.training = self.plot.add(Curve()), self.plot.add(Curve())
        self.accuracy = self.plot.add(Curve())
        self.accuracy_axis = Axis("right")
        self.accuracy_axis.setWidth(44)
        self.plot.centralWidget.addItem(self.accuracy_axis, 0, 2)
        self.kept = self.plot.add(Dots())
        self.now = self.plot.add(Curve(smooth=False))
        self.plot.clicked.connect(self._rewind)
        self.plot.dragged.connect(self._rewind)
        self.plot.released.connect(workspace.rewinder.let_go)
        self.arrange(self.plot, (self.figure, self.log), above=(self.trouble,))

    @property
    def _shown(self) -> str:
        """On the left-hand axis."""
        return "mse" if self._chosen == "both" else self._chosen

    @property
    def _chosen(self) -> str:
        return self._wanted if self.workspace.project.dataset.classes else "mse"

    def numbers(self) -> Rows:
        project = self.workspace.project
        return history_rows(project, project.run.history) if project.run else []

    def _rewind(self, pointer: QPoint) -> None:
        self.workspace.rewinder.go_to(self.plot.to_data(pointer).x())

    def choose_figure(self, figure: object) -> None:
        self._wanted = str(figure)
        self.refresh()

    def refresh(self) -> None:
        project, theme, shown = self.workspace.project, self.workspace.theme, self._shown
        log = self.log.isChecked() and shown == "mse"
        if self.is_new("look", theme, self._chosen, project.targets):
            self._dress()
        if not self.is_new("curves", project.curves_key, theme, self._chosen, log):
            return
        self.plot.hint.setVisible(not project.run and not project.previous)
        self.trouble.say(why_stopped(project) if project.stopped == "diverged" else "")

        history = project.run.history if project.run and len(project.run.history) else None
        curves = dict.fromkeys((self.training, self.validation, self.ghost, self.spread, self.baseline), _NO_CURVE)
        if history:
            training, validation = self._series(project, history)
            curves[self.training] = _thinned(history.epochs, training)
            if len(project.samples.rows(Part.VALIDATION)):
                curves[self.validation] = _thinned(history.epochs, validation)
            if shown == "mse":
                curves[self.spread] = _spread(history)
        if project.previous:
            curves[self.ghost] = _thinned(project.previous.epochs, self._series(project, project.previous)[0])
        last_epoch = last_epoch_shown(project)
        if shown == "mse":
            curves[self.baseline] = (np.array([0, last_epoch]), np.full(2, project.targets.mse_of_mean))

        scale = self._fit_axes(np.concatenate([y for _, y in curves.values()]), last_epoch, log)
        for curve, (x, y) in curves.items():
            curve.draw(x, scale(y))
        self._mark_weights_in_use(
            project, curves[self.validation if project.stopped == "patience" else self.training], scale
        )
        entries = {
            self.training: Entry("training", theme.ink),
            self.validation: Entry("validation", theme.text),
            self.ghost: Entry("still ahead" if project.run and project.run.ahead else "last run", theme.border),
            self.baseline: Entry("guessing the mean", theme.muted, "dashed"),
        }
        expected = (self.training, self.validation)[: 1 + bool(len(project.samples.rows(Part.VALIDATION)))]
        if self._chosen == "both":
            entries |= {one: entries[one]._replace(text=f"{entries[one].text} MSE") for one in expected}
        listed = [entries[one] for one in entries if one in expected or len(curves[one][0])]
        listed[len(expected) : len(expected)] = self._draw_accuracy(history, validated=len(expected) == 2)
        if project.run and project.stopped == "patience":
            listed.append(Entry(f"weights kept, epoch {project.run.best_epoch:,}", theme.ink, "dot"))
        self.legend.show_entries(theme, listed)

    def _draw_accuracy(self, history: History | None, *, validated: bool) -> list[Entry]:
        """Against the right-hand axis, if it is wanted beside the MSE. Gives its part of the legend."""
        self.accuracy.draw()
        if self._chosen != "both":
            return []
        if history:
            epochs, shares = _thinned(history.epochs, history.validation_accuracy if validated else history.accuracy)
            self.accuracy.draw(epochs, np.interp(100 * shares, _PER_CENT, self.plot.box.viewRange()[1]))
        return [Entry(f"{'validation' if validated else 'training'} accuracy", self.workspace.theme.good)]

    def _dress(self) -> None:
        theme, shown = self.workspace.theme, self._shown
        self.set_title(f"{_TITLES[self._chosen]} by epoch")
        self.figure.offer([(title, name) for name, title in _TITLES.items()], self._chosen)
        self.figure.setVisible(bool(self.workspace.project.dataset.classes))
        self.log.setVisible(shown == "mse")
        self.plot.dress(
            theme,
            "epoch",
            "MSE of the scaled targets" if self.workspace.project.targets.are_scaled else _AXIS_TITLES[shown],
        )
        self.accuracy_axis.dress(theme, _AXIS_TITLES["accuracy"], theme.good)
        self.accuracy_axis.setRange(*_PER_CENT)
        self.accuracy_axis.setVisible(self._chosen == "both")
        self.accuracy.dress(theme.good, 1.6)
        self.baseline.dress(theme.muted, 1, DASHED)
        self.ghost.dress(theme.border)
        self.now.dress(theme.ink, 1)
        self.spread.dress(faded(theme.ink, 0.3), 1)
        self.validation.dress(theme.text, 1.3)
        self.training.dress(theme.ink)

    def _series(self, project: Project, history: History) -> tuple[Floats, Floats]:
        """For the training rows and for the validation rows."""
        if self._shown == "mse":
            return history.mse, history.validation_mse
        if self._shown == "accuracy":
            return 100 * history.accuracy, 100 * history.validation_accuracy
        training, validation = (len(project.samples.rows(part)) for part in (Part.TRAIN, Part.VALIDATION))
        return np.rint(training * (1 - history.accuracy)), np.rint(validation * (1 - history.validation_accuracy))

    def _fit_axes(self, values: Floats, last_epoch: float, log: bool) -> Any:
        """Returns the function from values to heights."""
        values = values[np.isfinite(values)]
        if not log:
            top = 100 if self._shown == "accuracy" else round_up(values.max(initial=0))
            if self.is_new("axis", self._shown):
                self.plot.y_axis.spell_with(lambda value: number(value, 4), float(self._shown == "mistakes"))
            self.plot.set_range(0, last_epoch * 1.01, -0.015 * top, 1.02 * top)
            return lambda y: y

        positive = values[values > 0] if np.any(values > 0) else np.ones(1)
        top = math.ceil(math.log10(positive.max()))
        # A logarithm has no 0, so 0 gets a floor of its own, a decade under everything else.
        has_zero = bool(np.any(values == 0))
        floor = min(math.floor(math.log10(positive.min())), top - 1) - has_zero
        if self.is_new("axis", floor, has_zero):
            self.plot.y_axis.spell_with(lambda power: "0" if has_zero and power == floor else number(10.0**power, 4), 1)
        self.plot.set_range(0, last_epoch * 1.01, floor - 0.02 * (top - floor), top)
        return lambda y: np.log10(np.maximum(y, max(10.0**floor, 5e-324)))

    def _mark_weights_in_use(self, project: Project, curve: tuple[Floats, Floats], scale: Any) -> None:
        points = np.zeros((0, 2))
        if project.run and len(curve[0]):
            epoch = project.run.best_epoch if project.stopped == "patience" else project.run.epoch
            points = np.array([[epoch, scale(np.interp(epoch, *curve))]])
        theme, rewound = self.workspace.theme, project.run and project.run.ahead and len(points)
        self.now.draw(*([points[0, 0]] * 2, self.plot.box.viewRange()[1]) if rewound else ())
        self.kept.draw((points, Look(8, theme.ink, theme.surface)))

    def _describe(self, pointer: QPoint) -> str:
        project = self.workspace.project
        if not project.run or not len(history := (project.run.ahead or project.run).history):
            return ""
        at = int(np.abs(history.epochs - self.plot.to_data(pointer).x()).argmin())
        values = zip(("training", "validation"), self._series(project, history), strict=True)
        lines = [f"{name} {number(series[at], 6)}" for name, series in values if not np.isnan(series[at])]
        if self._chosen == "both":
            shares = {"training": history.accuracy[at], "validation": history.validation_accuracy[at]}
            lines += [f"{name} accuracy {percentage(share)}" for name, share in shares.items() if not np.isnan(share)]
        if project.settings.rule == "perceptron" and history.epochs[at]:
            lines.append(f"corrections made {history.mistakes[at]:,.0f}")
        return "\n".join([f"epoch {history.epochs[at]:,.0f}", *lines, "Drag to rewind."])


_NO_CURVE = (np.zeros(0), np.zeros(0))


def last_epoch_shown(project: Project) -> float:
    reached = max(project.run.epoch if project.run else 0, project.previous.epochs[-1] if project.previous else 0)
    roomy = round_up(max(reached, min(10, project.settings.epochs), 1))
    return float(max(reached, min(roomy, project.settings.epochs), 1))


def _thinned(epochs: Floats, values: Floats) -> tuple[Floats, Floats]:
    stride = _stride(len(epochs))
    return np.append(epochs[:-1:stride], epochs[-1]), np.append(values[:-1:stride], values[-1])


def _stride(count: int) -> int:
    """A power of two, so that the points chosen stay the same as the curve grows."""
    return 1 << ((count - 1) // _MOST_POINTS).bit_length()


def _spread(history: History) -> tuple[Floats, Floats]:
    """Upright strokes over the range of the epochs that the thinned curve skips."""
    epochs = history.epochs
    if epochs[-1] < _MOST_POINTS:
        return _NO_CURVE
    starts = np.arange(1, len(epochs), _stride(len(epochs)))
    lows, highs = (
        np.minimum.reduceat(history.lowest_mse, starts),
        np.maximum.reduceat(history.highest_mse, starts),
    )
    middles = (epochs[starts - 1] + epochs[np.minimum(starts + _stride(len(epochs)) - 1, len(epochs) - 1)]) / 2
    return np.repeat(middles, 2), np.column_stack([lows, highs]).ravel()
