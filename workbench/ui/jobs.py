"""Work that is done off the window's thread."""

import queue
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Any

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal
from shiboken6 import isValid

Steps = Generator[Any, None, Any]


def _raise(error: Exception) -> None:
    raise error


class Job:
    """Work in short steps. What a step yields is left in a one-slot mailbox; what it returns goes to `done`.

    `done` and `failed` are called on the window's thread, and never after `cancel`.
    """

    def __init__(self, steps: Steps, done: Callable[[Any], None], failed: Callable[[Exception], None] = _raise) -> None:
        self.steps, self.done, self.failed = steps, done, failed
        self.mailbox: deque[Any] = deque(maxlen=1)
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class _CancelledError(Exception):
    pass


class Progress:
    """Long work calls this with the share that is done, and is ended by the call once it is cancelled."""

    def __init__(self) -> None:
        self.share: float | None = None
        self.cancelled = False
        self.began = time.perf_counter()

    def __call__(self, share: float | None) -> None:
        if self.cancelled:
            raise _CancelledError
        self.share = share


def in_one_step(work: Callable[[], Any]) -> Steps:
    yield None
    return work()


class Worker(QThread):
    """Runs jobs one after another."""

    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._unfinished: set[Job] = set()
        self._closed = False
        self._ended.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._unfinished)

    def submit(self, job: Job) -> Job:
        if not self._closed:
            self._unfinished.add(job)
            self._jobs.put(job)
            self.start()
        return job

    def close(self) -> None:
        """Cancel everything, and wait for the step in hand."""
        self._closed = True
        for job in self._unfinished:
            job.cancel()
        self._jobs.put(None)
        self.wait()

    def run(self) -> None:
        for job in iter(self._jobs.get, None):
            self._ended.emit((job, *self._work_through(job)))

    @staticmethod
    def _work_through(job: Job) -> tuple[Any, Exception | None]:
        try:
            while not job.cancelled:
                if (news := next(job.steps)) is not None:
                    job.mailbox.append(news)
            job.steps.close()
        except StopIteration as end:
            return end.value, None
        except Exception as error:
            return None, error
        return None, None

    def _report(self, outcome: tuple[Job, Any, Exception | None]) -> None:
        job, result, error = outcome
        self._unfinished.discard(job)
        if job.cancelled:
            return
        if error is None:
            job.done(result)
        else:
            job.failed(error)


class Turns(QTimer):
    """A `Worker` for jobs that need the window's own thread. Their steps take turns with the user."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=1)
        self._jobs: deque[Job] = deque()
        self.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, job: Job) -> Job:
        self._jobs.append(job)
        self.start()
        return job

    def close(self) -> None:
        while self._jobs:
            self._jobs.popleft().steps.close()

    def _step(self) -> None:
        if not self._jobs:
            self.stop()
            return
        job = self._jobs.popleft()
        if job.cancelled:
            job.steps.close()
            return
        try:
            next(job.steps)
        except StopIteration as end:
            job.done(end.value)
        except Exception as error:
            job.failed(error)
        else:
            self._jobs.appendleft(job)


def done_by(worker: Worker, work: Callable[[], Any]) -> Steps:
    """Steps that only wait for the worker, and return its result."""
    outcome: Future[Any] = Future()
    job = worker.submit(Job(in_one_step(work), outcome.set_result, outcome.set_exception))
    try:
        while not outcome.done():
            yield None
    finally:
        job.cancel()
    return outcome.result()


class Newest(QObject):
    """Keeps one view's picture up to date: of the requests made while one is in hand, only the last is done."""

    def __init__(self, worker: Worker, show: Callable[[Any], None], parent: QObject) -> None:
        super().__init__(parent)
        self._worker, self._show = worker, show
        self._waiting: Callable[[], Any] | None = None
        self._in_hand: Job | None = None
        self._sparingly = False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._start)

    @property
    def busy(self) -> bool:
        return self._in_hand is not None or self._waiting is not None

    def request(self, work: Callable[[], Any], *, sparingly: bool = False, after_ms: int = 0) -> None:
        """`sparingly` leaves the processor to others, by resting several times as long as the work took."""
        self._waiting, self._sparingly = work, sparingly
        if not sparingly:
            self._rest.stop()
        elif after_ms and not self._rest.isActive():
            self._rest.start(after_ms)
        self._start()

    def forget(self) -> None:
        """Show nothing that has been asked for so far."""
        if self._in_hand:
            self._in_hand.cancel()
        self._in_hand = self._waiting = None

    def _start(self) -> None:
        if self._in_hand or self._rest.isActive() or self._waiting is None:
            return
        work, self._waiting = self._waiting, None

        def timed() -> tuple[Any, float]:
            began = time.thread_time()
            return work(), time.thread_time() - began

        self._in_hand = self._worker.submit(Job(in_one_step(timed), self._done, self._failed))

    def _done(self, outcome: tuple[Any, float]) -> None:
        if not isValid(self):  # its view has gone meanwhile
            return
        result, seconds = outcome
        self._in_hand = None
        if self._sparingly:
            self._rest.start(round(min(40 + 12_000 * seconds, 2000)))
        self._start()
        self._show(result)

    def _failed(self, error: Exception) -> None:
        self._in_hand = None
        if isValid(self):
            self._start()
        raise error
