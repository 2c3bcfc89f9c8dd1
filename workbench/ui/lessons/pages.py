"""The panel's pages, and the ways from one to another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabWidget, QWidget

from workbench.lessons import authoring
from workbench.lessons.endings import HAND_IN, LESSON, is_hand_in
from workbench.lessons.files import open_lesson
from workbench.lessons.lesson import Lesson
from workbench.ui.files import Files, Then
from workbench.ui.jobs import Job, in_one_step
from workbench.ui.lessons import formulas, looks
from workbench.ui.lessons.desk import Desk
from workbench.ui.lessons.editor.draft import Draft
from workbench.ui.lessons.editor.page import Editor
from workbench.ui.lessons.ends import Finish, Welcome
from workbench.ui.lessons.gallery import Gallery
from workbench.ui.lessons.grades import ask_to_grade
from workbench.ui.lessons.step_page import StepPage
from workbench.ui.widgets.pages import Later
from workbench.ui.workspace import Workspace

_LABS = f"Labs (*{LESSON})"


class LessonPages(QStackedWidget):
    wanted = Signal(bool)
    """Whether the panel should be in sight."""

    def __init__(
        self, workspace: Workspace, files: Files, tabs: QTabWidget, folder: Path | None, commands: dict[str, QAction]
    ) -> None:
        super().__init__()
        self._workspace, self._files, self._tabs = workspace, files, tabs
        self.desk, self.draft = Desk(workspace, files, folder), Draft(workspace, files, folder)
        buttons = [(text, commands[text]) for text in ("Open a lab", "Make a lab", "Grade")]
        self.gallery = Gallery(self.begin, buttons, self.leave)
        self.welcome = Welcome(self.desk, self.leave)
        self.step = StepPage(self.desk, self._fill_menu, self.leave)
        ends = (commands["Report"].trigger, self.show_gallery)
        self.finish = Finish(self.desk, ends, partial(self._show, self.step), self.leave)
        self._editor = Later(partial(Editor, self.draft, tabs, self.preview, self.grade, self.leave))
        for page in (self.gallery, self.welcome, self.step, self.finish, self._editor):
            self.addWidget(page)
        self.desk.arrived.connect(self._show_step)
        self.step.finished.connect(self._sum_up)
        self.draft.opened.connect(self._show_editor)
        workspace.planning.submit(Job(in_one_step(partial(formulas.typeset, "x", False)), lambda _: None))

    @property
    def editor(self) -> Editor:
        return self._editor.made

    def _show(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        self.wanted.emit(True)

    def _show_editor(self) -> None:
        self._show(self._editor)

    def _show_step(self) -> None:
        self._show(self.step)
        QTimer.singleShot(0, self, self._look)  # once the views have caught up with the scene

    def _look(self) -> None:
        if self.desk.is_open:
            looks.show(self.desk.step.look, self._workspace, self._tabs)

    def _sum_up(self) -> None:
        self._show(self.finish)
        self.finish.sum_up()

    def close_all(self, then: Then) -> None:
        """Calls `then` once nothing would be lost, or never."""

        def close_the_draft() -> None:
            if self.draft.is_open:
                self._show_editor()
            self.draft.close(closed)

        def closed() -> None:
            self.setCurrentWidget(self.gallery)
            then()

        self.desk.close(close_the_draft)

    def leave(self) -> None:
        """A preview goes back to the editor."""
        if self.draft.is_open and self.currentWidget() is not self._editor:
            self.desk.close(self._show_editor)
        else:
            self.close_all(partial(self.wanted.emit, False))

    def show_gallery(self) -> None:
        self.close_all(partial(self._show, self.gallery))

    def turn(self, by: int) -> None:
        if self.currentWidget() is self.finish and by < 0:
            self._show(self.step)
        elif self.currentWidget() is self.step:
            self.step.go_on() if by > 0 else self.desk.turn(by)

    def begin(self, lesson: Lesson, *, preview: bool = False) -> None:
        if lesson.is_lab:
            self._show(self.welcome)
            self.welcome.offer(lesson, preview=preview)
        else:
            self.desk.begin(lesson, preview=preview)

    def preview(self) -> None:
        self.begin(self.draft.lesson, preview=True)

    def ask_to_open(self) -> None:
        self._files.ask("Open a lab or a hand-in", f"Labs and hand-ins (*{LESSON} *{HAND_IN})", self.open)

    def open(self, path: Path) -> None:
        """The instructor's copy opens in the editor."""

        def use(lesson: Lesson) -> None:
            self.draft.open(lesson, path) if lesson.shows_keys else self.begin(lesson)

        if is_hand_in(path):
            self.close_all(partial(self.desk.open_hand_in, path))
        else:
            self._read(path, use)

    def ask_to_edit(self) -> None:
        self._files.ask("Edit a lab", _LABS, lambda path: self._read(path, partial(self.draft.open, path=path)))

    def _read(self, path: Path, use: Callable[[Lesson], object]) -> None:
        def read() -> Lesson:
            lesson = open_lesson(path)
            formulas.prepare([lesson.summary])
            return lesson

        def arrive(lesson: Lesson) -> None:
            self._files.remember(path)
            self.close_all(partial(use, lesson))

        self._workspace.work_slowly(f"Open {path.name}", read, arrive)

    def make_lab(self) -> None:
        def begin() -> None:
            look = looks.captured(self._workspace, self._tabs)
            self.draft.open(authoring.new_lab(self._workspace.project, look), None)

        self.close_all(begin)

    def grade(self) -> None:
        if self.draft.is_open:
            self.grade_by(self.draft.lesson)
        else:
            self._files.ask("Choose your own copy of the lab", _LABS, self.grade_by)

    def grade_by(self, lab: Lesson | Path) -> None:
        ask_to_grade(self._workspace, self._files, self, lab)

    def save(self) -> bool:
        """Says whether there was anything here to save."""
        if self.draft.is_open:
            self.draft.save()
        elif self.desk.is_open:
            self.desk.save()
        return self.draft.is_open or self.desk.is_open

    def save_as(self) -> bool:
        """Says whether a lab is being done."""
        if is_in_a_lab := self.desk.is_open and self.desk.attempt.lesson.is_lab:
            self.desk.save_as()
        return is_in_a_lab

    def _fill_menu(self, menu: QMenu) -> None:
        lesson = self.desk.attempt.lesson
        menu.addAction("Save the &hand-in…", self.desk.save_as)
        menu.addAction("Start &again…", self._ask_to_start_again)
        if not (self.desk.original or lesson.is_lab):
            as_lab = partial(self.draft.open, authoring.copy_of(lesson), None)
            menu.addAction("Make a &lab from this lesson", partial(self.close_all, as_lab))

    def _ask_to_start_again(self) -> None:
        question = "Starting again clears your answers. Save them as a hand-in first?"
        if self.desk.is_handed_in:
            self.desk.start_again()
        else:
            self._files.ask_to_save(question, self.desk.save_as, self.desk.start_again)
