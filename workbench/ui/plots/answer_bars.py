"""A bar for each output unit, under the verdict."""

import textwrap

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.decisions import compares_nets
from workbench.project.wording import decimals, number
from workbench.ui.plots.answer import Answer
from workbench.ui.plots.legend import DOTTED, Entry
from workbench.ui.plots.marks import CENTRE, RIGHT, class_width, draw_class, draw_line, draw_text, pen
from workbench.ui.theme import Theme, figures_font, font
from workbench.ui.widgets.notice import Readout

_BOTTOM, _LEAST_ROW = 30, 17


class AnswerBars(QWidget):
    def __init__(self, *, in_full: bool = False) -> None:
        """`in_full` leaves room for the whole reason, which is otherwise cut to a line."""
        super().__init__()
        self._in_full = in_full
        self.setMouseTracking(True)
        self.readout = Readout(self)
        self.answer: Answer | None = None
        self._rows: list[tuple[int, QRectF]] = []

    def show_answer(self, answer: Answer, theme: Theme) -> None:
        self.answer, self._theme = answer, theme
        self.setAccessibleDescription(f"{answer.sentence}. {answer.truth}")
        self.update()

    def numbers(self) -> Rows:
        if (answer := self.answer) is None:
            return []
        columns = [("net" if self._shows_nets else "output", answer.outputs)]
        columns += [] if answer.desired is None else [("desired", answer.desired)]
        return rows_of([("unit", answer.project.targets.names), *columns])

    @property
    def _shows_nets(self) -> bool:
        return bool(self.answer and self.answer.decided is not None and compares_nets(self.answer.project.settings))

    @property
    def legend_entries(self) -> list[Entry]:
        if (answer := self.answer) is None:
            return []
        desired = [Entry("desired d", self._theme.text, "tick")] * (answer.desired is not None and not self._shows_nets)
        return desired + [Entry("firing level", self._theme.muted, "dotted")] * bool(answer.project.dataset.classes)

    @property
    def _top(self) -> int:
        """Where the bars begin. It does not depend on the words, so that they stand still during training."""
        return 42 if not self._in_full else 84 if self.width() > 280 else 100

    def _units_shown(self, answer: Answer) -> list[int]:
        """All if they fit; else the largest, and the one that should be."""
        room = max(2, (self.height() - self._top - _BOTTOM) // _LEAST_ROW)
        if len(answer.outputs) <= room:
            return list(range(len(answer.outputs)))
        units = np.argsort(-answer.outputs, kind="stable")[:room].tolist()
        if (
            answer.right is not None
            and answer.desired is not None
            and (own := int(answer.desired.argmax())) not in units
        ):
            units[-1] = own
        return list(units)

    def paintEvent(self, _: QPaintEvent) -> None:
        if (answer := self.answer) is None:
            return
        theme, targets, units = self._theme, answer.project.targets, self._units_shown(answer)
        first_class = len(targets.classes) - targets.units  # a shared unit stands for the second class
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_verdict(painter, answer)
            painter.setFont(font(12))
            if targets.classes:
                names = max(class_width(painter, targets.classes, first_class + unit) for unit in units)
            else:
                names = max(painter.fontMetrics().horizontalAdvance(targets.names[unit]) for unit in units) + 1
            names = min(max(names, 14), self.width() * 2 // 5)
            pitch = min(52 if self._in_full else 38, (self.height() - self._top - _BOTTOM) / len(units))
            top = self._top + (self.height() - self._top - _BOTTOM - pitch * len(units)) / 2
            area = QRectF(names + 9, top, self.width() - names - 9 - 44, pitch * len(units))

            values = np.concatenate(
                [
                    answer.outputs,
                    [targets.low, targets.high],
                    [] if answer.desired is None else answer.desired,
                ]
            )
            values = values[np.abs(values) < 1e300]  # what has overflowed gets no bar
            low, high = np.floor(2 * values.min()) / 2, np.ceil(2 * values.max()) / 2

            def x_of(value: float) -> float:
                return float(area.left() + area.width() * ((value if low <= value <= high else 0) - low) / (high - low))

            self._rows = [(unit, QRectF(0, top + i * pitch, self.width(), pitch)) for i, unit in enumerate(units)]
            for unit, line in self._rows:
                name_box = QRectF(0, line.top(), names, pitch)
                painter.setFont(font(12))
                if targets.classes:
                    draw_class(painter, theme, targets.classes, first_class + unit, name_box)
                else:
                    draw_text(painter, name_box, targets.names[unit], theme.text)
                colour = QColor(theme.class_colour(first_class + unit) if targets.classes else theme.ink)
                y, height = line.top() + 0.2 * pitch, 0.6 * pitch
                painter.fillRect(QRectF(area.left(), y, area.width(), height), QColor(theme.ground))
                painter.fillRect(QRectF(x_of(0), y, x_of(answer.outputs[unit]) - x_of(0), height).normalized(), colour)
                if answer.desired is not None and not self._shows_nets:
                    painter.fillRect(QRectF(x_of(answer.desired[unit]) - 1, y - 2, 2, height + 4), QColor(theme.text))
                painter.setFont(figures_font(12))
                draw_text(
                    painter,
                    line.adjusted(area.right(), 0, 0, 0),
                    decimals(answer.outputs[unit]),
                    theme.text,
                    RIGHT,
                )

            middle = 0 if self._shows_nets else (targets.low + targets.high) / 2
            if targets.classes:
                painter.setPen(pen(theme.muted, 1, DOTTED))
                draw_line(painter, x_of(middle), area.top(), x_of(middle), area.bottom())
            painter.setFont(font(11))
            for level in {low, high} | ({middle} if high - low <= 4 else set()):
                draw_text(
                    painter,
                    QRectF(x_of(level) - 30, area.bottom(), 60, 14),
                    number(level),
                    theme.muted,
                    CENTRE,
                )
            some = f": {len(units)} of {targets.units:,}" if len(units) < targets.units else ""
            painter.setFont(font(12))
            what = "net" if self._shows_nets else "output o" + ", scaled" * targets.are_scaled
            title = QRectF(area.center().x() - 100, area.bottom() + 14, 200, 16)
            draw_text(painter, title, f"{what}{some}", theme.muted, CENTRE)

    def _draw_verdict(self, painter: QPainter, answer: Answer) -> None:
        theme = self._theme
        mark, colour = {True: ("✓ ", theme.good), False: ("✗ ", theme.bad), None: ("", theme.text)}[answer.right]
        headline = mark + answer.verdict + ":" * self._in_full
        painter.setFont(font(18 if self._in_full else 15, bold=True))
        line = QRectF(0, 0, self.width(), 26 if self._in_full else 20)
        draw_text(painter, line, headline, colour)
        beside = line.adjusted(painter.fontMetrics().horizontalAdvance(headline) + 10, 0, 0, 0)
        under = QRectF(0, line.bottom(), self.width(), self._top - line.bottom() - 5)
        painter.setFont(font(12))
        fits = painter.fontMetrics().horizontalAdvance(answer.truth) < beside.width()
        if fits:
            draw_text(painter, beside, answer.truth, theme.muted, RIGHT)
        truth = [answer.truth] if answer.truth and not fits else []
        if self._in_full:
            painter.setFont(font(13))
            painter.setPen(theme.text)
            painter.drawText(under, Qt.TextFlag.TextWordWrap, ". ".join([answer.reason, *truth]) + ".")
        else:
            said = " · ".join([*truth, answer.reason])
            if (
                painter.fontMetrics().horizontalAdvance(said) >= under.width()
            ):  # the bars and the read-out tell the rest
                said = truth[0] if truth else answer.reason.partition(", ")[0]
            draw_text(painter, under, said, theme.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text, answer, symbol = "", self.answer, "net" if self._shows_nets else "o"
        if answer and event.position().y() < self._top:
            text = "\n".join([*textwrap.wrap(answer.sentence, self.width() // 7), answer.truth]).strip()
        for unit, line in self._rows:
            if answer and unit < len(answer.outputs) and line.contains(event.position()):
                text = f"{answer.project.targets.names[unit]}\n{symbol} = {number(answer.outputs[unit], 10)}"
                text += "" if answer.desired is None else f"\nd = {number(answer.desired[unit], 10)}"
        self.readout.say(text, event.position().toPoint())

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
