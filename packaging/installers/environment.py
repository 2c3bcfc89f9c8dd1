"""The pinned Python and libraries that a bundle is made from.

Python and the system libraries are conda-forge's, which are built for old systems. The rest are wheels.
"""

import sys
import venv
from pathlib import Path

from installers.product import BUILD, GLIBC, LINUX, PACKAGING, PYTHON, WINDOWS, Target
from installers.shell import Word, emptied, run, say
from installers.wine import Wine, windows_path

WHEELS = PACKAGING / "pins/wheels.txt"


class Environment:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.work = BUILD / target.name
        self.prefix = self.work / "python"
        self.product = self.work / "product"
        """Where the workbench's own wheel is unpacked."""
        self._install()
        needs_wine = target is WINDOWS and sys.platform != "win32"
        self.wine = Wine(self.work / "wine", self.prefix) if needs_wine else None

    def python(self, *arguments: Word, env: dict[str, str] | None = None, cwd: Path | None = None) -> str:
        search_path = [self.product, PACKAGING / "frozen"]
        variables = {"PYTHONPATH": self._joined(search_path), "PYTHONNOUSERSITE": "1", "PYTHONUTF8": "1"}
        variables["PYTHONDONTWRITEBYTECODE"] = ""  # the libraries are imported many times, in every build
        if self.target is not WINDOWS:
            if self.target is LINUX:  # so that Qt, and PyInstaller after it, finds these before the machine's own
                variables["LD_LIBRARY_PATH"] = str(self.prefix / "lib")
            return run(self.prefix / "bin/python", *arguments, env=variables | (env or {}), cwd=cwd or self.work)
        # Any other folder on the path could lend PyInstaller a library of the wrong version.
        libraries = self._joined([self.prefix, self.prefix / "Library/bin"])
        variables |= {"WINEPATH": libraries} if self.wine else {"PATH": rf"{libraries};C:\Windows\System32"}
        return self.run(self.prefix / "python.exe", *arguments, env=variables | (env or {}), cwd=cwd)

    def run(self, program: Path, *arguments: Word, env: dict[str, str] | None = None, cwd: Path | None = None) -> str:
        """Runs a program of the target system."""
        words = [self.path(word) if isinstance(word, Path) else word for word in arguments]
        return (self.wine.run if self.wine else run)(program, *words, env=env, cwd=cwd or self.work)

    def path(self, path: Path) -> str:
        """As the target's programs know it."""
        return windows_path(path) if self.wine else str(path)

    def _joined(self, paths: list[Path]) -> str:
        return (";" if self.target is WINDOWS else ":").join(map(self.path, paths))

    def _install(self) -> None:
        packages = PACKAGING / f"pins/{self.target.name}.txt"
        stamp, pins = (
            self.prefix / "pins.txt",
            f"{self.prefix}\n".encode() + packages.read_bytes() + WHEELS.read_bytes(),
        )
        if stamp.exists() and stamp.read_bytes() == pins:
            return
        say("Installing the pinned Python and libraries")
        emptied(self.work)
        source = ("--override-channels", "--channel=conda-forge", f"--platform={self.target.conda_platform}")
        places = (f"--root-prefix={BUILD / 'packages'}", f"--prefix={self.prefix}", f"--file={packages}")
        run("micromamba", "create", "--yes", "--no-deps", *source, *places, env={"CONDA_OVERRIDE_GLIBC": f"2.{GLIBC}"})
        # This machine's pip, because the target's Python may be for another system.
        venv.create(tools := self.work / "pip", with_pip=True)
        python = tools / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        site = self.prefix / ("Lib" if self.target is WINDOWS else f"lib/python{PYTHON}") / "site-packages"
        wheels = ("--no-compile", "--require-hashes", f"--requirement={WHEELS}", f"--target={site}")
        run(python, "-m", "pip", "install", *self.target.pip_options, *wheels)
        stamp.write_bytes(pins)
