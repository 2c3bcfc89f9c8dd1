"""Whatever is left out is chosen so that the run works."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import workbench
from tests.learning.problems import BY_HAND, blobs, flat, parity
from workbench import api
from workbench.data.dataset import Part
from workbench.project.examples import EXAMPLES


def follows_the_hand_defaults(settings):
    return settings.batch == 1 and all(getattr(settings, name) == value for name, value in BY_HAND.items())


def with_test_file(inputs, targets, tested):
    """Its last rows are a test file's."""
    assigned = np.repeat(np.array([Part.NONE, Part.TEST], np.int8), [len(inputs) - tested, tested])
    return replace(workbench.dataset_of(inputs, targets), assigned=assigned)


def test_hand_sized_problems_match_a_hand_calculation():
    one_each = workbench.dataset_of(*blobs(rows=26, classes=26))
    for project in [*map(api.set_up, ["xor", parity(6), one_each]), api.set_up("iris", weights=[np.zeros((3, 5))])]:
        assert follows_the_hand_defaults(project.settings)


def test_a_test_file_leaves_a_hand_sized_problem_one():
    table = [[0, 0], [0, 1], [1, 0], [1, 1], [0.1, 0.9], [1, 1]]
    assert api.set_up(with_test_file(table, [0, 1, 1, 0, 1, 0], 2)).settings == api.set_up("xor").settings
    assert follows_the_hand_defaults(api.set_up(with_test_file(*blobs(rows=15, classes=5), 10)).settings)


@pytest.mark.parametrize("name", ["three-arms", "iris", "wine", "digits"])
def test_small_problems_use_the_lectures_algorithm(name):
    settings = api.set_up(name).settings
    assert (settings.rule, settings.loss, settings.batch) == ("backprop", "squared", 1)
    assert set(settings.activations) <= {"tanh", "logistic"}
    scale = "minmax" if name == "digits" else "standard"
    assert (settings.split, settings.scale, settings.order) == ((70, 15, 15), scale, "shuffled")


def test_threshold_units_decide_strictly():
    assert api.set_up("iris", rule="perceptron").settings.decision == "strict"
    assert api.set_up("iris", rule="adaline").settings.decision == "largest"


@pytest.mark.parametrize("rule", ["backprop", "adaline"])
@pytest.mark.parametrize("regression", [False, True])
def test_test_rows_influence_nothing(rule, regression):
    inputs, labels = blobs(rows=400)
    targets = inputs[:, 0] ** 2 if regression else labels
    wild_inputs, wild_targets = inputs.copy(), targets.copy()
    wild_inputs[100:] *= 1e6
    wild_targets[100:] = 1e9 if regression else 0
    sets = [with_test_file(inputs[:101], targets[:101], 1), with_test_file(wild_inputs, wild_targets, 300)]
    plain, wild = (workbench.train(data, rule=rule) for data in sets)
    assert plain.settings == wild.settings
    assert np.array_equal(flat(plain.weights), flat(wild.weights))


def test_the_rates_fall_does_not_depend_on_the_runs_length():
    data = workbench.dataset_of(*blobs(rows=8000))
    short, long = (api.set_up(data, epochs=epochs).settings for epochs in (2, 500))
    assert short.decay == "exponential"
    assert short.decay_rate == long.decay_rate


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_suggested_rate_diverges(name):
    data = workbench.load(name)
    networks = [{"rule": rule} for rule in ("adaline", "widrow-hoff", "normalised-lms")]
    networks += [{"rule": "adaline", "hidden": 20, "activation": name} for name in ("tanh", "relu")]
    networks += [{"activation": name, "output_activation": "linear"} for name in ("tanh", "relu", "linear")]
    ways = [{}, {"batch": "all"}, {"batch": 8, "batch_gradient": "sum"}, {"momentum": 0.99}]
    for network, way, scale in product(networks, ways, ["standard", "none"]):
        result = workbench.train(data, epochs=4 if name == "digits" else 20, scale=scale, **network, **way)
        assert result.stopped == "epochs", (network, way, scale)


