"""Labelled bars, one to a row, along a shared axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.formats.csv_tables import Rows
from workbench.project.wording import number
from workbench.project.working.notation import Part
from workbench.ui.plots.legend import DOTTED
from workbench.ui.plots.marks import CENTRE, RIGHT, draw_line, draw_text, faded, pen
from workbench.ui.theme import figures_font, font
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace

_LEAST_PITCH, _MOST_PITCH, _FOOT = 19, 40, 32


class Bar(NamedTuple):
    name: str
    start: float
    end: float
    figure: str
    detail: str = ""
    """Beside the name, if there is room."""
    part: Part = None
    tick: float | None = None
    is_total: bool = False
    follows: bool = False
    """Whether it is tied to the end of the bar above."""


class BarRows(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._axis_title = workspace, ""
        self.bars: Sequence[Bar] = ()
        self._pointed: int | None = None
        self.readout = Readout(self)
        self.setMouseTracking(True)

    def make_room(self) -> None:
        """For every bar, in a place that scrolls."""
        self.setMinimumHeight(_FOOT + _LEAST_PITCH * len(self.bars))

    def show_bars(self, bars: Sequence[Bar], axis_title: str) -> None:
        self.bars, self._axis_title = bars, axis_title
        self.setAccessibleDescription("; ".join(f"{bar.name} {bar.figure}" for bar in bars))
        self.update()

    def numbers(self) -> Rows:
        return [
            ("name", "detail", self._axis_title),
            *((bar.name, bar.detail, bar.end - bar.start) for bar in self.bars),
        ]

    def row_box(self, index: int) -> QRectF:
        pitch = min(_MOST_PITCH, (self.height() - _FOOT) / len(self.bars))
        top = (self.height() - _FOOT - pitch * len(self.bars)) / 2
        return QRectF(0, top + index * pitch, self.width(), pitch)

    def paintEvent(self, _: QPaintEvent) -> None:
        if not (bars := self.bars):
            return
        theme, ends = self._workspace.theme, np.nan_to_num([(bar.start, bar.end, bar.tick or 0, 0) for bar in bars])
        ends = np.clip(ends, -1e150, 1e150)
        low, high = ends.min(), ends.max()
        with QPainter(self) as painter:
            painter.setFont(figures_font(12, bold=True))
            names, details, figures = (
                max(painter.fontMetrics().horizontalAdvance(getattr(bar, field)) for bar in bars) + 10
                for field in ("name", "detail", "figure")
            )
            names = min(names, self.width() * 2 // 5)
            details *= self.width() - names - details - figures > 110
            left, width = names + details + 4, max(20, self.width() - names - details - figures - 10)
            places = left + width * ((ends - low) / (high - low) if high > low else ends + 0.5)
            for index, (bar, (start, end, tick, _)) in enumerate(zip(bars, places, strict=True)):
                box = self.row_box(index)
                if index == self._pointed:
                    painter.fillRect(box, QColor(theme.hover))
                if bar.is_total and not bars[index - 1].is_total:
                    painter.fillRect(QRectF(0, box.top(), self.width(), 1), QColor(theme.line))
                top, height = box.top() + 0.2 * box.height(), 0.6 * box.height()
                colour = faded(theme.positive if bar.end >= bar.start else theme.negative, 1 if bar.is_total else 0.75)
                painter.fillRect(QRectF(min(start, end), top, max(1, abs(end - start)), height), colour)
                if bar.follows:
                    painter.setPen(pen(theme.muted, 1, DOTTED))
                    draw_line(painter, places[index - 1, 1], top - 0.4 * box.height(), places[index - 1, 1], top)
                if bar.tick is not None:
                    painter.fillRect(QRectF(tick - 1, top - 2, 2, height + 4), QColor(theme.text))
                painter.setFont(figures_font(12, bold=bar.is_total))
                draw_text(painter, QRectF(2, box.top(), names - 8, box.height()), bar.name, theme.text)
                draw_text(
                    painter, box.adjusted(0, 0, -2, 0), bar.figure, theme.ink if bar.is_total else theme.text, RIGHT
                )
                painter.setFont(figures_font(12))
                draw_text(
                    painter, QRectF(names, box.top(), details, box.height()), bar.detail * bool(details), theme.muted
                )
            self._draw_axis(painter, {low: left, high: left + width} if high > low else {}, places[0, 3])

    def _draw_axis(self, painter: QPainter, ends: dict[float, float], zero: float) -> None:
        theme, foot = self._workspace.theme, self.row_box(len(self.bars) - 1).bottom()
        painter.fillRect(QRectF(zero, self.row_box(0).top(), 1, foot - self.row_box(0).top()), QColor(theme.muted))
        painter.setFont(font(11))
        for value, x in {**{value: x for value, x in ends.items() if abs(x - zero) > 34}, 0.0: zero}.items():
            draw_text(painter, QRectF(x - 40, foot + 1, 80, 14), number(value, 2), theme.muted, CENTRE)
        painter.setFont(font(12))
        middle = sum(ends.values()) / 2 if ends else zero
        half = min(middle, self.width() - middle)
        draw_text(painter, QRectF(middle - half, foot + 15, 2 * half, 16), self._axis_title, theme.muted, CENTRE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(next((at for at in range(len(self.bars)) if self.row_box(at).contains(event.position())), None))
        text = ""
        if self._pointed is not None:
            bar = self.bars[self._pointed]
            text = "\n".join(filter(None, [bar.name, bar.detail, number(bar.end - bar.start, 12)]))
        self.readout.say(text, event.position().toPoint())

    def mousePressEvent(self, _: QMouseEvent) -> None:
        if self._pointed is not None and self._pointed < len(self.bars):
            self._workspace.selection.select_part(self.bars[self._pointed].part)

    def leaveEvent(self, _: QEvent) -> None:
        self._point(None)
        self.readout.hide()

    def _point(self, index: int | None) -> None:
        self._pointed = index
        self._workspace.selection.light(None if index is None else self.bars[index].part)
        self.update()
