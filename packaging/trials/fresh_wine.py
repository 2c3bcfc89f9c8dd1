"""The Windows installers in a new Wine prefix."""

import os
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path, PureWindowsPath

from installers import checks
from installers.product import BUILD, CONTENTS, FILE_TYPES, NAME, PORTABLE, SETUP, TITLE
from installers.shell import Word, expect, need, run, say
from installers.wine import WINE_TOOLS, Wine, windows_path

_FOLDER = "Logiciels école/Neural Workbench"
_UNINSTALLER = f"Uninstall {TITLE}.exe"
_KEYS = (NAME, *(f"{owner}.{ending}" for ending in FILE_TYPES for owner in ("", "NeuralWorkbench")))


def verify(folder: Path) -> None:
    need(*WINE_TOOLS, "xdotool", "import", "timeout")
    expect(SETUP.exists() and PORTABLE.exists(), "Run build.py windows first.")
    say("Making a Wine prefix")
    wine = Wine(folder / "wine", BUILD / "windows/python")
    try:
        _for_one_user(wine, folder)
        _for_all_users(wine, folder)
        say("Unpacking the portable zip")
        shutil.unpack_archive(PORTABLE, wine.drive)
        checks.exercise(partial(_start, wine, wine.drive / NAME / f"{NAME}.exe"), folder / "portable")
    finally:
        wine.stop()


def _for_one_user(wine: Wine, folder: Path) -> None:
    say("Installing for one user")
    home = wine.drive / _FOLDER
    # /D= takes the rest of the line without quotes, which Wine would put round a word with spaces.
    wine.run(SETUP, "/S", *f"/D={PureWindowsPath('C:/', _FOLDER)}".split())
    _expect_entries(wine, "user.reg", "users")

    say("Upgrading")
    (stale := home / CONTENTS / "stale").touch()
    (work := home / "homework.nnwb").touch()
    wine.run(SETUP, "/S")
    expect(not stale.exists(), "An upgrade did not replace the earlier version.")

    console = partial(_start, wine, home / f"{NAME}.exe")
    checks.exercise(console, folder / "exercise")
    checks.self_test(console, folder / "screenshots")
    # Through `start`, it has no standard output, as when it is opened from the desktop.
    _start(wine, "start", "/wait", home / f"{TITLE}.exe", "self-test", "--seconds", "1")
    say("The windowed executable passed its self-test")

    _uninstall(wine, home)
    expect([*home.iterdir()] == [work], f"Only the user's file should be left, of {[*home.iterdir()]}.")


def _for_all_users(wine: Wine, folder: Path) -> None:
    say("Installing for all users")
    wine.run(SETUP, "/S", "/AllUsers")
    _expect_entries(wine, "system.reg", "ProgramData")
    _start(wine, (home := wine.drive / "Program Files" / TITLE) / f"{NAME}.exe", "--version")
    # Not earlier, because Wine 8 ignores one user's file types.
    _open_project(wine, folder / "exercise/project.nnwb", folder / "screenshots/opened-project.png")
    _uninstall(wine, home)
    expect(not home.exists(), f"{home} is still there.")


def _open_project(wine: Wine, project: Path, screenshot: Path) -> None:
    """As a double click does. The program would hold a pipe open, so it is given none."""
    quiet = subprocess.DEVNULL
    command = ["wine", "start", windows_path(project)]
    subprocess.run(command, env=os.environ | wine.variables, stdin=quiet, stdout=quiet, stderr=quiet, check=True)
    run("timeout", "120", "xdotool", "search", "--sync", "--name", project.name)
    time.sleep(10)  # for the plots
    run("import", "-window", "root", screenshot)
    say("A project opened by its file type")
    wine.stop()


def _uninstall(wine: Wine, home: Path) -> None:
    say("Uninstalling")
    wine.run(home / _UNINSTALLER, "/S")
    expect(not _entries(wine), f"Uninstalling left {_entries(wine)}.")


def _expect_entries(wine: Wine, hive: str, menus: str) -> None:
    wanted = {*(f"{hive} {key}" for key in _KEYS), f"{menus} shortcut"}
    expect(_entries(wine) == wanted, f"Expected {wanted}, and found {_entries(wine)}.")


def _entries(wine: Wine) -> set[str]:
    wine.wait()  # which writes the registry to its files
    hives = {hive: (wine.drive.parent / hive).read_text("utf-8") for hive in ("user.reg", "system.reg")}
    keys = {f"{hive} {key}" for hive in hives for key in _KEYS if f"\\{key}]" in hives[hive]}
    return keys | {f"{link.relative_to(wine.drive).parts[0]} shortcut" for link in wine.drive.rglob(f"{TITLE}.lnk")}


def _start(wine: Wine, *command: Word, env: dict[str, str] | None = None) -> str:
    return wine.run(*(windows_path(word) if isinstance(word, Path) else word for word in command), env=env)
