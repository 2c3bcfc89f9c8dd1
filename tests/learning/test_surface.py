import numpy as np
import pytest

import workbench
from tests.learning.problems import blobs
from workbench import api
from workbench.data.dataset import Part
from workbench.learning.evaluation import evaluate
from workbench.learning.network import Network, Weight
from workbench.learning.surface import Slice, by_movement, contours

ACROSS, UP = np.array([-1.0, 0.3]), np.array([-0.5, 0.0, 2.0])


def cut(project, pair):
    return Slice.through(project.network, project.targets, project.settings, pair)


def scores(project, pair):
    for up in UP:
        for across in ACROSS:
            matrices = [matrix.copy() for matrix in project.network.matrices]
            for weight, value in zip(pair, (across, up), strict=True):
                matrices[weight.layer - 1][weight[1:]] = value
            yield evaluate(Network.of(project.network.shape, matrices), project.targets, project.settings, Part.TRAIN)


@pytest.mark.parametrize("seed", range(16))
def test_any_slice_has_the_errors_of_the_whole_network(seed):
    random = np.random.default_rng(seed)
    hidden = random.integers(1, 5, seed % 4).tolist()
    project = api.set_up(
        workbench.dataset_of(*blobs(40, inputs=random.choice([2, 90]))),
        hidden=hidden,
        shortcuts=bool(random.integers(2)),
        activation=str(random.choice(["tanh", "relu", "logistic"])),
        output_activation=str(random.choice(["softmax", "tanh"])),
        seed=seed,
    )
    shape = project.network.shape
    for _ in range(12):
        layers = random.choice(shape.layers, 2).tolist()
        pair = tuple(
            Weight(at, *random.integers(np.minimum(shape.matrix_shape(at), (9, 200))).tolist()) for at in layers
        )
        pair = (pair[0], pair[1]._replace(column=0)) if random.random() < 0.3 else pair
        if pair[0] != pair[1]:
            wanted = [score.mse for score in scores(project, pair)]
            np.testing.assert_allclose(cut(project, pair).errors(ACROSS, UP).ravel(), wanted, rtol=1e-9)


def test_a_wide_network_is_cut_down_to_what_lies_after_the_weights():
    project = api.set_up(workbench.dataset_of(*blobs(40, inputs=300)), hidden=50)
    pair = (Weight(1, 3, 7), Weight(2, 1, 4))
    found = cut(project, pair)
    assert found.tail.network.shape.weight_count < 50
    np.testing.assert_allclose(found.errors(ACROSS, UP).ravel(), [score.mse for score in scores(project, pair)])


def test_adaline_has_a_bowl():
    line = np.linspace(-2, 2, 9)
    errors = cut(api.set_up("line", rule="adaline"), (Weight(1, 0, 1), Weight(1, 0, 2))).errors(line, line)
    for axis in (0, 1):
        curvature = np.diff(errors, 2, axis)
        assert curvature.min() == pytest.approx(curvature.max())
        assert curvature.min() > 0


def test_a_perceptron_has_counts_of_misclassified_samples():
    project, pair = api.set_up("line", rule="perceptron"), (Weight(1, 0, 0), Weight(1, 0, 2))
    wanted = [round(score.rows * (1 - score.accuracy)) for score in scores(project, pair)]
    assert cut(project, pair).errors(ACROSS, UP).ravel().tolist() == wanted


def test_weights_are_listed_by_how_far_they_moved():
    start = api.set_up("xor", weights=[np.zeros((2, 3)), np.zeros((1, 3))]).network
    end = Network.of(start.shape, [[[0, 1, 0], [0, 0, -3]], [[2, 0, 0]]])
    assert by_movement(start, end, range(1, 3), 2) == [(Weight(1, 1, 2), 3), (Weight(2, 0, 0), 2)]


def test_a_cones_contour_is_a_whole_circle():
    across, up = np.linspace(-2, 2, 60), np.linspace(-1.5, 1.5, 50)
    points = contours(np.hypot(*np.meshgrid(across, up)), across, up, np.array([1.0]))
    np.testing.assert_allclose(np.hypot(*points.T), 1, atol=1e-3)
    assert np.hypot(*(points[::2] - points[1::2]).T).sum() == pytest.approx(2 * np.pi, rel=1e-3)
