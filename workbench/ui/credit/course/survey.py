"""Long work for a view, which stops as soon as nobody is looking."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer

from workbench.errors import InputError
from workbench.ui.jobs import Newest, Progress, Worker
from workbench.ui.plots.card import WAITING
from workbench.ui.widgets.view import View

_PATIENCE_MS = 300


class _Surveyor(Worker):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = Progress()

    def close(self) -> None:
        self.progress.cancelled = True
        super().close()


class Survey(QObject):
    """It has a worker of its own, since replaying a run can take as long as training it did."""

    def __init__(self, view: View, show: Callable[[Any], None], say: Callable[[str], None]) -> None:
        """`say` is given what stands in for the picture meanwhile, and "" when that is over."""
        super().__init__(view)
        self._workspace, self._show, self._say = view.workspace, show, say
        self._worker = _Surveyor(view.workspace)
        view.workspace._workers.append(self._worker)  # so that it closes with the rest
        self._results = Newest(self._worker, self._done, self)
        self._asked: object = None
        self._subject: object = None
        self._is_shown = False
        self._waiting = QTimer(self, interval=_PATIENCE_MS)
        self._waiting.timeout.connect(self._report)
        view.installEventFilter(self)

    def ask(self, work: Callable[..., Any], *arguments: object, instead: bool = False) -> None:
        """For `work(*arguments, progress)`, unless that was the last thing asked. `instead` drops what is in hand."""
        project, runner = self._workspace.project, self._workspace.runner
        if not self._workspace.engine.ready:
            self._say(WAITING)
            return
        if self._asked == (work, arguments, runner.flat_out):
            return
        subject = (project.dataset.lineage, project.network.shape, project.start, project.run is None)
        if instead or subject != self._subject:
            self._abandon()
        self._is_shown &= subject == self._subject
        self._asked, self._subject, progress = (work, arguments, runner.flat_out), subject, self._worker.progress

        def attempt() -> Any:
            try:
                return work(*arguments, progress)
            except InputError as error:
                return error

        self._results.request(attempt, sparingly=runner.flat_out)
        if not self._waiting.isActive():
            self._waiting.start()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous() and self._results.busy:
            self._abandon()
        return False

    def _abandon(self) -> None:
        self._results.forget()
        self._worker.progress.cancelled = True
        self._worker.progress, self._asked = Progress(), None
        self._waiting.stop()

    def _report(self) -> None:
        if not (self._is_shown and self._workspace.runner.running):
            self._say(f"Working it out… {self._worker.progress.share or 0:.0%}")

    def _done(self, result: Any) -> None:
        self._waiting.start() if self._results.busy else self._waiting.stop()
        if isinstance(result, InputError):
            self._say(str(result))
        else:
            self._is_shown = True
            self._say("")
            self._show(result)
