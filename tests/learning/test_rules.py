"""The engine's arithmetic, against finite differences, exact values and the reference."""

from decimal import Decimal, localcontext

import numpy as np
import pytest

import workbench
from tests.learning import reference
from tests.learning.problems import BY_HAND, blobs, flat, random_net, train_like
from workbench.learning.network import Network, Shape

SLOPED = ["linear", "logistic", "bipolar-sigmoid", "tanh", "relu"]
OUTPUTS = [(name, "squared") for name in ("linear", "logistic", "bipolar-sigmoid", "tanh", "softmax")]
OUTPUTS += [("logistic", "cross-entropy"), ("softmax", "cross-entropy")]
# Either side of each width at which the kernels change their tiling.
WIDTHS = [1, 2, 3, 7, 8, 9, 16, 17, 24, 25, 32, 33, 128]


@pytest.mark.parametrize(("output", "loss"), OUTPUTS)
@pytest.mark.parametrize("hidden", SLOPED)
@pytest.mark.parametrize(("shortcuts", "frozen"), [(False, False), (True, False), (True, True)])
def test_a_step_follows_the_slope_of_the_error(hidden, output, loss, shortcuts, frozen):
    random = np.random.default_rng(1)
    net = random_net(random, [2, 4, 3, 3], [hidden, hidden, output], shortcuts, frozen)
    x, d = random.normal(size=2), np.array([0.0, 1.0, 0.0])
    change = flat(train_like(net, [x], [d], rule="backprop", loss=loss, rate=1, epochs=1).weights) - flat(net.weights)

    slopes = []
    for matrix in net.weights:
        for place, weight in np.ndenumerate(matrix.copy()):
            errors = []
            for matrix[place] in (weight + 1e-6, weight - 1e-6, weight):
                errors.append(net.error(x, d, loss))
            slopes.append((errors[0] - errors[1]) / 2e-6)
    assert change == pytest.approx(np.where(flat(net.frozen) if frozen else False, 0, -np.array(slopes)), abs=1e-8)


@pytest.mark.parametrize("rule", [*reference.OUTPUT_LAYER_RULES, "backprop", "rprop", "adam"])
@pytest.mark.parametrize("seed", range(30))
def test_training_matches_the_reference(rule, seed):
    random = np.random.default_rng([seed, *rule.encode()])

    def any_of(*values):
        return values[random.integers(len(values))]

    sizes = [any_of(*WIDTHS) for _ in range(any_of(2, 3, 3, 4))]
    if rule in reference.OUTPUT_LAYER_RULES:
        hidden, loss = [*SLOPED, "sign", "step"], "squared"
        output = any_of("sign", "step") if rule == "perceptron" else "linear"
    else:
        hidden, (output, loss) = SLOPED, any_of(*OUTPUTS)
        sizes[-1] = max(sizes[-1], 2 if output == "softmax" else 1)
    activations = [*(any_of(*hidden) for _ in sizes[2:]), output]
    net = random_net(random, sizes, activations, any_of(False, False, True), any_of(False, False, True))
    rows, batch = any_of((1, 1), (9, 1), (23, 5), (23, 4), (70, 64), (140, 65), (9, 50), (9, "all"), (131, "all"))
    inputs = random.normal(size=(rows, sizes[0]))
    targets = np.where(np.eye(sizes[-1])[random.integers(sizes[-1], size=rows)], 1, reference.class_targets(output)[0])
    gradient = any_of("mean", "sum")
    options = {
        "rule": rule,
        "loss": loss,
        "rate": 0.2 / max(sizes) / (rows if gradient == "sum" and batch != 1 else 1),
        "batch": "all" if rule == "rprop" else batch,
        "batch_gradient": gradient,
        "momentum": 0 if rule in ("rprop", "adam") else any_of(0, 0.6),
        "l2": any_of(0, 0, 0.05),
        "decay": any_of("none", "inverse", "exponential"),
        "decay_rate": 0.4,
    }
    result = train_like(net, inputs, targets, epochs=3, **options)
    start = flat(net.weights)
    curve = reference.train(net, inputs, targets, epochs=result.epochs, **options)

    assert result.epochs == 3 or result.stopped == "no-mistakes"
    np.testing.assert_allclose(flat(result.weights), flat(net.weights), rtol=1e-9, atol=1e-9)
    np.testing.assert_allclose(result.history.mse, curve, rtol=1e-9, atol=1e-12)
    if net.frozen:
        assert np.array_equal(flat(result.weights)[flat(net.frozen)], start[flat(net.frozen)])


