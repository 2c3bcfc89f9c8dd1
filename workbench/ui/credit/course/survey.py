"""Long work for a view, which stops as soon as nobody is looking."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer

from workbench.errors import InputError
from workbench.project.project import Project
from workbench.ui.jobs import Newest, Worker
from workbench.ui.plots.card import WAITING
from workbench.ui.widgets.view import View

_PATIENCE_SECONDS = 0.3


class _UnwantedError(Exception):
    pass


class _Surveyor(Worker):
    closing = False

    def close(self) -> None:
        self.closing = True
        super().close()


def _subject_of(project: Project) -> object:
    """The same for as long as one run only grows, or is rewound."""
    whole = project.run and (project.run.ahead or project.run)
    return project.targets, project.start, whole and whole.timeline.exact[:1]


class Survey(QObject):
    """It has a worker of its own, since replaying a run can take as long as training it did."""

    def __init__(self, view: View, show: Callable[[Any], None], say: Callable[[str], None]) -> None:
        """`say` is given what stands in for the picture meanwhile, and "" when that is over."""
        super().__init__(view)
        self._workspace, self._show, self._say = view.workspace, show, say
        self._worker = _Surveyor(view.workspace)
        view.workspace.adopt(self._worker)
        self._results = Newest(self._worker, self._done, self)
        self._asked: object = None
        self._subject: object = None
        self._round, self._share, self._has_shown = 0, 0.0, False
        self._waiting = QTimer(self, interval=round(1000 * _PATIENCE_SECONDS))
        self._waiting.timeout.connect(self._report)
        view.installEventFilter(self)

    def ask(self, work: Callable[..., Any], *arguments: object, instead: bool = False) -> None:
        """For `work(*arguments, progress)`, unless that was the last thing asked. `instead` drops what is in hand."""
        sparingly = self._workspace.runner.flat_out
        if not self._workspace.engine.ready:
            self._say(WAITING)
            return
        if self._asked == (work, arguments, sparingly):
            return
        if instead:
            self._abandon()
        self._asked, self._subject = (work, arguments, sparingly), _subject_of(self._workspace.project)
        asked_in, subject = self._round, self._subject

        def attempt() -> Any:
            deadline = time.perf_counter() + _PATIENCE_SECONDS

            def progress(share: float) -> None:
                # Quick work outlives an edit, or nothing would be shown during a drag.
                is_outdated = subject != self._subject and time.perf_counter() > deadline
                if is_outdated or asked_in != self._round or self._worker.closing:
                    raise _UnwantedError
                self._share = share

            try:
                return work(*arguments, progress)
            except (InputError, _UnwantedError) as error:
                return str(error)

        self._results.request(attempt, sparingly=sparingly)
        if not self._waiting.isActive():
            self._waiting.start()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous() and self._results.busy:
            self._abandon()
            self._has_shown = False
        return False

    def _abandon(self) -> None:
        self._results.forget()
        self._round, self._asked = self._round + 1, None
        self._waiting.stop()

    def _report(self) -> None:
        if not (self._has_shown and self._workspace.runner.running):  # when most of the wait is a rest
            self._say(f"Working it out… {self._share:.0%}")

    def _done(self, result: Any) -> None:
        self._waiting.start() if self._results.busy else self._waiting.stop()
        self._say(result if isinstance(result, str) else "")
        if not isinstance(result, str):
            self._has_shown = True
            self._show(result)
