"""One view in the room of the designer and the tabs together."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget
from shiboken6 import isValid

from workbench.ui.widgets.controls import column, finish_typing
from workbench.ui.widgets.sight import cards_in_sight, title_of


class Stage(QObject):
    """A card is lifted onto a cover over the tabs. Its page stays shown under that, since the page feeds it."""

    changed = Signal()

    def __init__(self, splitter: QSplitter, designer: QWidget, tabs: QTabWidget) -> None:
        super().__init__(splitter)
        self._splitter, self._designer, self._tabs = splitter, designer, tabs
        self.view: QWidget | None = None
        self._views: dict[QWidget, str] = {}
        self._tab_stops: list[QWidget] = []
        self._covered: dict[QWidget, Qt.FocusPolicy] = {}
        self._box = column()
        self._cover, self._stand_in = QWidget(tabs, autoFillBackground=True), QWidget(tabs)
        self._cover.setLayout(self._box)
        self._cover.hide()
        self._stand_in.hide()
        self._check = QTimer(self, singleShot=True)
        self._check.timeout.connect(self._restore_if_left)
        for watched in (tabs, self._stand_in):
            watched.installEventFilter(self)
        tabs.currentChanged.connect(self._show_tabs)

    def views(self) -> dict[QWidget, str]:
        """What can be maximised, with its name."""
        if self.view in (None, self._tabs):
            cards = {card: title for card in cards_in_sight(self._tabs) if (title := title_of(card))}
            page = f"The whole {self._tabs.tabText(self._tabs.currentIndex())} tab"
            self._views = {self._designer: "The network", **cards, self._tabs: page}
        return self._views

    def maximise(self, view: QWidget) -> None:
        finish_typing()
        self.views()  # which cannot be told while one is maximised
        self._put_back()
        if view.isVisible():
            self.view = view
            (self._tabs if view is self._designer else self._designer).hide()
            if view not in (self._designer, self._tabs):
                self._lift(view)
        self.changed.emit()

    def maximise_next(self) -> None:
        views = list(self.views())
        self.maximise(views[(views.index(self.view) + 1) % len(views) if self.view in views else 0])

    def restore(self) -> None:
        if self.view:
            self._put_back()
            self.changed.emit()

    def _lift(self, card: QWidget) -> None:
        self._tab_stops = _tab_stops(self._tabs)
        self._stand_in.setSizePolicy(card.sizePolicy())
        _replace(card, self._stand_in)
        self._box.addWidget(card)
        card.show()
        card.installEventFilter(self)
        self._cover.setGeometry(self._tabs.rect())
        self._cover.show()
        self._cover.raise_()
        self._covered = {one: one.focusPolicy() for one in self._tab_stops if not card.isAncestorOf(one)}
        for widget in self._covered:
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if any(widget.hasFocus() for widget in self._covered):
            card.window().setFocus()

    def _put_back(self) -> None:
        card, self.view = self.view, None
        if card and card not in (self._designer, self._tabs):
            card.removeEventFilter(self)
            if card.parentWidget() is self._cover:  # or its page has already taken it back
                is_wanted = not card.isHidden()
                _replace(self._stand_in, card)
                card.setVisible(is_wanted)
            self._stand_in.setParent(self._tabs)
            self._cover.hide()
            for widget in filter(isValid, self._covered):
                widget.setFocusPolicy(self._covered[widget])
            for first, second in pairwise(filter(isValid, self._tab_stops)):
                QWidget.setTabOrder(first, second)
            self._covered, self._tab_stops = {}, []
        self._designer.show()
        self._tabs.show()
        self._splitter.refresh()

    def _show_tabs(self) -> None:
        if self.view is not self._tabs:
            self.restore()

    def _restore_if_left(self) -> None:
        """As when a lesson turns to another page, or other data has no use for this card."""
        card = self.view
        is_lifted = card and card.isVisible() and card.parentWidget() is self._cover
        if self._cover.isVisible() and not (is_lifted and self._stand_in.isVisible()):
            self.restore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self._tabs:
            self._cover.setGeometry(self._tabs.rect())
        elif event.type() in (QEvent.Type.Hide, QEvent.Type.ParentChange):
            self._check.start()
        return False


def _replace(old: QWidget, new: QWidget) -> None:
    parent = old.parentWidget()
    if isinstance(parent, QSplitter):
        parent.replaceWidget(parent.indexOf(old), new)
    elif parent and (layout := parent.layout()):
        layout.replaceWidget(old, new)
    new.show()


def _tab_stops(within: QWidget) -> list[QWidget]:
    """In the order in which Tab visits them."""
    chain = [within.window()]
    while (following := chain[-1].nextInFocusChain()) and following is not chain[0]:
        chain.append(following)
    own = [one for one in chain if within.isAncestorOf(one) and not one.focusProxy()]
    return [one for one in own if one.focusPolicy() & Qt.FocusPolicy.TabFocus]
