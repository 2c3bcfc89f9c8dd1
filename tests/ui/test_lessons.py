"""The panel, with a small lesson of its own. The built-in lessons are played elsewhere."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.lessons.labs import ODD, all_right, lesson_of, xor_lab
from tests.ui.student import Student
from workbench import api
from workbench.lessons.files import open_hand_in, save_lesson
from workbench.ui.lessons.prose import Prose

LESSON = lesson_of(
    {
        "title": "Predict",
        "text": "**Bold**, $w_0 + \\frac{1}{2}$ and $\\nonsense{$.\n$$\\sum_k \\delta_k$$\n- item",
        "scene": {"data": "or", "settings": {"start": "zeros"}},
        "look": {"tab": "Credit", "pages": ["Blame"], "sample": 3, "unit": [1, 1], "decimals": 6},
        "locks": ["data", "rate", "layers"],
        "hints": ["First", "Second"],
        "questions": [
            {"kind": "choice", "prompt": "?", "options": ["no", "yes"], "answer": 2, "prediction": True, "why": "So."},
            {"kind": "goal", "prompt": "Train", "conditions": [all_right()]},
        ],
    },
    {
        "title": "Count",
        "locks": ["training", "tab"],
        "look": {"tab": "Design"},
        "questions": [
            {"kind": "number", "prompt": "?", "answer": {"measure": "epochs"}, "of": "work", "why": "Counted."},
            {"kind": "sentence", "prompt": "Why?", "why": "Because."},
        ],
    },
    {"title": "Other data", "scene": {"data": "iris", "settings": {"epochs": 4}, "trained": True}},
)


@pytest.fixture
def lesson(tmp_path):
    save_lesson(LESSON, tmp_path / "lesson.nnlab")
    return tmp_path / "lesson.nnlab"


def opened(user, path):
    student = Student(user)
    user.drop(path)
    student.settle()
    return student


def test_a_step_sets_the_scene_and_judges_a_prediction_only_after_the_goal(user, lesson):
    student, selection = opened(user, lesson), user.workspace.selection
    assert user.project.dataset.name == "OR"
    assert user.window.credit.blame.isVisible()
    assert (selection.sample, selection.unit, selection.decimals) == (2, (1, 0), 6)
    prediction, goal = student.cards
    student.choose(prediction, 1)
    assert (prediction.verdict.text(), prediction.why.text()) == ("Now see what happens.", "")
    assert "now" in goal.lines[0].text()
    user.train()
    student.settle()
    assert goal.verdict.text() == "✓ Done."
    assert (prediction.verdict.text(), prediction.why.text()) == ("It turned out otherwise.", "So.")
    student.choose(prediction, 2)
    assert student.attempt.answers["1.1"].text == "1"
    student.press(user.window.transport.restart)
    assert goal.verdict.text() == "✓ Done."
    for _ in range(2):
        student.press(student.pages.step.hint)
    assert {"First", "Second"} <= {one.text() for one in student.pages.step.findChildren(Prose) if one.isVisible()}
    assert student.pages.step.hint.isHidden()


def test_numbers_and_sentences(user, lesson):
    student = opened(user, lesson)
    user.train()
    student.next()
    number, sentence = student.cards
    for text, verdict in [("many", "That is not a number"), ("99", "Not quite"), (str(user.project.run.epoch), "✓")]:
        student.type(number, text)
        assert number.verdict.text().startswith(verdict)
        assert bool(number.why.text()) == (verdict == "✓")
    student.press(sentence.compare)
    assert not sentence.why.text()
    student.type(sentence, "It has spaces in it")
    assert sentence.why.text() == "Because."
    assert student.attempt.answers["2.2"].text == "It has spaces in it"
    student.next()
    assert (user.project.dataset.name, user.project.run.epoch) == ("Iris", 4)
    student.next()
    assert student.pages.finish.heading.text() == "1 step to finish"


def test_locks_hold_and_say_why(user, lesson):
    student, window = opened(user, lesson), user.window
    before = user.project
    assert not window.designer.form.fields["rate"].editor.isEnabled()
    assert "locks the rate" in window.designer.form.fields["rate"].toolTip()
    student.press(window.designer.more_layers)
    assert "locks the layers" in window.designer.refusal.text()
    user.open("iris")
    assert "locks the data" in window.refusal.text()
    student.next()
    assert window.designer.form.fields["rate"].editor.isEnabled()
    assert not window.transport.train.isEnabled()
    user.qtbot.keyClick(window, Qt.Key.Key_Space)
    student.settle()
    assert "locks training" in user.status
    assert user.project is before
    assert [window.tabs.tabText(at) for at in range(6) if window.tabs.isTabEnabled(at)] == ["Design"]
    student.menu("Close the panel")
    assert window.transport.train.isEnabled()
    assert all(map(window.tabs.isTabEnabled, range(6)))


def test_the_users_own_work_waits_with_its_undo_steps_even_through_a_crash(launch, lesson, tmp_path):
    user = launch()
    user.set(rate="0.321")
    mine = user.project
    student = opened(user, lesson)
    assert not user.window.menus.undo.isEnabled()
    user.train()
    user.window.recovery.autosave()
    user.settle()
    assert [api.reopen(path).settings.rate for path in (tmp_path / "state").glob("*.nnwb")] == [0.321]
    user.window.close()
    user.answer("Cancel")
    assert user.project is mine
    assert not student.pages.desk.is_open
    user.window.menus.undo.trigger()
    assert user.project.settings.rate != 0.321


def test_a_lesson_goes_on_where_it_was_left_and_each_scene_keeps_its_work(launch, lesson):
    student = opened(user := launch(), lesson)
    user.train()
    epoch = user.project.run.epoch
    student.next()
    student.type(student.cards[1], "Kept")
    student.next()
    user.window.close()
    user.until(user.window.isHidden)
    student = opened(user := launch(), lesson)
    assert user.project.dataset.name == "Iris"
    student.press(student.pages.step.back)
    assert (user.project.run.epoch, student.cards[1].field.toPlainText()) == (epoch, "Kept")
    student.press(student.pages.step.reset)
    assert user.project.run is None
    user.window.menus.undo.trigger()
    assert user.project.run.epoch == epoch
    user.choose(student.pages.step.more.menu(), "Start again…")
    user.answer("Discard")
    assert (student.attempt.step, student.attempt.answers, user.project.run) == (0, {}, None)


def test_a_lab_keeps_its_marks_to_itself_and_asks_before_closing(user, tmp_path):
    save_lesson(xor_lab().for_students(), lab := tmp_path / "lab.nnlab")
    (student := Student(user)).open_lab(lab, "s1")
    student.choose(student.cards[0], 2)
    assert student.cards[0].verdict.isHidden()
    shown = {one.text() for kind in (QLabel, Prose) for one in student.pages.step.findChildren(kind)}
    assert set(ODD) <= shown
    assert all(one.textFormat() == Qt.TextFormat.PlainText for one in student.pages.findChildren(QLabel))
    student.menu("Close the panel")
    user.answer("Save")
    user.name_file(tmp_path / "s1")
    assert user.window.lessons.isHidden()
    assert open_hand_in(tmp_path / "s1.nnwork").answers["1.1"].text == "2"
    student.open_lab(lab, "s2")
    assert not student.attempt.answers
    user.open(tmp_path / "s1.nnwork")
    assert student.attempt.student == "s1"
    assert student.cards[0].options[1].button.isChecked()


def test_closing_the_panel_gives_the_room_back(user, lesson):
    width = user.window.designer.width()
    opened(user, lesson).menu("Close the panel")
    assert user.window.designer.width() == pytest.approx(width, abs=3)


def test_a_damaged_lab_is_refused_and_loses_nothing(user, lesson, tmp_path):
    student = opened(user, lesson)
    (tmp_path / "bad.nnlab").write_bytes(lesson.read_bytes()[:200])
    user.open(tmp_path / "bad.nnlab")
    assert "damaged" in user.window.refusal.text()
    assert student.pages.desk.is_open
