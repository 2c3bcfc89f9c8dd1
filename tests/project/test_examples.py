"""The built-in sets."""

from functools import partial

import numpy as np
import pytest

import workbench
from workbench import api
from workbench.data.colours import hsv_of
from workbench.errors import InputError
from workbench.project.examples import EXAMPLES
from workbench.project.parameters import Number, OneOf

GATES = {"and": "0001", "or": "0111", "nand": "1110", "nor": "1000", "xor": "0110", "not": "10"}


@pytest.mark.parametrize("name", GATES)
def test_gates_are_learnt(name):
    rows = [[0], [1]] if name == "not" else [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert workbench.train(name).predict(rows) == list(GATES[name])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "two-spirals"])
def test_each_set_up_learns_its_data(name, seed):
    result = workbench.train(name, seed=seed)
    if score := result.test:
        assert (score.r2 if score.accuracy is None else score.accuracy) > 0.85
    else:
        assert result.train.accuracy > 0.98


def test_perceptrons_learn_the_letters_too():
    result = workbench.train("letters", rule="perceptron")
    assert (result.layers, result.stopped, result.train.rows) == ([35, 26], "no-mistakes", 78)


@pytest.mark.parametrize("seed", range(3))
def test_long_inputs_defeat_adaline_but_not_widrow_hoff(seed):
    run = partial(workbench.train, "lengths", seed=seed, epochs=30)
    widrow_hoff = run()
    assert widrow_hoff.train.mse < 0.05
    assert run(rule="adaline", rate=widrow_hoff.settings.rate).stopped == "diverged"
    assert all(run(rule="adaline", rate=rate).train.mse > 0.1 for rate in (1e-5, 1e-4, 3e-4))


@pytest.mark.parametrize(("size", "hidden"), [(2, 1), (8, 3), (10, 4)])
def test_the_encoder_has_just_enough_hidden_units(size, hidden):
    project = EXAMPLES["encoder"].using(size=size).project()
    assert project.network.shape.sizes == (size, hidden, size)
    assert project.settings.activation == ("logistic",)


def test_the_fruit_network_knows_plain_colours():
    colours = np.array([[190, 25, 45], [190, 40, 25], [130, 190, 50], [245, 220, 70], [245, 130, 15]], np.uint8)
    assert workbench.train("fruit").predict(hsv_of(colours)) == ["apple", "apple", "apple", "banana", "orange"]


def extremes():
    for name, example in EXAMPLES.items():
        for key, parameter in example.parameters.items():
            if isinstance(parameter, Number):
                yield from ((name, key, value) for value in (parameter.least, parameter.most))
            elif isinstance(parameter, OneOf):
                yield from ((name, key, value) for value in parameter.options)


@pytest.mark.parametrize(("name", "key", "value"), list(extremes()))
def test_every_parameter_works_at_its_ends(name, key, value):
    usual = EXAMPLES[name]
    example = usual.using(**{key: value})
    dataset = example.dataset()
    assert all(np.isfinite(column.values).all() for column in dataset.columns)
    if dataset.classes:
        assert len(np.unique(dataset.targets[0].values)) == len(dataset.classes)
    if dataset.rows < 5000:
        assert np.array_equal(dataset.inputs[0].values, example.project().dataset.inputs[0].values)
    if example.values != usual.values and (name, key) != ("two-spirals", "seed"):  # which only moves its noise
        assert cells(dataset) != cells(usual.dataset())


def cells(dataset):
    return [column.values.tobytes() for column in dataset.columns]


@pytest.mark.parametrize("typed", ["", "x", "1", "2.5", "nan", "inf", "100001", "1,000"])
def test_a_bad_value_is_refused_with_the_range(typed):
    with pytest.raises(InputError, match="Per class takes a whole number from 2 to 100000, not"):
        EXAMPLES["moons"].using(per_class=typed)


def test_unknown_parameters_and_choices_are_refused():
    with pytest.raises(InputError, match="no parameter called noise"):
        EXAMPLES["iris"].using(noise=1)
    with pytest.raises(InputError, match="Gate takes one of AND, OR"):
        EXAMPLES["gate"].using(which="IF")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_window_and_python_start_from_the_same_project(name):
    opened, scripted = EXAMPLES[name].project(), api.set_up(name)
    assert opened.settings == scripted.settings
    assert np.array_equal(opened.samples.inputs, scripted.samples.inputs)
    assert np.array_equal(opened.start.packed, scripted.start.packed)


def test_a_set_up_gives_way_to_another_way_of_learning():
    assert api.set_up("and", rate=0.5).settings.rule == "perceptron"
    assert api.set_up("and", hidden=3).settings.rule == "backprop"
    settings = api.set_up("two-spirals", rule="adaline").settings
    assert (settings.hidden, settings.split) == ((), (100, 0, 0))
