"""What the plots of results share: telling series apart, choosing what to plot, and the upright axis."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtGui import QColor

from workbench.data.dataset import Floats
from workbench.experiments.reading import Factor, Reading
from workbench.experiments.telling import is_share
from workbench.project.wording import number
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import round_up
from workbench.ui.plots.plot import Plot
from workbench.ui.theme import Theme
from workbench.ui.widgets.controls import Choice, shortened

_MOST_ENTRIES = 12


def series_colour(theme: Theme, index: int, of: int) -> str:
    """Along a scale, as values are mostly in order. The palettes for class and sign have their own jobs."""
    if of < 2:
        return theme.ink
    is_dark = QColor(theme.surface).lightness() < 128
    scale = ("#d58cff", "#3fb6f2", "#54d98c", "#f2e75c") if is_dark else ("#a02ca8", "#2457d6", "#12a5a0", "#9bb81a")
    stops = np.array([QColor(one).getRgb()[:3] for one in scale])  # type: ignore[index]
    return QColor(*(round(np.interp(index / (of - 1), np.linspace(0, 1, 4), one)) for one in stops.T)).name()


def series_entries(theme: Theme, title: str, texts: Sequence[str]) -> list[Entry]:
    shown = np.unique(np.linspace(0, len(texts) - 1, min(len(texts), _MOST_ENTRIES)).round()).astype(int).tolist()
    entries = [Entry(shortened(texts[index], 30), series_colour(theme, index, len(texts))) for index in shown]
    return [Entry(f"{title}:", key="none")] * bool(title) + entries


def lower(title: str) -> str:
    """For the middle of a sentence, leaving MSE and L2 as they are."""
    return title[0].lower() + title[1:] if title[1:2].islower() else title


def held_entries(reading: Reading, across: Factor, up: Factor | None) -> list[Entry]:
    held = ", ".join(f"{lower(one.title)} {one.texts[level]}" for one, level in reading.held(across, up))
    return [Entry(f"with {held}, as in the best combination", key="none")] if held else []


class Pick(Choice):
    """Remembers the user's pick for as long as it is on offer."""

    def __init__(self, name: str, changed: Callable[[], object]) -> None:
        super().__init__(name, self._take, "quiet")
        self._wanted, self._changed = "", changed
        self.setMaximumWidth(170)

    def _take(self, wanted: object) -> None:
        self._wanted = str(wanted)
        self._changed()

    def among(self, titles: dict[str, str]) -> str:
        chosen = self._wanted if self._wanted in titles else next(iter(titles), "")
        self.offer([(title, name) for name, title in titles.items()], chosen)
        self.setVisible(len(titles) > 1)
        return chosen

    def factor(self, factors: Sequence[Factor], prefix: str) -> Factor | None:
        chosen = self.among({one.name: f"{prefix} {lower(one.title)}" for one in factors})
        return next((one for one in factors if one.name == chosen), None)


def fit_height(plot: Plot, figure: str, values: Floats, *, log: bool) -> tuple[float, float]:
    """Spells the upright axis, and gives its ends, as `heights` has them."""
    values = values[np.isfinite(values)]
    if log:
        values = values[values > 0] if np.any(values > 0) else np.ones(1)
        top = math.ceil(math.log10(min(values.max(), 1e300)))
        bottom = max(min(math.floor(math.log10(values.min())), top - 1), -300)
        plot.y_axis.spell_with(lambda power: number(10.0**power, 4), 1)
        return bottom, top
    if is_share(figure):
        plot.y_axis.spell_with(lambda share: f"{100 * share:.4g}%")
        return min(0.9, math.floor(10 * max(0, values.min(initial=1))) / 10), 1.0
    plot.y_axis.spell_with(lambda value: number(value, 4))
    return 0.0, round_up(min(float(values.max(initial=0)), 1e300))


def heights(values: Floats, ends: tuple[float, float], *, log: bool) -> Floats:
    """What is off the axis lies along its end."""
    return np.clip(np.log10(np.maximum(values, 1e-300)) if log else values, *ends)


def spans_decades(values: Floats) -> bool:
    values = values[np.isfinite(values)]
    return len(values) > 1 and bool(0 < values.min() < values.max() / 40)


def padded(low: float, high: float, share: float = 0.03) -> tuple[float, float]:
    room = share * (high - low) or 0.5
    return low - room, high + room
