"""The whole program, as its own process."""

import json
import os
import subprocess
import sys

import pytest


def run(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, env=os.environ | environment)


@pytest.mark.usefixtures("_kernels")
def test_self_test_passes_and_takes_screenshots(tmp_path):
    done = run("-m", "workbench", "self-test", "--json", "--seconds", "0.5", "--screenshots", str(tmp_path / "new"))
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], done.stderr) == (0, True, "")
    assert report.keys() >= {"seconds_to_window", "seconds_to_first_epoch", "frames_per_second", "longest_stall_ms"}
    assert (tmp_path / "new" / "training.png").stat().st_size > 10_000
    assert {"Data / Split", "Credit / Quiz"} <= set(report["pages"])
    assert (tmp_path / "new" / "credit-quiz.png").exists()


def test_the_window_opens_and_closes_during_the_first_compile(tmp_path):
    script = """
import sys
from PySide6.QtCore import QTimer
from workbench.ui import app
application, window = app.start()
window.menus.training.train.trigger()
def look():
    print(window.status.message.text(), window.status.progress.isVisible(), "numba" in sys.modules)
    window.close()
    application.quit()
QTimer.singleShot(300, look)
application.exec()
"""
    done = run("-c", script, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DISABLE_JIT="0")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Compiling")
    assert done.stdout.split()[-2:] == ["True", "False"]


@pytest.mark.usefixtures("_kernels")
def test_a_file_that_macos_sends_as_an_event_opens(tmp_path):
    script = """
import sys
from PySide6.QtGui import QFileOpenEvent
from workbench import api
from workbench.ui import app
api.train("xor", epochs=1).save(sys.argv[1])
application, window = app.start()
window.workspace.changed.connect(lambda: window.files.title == "mine.nnwb" and application.exit(7))
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
status = application.exec()
window.close_unasked()
sys.exit(status)
"""
    done = run("-c", script, str(tmp_path / "mine.nnwb"))
    assert (done.returncode, done.stderr) == (7, "")
