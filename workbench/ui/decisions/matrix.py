"""The confusion matrix, with each class's recall beside it and its precision under it."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QFontMetrics, QPainter

from workbench.data.dataset import Indices
from workbench.learning.confusion import column_of, confusion_matrix, precision_of, recall_of
from workbench.project.wording import count, percentage
from workbench.ui.decisions.grid import Grid, Sizes
from workbench.ui.decisions.scoring import Judged
from workbench.ui.plots.marks import CENTRE, class_tag, class_width, draw_class, draw_line, draw_text, pen
from workbench.ui.theme import Theme, figures_font, font

Cell = tuple[int, int]
"""A true class and a verdict."""
_HEADING, _FOOT, _SIDE = 32, 20, 38


class Matrix(Grid):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.judged: Judged | None = None
        self.chosen: Cell | None = None
        self.verdicts: list[int] = []
        """Of each column."""
        self.counts: Indices = np.zeros((0, 0), np.int64)
        self.precision = self.recall = np.zeros(0)
        self._totals: Indices = np.zeros(0, np.int64)
        self._classes: tuple[str, ...] = ()
        self._shares, self._names_width, self._least_width = False, 0, 0

    def show_matrix(self, judged: Judged, theme: Theme, *, shares: bool) -> None:
        classes, answered = judged.classes, judged.answered
        whole = confusion_matrix(answered.labels, judged.verdicts, len(classes))
        self.verdicts = [*range(len(classes)), *judged.reasons]
        self.counts = whole[:, column_of(np.array(self.verdicts), len(classes))]
        self.precision, self.recall, self._totals = precision_of(whole), recall_of(whole), whole.sum(axis=1)
        if classes != self._classes:
            longest = QFontMetrics(font(12)).horizontalAdvance(max(classes, key=len))
            self._names_width = 34 if len(classes) > 20 and longest < 18 else min(max(longest + 26, 58), 130)
        digits = max(3 if shares else len(str(self._totals.max())), len(class_tag(classes, len(classes) - 1)))
        self._least_width = max(6 * digits, 11) + 3 * (len(classes) > 30) if class_tag(classes, 0) else 38
        self.judged, self.theme, self._classes, self._shares = judged, theme, classes, shares
        self.lay_out()

    def sizes(self) -> tuple[Sizes, Sizes]:
        if not (classes := len(self._classes)):
            return Sizes(), Sizes()
        after = [_SIDE if classes > 8 else _SIDE + 18] * (len(self.verdicts) - classes + 1)
        return (
            Sizes([_HEADING], classes, 11, 190, [_FOOT]),
            Sizes([self._names_width], classes, self._least_width, 210, after),
        )

    def draw(self, painter: QPainter) -> None:
        rows, first = self.down.body, self.across.body[0]
        undecided = range(len(self._classes), len(self.verdicts))
        cell = self.box(rows[0], first)
        is_roomy = cell.width() >= max(self._least_width, 18) + 7
        size = 15 if cell.height() >= 34 and cell.width() >= 64 else 12 if is_roomy else 10
        for columns in filter(None, (self.across.body, undecided)):
            self._draw_cells(painter, rows, columns, size)
        self._draw_lines(painter, rows)
        self._draw_names(painter, rows)

        painter.setFont(figures_font(min(size, int(cell.height()) - 1, 12 if len(self._classes) <= 8 else 11)))
        for row in rows:
            draw_text(painter, self.box(row, len(self.verdicts)), _share(self.recall[row]), self.theme.text, CENTRE)
        painter.setFont(font(9 if cell.width() < 22 else min(size, 12)))
        for column in self.across.body:
            text = _share(self.precision[column], brief=cell.width() < 42)
            self._draw_at_foot(painter, self.box(len(self._classes), column), text)
        if (chosen := self._chosen_cell) and chosen[0] in rows and chosen[1] in self.across.spans:
            painter.setPen(pen(self.theme.ink, 2))
            painter.drawRect(self.box(*chosen))

    def _draw_at_foot(self, painter: QPainter, box: QRectF, text: str) -> None:
        """On its side, under a column that is too narrow for it."""
        painter.save()
        painter.translate(box.center())
        painter.rotate(-90 if box.width() < 18 else 0)
        side = max(box.width(), box.height()) + 6
        draw_text(painter, QRectF(-side / 2, -side / 2, side, side), text, self.theme.text, CENTRE)
        painter.restore()

    def _draw_cells(self, painter: QPainter, rows: range, columns: range, size: int) -> None:
        theme, counts = self.theme, self.counts[rows.start : rows.stop, columns.start : columns.stop]
        shares = counts / np.maximum(self._totals[rows.start : rows.stop, None], 1)
        strengths = np.where(counts > 0, 0.1 + 0.36 * np.sqrt(shares), 0).ravel()
        other = theme.bad if columns.start < len(self._classes) else theme.muted
        good, others = (theme.tint(colour, strengths).reshape(counts.shape) for colour in (theme.good, other))
        self.fill(painter, rows[0], columns[0], np.where(np.equal.outer(rows, columns), good, others))
        painter.setFont(font(size))
        brief = self.box(rows[0], columns[0]).width() < 3.6 * size
        for down, across in np.argwhere(counts).tolist():
            text = _share(shares[down, across], brief=brief) if self._shares else str(counts[down, across])
            draw_text(painter, self.box(rows[down], columns[across]).adjusted(-3, 0, 3, 0), text, theme.text, CENTRE)

    def _draw_lines(self, painter: QPainter, rows: range) -> None:
        left, top = self.box(rows[0], self.across.body[0]).topLeft().toTuple()
        right, bottom = self.box(len(self._classes), len(self.verdicts)).topLeft().toTuple()
        painter.setPen(pen(self.theme.line))
        for y in [self.down.spans[row][0] for row in (*rows, len(self._classes))]:
            draw_line(painter, left, y, right, y)
        for column, (x, _) in self.across.spans.items():
            if column >= 0:
                painter.setPen(pen(self.theme.muted if column == len(self._classes) else self.theme.line))
                draw_line(painter, x, top, x, bottom)

    def _draw_names(self, painter: QPainter, rows: range) -> None:
        theme, classes, columns = self.theme, self._classes, self.across.body
        assert self.judged is not None
        painter.setFont(font(int(np.clip(self.box(rows[0], -1).height() - 2, 10, 12))))
        for row in rows:
            box = self.box(row, -1).adjusted(1, 0, -5, 0)
            if class_tag(classes, row) == classes[row]:
                box.setLeft(box.right() - 18)
            draw_class(painter, theme, classes, row, box)
        for column in columns:
            box = self.box(-1, column).adjusted(0, _HEADING / 2, 0, 0)
            width = class_width(painter, classes, column)
            if width > box.width() and class_tag(classes, column):
                draw_text(painter, box.adjusted(-3, 0, 3, 0), class_tag(classes, column), theme.text, CENTRE)
            else:
                draw_class(painter, theme, classes, column, box.adjusted(max(2, (box.width() - width) / 2), 0, 0, 0))

        painter.setFont(font(11))
        over = self.box(-1, columns[0]).united(self.box(-1, columns[-1]))
        titles = [(over, "decided as", ""), (self.box(-1, -1), "true", "class")]
        titles.append((self.box(-1, len(self.verdicts)), "", "recall"))
        for column in range(len(classes), len(self.verdicts)):
            above, below = self.judged.name_of(self.verdicts[column]).split()
            titles.append((self.box(-1, column), above, below))
        for box, above, below in titles:
            draw_text(painter, QRectF(box.left(), 1, box.width(), 16), above, theme.muted, CENTRE)
            draw_text(painter, QRectF(box.left(), 15, box.width(), 16), below, theme.muted, CENTRE)
        draw_text(
            painter, self.box(len(classes), -1), "prec." if self._names_width < 58 else "precision", theme.muted, CENTRE
        )

    def describe(self, row: int, column: int) -> str:
        classes, judged = self._classes, self.judged
        if judged and 0 <= row < len(classes) and column >= 0:
            recall = column == len(self.verdicts)
            amount, total = self.counts[row, row if recall else column], int(self._totals[row])
            verdict = row if recall else self.verdicts[column]
            outcome = f"decided {classes[verdict]}" if verdict >= 0 else f"undecided: {judged.name_of(verdict)}"
            share = f" ({percentage(amount / total)})" if total else ""
            return f"{'Recall: ' * recall}{amount:,} of {count(total, 'row')} of {classes[row]}{share}\n{outcome}"
        if row == len(classes) and 0 <= column < len(classes):
            decided = count(int(self.counts[:, column].sum()), "row")
            return f"Precision: {self.counts[column, column]:,} right\nof {decided} decided {classes[column]}"
        named = max(row, column)
        return classes[named] if 0 <= named < len(classes) else ""

    @property
    def _chosen_cell(self) -> tuple[int, int] | None:
        chosen = self.chosen
        return (chosen[0], self.verdicts.index(chosen[1])) if chosen and chosen[1] in self.verdicts else None

    def press(self, row: int, column: int) -> None:
        inside = 0 <= row < len(self._classes) and 0 <= column < len(self.verdicts)
        self.picked.emit((row, self.verdicts[column]) if inside else None)

    def step(self, down: int, across: int) -> None:
        cell = np.add(self._chosen_cell, (down, across)) if self._chosen_cell else (0, 0)
        row, column = np.clip(cell, 0, np.subtract(self.counts.shape, 1)).tolist()
        self.reveal(row, column if column < len(self._classes) else None)
        self.setAccessibleDescription(self.describe(row, column))
        self.press(row, column)

    def cells_to_copy(self) -> list[list[float | str]]:
        assert self.judged is not None
        recall, precision = (
            ["" if math.isnan(x) else x for x in one.tolist()] for one in (self.recall, self.precision)
        )
        body = zip(self._classes, self.counts.astype(float).tolist(), recall, strict=True)
        return [
            ["true class", *map(self.judged.name_of, self.verdicts), "recall"],
            *([name, *counts, share] for name, counts, share in body),
            ["precision", *precision],
        ]


def _share(share: float, *, brief: bool = False) -> str:
    """Briefly, a whole per cent, in which only none is 0 and only all is 100."""
    if math.isnan(share):
        return "–"
    if not brief:
        return percentage(share)
    return "<1" if 0 < share < 0.005 else "99" if 0.99 < share < 1 else f"{100 * share:.0f}"
