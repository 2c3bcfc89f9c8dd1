"""A result over two settings."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from workbench.data.dataset import Floats
from workbench.experiments.reading import Reading
from workbench.experiments.telling import describe_figure, is_share
from workbench.formats.csv_tables import Rows
from workbench.ui.experiments import series
from workbench.ui.experiments.effect import describe_trial, trial_rows
from workbench.ui.experiments.results import ResultCard, Results
from workbench.ui.experiments.series import Pick, lower
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import CENTRE, draw_text, image_of, pen
from workbench.ui.plots.plot import Plot
from workbench.ui.theme import LIGHT, Theme, figures_font

_PALEST = 0.1


class _Cells(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._theme, self._figure, self._image = LIGHT, "", QImage()
        self._means = self._strengths = self._diverged = np.zeros((0, 0))

    def draw(self, theme: Theme, figure: str, means: Floats, strengths: Floats, diverged: Floats) -> None:
        self.prepareGeometryChange()
        self._theme, self._figure, self._means, self._strengths, self._diverged = (
            theme,
            figure,
            means,
            strengths,
            diverged,
        )
        self._image = image_of(theme.tint(theme.ink, strengths.ravel()).reshape(strengths.shape)[::-1])
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(-0.5, -0.5, *self._means.shape[::-1])

    def paint(self, painter: QPainter, *_: object) -> None:
        if self._means.size == 0:
            return
        frame, theme = painter.transform().mapRect(self.boundingRect()), self._theme
        painter.resetTransform()
        painter.drawImage(frame, self._image)
        width, height = frame.width() / self._means.shape[1], frame.height() / self._means.shape[0]
        if width < 44 or height < 16:
            return
        painter.setFont(figures_font(12))
        for (up, across), mean in np.ndenumerate(self._means):
            box = QRectF(frame.left() + across * width, frame.bottom() - (up + 1) * height, width, height)
            painter.setPen(pen(theme.surface, 2))
            painter.drawRect(box)
            text = describe_figure(self._figure, mean) + " ×" * bool(self._diverged[up, across])
            draw_text(painter, box, text, theme.surface if self._strengths[up, across] > 0.72 else theme.text, CENTRE)


class HeatPage(ResultCard):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.figure, self.across = Pick("Result to show", self.refresh), Pick("Setting across", self.refresh)
        self.up = Pick("Setting upwards", self.refresh)
        self.plot = Plot(self._describe)
        self.plot.y_axis.pitch = 14
        self.plot.clicked.connect(self._open_at)
        self.plot.hint.setText("A heat map needs two varied settings. Add one on the Set-up page.")
        self._cells = self.plot.add(_Cells())
        self.grid = np.zeros((0, 0), np.int64)
        self._shown: tuple[Reading, str] | None = None
        self.arrange(self.plot, (self.figure, self.across, self.up))

    def refresh(self) -> None:
        reading, theme = self.results.reading, self.workspace.theme
        if reading is None:
            self._shown = None
            return
        figure, across = self.figure.among(reading.figures), self.across.factor(reading.factors, "across:")
        up = self.up.factor([one for one in reading.factors if one is not across], "up:")
        if not self.is_new("map", reading, figure, across and across.name, up and up.name, theme):
            return
        for part in (self._cells, self.plot.x_axis, self.plot.y_axis):
            part.setVisible(up is not None)
        self.plot.hint.setVisible(up is None)
        if across is None or up is None:
            self._shown = None
            self.plot.dress(theme, "", "")
            self.set_title("Heat map")
            self.legend.show_entries(theme, [])
            return
        self._shown, self.grid = (reading, figure), reading.grid(across, up)
        means = np.append(reading.summary.mean[figure], np.nan)[self.grid]
        diverged = np.append(reading.summary.diverged, 0)[self.grid]
        strengths, keys = _scale(figure, means)
        self._cells.draw(theme, figure, means, strengths, diverged)
        self.plot.x_axis.name_ticks(across.texts, 16)
        self.plot.y_axis.name_ticks(up.texts, 16)
        self.plot.y_axis.setWidth(30 + 7 * min(16, max(map(len, up.texts))))
        self.plot.dress(theme, lower(across.title), lower(up.title))
        self.plot.set_range(-0.5, len(across.texts) - 0.5, -0.5, len(up.texts) - 0.5)
        self.set_title(f"{reading.figures[figure]}, mean")
        entries = [Entry(text, QColor(int(theme.tint(theme.ink, at))).name(), "bar") for text, at in keys.items()]
        entries += [Entry("× some diverged", key="none")] * bool(diverged.any())
        entries += [Entry("– skipped, or no result", key="none")] * bool(np.isnan(means).any())
        self.legend.show_entries(theme, entries + series.held_entries(reading, across, up))
        self.plot.read_out()

    def numbers(self) -> Rows:
        return trial_rows(*self._shown, self.grid.ravel()) if self._shown else []

    def _trial_at(self, pointer: QPoint) -> int | None:
        place = self.plot.to_data(pointer)
        across, up = round(place.x()), round(place.y())
        is_current = self._shown and self._shown[0] is self.results.reading
        inside = is_current and 0 <= up < self.grid.shape[0] and 0 <= across < self.grid.shape[1]
        return int(self.grid[up, across]) if inside and self.grid[up, across] >= 0 else None

    def _open_at(self, pointer: QPoint) -> None:
        if (trial := self._trial_at(pointer)) is not None:
            self.results.open_trial(trial)

    def _describe(self, pointer: QPoint) -> str:
        trial = self._trial_at(pointer)
        return describe_trial(*self._shown, trial) if self._shown and trial is not None else ""


def _scale(figure: str, means: Floats) -> tuple[Floats, dict[str, float]]:
    """Each cell's strength of colour, and the legend's. Stronger is always better."""
    known = means[np.isfinite(means)]
    if len(known) == 0:
        return np.zeros(means.shape), {}
    worst, best = (known.min(), known.max()) if is_share(figure) else (known.max(), known.min())
    warp = np.log if series.spans_decades(known) and not is_share(figure) else np.asarray
    with np.errstate(all="ignore"):
        shares = (warp(means) - warp(worst)) / (warp(best) - warp(worst))
    strengths = np.where(np.isfinite(means), _PALEST + (1 - _PALEST) * np.nan_to_num(shares, nan=0.5), 0)
    ends = {describe_figure(figure, worst): _PALEST, describe_figure(figure, best): 1.0}
    return strengths, ends if worst != best else {describe_figure(figure, best): float(strengths.max())}
