"""A plot by epoch, which rewinds the run when it is dragged along."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from workbench.data.dataset import Floats
from workbench.learning.network import Shape
from workbench.project.project import Project
from workbench.project.wording import number
from workbench.ui.plots.legend import DASHED, Entry
from workbench.ui.plots.marks import compact, draw_line, pen, round_up
from workbench.ui.plots.plot import Plot
from workbench.ui.theme import Pixels, Theme, font
from workbench.ui.workspace import Workspace

LABELS_WIDTH = 56
_SLIP = 4
"""So many pixels are still a click."""


def ramp(theme: Theme, strengths: Floats | float) -> Pixels:
    """One hue for sizes from 0 to 1: from the surface's colour, through the accent, towards the text's."""
    stops = np.array([QColor(one).getRgb()[:3] for one in (theme.surface, theme.ink, theme.text)])  # type: ignore[index]
    red, green, blue = (np.uint32(np.interp(strengths, (0, 0.68, 1.15), one)) for one in stops.T)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue)


def shade(theme: Theme, strength: float) -> str:
    return QColor(int(ramp(theme, strength))).name()


def layer_name(shape: Shape, layer: int) -> str:
    return "output" if layer == shape.layers[-1] else f"layer {layer}"


def epoch_text(epoch: float) -> str:
    return f"{epoch:,.0f}" if epoch == round(epoch) else number(epoch, 4)


def present_epoch(project: Project) -> int | None:
    """That of the weights in use, unless it is the run's last."""
    if project.run and project.stopped == "patience":
        return project.run.best_epoch
    return project.run.epoch if project.run and project.run.ahead else None


class EpochPlot(Plot):
    def __init__(
        self, workspace: Workspace, describe: Callable[[QPoint], str], paint: Callable[[QPainter, QRectF], None]
    ) -> None:
        """`paint` draws over the plot, given its frame. It has room for labels on the right."""
        super().__init__(describe)
        self._workspace, self._paint = workspace, paint
        self.centralWidget.layout.setContentsMargins(0, 7, LABELS_WIDTH, 2)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.hint.setWordWrap(True)
        self.present: int | None = None
        self._last_epoch = 0.0
        self._pressed_at, self._rewinding = QPoint(), False
        self.clicked.connect(self._press)
        self.dragged.connect(self._drag)
        self.released.connect(self._let_go)

    def say(self, text: str) -> None:
        self.hint.setText(text)
        self.hint.setVisible(bool(text))

    def show_epochs(self, last: float, bottom: float, top: float) -> float:
        """Returns where the axis ends. While training that is a round number, so that it seldom moves."""
        self._last_epoch, end = last, last or 1.0
        if self._workspace.runner.running:
            end = max(end, min(round_up(max(end, 10)), self._workspace.project.settings.epochs))
        self.x_axis.name_ticks(())
        self.x_axis.spell_with(compact if end >= 2 else number, least_step=float(end >= 2))
        if not last:
            self.x_axis.spell_with(lambda _: "", least_step=2)
        self.set_range(0, end, bottom, top)
        self.viewport().update()
        return end

    def show_layers(self, names: list[str], bottom: float, top: float) -> None:
        self._last_epoch = 0.0
        self.x_axis.name_ticks(names)
        self.set_range(-0.5, len(names) - 0.5, bottom, top)
        self.viewport().update()

    def mark_present(self) -> list[Entry]:
        """Returns what the legend should say of it."""
        if (present := present_epoch(self._workspace.project)) != self.present:
            self.present = present
            self.viewport().update()
        return [] if present is None else [Entry("now", self._workspace.theme.text, "dashed")]

    def on_screen(self, x: float, y: float) -> QPointF:
        place: QPointF = self.box.mapViewToScene(QPointF(x, y))
        return place

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        frame = self.box.sceneBoundingRect()
        painter.setFont(font(11))
        self._paint(painter, frame)
        if self.present is not None and self._last_epoch:
            x = min(self.on_screen(self.present, 0).x(), frame.right())
            theme = self._workspace.theme
            for line in (pen(theme.surface, 3), pen(theme.text, 1.3, DASHED)):
                painter.setPen(line)
                draw_line(painter, x, frame.top(), x, frame.bottom())

    def _press(self, pointer: QPoint) -> None:
        self._pressed_at = pointer

    def _drag(self, pointer: QPoint) -> None:
        if self._last_epoch and (self._rewinding or abs(pointer.x() - self._pressed_at.x()) > _SLIP):
            self._rewinding = True
            self._workspace.rewinder.go_to(max(0, round(self.to_data(pointer).x())))

    def _let_go(self) -> None:
        if self._rewinding:
            self._rewinding = False
            self._workspace.rewinder.let_go()
