"""What happens on an error that nobody foresaw: it is logged and shown, and the user's work is kept."""

import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, Signal, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from workbench.ui.help import title_and_version
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row
from workbench.ui.window import Window

_MOST_LOG_BYTES = 1_000_000


class Mishap(QDialog):
    _happened = Signal(object)

    def __init__(self, window: Window, folder: Path | None) -> None:
        super().__init__(window)
        self._window, self._log = window, folder and folder / "errors.log"
        self._seen: set[object] = set()
        self.setWindowTitle("Something went wrong")
        self.message, self.details = label(wrap=True), QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details of the error")
        self.details.setTabChangesFocus(True)
        self.copy = Button("Copy the details", clicked=self._copy, role="framed")
        self.save = Button("Save the project as…", clicked=window.files.save_as, role="framed")
        self.go_on = Button("Carry on", clicked=self.close, role="action")
        buttons = row(self.copy, self.save, STRETCH, self.go_on)
        self.setLayout(
            column(label("Something went wrong", "figure"), self.message, self.details, buttons, margins=(16,) * 4)
        )
        self.resize(640, 380)
        # Queued, as the error may come in the middle of painting, or on another thread.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, _: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`. An error that comes with every frame is reported once."""
        place = (type(error), *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:]))
        if place in self._seen:
            return
        self._seen.add(place)
        system = f"{platform.platform()}, Python {platform.python_version()}, Qt {qVersion()}"
        details = f"{datetime.now():%Y-%m-%d %H:%M:%S} {title_and_version()}, {system}\n"
        details += "".join(traceback.format_exception(error))
        if sys.stderr:
            print(details, file=sys.stderr)
        self._happened.emit((details, self._write(details)))

    def _write(self, details: str) -> bool:
        with suppress(OSError):
            if self._log:
                is_full = self._log.exists() and self._log.stat().st_size > _MOST_LOG_BYTES
                with self._log.open("w" if is_full else "a", encoding="utf-8", errors="replace") as log:
                    log.write(details + "\n")
                return True
        return False

    def _show(self, outcome: tuple[str, bool]) -> None:
        details, is_logged = outcome
        self._window.workspace.runner.pause()
        self._window.recovery.autosave()
        self.message.setText(
            "This is a fault in Neural Workbench, not in what you did. Your work is still open, and you can save it "
            "or carry on. If you report the fault, please include these details."
            + f" They are also in {self._log}."
            * is_logged
        )
        self.details.appendPlainText(details)
        self.show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
