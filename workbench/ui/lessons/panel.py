"""The side panel and its menu. Nothing more is loaded until one of them is used."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QTabWidget

from workbench.lessons.endings import DRAFTS
from workbench.ui.commands import action
from workbench.ui.files import Files, Then
from workbench.ui.widgets.controls import column
from workbench.ui.widgets.view import LEAST_FOR_TABS
from workbench.ui.workspace import Workspace

if TYPE_CHECKING:
    from workbench.lessons.attempt import Attempt
    from workbench.ui.lessons.pages import LessonPages

WIDTH = 320
_FOR_THE_DESIGNER = 400
"""Unless the tabs need the room."""


class LessonPanel(QFrame):
    def __init__(
        self, workspace: Workspace, files: Files, tabs: QTabWidget, folder: Path | None, report: QAction
    ) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson")
        self.setMinimumWidth(WIDTH - 20)
        self.setLayout(column())
        self.hide()
        self._workspace, self._files, self._tabs, self._folder = workspace, files, tabs, folder
        self._sizes_before = [1, 2]
        self._commands = {
            "Gallery": action(self, "&All lessons", lambda: self.pages.show_gallery(), "Ctrl+L"),
            "Open a lab": action(self, "&Open a lab or a hand-in…", lambda: self.pages.ask_to_open()),
            "Make a lab": action(self, "&Make a lab", lambda: self.pages.make_lab()),
            "Edit a lab": action(self, "&Edit a lab…", lambda: self.pages.ask_to_edit()),
            "Grade": action(self, "&Grade hand-ins…", lambda: self.pages.grade()),
            "Close": action(self, "&Close the panel", lambda: self.pages.leave()),
            "Report": report,
        }
        files.lesson_chosen.connect(self._open)
        files.save_instead = lambda: self._is_made and self.pages.save()
        files.save_as_instead = lambda: self._is_made and self.pages.save_as()

    def fill(self, menu: QMenu) -> None:
        for names in (("Gallery", "Open a lab"), ("Make a lab", "Edit a lab", "Grade"), ("Close",)):
            menu.addSeparator()
            menu.addActions([self._commands[name] for name in names])
        self._commands["Close"].setVisible(False)

    @cached_property
    def pages(self) -> LessonPages:
        from workbench.ui.lessons.pages import LessonPages

        pages = LessonPages(self._workspace, self._files, self._tabs, self._folder, self._commands)
        pages.wanted.connect(self._show)
        self.layout().addWidget(pages)  # type: ignore[union-attr]
        return pages

    @property
    def _is_made(self) -> bool:
        return "pages" in vars(self)

    @property
    def is_open(self) -> bool:
        """Whether a lesson is in progress."""
        return self._is_made and self.pages.desk.is_open

    @property
    def is_in_use(self) -> bool:
        return self.is_open or (self._is_made and self.pages.draft.is_open)

    @property
    def attempt(self) -> Attempt | None:
        return self.pages.desk.attempt if self.is_open else None

    def turn(self, by: int) -> None:
        self.pages.turn(by)

    def close_all(self, then: Then) -> None:
        self.pages.close_all(then)

    def recover(self) -> None:
        """A lab that was being made when a window crashed."""
        if self._folder and any(self._folder.glob(DRAFTS)):
            self.pages.draft.recover()

    def _open(self, path: Path) -> None:
        self.pages.open(path)

    def _show(self, wanted: bool) -> None:
        splitter = self.parent()
        if wanted == self.isHidden() and isinstance(splitter, QSplitter):
            self._commands["Close"].setVisible(wanted)
            sizes = self._sizes_before = splitter.sizes() if wanted else self._sizes_before
            self.setVisible(wanted)
            room = sum(splitter.sizes()) - wanted * (width := max(WIDTH, splitter.width() // 5))
            first = max(_FOR_THE_DESIGNER, round(room * sizes[0] / max(1, sizes[0] + sizes[1])))
            first = max(splitter.widget(0).minimumWidth(), min(first, room - LEAST_FOR_TABS))  # type: ignore[union-attr]
            splitter.setSizes([first, room - first, width * wanted])