@pytest.mark.parametrize("name", ["iris", "moons"])
@pytest.mark.parametrize(
    "options",
    [
        *({"rule": rule} for rule in ("backprop", "rprop", "adam")),
        *({"activation": name} for name in ("logistic", "bipolar-sigmoid", "relu")),
        *({"output_activation": name} for name in ("tanh", "softmax", "linear")),
        *({"batch": batch} for batch in (8, "all")),
        {"loss": "cross-entropy"},
        {"momentum": 0.9},
        {"scale": "none", "activation": "relu", "output_activation": "linear"},
    ],
    ids=str,
)
def test_the_rest_is_fitted_to_the_users_choices(name, options):
    assert np.median([workbench.train(name, seed=seed, **options).train.accuracy for seed in range(3)]) > 0.93


def solved(data, seeds, **options):
    return sum(workbench.train(data, seed=seed, **options).train.accuracy == 1 for seed in range(seeds))


def test_xor_is_solved():
    assert solved("xor", 50) >= 45


def test_two_spirals_are_solved():
    # About 99 seeds in 100 solve it. Which fail depends on the processor, but three in ten hardly ever will.
    assert solved("two-spirals", 10) >= 8


@pytest.mark.parametrize("bits", [4, 6])
def test_a_users_parity_is_solved(bits):
    assert solved(parity(bits), 10) >= 7


def test_a_users_spirals_are_learnt():
    data = replace(workbench.load("two-spirals"), name="mine", built_in=False)
    assert np.median([workbench.train(data, seed=seed).train.accuracy for seed in range(3)]) > 0.93


def test_many_classes_with_few_rows_each():
    data = workbench.dataset_of(*blobs(rows=400, inputs=16, classes=100, noise=0.3))
    assert workbench.train(data, epochs=20).test.accuracy > 0.85


def test_more_inputs_than_rows():
    random = np.random.default_rng(0)
    causes = random.normal(size=(200, 3))
    data = workbench.dataset_of(causes @ random.normal(size=(3, 784)) + random.normal(size=(200, 784)), causes[:, 0])
    for rule in ("backprop", "adaline"):
        assert workbench.train(data, rule=rule, epochs=30).test.r2 > 0.6


@pytest.mark.parametrize("rows", [1000, 10_000])
def test_heavy_tails(rows):
    inputs = np.random.default_rng(0).lognormal(0, 2, (rows, 6))
    data = workbench.dataset_of(inputs, inputs[:, 0] + np.sqrt(inputs[:, 1] * inputs[:, 2]))
    assert workbench.train(data).train.r2 > 0.8
    assert workbench.train(data, rule="backprop", activation="relu", epochs=10).stopped == "epochs"


def test_a_regression_with_100_000_rows():
    inputs = np.random.default_rng(0).normal(size=(100_000, 8))
    data = workbench.dataset_of(inputs, np.sin(2 * inputs[:, 0]) + inputs[:, 1] * inputs[:, 2])
    assert workbench.train(data).test.r2 > 0.95


@pytest.mark.parametrize("options", [{"batch": 1}, {"momentum": 0.99}])
def test_plain_backprop_on_a_large_network(options):
    data = workbench.dataset_of(*blobs(rows=600, inputs=784, classes=10))
    assert workbench.train(data, rule="backprop", epochs=5, **options).test.accuracy > 0.9


def test_handwritten_digits(real_data):
    data = workbench.load(real_data / "optdigits.tra", test=real_data / "optdigits.tes")
    assert workbench.train(data).test.accuracy > 0.955


def test_a_network_on_pictures_is_not_thrown_by_specks_in_the_blank_border():
    result = workbench.train("digits")
    pixels = np.column_stack([column.values[:300] for column in result.project.dataset.inputs])
    specked = np.clip(pixels + np.random.default_rng(0).normal(0, 2, pixels.shape), 0, 16)
    assert np.mean(np.equal(result.predict(specked), result.predict(pixels))) > 0.85
