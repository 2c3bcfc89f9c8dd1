"""Keeps a lesson's progress, or a lab being made, through a crash or a change of mind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from workbench.ui.autosave import AutosaveTimer
from workbench.ui.workspace import Workspace


class Keeper(QObject):
    def __init__(self, workspace: Workspace, folder: Path | None) -> None:
        super().__init__(workspace)
        self._folder = folder
        self._write: Callable[[], object] | None = None
        self._due = AutosaveTimer(workspace, self.flush, self)

    def path(self, name: str) -> Path | None:
        return self._folder and self._folder / name

    def keep_soon(self, name: str, write: Callable[[Path], object]) -> None:
        """In place of whatever was waiting to be written."""
        if path := self.path(name):
            self._write = partial(write, path)
            if not self._due.isActive():
                self._due.start(1000 * self._due.usual_seconds)

    def forget(self, name: str) -> None:
        self.keep_soon(name, partial(Path.unlink, missing_ok=True))
        self.flush()

    def flush(self) -> None:
        self._due.stop()
        write, self._write = self._write, None
        if write:
            self._due.write(write)
