"""The table's headings. They paint themselves, as Qt's own would ask about every cell of a selected column."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from workbench.data.dataset import Column, Part
from workbench.ui.data.sheet.model import SheetModel
from workbench.ui.data.sheet.order import Order
from workbench.ui.plots.marks import CENTRE, LEFT, RIGHT, Look, class_symbol, draw_text, stamp
from workbench.ui.theme import figures_font, font

_SORTER = 18
_PART_TAGS = {Part.TRAIN: "train", Part.VALIDATION: "valid", Part.TEST: "test", Part.NONE: ""}


def role_of(column: Column) -> str:
    return "derived" if column.formula and column.role == "input" else column.role


class ColumnHeader(QHeaderView):
    sort_clicked = Signal(object)

    def __init__(self, model: SheetModel, order: Order, table: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._model, self._order = model, order
        self.setSectionsClickable(True)
        self.setFixedHeight(38)

    def sectionSizeFromContents(self, _: int) -> QSize:
        return QSize(60, 38)

    def paintSection(self, painter: QPainter, box: QRect, index: int) -> None:
        column, theme, sort = self._model.column_at(index), self._model.theme, self._order.sort
        painter.fillRect(box, QColor(theme.note_ground if column.role == "target" else theme.ground))
        painter.fillRect(box.right(), box.top(), 1, box.height(), QColor(theme.line))
        painter.setFont(font(12, bold=True))
        name = QRectF(box.left() + 7, box.top() + 3, box.width() - 10, 17)
        draw_text(painter, name, column.name, theme.muted if column.role == "ignored" else theme.text)
        painter.setFont(font(11))
        draw_text(painter, name.translated(0, 15).adjusted(0, 0, -12, 0), role_of(column), theme.muted)
        sorter = QRectF(box.right() - _SORTER, box.top() + 18, _SORTER, 17)
        if sort and sort.column == column.name:
            painter.setFont(font(12, bold=True))
            draw_text(painter, sorter, "↓" if sort.falling else "↑", theme.ink, CENTRE)
        else:
            draw_text(painter, sorter, "↕", theme.muted, CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.logicalIndexAt(at)
        to_edge = self.sectionViewportPosition(index) + self.sectionSize(index) - at.x()
        if event.button() == Qt.MouseButton.LeftButton and index >= 0 and 3 < to_edge < _SORTER + 2 and at.y() > 16:
            self.sort_clicked.emit(index)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class RowHeader(QHeaderView):
    """Each row's number, class and part of the split. A part that is fixed is in bold."""

    def __init__(self, model: SheetModel, table: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._model, self._tag_width = model, 0
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(24)

    def fit(self) -> None:
        samples = self._model.samples
        is_split = samples.dataset.assigned is not None or bool((samples.parts > Part.TRAIN).any())
        self._tag_width = 33 * is_split
        self.setFixedWidth(12 + 7 * max(2, len(f"{samples.dataset.rows:,}")) + 18 + self._tag_width)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), 0)

    def paintSection(self, painter: QPainter, box: QRect, place: int) -> None:
        model, theme = self._model, self._model.theme
        painter.fillRect(box, QColor(theme.surface))
        painter.fillRect(box.right(), box.top(), 1, box.height(), QColor(theme.line))
        painter.setFont(figures_font(11))
        digits = QRectF(box.adjusted(0, 0, -self._tag_width - 6, 0))
        draw_text(painter, digits, model.headerData(place, Qt.Orientation.Vertical), theme.muted, RIGHT)
        if place >= len(model.order):
            return
        row, dataset = model.order[place], model.samples.dataset
        if dataset.classes and (label := int(model.samples.labels[row])) >= 0:
            look = Look(10, theme.class_colour(label), symbol=class_symbol(dataset.classes, label))
            painter.drawPixmap(box.left() + 4, box.center().y() - 5, stamp(look, self.devicePixelRatioF()))
        if self._tag_width:
            fixed = dataset.assigned is not None and dataset.assigned[row] != Part.NONE
            painter.setFont(font(11, bold=bool(fixed)))
            tag = QRectF(box.right() - self._tag_width, box.top(), self._tag_width, box.height())
            draw_text(painter, tag, _PART_TAGS[model.samples.parts[row]], theme.text if fixed else theme.muted, LEFT)
