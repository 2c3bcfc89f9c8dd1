"""Several views in one place, of which only the one in sight costs anything."""

from collections.abc import Callable, Mapping
from functools import cached_property

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QTabBar, QTabWidget, QVBoxLayout, QWidget

from workbench.ui.widgets.controls import column


class Later[W: QWidget](QWidget):
    """Holds a widget that is not made until it is shown or asked for."""

    def __init__(self, make: Callable[[], W]) -> None:
        super().__init__()
        self._make = make
        self._box = QVBoxLayout(self)
        self._box.setContentsMargins(0, 0, 0, 0)

    @cached_property
    def made(self) -> W:
        widget = self._make()
        self._box.addWidget(widget)
        return widget

    def showEvent(self, _: QEvent) -> None:
        self.made.show()


class PageBar(QTabBar):
    """A tab's row of pages. It turns `stack`, which the tab places as it likes."""

    turning = Signal()
    """The bar has its new page, and the stack is about to show it."""

    def __init__(self, name: str, pages: Mapping[str, QWidget]) -> None:
        super().__init__(expanding=False)
        self.setProperty("role", "pages")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.titles, self.stack = list(pages), QStackedWidget()
        for title, page in pages.items():
            self.addTab(title)
            self.stack.addWidget(page)
        self.currentChanged.connect(self._turn)

    def show_page(self, title: str) -> None:
        self.setCurrentIndex(self.titles.index(title))

    def _turn(self, index: int) -> None:
        self.turning.emit()
        self.stack.setCurrentIndex(index)


class Pages(QFrame):
    """A card whose title is a row of tabs."""

    def __init__(self, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._titles = list(pages)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setProperty("role", "card")
        for title, page in pages.items():
            self.tabs.addTab(page, title)
        self.setLayout(column(self.tabs, margins=(10, 6, 10, 7)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(280, 150)

    @property
    def title(self) -> str:
        return self._titles[self.tabs.currentIndex()]

    def show_page(self, title: str) -> None:
        self.tabs.setCurrentIndex(self._titles.index(title))

    def set_title(self, title: str, shown: str) -> None:
        self.tabs.setTabText(self._titles.index(title), shown)
