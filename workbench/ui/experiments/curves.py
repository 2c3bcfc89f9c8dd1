"""Learning curves laid over one another."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QPainter

from workbench.data.dataset import Floats
from workbench.experiments import Curve as Learning
from workbench.experiments.telling import describe_figure, is_share
from workbench.formats.csv_tables import Rows
from workbench.ui.experiments import series
from workbench.ui.experiments.results import CLICK_TO_OPEN, ResultCard, Results
from workbench.ui.experiments.series import Pick, lower
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import compact, faded, pen, polygon
from workbench.ui.plots.plot import Curve, Dots, Plot, on_page
from workbench.ui.theme import Theme
from workbench.ui.widgets.controls import Button

_FIGURES = {
    "mse": "Training MSE",
    "validation_mse": "Validation MSE",
    "accuracy": "Training accuracy",
    "validation_accuracy": "Validation accuracy",
}
_MOST_CURVES, _MOST_WHILE_RUNNING, _FEW, _NEAR = 100, 40, 10, 8


class Line(NamedTuple):
    item: int
    curve: Learning
    colour: str


class _Bundle(Dots):
    """Many hairlines in place of the marks, kept as a picture while the pointer moves over it."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[Floats, Floats, str]] = []
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        few = len(self.lines) <= _FEW
        lines = [(*on_page(painter, x, y), colour) for x, y, colour in reversed(self.lines)]
        painter.resetTransform()
        for x, y, colour in lines:
            painter.setPen(pen(colour, 1.8) if few else pen(faded(colour, 0.8)))
            painter.drawPolyline(polygon(x, y))


class CurvesPlot(Plot):
    opened = Signal(object)

    def __init__(self, name_of: Callable[[int], str], changed: Callable[[], object]) -> None:
        """`changed` is called when the user wants another figure or axis."""
        super().__init__(self._read)
        self._name_of, self._figure = name_of, "mse"
        self._lines: Sequence[Line] = ()
        self.figure, self.log = Pick("Figure to plot", changed), Button("Log", clicked=changed, role="quiet")
        self.log.setCheckable(True)
        self.x_axis.spell_with(compact, least_step=1)
        self.bundle, self._marked, self._pointed = self.add(_Bundle()), self.add(Curve()), self.add(Curve())
        self.clicked.connect(self._open_at)

    def choices(self, lines: Sequence[Line]) -> tuple[str, bool]:
        """The figure to draw, of those that the curves have, and whether on a logarithmic axis."""
        had = {name: title for name, title in _FIGURES.items() if any(_has(one.curve, name) for one in lines)}
        figure = self.figure.among(had) or "mse"
        self.log.setVisible(not is_share(figure))
        return figure, self.log.isChecked() and not is_share(figure)

    def show_lines(self, theme: Theme, lines: Sequence[Line], marked: int | None) -> str:
        """Gives the plot's title."""
        self._figure, log = self.choices(lines)
        self._lines = [one for one in lines if _has(one.curve, self._figure)]
        curves = [(one.curve.epochs, getattr(one.curve, self._figure)) for one in self._lines]
        # A run that blows up must not flatten the others.
        ceiling = np.inf if is_share(self._figure) else (1e3 if log else 3) * max((y[0] for _, y in curves), default=1)
        values = np.concatenate([np.zeros(0), *(np.fmin(y, ceiling or np.inf) for _, y in curves)])
        ends = series.fit_height(self, self._figure, values, log=log)
        self.set_range(0, 1.01 * max((x[-1] for x, _ in curves), default=1) or 1, *series.padded(*ends, 0.015))
        self.dress(theme, "epoch", lower(_FIGURES[self._figure]))
        self.bundle.lines = [
            (x[~np.isnan(y)], series.heights(y[~np.isnan(y)], ends, log=log), line.colour)
            for (x, y), line in zip(curves, self._lines, strict=True)
        ]
        self.bundle.update()
        self._marked.dress(theme.text, 2.5)
        self._trace(self._marked, next((at for at, one in enumerate(self._lines) if one.item == marked), None))
        self._pointed.draw()
        self.read_out()
        return f"{_FIGURES[self._figure]} by epoch"

    def numbers(self) -> Rows:
        rows: list[tuple[object, ...]] = [("run", "epoch", self.y_axis.title)]
        for item, curve, _ in self._lines:
            rows += zip(repeat(self._name_of(item)), curve.epochs, getattr(curve, self._figure), strict=False)
        return rows

    def _trace(self, curve: Curve, at: int | None) -> None:
        curve.draw() if at is None else curve.draw(*self.bundle.lines[at][:2])

    def _line_at(self, pointer: QPoint) -> int | None:
        place, (width, height) = self.to_data(pointer), self.box.viewPixelSize()
        across = np.linspace(-_NEAR, _NEAR, 33)  # so that a steep line is as easy to hit as a flat one
        distances = [
            np.hypot(across, (np.interp(place.x() + across * width, x, y, np.inf, np.inf) - place.y()) / height).min()
            for x, y, _ in self.bundle.lines
        ]
        return int(np.argmin(distances)) if distances and min(distances) <= _NEAR else None

    def _open_at(self, pointer: QPoint) -> None:
        if (at := self._line_at(pointer)) is not None:
            self.opened.emit(self._lines[at].item)

    def _read(self, pointer: QPoint) -> str:
        self._trace(self._pointed, at := self._line_at(pointer))
        if at is None:
            return ""
        item, curve, colour = self._lines[at]
        self._pointed.dress(colour, 3)
        nearest = int(np.abs(curve.epochs - self.to_data(pointer).x()).argmin())
        value = describe_figure(self._figure, getattr(curve, self._figure)[nearest])
        return f"{self._name_of(item)}\nepoch {curve.epochs[nearest]:,.0f}: {value}\n{CLICK_TO_OPEN}"


