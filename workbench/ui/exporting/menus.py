"""The commands that export, in the File menu and under the right button."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from workbench.formats.atomic import write_bytes
from workbench.formats.csv_tables import write_rows
from workbench.formats.exports.known import EXPORTS
from workbench.ui.commands import action
from workbench.ui.exporting import pictures
from workbench.ui.exporting.cover import Cover
from workbench.ui.exporting.figure import Figure, figures_in_sight
from workbench.ui.files import Files
from workbench.ui.widgets.controls import menu_text
from workbench.ui.workspace import Workspace

_PICTURES: dict[str, Callable[[Figure], Any]] = {
    "&PNG": pictures.as_image,
    "&SVG": pictures.as_svg,
    "P&DF": pictures.as_pdf,
}


class Exports(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, files: Files, menu: QMenu) -> None:
        """They go in `menu`, above its last separator."""
        super().__init__(window)
        self._window, self._workspace, self._files = window, workspace, files
        self.cover: Callable[[], Cover] = Cover
        """Gives the heading, author and answers of a report, when one is asked for."""
        self.menu, self.views, self.popup = QMenu("&Export", menu), QMenu("Export a &view", menu), QMenu(window)
        self.report = action(self, "Save a repor&t…", partial(self._ask_for_report, test_rows=False), "Ctrl+P")
        self.menu.addAction("The &data as CSV…", files.ask_to_export_data)
        for ending, export in EXPORTS.items():
            self.menu.addAction(f"The {export.what} as {export.kind}…", partial(self._ask_to_export, ending))
        self.menu.addAction("A report with the &test rows…", partial(self._ask_for_report, test_rows=True))
        self.views.aboutToShow.connect(self._list_views)
        last = [one for one in menu.actions() if one.isSeparator()][-1]
        menu.insertSeparator(last)
        menu.insertActions(last, [self.report, self.views.menuAction(), self.menu.menuAction()])
        window.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """The window is asked for a menu only if the widget under the pointer has none of its own."""
        if not isinstance(event, QContextMenuEvent):
            return False
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        asked = QApplication.focusWidget() if by_key else self._window.childAt(event.pos())
        if asked is None or asked.contextMenuPolicy() == Qt.ContextMenuPolicy.PreventContextMenu:
            return False
        for figure in figures_in_sight(self._window):
            if figure.card.isAncestorOf(asked):
                self.popup.clear()
                self._offer(self.popup, figure)
                self.popup.popup(event.globalPos())
                return True
        return False

    def _list_views(self) -> None:
        for submenu in self.views.findChildren(QMenu):
            submenu.deleteLater()
        self.views.clear()
        for number, figure in enumerate(figures_in_sight(self._window), 1):
            self._offer(self.views.addMenu(f"&{number}  {menu_text(figure.title)}"), figure)

    def _offer(self, menu: QMenu, figure: Figure) -> None:
        menu.addAction("&Copy the picture", partial(self._take, figure, pictures.as_image, self._copy))
        for kind, make in _PICTURES.items():
            save = partial(self._ask_to_save_picture, figure.title, kind.replace("&", ""))
            menu.addAction(f"Save as {kind}…", partial(self._take, figure, make, save))
        menu.addAction("Save its &numbers as CSV…", partial(self._ask_to_save_numbers, figure))

    def _take(self, figure: Figure, make: Callable[[Figure], Any], done: Callable[[Any], None]) -> None:
        self._workspace.work_in_turns("Draw the picture", pictures.take(self._workspace, figure, make), done)

    def _copy(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self._workspace.say("Copied the picture.")

    def _ask_to_save_picture(self, title: str, kind: str, picture: QImage | bytes) -> None:
        def write(path: Path) -> None:
            self._files.write(path, partial(pictures.write_picture, picture, path))

        self._ask("Save the picture", title, kind, f".{kind.lower()}", write)

    def _ask_to_save_numbers(self, figure: Figure) -> None:
        if not (rows := figure.numbers()):
            self._workspace.refused.emit(f"“{figure.title}” has no numbers yet.")
            return
        self._ask("Save the numbers", figure.title, "CSV", ".csv", partial(self._files.write_slowly, write_rows, rows))

    def _ask_to_export(self, ending: str) -> None:
        export = EXPORTS[ending]

        def write(path: Path) -> None:
            self._files.write_slowly(export.write, self._workspace.project, path)

        self._ask(f"Export the {export.what}", export.what, export.kind, ending, write)

    def _ask_for_report(self, *, test_rows: bool) -> None:
        def write(path: Path) -> None:
            from workbench.ui.exporting.report.making import report_steps

            def save(content: bytes) -> None:
                self._files.write(path, partial(write_bytes, path, content))

            steps = report_steps(self._workspace.project, self.cover(), test_rows=test_rows)
            self._workspace.work_in_turns("Make the report", steps, save)

        self._ask("Save a report", f"{Path(self._files.title).stem} report", "PDF", ".pdf", write)

    def _ask(self, title: str, name: str, kind: str, ending: str, chosen: Callable[[Path], object]) -> None:
        name = self._files.name_for(name.partition(" · ")[0], ending)
        self._files.ask(title, f"{kind} (*{ending})", chosen, save_as=name, ending=ending)
