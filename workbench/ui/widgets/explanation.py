"""The short explanation behind a setting, shown beside its control."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from workbench.learning import settings as declared
from workbench.ui.widgets.controls import Button, column, label

_WIDTH = 340


class Explanation(QFrame):
    """Esc, or a click elsewhere, closes it."""

    def __init__(self, control: QWidget, name: str) -> None:
        super().__init__(control.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("explanation")
        self.setAccessibleName(declared.title(name))
        self.setAccessibleDescription(f"{declared.description(name)} {declared.advice(name)}")
        texts = (label(declared.description(name), wrap=True), label(declared.advice(name), wrap=True))
        takes = label(f"It takes {declared.takes(name)}.", "caption", wrap=True)
        self.setLayout(column(label(declared.title(name), "title"), *texts, takes, gap=6, margins=(14, 10, 14, 12)))
        self.ensurePolished()
        self.setFixedSize(_WIDTH, self.heightForWidth(_WIDTH))
        room, corner = control.screen().availableGeometry(), control.mapToGlobal(QPoint())
        below = corner.y() + control.height() + 4
        top = below if below + self.height() <= room.bottom() else corner.y() - self.height() - 4
        self.move(max(room.left(), min(corner.x(), room.right() - _WIDTH)), top)


def explain(control: QWidget, name: str) -> None:
    Explanation(control, name).show()


def mark_as_setting(control: QWidget, name: str) -> None:
    """So that F1 on it, or on anything in it, explains that setting."""
    control.setProperty("setting", name)


def explain_button(control: QWidget, name: str) -> Button:
    """The way to the explanation by mouse. F1 is the way by keyboard, so Tab passes it by."""
    mark_as_setting(control, name)
    button = Button(f"Explain {declared.title(name)} (F1)", "help", partial(explain, control, name), "small")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setProperty("tiny", True)
    button.setFixedSize(16, 16)
    return button


def explain_setting_at_hand() -> bool:
    """The one with the focus, or else under the pointer. Says whether there was one."""
    for control in (QApplication.focusWidget(), QApplication.widgetAt(QCursor.pos())):
        while control and not control.property("setting"):
            control = control.parentWidget()
        if control:
            explain(control, control.property("setting"))
            return True
    return False
