import numpy as np
import pytest

import workbench
from tests.learning.problems import blobs
from workbench import api
from workbench.learning.ailments import ailments_of
from workbench.learning.course import course_of, fixed_rows
from workbench.learning.network import Unit
from workbench.project.findings import findings_of


def course(project, **more):
    return course_of(project.run or project.start, project.targets, project.settings, **more)


def ailments(project):
    return {one.kind: one.units for one in ailments_of(project.network, project.targets, project.settings)}


def test_blame_is_the_mean_size_of_a_hand_worked_delta():
    inputs, labels = blobs(30)
    project = api.set_up(
        workbench.dataset_of(inputs, labels),
        hidden=4,
        activation="tanh",
        output_activation="logistic",
        loss="squared",
        split=(100, 0, 0),
        scale="none",
    )
    first, second = project.network.matrices
    hidden = np.tanh(first[:, 0] + inputs @ first[:, 1:].T)
    outputs = 1 / (1 + np.exp(-second[:, 0] - hidden @ second[:, 1:].T))
    late = (np.eye(3)[labels] - outputs) * outputs * (1 - outputs)
    early = (1 - hidden**2) * (late @ second[:, 1:])
    for found, deltas in zip(course(project).blame, (early, late), strict=True):
        np.testing.assert_allclose(found, [np.abs(deltas).mean(axis=0)])


@pytest.mark.parametrize("rule", ["backprop", "adam", "rprop"])
def test_changes_are_those_between_runs_stopped_at_the_stages(rule):
    found = course(api.train("xor", rule=rule, epochs=300, stop_mse=None).project)
    assert (found.epochs[0], found.epochs[-1]) == (0, 300)
    first, second = found.epochs[5:7].astype(int).tolist()
    before, after = (api.train("xor", rule=rule, epochs=epochs, stop_mse=None).weights for epochs in (first, second))
    wanted = [np.abs(new - old).mean() / (second - first) for old, new in zip(before, after, strict=True)]
    np.testing.assert_allclose(found.changes[5], wanted)


def test_going_back_to_the_best_weights_is_not_a_change():
    result = api.train("three-arms", patience=3, epochs=5000, rate=2)
    assert result.stopped == "patience"
    assert course(result.project).epochs[-1] < result.epochs


@pytest.mark.parametrize("seed", range(6))
def test_six_logistic_layers_starve_the_first_and_relu_layers_do_not(seed):
    logistic, relu = (
        api.train("three-arms", hidden=[8] * 6, activation=activation, seed=seed, epochs=30).project
        for activation in ("logistic", "relu")
    )
    starved, fed = course(logistic), course(relu)
    assert np.all(starved.deltas[:, 0] < starved.deltas[:, -1] / 1000)
    assert np.all(fed.deltas[:, 0] > fed.deltas[:, -1] / 20)
    assert starved.changes[:, 0].mean() < fed.changes[:, 0].mean() / 50
    assert findings_of(logistic)[0].title == "Layer 1 is starved"
    assert "starved" not in ailments(relu)


def test_adam_is_not_said_to_starve_a_layer():
    finding = findings_of(api.set_up("three-arms", hidden=[8] * 6, activation="logistic", rule="adam"))[0]
    assert finding.title == "Little blame reaches layer 1"


@pytest.mark.parametrize("name", ["three-arms", "xor", "iris", "wave", "encoder"])
def test_a_sound_start_has_no_findings(name):
    assert findings_of(api.set_up(name)) == []


def test_a_zero_start_leaves_units_identical():
    project = api.train("three-arms", hidden=3, activation="logistic", start="zeros", epochs=5).project
    assert ailments(project)["identical"] == (Unit(1, 0), Unit(1, 1), Unit(1, 2))


def test_units_that_are_weighted_differently_are_not_identical():
    assert ailments(api.set_up("xor", weights=[[[0.1, 1, 1]] * 2, [[0, 1, 0.5]]])) == {}


@pytest.mark.parametrize(("activation", "kind"), [("relu", "dead"), ("tanh", "saturated"), ("logistic", "saturated")])
def test_only_the_unit_that_is_always_off_is_named(activation, kind):
    weights = [[[-1.5, 1, 1], [-9, 1, 1]], [[0, 1, 0.5]]]
    assert ailments(api.set_up("xor", weights=weights, activation=activation)) == {kind: (Unit(1, 1),)}


def test_an_output_saturated_at_the_wrong_end_is_stuck_only_under_squared_error():
    options = {"weights": [[[9, 0, 0]]], "output_activation": "logistic", "rule": "backprop"}
    assert ailments(api.set_up("xor", loss="squared", **options)) == {"stuck": (Unit(1, 0),)}
    assert ailments(api.set_up("xor", loss="cross-entropy", **options)) == {}


def test_a_few_rows_are_training_rows_and_part_of_more():
    samples = api.set_up("three-arms").samples
    few, more, every = (set(fixed_rows(samples, most)) for most in (10, 50, 10_000))
    assert len(few) == 10
    assert few < more < every
