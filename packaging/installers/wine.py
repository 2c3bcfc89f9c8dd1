"""Windows programs on Linux."""

import os
import shutil
import subprocess
from pathlib import Path

from installers.product import PACKAGING
from installers.shell import Word, emptied, run

_LINKER = "x86_64-w64-mingw32-ld"
WINE_TOOLS = ("wine", "wineserver", _LINKER)
_SWITCHED_OFF = (
    *("mscoree", "mshtml"),  # or Wine offers to download Mono and Gecko
    "winemenubuilder.exe",  # or it adds to this machine's own menus
    "winedbg.exe",  # or a crash waits for ever in a dialog
    "wbemprox",  # Python's `platform` aborts on Wine's WMI, and manages with none
)


class Wine:
    def __init__(self, prefix: Path, python_folder: Path) -> None:
        """Makes the prefix if it is new."""
        self.drive = prefix / "drive_c"
        self.variables = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"ucrtbase=n,b;{','.join(_SWITCHED_OFF)}=",
            "LC_ALL": "C.UTF-8",
        }
        if not (ready := prefix / "ready").exists():
            self.run("wineboot", "--init")
            self.run("winecfg", "-v", "win10")
            self.wait()
            # NumPy aborts on Wine's C runtime. Windows has this one, so it is not shipped.
            shutil.copy(python_folder / "ucrtbase.dll", system := self.drive / "windows/system32")
            # Stand-ins for libraries that Windows has, and Wine 8 does not.
            for exports in (PACKAGING / "templates").glob("*.def"):
                if not (missing := system / f"{exports.stem}.dll").exists():
                    run(_LINKER, "--shared", "--entry=0", "-o", missing, exports)
            # Given a colour profile for the screen, Qt converts it with a function that Wine 8 lacks.
            emptied(system / "spool/drivers/color")
            ready.touch()

    def run(self, *command: Word, env: dict[str, str] | None = None, cwd: Path | None = None) -> str:
        return run("wine", *command, env=self.variables | (env or {}), cwd=cwd)

    def wait(self) -> None:
        """Until every program in the prefix has ended."""
        run("wineserver", "--wait", env=self.variables)

    def stop(self) -> None:
        """Ends whatever still runs in this prefix."""
        subprocess.run(["wineserver", "--kill"], env=os.environ | self.variables, check=False)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")
