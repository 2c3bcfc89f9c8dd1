"""A painted table, for more cells than Qt's own can draw in a frame. Only those in view are ever fetched."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.formats.clipboard import as_cells
from workbench.formats.csv_tables import Rows
from workbench.ui.plots.marks import image_of
from workbench.ui.plots.pixel_grid import ARROWS
from workbench.ui.theme import LIGHT, Pixels, figures_font
from workbench.ui.widgets.notice import Readout


@dataclass(frozen=True)
class Sizes:
    """Along one side: fixed cells, then `count` that scroll and share the room, then fixed ones again."""

    before: Sequence[float] = ()
    count: int = 0
    least: int = 1
    most: int = 1
    after: Sequence[float] = ()


class Band(NamedTuple):
    """One side as it is in view. The fixed cells before have negative numbers, and those after go on from the count."""

    spans: dict[int, tuple[float, float]]
    """Each cell's start and size."""
    body: range
    """The scrolling cells in view."""

    @classmethod
    def of(cls, sizes: Sizes, room: int, first: int) -> Band:
        left = max(0, room - sum(sizes.before) - sum(sizes.after))
        size = min(max(left // max(1, sizes.count), sizes.least), sizes.most)
        fit = min(sizes.count, max(1, int(left // size)))
        first = min(first, sizes.count - fit)
        body = range(first, first + fit)
        numbers = [*range(-len(sizes.before), 0), *body, *range(sizes.count, sizes.count + len(sizes.after))]
        spans, start = {}, 0.0
        for number, extent in zip(numbers, [*sizes.before, *[size] * fit, *sizes.after], strict=True):
            spans[number] = (start, extent)
            start += extent
        return cls(spans, body)

    def at(self, position: float) -> int | None:
        return next((number for number, (start, size) in self.spans.items() if 0 <= position - start < size), None)


class Grid(QAbstractScrollArea):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.theme = LIGHT
        self.down = self.across = Band({}, range(0))
        self.readout = Readout(self)
        self._pointer: QPointF | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)

    def sizes(self) -> tuple[Sizes, Sizes]:
        """Of the rows, and of the columns."""
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def describe(self, row: int, column: int) -> str:
        raise NotImplementedError

    def press(self, row: int, column: int) -> None:
        raise NotImplementedError

    def step(self, down: int, across: int) -> None:
        """By the keyboard."""
        raise NotImplementedError

    def cells_to_copy(self) -> list[list[float | str]]:
        raise NotImplementedError

    def numbers(self) -> Rows:
        return self.cells_to_copy() if self.sizes()[0].count else []

    def lay_out(self) -> None:
        """Call after the contents have changed."""
        bands, room = [], self.viewport().size()
        bars = (self.verticalScrollBar(), self.horizontalScrollBar())
        for sizes, extent, bar in zip(self.sizes(), (room.height(), room.width()), bars, strict=True):
            bands.append(Band.of(sizes, extent, bar.value()))
            bar.setRange(0, sizes.count - len(bands[-1].body))
            bar.setPageStep(len(bands[-1].body))
        self.down, self.across = bands
        self.viewport().update()
        self._read_out()

    def box(self, row: int, column: int) -> QRectF:
        (top, height), (left, width) = self.down.spans[row], self.across.spans[column]
        return QRectF(left, top, width, height)

    def fill(self, painter: QPainter, row: int, column: int, pixels: Pixels) -> None:
        """A pixel for each of some equal cells, from this one on."""
        box = self.box(row, column)
        box.setSize(QSize(round(box.width() * pixels.shape[1]), round(box.height() * pixels.shape[0])))
        painter.drawImage(box, image_of(pixels))

    def reveal(self, row: int, column: int | None = None) -> None:
        bars = ((self.verticalScrollBar(), row), (self.horizontalScrollBar(), column))
        for bar, number in bars:
            if number is not None:
                bar.setValue(min(number, max(bar.value(), number + 1 - bar.pageStep())))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, _: object) -> None:
        self.lay_out()

    def scrollContentsBy(self, _across: int, _down: int) -> None:
        self.lay_out()

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(self.theme.surface))
            painter.setFont(figures_font(12))
            if self.down.spans:
                self.draw(painter)

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        row, column = self.down.at(point.y()), self.across.at(point.x())
        return None if row is None or column is None else (row, column)

    def _read_out(self) -> None:
        if self._pointer is not None:
            cell = self._cell_at(self._pointer)
            self.readout.say(self.describe(*cell) if cell else "", self._pointer.toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._read_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell_at(event.position())):
            self.press(*cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def leaveEvent(self, _: QEvent) -> None:
        self._pointer = None
        self.readout.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, page, rows = Qt.Key, len(self.down.body), self.sizes()[0].count
        jumps = {keys.Key_PageUp: -page, keys.Key_PageDown: page, keys.Key_Home: -rows, keys.Key_End: rows}
        steps = ARROWS | {key: (jump, 0) for key, jump in jumps.items()}
        if rows and event.key() in steps:
            self.step(*steps[keys(event.key())])
        elif rows and event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(as_cells(self.cells_to_copy(), self.locale().decimalPoint()))
        else:
            event.ignore()
