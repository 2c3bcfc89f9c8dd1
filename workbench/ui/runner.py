"""Train, pause and step.

The worker trains a copy. Whatever the user does applies to the run on screen, and the worker starts again
from there; so nothing waits for the worker, and nothing is shared with it.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from workbench.data.dataset import Part
from workbench.learning.settings import LAST_EPOCH
from workbench.learning.trainer import EVERYTHING, Run
from workbench.project import edits
from workbench.project.project import Project
from workbench.ui.document import Document
from workbench.ui.engine import Engine
from workbench.ui.jobs import Job, Steps, Worker
from workbench.ui.selection import Selection

SPEEDS = (*(step * 10.0**power for power in range(6) for step in (1, 2, 5)), math.inf)
"""In samples a second."""
FRAME_SECONDS = 0.029
_SLICE_SECONDS = 0.65 * FRAME_SECONDS  # so that every frame has something new
_SLOW_ENOUGH_TO_FOLLOW = 5
_SECONDS_TO_WATCH = 5
_FEW_EPOCHS = 8


class Runner(QObject):
    changed = Signal()
    started = Signal()

    def __init__(self, document: Document, selection: Selection, engine: Engine, worker: Worker) -> None:
        super().__init__(document)
        self._document, self._selection, self._engine, self._worker = document, selection, engine, worker
        self._job: Job | None = None
        self._steps: deque[Callable[[Project], int]] = deque()
        self._last_edited = document.project
        self._speed_is_chosen = False
        self.speed = suggested_speed(document.project)
        self.running = self.is_locked = False
        self._frames = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=round(1000 * FRAME_SECONDS))
        self._frames.timeout.connect(self.catch_up)
        document.edited.connect(self._follow_edit)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def flat_out(self) -> bool:
        """Whether training would use any processor time that the views leave."""
        return self.running and self.speed >= 100_000

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.train()

    def train(self) -> None:
        if self.is_locked:
            return
        self._reopen()
        self._steps.clear()
        self.running = True
        self._start_job()
        self.started.emit()

    def pause(self) -> None:
        self._steps.clear()
        self.running = False
        self._start_job()

    def step_sample(self) -> None:
        """One change of the weights: a sample, or a batch."""
        self._step(lambda _: 1)

    def step_epoch(self) -> None:
        self._step(lambda project: len(project.samples.rows(Part.TRAIN)) - (project.run.learnt if project.run else 0))

    def set_speed(self, speed: float) -> None:
        self.speed, self._speed_is_chosen = speed, True
        self.changed.emit()

    def _step(self, samples: Callable[[Project], int]) -> None:
        if self.is_locked:
            return
        if self.running:
            self.pause()
        self._reopen()
        self._steps.append(samples)
        self.started.emit()
        if not self.busy:
            self._start_job()

    def _reopen(self) -> None:
        """A run that used up its epochs gets as many again. Any other that is over starts again."""
        project = self._document.project
        if project.stopped == "epochs" or project.settings.epochs == 0:
            epochs = min(max(2 * (project.run.epoch if project.run else 0), 10), LAST_EPOCH)
            self._document.edit("Train more", partial(edits.change, epochs=epochs))
        elif project.stopped:
            self._document.edit("Restart", edits.restart)

    def _follow_edit(self) -> None:
        project, before = self._document.project, self._last_edited
        self._last_edited = project
        other_data = project.dataset.lineage is not before.dataset.lineage
        self._speed_is_chosen &= not other_data
        if not self._speed_is_chosen and (other_data or project.run is None):
            self.speed = suggested_speed(project)
        if other_data or _kind(project) != _kind(before):
            self.running = False  # another problem, or another kind of network: let the user see it first
        self._steps.clear()
        self._start_job()

    def _start_job(self) -> None:
        """Drop the job in hand, and start whichever is now wanted."""
        if self._job:
            self._job.cancel()
        project, self._job = self._document.project, None
        if project.stopped:
            self.running = False
            self._steps.clear()
        if self.running or self._steps:
            self._engine.prepare()
            steps = self._paced(project) if self.running else _learn(project, self._steps[0](project))
            self._job = self._worker.submit(Job(steps, self._finish, self._fail))
            if not self._frames.isActive():
                self._frames.start()
        else:
            self._frames.stop()
        self.changed.emit()

    def catch_up(self) -> None:
        if self._job and self._job.mailbox:
            self._show(self._job.mailbox.pop())

    def _show(self, run: Run) -> None:
        followed = bool(self._steps) or (self.speed <= _SLOW_ENOUGH_TO_FOLLOW and self._selection.follows_training)
        self._document.advance(run)
        if not self._speed_is_chosen and self.speed != (speed := suggested_speed(self._document.project)):
            self.speed = speed
            self.changed.emit()
        if followed and run.last_sample is not None and self._document.project.settings.batch == 1:
            self._selection.select_sample(run.last_sample)

    def _finish(self, run: Run) -> None:
        self.running = False
        self._show(run)
        if self._steps:
            self._steps.popleft()
        self._start_job()

    def _fail(self, error: Exception) -> None:
        self.pause()
        raise error

    def _paced(self, project: Project) -> Steps:
        """Runs on the worker, and reads only `speed` from here."""
        trainer = project.trainer()
        owed, then, next_look = 1.0, time.perf_counter(), 0.0
        unseen = False
        while not trainer.finished:
            now, speed = time.perf_counter(), self.speed
            # Time lost to a slow machine is not made up in a burst.
            owed = 0.0 if math.isinf(speed) else min(owed + (now - then) * speed, 1 + 0.1 * speed)
            then = now
            if math.isinf(speed):
                trainer.advance(EVERYTHING, _SLICE_SECONDS)
                unseen = True
            elif owed >= 1 or trainer.unsettled:
                owed -= trainer.advance(max(0, int(owed)), _SLICE_SECONDS)
                unseen = True
            if unseen and (now := time.perf_counter()) >= next_look:
                run, unseen = trainer.snapshot(), False
                next_look = now + 10 * (time.perf_counter() - now)  # copying a huge network is done less often
                yield run
            else:
                yield None
            if not math.isinf(speed) and owed < 1 and not trainer.unsettled:
                time.sleep(FRAME_SECONDS / 3)
        return trainer.snapshot()


def _kind(project: Project) -> object:
    return len(project.settings.hidden), project.settings.rule, [one.name for one in project.dataset.targets]


def _learn(project: Project, samples: int) -> Steps:
    trainer = project.trainer()
    while not trainer.finished and (samples > 0 or trainer.unsettled):
        samples -= trainer.advance(max(0, samples))
        yield None
    return trainer.snapshot()


def suggested_speed(project: Project) -> float:
    """Slow enough for the eye to follow; flat out where that is slow enough anyway."""
    settings, rows = project.settings, len(project.samples.rows(Part.TRAIN))
    likely_epochs = min(settings.epochs, 2000, 3 * (settings.patience or 2000))
    # A perceptron is mostly done in a few epochs. If not, it may never be, and need not be watched as closely.
    if settings.rule == "perceptron" and (project.run is None or project.run.epoch < _FEW_EPOCHS):
        likely_epochs = min(likely_epochs, _FEW_EPOCHS)
    samples = max(1, likely_epochs) * rows
    if samples * project.network.shape.weight_count > 1e9 or samples > 2 * _SECONDS_TO_WATCH * SPEEDS[-2]:
        return math.inf
    return min(SPEEDS, key=lambda speed: abs(math.log(speed * _SECONDS_TO_WATCH / samples)))
