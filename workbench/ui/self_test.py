"""Drives the real window as a user would, and measures how it keeps up."""

import math
import re
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar, QWidget

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.learning.settings import LAST_EPOCH
from workbench.project import edits
from workbench.ui import app
from workbench.ui.window import Window

_PATIENCE_SECONDS = 300
"""Long enough for a slow machine's first compile."""


@dataclass
class Report:
    seconds_to_window: float | None = None
    seconds_to_first_epoch: float | None = None
    frames_per_second: float | None = None
    longest_stall_ms: float | None = None
    samples_per_second: float | None = None
    pages: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class _Failed(Exception):
    pass


class _Paints(QObject):
    """Notes when a window is painted."""

    def __init__(self, widget: QWidget, note: Callable[[], None]) -> None:
        super().__init__(widget)
        self._note = note
        widget.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            self._note()
        return False


def self_test(launched: float, data: str, seconds: float, screenshots: Path | None) -> Report:
    report = Report()
    sys.excepthook = lambda *error: report.problems.append("".join(traceback.format_exception(*error)))
    _application, window = app.start()
    try:
        _Tour(window, report, screenshots).take(launched, data, seconds)
    except _Failed as failure:
        report.problems.append(str(failure))
    finally:
        window.close_unasked()
    return report


class _Tour:
    def __init__(self, window: Window, report: Report, screenshots: Path | None) -> None:
        self._window, self._workspace, self._report, self._screenshots = (
            window,
            window.workspace,
            report,
            screenshots,
        )
        self._painted = False
        self._frames: list[float] = []
        self._last_shown: object = None
        _Paints(window, self._note_frame)

    def _note_frame(self) -> None:
        """A frame counts only if the run has moved on since the last."""
        self._painted, run = True, self._workspace.project.run
        if run and run.epoch and run is not self._last_shown:
            self._last_shown = run
            self._frames.append(time.perf_counter())

    def take(self, launched: float, data: str, seconds: float) -> None:
        window, workspace, report = self._window, self._workspace, self._report
        self._wait("The window did not appear.", lambda: self._painted)
        report.seconds_to_window = time.perf_counter() - launched
        self._press_train()
        self._wait("Training did not start.", lambda: bool(self._frames))
        report.seconds_to_first_epoch = self._frames[0] - launched

        self._visit(bar := window.tabs.tabBar(), {bar}, ())
        workspace.runner.set_speed(math.inf)
        self._wait("Training did not finish.", lambda: workspace.idle)
        score = workspace.project.score(Part.TRAIN)
        if not score or not score.accuracy or score.accuracy < 0.8:
            raise _Failed(f"The opening problem was not learnt: {score}.")
        for theme in ("dark", "light"):
            workspace.appearance.choose(theme)
            self._pass(0)  # restyling every page takes a while, and the pictures are redrawn only after it
            self._pass(0.5)
            self._save(theme)
        self._train_flat_out(data, seconds)

    def _visit(self, bar: QTabBar, seen: set[QTabBar], above: tuple[str, ...]) -> None:
        """Each page of `bar`, and of every bar that a page brings into sight, since pages load only when shown."""
        first = bar.currentIndex()
        for index in range(bar.count()):
            if not (bar.isTabVisible(index) and bar.isTabEnabled(index)):
                continue
            titles = (*above, bar.tabText(index))
            bar.setCurrentIndex(index)
            if not self._workspace.runner.running:  # the tour outlasts the opening run
                self._press_train()
            self._pass(0.25 if above else 0.5)
            self._report.pages.append(" / ".join(titles))
            self._save("-".join(re.findall(r"\w+", " ".join(titles).lower())))
            new = [inner for inner in self._window.findChildren(QTabBar) if inner.isVisible() and inner not in seen]
            for inner in new:
                self._visit(inner, seen | set(new), titles)
        bar.setCurrentIndex(first)

    def _train_flat_out(self, data: str, seconds: float) -> None:
        workspace, report = self._workspace, self._report
        self._window.files.open(data)
        self._wait("The data did not open.", lambda: workspace.idle)
        if refusal := self._window.refusal.text():
            raise InputError(refusal)
        workspace.edit("Train on", partial(edits.change, epochs=LAST_EPOCH, patience=None, stop_mse=None))
        workspace.runner.set_speed(math.inf)
        self._pass(0.3)
        self._press_train()
        self._pass(0.3)

        beats, heart = [time.perf_counter()], QTimer(timerType=Qt.TimerType.PreciseTimer, interval=5)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        self._frames.clear()
        before = self._samples_learnt()
        self._pass(seconds)
        heart.stop()
        beats.append(time.perf_counter())
        report.frames_per_second = len(self._frames) / (beats[-1] - beats[0])
        report.longest_stall_ms = 1000 * max(later - earlier for earlier, later in pairwise(beats))
        report.samples_per_second = (self._samples_learnt() - before) / (beats[-1] - beats[0])
        self._save("flat-out")
        if not self._frames:
            raise _Failed("The plots did not move while training.")

    def _samples_learnt(self) -> int:
        project = self._workspace.project
        return project.run.epoch * len(project.samples.rows(Part.TRAIN)) + project.run.learnt if project.run else 0

    def _press_train(self) -> None:
        QTest.mouseClick(self._window.transport.train, Qt.MouseButton.LeftButton)

    def _pass(self, seconds: float) -> None:
        loop = QEventLoop()  # QTest.qWait would starve the workers
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()
        if self._report.problems:
            raise _Failed("Stopped at the error above.")

    def _wait(self, failure: str, until: Callable[[], bool]) -> None:
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        while not until():
            if time.perf_counter() > deadline:
                raise _Failed(failure)
            self._pass(0.005)

    def _save(self, name: str) -> None:
        if self._screenshots and not self._window.grab().save(str(self._screenshots / f"{name}.png")):
            raise _Failed(f"Could not write to {self._screenshots}.")
