"""One student's way through a lesson. Saved, it is the hand-in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from workbench.lessons.lesson import Lesson
from workbench.lessons.markup import plain
from workbench.lessons.questions import Choice, Goal, Number, Question
from workbench.project.project import Project
from workbench.project.quiz.marking import Typed, read_answer

_IN_THOUSANDS = re.compile(r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Answer(NamedTuple):
    text: str = ""
    """As typed; for a choice, the option's number; for a goal, what was measured."""
    project: Project | None = None
    """The student's work, where the question is about that."""
    right: bool | None = None
    """As the student was told. Grading never looks at it."""


@dataclass(frozen=True, eq=False)
class Attempt:
    lesson: Lesson
    student: str = ""
    step: int = 0
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """By the question's id."""
    benches: Mapping[int, Project] = field(default_factory=dict)
    """The work as it was left on each scene, by the step that sets it."""

    def answer(self, question: Question) -> Answer:
        return self.answers.get(question.id, Answer())

    def with_answer(self, question: Question, answer: Answer) -> Attempt:
        return replace(self, answers={**self.answers, question.id: answer})

    def with_bench(self, project: Project) -> Attempt:
        step = self.lesson.scene_step(self.step)
        return self if self.benches.get(step) is project else replace(self, benches={**self.benches, step: project})

    def is_done(self, question: Question) -> bool:
        answer = self.answer(question)
        if isinstance(question, Number) and not numbers_meant(answer.text):
            return False
        must_be_right = isinstance(question, Goal) or (question.key and not question.marks)
        is_prediction = isinstance(question, Choice) and question.prediction
        return bool(answer.right if must_be_right and not is_prediction else answer.text.strip())

    def has_watched(self, step: int) -> bool:
        """Whether the step's goals are met, so that its predictions can be judged."""
        return all(self.is_done(one) for one in self.lesson.steps[step].questions if isinstance(one, Goal))

    def written_out(self) -> list[tuple[str, str]]:
        """Each question and its answer, as plain text."""
        return [
            (f"{number}  {plain(question.prompt)}", in_words(question, self.answer(question)) or "Not answered.")
            for _, number, question in self.lesson.asked()
        ]


def typed_number(text: str) -> Typed | None:
    return read_answer(text.strip().removesuffix("%"))


def numbers_meant(text: str) -> list[Typed]:
    """1,250 is a decimal to some students, and to others a count as the window shows it."""
    spellings = [text, *[text.replace(",", "")] * bool(_IN_THOUSANDS.fullmatch(text.strip()))]
    return [typed for one in spellings if (typed := typed_number(one))]


def chosen_option(question: Choice, answer: Answer) -> int | None:
    """From 1."""
    return next((number for number in range(1, len(question.options) + 1) if str(number) == answer.text), None)


def in_words(question: Question, answer: Answer) -> str:
    if isinstance(question, Choice):
        return plain(question.options[number - 1]) if (number := chosen_option(question, answer)) else ""
    if isinstance(question, Goal) and answer.text:
        return f"{'Met' if answer.right else 'Not met'}. {answer.text}"
    return answer.text
