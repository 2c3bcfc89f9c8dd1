"""What is taken from a card: its title, the widgets that are not controls, and its numbers.

A widget offers itself by having `numbers`, which gives `Rows` that may be read on a worker. It may list what is to be
`pictured`. One that is made of controls can `paint_on_paper` something in their place.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRectF, QSize
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import (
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

from workbench.formats.csv_tables import Rows
from workbench.ui.jobs import Newest, Steps
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Legend
from workbench.ui.plots.marks import ON_PAPER
from workbench.ui.plots.paper import write
from workbench.ui.slices import Sliced
from workbench.ui.widgets.notice import Readout
from workbench.ui.widgets.sight import cards_in_sight, title_of
from workbench.ui.widgets.view import View

_CONTROLS = (QToolButton, QComboBox, QCheckBox, QProgressBar, QSpinBox)
_TITLE, _GAP = 26, 3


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
        return title_of(self.card) if isinstance(self.card, Card) else self._name or title_of(self.card)

    @property
    def _name(self) -> str:
        """A card of pages is called after its page, which says less than the page's plot does."""
        return "" if self._source is self.card else next(filter(None, map(QWidget.accessibleName, self._named)), "")

    @property
    def _named(self) -> list[QWidget]:
        return [inner for one in self.pieces for inner in (one, *one.findChildren(QWidget)) if inner.isVisible()]

    def numbers(self) -> Rows:
        return self._source.numbers()

    @property
    def pieces(self) -> list[QWidget]:
        """From the top down."""
        source = self._source
        if hasattr(source, "pictured"):
            return source.pictured
        holder = self.card if isinstance(self.card, Card) else source.parentWidget()
        pieces = []
        for one in sorted((one for one in holder.children() if isinstance(one, QWidget)), key=QWidget.y):
            is_plain = not any(isinstance(inner, _CONTROLS) for inner in (one, *one.findChildren(QWidget)))
            if one.isAncestorOf(source):
                pieces.append(one if is_plain and not isinstance(one, QScrollArea) else source)
            elif isinstance(one, Legend) or (isinstance(holder, Card) and is_plain and one is not holder.title):
                pieces += [one] * (one.isVisible() and one.objectName() != "cover")
        return pieces

    @property
    def size(self) -> QSize:
        pieces = self.pieces
        return QSize(max(one.width() for one in pieces), _TITLE + sum(one.height() + _GAP for one in pieces))

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        write(painter, QRectF(left, top, self.size.width(), _TITLE - 4), self.title, 13, bold=True)
        top += _TITLE
        for piece in self.pieces:
            painter.save()
            painter.translate(left, top)
            painter.setClipRect(piece.rect())
            with _ready_for_paper(piece):
                if hasattr(piece, "paint_on_paper"):
                    piece.paint_on_paper(painter)
                else:
                    QWidget.render(piece, painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
            painter.restore()
            top += piece.height() + _GAP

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


@contextmanager
def _ready_for_paper(piece: QWidget) -> Iterator[None]:
    """Without stored pictures, or what is there only for the pointer."""
    with ExitStack() as undoing:
        undoing.enter_context(ON_PAPER.set(True))
        for one in (piece, *piece.findChildren(QWidget)):
            if isinstance(one, Readout | QScrollBar) and one.isVisible():
                one.hide()
                undoing.callback(one.show)
            if isinstance(one, QGraphicsView):
                undoing.callback(one.setCacheMode, one.cacheMode())
                one.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
                for item in one.scene().items():
                    undoing.callback(item.setCacheMode, item.cacheMode())
                    item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        yield
