"""The clouds' centres and spreads, as things to drag."""

import numpy as np
from PySide6.QtCore import QObject, QPoint, Signal

from workbench.data.dataset import Floats
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import SQUARE, Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.theme import Theme

_RING = 2
"""In spreads."""
_AROUND = np.append(np.exp(1j * np.linspace(0, 2 * np.pi, 49)), np.nan)


class CloudHandles(QObject):
    moved = Signal(object)
    """(cloud, the new entries of its row of `cloud_places`, by column)."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self._plot = plot
        self._rings, self._dots = plot.add(Curve()), plot.add(Dots())
        self.places = np.zeros((0, 3))
        self.held: int | None = None
        self._grip = np.zeros(2)
        plot.clicked.connect(self._take)
        plot.dragged.connect(self._drag)
        plot.released.connect(self._let_go)

    @property
    def points(self) -> Floats:
        """The centres, and then the spreads' handles."""
        x, y, spreads = self.places.T
        reach = np.maximum(_RING * spreads, 13 * self._plot.box.viewPixelSize()[0])  # never hidden under the centre
        return np.column_stack([np.append(x, x + reach), np.append(y, y)])

    def legend(self, theme: Theme) -> list[Entry]:
        return [Entry("centre", theme.text, "ring"), Entry("2 spreads", theme.muted)] * bool(len(self.places))

    def draw(self, theme: Theme) -> None:
        x, y, spreads = self.places.T
        rings = ((x + 1j * y)[:, None] + _RING * spreads[:, None] * _AROUND).ravel()
        self._rings.dress(theme.muted, 1)
        self._rings.draw(rings.real, rings.imag)
        centres, edges = np.split(self.points, 2)
        self._dots.draw(
            (edges, Look(8, theme.surface, theme.text, 1.4, symbol=SQUARE)),
            (centres, Look(14, theme.surface, theme.text, 1.6)),
            *((centre[None], Look(7, theme.class_colour(cloud))) for cloud, centre in enumerate(centres)),
        )

    def under(self, pointer: QPoint) -> int | None:
        return self._plot.nearest(self.points, pointer)

    def describe(self, pointer: QPoint) -> str:
        if (handle := self.under(pointer)) is None:
            return ""
        return "Drag to move the cloud" if handle < len(self.places) else "Drag to change the spread"

    def _take(self, pointer: QPoint) -> None:
        self.held = self.under(pointer)
        if self.held is not None:
            self._grip = self.points[self.held] - self._plot.to_data(pointer).toTuple()
            self.moved.emit((self.held % len(self.places), {}))

    def _drag(self, pointer: QPoint) -> None:
        if self.held is None:
            return
        low, high = np.transpose(self._plot.box.viewRange())
        x, y = np.clip(self._grip + self._plot.to_data(pointer).toTuple(), low, high).tolist()
        is_spread, cloud = divmod(self.held, len(self.places))
        entries = {2: max(0.0, x - self.places[cloud, 0]) / _RING} if is_spread else {0: x, 1: y}
        self.moved.emit((cloud, {column: round(value, 2) for column, value in entries.items()}))

    def _let_go(self) -> None:
        self.held = None
