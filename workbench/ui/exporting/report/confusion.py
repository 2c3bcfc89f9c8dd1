"""A confusion matrix, whole on a page."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from workbench.data.dataset import Indices
from workbench.ui.exporting.report.text import table, together
from workbench.ui.plots.marks import CENTRE, LEFT, RIGHT
from workbench.ui.plots.paper import Strip, write
from workbench.ui.theme import LIGHT, font

_MOST_CLASSES, _MOST_LISTED, _TITLE = 30, 12, 26


def confusion(title: str, classes: Sequence[str], whole: Indices, width: float) -> Strip:
    """`whole` is a `Score`'s. The ways of being undecided share one column."""
    counts, undecided = whole[:, : len(classes)], whole[:, len(classes) :].sum(axis=1)
    names = [*classes, *["undecided"] * bool(undecided.any())]
    counts = np.column_stack([counts, undecided])[:, : len(names)]
    if len(classes) > _MOST_CLASSES:
        return together([_title(f"{title}: the commonest mistakes"), _commonest(names, counts)])
    return together([_title(title), _matrix(names, counts, width)])


def _title(text: str) -> Strip:
    return Strip(_TITLE, lambda painter, box: write(painter, box.adjusted(0, 0, 0, -4), text, 13, bold=True))


def _commonest(names: Sequence[str], counts: Indices) -> Strip:
    mistakes = np.where(np.eye(*counts.shape), 0, counts)
    places = np.argsort(-mistakes, axis=None, kind="stable")[: min(_MOST_LISTED, np.count_nonzero(mistakes))]
    cells = zip(*np.unravel_index(places, counts.shape), strict=True)
    rows = [[names[true], names[decided], f"{counts[true, decided]:,}"] for true, decided in cells]
    return table([["True class", "Decided", "Rows"], *(rows or [["none", "", ""]])])


def _matrix(names: Sequence[str], counts: Indices, width: float) -> Strip:
    size, classes = 11 if len(names) <= 12 else 9, len(counts)
    lengths = [QFontMetrics(font(size)).horizontalAdvance(name) + 8 for name in names]
    left = 18 + min(max(lengths[:classes]), width / 4)
    across = min(90, (width - left) / len(names))
    down, upright = min(across, 56 if classes <= 4 else 26 if classes <= 12 else 15), max(lengths) > across + 4
    top = 18 + (min(max(lengths), 80) if upright else 18)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    def draw(painter: QPainter, box: QRectF) -> None:
        def on_end(place: QRectF, text: str, colour: str, centred: bool) -> None:
            painter.save()
            painter.translate(place.bottomLeft())
            painter.rotate(-90)
            write(painter, QRectF(0, 0, place.height(), place.width()), text, size, colour, CENTRE if centred else LEFT)
            painter.restore()

        body = QRectF(box.left() + left, box.top() + top, across * len(names), down * classes)
        write(painter, QRectF(body.left(), box.top(), body.width(), 16), "decided", size, LIGHT.muted, CENTRE)
        on_end(QRectF(box.left(), body.top(), 16, body.height()), "true class", LIGHT.muted, True)
        for index, name in enumerate(names):
            over = QRectF(body.left() + index * across, box.top() + 16, across, top - 19)
            if upright and lengths[index] > across + 4:
                on_end(over, name, LIGHT.text, False)
            else:
                write(painter, QRectF(over.left(), over.bottom() - 14, across, 14), name, size, align=CENTRE)
        for index, name in enumerate(names[:classes]):
            write(painter, QRectF(box.left() + 18, body.top() + index * down, left - 23, down), name, size, align=RIGHT)
        for (true, decided), rows in np.ndenumerate(counts):
            cell = QRectF(body.left() + decided * across, body.top() + true * down, across - 1, down - 1)
            colour = LIGHT.good if true == decided else LIGHT.bad if decided < classes else LIGHT.muted
            strength = 0.1 + 0.36 * np.sqrt(shares[true, decided])
            painter.fillRect(cell, QColor(int(LIGHT.tint(colour, strength))) if rows else QColor(LIGHT.ground))
            if rows:  # a long count is set smaller, and never cut short
                write(
                    painter,
                    cell.adjusted(-9, 0, 9, 0),
                    str(rows),
                    min(size + 1, int(1.6 * across / len(str(rows)))),
                    align=CENTRE,
                )

    return Strip(top + down * classes + 10, draw)
