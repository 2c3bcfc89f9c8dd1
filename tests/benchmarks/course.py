"""What the Credit tab's pages about a whole run cost training. Needs a display."""

import math
import time
from itertools import pairwise
from statistics import median

from PySide6.QtCore import Qt, QTimer

from tests.benchmarks.commands import real_file
from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.data.dataset import Part
from workbench.learning.settings import LAST_EPOCH
from workbench.ui import app

ROUNDS, SECONDS = 5, 3
PAGES = ("Over the run", "Hidden layers", "Surface")


def train(window, project, page):
    """Samples a second, and the window's longest stall in seconds."""
    workspace, ticks = window.workspace, []
    workspace.edit("Open", lambda _: project)
    window.show_tab("Credit" if page else "Training")
    if page:
        window.credit.show_page(page)
    pause(0.1)
    wait(lambda: workspace.idle)
    clock = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=5)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    clock.start()
    workspace.runner.set_speed(math.inf)
    workspace.runner.train()
    wait(lambda: ticks and ticks[-1] - ticks[0] > SECONDS)
    workspace.runner.pause()
    clock.stop()
    run = workspace.project.run
    samples = run.epoch * len(project.samples.rows(Part.TRAIN)) + run.learnt
    return samples / (ticks[-1] - ticks[0]), max(later - earlier for earlier, later in pairwise(ticks))


def main(data):
    print(f"\nTraining flat out with each page open, against the Training tab: median of {ROUNDS} rounds")
    _, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    for source in filter(None, ["three-arms", real_file(data, "letter-recognition.data")]):
        project = api.set_up(source, epochs=LAST_EPOCH, patience=None)
        rounds = [{page: train(window, project, page) for page in (None, *PAGES)} for _ in range(ROUNDS)]
        for page in PAGES:
            share = median(one[page][0] / one[None][0] for one in rounds)
            stall = max(one[page][1] for one in rounds)
            name = f"{getattr(source, 'name', source)}, {project.network.shape}"
            print(f"{name:38} {page:14} {share:4.0%} of the speed, worst stall {1000 * stall:.0f} ms", flush=True)
    window.close_unasked()
