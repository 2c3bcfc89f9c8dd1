"""Words that appear beside the thing they are about."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import Button, column, label, row, tip


class Notice(QFrame):
    """A tinted message, hidden while it has nothing to say. The tone is `note` or `error`."""

    dismissed = Signal()

    def __init__(self, tone: str, *extras: QWidget, closable: bool = False) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setProperty("tone", tone)
        self._label = label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [Button("Dismiss", "close", self._dismiss, "small")] if closable else []
        layout = row(self._label, *(column(one) for one in (*extras, *buttons)), margins=(10, 6, 6, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, details: str = "") -> None:
        if text != self.text():
            self.setToolTip(tip(details))
            self._label.setText(text)
            self.setAccessibleName(text)
            self.setVisible(bool(text))

    def clear(self) -> None:
        self.say("")

    def _dismiss(self) -> None:
        self.clear()
        self.dismissed.emit()


class Readout(QLabel):
    """The values under the pointer."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("readout")
        self.setFont(figures_font(12))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over = over
        self.hide()

    def say(self, text: str, pointer: QPoint) -> None:
        self.setText(text)
        self.adjustSize()
        room = self._over.visibleRegion().boundingRect()
        x, y = pointer.x() + 14, pointer.y() + 16
        if x + self.width() > room.right():
            x = max(room.left(), pointer.x() - 10 - self.width())
        if y + self.height() > room.bottom():
            y = max(room.top(), pointer.y() - 10 - self.height())
        self.move(x, y)
        self.setVisible(bool(text))