def _has(curve: Learning, figure: str) -> bool:
    return len(curve.epochs) > 0 and not np.isnan(getattr(curve, figure)[0])


class CurvesPage(ResultCard):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.plot = CurvesPlot(self._name_of, self.refresh)
        self.plot.opened.connect(results.open_run)
        self.colour = Pick("Setting that colours the curves", self.refresh)
        self.arrange(self.plot, (self.plot.figure, self.colour, self.plot.log))

    def refresh(self) -> None:
        reading, theme, running = self.results.reading, self.workspace.theme, self.results.running
        factor = self.colour.factor(reading.factors if reading else (), "by")
        picks = (factor and factor.name, self.plot.figure.currentText(), self.plot.log.isChecked())
        if not self.is_new("curves", reading, theme, running, *picks):
            return
        if reading is None:
            self.plot.show_lines(theme, [], None)
            return
        experiment, levels = reading.experiment, len(factor.texts) if factor else 1
        runs = reading.sampled_curves(_MOST_WHILE_RUNNING if running else _MOST_CURVES)
        places = [int(factor.levels[experiment.place(run).trial]) if factor else 0 for run in runs]
        colours = {place: series.series_colour(theme, place, levels) for place in set(places)}
        lines = [Line(run, experiment.curves[run], colours[place]) for run, place in zip(runs, places, strict=True)]
        self.set_title(self.plot.show_lines(theme, lines, reading.best))
        entries = series.series_entries(theme, factor.title, factor.texts) if factor else [Entry("a run", theme.ink)]
        entries += [Entry("the best run", theme.text)] * (reading.best in runs)
        if len(runs) < len(reading.ranking):
            entries.append(Entry(f"{len(runs):,} of {len(reading.ranking):,} runs", key="none"))
        self.legend.show_entries(theme, entries)

    def _name_of(self, run: int) -> str:
        return self.results.reading.run_name(run) if self.results.reading else ""
