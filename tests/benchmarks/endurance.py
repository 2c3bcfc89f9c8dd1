"""Memory over half an hour of training, and over 200 windows and 200 projects opened and closed. Needs a display."""

import gc
import math
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.learning.settings import LAST_EPOCH
from workbench.project import edits
from workbench.ui import app
from workbench.ui.window import Window

MINUTES, CYCLES = 30, 200
TABS = ("Training", "Data", "Design", "Decisions", "Credit", "Experiments")


def resident():
    return f"{psutil.Process().memory_info().rss / 1e6:.0f}"


def train_long(window):
    """Flat out, with another tab in sight every half minute."""
    workspace, sizes, began = window.workspace, [], time.perf_counter()
    workspace.edit("Train on", partial(edits.change, epochs=LAST_EPOCH, patience=None))
    workspace.runner.set_speed(math.inf)
    workspace.runner.train()
    for turn in range(2 * MINUTES):
        window.show_tab(TABS[turn % len(TABS)])
        pause(began + 30 * (turn + 1) - time.perf_counter())
        sizes.append(resident())
    workspace.runner.pause()
    print(f"{workspace.project.run.epoch:,} epochs; MB resident, every 3 minutes:", *sizes[5::6], flush=True)


def use_briefly(window, path, tab):
    window.files.open(path)
    window.show_tab(tab)
    wait(lambda: window.workspace.idle)
    pause(0.02)


def cycle(name, once):
    sizes = []
    for number in range(1, CYCLES + 1):
        once(TABS[number % len(TABS)])
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        sizes += [resident()] * (number % 20 == 0)
    threads, files = psutil.Process().num_threads(), len(psutil.Process().open_files())
    print(f"{name}; MB resident, every 20:", *sizes, f"; then {threads} threads and {files} open files", flush=True)


def open_and_close(first):
    def in_a_new_window(tab):
        window = Window(first.workspace.project, None)
        window.show()
        window.workspace.engine.prepare()
        use_briefly(window, path, tab)
        window.close_unasked()
        window.deleteLater()

    with tempfile.TemporaryDirectory() as folder:
        api.train("iris").save(path := Path(folder) / "iris.nnwb")
        cycle("Windows", in_a_new_window)
        cycle("Projects in one window, each kept for Undo", partial(use_briefly, first, path))


def main(_):
    print("\nEndurance")
    _application, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    train_long(window)
    open_and_close(window)
    window.close_unasked()
