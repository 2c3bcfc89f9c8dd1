import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMenu

from workbench.data.dataset import Part
from workbench.editing.typed import cells_of

KEY, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def user(user):
    user.window.show_tab("Data")
    user.open("xor")
    return user


@pytest.fixture
def table(user):
    user.window.data.sheet.table.setFocus()
    return user.window.data.sheet.table


def cells(user):
    dataset = user.project.dataset
    return [list(row) for row in zip(*(cells_of(one, np.arange(dataset.rows)) for one in dataset.columns), strict=True)]


def click_cell(user, *place):
    click_cell_at_once(user, *place)
    user.settle()


def click_cell_at_once(user, table, row, column, keys=Qt.KeyboardModifier.NoModifier):
    at = table.visualRect(table.model().index(row, column)).center()
    user.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, keys, at)


def click_heading(user, table, column, *, sorter=False):
    header = table.horizontalHeader()
    left = header.sectionViewportPosition(column)
    user.click(header.viewport(), QPoint(left + (header.sectionSize(column) - 10 if sorter else 12), 26))
    user.settle()


def press(user, *keys, holding=Qt.KeyboardModifier.NoModifier):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key, holding)
        user.settle()


def submenu(menu, title):
    menu.aboutToShow.emit()
    return next(one.menu() for one in menu.actions() if one.text().replace("&", "") == title)


def test_typing_rows_as_in_a_spreadsheet(user, table):
    click_cell(user, table, 4, 0)
    press(user, "2", KEY.Key_Tab, "-", "1", KEY.Key_Tab, "z", KEY.Key_Return, "5", KEY.Key_Return)
    assert cells(user)[4:] == [[2, -1, "z"], [5, "", ""]]
    assert user.project.network.shape.sizes[-1] == 3
    assert user.project.samples.parts[5] == Part.NONE
    press(user, *[KEY.Key_Z] * 4, holding=CONTROL)
    assert len(cells(user)) == 4
    assert not user.workspace.document.has_unsaved_work


def test_keys_end_an_edit_and_stay_in_the_table(user, table):
    click_cell(user, table, 0, 0)
    press(user, KEY.Key_Tab, KEY.Key_Tab, "1", KEY.Key_Return, "5", KEY.Key_Right, "6", KEY.Key_Down, "7", KEY.Key_Up)
    assert cells(user)[:3] == [[0, 0, "1"], [5, 6, "1"], [1, 7, "1"]]
    press(user, KEY.Key_Escape)
    assert not table.hasFocus()


def test_a_slow_run_does_not_move_the_cursor_under_the_typist(user, table):
    user.set_speed(5)
    user.click(user.window.transport.train)
    click_cell_at_once(user, table, 3, 0)
    user.until(lambda: user.project.run and user.project.run.updates >= 2)
    assert table.currentIndex().row() == 3


def test_typed_data_is_asked_about_before_other_data_opens(user, table):
    click_cell(user, table, 0, 0)
    press(user, "5", KEY.Key_Return)
    user.open("iris")
    user.answer("Cancel")
    assert cells(user)[0][0] == 5


def test_rows_with_commas_are_appended_and_a_wider_block_is_previewed(user, table):
    QGuiApplication.clipboard().setText("0.5,0.2,1\n0.3,0.9,0")
    click_cell(user, table, 4, 0)
    press(user, KEY.Key_V, holding=CONTROL)
    assert cells(user)[4:] == [[0.5, 0.2, "1"], [0.3, 0.9, "0"]]
    QGuiApplication.clipboard().setText("5.1\t3.5\t1.4\tsetosa\n7\t3.2\t4.7\tversicolor")
    press(user, KEY.Key_V, holding=CONTROL)
    assert user.preview.isVisible()
    assert len(cells(user)) == 6


def test_a_typo_is_refused_beside_the_table(user, table):
    click_cell(user, table, 1, 1)
    press(user, "o", KEY.Key_Return)
    assert user.window.data.refusal.text() == "“o” is not a number, as row 2 of “x₂” must be."
    assert cells(user)[1] == [0, 1, "1"]


def test_copy_and_paste_under_a_german_locale(user, table):
    table.setLocale(QLocale("de_DE"))
    QGuiApplication.clipboard().setText("1,250\t2\t=a\r\n3\t4\t0\r\n")
    click_cell(user, table, 3, 0)
    press(user, KEY.Key_V, holding=CONTROL)
    assert cells(user)[3:] == [[1.25, 2, "=a"], [3, 4, "0"]]
    press(user, KEY.Key_A, KEY.Key_C, holding=CONTROL)
    assert QGuiApplication.clipboard().text().splitlines()[3] == "1,25\t2\t'=a"
    before = cells(user)
    press(user, KEY.Key_V, holding=CONTROL)
    assert cells(user) == before
    click_cell(user, table, 0, 0)
    press(user, *"2.376", KEY.Key_Return, *"2,376", KEY.Key_Return)
    assert [row[0] for row in cells(user)[:2]] == [2.376, 2.376]


