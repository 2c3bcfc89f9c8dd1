"""The views that the user can see just now, and what each is called."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QWidget

from workbench.ui.widgets.controls import ShortLabel


def cards_in_sight(within: QWidget) -> list[QWidget]:
    """Down each column, from the left. A card inside another counts as part of it."""
    own = [one for one in within.findChildren(QWidget, "card") if one.window() is within.window()]
    cards = [one for one in own if not one.visibleRegion().isEmpty()]  # not hidden, scrolled away or covered
    outermost = [card for card in cards if not any(other is not card and other.isAncestorOf(card) for other in cards)]
    return sorted(outermost, key=lambda card: card.mapTo(within, QPoint()).toTuple())


def title_of(card: QWidget) -> str:
    """Its `title`, or else its accessible name. A mere bar of controls has neither."""
    title = getattr(card, "title", "")
    return (title.text() if isinstance(title, ShortLabel | QLabel) else title) or card.accessibleName()
