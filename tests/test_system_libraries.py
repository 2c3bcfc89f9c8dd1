"""The check that names a Linux system's missing libraries."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from workbench import system_libraries
from workbench.errors import InputError
from workbench.system_libraries import PLUGIN_LIBRARIES, QT_LIBRARIES, check

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="The check only acts on Linux")
DISPLAY_VARIABLES = ["DISPLAY", "QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE"]


@pytest.fixture
def absent(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> set[str]:
    """The libraries that a pretend Debian with no display lacks: none, until a test adds some."""
    files: set[str] = set()
    for name in DISPLAY_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(system_libraries, "_loads", lambda file: file not in files)
    monkeypatch.setattr(system_libraries, "freedesktop_os_release", lambda: {"ID": "debian"})
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    return files


def complaint(platform: str | None = None) -> str:
    with pytest.raises(InputError) as caught:
        check(platform)
    return str(caught.value)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_other_systems_are_left_alone(absent: set[str], monkeypatch: pytest.MonkeyPatch, system: str) -> None:
    absent.add("libGL.so.1")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        check()


@linux_only
def test_every_missing_library_is_named_with_one_command(absent: set[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DISPLAY", ":0")
    check()
    absent.update({"libglib-2.0.so.0", "libgthread-2.0.so.0", "libxcb-cursor.so.0"})
    message = complaint()
    assert all(file in message for file in absent)
    assert message.endswith("sudo apt install libglib2.0-0 libxcb-cursor0")


@linux_only
@pytest.mark.parametrize(
    ("release", "ending"),
    [
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu"}, "sudo apt install libegl1"),
        ({"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "sudo dnf install 'libEGL.so.1()(64bit)'"),
        ({"ID": "opensuse-leap", "ID_LIKE": "suse opensuse"}, "sudo zypper install 'libEGL.so.1()(64bit)'"),
        ({"ID": "arch"}, "sudo pacman -S --needed libglvnd"),
        ({"ID": "nixos"}, "with this system's package manager."),
    ],
)
def test_the_command_suits_the_distribution(
    absent: set[str], monkeypatch: pytest.MonkeyPatch, release: dict[str, str], ending: str
) -> None:
    monkeypatch.setattr(system_libraries, "freedesktop_os_release", lambda: release)
    absent.add("libEGL.so.1")
    assert complaint("offscreen").endswith(ending)


@linux_only
def test_root_needs_no_sudo(absent: set[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    absent.add("libEGL.so.1")
    assert "sudo" not in complaint("offscreen")


@linux_only
def test_offscreen_needs_no_display_and_no_xcb(absent: set[str], monkeypatch: pytest.MonkeyPatch) -> None:
    absent.add("libxcb-cursor.so.0")
    check("offscreen")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen:configfile=screens.json")
    check()


@linux_only
@pytest.mark.parametrize("platform", [None, "xcb", "wayland", "wayland-egl;xcb"])
def test_no_display_is_said_plainly(absent: set[str], platform: str | None) -> None:
    assert complaint(platform) == system_libraries.NO_DISPLAY
    absent.add("libEGL.so.1")
    assert "no display" in complaint(platform)
    assert "libegl1" in complaint(platform)


@linux_only
def test_wayland_is_preferred_and_x11_is_the_fallback(
    absent: set[str], monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    (tmp_path / "wayland-1").touch()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")
    monkeypatch.setenv("DISPLAY", ":0")
    absent.add("libxcb-cursor.so.0")
    check()
    absent.add("libwayland-cursor.so.0")
    assert complaint().endswith("apt install libwayland-cursor0")
    absent.remove("libxcb-cursor.so.0")
    check()


@linux_only
def test_the_real_loader_is_asked() -> None:
    assert system_libraries._loads("libz.so.1")
    assert not system_libraries._loads("libnot-installed.so.1")


def linked_system_libraries(binary: Path, bundled: Path) -> set[str]:
    listing = subprocess.run(["readelf", "-d", binary], capture_output=True, text=True, check=True).stdout
    found: set[str] = set()
    for file in re.findall(r"\(NEEDED\).*\[(.+)\]", listing):
        if (bundled / file).exists():
            found |= linked_system_libraries(bundled / file, bundled)
        elif not re.match(r"ld-linux|lib(c|dl|m|pthread|rt)\.so", file):
            found.add(file)
    return found


@linux_only
@pytest.mark.skipif(not shutil.which("readelf"), reason="Needs readelf, from binutils")
@pytest.mark.parametrize("plugin", ["offscreen", "xcb", "wayland"])
def test_the_tables_cover_the_installed_qt(plugin: str) -> None:
    spec = importlib.util.find_spec("PySide6")
    assert spec is not None
    qt = Path(str(spec.origin)).parent / "Qt"
    binaries = [qt / f"lib/libQt6{name}.so.6" for name in ["OpenGLWidgets", "Svg", "Test"]]
    binaries.append(max(qt.glob(f"plugins/platforms/libq{plugin}*.so")))
    linked = {file for binary in binaries for file in linked_system_libraries(binary, qt / "lib")}
    assert "libEGL.so.1" in linked
    assert linked <= {library.file for library in QT_LIBRARIES + PLUGIN_LIBRARIES.get(plugin, ())}


@linux_only
def test_a_spare_is_used_only_for_what_the_machine_lacks(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    for file in ("libGL.so.1", "libX11.so.6", "libfontconfig.so.1"):
        (tmp_path / file).touch()
    lacking, asked = {"libGL.so.1", "libfontconfig.so.1"}, []
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(system_libraries, "SPARES", tmp_path)
    monkeypatch.setattr(system_libraries, "_loads", lambda file: asked.append(file) or file not in lacking)
    check("offscreen")
    assert asked[len(QT_LIBRARIES) :] == [str(tmp_path / file) for file in sorted(lacking)]
    assert os.environ["FONTCONFIG_FILE"] == str(tmp_path / "fonts.conf")
    lacking.add("libEGL.so.1")
    assert "not installed: libEGL.so.1." in complaint("offscreen")
