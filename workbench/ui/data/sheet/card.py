"""The table, with its menus, filter and sorting."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QMenu

from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import dataset_rows
from workbench.project.wording import PART_NAMES
from workbench.ui.data.sheet.commands import SheetCommands
from workbench.ui.data.sheet.headers import ColumnHeader, RowHeader
from workbench.ui.data.sheet.model import SheetModel
from workbench.ui.data.sheet.order import GAPS, Filter, Order, Sort
from workbench.ui.data.sheet.view import SheetView
from workbench.ui.theme import figures_font, font
from workbench.ui.widgets.controls import STRETCH, Choice, MenuButton, column, finish_typing, row, tip
from workbench.ui.widgets.table import Index
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Sheet(View):
    columns_selected = Signal(object)
    """Their names."""

    def __init__(self, workspace: Workspace, import_clipboard: Callable[[], None]) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self.table, self._order, self._following = SheetView(), Order(), False
        self.commands = SheetCommands(workspace, self.table, import_clipboard)
        self.model = SheetModel(self.table, workspace, self._take_typed)
        self._columns, self._rows = ColumnHeader(self.model, self._order, self.table), RowHeader(self.model, self.table)
        self.table.setHorizontalHeader(self._columns)
        self.table.setVerticalHeader(self._rows)
        self.table.setModel(self.model)
        self.table.selectionModel().currentRowChanged.connect(self._select_sample)
        self.table.selectionModel().selectionChanged.connect(self._tell_columns)
        self.table.add_row_asked.connect(self._go_to_spare_row)
        self._columns.sort_clicked.connect(self._sort_by)
        for widget in (self.table, self._rows, self._columns):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_cell_menu)
        self._rows.customContextMenuRequested.connect(self._show_row_menu)
        self._columns.customContextMenuRequested.connect(self._show_column_menu)

        self.rows_button = MenuButton("Rows", self.commands.fill_row_menu)
        self.columns_button = MenuButton("Columns", self._fill_column_menu)
        self.filter = Choice("Rows shown", self._choose_filter, "quiet")
        self.filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.filter.setMinimumWidth(74)
        self.scaled = QCheckBox("Scaled")
        self.scaled.setProperty("role", "quiet")
        self.scaled.setToolTip(tip("Show beside each value what the network gets for it."))
        self.scaled.toggled.connect(self.refresh)
        menus, shown = row(self.rows_button, self.columns_button, STRETCH, gap=4), row(self.filter, self.scaled, gap=4)
        shown.setStretch(0, 1)
        self._bar = row(menus, shown, gap=2, margins=(2, 0, 6, 0))
        self._bar.setStretch(1, 1)
        self.setLayout(column(self._bar, self.table, gap=4, margins=(4, 6, 4, 4)))
        self.pictured = [self.table]
        self.setMinimumWidth(304)
        self.setAccessibleName("Table of the data")

    def resizeEvent(self, _: object) -> None:
        directions = QBoxLayout.Direction
        self._bar.setDirection(directions.LeftToRight if self.width() >= 370 else directions.TopToBottom)

    def numbers(self) -> Rows:
        return dataset_rows(self.workspace.project.dataset)

    def refresh(self) -> None:
        workspace, order, model = self.workspace, self._order, self.model
        project, model.scaled = workspace.project, self.scaled.isChecked()
        if other_data := self.is_new("data", project.dataset.lineage):
            order.sort, order.filter = None, None
        look = (model.scaled, workspace.selection.decimals)
        if self.is_new("rows", project.targets, order.sort, order.filter, workspace.theme, look):
            self._following = True
            self._show_rows(keep_place=not other_data)
            self._following = False
            self._offer_filters()
            if self.is_new("widths", project.dataset.lineage, model.column_names, project.dataset.classes, look):
                self.table.fit_columns(self._widths())
        if self.is_new("sample", project.dataset.lineage, project.dataset.ids[workspace.selection.sample]):
            self._follow_sample()

    def _show_rows(self, *, keep_place: bool) -> None:
        table, before = self.table, self.model.order
        place, index, left = (
            table.currentIndex().row(),
            table.currentIndex().column(),
            table.horizontalScrollBar().value(),
        )
        top = table.verticalScrollBar().value()
        rows = self._order.rows(self.workspace.project.samples)
        another = self.model.show_rows(rows, spare=self._order.filter is None)
        self._rows.fit()
        self._columns.viewport().update()
        if not keep_place:
            table.go_to(0, 0)
        elif another and place >= 0:
            table.go_to(place, index)
        if keep_place and (another or not np.array_equal(rows, before)):
            table.updateGeometries()
            table.verticalScrollBar().setValue(top)
            table.horizontalScrollBar().setValue(left)
        self._tell_columns()

    def _widths(self) -> list[int]:
        names, figures, model = QFontMetrics(font(12, bold=True)), QFontMetrics(figures_font(12)), self.model
        places = np.unique(
            np.linspace(0, len(model.order) - 1, max(2, min(40, 1000 // model.columnCount()))).astype(int)
        )
        widths = []
        for index, name in enumerate(model.column_names):
            cells = [model.cell(place, index) for place in places.tolist() if place >= 0]
            texts = [cell.text for cell in cells] + list(model.column_at(index).categories[:40])
            asides = [f"  −{cell.aside}" for cell in cells if cell.aside]
            content = figures.horizontalAdvance(max(texts, key=len, default="") + max(asides, key=len, default=""))
            widths.append(min(220, max(68, min(130, names.horizontalAdvance(name)) + 14, content + 18)))
        return widths

    def _offer_filters(self) -> None:
        samples, chosen = self.model.samples, self._order.filter
        options: list[tuple[str, Filter]] = [(f"All rows: {samples.dataset.rows:,}", None)]
        options += [
            (f"{name.capitalize()}: {len(samples.rows(part)):,}", part)
            for part, name in PART_NAMES.items()
            if len(samples.rows(part)) or part is chosen
        ]
        options.append((f"With a gap: {len(self.model.order):,}" if chosen is GAPS else "With a gap", GAPS))
        if classes := samples.dataset.classes:
            sizes = np.bincount(samples.labels + 1, minlength=len(classes) + 1)[1:]
            options += [(f"Class {name}: {size:,}", name) for name, size in zip(classes, sizes, strict=True)]
        self.filter.offer(options, chosen)

    def _choose_filter(self, chosen: Filter) -> None:
        self._order.filter = chosen
        self.refresh()

    def _sort_by(self, index: int) -> None:
        """Rising, then falling, then as it was."""
        name, sort = self.model.column_names[index], self._order.sort
        again = sort is not None and sort.column == name
        self._sort(None if again and sort and sort.falling else Sort(name, falling=again))

    def _sort(self, sort: Sort | None) -> None:
        self._order.sort = sort
        self.refresh()
        self.table.go_to(0, self.model.column_names.index(sort.column) if sort else self.table.currentIndex().column())
        self._select_sample(self.table.currentIndex())

    def _take_typed(self, place: int, index: int, text: str) -> None:
        self.commands.type_into(place, index, text)

    def _go_to_spare_row(self) -> None:
        finish_typing()
        self._choose_filter(None)
        self.table.go_to(len(self.model.order), 0)
        self.table.setFocus()
        self.table.edit(self.table.currentIndex())

    def _follow_sample(self) -> None:
        places, current = np.flatnonzero(self.model.order == self.workspace.selection.sample), self.table.currentIndex()
        if len(places) and places[0] != current.row():
            self._following = True
            self.table.go_to(int(places[0]), current.column(), whole_row=True)
            self._following = False

    def _select_sample(self, index: Index) -> None:
        is_current = self.model.samples is self.workspace.project.samples
        if is_current and not self._following and 0 <= index.row() < len(self.model.order):
            self.workspace.selection.select_sample(int(self.model.order[index.row()]))

    def _tell_columns(self) -> None:
        """A whole row says nothing about which column is of interest."""
        names, current = self.table.selected_columns(), max(0, self.table.currentIndex().column())
        whole_rows = len(names) == self.model.columnCount() and len(self.table.selected_rows()) < len(self.model.order)
        self.columns_selected.emit([self.model.column_names[current]] if whole_rows or not names else names)

    def _fill_column_menu(self, menu: QMenu) -> None:
        self.commands.fill_column_menu(menu)
        menu.addSeparator()
        for name in self.table.selected_columns()[:1]:
            menu.addAction("Sort, &rising", partial(self._sort, Sort(name, falling=False)))
            menu.addAction("Sort, &falling", partial(self._sort, Sort(name, falling=True)))
        if self._order.sort:
            menu.addAction("Back to the data's &order", partial(self._sort, None))

    def _show_cell_menu(self, at: QPoint) -> None:
        def fill(menu: QMenu) -> None:
            menu.addActions(self.commands.cells)
            menu.addSeparator()
            self.commands.fill_row_menu(menu)

        self._pop_up(fill, self.table.viewport().mapToGlobal(at))

    def _show_row_menu(self, at: QPoint) -> None:
        place = self._rows.logicalIndexAt(at)
        if 0 <= place < len(self.model.order) and self.model.order[place] not in self.table.selected_rows():
            self.table.selectRow(place)
        self._pop_up(self.commands.fill_row_menu, self._rows.mapToGlobal(at))

    def _show_column_menu(self, at: QPoint) -> None:
        index = self._columns.logicalIndexAt(at)
        if index >= 0 and self.model.column_names[index] not in self.table.selected_columns():
            self.table.selectColumn(index)
        self._pop_up(self._fill_column_menu, self._columns.mapToGlobal(at))

    def _pop_up(self, fill: Callable[[QMenu], None], at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(at)
