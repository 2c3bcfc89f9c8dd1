"""Formulas, and under them the same with this sample's numbers. Pointing at a number lights its link or unit."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from workbench.project.wording import number
from workbench.project.working.notation import Line, Part, Pieces, Value, as_text
from workbench.ui.plots.marks import faded
from workbench.ui.plots.typeset import Placed, Word, draw_words, formula_words, line_words, set_words, width_of
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace

_PAD = 12


class Working(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.sheet = _Sheet(workspace)
        self.setWidget(self.sheet)
        self.viewport().setObjectName("plain")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("The working")

    def show_working(self, formulas: Sequence[Pieces], lines: Sequence[Line], places: int) -> None:
        sheet = self.sheet
        sheet.formulas, sheet.lines, sheet.places = formulas, lines, places
        sheet.lay_out()
        self.setAccessibleDescription("; ".join(self.texts[:40]))

    @property
    def texts(self) -> list[str]:
        """Each line's result."""
        return [f"{line.result.symbol} = {as_text([line.result], self.sheet.places)}" for line in self.sheet.lines]


class _Sheet(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.formulas: Sequence[Pieces] = ()
        self.lines: Sequence[Line] = ()
        self.places = 3
        self.placed: list[Placed] = []
        self._panel = QRectF()
        self._rows: list[tuple[Part, QRectF]] = []
        self._pointed: Placed | None = None
        self.readout = Readout(self)
        self.setObjectName("plain")
        self.setMouseTracking(True)

    def lay_out(self) -> None:
        """A few lines in a wide place are set large, for the back of the room."""
        size = 13 if self.width() < 520 else 14 if self.width() < 820 else 17
        size += 2 * (len(self.lines) <= 8 and self.places <= 6)
        right, top, self.placed, self._rows, self._pointed = self.width() - _PAD, 6.0, [], [], None
        for pieces in self.formulas:
            self.placed += set_words(formula_words(pieces), size + 3, _PAD, top, right)
            top = self.placed[-1].box.bottom()
        self._panel = QRectF(0, 0, self.width(), top + 6) if self.formulas else QRectF()
        top = self._panel.bottom() + 8

        names = [Word(line.result.symbol, line.result) for line in self.lines]
        left = _PAD + max((width_of(name, size) for name in names), default=0) + 6
        for index, (name, line) in enumerate(zip(names, self.lines, strict=True)):
            part = line.result.part
            opens_group = part != self.lines[index - 1].result.part or index == 0
            top += 5 * (opens_group and index > 0)
            self.placed += set_words([name], size, _PAD, top, right)
            self.placed += set_words(line_words(line, self.places), size, left, top, right)
            self._rows.append((part, QRectF(0, top, self.width(), self.placed[-1].box.bottom() - top)))
            top = self.placed[-1].box.bottom()
        self.setMinimumHeight(round(top) + 4)
        self.update()

    def resizeEvent(self, _: object) -> None:
        if self._rows and self._rows[0][1].width() != self.width():
            self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, selection, seen = self._workspace.theme, self._workspace.selection, QRectF(event.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.note_ground))
            painter.drawRoundedRect(self._panel, 6, 6)
            for part, box in self._rows:
                if part and part in (selection.weight, selection.unit):
                    painter.fillRect(QRectF(0, box.top(), 3, box.height()), QColor(theme.ink))
            if self._pointed:
                painter.setBrush(faded(theme.ink, 0.18))
                painter.drawRoundedRect(self._pointed.box.adjusted(-2, 2, 2, -2), 4, 4)
            draw_words(painter, theme, (one for one in self.placed if one.box.intersects(seen)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self._point(
            next((one for one in self.placed if isinstance(one.word.piece, Value) and one.box.contains(at)), None)
        )
        value = self._value
        self.readout.say(f"{value.symbol} = {number(value.number, 15)}" if value else "", at.toPoint())

    def mousePressEvent(self, _: QMouseEvent) -> None:
        self._workspace.selection.select_part(self._value.part if self._value else None)

    def leaveEvent(self, _: QEvent) -> None:
        self._point(None)
        self.readout.hide()

    @property
    def _value(self) -> Value | None:
        piece = self._pointed and self._pointed.word.piece
        return piece if isinstance(piece, Value) else None

    def _point(self, placed: Placed | None) -> None:
        if placed is not self._pointed:
            self._pointed = placed
            self.update()
        self._workspace.selection.light(self._value.part if self._value else None)
