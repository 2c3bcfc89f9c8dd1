"""What the panel's pages have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from workbench.ui.widgets.controls import STRETCH, Button, column, holding, row


def header(title: QWidget, *controls: QWidget, close: Callable[[], object]) -> QBoxLayout:
    layout = row(title, *controls, Button("Close the panel", "close", close, "small"), gap=2)
    layout.setStretch(0, 1)
    return layout


def page_of(*parts: QWidget | QLayout) -> QBoxLayout:
    """The `Body` takes the room that is left."""
    layout = column(*parts, gap=5, margins=(12, 8, 10, 10))
    for part in parts:
        if isinstance(part, Body):
            layout.setStretchFactor(part, 1)
    return layout


class Body(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setObjectName("plain")
        self.show_only()

    def show_only(self, *parts: QWidget | QLayout | int, gap: int = 8) -> None:
        if old := self.takeWidget():
            old.setParent(self)  # one of its own buttons may be the caller
            old.deleteLater()
        self._column = column(*parts, STRETCH, gap=gap, margins=(0, 2, 2, 4))
        self.setWidget(widget := holding(self._column))
        widget.setAutoFillBackground(False)
        widget.setMinimumWidth(1)  # a long word must not push the rest out of sight
        widget.show()

    def add_note(self, words: QWidget) -> None:
        note = QFrame()
        note.setObjectName("notice")
        note.setLayout(column(words, margins=(10, 7, 10, 6)))
        self._column.insertWidget(self._column.count() - 1, note)

    def bring_into_view(self, part: QWidget) -> None:
        """Its foot, if it is taller than the panel."""
        widget = self.widget()
        if widget and widget.isAncestorOf(part):
            widget.resize(widget.width(), max(widget.height(), widget.heightForWidth(widget.width())))
            self.ensureVisible(0, part.mapTo(widget, part.rect().bottomLeft()).y(), 0, 12)
