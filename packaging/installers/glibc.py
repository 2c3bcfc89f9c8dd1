"""Whether Linux binaries will run on the oldest supported system."""

import re
from pathlib import Path

from installers.product import GLIBC
from installers.shell import expect, run

NEWEST = {"GLIBC": (2, GLIBC), "GLIBCXX": (3, 4, 29), "CXXABI": (1, 3, 13), "GCC": (7, 0, 0)}
"""The symbol versions of RHEL 9's C, C++ and compiler libraries. Ubuntu 22.04's are newer."""


def binaries_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink() and _is_elf(path)]


def check(binaries: list[Path]) -> None:
    faults = [
        f"{path} needs {version}"
        for path in binaries
        for version in too_new(run("objdump", "-p", path, env={"LC_ALL": "C"}))
    ]
    expect(not faults, "\n".join(["These would not run on RHEL 9:", *faults]))


def too_new(headers: str) -> list[str]:
    """Of the versions that `objdump -p` lists as required."""
    required = re.findall(
        rf"\b({'|'.join(NEWEST)})_([\d.]+|ABI_\w+)$", headers.partition("Version References")[2], re.MULTILINE
    )
    return [
        f"{family}_{version}"
        for family, version in required
        if version.startswith("ABI") or tuple(map(int, version.split("."))) > NEWEST[family]
    ]


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
