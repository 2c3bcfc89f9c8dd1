"""Trying an input on the Decisions tab."""

import colorsys
from collections import Counter
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QLineEdit

from workbench import api
from workbench.cli import main
from workbench.data.dataset import Formula
from workbench.editing import columns, rows
from workbench.project import edits
from workbench.ui.decisions.trying import photo_classes
from workbench.ui.plots.marks import image_of


def trying(user, source=None, way=None):
    if source:
        user.open(source)
    user.train()
    user.window.show_tab("Decisions")
    user.window.decisions.show_page("Try")
    user.settle()
    if way:
        user.window.decisions.trying.show_way(way)
        user.settle()
    return user.window.decisions.trying


def change(user, **settings):
    user.workspace.edit("Change", partial(edits.change, **settings))
    user.settle()


def answer(user):
    user.settle()
    return user.window.decisions.trying.answer.bars.answer


def result(user):
    return api.Result(user.project, 0)


def editor(user, row, kind):
    table = user.window.decisions.trying.typing.table
    user.click(table.viewport(), table.visualRect(table.model().index(row, 1)).center())
    return next(one for one in table.findChildren(kind) if one.isVisible())


def type_value(user, row, text):
    line = editor(user, row, QLineEdit)
    user.qtbot.keyClick(line, Qt.Key.Key_Backspace)
    user.type(line, text)
    user.settle()


def on_map(page, x, y):
    plot = page.probing.map.plot
    return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


def test_26_adalines_read_a_drawn_and_damaged_letter(user):
    page = trying(user, "letters")
    assert (user.project.settings.rule, user.project.network.shape.sizes) == ("adaline", (35, 26))
    assert (page.ways.title, answer(user).verdict, answer(user).right) == ("Draw", "Decided A", True)

    grid = page.drawing.grid
    user.click(page.drawing.clear)
    for start, end in (((0, 0), (0, 4)), ((1, 2), (6, 2))):
        user.drag(grid, grid.cell(*start).center().toPoint(), grid.cell(*end).center().toPoint())
    drawn = np.full((7, 5), user.project.samples.inputs.min())
    drawn[0] = drawn[:, 2] = 1
    assert np.array_equal(grid.picture, drawn)
    assert answer(user).sentence.startswith("Decided T: T ")

    user.click(page.drawing.damage)
    damaged = grid.picture.ravel()
    assert np.sum(damaged != drawn.ravel()) == 2
    weights = user.project.network.matrices[0]
    outputs = weights[:, 0] + weights[:, 1:] @ damaged
    assert answer(user).outputs == pytest.approx(outputs)
    second, first = np.argsort(outputs)[-2:]
    change(user, decision="margin", margin=round(outputs[first] - outputs[second] + 0.1, 2))
    assert answer(user).sentence.startswith(f"Undecided: {chr(65 + first)} ")
    assert f"leads {chr(65 + second)} " in answer(user).sentence

    adding, before = page.answer.adding, user.project.dataset.rows
    user.choose(adding.picker.more.menu(), "T")
    user.click(adding.add)
    user.settle()
    samples = user.project.samples
    assert (samples.dataset.rows, samples.labels[-1], samples.inputs[-1].tolist()) == (before + 1, 19, damaged.tolist())
    assert adding.outcome.text() == f"Now sample {before + 1}, in training"


