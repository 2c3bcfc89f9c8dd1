"""The colour under the pointer."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.data.colours import hsv_of
from workbench.ui.plots.marks import draw_text
from workbench.ui.theme import figures_font


class Swatch(QWidget):
    """With no colour to show, it gives a hint."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._colour = "", QColor()
        self.setAccessibleName("Colour under the pointer")
        self.setFixedHeight(22)
        self.show_colour(None)

    def show_colour(self, rgb: NDArray[np.uint8] | None) -> None:
        if rgb is None:
            self.text, self._colour = "Click or brush to take samples.", QColor()
        else:
            hue, saturation, value = hsv_of(rgb)
            self.text = f"H {round(hue)}°   S {saturation:.2f}   V {value:.2f}".replace("-", "−")
            self._colour = QColor(*rgb.tolist())
        self.setAccessibleDescription(self.text)
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        box, palette = QRectF(self.rect()), self.palette()
        with QPainter(self) as painter:
            painter.setFont(figures_font(13 if self._colour.isValid() else 12))
            if not self._colour.isValid():
                draw_text(painter, box, self.text, palette.placeholderText().color())
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.placeholderText().color())
            painter.setBrush(self._colour)
            painter.drawRoundedRect(QRectF(0.5, 1.5, 32, 19), 4, 4, Qt.SizeMode.AbsoluteSize)
            draw_text(painter, box.adjusted(42, 0, 0, 0), self.text, palette.text().color())
