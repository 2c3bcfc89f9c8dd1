"""Running other programs."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Word = str | Path

_STARTED = time.monotonic()
_SOURCES = {
    "micromamba": "see https://mamba.readthedocs.io",
    "makensis": "Debian's package nsis, or https://nsis.sourceforge.io; its folder must be on PATH",
    **dict.fromkeys(("wine", "wineserver"), "Debian's packages wine and wine64"),
    "x86_64-w64-mingw32-ld": "Debian's package binutils-mingw-w64-x86-64",
    "dpkg-deb": "package dpkg",
    "install_name_tool": "xcode-select --install",
    "import": "package imagemagick",
    **dict.fromkeys(("ar", "objdump", "strip"), "package binutils"),
}


class BuildError(Exception):
    """The message says what went wrong."""


def exit_after(work: Callable[[], object]) -> None:
    try:
        work()
    except BuildError as error:
        sys.exit(str(error))


def say(message: str) -> None:
    print(f"[{time.monotonic() - _STARTED:4.0f} s] {message}", flush=True)


def need(*tools: str) -> None:
    """Names all that is missing at once, before any slow work."""
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        lines = [f"  {tool}: {_SOURCES.get(tool, f'package {tool}')}" for tool in missing]
        raise BuildError("\n".join(["Install these tools, and run the same command again:", *lines]))


def expect(holds: object, failure: str) -> None:
    if not holds:
        raise BuildError(failure)


def run(*command: Word, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    """Returns standard output. `env` is added to this process's. All that was printed is shown on failure."""
    done = subprocess.run(
        command,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    words = " ".join(map(str, command))
    expect(done.returncode == 0, f"{done.stdout}{done.stderr}\nThis ended with status {done.returncode}: {words}")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