def test_rprop_keeps_its_steps_within_bounds():
    net = reference.Net([np.zeros((2, 2))], ["linear"])
    inputs, targets = np.array([[1.0], [-1.0]]), np.array([[1e5, 0.3337], [1e5, 0.1]])
    result = train_like(net, inputs, targets, rule="rprop", epochs=120)
    reference.train(net, inputs, targets, rule="rprop", rate=0, epochs=120)
    assert flat(result.weights) == pytest.approx(flat(net.weights), abs=1e-10)
    assert 4000 < result.weights[0][0, 0] < 50 * 120


def answer(activation, nets):
    """Of a layer whose net inputs are its inputs."""
    units = nets.shape[1]
    weights = np.hstack([np.zeros((units, 1)), np.eye(units)])
    return Network.of(Shape((units, units), (activation,)), [weights]).respond(nets).outputs


@pytest.mark.parametrize(
    ("activation", "exactly"),
    [
        ("logistic", lambda net: 1 / (1 + (-net).exp())),
        ("bipolar-sigmoid", lambda net: 2 / (1 + (-net).exp()) - 1),
        ("tanh", lambda net: 2 / (1 + (-2 * net).exp()) - 1),
    ],
)
def test_sigmoids_are_accurate_to_the_last_digits(activation, exactly):
    sizes = np.concatenate([np.geomspace(1e-25, 690, 500), np.linspace(0, 20, 700)])
    nets = np.concatenate([sizes, -sizes])
    with localcontext(prec=60):
        exact = [float(exactly(Decimal(net))) for net in nets]
    np.testing.assert_allclose(answer(activation, nets[:, None])[:, 0], exact, rtol=1e-14, atol=0)
    extremes = answer(activation, np.array([[-1e300], [-800.0], [800.0], [1e300]]))[:, 0]
    assert extremes == pytest.approx(np.repeat(reference.class_targets(activation), 2), abs=1e-300)


@pytest.mark.parametrize(("centre", "spread"), [(0, 1), (0, 100), (-5000, 3), (5000, 3)])
def test_softmax_is_accurate_and_never_overflows(centre, spread):
    nets = np.random.default_rng(0).normal(centre, spread, (50, 11))
    exact = [reference.softmax(row) for row in nets]
    np.testing.assert_allclose(answer("softmax", nets), exact, rtol=1e-14, atol=1e-300)


@pytest.mark.parametrize(("activation", "low"), [("step", 0), ("sign", -1)])
def test_a_tie_on_paper_is_a_tie(activation, low):
    network = Network.of(Shape((2, 2), (activation,)), [[[-0.9, 0.3, 0.6], [-0.9 - 1e-10, 0.3, 0.6]]])
    response = network.respond(np.ones((1, 2)))
    assert response.nets[0, 0] == 0
    assert response.outputs.tolist() == [[1, low]]


def test_relu_has_no_slope_at_zero():
    net = reference.Net([np.zeros((1, 2)), np.ones((1, 2))], ["relu", "linear"])
    result = train_like(net, [[1.0]], [[5.0]], rate=0.5, epochs=1)
    assert flat(result.weights).tolist() == [0, 0, 3, 1]


@pytest.mark.parametrize(
    ("options", "within"),
    [
        ({"batch": "all", "rate": 0.2}, 1e-9),
        ({"batch": 1, "rate": 0.02, "order": "shuffled", "decay": "inverse", "decay_rate": 0.3}, 2e-3),
    ],
)
def test_adaline_approaches_least_squares(options, within):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(80, 4))
    targets = inputs @ random.normal(size=(4, 2)) + random.normal(0.5, 0.3, (80, 2))
    best = np.linalg.lstsq(np.hstack([np.ones((80, 1)), inputs]), targets)[0].T
    result = workbench.train(workbench.dataset_of(inputs, targets), rule="adaline", epochs=500, **BY_HAND | options)
    assert result.weights[0] == pytest.approx(best, abs=within)


@pytest.mark.parametrize(("activation", "reach"), [("tanh", (6 / 140) ** 0.5), ("relu", (6 / 40) ** 0.5)])
def test_scaled_starting_weights_fill_their_range(activation, reach):
    data = workbench.dataset_of(*blobs(inputs=40))
    weights = workbench.train(data, hidden=100, activation=activation, epochs=0).weights[0]
    assert -reach <= weights.min() < -0.99 * reach
    assert 0.99 * reach < weights.max() <= reach


def test_other_starting_weights():
    uniform = flat(workbench.train("digits", start="uniform", start_range=(2, 3), epochs=0).weights)
    assert 2 <= uniform.min() < 2.1 < 2.9 < uniform.max() <= 3
    assert not flat(workbench.train("iris", start="zeros", epochs=0).weights).any()
