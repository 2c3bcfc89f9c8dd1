"""Making everything on one screen larger, as the desktop's own scaling would.

Type, icons, menus, pictures and the pointer's coordinates all follow Qt's scale for a screen, so no view needs to know.
Qt exports the function that sets it while running, but as private API, which PySide does not wrap.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QLibraryInfo
from PySide6.QtGui import QGuiApplication, QResizeEvent, QScreen
from shiboken6 import getCppPointer


@cache
def _set_screen_factor() -> Callable[[int, float], None] | None:
    """`QHighDpiScaling::setScreenFactor`, from the library that is already loaded."""
    libraries = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.LibrariesPath))
    library = {"win32": "Qt6Gui.dll", "darwin": str(libraries / "QtGui.framework/Versions/A/QtGui")}
    symbol = {"win32": "?setScreenFactor@QHighDpiScaling@@SAXPEAVQScreen@@N@Z"}
    try:
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_double)(
            (
                symbol.get(sys.platform, "_ZN15QHighDpiScaling15setScreenFactorEP7QScreend"),
                ctypes.CDLL(library.get(sys.platform, "libQt6Gui.so.6")),
            )
        )
    except OSError, AttributeError:
        return None


def can_zoom() -> bool:
    return _set_screen_factor() is not None


class Zoom:
    def __init__(self, screen: QScreen) -> None:
        self.screen, self.room, self.factor = screen, screen.size(), 1.0
        self._usual_ratio = screen.devicePixelRatio()

    def set(self, factor: float) -> None:
        """1 is the size that the screen had."""
        set_factor = _set_screen_factor()
        if set_factor is None or factor == self.factor or self.screen not in QGuiApplication.screens():
            return
        self.factor, address = factor, getCppPointer(self.screen)[0]
        # The factor replaces some of the desktop's scaling and multiplies the rest. A trial shows how much is left.
        set_factor(address, 2)
        set_factor(address, factor * self._usual_ratio * 2 / self.screen.devicePixelRatio())
        for window in QGuiApplication.topLevelWindows():
            if window.screen() is self.screen:
                window.screenChanged.emit(self.screen)  # on which Qt works out the window's pixel ratio again
                if window.isVisible():
                    QGuiApplication.sendEvent(window, QResizeEvent(window.size(), window.size()))
