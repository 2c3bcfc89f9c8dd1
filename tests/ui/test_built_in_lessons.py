"""Every built-in lesson, played through the window: each question is first answered wrongly, and then rightly."""

import pytest
from PySide6.QtWidgets import QTabBar

from tests.ui.solutions import SENTENCE, SOLUTIONS
from tests.ui.student import Student
from workbench.lessons.files import built_in

LESSONS = [lesson.id for lesson in built_in().values()]


def answer_choice(student, card, words):
    right = card.question.options.index(words) + 1
    student.choose(card, right % len(card.options) + 1)
    assert card.answer.right is False
    student.choose(card, right)
    assert card.answer.right


def answer_number(student, card, text):
    student.type(card, f"{1.2 * float(text) or 0.1:g}")
    assert card.answer.right is False
    student.type(card, text)
    assert card.answer.right


def answer_sentence(student, card, text):
    assert text == SENTENCE
    student.press(card.compare)
    assert not card.why.text()
    student.type(card, text)
    assert card.why.text()


def answer_goal(student, card, doing):
    for actions in doing:
        assert not card.answer.right
        for action in actions:
            action(student.user)
            student.settle()
    student.user.until(lambda: card.answer.right)


ANSWER = {"choice": answer_choice, "number": answer_number, "sentence": answer_sentence, "goal": answer_goal}


def play_step(student, solutions):
    look, tabs = student.pages.desk.step.look, student.user.window.tabs
    in_sight = {bar.tabText(bar.currentIndex()) for bar in tabs.findChildren(QTabBar) if bar.isVisible()}
    assert {look.tab, *look.pages} <= in_sight
    for card, solution in zip(student.cards, solutions, strict=True):
        ANSWER[card.question.kind](student, card, solution)
    assert all(card.verdict.property("tone") != "wrong" for card in student.cards)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_played_to_its_end(user, name):
    student = Student(user)
    student.open_built_in(LESSONS.index(name) + 1)
    for number, (_, solutions) in enumerate(zip(student.attempt.lesson.steps, SOLUTIONS[name], strict=True)):
        assert student.attempt.step == number
        play_step(student, solutions)
        student.next()
    assert student.pages.finish.isVisible()
    assert student.pages.finish.heading.text() == "All done"
