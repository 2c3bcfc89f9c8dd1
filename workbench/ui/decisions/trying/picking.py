"""Picking a colour."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from workbench.data.colours import rgb_of
from workbench.data.dataset import Floats
from workbench.data.samples import Samples
from workbench.ui.decisions.trying.colour_inputs import ColourInputs
from workbench.ui.decisions.trying.given import Given, Values, listed
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.plots.marks import faded, pen
from workbench.ui.plots.pixel_grid import ARROWS
from workbench.ui.widgets.controls import ShortLabel, column, label, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_LOW, _SPAN = np.array([-60.0, 0, 0]), np.array([360.0, 1, 1])
_RIM, _STEPS = 9, 60


class ColourField(QWidget):
    """One of hue, saturation and value runs across it, and perhaps another up it."""

    picked = Signal(object)

    def __init__(self, name: str, *axes: int) -> None:
        super().__init__()
        self._axes, self.hsv = list(axes), np.zeros(3)
        self.setAccessibleName(name)
        self.setAccessibleDescription("Arrow keys change it.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM)

    @property
    def _shares(self) -> Floats:
        """Across and up."""
        return np.append(((self.hsv - _LOW) / _SPAN)[self._axes], 0.5)[:2]

    def on_screen(self, across: float, up: float) -> QPointF:
        return self._box.bottomLeft() + QPointF(across * self._box.width(), -up * self._box.height())

    def _colours_at(self, shares: Floats, others: Floats) -> Floats:
        hsv = np.broadcast_to(others, (*shares.shape[:-1], 3)).copy()
        hsv[..., self._axes] = _LOW[self._axes] + _SPAN[self._axes] * shares[..., : len(self._axes)]
        return hsv

    def paintEvent(self, _: QPaintEvent) -> None:
        steps = (np.arange(_STEPS) + 0.5) / _STEPS
        rgb = rgb_of(self._colours_at(np.dstack(np.meshgrid(steps, steps[::-1])), np.array([self.hsv[0], 1, 1])))
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            painter.drawImage(self._box, QImage(rgb.data, _STEPS, _STEPS, 3 * _STEPS, QImage.Format.Format_RGB888))
            if self.hasFocus():
                painter.setPen(pen(self.palette().accent().color(), 2))
                painter.drawRect(self._box.adjusted(-2, -2, 2, 2))
            for colour, width in ((faded("black", 0.7), 4), (QColor("white"), 2)):  # one shows on any ground
                painter.setPen(pen(colour, width))
                painter.drawEllipse(self.on_screen(*self._shares), 7, 7)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            box, at = self._box, event.position()
            self._pick(np.array([(at.x() - box.left()) / box.width(), (box.bottom() - at.y()) / box.height()]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(Qt.Key(event.key())):
            self._pick(self._shares + np.array([step[1], -step[0]]) / 100)
        else:
            super().keyPressEvent(event)

    def _pick(self, shares: Floats) -> None:
        self.picked.emit(self._colours_at(np.clip(shares, 0, 1), self.hsv))


class Picking(Way):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace, trial)
        self._inputs: ColourInputs | None = None
        self._picked: Values = {}
        self.shade, self.hue = ColourField("Saturation and value", 1, 2), ColourField("Hue", 0)
        self.hue.setFixedHeight(42)
        self.swatch, self.figures, self.notice = QLabel(), ShortLabel(), Notice("note")
        self.swatch.setAccessibleName("The colour")
        for field in (self.shade, self.hue):
            field.picked.connect(self._take)
        shown = row(self.swatch, self.figures, margins=(_RIM, 0, 0, 0))
        shown.setStretch(1, 1)
        captions = [label(text, "caption") for text in ("Saturation across, value up", "Hue, from −60° to 300°")]
        for caption in captions:
            caption.setIndent(_RIM)
        self.setLayout(column(self.notice, shown, 8, captions[0], self.shade, captions[1], self.hue, gap=0))

    def suits(self, samples: Samples) -> bool:
        return ColourInputs.of(samples.dataset) is not None

    def show_given(self, given: Given) -> None:
        if self.is_new("inputs", given.samples):
            self._inputs = ColourInputs.of(given.samples.dataset)
        if self._inputs and self.is_new("colour", given):
            self.notice.say(self._inputs.doubt)
            self.figures.set_text(listed(given.values))
            if given.values != self._picked:  # red, green and blue would forget the hue of a grey
                self._picked = {}
                self._show(self._inputs.hsv(given))

    def _show(self, hsv: Floats) -> None:
        for field in (self.shade, self.hue):
            field.hsv = hsv
            field.update()
        patch = QPixmap(56, 28)
        patch.fill(QColor(*rgb_of(hsv).tolist()))
        self.swatch.setPixmap(patch)

    def _take(self, hsv: Floats) -> None:
        if self._inputs:
            self._show(hsv)
            self._picked = self._inputs.values_of_hsv(hsv)
            self.change(self._picked)
