"""Takes the manual's screenshots from the real window, into docs/: `python packaging/screenshots.py`."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QWidget

from workbench.learning.network import Unit
from workbench.lessons.files import built_in
from workbench.project import edits
from workbench.ui import app
from workbench.ui.widgets.controls import GAP
from workbench.ui.window import Window

DOCS = Path(__file__).parents[1] / "docs"
SIZE = (1366, 730)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application, window = app.start()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(*SIZE)
    window.workspace.appearance.choose("light")
    try:
        _wait(window, lambda: window.workspace.engine.ready)
        for scene in (_window, _data, _decisions, _credit, _experiments, _lesson):
            shown = scene(window)
            _wait(window)
            _save(shown, DOCS / f"{scene.__name__.lstrip('_')}.png")
    finally:
        window.close_unasked()


def _window(window: Window) -> QWidget:
    runner = window.workspace.runner
    usual = runner.speed
    runner.set_speed(math.inf)
    window.transport.train.click()
    _wait(window)
    runner.set_speed(usual)
    return window


def _data(window: Window) -> QWidget:
    window.show_tab("Data")
    return window.tabs


def _decisions(window: Window) -> QWidget:
    window.show_tab("Decisions")
    window.workspace.edit("Margin", lambda project: edits.change(project, decision="margin", margin=0.5))
    return window.tabs


def _credit(window: Window) -> QWidget:
    window.show_tab("Credit")
    window.credit.show_page("Blame")
    window.workspace.selection.select_unit(Unit(2, 0))
    return window.tabs


def _experiments(window: Window) -> QWidget:
    window.show_tab("Experiments")
    tab = window.experiments
    tab.set_up.use_preset("Hidden size")
    _wait(window)
    tab.set_up.run.click()
    _wait(window, lambda: tab.page != "Set-up" and not tab.search.running)
    tab.show_page("Maps")
    return window.tabs


def _lesson(window: Window) -> QWidget:
    window.lessons.pages.begin(list(built_in().values())[6])
    return window


def _wait(window: Window, until: Callable[[], bool] = lambda: True) -> None:
    """And until the window has had nothing to do for half a second, since one picture may ask for another."""
    calm = 0
    while calm < 10:
        loop = QEventLoop()
        QTimer.singleShot(50, loop.quit)
        loop.exec()
        calm = calm + 1 if until() and window.workspace.idle else 0


def _save(widget: QWidget, path: Path) -> None:
    """With a little of the ground around it."""
    window = widget.window()
    area = QRect(widget.mapTo(window, QPoint()), widget.size()).adjusted(-GAP, -GAP, GAP, GAP) & window.rect()
    if not window.grab(area).save(str(path)):
        raise OSError(f"Could not write {path}.")
    print(path)


if __name__ == "__main__":
    main()
