"""Where the data came from, and what was guessed in reading it."""

from PySide6.QtWidgets import QPlainTextEdit

from workbench.ui.widgets.controls import column
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Notes(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.text = QPlainTextEdit(readOnly=True, placeholderText="There was nothing to note about this data.")
        self.text.setObjectName("plain")
        self.text.setAccessibleName("Notes on the data, as it was read")
        self.text.setTabChangesFocus(True)
        self.setLayout(column(self.text))

    def refresh(self) -> None:
        if self.is_new("notes", notes := self.workspace.project.dataset.notes):
            self.text.setPlainText("\n".join(f"• {note}" for note in notes))
