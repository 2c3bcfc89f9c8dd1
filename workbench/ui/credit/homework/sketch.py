"""A small drawing of a quiz's network, for the printed page."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from workbench.learning.network import Unit, Weight
from workbench.project.quiz.questions import Quiz, link_between, printed
from workbench.project.wording import count
from workbench.project.working.notation import Symbol, of_unit
from workbench.ui.plots.typeset import Placed, Style, Word, draw_words, width_of
from workbench.ui.theme import LIGHT

_RADIUS, _CAPTION, _PLACES = 17, 20, 4
_SHARES = (0.27, 0.73, 0.4, 0.6, 0.17, 0.83, 0.5, 0.33, 0.67)
"""How far along its link a weight is written: the first place that is free."""


def sketch_height(quiz: Quiz) -> float:
    return _CAPTION + (96 if quiz.path else min(330, 80 * max(2, *quiz.shape.sizes)))


def draw_sketch(painter: QPainter, quiz: Quiz, box: QRectF) -> None:
    shape, height = quiz.shape, box.height() - _CAPTION
    across = min(250, (box.width() - 80) / len(shape.layers))
    left = box.center().x() - across * len(shape.layers) / 2
    units = quiz.path or [Unit(layer, number) for layer, size in enumerate(shape.sizes) for number in range(size)]

    def centre(unit: Unit) -> QPointF:
        down = 0 if quiz.path else (unit.number - (shape.sizes[unit.layer] - 1) / 2) / max(2, *shape.sizes)
        return QPointF(left + across * unit.layer, box.top() + height * (0.5 + down))

    def centred(shown: str | Symbol, at: QPointF, size: int, style: Style = "plain") -> Placed:
        width = width_of(word := Word(shown, "", style), size)
        return Placed(word, QRectF(at.x() - width / 2, at.y() - 0.6 * size, width, 1.2 * size), size)

    weights = {one.part: one for matrix in quiz.matrices for row in matrix.rows for one in row}
    written = {part: printed(one.number, _PLACES) + "*" * (part in quiz.frozen) for part, one in weights.items()}
    words = [centred(of_unit("o", unit), centre(unit), 12) for unit in units]
    taken = [QRectF(centre(unit), centre(unit)).adjusted(-_RADIUS, -_RADIUS, _RADIUS, _RADIUS) for unit in units]
    labels = [
        centred(f"bias {written[bias]}", centre(unit) + QPointF(0, _RADIUS + 8), 9, "note")
        for unit in units
        if (bias := Weight(*unit, 0)) in written
    ]

    pairs = [(source, unit) for unit in units for source in units if source.layer in shape.sources(unit.layer)]
    painter.setPen(QPen(QColor(LIGHT.border).darker(125), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for source, unit in pairwise(quiz.path) if quiz.path else pairs:
        start, end = centre(source), centre(unit)
        bend = 60 * (unit.layer - source.layer > 1) * (1 if start.y() > box.top() + height / 2 else -1)
        link = QPainterPath(start)
        link.quadTo((start + end) / 2 + QPointF(0, bend), end)
        painter.drawPath(link)
        if text := written.get(link_between(shape, source, unit)):
            places = (centred(text, link.pointAtPercent(share), 10) for share in _SHARES)
            others = [one.adjusted(-8, -1, 8, 1) for one in (*taken, *(label.box for label in labels))]
            labels += [one for one in places if not any(map(one.box.intersects, others))][:1]

    painter.setPen(QPen(QColor(LIGHT.border), 0.7))
    painter.setBrush(QColor(LIGHT.surface))
    for label in labels:
        if label.word.style == "plain":  # framed, or its link would read as a minus sign
            painter.drawRoundedRect(label.box.adjusted(-4, -0.5, 4, 0.5), 4, 4)
    painter.setPen(QPen(QColor(LIGHT.muted), 1))
    for unit in units:
        painter.setBrush(QColor(LIGHT.note_ground if unit.layer else LIGHT.surface))
        painter.drawEllipse(centre(unit), _RADIUS, _RADIUS)
        if quiz.path and shape.sizes[unit.layer] > 1:  # dots for the units that are left out
            painter.setBrush(QColor(LIGHT.muted))
            for down in (-41, -34, -27, 27, 34, 41):
                painter.drawEllipse(centre(unit) + QPointF(0, down), 0.7, 0.7)
    for layer, (size, activation) in enumerate(zip(shape.sizes, ("", *shape.activations), strict=True)):
        caption = f"{size:,} {activation}" if layer else count(size, "input")
        at = QPointF(left + across * layer, box.bottom() - _CAPTION / 2)
        words.append(centred(caption if across > 80 else f"{size:,}", at, 10, "note"))
    draw_words(painter, LIGHT, [*labels, *words])
