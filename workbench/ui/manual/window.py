"""The manual's own window: its pages, a search, and the page being read."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QMainWindow

from workbench.resources import RESOURCES
from workbench.ui.manual.keys import sheet
from workbench.ui.manual.pages import Page, all_pages, matching
from workbench.ui.manual.reader import Reader
from workbench.ui.theme import Appearance
from workbench.ui.widgets.controls import Button, column, label, row
from workbench.ui.widgets.notice import Notice


class Place(NamedTuple):
    page: Page
    scrolled: int


class Manual(QDialog):
    def __init__(self, window: QMainWindow, appearance: Appearance) -> None:
        super().__init__(window)
        self.setWindowTitle("Manual – Neural Workbench")
        self._appearance = appearance
        self.pages = self._listed = all_pages(sheet(window.menuBar()))
        self.page = self.pages[0]
        self._trail: list[Place] = []
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True, maxLength=100)
        self.search.setAccessibleName("Search the manual")
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._find_next)
        self.back = Button("Back (Alt+Left)", "left", self._go_back, "small")
        self.titles, self.reader, self.note = QListWidget(), Reader(), Notice("note", closable=True)
        self.titles.setObjectName("phases")
        self.titles.setAccessibleName("Pages of the manual")
        self.titles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.titles.setFixedWidth(256)
        self.titles.currentRowChanged.connect(self._choose)
        self.reader.anchorClicked.connect(self.follow)
        self.found = label(role="caption", wrap=True)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        appearance.changed.connect(self._redraw)

        side = column(row(self.back, self.search, gap=4), self.found, self.titles)
        body = row(side, column(self.note, self.reader), gap=12, margins=(12,) * 4)
        body.setStretch(1, 1)
        self.setLayout(body)
        self.resize(1000, 760)
        self._search()

    def open_at(self, link: str) -> None:
        if self.isHidden():  # presenting leaves the screen less room
            self.resize(self.size().boundedTo(self.screen().availableSize() * 0.9))
        self.show()
        self.raise_()
        self.activateWindow()
        self.follow(QUrl(link))
        self.search.setFocus()

    def follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QGuiApplication.clipboard().setText(link.toString())
            self.note.say(f"{link.toString()} is outside the manual. Its address is copied, for your browser.")
        elif page := self._page_at(link.path()):
            self.search.clear()
            self._turn_to(page)
            self.reader.go_to(link.fragment())
        else:
            self.note.say(f"{link.path()} is not part of the manual.")

    def _page_at(self, path: str) -> Page | None:
        if path == "../resources/datasets/CREDITS.md":
            return Page(path, (RESOURCES / "datasets" / "CREDITS.md").read_text("utf-8"))
        return next((page for page in self.pages if page.name == (path or self.page.name)), None)

    @property
    def _words(self) -> list[str]:
        return self.search.text().casefold().split()

    def _search(self) -> None:
        self._listed = matching(self.pages, self._words) if self._words else self.pages
        self.found.setText("Enter finds the next match." if self._listed else "No page has all these words.")
        self.found.setVisible(bool(self._words))
        self.titles.blockSignals(True)
        self.titles.clear()
        self.titles.addItems([page.title for page in self._listed])
        self.titles.blockSignals(False)
        if self._words and self._listed:
            self._show(Place(self._listed[0], 0))
            self._find_first()
        else:
            self._redraw()

    def _find_first(self) -> None:
        """A heading with the word is a better start than its first mention."""
        if self._words:
            self.reader.go_to(next((one for one in self.reader.headings() if self._words[0] in one), ""))
            self._find_next()

    def _find_next(self) -> None:
        if self._words:
            self.reader.find_next(self._words[0])

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._turn_to(self._listed[index])
            self._find_first()

    @property
    def _place(self) -> Place:
        return Place(self.page, self.reader.verticalScrollBar().value())

    def _turn_to(self, page: Page) -> None:
        if self._place != Place(page, 0):
            self._trail.append(self._place)
        self._show(Place(page, 0))

    def _go_back(self) -> None:
        self._show(self._trail.pop())

    def _redraw(self) -> None:
        self._show(self._place)

    def _show(self, place: Place) -> None:
        self.page, theme = place.page, self._appearance.theme
        self.note.clear()
        self.back.setEnabled(bool(self._trail))
        self.titles.blockSignals(True)
        self.titles.setCurrentRow(self._listed.index(self.page) if self.page in self._listed else -1)
        self.titles.blockSignals(False)
        self.reader.show_page(self.page.text, theme)
        self.reader.mark(self._words, theme)
        self.reader.verticalScrollBar().setValue(place.scrolled)
