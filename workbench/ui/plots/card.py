"""The frame around every plot: a title with its controls, the plot, and a legend."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workbench.ui.plots.legend import Legend
from workbench.ui.widgets.controls import GAP, ShortLabel, column, row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

WAITING = "Waiting for the engine…"


class Card(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self.title = ShortLabel("title")
        self.title.setFixedHeight(24)
        self.legend = Legend()
        # The tab shares out the room; what is inside has no say, so the plots never jump.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(230, 170)

    def arrange(self, plot: QWidget, controls: tuple[QWidget, ...] = (), above: tuple[QWidget, ...] = ()) -> None:
        header = row(self.title, *controls, gap=2)
        header.setStretch(0, 1)
        layout = column(header, *above, plot, self.legend, gap=3, margins=(12, 7, 10, 7))
        layout.setStretchFactor(plot, 1)
        self.setLayout(layout)
        self._plot = plot

    def hasHeightForWidth(self) -> bool:
        return False  # a wrapped notice would otherwise ask for room

    def set_title(self, title: str, brief: str = "") -> None:
        if title != self.title.text():
            self.title.set_text(title, brief)
            self._plot.setAccessibleName(title)


class Cards(QWidget):
    """A tab's two rows of cards."""

    def __init__(self, column_shares: tuple[int, ...]) -> None:
        super().__init__()
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(GAP)
        for index, share in enumerate(column_shares):
            self.grid.setColumnStretch(index, share)
        self.grid.setRowStretch(0, 59)
        self.grid.setRowStretch(1, 41)
