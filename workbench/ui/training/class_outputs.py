"""For each class, its own unit's mean output against the strongest rival's, in a small plot of its own."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from workbench.data.dataset import Floats
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.settings import LAST_EPOCH
from workbench.project.project import Project
from workbench.project.wording import decimals, number
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import DOTTED, Entry
from workbench.ui.plots.marks import (
    CENTRE,
    ON_PAPER,
    RIGHT,
    class_width,
    compact,
    draw_class,
    draw_line,
    draw_text,
    faded,
    pen,
    polygon,
)
from workbench.ui.theme import Theme, font
from workbench.ui.training.error_curve import last_epoch_shown
from workbench.ui.widgets.notice import Readout
from workbench.ui.workspace import Workspace

_MOST_CLASSES = 30
_MOST_HEADED = 12
"""With more, each name goes inside its plot."""
_LEFT, _BOTTOM, _GAP, _HEADING = 42, 30, 7, 14


@dataclass(frozen=True)
class _Frame:
    """What stands still while the curves grow."""

    theme: Theme
    classes: tuple[str, ...]
    shown: tuple[int, ...]
    low: float
    high: float
    last_epoch: float


class ClassOutputs(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.panels = _Panels()
        self.arrange(self.panels)

    def numbers(self) -> Rows:
        project = self.workspace.project
        epochs, own, rival = _curves(project, most=LAST_EPOCH)
        columns = [("epoch", epochs)]
        for index, name in enumerate(project.dataset.classes):
            columns.append((f"{name}: own unit", own[:, index]))
            columns += [(f"{name}: strongest rival", rival[:, index])] * (project.targets.units > 1)
        return rows_of(columns)

    def refresh(self) -> None:
        project, theme = self.workspace.project, self.workspace.theme
        if not project.dataset.classes or not self.is_new("curves", project.curves_key, theme):
            return
        classes, targets = project.dataset.classes, project.targets
        epochs, own, rival = _curves(project, most=100 if len(classes) <= 6 else 32)
        shown = np.arange(len(classes))
        if len(classes) > _MOST_CLASSES:
            leads = np.nan_to_num(own[-1] - rival[-1], nan=np.inf) if len(epochs) else shown
            shown = np.sort(np.argsort(leads, kind="stable")[:_MOST_CLASSES])
        weakest = f": the {len(shown)} weakest of {len(classes):,}" if len(shown) < len(classes) else ""
        self.set_title(f"Outputs for each class{weakest}")

        shared = targets.units == 1
        frame = _Frame(theme, classes, tuple(shown.tolist()), targets.low, targets.high, last_epoch_shown(project))
        self.panels.show_curves(frame, epochs, own, None if shared else rival)
        entries = [Entry("the shared unit" if shared else "its own unit", theme.classes[0])]
        entries += [] if shared else [Entry("strongest rival", theme.muted)]
        self.legend.show_entries(theme, [*entries, Entry("firing level", theme.muted, "dotted")])


def _curves(project: Project, most: int) -> tuple[Floats, Floats, Floats]:
    classes = len(project.dataset.classes)
    if not project.run or not len(project.run.history):
        return np.zeros(0), np.zeros((0, classes)), np.zeros((0, classes))
    return project.run.history.class_outputs(most)


class _Panels(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.readout = Readout(self)
        self.frame: _Frame | None = None
        self.epochs = self.own = np.zeros(0)
        self.rival: Floats | None = None
        self._backdrop: tuple[object, QPixmap] | None = None

    def show_curves(self, frame: _Frame, epochs: Floats, own: Floats, rival: Floats | None) -> None:
        self.frame, self.epochs, self.own, self.rival = frame, epochs, own, rival
        self.update()

    def _boxes(self, count: int) -> list[QRectF]:
        width, height = self.width() - _LEFT + _GAP, self.height() - _BOTTOM
        heading = _HEADING if count <= _MOST_HEADED else 3

        def roominess(columns: int) -> float:
            return min(width / columns / 1.5, height / math.ceil(count / columns) - heading)

        columns = max(range(1, count + 1), key=roominess)
        across, down = width / columns, height / math.ceil(count / columns)
        return [
            QRectF(
                _LEFT + i % columns * across,
                i // columns * down + heading + 3,
                across - _GAP,
                down - heading - 3,
            )
            for i in range(count)
        ]

    @staticmethod
    def _heights(frame: _Frame, box: QRectF, outputs: Floats) -> Floats:
        """Linear units may leave the target range; they are drawn against its edge."""
        share = np.clip((outputs - frame.low) / (frame.high - frame.low), -0.06, 1.06)
        return box.bottom() - box.height() * (share + 0.08) / 1.16

    def paintEvent(self, _: QPaintEvent) -> None:
        if (frame := self.frame) is None:
            return
        boxes = self._boxes(len(frame.shown))
        with QPainter(self) as painter:
            if ON_PAPER.get():
                self._draw_backdrop(painter, frame, boxes)
                painter.resetTransform()
            else:
                painter.drawPixmap(0, 0, self._backdrop_for(frame, boxes))
            for index, box in zip(frame.shown, boxes, strict=True):
                if len(self.epochs) > 1 and not np.isnan(self.own[-1, index]):
                    self._draw_curves(painter, frame, index, box)

    def _draw_curves(self, painter: QPainter, frame: _Frame, index: int, box: QRectF) -> None:
        known = ~np.isnan(self.own[:, index])  # a class may have joined the run late
        x = box.left() + box.width() * self.epochs[known] / frame.last_epoch
        own, colour = self._heights(frame, box, self.own[known, index]), frame.theme.class_colour(index)
        rival = np.full(len(x), box.center().y())
        if self.rival is not None:
            rival = self._heights(frame, box, self.rival[known, index])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colour, 0.16))
        painter.drawPolygon(polygon(np.concatenate([x, x[::-1]]), np.concatenate([own, rival[::-1]])))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.rival is not None:
            painter.setPen(pen(frame.theme.muted))
            painter.drawPolyline(polygon(x, rival))
        painter.setPen(pen(colour))
        # Hairlines side by side are far quicker than one wide line.
        for dx, dy in ((0, 0), (0.5, 0.6), (-0.5, -0.6))[: 3 if len(frame.shown) <= _MOST_HEADED else 2]:
            painter.drawPolyline(polygon(x + dx, own + dy))

    def _backdrop_for(self, frame: _Frame, boxes: list[QRectF]) -> QPixmap:
        key = (frame, self.size(), self.devicePixelRatioF())
        if self._backdrop is None or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * self.devicePixelRatioF())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            pixmap.fill(QColor(frame.theme.surface))
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_backdrop(painter, frame, boxes)
            self._backdrop = (key, pixmap)
        return self._backdrop[1]

    def _draw_backdrop(self, painter: QPainter, frame: _Frame, boxes: list[QRectF]) -> None:
        theme, levels = frame.theme, np.array([frame.low, frame.high])
        for index, box in zip(frame.shown, boxes, strict=True):
            painter.fillRect(box, QColor(theme.ground))
            painter.setFont(font(12, bold=True))
            name, middle = QRectF(box.left(), box.top() - 16, box.width(), 16), box.center().y()
            if len(boxes) > _MOST_HEADED:
                width = min(class_width(painter, frame.classes, index), box.width() - 8)
                name = QRectF(box.right() - width - 3, middle - 8, width, 16)
            draw_class(painter, theme, frame.classes, index, name)
            painter.setPen(pen(theme.muted, 1, DOTTED))
            draw_line(painter, box.left(), middle, name.left() - 3 if box.intersects(name) else box.right(), middle)
            painter.setFont(font(11))
            # Low rows' figures would run together, so one row's stand for all.
            if box.left() == _LEFT and (box.height() > 34 or box.top() == boxes[-1].top()):
                for level, y in zip(levels, self._heights(frame, box, levels), strict=True):
                    draw_text(painter, QRectF(0, y - 8, _LEFT - 5, 16), number(level), theme.muted, RIGHT)
            if box.top() == boxes[-1].top() and (box.width() > 90 or box.left() == _LEFT):
                under = QRectF(box.left(), box.bottom(), max(box.width() - 8, 40), 16)
                draw_text(painter, under, "0", theme.muted)
                draw_text(painter, under, compact(frame.last_epoch), theme.muted, RIGHT)
        painter.setFont(font(12))
        draw_text(painter, QRectF(_LEFT, self.height() - 16, self.width() - _LEFT, 16), "epoch", theme.muted, CENTRE)
        painter.rotate(-90)
        draw_text(
            painter,
            QRectF(_BOTTOM - self.height(), 0, self.height() - _BOTTOM, 16),
            "mean output",
            theme.muted,
            CENTRE,
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text, frame = "", self.frame
        for index, box in zip(frame.shown, self._boxes(len(frame.shown)), strict=True) if frame else ():
            if frame and len(self.epochs) and box.contains(event.position()):
                epoch = (event.position().x() - box.left()) / box.width() * frame.last_epoch
                text = self._describe(frame.classes[index], index, int(np.abs(self.epochs - epoch).argmin()))
        self.readout.say(text, event.position().toPoint())

    def _describe(self, name: str, index: int, at: int) -> str:
        if np.isnan(self.own[at, index]):
            return f"{name} has no training rows"
        lines = [f"{name}, epoch {self.epochs[at]:,.0f}", f"own unit {decimals(self.own[at, index], 4)}"]
        return "\n".join(
            lines + ([] if self.rival is None else [f"strongest rival {decimals(self.rival[at, index], 4)}"])
        )

    def leaveEvent(self, _: QEvent) -> None:
        self.readout.hide()
