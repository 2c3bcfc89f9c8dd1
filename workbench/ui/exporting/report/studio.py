"""The window's own views, in a light workspace that is never seen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.project.project import Project
from workbench.ui.exporting.figure import Figure
from workbench.ui.jobs import Steps
from workbench.ui.plots.paper import Strip
from workbench.ui.theme import PAPER, paper_style
from workbench.ui.workspace import Workspace


class Studio(QWidget):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setStyleSheet(paper_style())
        self.workspace = Workspace(project, self, PAPER)
        self.workspace.engine.prepare()
        self.resize(1000, 1400)
        self.show()

    def draw(self, make: Callable[[Workspace], QWidget], width: float, height: float) -> Steps:
        """Returns a strip of this size, which can be drawn until the studio is cleared away."""
        card = make(self.workspace)
        card.setParent(self)
        card.resize(round(width), round(height) + 300)
        yield None
        card.show()
        figure = Figure.of(card)
        assert figure is not None
        for _ in range(2):  # the legend may take more lines or fewer at its new width
            yield None
            card.grab()  # which is when a legend finds its height
            yield None
            size = figure.size
            card.resize(card.width() + round(width) - size.width(), card.height() + round(height) - size.height())
            yield from figure.settle()
        return Strip(height + 10, lambda painter, box: figure.paint(painter, box.left(), box.top()))

    def clear_away(self) -> None:
        self.workspace.close()
        self.hide()
        self.deleteLater()
