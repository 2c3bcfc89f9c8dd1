"""The program as a folder that needs no Python."""

import shutil
from pathlib import Path

from installers.environment import Environment
from installers.product import CHECKOUT, NAME, PACKAGING
from installers.shell import emptied, say

_FROZEN = PACKAGING / "frozen"


def freeze(environment: Environment, *, every_processor: bool) -> Path:
    work = environment.work
    say("Building the wheel")
    wheels = emptied(work / "wheel")
    environment.python("-m", "hatchling", "build", "--target", "wheel", "--directory", wheels, cwd=CHECKOUT)
    shutil.unpack_archive(next(wheels.glob("*.whl")), emptied(environment.product), "zip")
    environment.python(_FROZEN / "draw_icons.py", work)

    say("Compiling the kernels")
    levels = environment.python(_FROZEN / "compile_kernels.py", work / "kernels", *["--all"] * every_processor)

    say("Freezing")
    folders = ("--workpath", emptied(work / "pyinstaller"), "--distpath", emptied(work / "bundle"))
    environment.python("-m", "PyInstaller", *folders, _FROZEN / "bundle.spec", "--", *levels.split())
    return work / "bundle" / NAME
