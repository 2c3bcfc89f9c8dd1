"""Exports from Python, the command line and the window. Needs a display."""

import subprocess
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import Qt, QTimer

import workbench
from tests.benchmarks.commands import COMMAND
from tests.benchmarks.designer import pause, wait
from workbench.formats.exports.known import EXPORTS, REPORT
from workbench.ui import app

ROUNDS = 3


def results():
    random = np.random.default_rng(0)
    pictures = workbench.dataset_of(random.integers(0, 256, (10_000, 784)), random.integers(0, 10, 10_000))
    return workbench.train("iris"), workbench.train(pictures, hidden=(1024, 256), epochs=1)


def seconds_for(work):
    times = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return median(times)


def in_window(window, command, path):
    """The median seconds and longest stall, with the file named at once."""

    def once():
        beats, heart = [time.perf_counter()], QTimer(timerType=Qt.TimerType.PreciseTimer, interval=2)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        workspace.news = ""
        command.trigger()
        wait(lambda: workspace.news.startswith("Saved"))
        beats.append(time.perf_counter())
        heart.stop()
        wait(lambda: workspace.idle)
        return beats[-1] - beats[0], max(later - earlier for earlier, later in pairwise(beats))

    workspace = window.workspace
    window.files.ask = lambda _title, _kinds, chosen, **_: chosen(path)
    seconds, stall = np.median([once() for _ in range(ROUNDS)], axis=0)
    return f"{seconds:5.2f} s, stall {1000 * stall:3.0f} ms"


def time_files(window, result, folder):
    result.save(saved := folder / "project.nnwb")
    commands = [*window.exports.menu.actions()[1 : 1 + len(EXPORTS)], window.exports.report]
    for ending, command in zip([*EXPORTS, REPORT], commands, strict=True):
        path = folder / f"out{ending}"
        python = seconds_for(partial(result.export, path))
        whole = seconds_for(partial(subprocess.run, [*COMMAND, "export", saved, path], check=True))
        print(
            f"{ending:6} {path.stat().st_size / 1e6:6.2f} MB   Python {python:5.2f} s   command {whole:5.2f} s   "
            f"window {in_window(window, command, path)}",
            flush=True,
        )


def time_views(window, folder):
    for theme in ("light", "dark"):
        window.workspace.appearance.choose(theme)
        pause(1)
        window.exports.views.aboutToShow.emit()
        for view in window.exports.views.actions():
            kinds = ("png", "svg", "pdf", "csv") if theme == "light" else ("png",)
            commands = zip(kinds, view.menu().actions()[1:], strict=False)
            times = [f"{kind} {in_window(window, command, folder / f'view.{kind}')}" for kind, command in commands]
            print(f"{theme:5} {view.text()[4:20]:16}", *times, sep="   ", flush=True)
    window.workspace.appearance.choose("light")


def main(_):
    _application, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    for result in results():
        project = result.project
        print(f"\nExporting {project.network.shape}, trained on {project.dataset.rows:,} rows: median of {ROUNDS}")
        window.workspace.edit("Open", lambda _, project=project: project)
        pause(1)
        with tempfile.TemporaryDirectory() as folder:
            time_files(window, result, Path(folder))
            time_views(window, Path(folder))
    window.close_unasked()
