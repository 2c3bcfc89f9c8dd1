"""Accuracy against damage, with error bars."""

import numpy as np
from PySide6.QtCore import QPoint, Qt

from workbench.data.dataset import Floats
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.noise import NoiseCurve, NoiseTest
from workbench.project.wording import number, percentage
from workbench.ui.plots.legend import DASHED, DOTTED, Entry
from workbench.ui.plots.marks import Look, faded, round_up
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.theme import Theme

_ACROSS = {
    "flips": "share of pixels flipped",
    "noise": "noise, in standard deviations of each input",
    "swaps": "share of categories changed",
}


def _share(value: float) -> str:
    return f"{100 * value:.3g}%"


class _Series:
    """A mean over the repeats at each level, with its standard deviation."""

    def __init__(self, plot: Plot, name: str, style: Qt.PenStyle) -> None:
        self.name, self._style = name, style
        self._line, self._bars, self._dots = plot.add(Curve()), plot.add(Curve(connect="pairs")), plot.add(Dots())
        self.means = self.deviations = np.zeros(0)

    def draw(self, levels: Floats, repeats: Floats | None, colour: str, opacity: float) -> None:
        x, repeats = (levels[:0], np.zeros((0, 2))) if repeats is None else (levels, repeats)
        with np.errstate(over="ignore", invalid="ignore"):
            self.means, self.deviations = repeats.mean(axis=1), repeats.std(axis=1, ddof=1)
            low, high, cap = self.means - self.deviations, self.means + self.deviations, levels[-1] / 130
        self._line.dress(faded(colour, opacity), 2 if self._style == Qt.PenStyle.SolidLine else 1.4, self._style)
        self._line.draw(x, self.means)
        sound = np.isfinite(high)
        self._bars.dress(faded(colour, opacity), 1.2)
        across, up = [x, x, x - cap, x + cap, x - cap, x + cap], [low, high, low, low, high, high]
        self._bars.draw(np.column_stack(across)[sound].ravel(), np.column_stack(up)[sound].ravel())
        self._dots.draw((np.column_stack([x, self.means])[sound], Look(6, colour, opacity=opacity)))


class NoisePlot(Plot):
    def __init__(self) -> None:
        super().__init__(self._read)
        self._test: NoiseTest | None = None
        self.undecided = _Series(self, "undecided", DOTTED)
        self.neighbour = _Series(self, "nearest neighbour", DASHED)
        self.network = _Series(self, "network", Qt.PenStyle.SolidLine)

    def show_curves(
        self, test: NoiseTest, network: NoiseCurve | None, neighbour: NoiseCurve | None, theme: Theme, stale: bool
    ) -> list[Entry]:
        """Gives the legend's entries."""
        self._test, levels, classes = test, test.levels, test.samples.dataset.classes
        opacity = 0.35 if stale else 1.0
        self.network.draw(levels, network.scores if network else None, theme.ink, opacity)
        self.neighbour.draw(levels, neighbour.scores if neighbour else None, theme.text, 1.0)
        self.undecided.draw(levels, network.undecided if network and classes else None, theme.muted, opacity)
        names = ", ".join(one.name for one in test.samples.dataset.targets[:3])
        self.dress(theme, _ACROSS[test.kind], "share of rows" if classes else f"RMSE of {names}")
        self.x_axis.spell_with(number if test.kind == "noise" else _share)
        self.y_axis.spell_with(_share if classes else number)
        highs = np.concatenate([one.means + one.deviations for one in (self.network, self.neighbour)])
        top = 1.0 if classes else round_up(float(highs[np.isfinite(highs)].max(initial=0)))
        self.set_range(-0.02 * levels[-1], 1.02 * levels[-1], -0.025 * top, 1.025 * top)
        self.read_out()
        right = " correct" * bool(classes)
        entries = [Entry(f"network{right}", theme.ink)] * bool(network)
        entries += [Entry("network undecided", theme.muted, "dotted")] * bool(network and classes)
        return entries + [Entry(f"nearest neighbour{right}", theme.text, "dashed")] * bool(neighbour)

    def numbers(self) -> Rows:
        if self._test is None:
            return []
        columns = [(self.x_axis.title, self._test.levels)]
        for one in (self.network, self.undecided, self.neighbour):
            columns += [(one.name, one.means), (f"{one.name}, SD", one.deviations)] * bool(len(one.means))
        return rows_of(columns)

    def _read(self, pointer: QPoint) -> str:
        if (test := self._test) is None or len(self.network.means) == 0:
            return ""
        at = int(np.abs(test.levels - self.to_data(pointer).x()).argmin())
        level, pixels = test.levels[at], len(test.samples.dataset.given)
        damage = {
            "flips": f"{round(level * pixels):,} of {pixels:,} pixels flipped",
            "noise": f"noise of {number(level)} standard deviations",
            "swaps": f"{_share(level)} of categories changed",
        }
        spell = percentage if test.samples.dataset.classes else number
        series = [one for one in (self.network, self.undecided, self.neighbour) if len(one.means)]
        lines = [f"{one.name}: {spell(one.means[at])} ± {spell(one.deviations[at])}" for one in series]
        return "\n".join([damage[test.kind], *lines])
