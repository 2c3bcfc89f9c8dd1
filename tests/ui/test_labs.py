"""From an instructor's first click to the marks."""

import csv
import math
import re
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from tests.lessons.labs import ODD, xor_lab
from tests.lessons.test_grading import rewrite
from tests.ui.student import Student
from workbench.data.dataset import Part
from workbench.lessons import authoring
from workbench.lessons.files import open_hand_in, open_lesson, save_lesson
from workbench.project.wording import percentage
from workbench.ui.lessons.grades import GradeBook


def add_question(teacher, kind, prompt):
    editor = teacher.pages.editor
    teacher.user.choose(editor.add_question.menu(), kind)
    teacher.settle()
    teacher.write(editor.forms[-1].prompt, prompt)


def author(user, folder):
    teacher = Student(user)
    user.open("xor")
    teacher.menu("Make a lab")
    editor = teacher.pages.editor
    teacher.write(teacher.named("Lab title"), ODD[0])
    teacher.press_named("Other starting weights for each student")
    add_question(teacher, "A choice", "Which?")
    teacher.press(editor.hand_out)
    assert editor.refusal.text() == "Question 1.1 has an empty option."
    teacher.write(teacher.named("Option 1"), ODD[1])
    teacher.write(teacher.named("Option 2"), ODD[2])
    teacher.press_named("Option 2 is right")
    add_question(teacher, "A number", "The first hidden unit's output for sample 4?")
    user.pick(teacher.named("The right answer is"), "Measured in the scene")
    teacher.write(teacher.named("Sample"), "4")
    teacher.write(teacher.named("Marks"), "2")
    teacher.settle()
    assert editor.forms[1].found.text().startswith("For one student it is")
    user.choose(editor.locks.menu(), "Training")

    user.open("or")
    user.window.show_tab("Design")
    teacher.press(editor.add_step)
    add_question(teacher, "A goal to reach", "Get every row right.")
    teacher.press_named("Add a condition")
    teacher.write(teacher.named("Marks"), "4")
    add_question(teacher, "A sentence", "Why?")

    teacher.press(editor.hand_out)
    user.name_file(folder / "mine")
    user.name_file(folder / "lab")
    return teacher


def do_lab(user, lab, name, hand_in, *, well):
    (student := Student(user)).open_lab(lab, name)
    assert not user.window.transport.train.isEnabled()
    net = user.project.network.matrices[0][0].sum()  # sample 4 is (1, 1)
    assert user.project.network.shape.activations[0] == "tanh"
    student.choose(student.cards[0], 2)
    student.type(student.cards[1], f"{math.tanh(net) + (0 if well else 0.01):.4f}")
    student.next()
    assert user.window.design.isVisible()
    if well:
        user.train()
    else:
        user.choose(user.window.menus.network, "Set every weight to 0")
    student.type(student.cards[1], name)
    student.hand_in(hand_in)
    student.menu("Close the panel")
    return net


def test_a_lab_is_authored_done_by_two_students_tampered_with_and_graded(user, tmp_path):
    teacher = author(user, tmp_path)
    teacher.menu("Close the panel")
    assert open_lesson(tmp_path / "mine.nnlab").has_keys
    assert not open_lesson(tmp_path / "lab.nnlab").shows_keys
    (folder := tmp_path / "in").mkdir()
    nets = [
        do_lab(user, tmp_path / "lab.nnlab", name, folder / file, well=well)
        for name, file, well in [(ODD[0], "a", True), (ODD[1], "b", False)]
    ]
    assert nets[0] != nets[1]
    before = (folder / "b.nnwork").read_bytes()
    rewrite(
        folder / "b.nnwork",
        "hand-in.json",
        lambda text: text.replace(b"false", b"true").replace(b'"right": null', b'"right": true'),
    )
    (folder / "c.nnwork").write_bytes(before[:-40])

    teacher.menu("Grade hand-ins…")
    user.name_file(tmp_path / "mine.nnlab")
    user.name_file(folder)
    book = user.dialog(GradeBook)
    assert [book.table.model().value(row, 1) for row in range(3)] == [7, 1, ""]
    book.table.selectRow(1)
    assert "Not met." in book.answers.toPlainText()
    assert float(
        re.search(r"Your key gives (\S+)\.", book.answers.toPlainText())[1].replace("−", "-")
    ) == pytest.approx(math.tanh(nets[1]))
    user.click(book.save)
    user.name_file(tmp_path / "marks")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["student"], row["total"], row["2.2 Why?"]) for row in rows[:2]] == [
        ("<b>x</b>", "7", "<b>x</b>"),
        ("'=1+1", "1", "'=1+1"),
    ]
    assert "damaged" in rows[2]["problem"]
    book.close()


def test_a_preview_is_the_students_view_and_leads_back_to_the_editor(user, tmp_path):
    teacher, mine = author(user, tmp_path), user.project
    teacher.press(teacher.pages.editor.preview)
    teacher.give_name("s1")
    teacher.choose(teacher.cards[0], 2)
    assert teacher.cards[0].verdict.isHidden()
    teacher.next()
    teacher.next()
    assert "1 of 7" in teacher.pages.finish.state.text()
    teacher.menu("Close the panel")
    assert teacher.pages.editor.isVisible()
    assert user.project is mine


