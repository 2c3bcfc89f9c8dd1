"""A card for each kind of question."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from workbench.lessons.attempt import Answer, chosen_option, numbers_meant
from workbench.lessons.files import LONGEST_ANSWER
from workbench.lessons.marking import Verdict, needs_work, wanted_by
from workbench.lessons.markup import plain
from workbench.lessons.questions import Choice, Goal, Number, Question, Sentence
from workbench.ui.jobs import Newest
from workbench.ui.lessons.desk import Desk
from workbench.ui.lessons.prose import Prose
from workbench.ui.widgets.controls import STRETCH, Button, column, label, row


def restyle(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)
        widget.update()


class QuestionCard[Q: Question](QFrame):
    def __init__(self, desk: Desk, question: Q, number: str, asks: str) -> None:
        super().__init__()
        self.setObjectName("question")
        self.desk, self.question, self._step = desk, question, desk.attempt.step
        marks = f"{question.marks:g} mark{'s' * (question.marks != 1)}" if question.marks else ""
        self._header = row(label(f"{number}  {asks}" if desk.attempt.lesson.is_lab else asks, "kicker"), STRETCH)
        self._header.addWidget(label(marks, "caption"))
        self.verdict, self.why = label(role="verdict", wrap=True), Prose()
        self.verdict.hide()

    def arrange(self, *parts: QWidget | QLayout) -> None:
        prompt = Prose(self.question.prompt)
        self.setLayout(column(self._header, prompt, *parts, self.verdict, self.why, gap=5, margins=(10, 7, 10, 9)))

    @property
    def answer(self) -> Answer:
        return self.desk.attempt.answer(self.question)

    @property
    def is_current(self) -> bool:
        return self.desk.is_open and self.question in self.desk.step.questions

    def mark(self, answer: Answer) -> partial[Verdict]:
        return partial(self.desk.marker.mark, self._step, self.question, answer)

    def say(self, verdict: str, tone: str = "", *, explain: bool = False) -> None:
        why = self.question.why * explain
        if (verdict, why) != (self.verdict.text(), self.why.text()):
            self.verdict.setText(verdict)
            self.verdict.setVisible(bool(verdict))
            self.why.set_text(why)
        restyle(self.verdict, tone)

    def refresh(self) -> None:
        raise NotImplementedError


class _Option(QFrame):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setObjectName("option")
        self.button = QRadioButton()
        self.button.setAccessibleName(plain(text))
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.button, Prose(text or " "), gap=2, margins=(6, 4, 6, 3))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def mousePressEvent(self, _: QEvent) -> None:
        self.button.click()


class ChoiceCard(QuestionCard[Choice]):
    def __init__(self, desk: Desk, question: Choice, number: str) -> None:
        super().__init__(desk, question, number, "Predict" if question.prediction else "Choose")
        self.options, self._group = [_Option(text) for text in question.options], QButtonGroup(self)
        for at, option in enumerate(self.options, 1):
            self._group.addButton(option.button, at)
        self._group.idClicked.connect(self._choose)
        self.arrange(column(*self.options, gap=3))

    def _choose(self, number: int) -> None:
        answer = Answer(str(number))
        self.desk.give(self.question, answer._replace(right=self.mark(answer)().right))

    def refresh(self) -> None:
        question, chosen, right = self.question, chosen_option(self.question, self.answer), self.answer.right
        is_judged = bool(chosen) and not question.marks
        is_judged &= not question.prediction or self.desk.attempt.has_watched(self._step)
        for at, option in enumerate(self.options, 1):
            option.button.setChecked(at == chosen)
            # A prediction cannot be changed once its outcome is known.
            option.button.setEnabled(not (is_judged and question.prediction))
            is_key = is_judged and at == question.answer and (right or question.prediction)
            restyle(option, "right" if is_key else "" if at != chosen else "wrong" if is_judged else "chosen")
        if not is_judged:
            self.say("Now see what happens." if chosen and question.prediction and not question.marks else "")
        elif right:
            self.say("✓ As you predicted." if question.prediction else "✓ Right.", "right", explain=True)
        elif question.prediction:
            self.say("It turned out otherwise.", "wrong", explain=True)
        else:
            self.say("Not that one. Try again.", "wrong")


class NumberCard(QuestionCard[Number]):
    def __init__(self, desk: Desk, question: Number, number: str) -> None:
        super().__init__(desk, question, number, "Work it out")
        self.field = QLineEdit(self.answer.text, maxLength=40)
        self.field.setPlaceholderText(
            f"Within {np.format_float_positional(question.tolerance, trim='-')}" if question.tolerance else "Exactly"
        )
        self.field.setAccessibleName(plain(question.prompt))
        self.field.textEdited.connect(self._note)
        self.field.returnPressed.connect(self._check)
        self.field.editingFinished.connect(self.desk.changed)
        self.check = Button("Check", clicked=self._check, role="framed")
        self._marking, self._remark = Newest(desk.workspace.scoring, self._marked, self), ""
        self.arrange(row(self.field, *[self.check] * (not question.marks), gap=6))
        self.check.setParent(self)
        self.check.setHidden(bool(question.marks))

    def _note(self) -> None:
        self._marking.forget()
        self._remark, work = "", self.desk.workspace.project if needs_work(self.question) else None
        self.desk.give(self.question, Answer(self.field.text(), work))

    def _check(self) -> None:
        self._note()
        self.field.clearFocus()
        if self.field.text().strip() and not self.question.marks:
            self._marking.request(self.mark(self.answer))

    def _marked(self, verdict: Verdict) -> None:
        if self.is_current:
            self._remark = verdict.note
            self.desk.give(self.question, self.answer._replace(right=verdict.right))

    def refresh(self) -> None:
        text, work, right = self.answer
        if text.strip() and not numbers_meant(text) and not (self.field.hasFocus() and _may_become_a_number(text)):
            self.say("That is not a number. Type one such as −0.25.", "wrong")
        elif right is None:
            epoch = work.run.epoch if work and work.run else 0
            self.say(
                f"Kept with your network as it was at epoch {epoch:,}." if text and work and self.question.marks else ""
            )
        elif right:
            self.say("✓ Right.", "right", explain=True)
        else:
            self.say(self._remark or "Not quite. Try again.", "wrong")


def _may_become_a_number(text: str) -> bool:
    return any(numbers_meant(text + rest) for rest in ("0", "00", "000", "^0", "0^0", "10^0"))


class SentenceCard(QuestionCard[Sentence]):
    def __init__(self, desk: Desk, question: Sentence, number: str) -> None:
        super().__init__(desk, question, number, "Explain")
        self.field = QPlainTextEdit(tabChangesFocus=True, placeholderText="In your own words")
        self.field.setPlainText(self.answer.text)
        self.field.setAccessibleName(plain(question.prompt))
        self.field.setFixedHeight(110 if question.marks else 76)
        self.field.textChanged.connect(self._note)
        self.compare, self._compared = Button("Compare", clicked=self._compare, role="framed"), False
        self.arrange(self.field, row(STRETCH, self.compare))

    def _note(self) -> None:
        self.desk.give(self.question, Answer(self.field.toPlainText()[:LONGEST_ANSWER]))

    def _compare(self) -> None:
        self._compared = True
        self.refresh()

    def refresh(self) -> None:
        is_shown = self._compared and bool(self.answer.text.strip())
        self.compare.setVisible(bool(self.question.why) and not is_shown)
        if len(self.answer.text) == LONGEST_ANSWER:
            self.say(f"Only the first {LONGEST_ANSWER:,} characters are kept.", "wrong")
        else:
            self.say("One way to say it:" if is_shown else "Write yours first." * self._compared, explain=is_shown)


class GoalCard(QuestionCard[Goal]):
    """It follows the student's work, and keeps the first that meets it."""

    def __init__(self, desk: Desk, question: Goal, number: str) -> None:
        super().__init__(desk, question, number, "Do")
        self.lines = [label(wanted_by(one), "condition", wrap=True) for one in question.conditions]
        self._marking, self._fault = Newest(desk.workspace.scoring, self._marked, self), ""
        self._found, self._seen = desk.workspace.project, None
        self.arrange(column(*self.lines, gap=1))

    def _marked(self, outcome: tuple[Answer, Verdict]) -> None:
        answer, verdict = outcome
        if not self.is_current or self.answer.right:
            return
        self._fault = verdict.note
        for line, reading in zip(self.lines, verdict.readings, strict=True):
            now = f" (now {reading.found})" * (reading.found != "not yet")
            line.setText(f"✓ {reading.wanted}" if reading.met else f"○ {reading.wanted}{now}")
            restyle(line, "right" * reading.met)
        if verdict.right or answer.project is not self._found:
            self.desk.give(self.question, Answer(verdict.measured, answer.project, verdict.right))
        self.refresh()

    def refresh(self) -> None:
        workspace, is_met = self.desk.workspace, bool(self.answer.right)
        for line in self.lines:
            line.setVisible(not is_met)
        if is_met:
            self.say("✓ Done.", "right", explain=True)
            return
        self.say(self._fault and f"{self._fault} Reset the step to go back to them.", "wrong")
        if workspace.engine.ready and workspace.project is not self._seen:
            self._seen = workspace.project  # type: ignore[assignment]
            mark = self.mark(answer := Answer("", workspace.project))
            self._marking.request(lambda: (answer, mark()), sparingly=workspace.runner.running)


CARDS = {"choice": ChoiceCard, "number": NumberCard, "sentence": SentenceCard, "goal": GoalCard}
