"""The gallery of generators, worked as a user would."""

import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from workbench.project.examples import EXAMPLES
from workbench.ui.data.generators.gallery import GeneratorGallery

KEY = Qt.Key


@pytest.fixture
def gallery(user):
    gallery = GeneratorGallery(user.workspace, user.window.files)
    user.window.tabs.addTab(gallery, "Gallery")
    user.settle()
    assert not any(tile.figure for tile in gallery.shelf.tiles.values())  # it does no work until it is seen
    gallery.closed.connect(lambda: user.window.tabs.setCurrentIndex(0))
    user.window.tabs.setCurrentWidget(gallery)
    user.settle()
    return weakref.proxy(gallery)  # pytest keeps a fixture's value past the check for leaks


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key)
    user.settle()


def choose(user, gallery, name):
    user.click(gallery.shelf.tiles[name])
    user.settle()


def cells(dataset):
    return [column.values.tolist() for column in dataset.columns]


def test_the_arrow_keys_visit_and_draw_every_set(user, gallery):
    assert gallery.shelf.current.name == "three-arms"
    press(user, KEY.Key_Home)
    for example in EXAMPLES.values():
        assert gallery.preview.figure.dataset.name == gallery.shelf.current.figure.dataset.name == example.title
        assert gallery.teaches.text() == example.teaches
        assert gallery.shelf.current.visibleRegion().boundingRect() == gallery.shelf.current.rect()
        assert all(control.accessibleName() for control in gallery.form.controls)
        gallery.grab()
        press(user, KEY.Key_Right)
    first = gallery.shelf.current
    press(user, KEY.Key_Down)
    assert gallery.shelf.current.x() == first.x()
    assert gallery.shelf.current.y() > first.y()
    press(user, KEY.Key_Up, KEY.Key_Return)
    assert user.project.dataset.name == "AND"
    assert not gallery.isVisible()


def test_tab_goes_from_the_shelf_through_the_fields_to_the_button(user, gallery):
    choose(user, gallery, "moons")
    for expected in (*gallery.form.fields.values(), gallery.form.dice, gallery.use):
        press(user, KEY.Key_Tab)
        assert QApplication.focusWidget() is expected
    press(user, KEY.Key_Return)
    assert user.project.dataset.name == "Moons"


def test_what_is_previewed_is_what_is_used_and_it_undoes(user, gallery):
    choose(user, gallery, "circles")
    user.type(gallery.form.fields["classes"], "3")
    user.type(gallery.form.fields["per_class"], "40")
    user.click(gallery.form.dice)
    user.settle()
    seed, shown = int(gallery.form.fields["seed"].text()), gallery.preview.figure.dataset
    assert seed != 0
    user.click(gallery.use)
    user.settle()
    dataset = user.project.dataset
    assert (
        cells(dataset) == cells(shown) == cells(EXAMPLES["circles"].using(classes=3, per_class=40, seed=seed).dataset())
    )
    assert dataset.notes[-1] == f"Generated with per class = 40, classes = 3, seed = {seed}."
    user.qtbot.keyClick(user.window, KEY.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert user.project.dataset.name == "Three arms"


def test_a_double_click_uses_a_set(user, gallery):
    user.qtbot.mouseDClick(gallery.shelf.tiles["parity"], Qt.MouseButton.LeftButton)
    user.settle()
    assert (user.project.dataset.name, user.project.dataset.rows) == ("Parity", 16)


def test_a_choice_changes_the_data_and_its_set_up(user, gallery):
    choose(user, gallery, "gate")
    user.pick(gallery.form.fields["which"], "XNOR")
    user.click(gallery.use)
    user.settle()
    assert user.project.samples.labels.tolist() == [1, 0, 0, 1, 0, 1, 1, 0]
    assert user.project.settings.rule == "backprop"


def test_a_bad_value_is_explained_in_place_and_never_used(user, gallery):
    before, field = user.project, gallery.form.fields["per_class"]
    user.type(field, "5000000")
    assert gallery.form.notice.text() == "Per class takes a whole number from 2 to 100000, not “5000000”."
    user.click(gallery.use)
    user.settle()
    assert user.project is before
    assert field.hasFocus()
    user.type(field, "50")
    user.settle()
    assert not gallery.form.notice.isVisible()
    assert gallery.preview.summary.text().startswith("150 rows")


def test_values_are_kept_until_the_defaults_are_asked_for(user, gallery):
    user.type(gallery.form.fields["noise"], "0.3")
    choose(user, gallery, "xor")
    assert not gallery.reset.isVisible()
    choose(user, gallery, "three-arms")
    assert gallery.form.fields["noise"].text() == "0.3"
    user.click(gallery.reset)
    user.settle()
    assert cells(gallery.preview.figure.dataset) == cells(user.project.dataset)


def test_clouds_are_dragged_and_typed(user, gallery):
    choose(user, gallery, "clouds")
    plot, fields = gallery.preview.plot, gallery.form.fields

    def at(x, y):
        return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))

    user.drag(plot.viewport(), at(-0.707, 0.707), at(0, 0.2))
    user.settle()
    assert fields["Cloud"].currentText() == "B"
    x, y, _ = gallery.form.example.places[1]
    assert (x, y) == pytest.approx((0, 0.2), abs=0.04)
    assert float(fields["x₂"].text()) == y
    user.drag(plot.viewport(), at(x + 0.32, y), at(x + 0.8, y))
    assert float(fields["Spread"].text()) == pytest.approx(0.4, abs=0.03)
    user.pick(fields["Cloud"], "D")
    user.type(fields["x₁"], "-30")
    user.type(fields["Spread"], "0")
    user.click(gallery.use)
    user.settle()
    across, labels = user.project.dataset.inputs[0].values, user.project.samples.labels
    assert np.all(across[labels == 3] == -30)
    assert (across[labels == 1].mean(), across[labels == 1].std()) == pytest.approx((0, 0.4), abs=0.15)


def test_the_pointer_reads_out_a_row(user, gallery):
    choose(user, gallery, "xor")
    sheet = gallery.preview.sheet
    sheet.grab()
    user.point(sheet, sheet.places[2].center())
    assert sheet.readout.text() == "Row 3\nd = 1"


@pytest.mark.parametrize("way", ["back", "escape", "escape after the dice"])
def test_going_back_changes_nothing(user, gallery, way):
    before = user.project
    if "dice" in way:
        user.type(gallery.form.fields["noise"], "0.1")
        user.click(gallery.form.dice)
    user.click(gallery.back) if way == "back" else press(user, KEY.Key_Escape)
    assert not gallery.isVisible()
    assert user.project is before


def test_it_fits_a_narrow_page(gallery):
    assert gallery.minimumSizeHint().width() <= 560
