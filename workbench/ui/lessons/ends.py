"""The pages before a lab's first step, and after any lesson's last."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from workbench.lessons.files import built_in
from workbench.lessons.grading import graded, out_of
from workbench.lessons.lesson import Lesson
from workbench.lessons.scenes import Scenes
from workbench.project.wording import count
from workbench.ui.jobs import Newest
from workbench.ui.lessons.desk import Desk
from workbench.ui.lessons.parts import Body, header, page_of
from workbench.ui.lessons.prose import Prose
from workbench.ui.widgets.controls import STRETCH, Button, ShortLabel, column, label, menu_text, row
from workbench.ui.widgets.notice import Notice


class Welcome(QWidget):
    def __init__(self, desk: Desk, close: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._body, self._begin = desk, Body(), desk.begin
        self.setLayout(page_of(header(label("Lab", "caption"), close=close), self._body))

    def offer(self, lab: Lesson, *, preview: bool) -> None:
        self._begin = partial(self._desk.begin, lab, preview=preview)
        self.name, self._refusal = QLineEdit(maxLength=80), Notice("error")
        self.name.setAccessibleName("Your name or student number")
        self.name.returnPressed.connect(self._start)
        self.start = Button("Start", clicked=self._start, role="action")
        marks = sum(one.question.marks for one in lab.asked())
        size = count(len(lab.steps), "step") + f" · {marks:g} mark{'s' * (marks != 1)}" * bool(marks)
        varies = " It also decides your starting weights, so type it the same way each time." * lab.varies
        self._body.show_only(
            label(lab.title, "heading", wrap=True),
            label(size, "caption"),
            Prose(lab.summary),
            6,
            label("Your name or student number", "title"),
            self.name,
            label(f"It goes on your hand-in.{varies}", "caption", wrap=True),
            self._refusal,
            row(STRETCH, self.start),
        )
        self.name.setFocus()

    def _start(self) -> None:
        if self.name.text().strip():
            self._begin(self.name.text())  # type: ignore[arg-type]
        else:
            self._refusal.say("Type your name or number first.")


class Finish(QWidget):
    def __init__(
        self,
        desk: Desk,
        commands: Sequence[Callable[[], object]],
        back: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        super().__init__()
        self._desk, self._body, self._title = desk, Body(), ShortLabel("caption")
        self._report, self._gallery = commands
        self._marking = Newest(desk.workspace.scoring, self._show_marks, self)
        self.back = Button("Back", clicked=back, role="framed")
        self.setLayout(page_of(header(self._title, close=close), self._body, row(self.back, STRETCH)))
        desk.changed.connect(self._follow)

    def sum_up(self) -> None:
        desk, attempt, lesson = self._desk, self._desk.attempt, self._desk.attempt.lesson
        self._title.set_text(lesson.title)
        left = sorted({one.step for one in lesson.asked() if not attempt.is_done(one.question)})
        self.heading = label(f"{count(len(left), 'step')} to finish" if left else "All done", "heading")
        self.state = label(wrap=True)
        steps = [
            row(
                Button(menu_text(lesson.steps[at].listed_as(at)), clicked=partial(desk.go_to, at), role="quiet"),
                STRETCH,
            )
            for at in left
        ]
        self.save = Button("Save the hand-in…", clicked=desk.save_as, role="action" if lesson.is_lab else "framed")
        buttons = [self.save, Button("Save a PDF report…", clicked=self._report, role="framed")]
        lessons = list(built_in().values())
        ids = [one.id for one in lessons]
        if lesson.id in ids[:-1]:
            following = partial(desk.begin, lessons[ids.index(lesson.id) + 1])
            buttons.insert(0, Button("Next lesson", clicked=following, role="action"))
        if lesson.id in ids:
            buttons.append(Button("All lessons", clicked=self._gallery, role="framed"))
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.student = label(f"Name or number: {attempt.student}", "caption", wrap=True)
        self._body.show_only(self.heading, column(*steps, gap=0), 4, self.student, self.state, *buttons, gap=6)
        self.student.setVisible(bool(attempt.student))
        self._follow()
        if original := desk.original:
            self._marking.request(lambda: (graded(Scenes(original), attempt).total, out_of(original)))

    def _follow(self) -> None:
        if self.isVisible() and self._desk.is_open and not self._desk.original:
            is_saved, is_lab = self._desk.is_handed_in and self._desk.attempt.answers, self._desk.attempt.lesson.is_lab
            unsaved = "Save your hand-in, and give that one file to your instructor." if is_lab else ""
            self.state.setText("✓ Your hand-in is saved, with all your answers." if is_saved else unsaved)
            self.state.setVisible(bool(self.state.text()))

    def _show_marks(self, marks: tuple[float, float]) -> None:
        if marks[1]:
            self.state.setText(f"Students do not see this: your key gives these answers {marks[0]:g} of {marks[1]:g}.")
