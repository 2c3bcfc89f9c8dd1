"""What is built, and for which systems."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

PACKAGING = Path(__file__).resolve().parent.parent
CHECKOUT = PACKAGING.parent
BUILD, DIST = CHECKOUT / "build", CHECKOUT / "dist"

_PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
NAME: str = _PROJECT["name"]
VERSION: str = _PROJECT["version"]
SUMMARY: str = _PROJECT["description"]
TITLE = "Neural Workbench"
CONTENTS = f"{NAME}-files"
"""The folder beside the executables. Upgrades delete it whole, so no other folder should have such a name."""
FILE_TYPES = {"nnwb": "project", "nnlab": "lesson", "nnwork": "hand-in"}
"""What opens on a double click: each ending, and its kind."""

DEB = DIST / f"{NAME}_{VERSION}_amd64.deb"
RUN = DIST / f"{NAME}-{VERSION}-linux-x86_64.run"
SETUP = DIST / f"{NAME}-{VERSION}-windows-x64-setup.exe"
PORTABLE = DIST / f"{NAME}-{VERSION}-windows-x64-portable.zip"
DMG = DIST / f"{NAME}-{VERSION}-macos-arm64.dmg"

PYTHON = (CHECKOUT / ".python-version").read_text("utf-8").strip()
MOST_MEGABYTES = 120
GLIBC = 34
"""The minor version in RHEL 9, the oldest system that is supported."""


class Target(NamedTuple):
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]

    @property
    def pip_options(self) -> list[str]:
        platforms = [f"--platform={platform}" for platform in self.wheel_platforms]
        return ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", *platforms]


_MANYLINUX = (*(f"manylinux_2_{minor}_x86_64" for minor in range(GLIBC, 16, -1)), "manylinux2014_x86_64")
LINUX = Target("linux", "linux-64", _MANYLINUX)
WINDOWS = Target("windows", "win-64", ("win_amd64",))
MACOS = Target("macos", "osx-arm64", ("macosx_14_0_arm64",))
TARGETS = {target.name: target for target in (LINUX, WINDOWS, MACOS)}


def filled(template: str) -> str:
    """A file of packaging/templates, with the product's names in place of @NAME@ and the like.

    What stands between @EACH_TYPE@ and @END@ is repeated for each file type, with its @ENDING@ and @KIND@.
    """

    def for_each_type(part: re.Match[str]) -> str:
        return "".join(_put(part[1], ENDING=ending, KIND=kind) for ending, kind in FILE_TYPES.items())

    text = (PACKAGING / "templates" / template).read_text("utf-8")
    text = re.sub(r"@EACH_TYPE@(.*?)@END@", for_each_type, text, flags=re.DOTALL)
    return _put(text, NAME=NAME, TITLE=TITLE, VERSION=VERSION, SUMMARY=SUMMARY, CONTENTS=CONTENTS)


def _put(text: str, **fields: str) -> str:
    for field, value in fields.items():
        text = text.replace(f"@{field}@", value)
    return text
