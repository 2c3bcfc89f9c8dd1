"""The one search in hand. Its results go into the project as they come, so saving and undo need not know of it."""

import threading
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from workbench import experiments
from workbench.experiments import Experiment
from workbench.experiments.telling import describe_progress
from workbench.project.project import Project
from workbench.ui.jobs import Job, Steps
from workbench.ui.workspace import Workspace

_LOOK_MS = 100
_NOTE_MS = 2000
"""Every view redraws when the project is another, so it is told less often than the Experiments tab."""


def kept_as(project: Project, experiment: Experiment) -> Experiment | None:
    return next((one for one in project.notebook.experiments if one.identity is experiment.identity), None)


class Search(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.latest: Experiment | None = None
        """Until the project has the last of it."""
        self._noted: Experiment | None = None
        self._job: Job | None = None
        self._cancel = threading.Event()
        self._looking, self._noting = QTimer(self, interval=_LOOK_MS), QTimer(self, interval=_NOTE_MS)
        self._looking.timeout.connect(self._look)
        self._noting.timeout.connect(self._note_if_free)
        self.changed.connect(self._tell)
        workspace.document.swapping.connect(self._note)
        workspace.document.edited.connect(self._follow_edit)

    @property
    def running(self) -> bool:
        return self.latest is not None

    def is_on(self, experiment: Experiment) -> bool:
        return self.latest is not None and self.latest.identity is experiment.identity

    def start(self, experiment: Experiment) -> None:
        """One that was stopped does the rest of its runs."""
        if self.running:
            return
        self.latest = self._noted = experiment
        self._cancel = threading.Event()
        self._workspace.document.note(partial(experiments.with_experiment, experiment=experiment))
        self._workspace.engine.prepare()
        self._job = self._workspace.searching.submit(Job(self._run(experiment, self._cancel), self._end, self._fail))
        self._looking.start()
        self._noting.start()
        self.changed.emit()

    def cancel(self) -> None:
        self._cancel.set()

    def _run(self, experiment: Experiment, cancel: threading.Event) -> Steps:
        """On the worker. Compiling here would hold the interpreter, so it waits for the engine."""
        while not self._workspace.engine.ready:
            if cancel.wait(0.05):
                return experiment
            yield None
        results = experiments.run(experiment, cancel=cancel)
        try:
            for experiment in results:
                yield experiment
        finally:
            results.close()
        return experiment

    def _tell(self) -> None:
        said = f"Experiment: {describe_progress(self.latest, running=True).lower()}" if self.latest else ""
        self._workspace.searched.emit(said)

    def _look(self) -> None:
        if self._job is None:
            self._note_if_free()
        elif self._job.mailbox:
            self.latest = self._job.mailbox.pop()
            self.changed.emit()

    def _note_if_free(self) -> None:
        """Slow work, such as rewinding, is dropped if the project is another by the time that it is done."""
        if self._workspace.waiting_for:
            return
        self._note()
        if self._job is None and (ended := self.latest):
            self._let_go()
            if len(ended.finished) == 0:
                self._workspace.document.note(partial(experiments.without_experiment, experiment=ended))
            elif not self._workspace.runner.running:
                self._workspace.say(f"Experiment: {describe_progress(ended, running=False).lower()}.")

    def _note(self) -> None:
        latest = self.latest
        if latest and latest is not self._noted and (kept := kept_as(self._workspace.project, latest)):
            self._noted, named = latest, replace(latest, name=kept.name)
            self._workspace.document.note(partial(experiments.with_experiment, experiment=named))

    def _follow_edit(self) -> None:
        """It was removed, or another project was opened. What it had found went with the step that undoes that."""
        if self.latest and kept_as(self._workspace.project, self.latest) is None:
            self._let_go()

    def _end(self, experiment: Experiment) -> None:
        self.latest, self._job = experiment, None
        self._note_if_free()

    def _fail(self, error: Exception) -> None:
        self._look()
        self._job = None
        self._note_if_free()
        self._workspace.refuse(error)

    def _let_go(self) -> None:
        self.cancel()
        if self._job:
            self._job.cancel()
        self.latest = self._noted = self._job = None
        self._looking.stop()
        self._noting.stop()
        self.changed.emit()
