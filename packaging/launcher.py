"""The work behind run.py: keep the checkout's .venv ready, and hand over to a program in it."""

import hashlib
import importlib.util
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

CHECKOUT = Path(__file__).resolve().parent.parent
TESTS = CHECKOUT / "tests"
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROGRAM = PYTHON.with_stem("neural-workbench")
# What has been installed, and where. It is blank until a new environment's first install has finished.
STAMP = VENV / "installed.json"


class SetupError(Exception):
    """The environment could not be made ready. The message says what to do."""


def main(arguments: list[str]) -> NoReturn:
    testing = arguments[:1] == ["test"]
    try:
        set_up(testing)
        hand_over(pytest_command(arguments[1:]) if testing else [str(PROGRAM), *arguments])
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    except KeyboardInterrupt:
        say("\nSet-up was interrupted. Run the same command to start it again.")
        sys.exit(128 + signal.SIGINT)


def set_up(testing: bool) -> None:
    if not is_sound():
        create()
    digest = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = read_stamp()
    up_to_date = stamp.get("pyproject") == digest and PROGRAM.exists()
    if not up_to_date or (testing and not stamp.get("testing")):
        install(".[test]" if testing else ".")
        stamp = {"location": str(VENV), "pyproject": digest, "testing": testing}
        STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def read_stamp() -> dict[str, object]:
    try:
        return dict(json.loads(STAMP.read_bytes()))
    except OSError, ValueError:
        return {}


def is_sound() -> bool:
    """Whether .venv can be kept. One that its owner made by hand has no stamp, and is kept if it works."""
    if STAMP.exists() and read_stamp().get("location") != str(VENV):
        return False  # Half-made, or moved: its scripts hold absolute paths.
    probe = "import pip, annotationlib"  # annotationlib came with Python 3.14.
    try:
        return subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def create() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        raise SetupError(
            "This Python cannot make virtual environments. On Debian and Ubuntu, add that part with\n\n"
            f"    sudo apt install python3.{sys.version_info.minor}-venv\n\n"
            "and run the same command again."
        )
    say(f"Making a Python environment in {VENV}")
    if not run_step([sys.executable, "-I", "-m", "venv", "--clear", VENV]):
        raise SetupError(
            f"\nCould not make {VENV}; the reason is above.\n"
            "Check that you may write to that folder and that no program is running from it."
        )
    STAMP.write_bytes(b"")


def install(requirement: str) -> None:
    say("Installing Neural Workbench and its libraries. The first time, this takes a few minutes.")
    # A slightly older wheel is better than a source release that needs a compiler.
    options = ["--disable-pip-version-check", "--prefer-binary"]
    if not run_step([PYTHON, "-m", "pip", "install", *options, "--editable", requirement]):
        raise SetupError(
            "\nThe installation failed; pip's reason is above.\n"
            "Check the network connection and the free disk space, then run the same command again.\n"
            "If this Python is so new that a library has no release for it, "
            f"delete {VENV} and use an earlier Python."
        )


def run_step(command: list[str | Path]) -> bool:
    # Standard output is left to the program, so that a first run can be piped like any other.
    return subprocess.run(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def pytest_command(arguments: list[str]) -> list[str]:
    # -P: a file in the current folder must not hide a library of the same name.
    command = [str(PYTHON), "-P", "-m", "pytest", *arguments]
    # Given no path, pytest would search the current folder, wherever that is.
    return command if any(map(names_tests, arguments)) else [*command, str(TESTS)]


def names_tests(argument: str) -> bool:
    path = argument.partition("::")[0]
    # Unlike Path.exists, this accepts any text, such as a very long -k expression.
    return os.path.exists(path) and Path(path).resolve().is_relative_to(TESTS)  # noqa: PTH110


def hand_over(command: list[str]) -> NoReturn:
    """Let the command have this process's folder, signals and exit status."""
    if sys.platform == "win32":
        # Windows has no true exec. Its console sends Ctrl-C to the child too, so just go on waiting.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    else:
        os.execv(command[0], command)
