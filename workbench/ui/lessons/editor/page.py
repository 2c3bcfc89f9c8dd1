"""The form for a lab and for one of its steps. The rest of the window stays the instructor's own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QMenu, QTabWidget, QWidget

from workbench.lessons import authoring
from workbench.lessons.lesson import Lesson, Look
from workbench.lessons.locks import LOCKS, Lock
from workbench.lessons.scenes import Scenes, can_vary
from workbench.project.project import Project
from workbench.ui.document import Home
from workbench.ui.lessons import looks
from workbench.ui.lessons.editor.draft import Draft
from workbench.ui.lessons.editor.fields import captioned, line, lines, one_of, switch
from workbench.ui.lessons.editor.question_form import KINDS, QuestionForm
from workbench.ui.lessons.parts import Body, header, page_of
from workbench.ui.widgets.controls import STRETCH, Button, MenuButton, ShortLabel, divider, label, row, tip
from workbench.ui.widgets.notice import Notice

_TEXT_HINT = "What to look at, and what to do. You can write **bold**, lists with -, and LaTeX such as $w_0$."


class Editor(QWidget):
    def __init__(
        self,
        draft: Draft,
        tabs: QTabWidget,
        preview: Callable[[], object],
        grade: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        super().__init__()
        self._draft, self._tabs, self._grade = draft, tabs, grade
        self.title, self.body, self.refusal = ShortLabel("title"), Body(), Notice("error", closable=True)
        self.undo = Button("Undo the last change to the lab", "restart", draft.undo, "small")
        self.more = MenuButton("Lab", self._fill_menu)
        self.preview = Button("Preview", clicked=preview, role="framed")
        self.save = Button("Save", clicked=draft.save, role="framed")
        self.save.setToolTip(tip("Your own copy, with the answers. You will need it for grading."))
        self.hand_out = Button("Hand out…", clicked=draft.hand_out, role="action")
        self.hand_out.setToolTip(tip("Save the students' copy, which has no answers to marked questions."))
        foot = row(self.preview, self.save, STRETCH, self.hand_out, gap=6)
        self.setLayout(page_of(header(self.title, self.undo, self.more, close=close), self.body, self.refusal, foot))
        self._shown: tuple[str, int] | None = None
        draft.refused.connect(self.refusal.say)
        draft.changed.connect(self._follow)
        draft.rearranged.connect(self._make_form)
        draft.workspace.document.changed.connect(self.clearFocus)  # Undo is then the project's again
        self._make_form()

    def event(self, event: QEvent) -> bool:
        """While the focus is here, Undo is the lab's."""
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if not (is_undo and self._draft.can_undo):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self._draft.undo()
        event.accept()
        return True

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction("Save your copy &as…", self._draft.save_as)
        menu.addAction("&Grade hand-ins…", self._grade)

    def _follow(self) -> None:
        self.refusal.clear()
        self.title.set_text("• " * (not self._draft.is_saved) + "Your copy, with answers")
        self.undo.setVisible(self._draft.can_undo)

    def _make_form(self) -> None:
        if not self._draft.is_open:
            return
        self.setFocus()  # the field that had it is about to go
        lab, at = self._draft.lesson, self._draft.at
        step, scrolled = lab.steps[at], self.body.verticalScrollBar().value() if self._shown == (lab.id, at) else 0
        self._shown, self.forms = (
            (lab.id, at),
            [QuestionForm(self._draft, index) for index in range(len(step.questions))],
        )
        self.add_question = MenuButton("Add a question", self._offer_questions, "plus", "framed")
        hints = lambda text: self._change_step(hints=[one for one in text.splitlines() if one.strip()])  # noqa: E731
        self.body.show_only(
            *self._lab_fields(lab),
            divider(None, 1),
            self._step_bar(lab, at),
            line("Step title", step.title, self._retitle, "The step's title"),
            lines("Step text", step.text, lambda text: self._change_step(text=text), 96, _TEXT_HINT),
            *self._scene_fields(lab, at),
            *self.forms,
            row(self.add_question, STRETCH),
            captioned(lines("Hints", "\n".join(step.hints), hints, 54, "One on each line")),
            gap=6,
        )
        QTimer.singleShot(0, self, partial(self.body.verticalScrollBar().setValue, scrolled))
        self._follow()

    def _change(self, **changes: Any) -> None:
        self._draft.edit(partial(authoring.changed, **changes), typing=tuple(changes))

    def _change_step(self, **changes: Any) -> None:
        self._draft.edit(partial(authoring.with_step, at=self._draft.at, **changes), typing=("step", *changes))

    def _retitle(self, title: str) -> None:
        self._change_step(title=title)
        self.steps.setItemText(self._draft.at, self._draft.lesson.steps[self._draft.at].listed_as(self._draft.at))

    def _lab_fields(self, lab: Lesson) -> list[QWidget | QLayout]:
        vary = lambda on: self._draft.edit(partial(authoring.changed, varies=on))  # noqa: E731
        hint = "The student's name or number changes the seed of each scene that has random starting weights."
        return [
            line("Lab title", lab.title, lambda text: self._change(title=text), "The lab's title"),
            lines("Summary", lab.summary, lambda text: self._change(summary=text), 38, "What students read first"),
            switch("Other starting weights for each student", lab.varies, vary, hint),
        ]

    def _step_bar(self, lab: Lesson, at: int) -> QLayout:
        titles = {index: step.listed_as(index) for index, step in enumerate(lab.steps)}
        self.steps = one_of("Step", titles, at, self._draft.go_to)
        self.add_step = Button("Capture", "plus", partial(self._capture, authoring.with_new_step, at + 1), "framed")
        self.add_step.setToolTip(tip("Add a step that begins with the window as it is now."))
        self.step_menu = MenuButton("Arrange", self._fill_step_menu)
        layout = row(self.steps, self.step_menu, self.add_step, gap=4)
        layout.setStretch(0, 1)
        return layout

    def _fill_step_menu(self, menu: QMenu) -> None:
        draft, at, last = self._draft, self._draft.at, len(self._draft.lesson.steps) - 1
        for text, to in (("Move it &earlier", at - 1), ("Move it &later", at + 1)):
            if 0 <= to <= last:
                menu.addAction(text, partial(draft.edit, partial(authoring.with_step_moved, at=at, to=to), to))
        menu.addAction(
            "&Delete it", partial(draft.edit, partial(authoring.without_step, at=at), max(0, min(at, last - 1)))
        )

    def _scene_fields(self, lab: Lesson, at: int) -> list[QWidget | QLayout]:
        step = lab.steps[at]
        self.locks = MenuButton(_locks_text(step.locks), self._offer_locks, role="quiet")
        self.again = Button("Capture again", clicked=partial(self._capture, authoring.with_scene, at), role="quiet")
        self.again.setToolTip(tip("Let this step begin with the window as it is now."))
        self.show_scene = Button("Show it", clicked=self._show_scene, role="quiet")
        self.show_scene.setToolTip(tip("Open this step's data and network in the window."))
        parts: list[QWidget | QLayout] = [label(_describe(lab, at), "caption", wrap=True)]
        if left_open := authoring.ways_round(lab, at):
            warning = f"⚠ Another step on this work does not lock {', '.join(LOCKS[lock] for lock in left_open)}."
            parts.append(label(f"{warning} Students can go there and come back.", "caption", wrap=True))
        if at:
            parts.append(switch("Goes on from the step before", step.scene is None, self._go_on_from_before))
        return [*parts, row(self.again, self.show_scene, STRETCH, self.locks, gap=0)]

    def _capture(self, edit: Callable[[Lesson, int, Project, Look], Lesson], at: int) -> None:
        workspace = self._draft.workspace
        self._draft.edit(lambda lab: edit(lab, at, workspace.project, looks.captured(workspace, self._tabs)), at)

    def _go_on_from_before(self, on: bool) -> None:
        if on:
            self._draft.edit(partial(authoring.going_on, at=self._draft.at))
        else:
            self._capture(authoring.with_scene, self._draft.at)

    def _show_scene(self) -> None:
        lab, at, workspace = self._draft.lesson, self._draft.at, self._draft.workspace
        scenes = Scenes(authoring.changed(lab, varies=False))
        look = partial(QTimer.singleShot, 0, self, partial(looks.show, lab.steps[at].look, workspace, self._tabs))
        self._draft.files.replace_project("Show the scene", lambda: ((one := scenes.project(at, "")), Home(one)), look)

    def _offer_locks(self, menu: QMenu) -> None:
        for lock, words in LOCKS.items():
            entry = menu.addAction(words.capitalize(), partial(self._toggle_lock, lock))
            entry.setCheckable(True)
            entry.setChecked(lock in self._draft.lesson.steps[self._draft.at].locks)

    def _toggle_lock(self, toggled: Lock) -> None:
        held = set(self._draft.lesson.steps[self._draft.at].locks) ^ {toggled}
        self._draft.edit(
            partial(authoring.with_step, at=self._draft.at, locks=[lock for lock in LOCKS if lock in held])
        )

    def _offer_questions(self, menu: QMenu) -> None:
        for kind, words in KINDS.items():
            menu.addAction(words, partial(self._add_question, kind))

    def _add_question(self, kind: str) -> None:
        regression = not self._draft.workspace.project.dataset.classes
        if self._draft.edit(partial(authoring.with_new_question, at=self._draft.at, kind=kind, regression=regression)):
            form = self.forms[-1]
            form.prompt.setFocus()
            QTimer.singleShot(0, form, partial(self.body.bring_into_view, form))


def _locks_text(locks: tuple[Lock, ...]) -> str:
    return f"Locks ({len(locks)})" if locks else "Locks"


def _describe(lab: Lesson, at: int) -> str:
    step = lab.steps[at]
    where = f" Shows {' › '.join([step.look.tab, *step.look.pages])}." if step.look.tab else ""
    locks = f" Locks {', '.join(LOCKS[lock] for lock in step.locks)}." if step.locks else ""
    if step.scene is None:
        return f"Begins with the student's own work.{where}{locks}"
    if not step.scene.project:
        return f"Begins with {step.scene.data or 'a worked example'}.{where}{locks}"
    project: Project = lab.projects[step.scene.project]
    trained = f", trained to epoch {project.run.epoch:,}" if project.run else ""
    fixed = " Its weights are not random, so every student gets the same." * (lab.varies and not can_vary(project))
    return f"Begins with {project.dataset.name} and a {project.network.shape} network{trained}.{fixed}{where}{locks}"
