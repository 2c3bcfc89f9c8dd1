"""The thumbnails, in their groups."""

from functools import partial
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from workbench.project.examples import EXAMPLES
from workbench.ui.data.generators.figure import Figure, figure_of
from workbench.ui.data.generators.sheets import draw_sheet
from workbench.ui.jobs import Newest
from workbench.ui.plots.marks import CENTRE, draw_text, pen, stamp
from workbench.ui.theme import Theme, font
from workbench.ui.widgets.controls import label, tip
from workbench.ui.workspace import Workspace

_LEAST_WIDTH, _ROOMY_WIDTH, _GAP, _HEADING, _CAPTION = 86, 104, 6, 24, 20
_KEYS = Qt.Key


class Tile(QAbstractButton):
    activated = Signal()

    def __init__(self, name: str, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.name, self._workspace = name, workspace
        self.figure: Figure | None = None
        self._picture: tuple[object, QPixmap] = (None, QPixmap())
        self.setText(EXAMPLES[name].title)
        self.setAccessibleName(EXAMPLES[name].title)
        self.setAccessibleDescription(EXAMPLES[name].teaches)
        self.setToolTip(tip(f"{EXAMPLES[name].title}. {EXAMPLES[name].teaches}"))
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.click()
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the shelf knows where the other tiles are

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, chosen, whole = self._workspace.appearance.theme, self.isChecked(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rim = theme.ink if chosen else theme.muted if self.underMouse() else theme.line
            painter.setPen(pen(rim, 2.5 if self.hasFocus() else 1))
            painter.setBrush(QColor(theme.note_ground if chosen else theme.surface))
            painter.drawRoundedRect(whole.adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
            if self.figure:
                painter.drawPixmap(0, 0, self._thumbnail(self.figure, theme))
            painter.setFont(font(12))
            caption = QRectF(2, whole.bottom() - _CAPTION - 3, whole.width() - 4, _CAPTION)
            draw_text(painter, caption, self.text().partition(" (")[0], theme.text, CENTRE)

    def _thumbnail(self, figure: Figure, theme: Theme) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if self._picture[0] != (key := (theme, self.size(), ratio)):
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            box = QRectF(self.rect()).adjusted(9, 8, -9, -_CAPTION - 4)
            with QPainter(pixmap) as painter:
                if figure.is_plot:
                    _draw_points(painter, figure, figure.themed(theme), box.adjusted(2, 2, -2, -2))
                else:
                    draw_sheet(painter, figure, theme, box, small=True)
            self._picture = (key, pixmap)
        return self._picture[1]


def _draw_points(painter: QPainter, figure: Figure, theme: Theme, box: QRectF) -> None:
    low, high = figure.values.min(axis=0), figure.values.max(axis=0)
    width = box.height() if figure.is_square else box.width()
    scale = np.array([width, -box.height()]) / (high - low)
    for points, look in figure.marks(theme, 3 if box.height() < 70 or len(figure.rows) > 500 else 4, rim=0):
        mark = stamp(look._replace(symbol=0), painter.device().devicePixelRatioF())
        corner = box.center() - QPointF(*mark.deviceIndependentSize().toTuple()) / 2
        for x, y in ((points - (low + high) / 2) * scale).tolist():
            painter.drawPixmap(corner + QPointF(x, y), mark)


class Shelf(QScrollArea):
    """One stop for Tab; the arrow keys move the choice."""

    chosen = Signal(object)
    activated = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._newest = Newest(workspace.drawing, self._arrive, self)
        self._board = board = QWidget()
        self.tiles = {name: Tile(name, workspace, board) for name in EXAMPLES}
        self._groups = []
        for group, tiles in groupby(self.tiles.values(), lambda tile: EXAMPLES[tile.name].group):
            self._groups.append((label(group, "caption"), list(tiles)))
            self._groups[-1][0].setParent(board)
        for tile in self.tiles.values():
            tile.clicked.connect(partial(self.choose, tile.name))
            tile.activated.connect(self.activated)
        for widget in (board, self.viewport()):
            widget.setObjectName("plain")
        self.setWidget(board)
        self.setAccessibleName("Built-in data sets")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(2 * (_LEAST_WIDTH + _GAP) + 10)

    @property
    def current(self) -> Tile:
        return next(tile for tile in self.tiles.values() if tile.isChecked())

    def choose(self, name: str) -> None:
        for tile in self.tiles.values():
            tile.setFocusPolicy(Qt.FocusPolicy.StrongFocus if tile.name == name else Qt.FocusPolicy.ClickFocus)
        self.tiles[name].setChecked(True)
        self.chosen.emit(name)

    def focus_current(self) -> None:
        self.current.setFocus()
        self.ensureWidgetVisible(self.current, 0, _HEADING + _GAP)

    def draw_thumbnails(self) -> None:
        """One at a time, so that the window paints each before the worker wants the interpreter for the next."""
        if name := next((name for name, tile in self.tiles.items() if tile.figure is None), ""):
            self._newest.request(lambda: (name, figure_of(EXAMPLES[name])))

    def stop_drawing(self) -> None:
        self._newest.forget()

    def _arrive(self, drawn: tuple[str, Figure]) -> None:
        tile = self.tiles[drawn[0]]
        tile.figure = drawn[1]
        tile.repaint()
        self.draw_thumbnails()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        across = max(2, min(room // (_LEAST_WIDTH + _GAP), max(5, room // (_ROOMY_WIDTH + _GAP))))
        step = room // across
        height = round(0.68 * (step - _GAP)) + _CAPTION
        place, y = 0, -height - _GAP
        for heading, tiles in self._groups:
            if place == 0 or place + len(tiles) > across:  # a short group shares the line of the one before
                place, y = 0, y + height + _GAP + _HEADING
                shares_line = len(tiles) < across
            heading.setGeometry(place * step + 3, y - _HEADING, min(len(tiles), across) * step - 3, _HEADING)
            for tile in tiles:
                if place == across:
                    place, y = 0, y + height + _GAP - 2
                tile.setGeometry(place * step, y, step - _GAP + 2, height)
                place += 1
            place *= shares_line
        self._board.resize(room, y + height)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tiles, here = list(self.tiles.values()), self.current
        index = tiles.index(here)
        match event.key():
            case _KEYS.Key_Return | _KEYS.Key_Enter:
                self.activated.emit()
                return
            case _KEYS.Key_Left | _KEYS.Key_Right:
                index += 1 if event.key() == _KEYS.Key_Right else -1
                there = tiles[index % len(tiles)]
            case _KEYS.Key_Home | _KEYS.Key_End:
                there = tiles[0 if event.key() == _KEYS.Key_Home else -1]
            case _KEYS.Key_Up | _KEYS.Key_Down:
                way = 1 if event.key() == _KEYS.Key_Down else -1
                beyond = (tile for tile in tiles if (tile.y() - here.y()) * way > 0)
                there = min(beyond, key=lambda tile: (tile.y() * way, abs(tile.x() - here.x())), default=here)
            case _:
                super().keyPressEvent(event)
                return
        self.choose(there.name)
        self.focus_current()
