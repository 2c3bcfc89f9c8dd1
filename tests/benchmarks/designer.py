"""How quickly the window follows an edit, and saves and opens. Needs a display."""

import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

import workbench
from tests.benchmarks.commands import real_file
from workbench import api
from workbench.formats.project_file import open_project, save_project
from workbench.learning.network import Weight
from workbench.ui import app, weight_commands
from workbench.ui.widgets.weight_field import WeightDrag


def wait(until):
    loop, watch = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
    deadline = time.perf_counter() + 300
    watch.timeout.connect(lambda: loop.quit() if until() else time.perf_counter() > deadline and loop.exit(1))
    watch.start()
    if loop.exec():
        raise TimeoutError("The window did not get there in five minutes.")


def pause(seconds):
    end = time.perf_counter() + seconds
    wait(lambda: time.perf_counter() > end)


def shown(window):
    """The projects that the diagram, the map and the inspector show."""
    design = window.design
    return (
        window.designer.diagram.scene.request.project,
        design.map.picture.request.project,
        design.inspector.working.project,
    )


def time_edits(application, window, name, project):
    workspace, weight = window.workspace, Weight(1, 0, 1)
    workspace.edit("Open", lambda _: project)
    pause(0.5)
    wait(lambda: workspace.idle)
    delays = []
    for _ in range(15):
        began = time.perf_counter()
        weight_commands.nudge_weight(workspace, weight, 1)
        wait(lambda: all(one is workspace.project for one in shown(window)))
        application.processEvents()  # paints them
        delays.append(1000 * (time.perf_counter() - began))
        pause(0.5)

    # A mouse reports 125 times a second. A frame counts when the map shows another network.
    drag, began, frames = WeightDrag(workspace, weight, 0), time.perf_counter(), []
    mouse = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=8)
    mouse.timeout.connect(lambda: drag.move_to(-200 * (time.perf_counter() - began)))
    paint = window.design.map.regions.paint

    def counted(*arguments):
        frames.append(window.design.map.picture.request.project.network)
        paint(*arguments)

    window.design.map.regions.paint = counted
    mouse.start()
    pause(3)
    mouse.stop()
    window.design.map.regions.paint = paint
    print(
        f"{name:24} an edit shows in {median(delays):.0f} ms (at worst {max(delays):.0f}); "
        f"dragging {len(set(frames)) / 3:.0f} frames/s",
        flush=True,
    )


def time_file(project):
    with tempfile.TemporaryDirectory() as folder:
        path, seconds = Path(folder, "letters.nnwb"), []
        for work in [partial(save_project, project, path), partial(open_project, path)] * 5:
            began = time.perf_counter()
            work()
            seconds.append(time.perf_counter() - began)
        size = path.stat().st_size / 1e6
    saving, opening = max(seconds[::2]), max(seconds[1::2])
    print(f"A trained letters project, {size:.1f} MB: saves in {saving:.2f} s, opens in {opening:.2f} s")


def main(data):
    print("\nThe designer, with the Design tab open")
    random = np.random.default_rng(0)
    pixels = workbench.dataset_of(random.random((2000, 784)), random.integers(0, 10, 2000))
    projects = {
        "2-4-1, XOR": api.set_up("xor"),
        "twelve hidden layers": api.set_up("three-arms", hidden=[8] * 12),
        "784-100-10, generated": api.set_up(pixels, hidden=100),
    }
    if letters := real_file(data, "letter-recognition.data"):
        projects["16-64-26, letters"] = api.set_up(letters, hidden=64)
    application, window = app.start()
    window.show_tab("Design")
    wait(lambda: window.workspace.engine.ready)
    for name, project in projects.items():
        time_edits(application, window, name, project)
    window.close_unasked()
    if letters:
        time_file(api.train(letters).project)
