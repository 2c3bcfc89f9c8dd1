"""The quiz: the student works one step by hand, and is shown the first wrong term."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from workbench.errors import InputError
from workbench.project.project import Project
from workbench.project.quiz.marking import Mark, mark
from workbench.project.quiz.questions import FEWEST_PLACES, Quiz, quiz_on
from workbench.project.time_travel import trace_of
from workbench.ui.credit.homework.sheet import Givens, Questions
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import WAITING
from workbench.ui.widgets.controls import Button, ShortLabel, column, holding, row, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_HOW = "Type your answers, with two significant digits or more. Enter checks them and moves on."
_SIDE_BY_SIDE = 720


class QuizPage(View):
    """A question that has been started stays, whatever happens to the project, until another is asked for."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._newest = Newest(workspace.drawing, self._arrive, self)
        self._is_current = self._is_wanted = False
        self._places_seen = {FEWEST_PLACES}
        self._checked: set[int] = set()

        self.title = ShortLabel("title")
        self.check_button = Button("Check", "", self.check, "action")
        self.reveal_button = Button("Reveal this", "", lambda: self._reveal({self.questions.current}), "quiet")
        self.reveal_all_button = Button("Reveal all", "", self._reveal_all, "quiet")
        self.again_button = Button("Start again", "", self._start_again, "quiet")
        self.again_button.setToolTip(tip("Clear your answers, and keep the question."))
        self.new_button = Button("New question", "", self._renew, "link")
        self.new_button.setToolTip(tip("Ask about the network and sample as they are now. Your answers are cleared."))
        self.offer = Notice("note", self.new_button)
        self.remark, self.fault = Notice("note"), Notice("error")
        self.givens, self.questions = Givens(), Questions()
        self.questions.edited.connect(self._unmark)
        self.questions.entered.connect(self.check)
        self.questions.focused.connect(self._attend)

        self._buttons = holding(
            row(self.again_button, self.reveal_button, self.reveal_all_button, 4, self.check_button, gap=2)
        )
        self._rule = QFrame()
        self._rule.setObjectName("rule")
        self._rule.setMinimumSize(1, 1)
        self._panes = row(self.givens.area, self._rule, self.questions.area)
        self._body = holding(self._panes)
        header = row(self.title, self._buttons)
        header.setStretch(0, 1)
        layout = column(header, self.offer, self._body, self.fault, self.remark, None, gap=6, margins=(12, 7, 10, 10))
        layout.setStretchFactor(self._body, 1000)
        self.setLayout(layout)
        self._refuse(WAITING)

    @property
    def quiz(self) -> Quiz | None:
        return self.questions.quiz

    @property
    def is_started(self) -> bool:
        return any(self.questions.answers) or bool(self.questions.revealed)

    def refresh(self) -> None:
        workspace, project, sample = self.workspace, self.workspace.project, self.workspace.selection.sample
        places = max(FEWEST_PLACES, workspace.selection.decimals)
        if self.is_new("look", workspace.theme, places):
            self._places_seen = {places} | (self._places_seen if self.is_started else set())
            for pane in (self.givens, self.questions):
                pane.theme, pane.places = workspace.theme, places
                pane.arrange()
        if workspace.runner.running and self.quiz and not self._is_wanted:
            self._is_current = False
            self.is_new("step")
        elif workspace.engine.ready and self.is_new("step", project.network, project.targets, project.settings, sample):
            self._newest.request(partial(_quiz_or_reason, project, sample))
        self._show_standing()

    def check(self) -> None:
        if self.quiz is None:
            return
        questions = self.questions
        self._checked = set(range(len(questions.fields)))
        marks = self._mark(self.quiz)
        faults = [index for index, one in enumerate(marks) if one.is_fault and index not in questions.revealed]
        blanks = [index for index, one in enumerate(marks) if one.verdict == "blank"]
        if to_do := faults or [index for index in blanks if index >= questions.current] or blanks:
            questions.current = to_do[0]
        self._attend(questions.current)
        if layout := self.layout():  # a longer message leaves less room to scroll in
            layout.activate()
        questions.go_to(questions.current)
        questions.fields[questions.current].setFocus()

    def _mark(self, quiz: Quiz) -> list[Mark]:
        """What was typed since the last check stays unmarked."""
        marks = mark(quiz, self.questions.answers, self.questions.revealed, self._places_seen)
        kept = self._checked | self.questions.revealed
        self.questions.show_marks([one if index in kept else Mark("blank") for index, one in enumerate(marks)])
        return self.questions.marks

    def _unmark(self, index: int) -> None:
        self._checked.discard(index)
        self.questions.marks[index] = Mark("blank")
        self.questions.update()

    def _attend(self, index: int) -> None:
        """Say how this question stands, and light its part of the diagram."""
        if self.quiz is None:
            return
        marks, result = self.questions.marks, self.quiz.questions[index].line.result
        own, revealed = marks[index], self.questions.revealed
        if own.is_fault and index not in revealed:
            is_first = not any(marks[earlier].is_fault for earlier in set(range(index)) - revealed)
            first = "The first to put right is" if is_first else "Also look at"
            hint = own.hint or "Work it out again from its formula, or reveal it."
            self.fault.say(f"{first} question {index + 1}, {result.symbol}. {hint}")
            self.remark.clear()
        else:
            self.fault.clear()
            self.remark.say(own.hint or _score(marks, revealed))
        self._show_standing()

    def _reveal(self, indices: set[int]) -> None:
        if self.quiz:
            self.questions.revealed |= indices
            self._mark(self.quiz)
            self._attend(self.questions.current)
            self.questions.go_to(self.questions.current)

    def _reveal_all(self) -> None:
        self._reveal(set(range(len(self.questions.fields))))

    def _start_again(self) -> None:
        if self.quiz:
            self._ask(self.quiz)

    def _renew(self) -> None:
        self._is_wanted = True
        self.is_new("step")
        self.refresh()

    def _arrive(self, quiz: Quiz | str) -> None:
        is_wanted, self._is_wanted = self._is_wanted, False
        self._is_current = quiz == self.quiz
        if isinstance(quiz, Quiz) and (is_wanted or not (self.is_started or self._is_current)):
            self._is_current = True
            self._ask(quiz)
        elif isinstance(quiz, str) and self.is_started:
            self.remark.say(quiz if is_wanted else self.remark.text())
        elif isinstance(quiz, str):
            self._refuse(quiz)
        self._show_standing()

    def _ask(self, quiz: Quiz) -> None:
        self._checked, self._places_seen = set(), {self.questions.places}
        self.title.set_text(quiz.title)
        self.givens.quiz = quiz
        self.givens.arrange()
        self.questions.ask(quiz)
        self._body.show()
        self._buttons.show()
        self._attend(0)

    def _refuse(self, reason: str) -> None:
        self.questions.quiz = None
        self.title.set_text("Quiz")
        self._body.hide()
        self._buttons.hide()
        self.fault.clear()
        self.remark.say(reason)

    def _show_standing(self) -> None:
        quiz, selection = self.quiz, self.workspace.selection
        is_stale = quiz is not None and not self._is_current
        self.offer.say("The network or sample has changed since this question was set." * is_stale)
        if self.isVisible():
            fits = quiz is not None and quiz.shape == self.workspace.project.network.shape
            selection.light(quiz.questions[self.questions.current].line.result.part if quiz and fits else None)
            selection.hide_values(quiz is not None and len(self.questions.revealed) < len(quiz.questions))

    def hideEvent(self, _: QEvent) -> None:
        self.workspace.selection.light(None)
        self.workspace.selection.hide_values(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, ways = event.size().width() >= _SIDE_BY_SIDE, QBoxLayout.Direction
        self._panes.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._panes.setStretch(0, 31 if is_wide else 40)
        self._panes.setStretch(2, 69)

    def hasHeightForWidth(self) -> bool:
        return False


def _quiz_or_reason(project: Project, sample: int) -> Quiz | str:
    try:
        return quiz_on(trace_of(project, sample))
    except InputError as error:
        return str(error)


def _score(marks: list[Mark], shown: set[int]) -> str:
    verdicts = [one.verdict for one in marks]
    right, revealed = verdicts.count("right"), sum(verdicts[index] != "right" for index in shown)
    if right == len(verdicts):
        return f"All {right} are right."
    others = {"revealed": revealed, "to do": len(verdicts) - right - revealed}
    told = [f"{right} of {len(verdicts)} right", *(f"{amount} {what}" for what, amount in others.items() if amount)]
    return ", ".join(told) + "." if right or revealed else _HOW