def test_the_students_copy_never_replaces_the_instructors(user, tmp_path):
    teacher = author(user, tmp_path)
    teacher.press(teacher.pages.editor.hand_out)
    user.dialog(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    user.name_file(tmp_path / "mine.nnlab")
    assert "your own copy" in teacher.pages.editor.refusal.text()
    assert open_lesson(tmp_path / "mine.nnlab").has_keys
    teacher.press(teacher.pages.editor.hand_out)
    user.name_file(tmp_path / "other")
    assert not teacher.pages.editor.refusal.isVisible()


def test_edits_to_a_lab_undo_and_survive_a_crash(launch, tmp_path):
    teacher = Student(user := launch())
    teacher.menu("Make a lab")
    add_question(teacher, "A sentence", "Typed key by key")
    teacher.press_named("Remove this question")
    teacher.press(teacher.pages.editor.undo)
    assert teacher.pages.editor.forms[0].prompt.toPlainText() == "Typed key by key"
    user.until(lambda: list((tmp_path / "state").glob("draft-*.nnlab")))
    user.settle()
    other = launch()
    other.window.lessons.recover()
    other.settle()
    assert other.window.lessons.isHidden()  # the first window still has it

    shutil.copy(next((tmp_path / "state").glob("draft-*.nnlab")), tmp_path / "state/draft-crashed.nnlab")
    other.window.lessons.recover()
    other.settle()
    assert other.window.lessons.pages.editor.forms[0].prompt.toPlainText() == "Typed key by key"
    other.window.close()
    other.answer("Discard")
    other.until(other.window.isHidden)
    assert not (tmp_path / "state/draft-crashed.nnlab").exists()


def test_the_undo_key_brings_back_a_deleted_question_until_the_project_is_changed(user):
    (teacher := Student(user)).menu("Make a lab")
    rate = user.project.settings.rate
    add_question(teacher, "A sentence", "Why?")
    teacher.press_named("Remove this question")
    user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    teacher.settle()
    assert len(teacher.pages.editor.forms) == 1
    user.set(rate="0.321")
    user.qtbot.keyClick(QApplication.focusWidget() or user.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    teacher.settle()
    assert user.project.settings.rate == rate
    assert teacher.pages.editor.forms[0].prompt.toPlainText() == "Why?"


def test_an_accuracy_copied_from_the_window_is_within_the_usual_tolerance(user):
    (teacher := Student(user)).menu("Make a lab")
    add_question(teacher, "A number", "The accuracy?")
    user.pick(teacher.named("The right answer is"), "Measured in the scene")
    user.pick(teacher.named("What is measured"), "Accuracy, in %")
    teacher.press(teacher.pages.editor.preview)
    teacher.give_name("s1")
    teacher.type(teacher.cards[0], percentage(user.project.score(Part.TRAIN).accuracy))
    teacher.next()
    assert "1 of 1" in teacher.pages.finish.state.text()


def test_a_step_that_goes_on_takes_over_the_locks_and_a_gap_in_them_is_pointed_out(user):
    (teacher := Student(user)).menu("Make a lab")
    editor = teacher.pages.editor
    for lock in ("The layers", "Training"):
        user.choose(editor.locks.menu(), lock)
    teacher.press(editor.add_step)
    teacher.press_named("Goes on from the step before")
    assert teacher.pages.draft.lesson.steps[1].locks == ("layers",)
    user.choose(editor.locks.menu(), "The rate")
    teacher.settle()
    assert any("does not lock the rate." in one.text() for one in editor.findChildren(QLabel) if one.isVisible())


def test_words_in_place_of_a_number_are_pointed_out_and_leave_the_step_to_finish(user, tmp_path):
    lab = xor_lab()
    save_lesson(authoring.with_step(lab, 0, questions=lab.steps[0].questions[1:2]).for_students(), tmp_path / "a.nnlab")
    (student := Student(user)).open_lab(tmp_path / "a.nnlab", ODD[0])
    for text, is_refused in [("-", False), ("1e", False), ("about 1", True)]:
        student.write(student.cards[0].field, text)
        student.settle()
        assert ("not a number" in student.cards[0].verdict.text()) == is_refused
    student.next()
    assert student.pages.finish.heading.text() == "1 step to finish"
    assert ODD[0] in student.pages.finish.student.text()


@pytest.mark.parametrize("began_with_the_lab", [True, False])
def test_answers_given_after_saving_survive_a_crash_whichever_file_is_opened(launch, tmp_path, began_with_the_lab):
    save_lesson(xor_lab().for_students(), lab := tmp_path / "lab.nnlab")
    (student := Student(user := launch())).open_lab(lab, "s1")
    student.type(student.cards[3], "Early")
    student.hand_in(hand_in := tmp_path / "s1.nnwork")
    if not began_with_the_lab:
        user.window.files.open(hand_in)
        student.settle()
        student.settle()
    student.type(student.cards[3], "Late")

    def kept():
        attempts = map(open_hand_in, (tmp_path / "state").glob("lesson-*"))
        return [one.answers["1.4"].text for one in attempts]

    user.until(lambda: kept() == ["Late", "Late"])
    again = Student(other := launch())
    other.window.files.open(hand_in) if began_with_the_lab else again.open_lab(lab, "S1")
    again.settle()
    assert again.cards[3].field.toPlainText() == "Late"
    assert not again.pages.desk.is_handed_in


def test_save_as_in_a_lab_writes_the_hand_in(user, tmp_path):
    save_lesson(xor_lab().for_students(), tmp_path / "lab.nnlab")
    (student := Student(user)).open_lab(tmp_path / "lab.nnlab", "s1")
    student.type(student.cards[3], "Mine")
    user.choose(user.window.menus.file, "Save as…")
    user.name_file(tmp_path / "s1")
    assert open_hand_in(tmp_path / "s1.nnwork").answers["1.4"].text == "Mine"
