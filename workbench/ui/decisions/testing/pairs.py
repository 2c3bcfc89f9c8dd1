"""The network's figures beside nearest neighbour's, as bars."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.formats.csv_tables import Rows
from workbench.project.wording import number
from workbench.ui.plots.marks import RIGHT, draw_text
from workbench.ui.theme import LIGHT, Theme, figures_font, font
from workbench.ui.widgets.notice import Readout

_NAMES = ("network", "neighbour")
_NAME_WIDTH, _FIGURE_WIDTH = 66, 72


class Pair(NamedTuple):
    title: str
    values: Sequence[float]
    spell: Callable[[float], str]
    full: float | None = None
    """What a whole bar stands for: by default the larger value."""

    def __str__(self) -> str:
        return f"{self.title}: " + ", ".join(map("{} {}".format, _NAMES, map(self.spell, self.values), strict=True))


class Pairs(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pairs: list[Pair] = []
        self._theme, self._stale = LIGHT, False
        self.readout = Readout(self)
        self.setMouseTracking(True)

    def show_pairs(self, pairs: list[Pair], theme: Theme, *, stale: bool) -> None:
        self.pairs, self._theme, self._stale = pairs, theme, stale
        self.setAccessibleDescription(". ".join(map(str, pairs)))
        self.update()

    def numbers(self) -> Rows:
        return [("figure", *_NAMES), *((pair.title, *pair.values) for pair in self.pairs)]

    @property
    def _pitch(self) -> float:
        """Of a line. A pair takes three, and part of another as a gap."""
        return min(56, self.height() / (3.4 * max(1, len(self.pairs))))

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, pitch = self._theme, self._pitch
        with QPainter(self) as painter:
            for index, pair in enumerate(self.pairs):
                line = QRectF(0, 3.4 * pitch * index, self.width(), pitch)
                painter.setFont(font(13, bold=True))
                draw_text(painter, line, pair.title, theme.text)
                for name, value, colour in zip(_NAMES, pair.values, (theme.ink, theme.muted), strict=True):
                    line.translate(0, pitch)
                    painter.setFont(font(12))
                    draw_text(painter, line, name, theme.muted)
                    painter.setFont(figures_font(13))
                    draw_text(painter, line, pair.spell(value), theme.muted if self._stale else theme.text, RIGHT)
                    bar = line.adjusted(_NAME_WIDTH, 0.18 * pitch, -_FIGURE_WIDTH, -0.18 * pitch)
                    painter.fillRect(bar, QColor(theme.ground))
                    share = value / (pair.full or max(pair.values) or 1)
                    bar.setWidth(max(bar.width() * (share if math.isfinite(share) else 1), value > 0))
                    painter.setOpacity(0.35 if self._stale else 1)
                    painter.fillRect(bar, QColor(colour))
                    painter.setOpacity(1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index, text = int(event.position().y() / (3.4 * self._pitch)), ""
        if 0 <= index < len(self.pairs) and (values := self.pairs[index].values)[0]:
            text = f"neighbour ÷ network = {number(values[1] / values[0])}"
        self.readout.say(text, event.position().toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
