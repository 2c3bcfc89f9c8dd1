"""Asking for a file, without stopping the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.formats.readers.known import ENDINGS

DATA_ENDINGS = " ".join(f"*{ending}" for ending in ENDINGS)
DATA_FILES = f"Data ({DATA_ENDINGS});;All files (*)"


class FileDialog(QFileDialog):
    """`kinds` is a filter such as "CSV (*.csv)". It starts in the folder of the file `beside`."""

    def __init__(self, over: QWidget, title: str, kinds: str, beside: Path | None) -> None:
        super().__init__(over, title, str(beside.parent) if beside else "", kinds)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def ask(self, chosen: Callable[[Path], object], save_as: Path | str = "", ending: str = "") -> None:
        if save_as:
            self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            self.setDefaultSuffix(ending)
            self.selectFile(str(save_as))
        else:
            self.setFileMode(QFileDialog.FileMode.ExistingFile)
        self.fileSelected.connect(lambda name: chosen(Path(name)))
        self.open()

    def ask_for_folder(self, chosen: Callable[[Path], object]) -> None:
        self.setFileMode(QFileDialog.FileMode.Directory)
        self.fileSelected.connect(lambda name: chosen(Path(name)))
        self.open()

    def ask_for_several(self, chosen: Callable[[list[Path]], object]) -> None:
        self.setFileMode(QFileDialog.FileMode.ExistingFiles)
        self.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
        self.open()