def save_photo(path, width=600, height=200):
    """Stripes of red apple, banana and orange, and one of every colour."""
    random = np.random.default_rng(0)
    stripes = np.array([0xB01818, 0xE0C840, 0xF08008, 0], np.uint32).repeat(width // 4)
    grain = np.where(stripes > 0, 0x070707, 0xFFFFFF).astype(np.uint32)
    pixels = 0xFF000000 | stripes | random.integers(0, 2**24, (height, width), np.uint32) & grain
    image_of(pixels).save(str(path))
    return pixels


def verdicts_of(user, pixels):
    hsv = np.array([colorsys.rgb_to_hsv(one >> 16 & 255, one >> 8 & 255, one & 255) for one in pixels.ravel().tolist()])
    hue = np.where(hsv[:, 0] * 360 > 300 - 1e-9, hsv[:, 0] * 360 - 360, hsv[:, 0] * 360)
    return result(user).predict(np.column_stack([hue, hsv[:, 1], hsv[:, 2] / 255]))


def test_the_fruit_network_classifies_every_pixel_of_a_photo(user, tmp_path, monkeypatch):
    monkeypatch.setattr(photo_classes, "_LONGEST_SHOWN", 250)
    monkeypatch.setattr(photo_classes, "_PIXELS_AT_ONCE", 20_000)
    pixels = save_photo(tmp_path / "fruit.png")
    photo = trying(user, "fruit", "Photo").photo
    user.click(photo.open)
    user.name_file(tmp_path / "fruit.png")
    for settings in ({"decision": "largest"}, {"decision": "margin", "margin": 0.9}):
        change(user, **settings)
        user.until(lambda: photo.classified.project is user.project and photo.caption.text().startswith("All 120,000"))
        expected, counts = Counter(verdicts_of(user, pixels)), photo.classified.counts
        assert [counts[index] for index in range(3)] == [expected[name] for name in ("apple", "banana", "orange")]
        assert sum(counts.values()) == pixels.size
    assert expected[None] > 0
    assert f"too close {expected[None] / pixels.size:.1%}" in photo.legend.texts

    change(user, decision="largest")
    user.until(lambda: photo.classified.project is user.project and photo.classified.census is photo.photo.whole)
    for index, name in enumerate(("apple", "banana", "orange")):
        x, y = 25 + 50 * index, 60
        assert photo.classified.image.pixelColor(x, y) == QColor(user.workspace.theme.class_colour(index))
        at = photo.classes.on_screen(x, y).toPoint()
        user.point(photo.classes, at)
        assert photo.readout.text().endswith(f"decided {name}")
        user.click(photo.classes, at)
        assert answer(user).verdict == f"Decided {name}"
    user.pick(photo.look, "Blended")
    assert not photo.original.isVisible()

    (tmp_path / "words.png").write_text("no picture")
    user.click(photo.another)
    user.name_file(tmp_path / "words.png")
    assert "is not a picture" in photo.refusal.text()
    assert photo.photo.photo.path.name == "fruit.png"


def test_a_picked_colour_is_the_input_of_every_way(user):
    page = trying(user, "fruit")
    assert page.offered == ["Colour", "Photo", "Probe", "Values", "File"]
    user.click(page.picking.hue, page.picking.hue.on_screen(110 / 360, 0.5).toPoint())
    user.click(page.picking.shade, page.picking.shade.on_screen(0.7, 0.9).toPoint())
    assert answer(user).verdict == "Decided banana"
    page.show_way("Values")
    assert [page.typing.model.value(row, 1) for row in range(3)] == pytest.approx([50, 0.7, 0.9], rel=0.02)


def test_red_green_and_blue_are_a_colour_too(user, tmp_path):
    (tmp_path / "rgb.csv").write_text("Blue,Green,Red,kind\n" + "10,20,250,warm\n250,20,10,cold\n" * 3)
    page = trying(user, tmp_path / "rgb.csv")
    user.click(page.picking.hue, page.picking.hue.on_screen(300 / 360, 0.5).toPoint())
    assert page.trial.given.values["Blue"] == 250
    assert answer(user).verdict == "Decided cold"


def test_typed_values_are_in_the_datas_units_and_may_be_missing(user):
    page = trying(user, "penguins", "Values")
    choices = editor(user, 0, QComboBox)
    choices.hidePopup()
    user.pick(choices, "Biscoe")
    for row, text in ((1, "50"), (2, ""), (3, "220"), (4, "5500")):
        type_value(user, row, text)
    given = ["Biscoe", 50, np.nan, 220, 5500, "male"]
    assert answer(user).outputs == pytest.approx(result(user).outputs(given)[0])
    assert page.answer.note.text().startswith("1 missing value")

    type_value(user, 1, "long")
    assert "“long” is not a number" in page.typing.refusal.text()
    user.click(page.answer.adding.add)
    assert (user.project.dataset.rows, "was not taken" in page.answer.adding.refusal.text()) == (344, True)
    user.click(page.answer.adding.add)
    assert (user.project.dataset.rows, page.answer.adding.refusal.text()) == (344, "First pick its true class.")
    user.click(page.answer.adding.picker.chips[1])
    user.click(page.answer.adding.add)
    assert user.project.samples.labels[-1] == 1
    assert [page.typing.model.value(row, 1) for row in range(6)] == [*given[:2], "", *given[3:]]
    added = user.project.dataset
    assert (added.rows, added.column("bill_length_mm").values[-1], added.column("bill_depth_mm").missing[-1]) == (
        345,
        50,
        True,
    )

    user.workspace.selection.select_sample(200)
    assert answer(user).truth == ""
    user.click(page.answer.use_sample)
    assert answer(user).truth == "True class Gentoo"
    user.click(page.answer.adding.add)
    assert "in the data already" in page.answer.adding.refusal.text()


def test_the_probe_follows_the_pointer_the_keys_and_training(user):
    user.workspace.edit_data("Derive", partial(columns.derive, formula=Formula("product", ("x₁", "x₂"))))
    page, selected = trying(user), user.workspace.selection.sample
    user.drag(page.probing.map.plot.viewport(), on_map(page, 0, 0), on_map(page, 0.5, -0.25))
    point = list(page.trial.given.values.values())
    assert point == pytest.approx([0.5, -0.25], abs=0.01)
    assert answer(user).outputs == pytest.approx(result(user).outputs(point)[0])
    assert page.probing.caption.text().startswith("Drag the probe")
    assert user.workspace.selection.sample == selected
    user.qtbot.keyClick(page.probing, Qt.Key.Key_Up)
    assert page.trial.given.values["x₂"] > point[1]

    before = answer(user).outputs
    user.start_endless_run()
    user.until(
        lambda: page.answer.bars.answer.project.run and not np.array_equal(page.answer.bars.answer.outputs, before)
    )


def test_the_probe_names_the_inputs_that_the_map_hides(user):
    page = trying(user, "iris")
    user.workspace.selection.choose_axes((2, 3))
    user.settle()
    assert "off the slice" in page.probing.caption.text()
    user.click(page.probing.map.plot.viewport(), on_map(page, 5, 2))
    user.settle()
    assert list(page.trial.given.values.values()) == pytest.approx([5.84, 3.06, 5, 2], abs=0.06)
    assert "off the slice" not in page.probing.caption.text()
    assert "the other inputs are sepal" in page.probing.caption.text()


def test_regression_predicts_and_takes_a_true_value(user):
    page = trying(user, "wave", "Values")
    type_value(user, 0, "1.5")
    assert answer(user).verdict == f"Predicted {result(user).predict([1.5])[0, 0]:.4g}"
    adding = page.answer.adding
    user.click(adding.add)
    assert adding.refusal.text() == "First type its true value."
    user.type(adding.value, "-7")
    assert [column.values[-1] for column in user.project.dataset.columns] == [1.5, -7]


def test_a_files_predictions_are_saved_as_predict_writes_them(user, tmp_path, capsys):
    (tmp_path / "new.csv").write_text("x₂,x₁\n0.5,0\n?,0.4\n-0.6,0.1\n", "utf-8")
    page = trying(user, way="File")
    file = page.file
    user.click(file.open)
    user.name_file(tmp_path / "new.csv")
    expected = result(user).predict([[0, 0.5], [0.4, np.nan], [0.1, -0.6]])
    assert [file.model.value(row, 0) for row in range(3)] == expected
    assert "training rows' mean" in file.notes.text()
    user.click(file.table.viewport(), file.table.visualRect(file.model.index(2, 0)).center())
    assert page.trial.given.values == {"x₁": 0.1, "x₂": -0.6}
    change(user, decision="margin", margin=1)
    assert file.summary.text().startswith("3 rows: 3 too close")

    user.click(file.save)
    user.name_file(tmp_path / "out.csv")
    result(user).save(tmp_path / "p.nnwb")
    assert main(["predict", str(tmp_path / "p.nnwb"), str(tmp_path / "new.csv")]) == 0
    assert (tmp_path / "out.csv").read_text("utf-8") == capsys.readouterr().out

    file.save_to(tmp_path / "new.csv")
    assert "would replace the samples" in file.refusal.text()
    user.open("iris")
    assert "inputs have changed" in file.refusal.text()
    assert not file.table.isVisible()


def test_a_view_that_has_not_caught_up_changes_nothing(user):
    page = trying(user, "letters")
    iris = api.set_up("iris")
    user.workspace.edit("Open", lambda _: iris)
    page.drawing.damage.click()
    page.answer.adding.add.click()
    assert (page.trial.given.sample, user.project.dataset.rows) == (user.workspace.selection.sample, 150)

    user.settle()
    assert page.ways.title == "Probe"
    at, before = on_map(page, 0, 0), page.trial.given.values
    user.workspace.edit_data("Delete", partial(rows.delete, rows=np.arange(100, 150)))
    page.probing.map.plot.clicked.emit(at)
    assert page.trial.given.values == before
