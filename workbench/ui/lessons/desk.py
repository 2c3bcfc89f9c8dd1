"""The lesson in progress. The user's own project waits aside meanwhile, with its undo steps."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from workbench.errors import InputError
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.endings import HAND_IN
from workbench.lessons.files import open_hand_in, save_hand_in
from workbench.lessons.lesson import Lesson, Step
from workbench.lessons.marking import Marker
from workbench.lessons.questions import Question
from workbench.lessons.scenes import Scenes, same_name
from workbench.project.project import Project
from workbench.ui.document import Home
from workbench.ui.files import Files, Then
from workbench.ui.jobs import Job, Progress, Steps
from workbench.ui.lessons import formulas
from workbench.ui.lessons.keeping import Keeper
from workbench.ui.workspace import Workspace


class Desk(QObject):
    arrived = Signal()
    """At a step, with its scene set."""
    changed = Signal()

    def __init__(self, workspace: Workspace, files: Files, folder: Path | None) -> None:
        super().__init__(workspace)
        self.workspace, self._files, self._keeper = workspace, files, Keeper(workspace, folder)
        self._attempt: Attempt | None = None
        self.original: Lesson | None = None
        """The instructor's copy, while it is being previewed."""
        self._file_keeper = Keeper(workspace, folder)
        """Follows the hand-in file, since after a crash a student may open either that or the lab."""
        self._kept_as = ""
        self._opened_with: object = None
        self._path: Path | None = None
        self._handed_in: object = None
        workspace.document.changed.connect(self._note_work)

    @property
    def is_open(self) -> bool:
        return self._attempt is not None

    @property
    def attempt(self) -> Attempt:
        assert self._attempt is not None
        return self._attempt

    @property
    def step(self) -> Step:
        return self.attempt.lesson.steps[self.attempt.step]

    @property
    def is_handed_in(self) -> bool:
        """Whether the answers are as they were last saved."""
        return self.attempt.answers is self._handed_in

    def begin(self, lesson: Lesson, student: str = "", *, preview: bool = False) -> None:
        """Or go on from where this student left it."""
        fresh = Attempt(lesson.for_students(), " ".join(student.split()))
        kept = None if preview else self._keeper.path(_name_of_attempt(fresh))
        self._open(lambda: _resumed(fresh, kept) if kept else fresh, None, lesson if preview else None)

    def open_hand_in(self, path: Path) -> None:
        kept = self._keeper.path(_name_of_file(path))

        def read() -> Attempt:
            saved = open_hand_in(path)
            with suppress(OSError):  # it is there only after a crash
                return _resumed(saved, kept) if kept and kept.stat().st_mtime > path.stat().st_mtime else saved
            return saved

        self._open(read, path, None)

    def _open(self, read: Callable[[], Attempt], path: Path | None, original: Lesson | None) -> None:
        def prepare() -> tuple[Attempt, Marker]:
            attempt = read()
            marker = Marker(Scenes(attempt.lesson), attempt.student)
            return _with_scene(attempt, marker, progress), marker

        def arrive(prepared: tuple[Attempt, Marker]) -> None:
            attempt, self.marker = prepared
            self._path, self.original = path, original
            self._kept_as = "" if original or (path and not attempt.lesson.is_lab) else _name_of_attempt(attempt)
            self._opened_with = attempt.answers if path else None
            kept = path and self._keeper.path(_name_of_file(path))
            is_safe = not attempt.answers or (path and not (kept and kept.exists()))
            self._handed_in = attempt.answers if is_safe else None
            self.workspace.runner.pause()
            self.workspace.document.set_aside()
            self._arrive(attempt)
            self.workspace.planning.submit(Job(_typesetting(attempt.lesson), lambda _: None))

        progress = Progress()
        # After any writing in hand, which may be of this very attempt.
        start = partial(self.workspace.work_slowly, "Open the lesson", prepare, arrive, progress=progress)
        self.close(lambda: self._files.after_saving(start))

    def turn(self, by: int) -> None:
        self.go_to(self.attempt.step + by)

    def go_to(self, step: int) -> None:
        lesson = self.attempt.lesson
        if not 0 <= step < len(lesson.steps):
            return
        if lesson.scene_step(step) == lesson.scene_step(self.attempt.step):
            self.workspace.stop_waiting()
            self._arrive(replace(self.attempt, step=step), same_scene=True)
        else:
            self._set_scene("Set the scene", lambda attempt: replace(attempt, step=step))

    def reset_step(self) -> None:
        """The scene as the lesson set it. The answers stay, and Undo brings the work back."""
        work = partial(self.marker.scenes.project, self.attempt.step, self.attempt.student, progress := Progress())

        def arrive(project: Project) -> None:
            self.workspace.runner.pause()
            self.workspace.document.open("Reset the step", project, Home(project))
            self.arrived.emit()

        self.workspace.work_slowly("Reset the step", work, arrive, progress=progress)

    def start_again(self) -> None:
        self._set_scene("Start again", lambda attempt: Attempt(attempt.lesson, attempt.student))

    def _set_scene(self, name: str, change: Callable[[Attempt], Attempt]) -> None:
        def prepare() -> None:
            if not self.is_open:  # it was closed while a file was being written
                return
            self.workspace.runner.pause()
            work = partial(_with_scene, change(self.attempt), self.marker, progress := Progress())
            self.workspace.work_slowly(name, work, arrive, progress=progress)

        def arrive(ready: Attempt) -> None:
            self.workspace.document.swapping.emit()
            now = change(self.attempt)  # a goal may have been met meanwhile
            self._arrive(now.with_bench(ready.benches[now.lesson.scene_step(now.step)]))

        self._files.before_closing(prepare)

    def _arrive(self, attempt: Attempt, *, same_scene: bool = False) -> None:
        self._attempt = attempt
        if not same_scene:
            self.workspace.document.begin_afresh(attempt.benches[attempt.lesson.scene_step(attempt.step)])
        self.workspace.lock(self.step.locks)
        self._put(self.attempt)
        self.arrived.emit()

    def give(self, question: Question, answer: Answer) -> None:
        self._put(self.attempt.with_answer(question, answer))

    def _note_work(self) -> None:
        if self._attempt and (attempt := self._attempt.with_bench(self.workspace.project)) is not self._attempt:
            self._put(attempt)

    def _put(self, attempt: Attempt) -> None:
        self._attempt = attempt
        if self._kept_as and attempt.answers is not self._opened_with:  # reading an old hand-in replaces nothing
            self._keeper.keep_soon(self._kept_as, partial(save_hand_in, attempt))
        if self._path and not self.original:
            self._file_keeper.keep_soon(_name_of_file(self._path), partial(save_hand_in, attempt))
        self.changed.emit()

    def save(self, then: Then = lambda: None) -> None:
        if self.is_open:
            self._save_to(self._path, then) if self._path else self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        name = self._path or self._files.name_for(f"{self.attempt.lesson.title} {self.attempt.student}", HAND_IN)
        chosen = partial(self._save_to, then=then)
        self._files.ask("Save your hand-in", f"Hand-ins (*{HAND_IN})", chosen, save_as=name, ending=HAND_IN)

    def _save_to(self, path: Path, then: Then) -> None:
        if not self.is_open:
            return
        attempt, marker = self.attempt, self.marker

        def saved() -> None:
            if self.is_open and self.marker is marker:
                if self._path != path:
                    self._forget_file()
                self._path, self._handed_in = path, attempt.answers
                self.changed.emit()

        self._files.write(path, partial(save_hand_in, attempt, path), saved, then, remember=True)

    def _forget_file(self) -> None:
        if self._path:
            self._file_keeper.forget(_name_of_file(self._path))

    def close(self, then: Then = lambda: None) -> None:
        """Calls `then` once the user's own project is back, or never."""

        def leave() -> None:
            if self.is_open:
                self._leave()
            then()

        def ask() -> None:
            if not self.is_open or self.original or self.is_handed_in or not (self._path or self.attempt.lesson.is_lab):
                leave()
            else:
                self._files.ask_to_save(f"Save your hand-in for “{self.attempt.lesson.title}” first?", self.save, leave)

        self._files.before_closing(ask) if self.is_open else then()

    def _leave(self) -> None:
        self.workspace.stop_waiting()
        self.workspace.runner.pause()
        self.workspace.document.swapping.emit()
        self._keeper.flush()
        self._forget_file()
        self._attempt = None
        self.workspace.lock(())
        self.workspace.document.bring_back()


