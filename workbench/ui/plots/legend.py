"""A legend that stands under its plot, clear of the data."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.plots.marks import ON_PAPER, class_tag, class_width, draw_class, draw_line, draw_text, pen
from workbench.ui.theme import LIGHT, Theme, font

_LINE_HEIGHT, _KEY_WIDTH, _GAP = 17, 20, 11
_MOST_KEYED = 30
DASHED, DOTTED = Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
Key = Literal["line", "dashed", "dotted", "dot", "ring", "hatch", "cross-hatch", "back-hatch", "bar", "tick", "none"]
PATTERNS = {
    "hatch": Qt.BrushStyle.BDiagPattern,
    "cross-hatch": Qt.BrushStyle.DiagCrossPattern,
    "back-hatch": Qt.BrushStyle.FDiagPattern,
}


class Entry(NamedTuple):
    text: str
    colour: str = ""
    key: Key = "line"
    on_paper: str | None = None
    """In place of a text that tells the user to click or drag."""


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Theme, tuple[Entry, ...], Sequence[str]] = (LIGHT, (), ())
        self.setFixedHeight(_LINE_HEIGHT)

    @property
    def texts(self) -> list[str]:
        return [*self._shown[2], *(entry.text for entry in self._shown[1])]

    def show_entries(self, theme: Theme, entries: Sequence[Entry], classes: Sequence[str] = ()) -> None:
        if (theme, tuple(entries), classes) != self._shown:
            self._shown = (theme, tuple(entries), classes)
            self.setAccessibleName("Legend: " + ", ".join(self.texts))
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, entries, classes = self._shown
        if ON_PAPER.get():
            entries = tuple(one._replace(text=one.on_paper or one.text) for one in entries if one.on_paper != "")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12))
            widths = [min(130, class_width(painter, classes, index)) for index in range(len(classes))]
            for entry in entries:
                widths.append(painter.fontMetrics().horizontalAdvance(entry.text) + 1 + _key_width(entry))
            boxes = self._flow(widths)
            for index in range(len(classes)):
                draw_class(painter, theme, classes, index, boxes[index])
            for entry, box in zip(entries, boxes[len(classes) :], strict=True):
                _draw_key(painter, entry, QPointF(box.left() + _key_width(entry) / 2 - 2, box.center().y()))
                draw_text(painter, box.adjusted(_key_width(entry), 0, 0, 0), entry.text, theme.muted)
        if boxes and not ON_PAPER.get() and (height := round(boxes[-1].bottom())) != self.height():
            self.setFixedHeight(height)

    def _flow(self, widths: Sequence[int]) -> list[QRectF]:
        boxes, x, y = [], 0, 0
        for width in widths:
            if x and x + width > self.width():
                x, y = 0, y + _LINE_HEIGHT
            boxes.append(QRectF(x, y, min(width, self.width()), _LINE_HEIGHT))
            x += width + _GAP
        return boxes


class ClassKey(Legend):
    """Never shown. It names the classes in an exported picture, where on screen a picker or a table does."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.hide()

    def under(self, plot: QWidget, theme: Theme, classes: Sequence[str]) -> list[QWidget]:
        """The plot, and this if it has anything to say."""
        if not 0 < len(classes) <= _MOST_KEYED or class_tag(classes, 0) == classes[0]:
            return [plot]
        self.resize(plot.width(), self.height())
        self.show_entries(theme, (), classes)
        self.grab()  # which is when it finds its height
        return [plot, self]


def _key_width(entry: Entry) -> int:
    return {"none": 0, "dot": 14, "ring": 16, "tick": 9}.get(entry.key, _KEY_WIDTH)


def _draw_key(painter: QPainter, entry: Entry, at: QPointF) -> None:
    x, y, colour = at.x(), at.y(), QColor(entry.colour)
    painter.setPen(pen(colour, 1.3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    match entry.key:
        case "line" | "dashed" | "dotted":
            style = {"line": Qt.PenStyle.SolidLine, "dashed": DASHED, "dotted": DOTTED}[entry.key]
            painter.setPen(pen(colour, 2 if entry.key == "line" else 1.3, style))
            draw_line(painter, x - 8, y, x + 8, y)
        case "dot":
            painter.setBrush(colour)
            painter.drawEllipse(at, 3, 3)
        case "ring":
            painter.drawEllipse(at, 5, 5)
        case "tick":
            painter.fillRect(QRectF(x - 1, y - 6, 2, 12), colour)
        case "bar":
            painter.fillRect(QRectF(x - 8, y - 5, 16, 10), colour)
        case key if key in PATTERNS:
            painter.fillRect(QRectF(x - 8, y - 7, 16, 14), QBrush(colour, PATTERNS[key]))
