"""A small histogram for each output unit: its own class above the line, and all the others below."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.data.dataset import Indices
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.decisions import judge_for
from workbench.learning.network import Response
from workbench.learning.units_alone import class_of, from_firing, histograms, mistakes
from workbench.project.wording import count, number
from workbench.ui.decisions.scoring import Answered
from workbench.ui.plots.legend import DOTTED
from workbench.ui.plots.marks import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_class,
    draw_line,
    draw_text,
    faded,
    pen,
    polygon,
    round_up,
)
from workbench.ui.theme import LIGHT, Theme, figures_font, font
from workbench.ui.widgets.notice import Readout

_LEFT, _BOTTOM, _GAP, _HEADING = 23, 32, 8, 17


@dataclass(frozen=True, eq=False)
class Spread:
    answered: Answered
    compared: str
    """`output`, or `net`."""
    firing: float
    reach: float
    counts: Indices
    """As `histograms` gives them."""
    missed: Indices
    false_alarms: Indices


def spread_of(answered: Answered) -> Spread:
    settings, targets, answers = answered.project.settings, answered.project.targets, answered.answers
    judge, reach = judge_for(settings), (targets.high - targets.low) / 2
    if judge.by_net:
        some = Response(*(table[:: 1 + table.size // 20_000] for table in answers.response))
        reach = round_up(float(np.quantile(np.fmin(np.abs(from_firing(some, settings)), 1e100), 0.98)))
    elif settings.output_activation == "linear":  # it overshoots its targets
        reach *= 2
    bins = 40 if targets.units <= 9 else 20
    counts = histograms(answers.response, answered.labels[:: answers.step], settings, reach, bins)
    compared, firing = ("net", 0.0) if judge.by_net else ("output", judge.middle)
    return Spread(answered, compared, firing, reach, counts, *mistakes(counts))


class Histograms(QWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.readout = Readout(self)
        self.spread: Spread | None = None
        self._theme, self._chosen = LIGHT, 0
        self._units: list[int] = []
        self._pointer: QPointF | None = None

    def show_units(self, spread: Spread, units: list[int], chosen: int, theme: Theme) -> None:
        self.spread, self._units, self._chosen, self._theme = spread, units, chosen, theme
        self.update()
        if self._pointer is not None:
            self._read_out(self._pointer)

    def numbers(self) -> Rows:
        if (spread := self.spread) is None:
            return []
        edges = spread.firing + np.linspace(-spread.reach, spread.reach, spread.counts.shape[2] + 1)
        columns = [(f"{spread.compared} from", edges[:-1]), ("to", edges[1:])]
        for name, (own, others) in zip(spread.answered.project.targets.names, spread.counts, strict=True):
            columns += [(f"unit {name}: own class", own), (f"unit {name}: others", others)]
        return rows_of(columns)

    def boxes(self) -> dict[int, QRectF]:
        width, height, amount = self.width() - _LEFT + _GAP - 2, self.height() - _BOTTOM, len(self._units)
        if not amount:
            return {}
        columns = max(range(1, amount + 1), key=lambda n: min(width / n / 1.2, height / math.ceil(amount / n)))
        across, down = width // columns, height // math.ceil(amount / columns)
        first = QRectF(_LEFT, _HEADING + 2, across - _GAP, down - _HEADING - 2)
        return {unit: first.translated(i % columns * across, i // columns * down) for i, unit in enumerate(self._units)}

    def paintEvent(self, _: QPaintEvent) -> None:
        if (spread := self.spread) is None:
            return
        boxes, muted = self.boxes(), self._theme.muted
        with QPainter(self) as painter:
            for unit, box in boxes.items():
                self._draw_bars(painter, spread, unit, box)
                self._draw_heading(painter, spread, unit, box)
            painter.setFont(font(11))
            for box in {box.left(): box for box in boxes.values()}.values():  # the lowest of each column
                under = QRectF(box.left(), box.bottom() + 1, box.width(), 15)
                for side, align in ((-1, LEFT), (0, CENTRE), (1, RIGHT)):
                    draw_text(painter, under, number(spread.firing + side * spread.reach), muted, align)
            painter.setFont(font(12))
            under = QRectF(_LEFT, self.height() - 16, self.width() - _LEFT, 16)
            draw_text(painter, under, f"the unit's {spread.compared}", muted, CENTRE)
            painter.rotate(-90)
            beside = QRectF(_BOTTOM - self.height(), 0, self.height() - _BOTTOM, 16)
            draw_text(painter, beside, "rows: own class up, others down", muted, CENTRE)

    def _draw_bars(self, painter: QPainter, spread: Spread, unit: int, box: QRectF) -> None:
        theme, counts, middle = self._theme, spread.counts[unit], box.center()
        painter.fillRect(box, QColor(theme.ground))
        for corner in (box.topLeft(), box.bottomRight()):
            painter.fillRect(QRectF(corner, middle).normalized(), QColor(theme.bad_ground))
        # One row must still show, for it may be the only mistake.
        heights = np.maximum(counts / np.maximum(counts.max(axis=1, keepdims=True), 1) * (box.height() / 2 - 2), 2)
        x = np.repeat(np.linspace(box.left(), box.right(), counts.shape[1] + 1), 2)
        painter.setPen(Qt.PenStyle.NoPen)
        colours = (QColor(theme.class_colour(class_of(unit, len(spread.counts)))), faded(theme.muted, 0.75))
        for side, colour, bars in zip((-1, 1), colours, heights * (counts > 0), strict=True):
            painter.setBrush(colour)
            painter.drawPolygon(polygon(x, middle.y() + side * np.concatenate([[0], np.repeat(bars, 2), [0]])))
        painter.setPen(pen(theme.text, 1, DOTTED))
        draw_line(painter, middle.x(), box.top(), middle.x(), box.bottom())
        if unit == self._chosen and len(self._units) > 1:
            painter.setPen(pen(theme.ink, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)

    def _draw_heading(self, painter: QPainter, spread: Spread, unit: int, box: QRectF) -> None:
        theme, amount = self._theme, int(spread.missed[unit] + spread.false_alarms[unit])
        heading = QRectF(box.left(), box.top() - _HEADING, box.width(), _HEADING - 1)
        text = count(amount, "mistake") if box.width() > 150 else f"{'✗' if amount else '✓'} {amount:,}"
        painter.setFont(figures_font(12))
        draw_text(painter, heading, text, theme.bad if amount else theme.good, RIGHT)
        heading.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(text) - 3, 0)
        painter.setFont(font(12, bold=True))
        draw_class(painter, theme, spread.answered.project.dataset.classes, class_of(unit, len(spread.counts)), heading)

    def _unit_at(self, point: QPointF) -> int | None:
        return next(
            (unit for unit, box in self.boxes().items() if box.adjusted(0, -_HEADING, 0, 0).contains(point)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (unit := self._unit_at(event.position())) is not None:
            self.picked.emit(unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._read_out(self._pointer)

    def _read_out(self, point: QPointF) -> None:
        spread, lines = self.spread, []
        if spread and (unit := self._unit_at(point)) is not None:
            box, counts, name = self.boxes()[unit], spread.counts[unit], spread.answered.project.targets.names[unit]
            bins = counts.shape[1]
            at = min(int((point.x() - box.left()) / box.width() * bins), bins - 1)
            low, high = (number(spread.firing + spread.reach * (2 * edge / bins - 1)) for edge in (at, at + 1))
            span = f"under {high}" if at == 0 else f"from {low}" if at == bins - 1 else f"{low} to {high}"
            lines = [
                f"{spread.compared} {span}: {counts[0, at]:,} of {name}, {count(counts[1, at], 'other')}",
                f"misses {spread.missed[unit]:,} of {counts[0].sum():,} of {name}",
                f"fires for {spread.false_alarms[unit]:,} of {count(counts[1].sum(), 'other')}",
            ]
        self.readout.say("\n".join(lines), point.toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self._pointer = None
        self.readout.hide()
