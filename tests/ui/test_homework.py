import shutil
import subprocess
import weakref

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from tests.learning.problems import WORKED_EXAMPLES
from tests.learning.test_trace import example_project
from workbench.learning.network import Unit
from workbench.ui.document import Home


@pytest.fixture
def page(user):
    project = example_project(WORKED_EXAMPLES[0])
    user.workspace.open("Open", project, Home(project))
    user.window.show_tab("Credit")
    user.window.credit.show_page("Quiz")
    user.settle()
    return weakref.proxy(user.window.credit.quiz)  # pytest would keep the page, and its project, past the window


def verdicts(page):
    return [one.verdict for one in page.questions.marks]


def test_the_first_wrong_term_is_pointed_at(user, page):
    fields, selection = page.questions.fields, user.workspace.selection
    assert selection.values_hidden
    user.type(fields[0], "0,3775")
    assert (verdicts(page)[0], page.questions.current) == ("right", 1)

    user.qtbot.keyClicks(fields[30], "1")
    user.qtbot.keyClicks(fields[18], "-0.04137")
    user.click(page.check_button)
    assert "question 19, δ⁽¹⁾₂. The slope" in page.fault.text()
    assert selection.lit == Unit(1, 1)
    assert fields[18].visibleRegion().boundingRect() == fields[18].rect()

    user.click(page.reveal_button)
    user.click(page.check_button)
    assert "The first to put right is question 31" in page.fault.text()
    user.click(page.reveal_all_button)
    assert page.remark.text() == "1 of 31 right, 30 revealed."
    assert not selection.values_hidden


def test_answers_outlast_tabs_themes_and_training(user, page):
    asked = page.quiz
    user.type(page.questions.fields[0], "0.3775")
    user.window.show_tab("Training")
    assert (user.workspace.selection.lit, user.workspace.selection.values_hidden) == (None, False)
    user.workspace.appearance.choose("dark")
    user.window.show_tab("Credit")
    user.settle()
    assert not page.offer.isVisible()

    user.train()
    assert (page.quiz, page.questions.answers[0], verdicts(page)[0]) == (asked, "0.3775", "right")
    user.click(page.new_button)
    user.settle()
    assert page.quiz.matrices[1].rows[0][1].number == pytest.approx(0.35891648)
    assert not page.is_started
    assert not page.offer.isVisible()


def test_an_untouched_quiz_follows_the_project_but_holds_still_during_a_run(user, page):
    user.open("moons")
    asked = page.quiz
    assert asked.shape == user.project.network.shape
    user.start_endless_run()
    user.until(page.offer.isVisible)
    assert page.quiz is asked
    user.click(page.new_button)
    user.until(lambda: page.quiz is not asked)
    user.click(user.window.transport.train)
    user.settle()
    assert not page.offer.isVisible()


@pytest.mark.parametrize(
    ("name", "expected"), [("a table", "\t0.3775"), ("Markdown", "| 0.378 |"), ("LaTeX", "align*")]
)
def test_copying(user, page, name, expected):
    user.workspace.selection.show_decimals(3)
    user.choose(user.window.credit.share.menu(), f"Copy as {name}")
    user.settle()
    assert expected in QGuiApplication.clipboard().text()
    assert user.status == f"Copied the step on sample 1 as {name}."


def test_a_worksheet_and_its_key_are_of_the_same_moment(user, page, tmp_path):
    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    user.choose(user.window.credit.share.menu(), "Save both, as two files…")
    user.dialog(QFileDialog)
    user.workspace.runner.train()
    user.until(lambda: user.project.stopped)
    user.name_file(sheet)
    user.name_file(key)
    assert sheet.read_bytes()[:5] == key.read_bytes()[:5] == b"%PDF-"
    if shutil.which("pdftotext"):
        asked, answered = (subprocess.check_output(["pdftotext", one, "-"]).decode() for one in (sheet, key))
        assert "Name" in asked
        for result in ("0.3775", "0.7514", "0.1385", "0.008771"):
            assert (result in asked, result in answered) == (False, True)
