"""The Experiments tab."""

from PySide6.QtWidgets import QWidget

from workbench.ui.files import Files
from workbench.ui.workspace import Workspace


class ExperimentsTab(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
