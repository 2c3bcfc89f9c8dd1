"""The line at the bottom, which says how things stand and what to do next."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from workbench.data.dataset import Part
from workbench.project.wording import count, why_stopped
from workbench.ui.widgets.controls import Button, ShortLabel, label, row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Status(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("status")
        self.setFixedHeight(30)
        self.message = ShortLabel()
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName("Working")
        self.progress.setFixedWidth(120)
        self.cancel = Button("Cancel", clicked=workspace.stop_waiting, role="quiet")
        self.undo = Button("Undo", clicked=workspace.document.undoing.undo, role="link")
        self.search = label(role="caption")
        workspace.searched.connect(self.search.setText)
        layout = row(self.progress, self.undo, self.message, self.cancel, self.search, margins=(14, 1, 10, 0))
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._look_again = QTimer(self, singleShot=True, interval=100)
        self._look_again.timeout.connect(self.refresh)

    @property
    def _waiting(self) -> bool:
        """Work that is over in a blink is not announced."""
        return bool(self.workspace.waiting_for) and time.perf_counter() - self.workspace.progress.began > 0.15

    def refresh(self) -> None:
        self.message.set_text(self._sentence())
        self.progress.setVisible(self._waiting or self.workspace.engine.compiling)
        self.undo.setVisible(self.workspace.news_is_undoable and not self._waiting)
        self.cancel.setVisible(self._waiting)
        share = self.workspace.progress.share if self.workspace.waiting_for else None
        self.progress.setMaximum(0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
        if self.workspace.waiting_for:
            self._look_again.start()

    def _sentence(self) -> str:
        workspace = self.workspace
        project, running = workspace.project, workspace.runner.running
        if self._waiting:
            return f"Working: {workspace.waiting_for[0].lower()}{workspace.waiting_for[1:]}…"
        if workspace.news:
            return workspace.news
        if workspace.engine.compiling:
            then = "Training will start by itself." if running else "You can set things up meanwhile."
            return f"Compiling the engine for this machine. This happens once, and takes about 20 seconds. {then}"
        rows = count(len(project.samples.rows(Part.TRAIN)), "sample")
        if running:
            return f"Training on {rows}, for up to {count(project.settings.epochs, 'epoch')}."
        if reason := workspace.why_locked("training"):
            return reason
        if project.run is None:
            return f"Ready to train on {rows}. Press Train, or Space."
        if ahead := project.run.ahead:
            edited = "" if project.run.timeline.exact else ", the nearest that was stored before an edit"
            return (
                f"Rewound to epoch {project.run.epoch:,} of {ahead.epoch:,}{edited}. Press Train to branch from here."
            )
        if project.stopped == "diverged":
            return f"Diverged in epoch {project.run.epoch + 1:,}. The MSE plot says what to try."
        if project.stopped:
            then = "go on for as long again" if project.stopped == "epochs" else "run it again"
            return f"{why_stopped(project)} Press Train to {then}."
        within = f" and {count(project.run.learnt, 'sample')}" if project.run.learnt else ""
        return f"Paused after {count(project.run.epoch, 'epoch')}{within}."
