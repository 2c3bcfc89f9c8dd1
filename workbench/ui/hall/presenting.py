"""Full screen, as large as will fit, and back to just how things were."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QEvent, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from workbench.ui.hall.zoom import Zoom, can_zoom
from workbench.ui.widgets.view import LEAST_FOR_TABS
from workbench.ui.workspace import Workspace

LEAST_ROOM = QSize(1024, 640)
"""In which the designer and every page are whole."""
_LEAST_LINE_WEIGHT = 1.5


def zoom_for(room: QSize, needed: QSize) -> float:
    return math.floor(100 * min(room.width() / needed.width(), room.height() / needed.height())) / 100


@dataclass(frozen=True)
class Before:
    state: Qt.WindowState
    geometry: QRect
    splitter: QByteArray


class Presenting(QObject):
    changed = Signal()

    def __init__(self, window: QMainWindow, splitter: QSplitter, tabs: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._splitter, self._tabs, self._workspace = window, splitter, tabs, workspace
        self.zoom: Zoom | None = None
        self._before = self._as_it_is()
        self._beside = 0
        self.blank = _Blank(window)
        window.installEventFilter(self)
        self._weigh_lines()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._weigh_lines()
        return False

    def _weigh_lines(self) -> None:
        """Pens are measured in the screen's own pixels, so scaling alone would make every line thinner."""
        ratio = self._window.devicePixelRatioF()
        self._workspace.appearance.weigh_lines(max(_LEAST_LINE_WEIGHT, 1.2 * ratio) if self.is_on else ratio)

    @property
    def is_on(self) -> bool:
        return self.zoom is not None

    def toggle(self) -> None:
        self.leave() if self.is_on else self.enter()

    def enter(self) -> None:
        window = self._window
        self._before = self._as_it_is()
        self.zoom = Zoom(window.screen())
        window.showFullScreen()
        self._tabs.setMinimumWidth(LEAST_FOR_TABS * can_zoom())
        self._fit()
        window.windowHandle().screenChanged.connect(self._follow_screen)
        self.changed.emit()
        self._workspace.say(
            "Page Down and Page Up step, F9 maximises a view, B blanks the screen, and Esc leaves."
            if can_zoom()
            else "This version of Qt cannot enlarge the window. Lower the screen's resolution instead."
        )

    def leave(self) -> None:
        if self.zoom is None:
            return
        window, zoom, self.zoom = self._window, self.zoom, None
        window.windowHandle().screenChanged.disconnect(self._follow_screen)
        self.blank.hide()
        self._tabs.setMinimumWidth(0)
        zoom.set(1)
        self._weigh_lines()
        window.setWindowState(self._before.state)
        if self._before.state == Qt.WindowState.WindowNoState:
            window.setGeometry(self._before.geometry)
        self.changed.emit()
        self._splitter.restoreState(self._before.splitter)
        self._workspace.say("")

    def _as_it_is(self) -> Before:
        return Before(self._window.windowState(), self._window.geometry(), self._splitter.saveState())

    def leave_room(self, beside: int) -> None:
        """For a panel of this width, which makes all else smaller."""
        self._beside = beside
        self._fit()

    def _fit(self) -> None:
        if self.zoom:
            self.zoom.set(zoom_for(self.zoom.room, LEAST_ROOM + QSize(self._beside, 0)))
            self._weigh_lines()

    def _follow_screen(self, screen: QScreen) -> None:
        """The window was sent to the projector, or the projector was unplugged."""
        if self.zoom and screen is not self.zoom.screen and screen in QGuiApplication.screens():
            left, self.zoom = self.zoom, Zoom(screen)
            left.set(1)
            self._fit()


class _Blank(QWidget):
    """A black screen, so that the class looks at the speaker. Any key or click ends it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, styleSheet="background: black")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAccessibleName("Blank screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            self.window().setFocus()
            self.hide()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True
