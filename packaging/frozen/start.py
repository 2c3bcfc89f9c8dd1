"""The installed program's entry point."""

import ctypes
import os
import sys

import processor

from workbench import cli
from workbench.resources import RESOURCES


def main() -> int:
    # The windowed executable has no console, and libraries write to one without asking.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    os.environ.update(processor.numba_variables(processor.level(), str(RESOURCES.parent / "_kernels")))
    if sys.platform == "linux" and os.environ.get("QT_QPA_PLATFORM") != "offscreen":
        os.environ["QT_QPA_PLATFORM"] = "xcb"  # the one that is shipped; Wayland desktops run it through Xwayland
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)  # Qt aborts on Wine's answer about the desktop's colours
    if sys.argv[1:2] == ["--exercise"]:
        import exercise

        return exercise.main(*sys.argv[2:])
    return cli.main()


sys.exit(main())
