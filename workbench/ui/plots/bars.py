"""A histogram's bars."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from workbench.data.dataset import Floats
from workbench.ui.plots.plot import Overlay


class Bars(Overlay):
    def __init__(self) -> None:
        super().__init__()
        self._boxes: list[tuple[QRectF, QColor]] = []

    def draw(self, edges: Floats, heights: ArrayLike, colours: Sequence[QColor | str], gap: float = 0.1) -> None:
        """`heights` has a row for each bar and a column for each colour, which are stacked."""
        parts = np.asarray(heights, np.float64)
        bottoms, widths = np.cumsum(parts, axis=1) - parts, np.diff(edges)
        self._boxes = [
            (
                QRectF(edges[bar] + widths[bar] * gap / 2, bottoms[bar, at], widths[bar] * (1 - gap), parts[bar, at]),
                QColor(colours[at]),
            )
            for bar, at in np.argwhere(parts != 0)
        ]
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        for box, colour in self._boxes:
            painter.fillRect(box, colour)
