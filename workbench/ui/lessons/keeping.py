"""Keeps a lesson's progress, or a lab being made, through a crash or a change of mind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from workbench.errors import InputError
from workbench.ui.jobs import Job, in_one_step
from workbench.ui.workspace import Workspace

_SECONDS, _SECONDS_WHILE_TRAINING = 2, 15


class Keeper(QObject):
    def __init__(self, workspace: Workspace, folder: Path | None) -> None:
        super().__init__(workspace)
        self._workspace, self._folder = workspace, folder
        self._write: Callable[[], object] | None = None
        self._has_warned = False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.flush)

    def path(self, name: str) -> Path | None:
        return self._folder and self._folder / name

    def keep_soon(self, name: str, write: Callable[[Path], object]) -> None:
        """In place of whatever was waiting to be written."""
        if path := self.path(name):
            self._write = partial(write, path)
            if not self._due.isActive():
                self._due.start(1000 * (_SECONDS_WHILE_TRAINING if self._workspace.runner.running else _SECONDS))

    def forget(self, name: str) -> None:
        self.keep_soon(name, partial(Path.unlink, missing_ok=True))
        self.flush()

    def flush(self) -> None:
        self._due.stop()
        write, self._write = self._write, None
        if write:
            self._workspace.saving.submit(Job(in_one_step(write), lambda _: None, self._warn))

    def _warn(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError):
            raise error
        if not self._has_warned:
            self._has_warned = True
            self._workspace.refused.emit(f"Autosave is not working, so save your work yourself. {error}")
