"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from workbench.project.examples import EXAMPLES, OPENING_EXAMPLE
from workbench.ui.mishap import Mishap
from workbench.ui.preferences import own_folder
from workbench.ui.window import Window

_WANTED_LATER = ("data.tab", "design.tab", "decisions.tab", "credit.tab", "experiments.tab", "lessons.pages")


class _Application(QApplication):
    file_chosen = Signal(Path)
    """On macOS, a double click on a file comes as an event, and not on the command line."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_chosen.emit(Path(event.file()))
        return super().event(event)


def start(folder: Path | None = None) -> tuple[QApplication, Window]:
    """The window is shown first; the kernels load behind it. It remembers things only if given a folder."""
    # A collection on a worker thread that frees a Qt object crashes, so only a timer here collects.
    gc.disable()
    # Training needs the interpreter for a moment between slices, and should not wait 5 ms for it.
    sys.setswitchinterval(0.0005)
    # Qt is given the arguments so that macOS does not open a file named there a second time.
    application = cast(QApplication, QApplication.instance() or _Application(sys.argv))
    application.setApplicationName("neural-workbench")
    window = Window(EXAMPLES[OPENING_EXAMPLE].project(), folder)
    window.show()
    if isinstance(application, _Application):
        application.file_chosen.connect(window.files.open)
    _Collector(window).start()
    _Preloader(window).start()
    QTimer.singleShot(0, window.workspace.engine.prepare)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return application, window


def show_window(source: str | None) -> int:
    application, window = start(folder := own_folder())
    sys.excepthook = Mishap(window, folder).report
    window.lessons.recover()
    if source:
        window.files.open(source)
        # Undo must not lead back to the opening example, which the user never saw.
        window.workspace.document.opens_afresh = True
    try:
        return application.exec()
    finally:
        window.workspace.close()


class _Preloader(QTimer):
    """Gets the tabs ready, a little at a time and while nothing else is going on, so that each is quicker to show."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, interval=200)
        self._workspace = window.workspace
        self._left: list[Callable[[], object]] = [
            partial(import_module, f"workbench.ui.{one}") for one in _WANTED_LATER
        ]
        self._left += [_read_lessons, lambda: window.data]  # which has the most widgets
        self.timeout.connect(self._step)

    def _step(self) -> None:
        if not self._left:
            self.stop()
        elif self._workspace.engine.ready and self._workspace.idle and not QApplication.mouseButtons():
            self._left.pop(0)()


def _read_lessons() -> None:
    from workbench.lessons.files import built_in

    built_in()


class _Collector(QTimer):
    def __init__(self, window: Window) -> None:
        super().__init__(window, interval=500)
        self._window, self._rounds = window, 0
        self.timeout.connect(self._collect)

    def _collect(self) -> None:
        if not self._window.workspace.engine.ready:
            return
        if self._rounds == 0:
            gc.freeze()  # the libraries' own objects stay for good, and are too many to look through
        self._rounds += 1
        gc.collect(2 if self._rounds % 60 == 0 else 0)
