"""Rows of bits, and small images, drawn side by side: for thumbnails and for the preview alike."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.project.wording import number
from workbench.ui.data.generators.figure import Figure
from workbench.ui.plots.marks import CENTRE, draw_text, faded, image_of
from workbench.ui.theme import Theme, font

_TARGET_GAP, _BLOCK_GAP = 0.3, 0.9
"""In cells."""
_LARGEST_CELL, _LEAST_WRITTEN = 44, 11


def draw_sheet(painter: QPainter, figure: Figure, theme: Theme, box: QRectF, *, small: bool) -> list[QRectF]:
    """Draws as many rows as can be made out, and returns where each is."""
    if figure.kind == "bits":
        return _draw_bits(painter, figure, theme, box, small)
    # A stride of one more than the classes shows other letters, in other fonts.
    shown = range(len(figure.rows))
    return _draw_images(painter, figure, theme, box, shown[:: len(figure.dataset.classes) + 1][:3] if small else shown)


def _draw_images(painter: QPainter, figure: Figure, theme: Theme, box: QRectF, shown: Sequence[int]) -> list[QRectF]:
    height, width = figure.dataset.image_shape or (1, 1)

    def dot(across: int) -> float:
        down = math.ceil(len(shown) / across)
        return min(box.width() / (across * (width + 1) - 1), box.height() / (down * (height + 1) - 1))

    across = len(shown) if len(shown) <= 3 else max(range(1, len(shown) + 1), key=dot)
    side, down = max(1, int(dot(across))), math.ceil(len(shown) / across)
    left = round(box.center().x() - side * (across * (width + 1) - 1) / 2)
    top = round(box.center().y() - side * (down * (height + 1) - 1) / 2)
    inks = theme.tint(theme.text, 0.05 + 0.95 * figure.values[shown].ravel() / figure.values.max())
    places = []
    for index, ink in enumerate(inks.reshape(-1, height, width)):
        x, y = left + index % across * (width + 1) * side, top + index // across * (height + 1) * side
        places.append(QRectF(x, y, width * side, height * side))
        painter.drawImage(places[-1], image_of(ink))
    return places


def _draw_bits(painter: QPainter, figure: Figure, theme: Theme, box: QRectF, small: bool) -> list[QRectF]:
    inputs, headings = len(figure.names), 0 if small else 1
    wide = inputs + _TARGET_GAP + 1

    def fitting(rows: int, blocks: int) -> float:
        cell = box.width() / (blocks * (wide + _BLOCK_GAP) - _BLOCK_GAP)
        return min(cell, box.height() / (math.ceil(rows / blocks) + headings), _LARGEST_CELL)

    rows, least = len(figure.rows), min(5 if small else 7, fitting(1, 1))
    while True:
        blocks = max((1,) if rows <= max(4, inputs) else (1, 2, 3, 4, 8), key=lambda blocks: fitting(rows, blocks))
        if (cell := fitting(rows, blocks)) >= least or rows == 1:
            break
        rows //= 2
    cell, down = max(1, int(cell)), math.ceil(rows / blocks)
    left = box.center().x() - cell * (blocks * (wide + _BLOCK_GAP) - _BLOCK_GAP) / 2
    top = round(box.center().y() - cell * (down - headings) / 2)
    painter.setFont(font(int(np.clip(cell * 0.55, 9, 16))))

    def cells(row: QRectF) -> list[QRectF]:
        starts = [*range(inputs), inputs + _TARGET_GAP]
        return [QRectF(row.left() + round(start * cell), row.top(), cell - (cell > 3), cell - 1) for start in starts]

    places, targets = [], figure.targets
    for index in range(rows):
        x = round(left + index // down * (wide + _BLOCK_GAP) * cell)
        places.append(QRectF(x, top + index % down * cell, wide * cell, cell))
        *bits, answer = boxes = cells(places[-1])
        if headings and index % down == 0 and cell >= 16:
            for one, name in zip(boxes, (*figure.names, figure.dataset.targets[0].name), strict=True):
                draw_text(painter, one.adjusted(-9, -cell, 9, -cell), name, theme.muted, CENTRE)
        for one, bit in zip(bits, figure.values[index], strict=True):
            on = bit > 0
            _draw_cell(
                painter, one, faded(theme.muted, 1 if on else 0.14), number(bit), theme.surface if on else theme.text
            )
        label = int(targets[index])
        name = figure.dataset.classes[label].replace("-", "−")
        _draw_cell(painter, answer, QColor(theme.class_colour(label)), name, theme.surface)
    return places


def _draw_cell(painter: QPainter, box: QRectF, ground: QColor, text: str, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(box, box.height() / 8, box.height() / 8)
    if box.height() >= _LEAST_WRITTEN:
        draw_text(painter, box.adjusted(-4, 0, 4, 0), text, ink, CENTRE)
