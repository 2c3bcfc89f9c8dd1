"""A result against a setting, with error bars; or against the restart, where nothing is varied."""

import numpy as np
from PySide6.QtCore import QPoint

from workbench.data.dataset import Floats, Indices
from workbench.experiments.reading import Factor, Reading
from workbench.experiments.telling import describe_figure, is_share
from workbench.formats.csv_tables import Rows, rows_of
from workbench.project.wording import count, number
from workbench.ui.experiments import series
from workbench.ui.experiments.results import CLICK_TO_OPEN, ResultCard, Results
from workbench.ui.experiments.series import Pick, lower
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import Look, compact
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.widgets.controls import Button

_MOST_LINES, _MOST_DOTS = 12, 1000


class EffectPage(ResultCard):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.figure, self.across = Pick("Result to plot", self.refresh), Pick("Setting across", self.refresh)
        self.lines = Pick("Setting with a line for each value", self.refresh)
        self.log = Button("Log", clicked=self.refresh, role="quiet")
        self.log.setCheckable(True)
        self.plot = Plot(self._describe)
        self.plot.clicked.connect(self._open_at)
        self.plot.hint.setText("No run has this figure yet.")
        self._series = [(self.plot.add(Curve()), self.plot.add(Curve(connect="pairs"))) for _ in range(_MOST_LINES)]
        self._dots = self.plot.add(Dots())
        self.points, self.items = np.zeros((0, 2)), np.zeros(0, np.int64)
        """Trials, or runs if nothing is varied."""
        self._shown: tuple[Reading, str] | None = None
        self.arrange(self.plot, (self.figure, self.across, self.lines, self.log))

    def refresh(self) -> None:
        if (reading := self.results.reading) is None:
            self._shown = None
            return
        figure, across = self.figure.among(reading.figures), self.across.factor(reading.factors, "against")
        few = [one for one in reading.factors if one is not across and len(one.texts) <= _MOST_LINES]
        lines = self.lines.factor(few, "by")
        self.log.setVisible(not is_share(figure))
        log = self.log.isChecked() and not is_share(figure)
        if not self.is_new(
            "plot", reading, figure, across and across.name, lines and lines.name, log, self.workspace.theme
        ):
            return
        self._shown = reading, figure
        for line, bars in self._series:
            line.draw()
            bars.draw()
        self._draw_trials(reading, figure, across, lines, log) if across else self._draw_runs(reading, figure, log)
        self.plot.hint.setVisible(not np.isfinite(self.points[:, 1]).any())
        self.plot.read_out()

    def _draw_trials(self, reading: Reading, figure: str, across: Factor, lines: Factor | None, log: bool) -> None:
        theme, grid, title = self.workspace.theme, reading.grid(across, lines), reading.figures[figure]
        means, spreads = (
            np.append(one[figure], np.nan)[grid] for one in (reading.summary.mean, reading.summary.spread)
        )
        spreads = spreads * np.nan if figure == "success" else spreads
        with np.errstate(all="ignore"):
            lows, highs = means - spreads, means + spreads
        ends = series.fit_height(self.plot, figure, np.concatenate([means, highs, means if log else lows]), log=log)
        x = self._set_out(across)
        self.plot.set_range(*series.padded(x[0], x[-1], 0.06), *series.padded(*ends))
        cap, groups = (x[-1] - x[0]) / 160, []
        for index, (line, bars) in enumerate(self._series[: len(grid)]):
            colour, at = series.series_colour(theme, index, len(grid)), x + cap * (index - (len(grid) - 1) / 2)
            mean, low, high = (series.heights(one[index], ends, log=log) for one in (means, lows, highs))
            line.dress(colour, 2 if across.numbers is not None else 1)
            line.draw(at, mean)
            bars.dress(colour, 1.2)
            known = np.isfinite(high) & np.isfinite(low)
            corners = ([at, at, at - cap, at + cap, at - cap, at + cap], [low, high, low, low, high, high])
            bars.draw(*(np.column_stack(one)[known].ravel() for one in corners))
            groups.append((np.column_stack([at, mean]), Look(9, colour, theme.surface, symbol=index % 8)))
        self.points, self.items = np.concatenate([points for points, _ in groups]), grid.ravel()
        diverged = np.append(reading.summary.diverged, 0)[self.items] > 0
        self._dots.draw(*groups, (self.points[diverged], Look(17, rim=theme.bad, rim_width=1.5)))
        self.plot.dress(theme, lower(across.title), lower(title))
        self.set_title(f"{title} against {lower(across.title)}")
        runs = count(reading.experiment.runs_per_trial, "run") if reading.experiment.complete else "the finished runs"
        entries = series.series_entries(theme, lines.title, lines.texts) if lines else []
        entries += [Entry("has diverged runs, at their last sound weights", theme.bad, "ring")] * bool(diverged.any())
        if np.isfinite(spreads).any():
            entries.append(Entry(f"mean ± standard deviation of {runs}", theme.muted if lines else theme.ink, "tick"))
        else:
            entries.append(Entry(f"over {runs}", theme.muted if lines else theme.ink, "dot"))
        self.legend.show_entries(theme, entries + series.held_entries(reading, across, lines))

    def _set_out(self, across: Factor) -> Floats:
        """Numbers are in proportion, unless they span decades or are names, when each value gets a place."""
        if across.numbers is None or series.spans_decades(across.numbers[across.numbers != 0]):
            self.plot.x_axis.name_ticks(across.texts, 16)
            return np.arange(len(across.texts), dtype=float)
        self.plot.x_axis.name_ticks(())
        self.plot.x_axis.spell_with(number, float(np.all(across.numbers % 1 == 0)))
        return across.numbers

    def _draw_runs(self, reading: Reading, figure: str, log: bool) -> None:
        theme, experiment, title = self.workspace.theme, reading.experiment, reading.figures[figure]
        self.items = experiment.finished[:_MOST_DOTS]
        values, mean = experiment.results[figure][self.items], reading.summary.mean[figure]
        ends = series.fit_height(self.plot, figure, np.append(values, mean), log=log)
        last = min(experiment.runs, max(_MOST_DOTS, int(self.items.max(initial=0)) + 1))
        self.plot.x_axis.name_ticks(())
        self.plot.x_axis.spell_with(compact, 1)
        self.plot.set_range(*series.padded(0.5, last + 0.5, 0.01), *series.padded(*ends))
        self.points = np.column_stack([self.items + 1, series.heights(values, ends, log=log)])
        self._dots.draw((self.points, Look(8 if last <= 200 else 5, theme.ink, opacity=0.8)))
        self._series[0][0].dress(theme.text, 1.3)
        self._series[0][0].draw([0, last + 1], series.heights(np.repeat(mean, 2), ends, log=log))
        self.plot.dress(theme, "run", lower(title))
        self.set_title(f"{title} of each run")
        shown = "one run" if len(self.items) == len(experiment.finished) else f"each of the first {_MOST_DOTS:,} runs"
        spelt = describe_figure(figure, mean[0], np.nan if figure == "success" else reading.summary.spread[figure][0])
        self.legend.show_entries(theme, [Entry(shown, theme.ink, "dot"), Entry(f"mean of all, {spelt}", theme.text)])

    def numbers(self) -> Rows:
        if self._shown is None:
            return []
        reading, figure = self._shown
        if reading.factors:
            return trial_rows(reading, figure, self.items)
        return rows_of(
            [("run", self.items + 1), (reading.figures[figure], reading.experiment.results[figure][self.items])]
        )

    def _item_at(self, pointer: QPoint) -> int | None:
        at = self.plot.nearest(self.points, pointer) if self._shown and self._shown[0] is self.results.reading else None
        return None if at is None else int(self.items[at])

    def _open_at(self, pointer: QPoint) -> None:
        if self._shown and (item := self._item_at(pointer)) is not None:
            self.results.open_trial(item) if self._shown[0].factors else self.results.open_run(item)

    def _describe(self, pointer: QPoint) -> str:
        if self._shown is None or (item := self._item_at(pointer)) is None:
            return ""
        reading, figure = self._shown
        if reading.factors:
            return describe_trial(reading, figure, item)
        value = describe_figure(figure, reading.experiment.results[figure][item])
        return f"{reading.run_name(item)}\n{reading.figures[figure]} {value}\n{CLICK_TO_OPEN}"


def describe_trial(reading: Reading, figure: str, trial: int) -> str:
    summary = reading.summary
    value = describe_figure(
        figure, summary.mean[figure][trial], np.nan if figure == "success" else summary.spread[figure][trial]
    )
    diverged = f", of which {summary.diverged[trial]:,} diverged" * bool(summary.diverged[trial])
    runs = count(summary.finished[trial], "run") + diverged
    return f"{reading.trial_name(trial)}\n{reading.figures[figure]} {value}\n{runs}. Click to open the best."


def trial_rows(reading: Reading, figure: str, trials: Indices) -> Rows:
    """A negative trial is a combination that was skipped."""
    summary, title, trials = reading.summary, reading.figures[figure], trials[trials >= 0]
    settings = [(one.title, np.array(one.texts, object)[one.levels[trials]]) for one in reading.factors]
    figures = {title: summary.mean[figure], f"{title}, SD": summary.spread[figure], "Runs": summary.finished}
    return rows_of([*settings, *((name, values[trials]) for name, values in figures.items())])
