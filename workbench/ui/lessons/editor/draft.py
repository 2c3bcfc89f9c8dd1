"""The lab being made: its edits and the way back from them, and its files."""

import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from workbench.errors import InputError
from workbench.lessons import authoring
from workbench.lessons.endings import DRAFTS, LESSON
from workbench.lessons.files import open_lesson, save_lesson
from workbench.lessons.lesson import Lesson
from workbench.ui.files import Files, Then
from workbench.ui.lessons.keeping import Keeper
from workbench.ui.preferences import lock_beside
from workbench.ui.workspace import Workspace

_KINDS = f"Labs (*{LESSON})"


class Draft(QObject):
    opened = Signal()
    rearranged = Signal()
    """More has changed than what a field itself shows."""
    changed = Signal()
    refused = Signal(object)

    def __init__(self, workspace: Workspace, files: Files, folder: Path | None) -> None:
        super().__init__(workspace)
        self.workspace, self.files, self._folder, self._keeper = workspace, files, folder, Keeper(workspace, folder)
        self._states: list[tuple[Lesson, int]] = []
        self._saved: Lesson | None = None
        self._path: Path | None = None
        self._typing: object = None
        self._kept_as = DRAFTS.replace("*", uuid.uuid4().hex)
        self._lock: QLockFile | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._states)

    @property
    def lesson(self) -> Lesson:
        return self._states[-1][0]

    @property
    def at(self) -> int:
        """The step being edited."""
        return self._states[-1][1]

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    @property
    def is_saved(self) -> bool:
        return self.lesson is self._saved

    def open(self, lesson: Lesson, path: Path | None, *, recovered: bool = False) -> None:
        if not lesson.has_keys:
            self.workspace.refused.emit("That is the students' copy, which has no answers. Edit your own copy.")
            return
        self._states, self._saved, self._path = [(lesson, 0)], None if recovered else lesson, path
        self._lock = self._lock or _lock_on(self._keeper.path(self._kept_as))
        self.opened.emit()
        self.rearranged.emit()

    def recover(self) -> None:
        """An autosave whose lock is free has lost its window."""
        for path in self._folder.glob(DRAFTS) if self._folder else ():
            if lock := _lock_on(path):
                self._kept_as, self._lock = path.name, lock
                self.workspace.work_slowly("Recover a lab", partial(open_lesson, path), self._recovered)
                return

    def _recovered(self, lesson: Lesson) -> None:
        self.open(lesson, None, recovered=True)
        self.workspace.say("This lab was not saved when Neural Workbench closed, and has been recovered.")

    def edit(self, change: Callable[[Lesson], Lesson], at: int | None = None, typing: object = None) -> bool:
        """A run of changes from one field, which is named by `typing`, undoes as one."""
        try:
            state = change(self.lesson), self.at if at is None else at
        except InputError as error:
            self.refused.emit(str(error))
            return False
        goes_on = typing is not None and typing == self._typing
        self._states, self._typing = [*self._states[-200 : -1 if goes_on else None], state], typing
        self._announce(rearranged=typing is None)
        return True

    def go_to(self, at: int) -> None:
        self._states[-1], self._typing = (self.lesson, at), None
        self.rearranged.emit()

    def undo(self) -> None:
        if self.can_undo:
            self._states.pop()
            self._typing = None
            self._announce(rearranged=True)

    def _announce(self, *, rearranged: bool) -> None:
        self._keeper.keep_soon(self._kept_as, partial(save_lesson, self.lesson))
        self.changed.emit()
        if rearranged:
            self.rearranged.emit()

    def save(self, then: Then = lambda: None) -> None:
        if self.is_open:
            self._save_to(self._path, then) if self._path else self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        name = self._path or self.files.name_for(f"{self.lesson.title} (with answers)", LESSON)
        self.files.ask("Save your own copy", _KINDS, partial(self._save_to, then=then), save_as=name, ending=LESSON)

    def _save_to(self, path: Path, then: Then) -> None:
        if not self.is_open:
            return
        lesson = self.lesson

        def saved() -> None:
            if self.is_open and self.lesson.id == lesson.id:
                self._saved, self._path = lesson, path
                if self.is_saved:
                    self._keeper.forget(self._kept_as)
                self.changed.emit()

        self.files.write(path, partial(save_lesson, lesson, path), saved, then, remember=True)

    def hand_out(self) -> None:
        """The instructor's copy is saved first, since grading needs it."""
        lab = self.lesson  # the editor may have been closed by the time that is done

        def write(path: Path) -> None:
            if self._path and path.resolve() == self._path.resolve():
                self.refused.emit("That is your own copy, which has the answers. Choose another name.")
            else:
                self.files.write(path, partial(save_lesson, lab.for_students(), path), self.changed.emit)

        def ask() -> None:
            name = self.files.name_for(lab.title, LESSON)
            self.files.ask("Save the students' copy", _KINDS, write, save_as=name, ending=LESSON)

        if blank := authoring.unfinished(self.lesson):
            self.refused.emit(blank)
        else:
            ask() if self.is_saved and self._path else self.save(ask)

    def close(self, then: Then) -> None:
        def leave() -> None:
            self._states, self._typing = [], None
            self._keeper.forget(self._kept_as)
            then()

        if not self.is_open:
            then()
        elif self.is_saved:
            leave()
        else:
            self.files.ask_to_save(f"Save the lab “{self.lesson.title}” first?", self.save, leave)


def _lock_on(path: Path | None) -> QLockFile | None:
    return lock if path and (lock := lock_beside(path)).tryLock(0) else None
