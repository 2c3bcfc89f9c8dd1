"""Taking every view back to an earlier epoch, as fast as the pointer moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from workbench.learning.rewinding import rewound
from workbench.learning.trainer import Run
from workbench.project.project import Project
from workbench.project.time_travel import back_at
from workbench.ui.document import Document
from workbench.ui.jobs import Progress
from workbench.ui.runner import Runner


class Rewinder:
    def __init__(self, document: Document, runner: Runner, work_slowly: Callable[..., Any]) -> None:
        self._document, self._runner, self._work_slowly = document, runner, work_slowly
        self._wanted: tuple[int, object] | None = None
        self._in_hand: Progress | None = None
        self._gesture = object()

    def go_to(self, epoch: float) -> None:
        """Past the run's end means its end. Of the calls made while one is in hand, only the last counts."""
        if self._document.project.run:
            self._runner.pause()
            self._wanted = round(epoch), self._gesture
            self._go_on()

    def let_go(self) -> None:
        """The next rewinding is another step to undo."""
        self._gesture = object()

    def _go_on(self) -> None:
        project = self._document.project
        if self._wanted is None or project.run is None or (self._in_hand and not self._in_hand.cancelled):
            return
        (epoch, gesture), self._wanted, self._in_hand = self._wanted, None, Progress()
        work = partial(rewound, project.run, project.targets, project.settings, epoch, self._in_hand)
        self._work_slowly("Rewind", work, partial(self._arrive, project, gesture), progress=self._in_hand)

    def _arrive(self, asked_of: Project, gesture: object, run: Run) -> None:
        self._in_hand = None
        if self._document.project is asked_of and not self._runner.running:
            self._document.edit("Rewind", partial(back_at, run=run), gesture)
        self._go_on()
