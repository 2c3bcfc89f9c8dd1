"""Samples, one to a line, with their verdicts and perhaps a heat map of their outputs."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter

from workbench.data.dataset import Indices
from workbench.formats.csv_tables import Rows
from workbench.learning.decisions import compares_nets, judge_for
from workbench.project.wording import decimals
from workbench.ui.decisions.grid import Grid, Sizes
from workbench.ui.decisions.scoring import Judged, Scoring
from workbench.ui.plots.marks import CENTRE, LEFT, RIGHT, class_tag, draw_class, draw_line, draw_text, pen
from workbench.ui.theme import Theme, font

SAMPLE, TRUE, DECIDED, LEAD = range(-4, 0)
"""The columns before the units'."""
TITLES = {SAMPLE: "Sample", TRUE: "True", DECIDED: "Decided", LEAD: "Lead"}
HEAT = 0.6
"""The strongest colour, which still leaves a number legible."""


class SampleGrid(Grid):
    heading_pressed = Signal(object)

    def __init__(self, name: str, scoring: Scoring, empty: str = "", *, outputs: bool = False) -> None:
        super().__init__(name)
        self._scoring, self._empty, self._outputs = scoring, empty, outputs
        self.judged: Judged | None = None
        self.places: Indices = np.zeros(0, np.int64)
        self.sorted_by: int | None = None
        self.current: int | None = None
        """The selected sample's line."""
        self._selected: int | None = None

    def show_samples(self, judged: Judged, places: Indices, theme: Theme) -> None:
        self.judged, self.places, self.theme = judged, places, theme
        self.lay_out()
        self.follow_selection()

    def follow_selection(self) -> None:
        """The heat map brings it into view when it changes. A ranked list keeps its first lines in view."""
        place = self._scoring.selected_place(self.judged.answered) if self.judged else None
        lines = np.flatnonzero(self.places == place) if place is not None else self.places[:0]
        current = int(lines[0]) if len(lines) else None
        if current is not None and self._outputs and self._selected not in (None, place):
            self.reveal(current)
        if current != self.current:
            self.viewport().update()
        self.current, self._selected = current, -1 if place is None else place

    def sizes(self) -> tuple[Sizes, Sizes]:
        if (judged := self.judged) is None:
            return Sizes(), Sizes()
        rows, room = Sizes([22], len(self.places), 18, 18), self.viewport().width()
        sample = max(48, 8 * len(str(judged.answered.project.dataset.rows)) + 6)
        if not self._outputs:
            names = min(max(room - sample - 36, 0), 300)
            true = 30 if len(max(judged.classes, key=len)) <= 2 and names < 130 else names * 0.45
            return rows, Sizes([sample, true, names - true, 36])
        name = min(22 + 7 * len(max(judged.classes, key=len)), room // 6)
        units = judged.answered.project.targets.units
        least = 11 if len(class_tag(judged.classes, units - 1)) == 1 else 26
        return rows, Sizes([sample, max(name, 38), max(name + 12, 82), 44], units, least, 110)

    def draw(self, painter: QPainter) -> None:
        if (judged := self.judged) is None:
            return
        if not (lines := self.down.body):
            draw_text(painter, QRectF(self.viewport().rect()), self._empty, self.theme.muted, CENTRE)
            return
        if self.current is not None and self.current in lines:
            painter.fillRect(self._line_box(self.current), QColor(self.theme.note_ground))
        for line in lines:
            self._draw_verdict(painter, judged, line)
        if self._outputs:
            self._draw_outputs(painter, judged, lines)
        self._draw_headings(painter, judged)
        if self.current is not None and self.current in lines:
            painter.setPen(pen(self.theme.ink, 2 if self.hasFocus() else 1))
            painter.drawRect(self._line_box(self.current).adjusted(1, 0, -1, 0))

    def _line_box(self, line: int) -> QRectF:
        return self.box(line, SAMPLE).united(self.box(line, max(self.across.spans)))

    def _draw_verdict(self, painter: QPainter, judged: Judged, line: int) -> None:
        theme, answered, place = self.theme, judged.answered, self.places[line]
        label, verdict = int(answered.labels[place]), int(judged.verdicts[place])
        sample, true, decided, lead = (self.box(line, column).adjusted(2, 0, -4, 0) for column in TITLES)
        draw_text(painter, sample.adjusted(-2, 0, -2, 0), str(answered.rows[place] + 1), theme.muted, RIGHT)
        draw_class(painter, theme, judged.classes, label, true)
        mark, colour = (
            ("", theme.muted) if verdict < 0 else ("✓ ", theme.good) if verdict == label else ("✗ ", theme.bad)
        )
        draw_text(painter, decided, mark + judged.name_of(verdict), colour)
        draw_text(
            painter, lead.adjusted(-8, 0, 0, 0), decimals(answered.answers.leaders.leads[place]), theme.text, RIGHT
        )

    def _draw_outputs(self, painter: QPainter, judged: Judged, lines: range) -> None:
        answered, units, places = judged.answered, self.across.body, self.places[lines.start : lines.stop]
        by_net, response = compares_nets(judged.settings), answered.answers.response
        outputs = (response.nets if by_net else response.outputs)[
            places // answered.answers.step, units.start : units.stop
        ]
        shades = np.tanh(outputs / 3) if by_net else np.clip(outputs, -1, 1)
        self.fill(painter, lines[0], units[0], self.theme.sign_pixels(HEAT * shades))
        if self.box(lines[0], units[0]).width() >= 38:
            for (down, across), output in np.ndenumerate(outputs):
                draw_text(painter, self.box(lines[down], units[across]), decimals(output), self.theme.text, CENTRE)
        painter.setPen(pen(self.theme.text))
        for line, label in zip(lines, answered.labels[places].tolist(), strict=True):
            if label in units and answered.project.targets.units > 1:
                painter.drawRect(self.box(line, label).adjusted(0, 0, -1, -1))

    def _draw_headings(self, painter: QPainter, judged: Judged) -> None:
        names = judged.answered.project.targets.names
        for column in self.across.spans:
            box, sorts = self.box(-1, column), column == self.sorted_by
            painter.setFont(font(11, bold=sorts))
            colour = self.theme.ink if sorts else self.theme.muted
            if column < 0:
                align = RIGHT if column in (SAMPLE, LEAD) else LEFT
                draw_text(
                    painter,
                    box.adjusted(2 * (align is LEFT), 0, -4 * (align is RIGHT), 0),
                    TITLES[column],
                    colour,
                    align,
                )
            else:
                tag = class_tag(judged.classes, column) if box.width() < 7 * len(names[column]) else ""
                draw_text(painter, box.adjusted(-2, 0, 2, 0), tag or names[column], colour, CENTRE)
            painter.setPen(pen(self.theme.ink if sorts else self.theme.border, 2 if sorts else 1))
            draw_line(painter, box.left(), box.bottom() - 1, box.right(), box.bottom() - 1)

    def describe(self, row: int, column: int) -> str:
        if (judged := self.judged) is None:
            return ""
        answered, names = judged.answered, judged.answered.project.targets.names
        if row < 0:
            return f"Sort by {TITLES[column].lower() if column < 0 else 'unit ' + names[column]}" * self._outputs
        place, answers = self.places[row], answered.answers
        verdict, compared = int(judged.verdicts[place]), "net" if judge_for(judged.settings).by_net else "output"
        lines = [
            f"sample {answered.rows[place] + 1:,}: {judged.classes[answered.labels[place]]}",
            f"{'decided' if verdict >= 0 else 'undecided:'} {judged.name_of(verdict)}",
            f"lead in {compared} {decimals(answers.leaders.leads[place], 4)}",
        ]
        if column >= 0:
            net, output = (decimals(table[place // answers.step, column], 4) for table in answers.response)
            lines.append(f"unit {names[column]}: net {net}, output {output}")
        return "\n".join(lines)

    def press(self, row: int, column: int) -> None:
        if row < 0:
            self.heading_pressed.emit(column)
        elif self.judged:
            self._scoring.select(self.judged.answered, int(self.places[row]))
            self.follow_selection()

    def step(self, down: int, across: int) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + across)
        if down:
            line = self.down.body[0] + down - (down == 1) if self.current is None else self.current + down
            line = min(max(line, 0), len(self.places) - 1)
            self.reveal(line)
            self.setAccessibleDescription(self.describe(line, SAMPLE))
            self.press(line, SAMPLE)

    def cells_to_copy(self) -> list[list[float | str]]:
        """The lines in view, with every digit."""
        assert self.judged is not None
        return list(self._lines(self.judged, self.places[self.down.body.start : self.down.body.stop]))

    def numbers(self) -> Rows:
        return self._lines(self.judged, self.places) if self.judged else []

    def _lines(self, judged: Judged, places: Indices) -> Iterator[list[float | str]]:
        answered, answers = judged.answered, judged.answered.answers
        yield [*TITLES.values(), *answered.project.targets.names * self._outputs]
        for place in places:
            names = (judged.name_of(int(one[place])) for one in (answered.labels, judged.verdicts))
            outputs = answers.response.outputs[place // answers.step].tolist() if self._outputs else []
            yield [float(answered.rows[place] + 1), *names, float(answers.leaders.leads[place]), *outputs]
