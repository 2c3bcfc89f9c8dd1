"""The first rows, under headings in which each column's role and kind can be changed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from workbench.data.dataset import MISSING_CODE, Column
from workbench.formats import numerals
from workbench.ui.importing.attempt import Shown
from workbench.ui.theme import Theme, figures_font, font
from workbench.ui.widgets.controls import tip
from workbench.ui.widgets.table import Cell, Table, TableModel

ROLES = {"input": "Input", "target": "Target", "ignored": "Ignored"}
KINDS = {"number": "Number", "category": "Category"}
_CENTRE = Qt.AlignmentFlag.AlignCenter
_NARROWEST, _WIDEST = 92, 190


class _Model(TableModel):
    def __init__(self, view: QTableView, theme: Theme) -> None:
        super().__init__(view)
        self.shown: Sequence[Shown] = ()
        self.theme = theme

    def value(self, row: int, column: int) -> float | str:
        return _text(self.shown[column].column, row) or ""

    def cell(self, row: int, column: int) -> Cell:
        one, theme = self.shown[column].column, self.theme
        if (text := _text(one, row)) is None:
            ink, ground = (theme.muted, None) if one.role == "ignored" else (theme.bad, QColor(theme.bad_ground))
            return Cell("missing", ink, font(12), ground)
        ground = QColor(theme.note_ground) if one.role == "target" else None
        return Cell(text, theme.muted if one.role == "ignored" else theme.text, figures_font(12), ground)

    def explain(self, row: int, column: int) -> str:
        return text if len(text := str(self.value(row, column))) > 12 else ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if orientation == Qt.Orientation.Horizontal and role in (roles.ToolTipRole, roles.AccessibleTextRole):
            column, missing = self.shown[section]
            text = f"{column.name}: {column.role}, {column.kind}" + f", {missing:,} missing" * bool(missing)
            return tip(text) if role == roles.ToolTipRole else text
        return super().headerData(section, orientation, role)


class _Headings(QHeaderView):
    """Painted rather than made of widgets, as there may be thousands."""

    def __init__(self, table: ColumnsTable, model: _Model) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table, self._model = table, model
        self.setSectionsClickable(True)
        self.setHighlightSections(False)

    def sizeHint(self) -> QSize:
        return QSize(0, 98 if self._table.has_gaps else 82)

    def pickers(self, section: int) -> tuple[QRect, QRect]:
        """Of the role and of the kind."""
        role = QRect(self.sectionViewportPosition(section) + (self.sectionSize(section) - 82) // 2, 30, 82, 22)
        return role, role.translated(0, 24)

    def paintSection(self, painter: QPainter, box: QRect, section: int) -> None:
        (column, missing), theme = self._model.shown[section], self._model.theme
        painter.fillRect(box, QColor(theme.hover if section in self._table.chosen else theme.surface))
        painter.fillRect(box.adjusted(0, box.height() - 1, 0, 0), QColor(theme.border))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(12, bold=True))
        painter.setPen(theme.muted if column.role == "ignored" else theme.text)
        name = painter.fontMetrics().elidedText(column.name, Qt.TextElideMode.ElideMiddle, box.width() - 8)
        painter.drawText(QRect(box.left(), 6, box.width(), 20), _CENTRE, name)

        role, kind = self.pickers(section)
        is_target = column.role == "target"
        ink = "#ffffff" if is_target else theme.text if column.role == "input" else theme.muted
        painter.setPen(theme.accent if is_target else theme.border if column.role == "input" else theme.line)
        painter.setBrush(QColor(theme.accent if is_target else theme.surface if column.role == "input" else theme.line))
        painter.drawRoundedRect(role.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setFont(font(12))
        for place, text, colour in ((role, ROLES[column.role], ink), (kind, column.kind.capitalize(), theme.muted)):
            painter.setPen(colour)
            painter.drawText(place.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
            tip_of_arrow = QPoint(place.right() - 10, place.top() + 13)
            painter.drawPolyline([tip_of_arrow + QPoint(-3, -3), tip_of_arrow, tip_of_arrow + QPoint(3, -3)])
        if missing:
            painter.setFont(font(11))
            painter.setPen(theme.muted if column.role == "ignored" else theme.bad)
            painter.drawText(QRect(box.left(), 76, box.width(), 18), _CENTRE, f"{missing:,} missing")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (section := self.logicalIndexAt(at)) >= 0 and not event.modifiers():
            for place, is_role in zip(self.pickers(section), (True, False), strict=True):
                if place.contains(at):
                    self._table.offer(section, self.mapToGlobal(place.bottomLeft()), roles=is_role, kinds=not is_role)
                    return
        super().mousePressEvent(event)


class ColumnsTable(Table):
    role_picked = Signal(object)
    kind_picked = Signal(object)
    """Both for the chosen columns."""
    chosen_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.chosen: set[int] = set()
        self.has_gaps = False
        self._model = _Model(self, theme)
        self.headings = _Headings(self, self._model)
        self.setHorizontalHeader(self.headings)
        self.setModel(self._model)
        self.setAccessibleName("The first rows")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
        self.verticalHeader().setDefaultSectionSize(24)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.selectionModel().selectionChanged.connect(self._note_chosen)

    @property
    def chosen_columns(self) -> list[Column]:
        return [self._model.shown[index].column for index in sorted(self.chosen)]

    def set_theme(self, theme: Theme) -> None:
        self._model.theme = theme

    def show_columns(self, shown: Sequence[Shown]) -> None:
        self._model.shown, self.has_gaps = shown, any(one.missing for one in shown)
        rows = [str(row + 1) for row in range(len(shown[0].column.values) if shown else 0)]
        names = [one.column.name for one in shown]
        if self._model.show_names(rows, names):
            self._note_chosen()
        heading, cell = QFontMetrics(font(12, bold=True)), QFontMetrics(figures_font(12))
        widths = []
        for column, _ in shown:
            # Measuring every number of a wide table would take too long.
            texts = [_text(column, row) or "" for row in range(min(len(rows), 20 if len(shown) < 60 else 1))]
            needed = max(heading.horizontalAdvance(column.name), cell.horizontalAdvance(max(texts, key=len)))
            widths.append(min(max(needed + 16, _NARROWEST), _WIDEST))
        self.fit_columns(widths)
        self.updateGeometries()
        self.headings.viewport().update()

    def scroll_to(self, name: str) -> None:
        if name in self._model.column_names:
            self.scrollTo(self._model.index(self.rowAt(0), self._model.column_names.index(name)))

    def offer(self, section: int, at: QPoint, *, roles: bool = True, kinds: bool = True) -> None:
        if section not in self.chosen:
            self.selectColumn(section)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for options, picked in [(ROLES, self.role_picked)] * roles + [(KINDS, self.kind_picked)] * kinds:
            menu.addSeparator()
            for value, text in options.items():
                several = f" ({len(self.chosen):,} columns)" * (len(self.chosen) > 1)
                menu.addAction(text + several, partial(picked.emit, value))
        menu.popup(at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if (section := self.currentIndex().column() if by_key else self.columnAt(event.pos().x())) >= 0:
            self.offer(section, event.globalPos())

    def _note_chosen(self) -> None:
        parts = list(self.selectionModel().selection())  # type: ignore[call-overload]
        self.chosen = {index for part in parts for index in range(part.left(), part.right() + 1)}
        self.headings.viewport().update()
        self.chosen_changed.emit()


def _text(column: Column, row: int) -> str | None:
    value = column.values[row].item()
    if column.kind == "number":
        return numerals.label(value) if value == value else None
    return None if value == MISSING_CODE else column.categories[value]
