"""The setup program and the portable zip."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from installers.environment import Environment
from installers.product import NAME, PORTABLE, SETUP, filled
from installers.shell import run
from installers.wine import WINE_TOOLS

TOOLS = ("makensis",) if sys.platform == "win32" else ("makensis", *WINE_TOOLS)


def finish(bundle: Path) -> Path:
    return bundle / f"{NAME}.exe"


def pack(bundle: Path, environment: Environment) -> list[Path]:
    script = environment.work / "setup.nsi"
    script.write_text(filled("setup.nsi"), "utf-8-sig")
    # NSIS for Windows makes only 32-bit setup programs, which serve as well. A 64-bit Wine cannot run those.
    stub = "amd64-unicode" if environment.wine else "x86-unicode"
    defined = {"STUB": stub, "BUNDLE": bundle, "ICON": environment.work / "app.ico", "SETUP": SETUP}
    with ThreadPoolExecutor() as pool:
        zipping = pool.submit(shutil.make_archive, str(PORTABLE.with_suffix("")), "zip", bundle.parent, bundle.name)
        run("makensis", "-V2", "-WX", *(f"-D{name}={value}" for name, value in defined.items()), script)
        zipping.result()
    return [SETUP, PORTABLE]
