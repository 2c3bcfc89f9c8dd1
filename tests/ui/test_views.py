"""What the Training tab shows."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit

from workbench.project.examples import EXAMPLES
from workbench.ui.theme import DARK, LIGHT


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_built_in_set_trains_and_draws(user, name):
    groups = {one.text(): one.menu() for one in user.window.transport.data.menu().actions()}
    user.choose(groups[EXAMPLES[name].group], EXAMPLES[name].title)
    user.settle()
    user.set(epochs="3")
    user.train()
    user.window.grab()
    tab = user.window.training
    assert user.project.dataset.name == EXAMPLES[name].title
    assert tab.map.picture.request.project is user.project
    assert np.array_equal(tab.curve.training.yData, user.project.run.history.mse)
    assert tab.class_outputs.isVisible() != tab.fit.isVisible()
    assert tab.sample.bars.answer.project is user.project


def test_the_map_agrees_with_the_network_in_the_datas_own_units(user):
    user.train()
    for row in (40, 140, 240):
        x, y = (column.values[row] for column in user.project.dataset.inputs)
        user.point(user.window.training.map.plot.viewport(), user.on_map(x, y))
        name = user.project.dataset.classes[row // 100]
        assert f"decided {name}" in user.window.training.map.plot.readout.text()


def test_a_clicked_sample_is_selected_everywhere(user):
    user.open("and")
    user.train()
    user.click(user.window.training.map.plot.viewport(), user.on_map(1, 1))
    user.settle()
    assert user.window.training.sample.number.value() == 4
    assert user.window.training.sample.bars.answer.verdict == "Decided 1"
    assert user.window.designer.diagram.scene.signals[0].outputs.tolist() == [[1, 1]]


def test_a_single_layer_shows_each_units_line(user):
    user.open("clouds")
    user.set(rule="Perceptron")
    user.train()
    lines = user.window.training.map.lines.lines()
    assert len(lines) == 4
    centres, spreads = user.project.samples.input_scaling
    for line, (bias, *weights) in zip(lines.values(), user.project.network.matrices[0], strict=True):
        for point in (line.foot, line.foot + 50 * line.along):
            place = user.window.training.map.plot.box.mapSceneToView(QPointF(*point))
            assert bias + (place.toTuple() - centres) / spreads @ weights == pytest.approx(0, abs=1e-6)
    assert not user.window.training.map.picture.pixels.all()  # strict leaves undecided regions


def test_many_inputs_give_a_labelled_slice(user):
    user.open("iris")
    view = user.window.training.map
    assert view.plot.x_axis.title == "principal component 1"
    user.pick(view.across, "petal length (cm)")
    user.pick(view.up, "petal width (cm)")
    user.settle()
    assert (view.plot.x_axis.title, view.plot.y_axis.title) == ("petal length (cm)", "petal width (cm)")
    assert "means" in view.caption.text()
    assert view.picture.points[:, 0] == pytest.approx(user.project.dataset.inputs[2].values[view.picture.plane.rows])


def test_a_converged_perceptron_stays_on_the_log_plot(user):
    user.open("and")
    user.train()
    curve = user.window.training.curve
    user.click(curve.log)
    assert user.project.run.history.mse[-1] == 0
    assert np.isfinite(curve.training.yData).all()
    assert curve.plot.y_axis.spell(curve.training.yData[-1]) == "0"


def test_accuracy_and_mistakes_on_request(user):
    user.set(epochs="5")
    user.train()
    curve, accuracy = user.window.training.curve, user.project.run.history.accuracy
    user.pick(curve.figure, "Accuracy")
    assert curve.training.yData == pytest.approx(100 * accuracy)
    user.pick(curve.figure, "Mistakes")
    assert curve.training.yData == pytest.approx(210 * (1 - accuracy))


def test_a_million_epochs_draw_few_points(user):
    user.open("xor")
    user.set(epochs="1000000")
    user.train()
    drawn = user.window.training.curve.training
    assert drawn.xData[-1] == 1_000_000
    assert len(drawn.xData) < 400


def test_26_classes_each_get_a_plot(user, tmp_path):
    path = tmp_path / "letters.csv"
    path.write_text("a,b,letter\n" + "".join(f"{i % 26},{i * 0.37 % 5},{chr(65 + i % 26)}\n" for i in range(260)))
    user.open(path)
    user.set(epochs="3")
    user.train()
    user.window.grab()
    assert len(user.window.training.class_outputs.panels.frame.shown) == 26


def test_users_names_stay_text(user, tmp_path):
    path = tmp_path / "R&D.csv"
    path.write_text("<b>x</b>,a<b,kind\n" + "".join(f"{i},{i * 7 % 5},{('<u>p', 'q&r')[i % 2]}\n" for i in range(8)))
    user.open(path)
    assert user.window.training.map.plot.x_axis.title == "<b>x</b>"
    assert user.window.training.map.legend.texts[:2] == ["<u>p", "q&r"]
    assert "R&&D" in user.window.transport.data.text()


def test_the_dark_theme_reaches_the_plots(user):
    user.choose(user.window.menus.view, "Dark theme")
    user.settle()
    for card in (user.window.training.curve.plot, user.window.training.class_outputs.panels):
        assert card.grab().toImage().pixelColor(1, card.height() - 2) == QColor(DARK.surface)


def luminance(colour):
    parts = np.array(QColor(colour).getRgbF()[:3])
    return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_contrast(theme):
    grounds = (theme.surface, theme.ground, theme.hover, theme.note_ground, theme.bad_ground)
    pairs = [(ink, ground) for ink in (theme.text, theme.muted, theme.good, theme.bad) for ground in grounds]
    for pair in [*pairs, ("#ffffff", theme.accent)]:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def test_every_control_has_a_name(user):
    user.click(user.window.designer.form.more)
    for kind in (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit):
        for control in user.window.centralWidget().findChildren(kind):
            if control.isVisible() and type(control).__name__ != "QScrollBar":
                assert control.accessibleName() or control.parent().accessibleName(), control
