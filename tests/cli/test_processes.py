"""The command in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

import workbench
from tests.learning.problems import flat


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, env=os.environ | environment, timeout=600, check=False
    )


@pytest.mark.parametrize(("line", "unwanted"), [("inspect iris", [b"numba"]), ("train xor", [])])
def test_no_qt_is_loaded(line, unwanted):
    done = python("-X", "importtime", "-m", "workbench", *line.split(), PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert b"numpy" in done.stderr
    assert [name for name in [b"PySide6", b"pyqtgraph", *unwanted] if name in done.stderr] == []


def test_a_mistake_ends_with_status_2():
    done = python("-m", "workbench", "train", "iris", "--rate", "fast")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)


@pytest.mark.parametrize(
    "options",
    [
        {"hidden": "33,9", "momentum": 0.5, "shortcuts": True},
        {"rule": "adam", "batch": 70, "activation": "relu", "output_activation": "softmax", "patience": 5},
        {"rule": "perceptron"},
    ],
    ids=str,
)
def test_the_kernels_run_as_plain_python(options):
    words = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}") for name, value in options.items()]
    done = python("-m", "workbench", "train", "iris", "--epochs=2", "--json", *words, NUMBA_DISABLE_JIT="1")
    assert (done.returncode, done.stderr) == (0, b"")
    compiled = workbench.train("iris", epochs=2, **options)
    assert flat(json.loads(done.stdout)["weights"]) == pytest.approx(flat(compiled.weights), abs=1e-11)


@pytest.mark.skipif(sys.platform == "win32", reason="the cache is not under HOME")
def test_training_needs_no_home_to_write_in(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "temporary").mkdir()
    environment = {"HOME": str(tmp_path / "file" / "home"), "TMPDIR": str(tmp_path / "temporary")}
    environment |= {"XDG_CACHE_HOME": "", "NUMBA_CACHE_DIR": "", "NUMBA_DISABLE_JIT": "1"}  # compiling would be slow
    done = python("-m", "workbench", "train", "and", **environment)
    assert (done.returncode, done.stderr) == (0, b"")
    (cache,) = (tmp_path / "temporary").iterdir()
    assert cache.stat().st_mode & 0o77 == 0


@pytest.mark.parametrize("command", [["train", "xor"], ["search", "xor", "--restarts", "2"]])
def test_no_second_python_is_started(command):
    """In the frozen program, that would be the command again, with arguments that it refuses."""
    check = "assert 'multiprocessing.resource_tracker' not in sys.modules"
    program = f"import sys; from workbench import cli; cli.main({command}); {check}"
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
