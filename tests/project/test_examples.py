"""The built-in sets."""

import numpy as np
import pytest

import workbench
from workbench import api
from workbench.project.examples import EXAMPLES

GATES = {"and": "0001", "or": "0111", "nand": "1110", "nor": "1000", "xor": "0110", "not": "10"}


@pytest.mark.parametrize("name", GATES)
def test_gates_are_learnt(name):
    rows = [[0], [1]] if name == "not" else [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert workbench.train(name).predict(rows) == list(GATES[name])


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in (*GATES, "two-spirals")])
def test_the_others_do_well_on_rows_they_have_not_seen(name):
    score = workbench.train(name).test
    assert (score.r2 if name == "wave" else score.accuracy) > 0.85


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
