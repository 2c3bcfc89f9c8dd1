"""Autosave, and the offer to recover what a crashed window left.

Each window has its own file and holds a lock beside it, so a file whose lock is free has lost its window.
"""

import json
import time
import uuid
from contextlib import suppress
from pathlib import Path

from workbench.formats.project_file import ENDING, open_project, save_project
from workbench.project.project import Project
from workbench.ui.autosave import AutosaveTimer
from workbench.ui.document import Home
from workbench.ui.files import Files
from workbench.ui.preferences import lock_beside
from workbench.ui.widgets.controls import Button
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace


class _Slot:
    """One window's autosave: the project, a note of where it belongs, and the lock."""

    def __init__(self, project: Path) -> None:
        self.project, self.note = project, project.with_suffix(".json")
        self.lock = lock_beside(project)

    def write(self, project: Project, home: Home) -> None:
        save_project(project, self.project)
        self.note.write_text(json.dumps([home.title(project), home.path and str(home.path), home.written_ns]), "utf-8")

    def read_note(self) -> tuple[str, Home]:
        try:
            title, path, written_ns = json.loads(self.note.read_bytes())
            return str(title), Home(None, path and Path(path), written_ns)
        except OSError, ValueError, TypeError:
            return "a project", Home(None)

    def empty(self) -> None:
        for path in (self.project, self.note):
            with suppress(OSError):
                path.unlink()


class Recovery(Notice):
    def __init__(self, workspace: Workspace, files: Files, folder: Path | None) -> None:
        self.recover, self.discard = Button("Recover", role="framed"), Button("Discard", role="framed")
        super().__init__("note", self.recover, self.discard, closable=True)
        self.recover.clicked.connect(self._recover)
        self.discard.clicked.connect(self._drop_orphan)
        self._workspace, self._files, self._folder = workspace, files, folder
        self._own = _Slot(folder / f"autosave-{uuid.uuid4().hex}{ENDING}") if folder else None
        self._orphan: _Slot | None = None
        self._kept: Project | None = None
        self._seconds_taken = 0.0
        self._due = AutosaveTimer(workspace, self.autosave, self)
        if self._own and self._own.lock.tryLock(0):
            workspace.changed.connect(self._plan)
            self._offer_next()

    def _plan(self) -> None:
        wanted, _ = self._workspace.document.at_risk or (None, None)
        if wanted is not self._kept:
            wait = round(1000 * max(self._due.usual_seconds, 20 * self._seconds_taken)) if wanted else 0
            if not self._due.isActive() or self._due.remainingTime() > wait:
                self._due.start(wait)

    def autosave(self) -> None:
        if (slot := self._own) is None:
            return
        work = self._workspace.document.at_risk

        def write() -> float:
            began = time.perf_counter()
            slot.write(*work) if work else slot.empty()
            return time.perf_counter() - began

        self._kept = work[0] if work else None
        self._due.write(write, self._note_time)

    def _note_time(self, seconds: float) -> None:
        self._seconds_taken = seconds

    def finish(self) -> None:
        """The window closed in good order, and its workers have stopped."""
        self._due.stop()
        if self._own:
            self._own.empty()
        for slot in filter(None, (self._own, self._orphan)):
            slot.lock.unlock()
        self._own = None

    def _offer_next(self) -> None:
        assert self._folder is not None
        slots = map(_Slot, self._folder.glob(f"autosave-*{ENDING}"))
        self._orphan = next((slot for slot in slots if slot.lock.tryLock(0)), None)
        if self._orphan is None:
            self.clear()
        else:
            title, _ = self._orphan.read_note()
            self.say(f"Neural Workbench closed without saving your work on “{title}”.")

    def _recover(self) -> None:
        if (orphan := self._orphan) is not None:
            read = lambda: (open_project(orphan.project), orphan.read_note()[1])  # noqa: E731
            self._files.replace_project("Recover", read, self._take_over)

    def _take_over(self) -> None:
        """The orphan's file goes only once this window's own autosave is written."""
        orphan, own = self._orphan, self._own
        if orphan and own:
            with suppress(OSError):
                orphan.project.replace(own.project)
                orphan.note.replace(own.note)
            orphan.lock.unlock()
            self._kept = self._workspace.project
            self._offer_next()

    def _drop_orphan(self) -> None:
        if self._orphan:
            self._orphan.empty()
            self._orphan.lock.unlock()
            self._offer_next()
