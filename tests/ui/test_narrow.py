import pytest
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel

from tests.ui.fitting import cut_off, every_page
from tests.ui.student import Student
from workbench import experiments
from workbench.ui.theme import font
from workbench.ui.widgets.controls import ShortLabel

BESIDE_A_LESSON = 600


def run_a_small_search(user):
    user.window.show_tab("Experiments")
    tab = user.window.experiments
    user.click(tab.set_up.presets["Restarts only"])
    form = tab.set_up.form
    for name, values in {"rate": "0.01, 0.02", "momentum": "0, 0.5"}.items():
        user.choose(form.add.menu(), experiments.variables("line")[name].title)
        user.type(form.fields[name].editor, values)
    user.type(form.restarts, "2")
    user.click(tab.set_up.run)
    user.until(lambda: tab.page != "Set-up" and not tab.search.running and tab.results.reading)


@pytest.mark.parametrize("source", ["three-arms", "letters", "wave"])
def test_every_page_is_whole_beside_a_lesson(user, source):
    tabs = user.window.tabs
    user.window.resize(1366, 715)
    tabs.setFixedWidth(BESIDE_A_LESSON)
    user.open(source)
    user.set(epochs="5")
    user.train()
    run_a_small_search(user)
    seen = []
    for page in every_page(user):
        seen.append(page)
        assert tabs.currentWidget().minimumSizeHint().width() <= BESIDE_A_LESSON, page
        assert cut_off(tabs) == [], page
        shortened = [one for one in tabs.findChildren(ShortLabel) if one.isVisible() and one.toolTip()]
        assert [one.text() for one in shortened if one.findChild(QLabel).text().endswith("…")] == [], page
    assert {"Training", "Data Pixels", "Decisions Try File", "Credit Quiz", "Experiments Heat map"} <= {*seen}
    user.window.show_tab("Data")
    user.click(user.window.data.generate)
    user.settle()
    assert cut_off(tabs) == []


def test_a_control_without_room_is_noticed(user):
    user.window.designer.setFixedWidth(150)
    user.settle()
    assert any("More settings" in fault for fault in cut_off(user.window.designer))


def test_the_whole_confusion_matrix_of_the_letters_is_in_view(user):
    user.window.tabs.setFixedWidth(BESIDE_A_LESSON)
    user.open("letters")
    user.window.show_tab("Decisions")
    user.window.decisions.show_page("Confusion")
    user.settle()
    matrix = user.window.decisions.confusion.matrix
    assert (matrix.down.body, matrix.across.body) == (range(26), range(26))


def test_the_weights_buttons_fold_into_a_menu(user):
    user.window.tabs.setFixedWidth(BESIDE_A_LESSON)
    user.window.show_tab("Design")
    user.settle()
    matrix = user.window.design.matrix
    assert not matrix.as_picture.isVisible()
    user.choose(matrix.more.menu(), "Heat map")
    assert matrix.heat_map.isVisible()


@pytest.mark.parametrize("width", [1280, 1366])
def test_the_designer_gives_way_to_a_lesson_and_stays_whole(user, width):
    window = user.window
    window.resize(width, 715)
    Student(user).menu("All lessons")
    user.set(rule="Normalised LMS", rate="0.00025")
    for tab in ("Data", "Training"):
        window.show_tab(tab)
        user.settle()
        assert window.tabs.width() >= window.tabs.minimumSizeHint().width()
        assert cut_off(window.designer) == []
    rule, rate = (window.designer.form.fields[name].editor for name in ("rule", "rate"))
    assert rule.width() > rule.fontMetrics().horizontalAdvance(rule.currentText()) + 30
    assert rate.width() > rate.fontMetrics().horizontalAdvance(rate.text()) + 18


def test_the_truth_table_of_xor_is_whole_beside_its_lesson(user):
    Student(user).open_built_in(7)
    table = user.window.design.truth_table.table
    assert table.model().columnCount() == 8
    assert table.horizontalHeader().length() <= table.viewport().width()


def test_a_truth_table_that_must_scroll_shows_its_verdicts(user):
    user.window.tabs.setFixedWidth(BESIDE_A_LESSON)
    user.open("iris")
    user.window.show_tab("Design")
    user.settle()
    user.workspace.selection.select_sample(1)
    user.settle()
    across = user.window.design.truth_table.table.horizontalScrollBar()
    assert across.value() == across.maximum() > 0


def test_an_axis_makes_room_for_long_numbers_and_gives_it_back(user):
    plot = user.window.training.map.plot
    usual = plot.y_axis.width()
    plot.set_range(0, 1, 0, 8e8)
    assert plot.y_axis.maximumWidth() > 16 + QFontMetrics(font(11)).horizontalAdvance("600,000,000") > usual
    plot.set_range(0, 1, 0, 1)
    assert plot.y_axis.maximumWidth() == usual


def test_locked_weights_are_not_offered(user):
    user.workspace.lock(["weights"])
    user.settle()
    assert user.window.designer.which_explained.text() == user.workspace.why_locked("weights")
