"""packaging/run.py, in a scratch checkout and with no network."""

import importlib.util
import runpy
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

import pytest

PACKAGING = Path(__file__).parent.parent / "packaging"


@pytest.fixture
def launcher(tmp_path: Path) -> Any:
    """The launcher of a scratch checkout whose path has a space in it."""
    checkout = tmp_path / "my checkout"
    (checkout / "packaging").mkdir(parents=True)
    (checkout / "tests").mkdir()
    (checkout / "pyproject.toml").write_text("# first")
    path = shutil.copy(PACKAGING / "launcher.py", checkout / "packaging")
    spec = importlib.util.spec_from_file_location("launcher", path)
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def steps(launcher: Any) -> list[str]:
    """The set-up steps taken. The environment is real, but pip is a stand-in."""
    taken: list[str] = []

    def run_step(command: list[str | Path]) -> bool:
        if "venv" in command:
            venv.create(launcher.VENV, clear=True, symlinks=sys.platform != "win32")
            (next(launcher.VENV.rglob("site-packages")) / "pip.py").touch()
            taken.append("create")
        else:
            launcher.PROGRAM.touch()
            taken.append(str(command[-1]))
        return True

    launcher.run_step = run_step
    return taken


def test_only_what_is_lacking_is_installed(launcher: Any, steps: list[str]) -> None:
    for testing in [False, False, True, False, True]:
        launcher.set_up(testing)
    assert steps == ["create", ".", ".[test]"]


@pytest.mark.parametrize(
    ("file", "content", "repair"),
    [
        ("../pyproject.toml", "# second", ["."]),
        ("installed.json", None, ["."]),
        ("installed.json", "", ["create", "."]),
        ("installed.json", '{"location": "elsewhere"}', ["create", "."]),
    ],
    ids=["new requirements", "made by hand", "half-made", "moved"],
)
def test_a_change_is_caught_up_with(
    launcher: Any, steps: list[str], file: str, content: str | None, repair: list[str]
) -> None:
    launcher.set_up(False)
    if content is None:
        (launcher.VENV / file).unlink()
    else:
        (launcher.VENV / file).write_text(content)
    launcher.set_up(False)
    assert steps == ["create", ".", *repair]


def test_an_environment_without_its_python_is_made_again(launcher: Any, steps: list[str]) -> None:
    launcher.set_up(False)
    launcher.PYTHON.unlink()
    launcher.set_up(False)
    assert steps == ["create", ".", "create", "."]


def test_a_failed_install_is_explained_and_spares_what_worked(launcher: Any, steps: list[str]) -> None:
    launcher.set_up(False)
    launcher.run_step = lambda command: False
    with pytest.raises(SystemExit, match="installation failed"):
        launcher.main(["test"])
    launcher.set_up(False)


def test_a_missing_venv_package_is_named(launcher: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        launcher.main([])


def test_an_old_python_is_turned_away(monkeypatch: pytest.MonkeyPatch) -> None:
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 13, 0))
        with pytest.raises(SystemExit, match=r"needs Python 3\.14 or newer"):
            runpy.run_path(str(PACKAGING / "run.py"), run_name="__main__")


def test_pytest_finds_the_tests_from_any_folder(launcher: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    (launcher.TESTS / "test_a.py").touch()
    monkeypatch.chdir(launcher.CHECKOUT.parent)
    assert launcher.pytest_command(["-k", "xor"])[-3:] == ["-k", "xor", str(launcher.TESTS)]
    one_test = "my checkout/tests/test_a.py::test_b"
    assert launcher.pytest_command([one_test])[-2:] == ["pytest", one_test]


def hand_over_to(code: str, *arguments: str) -> list[str]:
    script = "import sys; sys.path.insert(0, sys.argv[1]); import launcher; launcher.hand_over(sys.argv[2:])"
    return [sys.executable, "-c", script, str(PACKAGING), sys.executable, "-c", code, *arguments]


def test_the_folder_arguments_and_exit_status_are_kept(tmp_path: Path) -> None:
    (tmp_path / "my data.csv").write_text("7")
    command = hand_over_to("import sys; sys.exit(int(open(sys.argv[1]).read()))", "my data.csv")
    assert subprocess.run(command, cwd=tmp_path).returncode == 7


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process on Windows")
def test_ctrl_c_reaches_the_program() -> None:
    code = "import os, signal as s; s.signal(s.SIGINT, lambda *_: os._exit(9)); print(flush=True); s.alarm(9)"
    command = hand_over_to(code + "\nwhile True: pass")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 9
