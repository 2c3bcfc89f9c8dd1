"""Say what a Linux system lacks before Qt is loaded. Qt names one library at a time, or just aborts."""

import ctypes
import os
import sys
from pathlib import Path
from platform import freedesktop_os_release
from typing import NamedTuple

from workbench.errors import InputError

SPARES = Path(__file__).parent / "_spare_libraries"
"""An installer brings copies, for a machine that lacks some. The machine's own come first: they know its fonts."""


class Library(NamedTuple):
    """A shared library, and the packages that hold it."""

    file: str
    apt: str
    pacman: str


# What PySide6's binaries link to and do not bring along, apart from the C library.
QT_LIBRARIES = (
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype2"),
    Library("libgcc_s.so.1", "libgcc-s1", "gcc-libs"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libstdc++.so.6", "libstdc++6", "gcc-libs"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libz.so.1", "zlib1g", "zlib"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
)
PLUGIN_LIBRARIES = {
    "xcb": (
        Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
        Library("libxcb.so.1", "libxcb1", "libxcb"),
        Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
        Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
        Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
        Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
        Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
        Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
        Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
        Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
        Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
        Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
        Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
        Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
        Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
        Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ),
    "wayland": (
        Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
        Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
    ),
}

NO_DISPLAY = (
    "There is no display to open the window on. Start Neural Workbench from a desktop session, "
    "or connect with `ssh -X`. The commands that work without a window are listed by --help."
)


def check(platform: str | None = None) -> None:
    """Raise InputError unless Qt can start on `platform`, by default the one it would choose itself."""
    if sys.platform != "linux":
        return
    plugins = [plugin for plugin in _plugins(platform) if _has_display(plugin)]
    # Qt tries each plug-in in turn, so one that works is enough.
    if any(not _missing(plugin) for plugin in plugins):
        return
    problems = [] if plugins else [NO_DISPLAY]
    if missing := _missing(plugins[0] if plugins else "xcb"):
        problems.append(_advice(missing))
    raise InputError("\n\n".join(problems))


def _plugins(platform: str | None) -> list[str]:
    """The plug-ins that Qt will try, in order. A request looks like "wayland-egl;xcb:option"."""
    if request := platform or os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in request.split(";") if entry]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    if "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"]
    return ["xcb"]


def _has_display(plugin: str) -> bool:
    if plugin == "xcb":
        return bool(os.environ.get("DISPLAY"))
    if plugin == "wayland":
        socket = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
        return "WAYLAND_SOCKET" in os.environ or os.access(socket, os.F_OK)
    return True


def _missing(plugin: str) -> list[Library]:
    needed = QT_LIBRARIES + PLUGIN_LIBRARIES.get(plugin, ())
    # All the machine's own are loaded before any spare, which would bring in other spares that it links to.
    absent = [library for library in needed if not _loads(library.file)]
    return [library for library in absent if not _spare_loads(library.file)]


def _spare_loads(file: str) -> bool:
    if not (SPARES / file).exists():
        return False
    if file.startswith("libfontconfig"):  # or it would look for its settings where it was built
        os.environ.setdefault("FONTCONFIG_FILE", str(SPARES / "fonts.conf"))
    return _loads(str(SPARES / file))


def _loads(file: str) -> bool:
    # Only the loader knows every place to look, and Qt is about to load these anyway.
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def _advice(missing: list[Library]) -> str:
    files = ", ".join(library.file for library in missing)
    command = _install_command(missing)
    remedy = f"with\n\n    {command}" if command else "with this system's package manager."
    return f"Neural Workbench needs system libraries that are not installed: {files}.\nInstall them {remedy}"


def _install_command(missing: list[Library]) -> str | None:
    family = _distribution_family()
    sudo = "" if sys.platform == "linux" and os.geteuid() == 0 else "sudo "
    # RPM finds a package by the library it provides, whatever the distribution calls it.
    provides = " ".join(f"'{library.file}()(64bit)'" for library in missing)
    if family & {"debian", "ubuntu"}:
        packages = " ".join(sorted({library.apt for library in missing}))
        return f"{sudo}apt update && {sudo}apt install {packages}"
    if family & {"fedora", "rhel"}:
        return f"{sudo}dnf install {provides}"
    if family & {"suse", "opensuse"}:
        return f"{sudo}zypper install {provides}"
    if "arch" in family:
        packages = " ".join(sorted({library.pacman for library in missing}))
        return f"{sudo}pacman -S --needed {packages}"
    return None


def _distribution_family() -> set[str]:
    """This distribution and those it derives from."""
    try:
        release = freedesktop_os_release()
    except OSError:
        return set()
    return {release["ID"], *release.get("ID_LIKE", "").split()}