def test_sorting_and_filtering_change_only_the_view_and_edits_reach_the_right_rows(user, table):
    before = user.project
    click_heading(user, table, 2, sorter=True)
    click_heading(user, table, 2, sorter=True)
    assert table.sheet.order.tolist() == [1, 2, 0, 3]
    user.pick(user.window.data.sheet.filter, "Class 0: 2")
    assert table.sheet.order.tolist() == [0, 3]
    assert user.project is before
    click_cell(user, table, 1, 0)
    assert user.workspace.selection.sample == 3
    press(user, "7", KEY.Key_Return)
    assert cells(user)[3] == [7, 1, "0"]


def test_delete_clears_cells_and_removes_whole_rows(user, table):
    click_cell(user, table, 0, 0)
    press(user, KEY.Key_Delete)
    assert cells(user)[0] == ["", 0, "0"]
    assert "the mean of the training rows" in table.sheet.explain(0, 0)
    header = table.verticalHeader()
    user.click(header.viewport(), QPoint(10, header.sectionViewportPosition(1) + 5))
    press(user, KEY.Key_Delete)
    assert [row[2] for row in cells(user)] == ["0", "1", "0"]


def test_one_perceptron_learns_xor_once_it_has_the_product(user):
    data = user.window.data
    user.set(rule="Perceptron")
    user.train()
    assert user.project.stopped == "epochs"
    data.details.show_page("Classes")
    user.click(data.classes.separable)
    user.settle()
    assert data.finding.text().startswith("No single unit can separate")

    user.choose(submenu(data.sheet.columns_button.menu(), "Add a derived input"), "x₁·x₂")
    user.train()
    assert user.project.stopped == "no-mistakes"
    assert not data.finding.isVisible()
    assert data.canvas.plot.regions.isVisible()


def test_several_columns_get_a_role_at_once(user, table):
    user.open("iris")
    click_cell(user, table, 0, 0)
    click_cell(user, table, 0, 1, Qt.KeyboardModifier.ShiftModifier)
    details = user.window.data.column
    assert details.name.text() == "2 columns"
    user.pick(details.role, "Ignored")
    assert user.project.network.shape.sizes[0] == 2
    click_heading(user, table, 0)
    user.until(lambda: details.summary.column is user.project.dataset.columns[0])
    assert details.summary.figures["mean"] == pytest.approx(5.843333)
    assert details.summary.counts.sum(axis=0).tolist() == [50, 50, 50, 0]
    user.type(details.name, "<b>a&b")
    assert user.project.dataset.columns[0].name == "<b>a&b"


def test_rows_are_assigned_by_hand_and_stay_through_a_new_split(user, table):
    user.open("iris")
    data = user.window.data
    click_cell(user, table, 0, 0)
    click_cell(user, table, 5, 0, Qt.KeyboardModifier.ShiftModifier)
    user.right_click(table.viewport(), QPoint(20, 20))
    user.choose(user.dialog(QMenu), "Use for validation")
    data.details.show_page("Split")
    user.type(data.split.fields["split"].editor, "50, 0, 50")
    user.settle()
    assert user.project.samples.rows(Part.VALIDATION).tolist() == [0, 1, 2, 3, 4, 5]
    assert len(user.project.samples.rows(Part.TEST)) == pytest.approx(72, abs=2)


def test_scaled_values_stand_beside_the_raw(user, table):
    user.open("iris")
    user.click(user.window.data.sheet.scaled, QPoint(6, 8))
    values = user.project.dataset.columns[0].values[user.project.samples.rows(Part.TRAIN)]
    cell = table.sheet.cell(0, 0)
    assert (cell.text, cell.aside) == ("5.1", f"{(5.1 - values.mean()) / values.std():.3f}".replace("-", "−"))


def test_classes_are_renamed_recoloured_and_merged(user):
    user.open("clouds")
    classes = user.window.data.classes
    user.window.data.details.show_page("Classes")
    user.choose(classes.change.menu(), "Red")
    user.click(classes.rename)
    user.type(QApplication.focusWidget(), "Z")
    user.settle()
    assert user.project.dataset.classes == ("B", "C", "D", "Z")
    assert user.workspace.theme.class_colour(3) == user.workspace.theme.spare_colours[0]
    classes.table.selectRow(0)
    user.choose(submenu(classes.change.menu(), "Merge"), "Into C")
    assert np.bincount(user.project.samples.labels).tolist() == [120, 60, 60]
