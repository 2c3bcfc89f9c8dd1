"""The Decisions tab: the margin slider, the frame rate during training, and a long heat map. Needs a display."""

import math
import time
from functools import partial
from itertools import pairwise
from statistics import median

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer

import workbench
from tests.benchmarks.commands import real_file
from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.data.dataset import Part
from workbench.learning.settings import LAST_EPOCH
from workbench.project import edits
from workbench.ui import app

PAGES, SECONDS = ("Rule", "Confusion", "Units", "Outputs"), 4


def settle(window):
    pause(0.4)
    wait(lambda: window.workspace.idle)


def margins_shown(tab):
    shown = [tab.scoring.judged.settings]
    if tab.page == "Rule":
        shown.append(tab.rule.map.picture.request.project.settings)
    elif tab.page == "Confusion":
        shown.append(tab.confusion.matrix.judged.settings)
    elif tab.page == "Outputs":
        shown.append(tab.outputs.heat_map.grid.judged.settings)
    return {settings.margin for settings in shown}


def time_slider(application, window):
    """From a move until the counts and the page are painted. Every tenth move follows a rest."""
    tab, delays = window.decisions, []
    for step in range(30, 90):
        if step % 10 == 0:
            settle(window)
        began = time.perf_counter()
        tab.bar.slider.setValue(step)
        wait(lambda: margins_shown(tab) == {window.workspace.project.settings.margin})
        application.processEvents()
        delays.append(1000 * (time.perf_counter() - began))
        pause(0.02)
    return f"slider {median(delays):.0f} ms (at worst {max(delays):.0f})"


class Frames(QObject):
    """Notes the run and the verdicts at each repaint of the window."""

    def __init__(self, window):
        super().__init__()
        self.window, self.runs, self.verdicts = window, [None], [None]

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.UpdateRequest:
            for seen, now in (
                (self.runs, self.window.workspace.project.run),
                (self.verdicts, self.window.decisions.scoring.judged),
            ):
                if seen[-1] is not now:
                    seen[-1:] = [None, now]
        return False


def time_training(window):
    """Frames and new verdicts a second, the worst stall in ms, and samples learnt a second."""
    workspace, frames, beats = window.workspace, Frames(window), []
    heart = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=5)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    workspace.edit("Restart", edits.restart)
    workspace.runner.train()
    pause(0.5)
    window.installEventFilter(frames)
    before = workspace.project.run
    heart.start()
    pause(SECONDS)
    heart.stop()
    window.removeEventFilter(frames)
    workspace.runner.pause()
    after, rows = workspace.project.run, len(workspace.project.samples.rows(Part.TRAIN))
    learnt = (after.epoch - before.epoch) * rows + after.learnt - before.learnt
    stall = 1000 * max(later - earlier for earlier, later in pairwise(beats))
    return (len(frames.runs) - 1) / SECONDS, (len(frames.verdicts) - 1) / SECONDS, stall, learnt / SECONDS


def time_letters(application, window, letters):
    workspace, tab = window.workspace, window.decisions
    project = api.train(letters, split=(100, 0, 0), patience=None).project
    workspace.edit("Open", lambda _: project)
    sliders = {}
    for page in PAGES:
        tab.show_page(page)
        sliders[page] = time_slider(application, window)
    workspace.edit("Train on", partial(edits.change, epochs=LAST_EPOCH, stop_mse=None))
    workspace.runner.set_speed(math.inf)
    for page in PAGES:
        window.show_tab("Training")
        usual = time_training(window)
        window.show_tab("Decisions")
        tab.show_page(page)
        frames, verdicts, stall, speed = time_training(window)
        print(
            f"{page:10} {sliders[page]}; flat out {frames:.0f} frames/s (Training tab {usual[0]:.0f}), new verdicts "
            f"{verdicts:.1f}/s, worst stall {stall:.0f} ms, {speed / usual[3]:.0%} of the Training tab's speed",
            flush=True,
        )


def time_heat_map(application, window):
    random = np.random.default_rng(0)
    data = workbench.dataset_of(random.random((100_000, 16)), [chr(65 + k) for k in random.integers(0, 26, 100_000)])
    project = api.set_up(data, hidden=32, split=(100, 0, 0), patience=None)
    window.workspace.edit("Open", lambda _: project)
    window.decisions.show_page("Outputs")
    settle(window)
    grid, scrolls, sorts = window.decisions.outputs.heat_map.grid, [], []
    for line in range(1, 100_000, 1000):
        began = time.perf_counter()
        grid.verticalScrollBar().setValue(line)
        grid.viewport().repaint()
        scrolls.append(1000 * (time.perf_counter() - began))
    for unit in range(10):
        began, before = time.perf_counter(), grid.places
        grid.press(-1, unit)
        wait(lambda before=before: grid.places is not before)
        application.processEvents()
        sorts.append(1000 * (time.perf_counter() - began))
    print(f"100,000 generated rows by 26 units: a scroll takes {median(scrolls):.0f} ms, a sort {median(sorts):.0f} ms")


def main(data):
    print("\nThe Decisions tab, with all 20,000 letter rows as training rows")
    application, window = app.start()
    window.show_tab("Decisions")
    wait(lambda: window.workspace.engine.ready)
    if letters := real_file(data, "letter-recognition.data"):
        time_letters(application, window, letters)
    time_heat_map(application, window)
    window.close_unasked()
