"""The layer controls and the settings form."""

import pytest


def test_layers_and_units_are_added_and_removed(user):
    designer = user.window.designer
    user.click(designer.layer_bar.layers[1].more)
    user.click(designer.layer_bar.layers[2].fewer)
    assert user.project.network.shape.sizes == (2, 7, 3, 3)
    user.type(designer.layer_bar.layers[1].units, "40")
    user.click(designer.fewer_layers)
    assert designer.title.text().startswith("Network 2–40–3")
    user.click(designer.fewer_layers)
    user.click(designer.fewer_layers)
    assert "no hidden layer" in designer.refusal.text()


def test_each_layer_has_its_own_activation(user):
    layers = user.window.designer.layer_bar.layers
    user.choose(layers[2].menu, "relu")
    user.choose(layers[3].menu, "softmax")
    assert user.project.network.shape.activations == ("tanh", "relu", "softmax")
    assert "step" not in [action.text() for action in layers[2].menu.actions()]


def test_perceptron_brings_threshold_units_in_one_step(user):
    before = user.project.settings
    user.set(rule="Perceptron")
    assert user.project.network.shape.activations == ("sign",)
    assert "hidden layers were removed" in user.status
    user.click(user.window.designer.more_layers)
    assert user.project.network.shape.activations == ("sign", "sign")
    assert "no credit" in user.window.designer.note.text()
    user.window.menus.undo.trigger()
    user.window.menus.undo.trigger()
    assert user.project.settings == before


def test_a_value_typed_without_enter_is_used_by_the_next_click(user, qtbot):
    rate = user.window.designer.form.fields["rate"].editor
    rate.setFocus()
    rate.selectAll()
    qtbot.keyClicks(rate, "0.5")
    user.click(user.window.transport.step)
    assert user.project.settings.rate == 0.5
    assert not rate.hasFocus()


def test_a_disabled_field_says_why(user):
    user.set(rule="Rprop")
    field = user.window.designer.form.fields["rate"]
    assert not field.editor.isEnabled()
    assert "no rate" in field.toolTip()


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("rate", "-1", "above 0"),
        ("rate", "nan", "above 0"),
        ("batch", "some", "whole number"),
        ("momentum", "1", "below 1"),
        ("split", "50,20,20", "add up to 100"),
    ],
)
def test_an_impossible_setting_changes_nothing(user, name, typed, cause):
    before, editor = user.project, user.window.designer.form.fields[name].editor
    shown = editor.text()
    user.set(**{name: typed})
    assert cause in user.window.designer.refusal.text()
    assert user.project is before
    assert editor.text() == shown


def test_too_many_units_are_refused(user):
    before = user.project
    user.type(user.window.designer.layer_bar.layers[1].units, "5000")
    assert "2,048" in user.window.designer.refusal.text()
    assert user.project is before


def test_a_split_without_validation_switches_patience_off(user):
    user.set(split="100,0,0")
    assert user.project.settings.patience is None
    assert not user.window.transport.validation.isVisible()
