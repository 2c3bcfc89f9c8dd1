import numpy as np
import pytest
from PySide6.QtCore import Qt

from workbench.data.dataset import Part
from workbench.ui import workspace as workspace_module

LEFT, RIGHT, KEY = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.Key
LETTERS = {
    "A": [[(8, 0), (0, 3), (8, 6)], [(5, 2), (5, 4)]],
    "B": [[(0, 0), (8, 0), (8, 5), (6, 6), (4, 5), (4, 1)], [(0, 1), (0, 5), (2, 6), (4, 5)]],
    "C": [[(0, 6), (0, 1), (1, 0), (7, 0), (8, 1), (8, 6)]],
    "T": [[(0, 0), (0, 6)], [(1, 3), (8, 3)]],
}


def show(user, source):
    user.open(source)
    user.window.tabs.setCurrentIndex(1)
    user.window.data.show_view("pixels")
    user.settle()
    return user.window.data.pixels


def draw(user, *cells, button=LEFT, meanwhile=lambda: None):
    grid = user.window.data.pixels.editor.grid
    first, *others = (grid.cell(*cell).center().toPoint() for cell in cells)
    user.qtbot.mousePress(grid, button, pos=first)
    meanwhile()
    for point in others:
        user.point(grid, point, button)
    user.qtbot.mouseRelease(grid, button, pos=(others or [first])[-1])


def press(user, button):
    user.click(button)
    user.settle()


def picture(user, row=None):
    row = user.workspace.selection.sample if row is None else row
    return user.window.data.pixels.pictures().one(row)


def test_four_adalines_learn_drawn_letters_and_are_tested_on_damaged_ones(user):
    pixels = show(user, "iris")
    assert "not known to be pixels" in pixels.shapes.notice.text()
    press(user, pixels.shapes.start)
    assert "blank" in pixels.editor.hint.text()
    for name, strokes in LETTERS.items():
        if name != "A":
            press(user, pixels.editor.new)
            pixels.editor.picker.pick(name)
        for cells in strokes:
            draw(user, *cells)
            user.settle()
    assert (user.project.dataset.rows, user.project.dataset.classes) == (4, tuple(LETTERS))
    assert picture(user).tolist() == [[1] * 7] + [[0, 0, 0, 1, 0, 0, 0]] * 8
    assert "blank" not in pixels.editor.hint.text()

    press(user, pixels.open_copies)
    user.pick(pixels.copies.part, "Test rows")
    assert len(pixels.copies.preview.rows) == 20
    press(user, pixels.copies.add)
    assert user.status == "Added 20 test rows."
    user.train()
    settings = user.project.settings
    assert (settings.rule, settings.scale, settings.hidden) == ("adaline", "none", ())
    assert (user.project.score(Part.TRAIN).rows, user.project.score(Part.TRAIN).accuracy) == (4, 1)
    assert user.project.score(Part.TEST).accuracy >= 0.9


def test_a_stroke_is_one_undo_step_and_erases_from_ink_or_with_the_right_button(user):
    show(user, "letters")
    before, stack = picture(user), user.workspace.document.undo_stack
    steps = stack.count()
    draw(user, (1, 0), (6, 0))
    assert not picture(user)[1:, 0].any()
    assert stack.count() == steps + 1
    stack.undo()
    user.settle()
    assert np.array_equal(picture(user), before)
    draw(user, (0, 0), (0, 4), button=RIGHT)
    assert not picture(user)[0].any()


def test_a_stroke_stays_on_its_picture_when_the_selection_moves(user):
    show(user, "letters")
    other = picture(user, 5)
    draw(user, (0, 0), (0, 4), meanwhile=lambda: (user.workspace.selection.select_sample(5), user.settle()))
    assert picture(user, 0)[0].all()
    assert np.array_equal(picture(user, 5), other)


def test_a_new_picture_joins_with_its_first_ink_and_a_cleared_one_is_pointed_out(user):
    pixels = show(user, "digits")
    editor = pixels.editor
    press(user, editor.new)
    editor.picker.pick("7")
    press(user, editor.shifts["left"])
    assert (user.project.dataset.rows, user.project.samples.labels[0]) == (1797, 0)
    draw(user, (0, 1), (0, 6), (7, 3))
    user.settle()
    assert (user.workspace.selection.sample, user.project.samples.labels[-1]) == (1797, 7)
    assert {0, 16} < set(picture(user).ravel()) <= set(range(17))

    editor.select(0)
    user.settle()
    press(user, editor.clear)
    editor.select(1)
    user.settle()
    assert editor.hint.text() == "Picture 1 is blank but trained on."


@pytest.mark.parametrize("part", [Part.TRAIN, Part.TEST])
def test_a_duplicate_stays_beside_its_original_even_under_a_run(user, part):
    editor = show(user, "digits").editor
    user.workspace.runner.step_sample()
    user.settle()
    editor.select(original := int(user.project.samples.rows(part)[3]))
    user.settle()
    press(user, editor.duplicate)
    press(user, editor.shifts["down"])
    assert (user.workspace.selection.sample, user.project.samples.parts[-1]) == (1797, part)
    assert np.array_equal(picture(user)[1:], picture(user, original)[:-1])


def test_strokes_that_outrun_slow_edits_all_reach_one_picture(user, monkeypatch):
    editor = show(user, "letters").editor
    monkeypatch.setattr(workspace_module, "_MOST_CELLS_AT_ONCE", 0)
    press(user, editor.new)
    for row in (0, 3, 6):
        draw(user, (row, 0), (row, 4))
    user.until(lambda: user.project.dataset.rows > 78 and picture(user, 78).sum() == 15)
    user.settle()
    assert (user.project.dataset.rows, user.workspace.selection.sample) == (79, 78)


def test_the_gallery_and_the_grid_work_by_keyboard(user):
    pixels = show(user, "letters")
    gallery, grid, selection = pixels.gallery, pixels.editor.grid, user.workspace.selection
    user.click(gallery.viewport(), gallery.tile(2).center().toPoint())
    assert selection.sample == 2
    user.pick(pixels.filter, "Class B (3)")
    user.settle()
    for key, sample in [(KEY.Key_End, 53), (KEY.Key_Left, 27), (KEY.Key_Delete, 52)]:
        user.qtbot.keyClick(gallery, key)
        user.settle()
        assert selection.sample == sample
    assert gallery.rows.tolist() == [1, 52]

    press(user, pixels.editor.new)
    user.qtbot.keyClick(grid, KEY.Key_Down)
    user.qtbot.keyClick(grid, KEY.Key_Return)
    user.qtbot.keyClick(grid, KEY.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    user.settle()
    assert np.argwhere(picture(user)).tolist() == [[1, 0], [1, 1]]


def test_a_held_out_picture_cannot_be_copied_and_the_form_says_why(user):
    pixels = show(user, "digits")
    pixels.editor.select(row := int(user.project.samples.rows(Part.TEST)[0]))
    press(user, pixels.open_copies)
    user.pick(pixels.copies.scope, f"Picture {row + 1}")
    assert not pixels.copies.add.isEnabled()
    assert "Only training pictures" in pixels.copies.hint.text()


def test_the_user_can_say_what_grid_the_inputs_form(user):
    pixels = show(user, "iris")
    user.pick(pixels.shapes.shape, "2 rows × 2 columns")
    user.settle()
    assert pixels.gallery.isVisible()
    assert picture(user, 0).tolist() == [[5.1, 3.5], [1.4, 0.2]]
