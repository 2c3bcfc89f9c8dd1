"""The version, and the licences and credits of all that comes with the program."""

from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from workbench.resources import RESOURCES
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row


def title_and_version() -> str:
    return f"Neural Workbench {version('neural-workbench')}"


def notices() -> dict[str, Path]:
    """An installer brings its libraries, and a notice for each. With pip they come with their own."""
    libraries = sorted((RESOURCES / "notices").glob("*"), key=lambda path: path.name.casefold())
    own = {"Data sets": RESOURCES / "datasets" / "CREDITS.md", "The font, Inter": RESOURCES / "fonts" / "LICENSE.txt"}
    return own | {path.name.removesuffix(".txt"): path for path in libraries}


class About(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("About, licences and credits")
        self._notices = notices()
        self.names, self.text = QListWidget(), QPlainTextEdit(readOnly=True)
        self.names.setObjectName("phases")
        self.names.setAccessibleName("Parts of the program")
        self.names.setFixedWidth(190)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setAccessibleName("Licence or credit")
        self.text.setTabChangesFocus(True)
        self.names.addItems(list(self._notices))
        self.names.currentTextChanged.connect(self._show_notice)
        self.names.setCurrentRow(0)
        purpose = label("See a neural network learn, and check every number. It comes with the work of others:")
        closing = row(STRETCH, Button("Close", clicked=self.close, role="framed"))
        body = row(self.names, self.text)
        self.setLayout(column(label(title_and_version(), "figure"), purpose, body, closing, margins=(16,) * 4))
        self.resize(860, 520)

    def _show_notice(self, name: str) -> None:
        self.text.setPlainText(self._notices[name].read_text("utf-8", errors="replace"))
