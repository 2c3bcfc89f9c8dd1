"""What is taken from a card: its title, the widgets that are not controls, and its numbers.

A widget offers itself by having `numbers`, which gives `Rows` that may be read on a worker. It may list what is to be
`pictured`. One that is made of controls can `paint_on_paper` something in their place.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QGraphicsItem,
    QGraphicsView,
    QProgressBar,
    QScrollArea,
    QScrollBar,
    QSpinBox,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from workbench.formats.csv_tables import Rows
from workbench.ui.jobs import Newest, Steps
from workbench.ui.plots.card import Card
from workbench.ui.plots.marks import ON_PAPER
from workbench.ui.plots.paper import write
from workbench.ui.slices import Sliced
from workbench.ui.widgets.notice import Readout
from workbench.ui.widgets.sight import cards_in_sight, title_of
from workbench.ui.widgets.view import View

_CONTROLS = (QToolButton, QComboBox, QCheckBox, QProgressBar, QSpinBox)
_TITLE, _GAP = 26, 3
_LOSSLESS = QPainter.RenderHint.LosslessImageRendering
"""Or a PDF would hold JPEG, which changes the colours of a heat map's cells."""


class Patch(NamedTuple):
    """What one widget paints, from its own corner."""

    box: QRect
    seen: QRect
    paint: Callable[[QPainter], None]


class Figure:
    def __init__(self, card: QWidget, source: Any) -> None:
        self.card, self._source = card, source

    @classmethod
    def of(cls, card: QWidget) -> Figure | None:
        """None if it is only words or controls."""
        inside = (one for one in (card, *card.findChildren(QWidget)) if hasattr(one, "numbers") and one.isVisible())
        if (source := next(inside, None)) is None:
            return None
        return cls(next((one for one in _lineage(source) if isinstance(one, Card)), card), source)

    @property
    def title(self) -> str:
        """A card of pages is called after its page, which says less than the name of the page's plot."""
        if isinstance(self.card, Card) or self._source is self.card:
            return title_of(self.card)
        inside = (one for one in (self._source, *self._source.findChildren(QWidget)) if one.isVisible())
        named = (one.accessibleName() for one in inside if one is self._source or hasattr(one, "numbers"))
        return next(filter(None, named), title_of(self.card))

    @property
    def is_in_sight(self) -> bool:
        return isValid(self._source) and self._source.isVisible()

    def numbers(self) -> Rows:
        return self._source.numbers()

    @property
    def pieces(self) -> list[QWidget]:
        """From the top down."""
        source, card = self._source, self.card
        if lister := next((one for one in _lineage(source) if hasattr(one, "pictured")), None):
            return lister.pictured
        if not isinstance(card, Card):
            return [source]
        pieces = []
        for one in sorted((one for one in card.children() if isinstance(one, QWidget)), key=QWidget.y):
            is_plain = not any(isinstance(inner, _CONTROLS) for inner in (one, *one.findChildren(QWidget)))
            if one.isAncestorOf(source):
                pieces.append(one if is_plain and not isinstance(one, QScrollArea) else source)
            elif is_plain and one.isVisible() and one is not card.title and one.objectName() != "cover":
                pieces.append(one)
        return pieces

    @property
    def size(self) -> QSize:
        pieces = self.pieces
        return QSize(max(one.width() for one in pieces), _TITLE + sum(one.height() + _GAP for one in pieces))

    @property
    def patches(self) -> list[Patch]:
        """From the back to the front."""
        heading = QRect(0, 0, self.size.width(), _TITLE - 4)
        patches = [Patch(heading, heading, partial(write, box=QRectF(heading), text=self.title, size=13, bold=True))]
        top = _TITLE
        for piece in self.pieces:
            box = QRect(QPoint(0, top), piece.size())
            patches += _patches_of(piece, box, box)
            top += piece.height() + _GAP
        return patches

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        for box, seen, paint in self.patches:
            painter.save()
            painter.translate(left, top)
            painter.setClipRect(seen)
            painter.translate(box.topLeft())
            paint(painter)
            painter.restore()

    def settle(self) -> Steps:
        """Until the card has drawn all that it was asked to. One picture may lead to another."""
        workers = [one for kind in (Newest, Sliced, View) for one in self.card.window().findChildren(kind)]
        ours = [one for one in workers if self._is_fed_by(one)]
        quiet = 0
        while quiet < 3:
            yield None
            quiet = 0 if any(one.busy for one in ours) else quiet + 1  # type: ignore[attr-defined]

    def _is_fed_by(self, worker: QObject) -> bool:
        owner = next(one for one in _lineage(worker) if isinstance(one, QWidget))
        return owner.isAncestorOf(self.card) or self.card.isAncestorOf(owner)


def figures_in_sight(within: QWidget) -> list[Figure]:
    return list(filter(None, map(Figure.of, cards_in_sight(within))))


def _lineage(child: QObject | None) -> Iterator[QObject]:
    while child is not None:
        yield child
        child = child.parent()


def _patches_of(widget: QWidget, box: QRect, seen: QRect) -> Iterator[Patch]:
    """Without frames, or what is there only for the pointer."""
    if hasattr(widget, "paint_on_paper"):
        yield Patch(box, seen, widget.paint_on_paper)
        return
    if not isinstance(widget, QAbstractScrollArea):
        yield Patch(box, seen, partial(_render, widget))
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible() and not isinstance(child, Readout | QScrollBar):
            inner = child.geometry().translated(box.topLeft())
            yield from _patches_of(child, inner, inner & seen) if inner.intersects(seen) else ()


def _render(widget: QWidget, painter: QPainter) -> None:
    painter.setRenderHint(_LOSSLESS)
    with ON_PAPER.set(True), ExitStack() as undoing:
        if widget.autoFillBackground():  # with the window's palette, which may be dark
            undoing.callback(widget.setAutoFillBackground, True)
            widget.setAutoFillBackground(False)
        if isinstance(view := widget.parent(), QGraphicsView):  # whose stored pictures are of the screen's size
            view.setRenderHint(_LOSSLESS)
            undoing.callback(view.setCacheMode, view.cacheMode())
            view.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
            for item in view.scene().items():
                undoing.callback(item.setCacheMode, item.cacheMode())
                item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
