"""When an autosave is due, and what is said if it fails. Projects, lessons and labs all go by it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from workbench.errors import InputError
from workbench.ui.jobs import Job, in_one_step
from workbench.ui.workspace import Workspace

_SECONDS_AFTER_EDIT, _SECONDS_WHILE_TRAINING = 2, 15


class AutosaveTimer(QTimer):
    def __init__(self, workspace: Workspace, due: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent, singleShot=True)
        self._workspace, self._has_warned = workspace, False
        self.timeout.connect(due)

    @property
    def usual_seconds(self) -> int:
        return _SECONDS_WHILE_TRAINING if self._workspace.runner.running else _SECONDS_AFTER_EDIT

    def write(self, work: Callable[[], object], done: Callable[[Any], None] = lambda _: None) -> None:
        """In turn with the user's own saves. Only the first failure is reported."""
        self._workspace.saving.submit(Job(in_one_step(work), done, self._warn))

    def _warn(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError):
            raise error
        if not self._has_warned:
            self._has_warned = True
            self._workspace.refused.emit(f"Autosave is not working, so save your work yourself. {error}")