def _name_of_attempt(attempt: Attempt) -> str:
    return _kept_name(f"{attempt.lesson.id} {same_name(attempt.student)}")


def _name_of_file(path: Path) -> str:
    return _kept_name(str(path.absolute()))


def _kept_name(key: str) -> str:
    return f"lesson-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:24]}{HAND_IN}"


def _resumed(fresh: Attempt, path: Path) -> Attempt:
    """If the lab has been corrected since, the answers carry over and its scenes are set anew."""
    try:
        kept = open_hand_in(path)
    except InputError:
        return fresh
    if kept.lesson.steps == fresh.lesson.steps:
        return replace(fresh, step=kept.step, answers=kept.answers, benches=kept.benches)
    return replace(fresh, answers=kept.answers) if fresh.lesson.is_lab else fresh


def _with_scene(attempt: Attempt, marker: Marker, progress: Progress) -> Attempt:
    formulas.prepare(attempt.lesson.steps[attempt.step].texts)
    if attempt.lesson.scene_step(attempt.step) in attempt.benches:
        return attempt
    return attempt.with_bench(marker.scenes.project(attempt.step, attempt.student, progress))


def _typesetting(lesson: Lesson) -> Steps:
    for step in lesson.steps:
        formulas.prepare(step.texts)
        yield None
