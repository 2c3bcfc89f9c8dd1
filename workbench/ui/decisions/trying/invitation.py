"""What a page says until it has a file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.ui.widgets.controls import STRETCH, column, holding, label, row


def invitation(text: str, button: QWidget) -> QWidget:
    words = label(text, "caption", wrap=True)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return holding(column(STRETCH, words, row(STRETCH, button, STRETCH), STRETCH, margins=(24, 0, 24, 0)))
