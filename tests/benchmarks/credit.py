"""How quickly the Credit tab steps and rewinds, and what keeping a run's past costs. Needs a display."""

import math
import time
from statistics import median

import numpy as np

import workbench
from tests.benchmarks.commands import real_file
from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.learning.timeline import Timeline
from workbench.ui import app


def spread(seconds):
    return f"{1000 * median(seconds):.0f} ms (at worst {1000 * max(seconds):.0f})"


def time_steps(application, window, name, project):
    workspace, page, delays = window.workspace, window.credit.step, []
    workspace.edit("Open", lambda _: project)
    pause(0.5)
    for row in [*range(1, page.phases.count()), 0]:
        began = time.perf_counter()
        workspace.selection.select_sample(row)  # so that each is a whole new trace
        page.phases.setCurrentRow(row)
        wait(lambda: page.phase.step == page.step)
        for _ in range(2):
            application.processEvents()
        delays.append(time.perf_counter() - began)
        pause(0.3)
    page.phases.setCurrentRow(1)
    pause(0.3)
    diagram, frames = window.designer.diagram, []
    draw = diagram._flow.draw_moving
    diagram._flow.draw_moving = lambda *arguments: frames.append(draw(*arguments))
    pause(2)
    print(f"{name:24} a phase shows in {spread(delays)}; the flow runs at {len(frames) / 2:.0f} frames/s")


def time_scrubbing(application, window, name):
    workspace, delays = window.workspace, []
    workspace.edit("Open", lambda _: api.set_up(name, epochs=100_000))
    window.show_tab("Training")
    workspace.runner.set_speed(math.inf)
    workspace.runner.train()
    wait(lambda: workspace.project.stopped and workspace.idle)
    kept = workspace.project.run.timeline.exact
    for epoch in np.random.default_rng(0).integers(100_000, size=25).tolist():
        began = time.perf_counter()
        workspace.rewinder.go_to(epoch)
        wait(lambda: window.training.map.picture.request.project.run.epoch == epoch)  # noqa: B023
        application.processEvents()
        delays.append(time.perf_counter() - began)
        pause(0.1)
    print(f"{name}, 100,000 epochs, {len(kept)} checkpoints: the map shows an epoch in {spread(delays)}")


def time_recording(name, project):
    """The share of a run in slices, each with its snapshot as in the window, that goes on its timeline."""
    passing, spent = Timeline.passing, []

    def timed(*arguments):
        began = time.perf_counter()
        timeline = passing(*arguments)
        spent.append(time.perf_counter() - began)
        return timeline

    Timeline.passing, trainer, began = timed, project.trainer(), time.perf_counter()
    while time.perf_counter() < began + 15:
        trainer.advance()
        kept = trainer.snapshot().timeline.exact
    Timeline.passing, size = passing, sum(one.size for one in kept) / 1e6
    print(f"{name:24} recording takes {sum(spent) / 15:.2%} of 15 s; {len(kept)} checkpoints, {size:.0f} MB")


def main(data):
    print("\nThe Credit tab")
    random, endless = np.random.default_rng(0), {"epochs": 10**9, "patience": None}
    pixels = workbench.dataset_of(random.random((2000, 784)), random.integers(0, 10, 2000))
    projects = {
        "2-6-4-3": api.set_up("three-arms", **endless),
        "784-100-10, generated": api.set_up(pixels, hidden=100, **endless),
    }
    if letters := real_file(data, "letter-recognition.data"):
        projects["16-64-26, letters"] = api.set_up(letters, hidden=64, **endless)
    application, window = app.start()
    window.show_tab("Credit")
    wait(lambda: window.workspace.engine.ready)
    for name, project in projects.items():
        time_steps(application, window, name, project)
    for name in ("xor", "three-arms"):
        time_scrubbing(application, window, name)
    window.close_unasked()
    for name, project in projects.items():
        time_recording(name, project)
