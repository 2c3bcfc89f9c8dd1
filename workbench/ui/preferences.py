"""What is remembered between launches. Without a folder to write in, nothing is."""

import os
from pathlib import Path
from typing import Any

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile, QSettings

from workbench.folders import writable_folder

_MOST_RECENT = 8


def own_folder() -> Path | None:
    usual = os.environ.get("NEURAL_WORKBENCH_STATE") or user_state_path("neural-workbench", appauthor=False)
    return writable_folder(Path(usual), "state")


def lock_beside(autosave: Path) -> QLockFile:
    """A window holds it for as long as the autosave is its own."""
    lock = QLockFile(str(autosave.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its process's death frees it, never its age
    return lock


class Preferences:
    def __init__(self, folder: Path | None) -> None:
        self._file = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat) if folder else None
        self._for_now: dict[str, Any] = {}

    def get(self, name: str, default: Any) -> Any:
        """A stored value of another type than the default is ignored."""
        if self._file is None:
            return self._for_now.get(name, default)
        self._file.sync()  # another window may have written
        value = self._file.value(name, default)
        value = (
            [value] if isinstance(default, list) and isinstance(value, str) else value
        )  # as INI stores a list of one
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: Any) -> None:
        self._for_now[name] = value
        if self._file is not None:
            self._file.setValue(name, value)
            self._file.sync()

    @property
    def recent_files(self) -> list[Path]:
        return [Path(name) for name in self.get("recent", [])]

    def note_file(self, path: Path) -> None:
        others = [one for one in self.recent_files if one != path]
        self.set("recent", [str(one) for one in (path, *others)][:_MOST_RECENT])
