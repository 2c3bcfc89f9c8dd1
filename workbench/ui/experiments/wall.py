"""A wall of thumbnails, one for each run. Only those in view are drawn."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QTableView

from workbench.experiments import Bench, stopped
from workbench.experiments.reading import Reading
from workbench.experiments.telling import describe_figure
from workbench.formats.csv_tables import Rows, rows_of
from workbench.ui.experiments.results import CLICK_TO_OPEN, ResultCard, Results
from workbench.ui.experiments.series import Pick, lower
from workbench.ui.experiments.table import OPENING_KEYS
from workbench.ui.experiments.thumbnail import HEIGHT, WIDTH, Style, draw_thumbnail
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import CENTRE, draw_text, pen
from workbench.ui.slices import Sliced
from workbench.ui.theme import font
from workbench.ui.widgets.table import Cell, Index, TableModel

_ORDERS = {"best": "Best first", "worst": "Worst first", "setting": "By setting", "each": "The best of each"}
_MARGIN, _LINE, _MOST_KEPT, _MOST_NAMED = 5, 15, 400, 8


class _Tiles(TableModel):
    """The runs as a grid, since a table's cost does not grow with its rows, and a list's does."""

    def __init__(self, page: WallPage) -> None:
        super().__init__(page.wall)
        self._page = page

    def value(self, row: int, column: int) -> str:
        run, reading = self._page.run_at(row, column), self._page.reading
        return "" if run is None or reading is None else reading.run_name(run)

    def cell(self, row: int, column: int) -> Cell:
        return Cell(self.value(row, column), "", font())

    def explain(self, row: int, column: int) -> str:
        return f"{name}. {CLICK_TO_OPEN}" if (name := self.value(row, column)) else ""


class _Painter(QStyledItemDelegate):
    def __init__(self, page: WallPage) -> None:
        super().__init__(page)
        self._page = page

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        page, tile = self._page, QRectF(option.rect)
        run, reading, theme = page.run_at(index.row(), index.column()), page.reading, page.workspace.theme
        if run is None or reading is None:
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(tile, QColor(theme.note_ground))
        box = QRectF(round(tile.center().x() - WIDTH / 2), tile.top() + _MARGIN, WIDTH, HEIGHT)
        painter.drawImage(box, page.images[run]) if run in page.images else painter.fillRect(box, QColor(theme.ground))
        painter.setPen(pen(theme.ink, 3) if run == reading.best else pen(theme.border))
        painter.drawRect(box)
        trial, fold, _ = reading.experiment.place(run)
        words = [one.texts[one.levels[trial]] for one in reading.factors]
        score = describe_figure(figure := next(iter(reading.figures)), reading.experiment.results[figure][run])
        diverged = stopped(reading.experiment, run) == "diverged"
        start = f"fold {fold + 1}" if reading.experiment.plan.folds else f"seed {reading.experiment.seed(run)}"
        line = QRectF(tile.left() + 2, box.bottom() + 3, tile.width() - 4, _LINE)
        painter.setFont(font(12))
        draw_text(painter, line, " · ".join(words) or start, theme.text, CENTRE)
        second = " · ".join(["diverged" if diverged else score, *[start] * bool(words)])
        draw_text(painter, line.translated(0, _LINE), second, theme.bad if diverged else theme.muted, CENTRE)


class WallPage(ResultCard):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.reading: Reading | None = None
        self.runs = np.zeros(0, np.int64)
        self.images: dict[int, QImage] = {}
        self._bench: Bench | None = None
        self._drawing = Sliced(self.workspace.drawing, self._keep, self)
        self.order, self.wall = Pick("Order of the runs", self.refresh), QTableView(showGrid=False)
        self._tiles = _Tiles(self)
        self.wall.setModel(self._tiles)
        self.wall.setItemDelegate(_Painter(self))
        self.wall.setTabKeyNavigation(False)
        self.wall.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.wall.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.wall.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.wall.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.wall.verticalHeader().setDefaultSectionSize(HEIGHT + 2 * (_MARGIN + _LINE) + 2)
        self.wall.horizontalHeader().hide()
        self.wall.verticalHeader().hide()
        self.wall.verticalScrollBar().valueChanged.connect(self.refresh_soon)
        self.wall.clicked.connect(self._open)
        self.arrange(self.wall, (self.order,))

    def numbers(self) -> Rows:
        if (reading := self.reading) is None:
            return []
        figures = [(title, reading.experiment.results[name][self.runs]) for name, title in reading.figures.items()]
        return rows_of([("run", map(reading.run_name, self.runs.tolist())), *figures])

    def run_at(self, row: int, column: int) -> int | None:
        place = row * len(self._tiles.column_names) + column
        return int(self.runs[place]) if 0 <= place < len(self.runs) else None

    def resizeEvent(self, _: object) -> None:
        self.refresh_soon()

    def hideEvent(self, _: QEvent) -> None:
        self._drawing.forget()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._open(self.wall.currentIndex()) if event.key() in OPENING_KEYS else super().keyPressEvent(event)

    def _open(self, index: Index) -> None:
        if self.reading is self.results.reading:
            self.results.open_run(self.run_at(index.row(), index.column()))

    def refresh(self) -> None:
        reading, order, workspace = self.results.reading, self.order.among(_ORDERS), self.workspace
        style = Style(workspace.theme, workspace.selection.axes, self.devicePixelRatioF())
        if self.is_new("pictures", reading and reading.experiment.identity, style):
            self.images, self._bench = {}, Bench(reading.experiment) if reading else None
            self._drawing.forget()
        across = max(1, (self.width() - 34) // (WIDTH + 2 * _MARGIN))
        if self.is_new("wall", reading, order, across, style):
            self.reading, ranked = reading, reading.ranking if reading else self.runs[:0]
            trials = ranked // (reading.experiment.runs_per_trial if reading else 1)
            each = ranked[np.unique(trials, return_index=True)[1]]
            self.runs = {"best": ranked, "worst": ranked[::-1], "setting": np.sort(ranked), "each": each}[order]
            self._tiles.show_names(range(-(-len(self.runs) // across)), [""] * across)
            if reading:
                self._explain(reading)
        self._draw_next(style)

    def _explain(self, reading: Reading) -> None:
        dataset, theme = reading.experiment.ground.dataset, self.workspace.theme
        kind = "Decision maps" if dataset.classes else "Fitted curves" if len(dataset.given) == 1 else "Fitted surfaces"
        self.set_title(kind + ", each a slice through the inputs" * (len(dataset.given) > 2))
        captions = [*(lower(one.title) for one in reading.factors), lower(next(iter(reading.figures.values())))]
        entries = [Entry(f"under each: {', '.join(captions)}", key="none"), Entry("the best is framed", theme.ink)]
        self.legend.show_entries(theme, entries, dataset.classes if len(dataset.classes) <= _MOST_NAMED else ())

    @property
    def in_view(self) -> list[int]:
        height, across = self.wall.verticalHeader().defaultSectionSize(), len(self._tiles.column_names)
        top = self.wall.verticalScrollBar().value()
        first, last = top // height, (top + self.wall.viewport().height()) // height
        return [int(run) for run in self.runs[first * across : (last + 1) * across]]

    def _draw_next(self, style: Style) -> None:
        missing = [run for run in self.in_view if run not in self.images]
        if self._drawing.busy and self._drawing.key in missing:
            return
        self._drawing.cancel()
        if missing and self.reading and self._bench and self.workspace.engine.ready:
            self._drawing.start(missing[0], draw_thumbnail(self.reading.experiment, missing[0], self._bench, style))

    def _keep(self, image: QImage) -> None:
        run = self._drawing.key
        assert isinstance(run, int)
        if len(self.images) >= _MOST_KEPT:
            del self.images[next(iter(self.images))]
        self.images[run] = image
        for place in np.flatnonzero(self.runs == run).tolist():
            self.wall.update(self._tiles.index(*divmod(place, len(self._tiles.column_names))))
        self.refresh()
