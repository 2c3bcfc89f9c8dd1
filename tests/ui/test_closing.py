"""The real program is closed in the middle of each kind of job, and must end at once and in silence."""

import subprocess
import sys

import numpy as np
import pytest

from tests.lessons.labs import done_well, xor_lab
from workbench.lessons.files import save_hand_in, save_lesson

PROGRAM = """
import math, sys
from functools import partial
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog
from workbench import api, experiments
from workbench.lessons.lesson import Lesson
from workbench.project import edits
from workbench.ui import app

folder, job = Path(sys.argv[1]), sys.argv[2]
application, window = app.start(folder)
workspace = window.workspace
wide = lambda: workspace.edit("Open", lambda _: api.set_up("digits", hidden=(900, 900), epochs=10**9, patience=None))
name_file = lambda path: window.findChildren(QFileDialog)[-1].fileSelected.emit(str(path))

def begin():
    exec(job)
    assert not workspace.idle
    QTimer.singleShot(30, window.close_unasked)

workspace.engine.changed.connect(lambda: workspace.engine.ready and QTimer.singleShot(0, begin))
try:
    sys.exit(application.exec())
finally:
    workspace.close()
"""
ENDLESS_SCENE = {"data": "xor", "trained": True, "settings": {"epochs": 10**9}}
JOBS = {
    "training": "wide(); workspace.runner.set_speed(math.inf); workspace.runner.train()",
    "importing": "window.files.open(folder / 'large.csv')",
    "saving": "wide(); window.files.save_as(); name_file(folder / 'saved.nnwb')",
    "searching": "wide(); window.show_tab('Experiments'); "
    "window.experiments.search.start(experiments.design(workspace.project, experiments.Plan({}, restarts=50)))",
    "reporting": "wide(); window.exports.report.trigger(); name_file(folder / 'report.pdf')",
    "a lesson's scene": "window.lessons.pages.begin(Lesson.of({'format': 'neural-workbench-lesson', 'version': 1, "
    f"'id': 'a', 'title': '', 'steps': [{{'title': '', 'scene': {ENDLESS_SCENE}}}]}}))",
    "grading": "window.lessons.pages.grade_by(folder / 'lab.nnlab'); name_file(folder)",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("closing")
    np.savetxt(folder / "large.csv", np.random.default_rng(0).integers(9, size=(50_000, 40)), "%d", ",")
    save_lesson(lab := xor_lab(), folder / "lab.nnlab")
    save_hand_in(done_well(lab, "s1"), folder / "0.nnwork")
    for number in range(1, 100):
        (folder / "0.nnwork").copy(folder / f"{number}.nnwork")
    return folder


@pytest.mark.usefixtures("_kernels")
@pytest.mark.parametrize("job", JOBS)
def test_closing_during_a_job(folder, job):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, folder, JOBS[job]], capture_output=True, text=True, timeout=120
    )
    assert [line for line in done.stderr.splitlines() if not line.startswith("This plugin does not support")] == []
    assert done.returncode == 0
    assert not list(folder.glob(".*.tmp"))
