"""Typing another name in place."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit


class NameField(QLineEdit):
    """Hidden until a name is asked for. Enter or leaving takes it, and Esc drops it."""

    def __init__(self, name: str) -> None:
        super().__init__(maxLength=80)
        self._take: Callable[[str], object] | None = None
        self.setAccessibleName(name)
        self.setProperty("role", "tight")
        self.setFixedWidth(170)
        self.editingFinished.connect(self._finish)
        self.hide()

    def ask(self, present: str, take: Callable[[str], object]) -> None:
        self._take = take
        self.setText(present)
        self.show()
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._take = None
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: object) -> None:
        super().focusOutEvent(event)  # type: ignore[arg-type]
        if not self.hasFocus() and self.isActiveWindow():
            self._finish()

    def _finish(self) -> None:
        take, self._take = self._take, None
        self.clearFocus()
        self.hide()
        if take:
            take(self.text().strip())
