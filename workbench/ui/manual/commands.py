"""The Help menu's ways into the manual, which is not loaded until it is asked for."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget

from workbench.ui.commands import action
from workbench.ui.theme import Appearance
from workbench.ui.widgets.explanation import explain_setting_at_hand

if TYPE_CHECKING:
    from workbench.ui.manual.window import Manual

_PAGE_OF_TAB = {
    "Data": "data-editor.md",
    "Design": "designer.md",
    "Decisions": "decisions.md",
    "Credit": "credit.md",
    "Experiments": "experiments.md",
}


class HelpCommands(QObject):
    def __init__(
        self, window: QMainWindow, appearance: Appearance, menu: QMenu, network: QMenu, tabs: QTabWidget
    ) -> None:
        """`network` is the menu with the switches."""
        super().__init__(window)
        self._window, self._appearance, self._tabs = window, appearance, tabs
        first = menu.actions()[0]
        # Unlike other commands, it must leave the focus in the field that is being typed in.
        here = QAction("&Help with this setting or tab", self, shortcut=QKeySequence("F1"))
        here.triggered.connect(self._help_here)
        commands = [
            here,
            action(self, "&Manual", partial(self._open, "window.md")),
            action(self, "&Settings explained", partial(self._open, "settings.md")),
            action(self, "&Keyboard shortcuts", partial(self._open, "keys.md"), "Ctrl+/"),
        ]
        menu.insertActions(first, commands)
        menu.insertSeparator(first)
        switches_end = next(one for one in network.actions() if one.isSeparator())
        network.insertAction(switches_end, action(self, "W&hat these do", partial(self._open, "settings.md#shortcuts")))

    @cached_property
    def manual(self) -> Manual:
        from workbench.ui.manual.window import Manual

        return Manual(self._window, self._appearance)

    def _open(self, page: str) -> None:
        self.manual.open_at(page)

    def _help_here(self) -> None:
        if not explain_setting_at_hand():
            self._open(_PAGE_OF_TAB.get(self._tabs.tabText(self._tabs.currentIndex()), "window.md"))
