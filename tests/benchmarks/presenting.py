"""Frames a second while training flat out, full screen, with and without presenting. Needs a display."""

import math
import time

from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.ui import app
from workbench.ui.self_test import _Paints

SECONDS = 3


def frames(window):
    """Also the processor time of the window's thread, which a busy machine changes less."""
    runs, workspace = [None], window.workspace
    paints = _Paints(window, lambda: runs[-1] is workspace.project.run or runs.append(workspace.project.run))
    workspace.runner.set_speed(math.inf)
    workspace.runner.train()
    pause(1)
    before, began = len(runs), time.thread_time()
    pause(SECONDS)
    count, spent = len(runs) - before, time.thread_time() - began
    workspace.runner.pause()
    paints.deleteLater()
    return f"{count / SECONDS:.0f} frames/s, {1000 * spent / count:.0f} ms each"


def main(_data):
    _, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    presenting, stage = window.hall.presenting, window.hall.stage
    window.showFullScreen()
    print(f"\nFull screen at {window.screen().size().toTuple()}")
    for name in ("three-arms", "letters", "digits"):
        project = api.set_up(name, epochs=10**9, patience=None)
        window.workspace.edit("Open", lambda _, project=project: project)
        figures = {"usual": frames(window)}
        presenting.enter()
        figures["presenting"] = frames(window)
        for title, view in {
            "map": window.training.map,
            "curve": window.training.curve,
            "network": window.designer,
        }.items():
            stage.maximise(view)
            figures[title] = frames(window)
        window.hall.close()
        print(f"{name:12}", "; ".join(f"{title} {figure}" for title, figure in figures.items()), flush=True)
    window.close_unasked()
