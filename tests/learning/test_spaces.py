import numpy as np
import pytest

import workbench
from tests.learning.problems import blobs
from workbench import api
from workbench.learning.spaces import linear_score, principal_plane, shared_codes


def score(inputs, answers, task=None):
    project = api.set_up(workbench.dataset_of(inputs, answers, task), split=(100, 0, 0))
    return linear_score(np.array(inputs, float), project.targets, np.arange(len(inputs)))


def cloud(seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(200, 5)) * (4, 3, 1, 0.5, 0.1) @ np.linalg.qr(random.normal(size=(5, 5))).Q


@pytest.mark.parametrize("seed", range(4))
def test_the_plane_is_that_of_the_two_largest_singular_values(seed):
    values = cloud(seed)
    _, sizes, directions = np.linalg.svd(values - values.mean(axis=0))
    plane = principal_plane(values)
    np.testing.assert_allclose(np.abs(plane.basis @ directions[:2].T), np.eye(2), atol=1e-6)
    assert plane.share == pytest.approx(np.sum(sizes[:2] ** 2) / np.sum(sizes**2))


def test_the_picture_does_not_jump_when_the_components_change_places():
    values, plane, points = np.random.default_rng(0).normal(size=(200, 4)), None, []
    for stretch in np.linspace(2, 4, 40):
        seen = values * (stretch, 6 - stretch, 0.5, 0.2)
        plane = principal_plane(seen, plane)
        points.append(plane.place(seen))
    assert np.abs(np.diff(points, axis=0)).max() < 0.4


def test_samples_that_coincide_are_drawn_at_the_centre():
    plane = principal_plane(np.ones((5, 3)), principal_plane(np.ones((5, 3))))
    assert np.all(plane.place(np.ones((5, 3))) == 0)


def test_a_straight_cut_gets_all_of_and_but_three_quarters_of_xor():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert score(corners, [0, 0, 0, 1]) == 1
    assert score(corners, [0, 1, 1, 0]) == 0.75


def test_noise_in_many_dimensions_is_not_called_separable():
    assert score(np.random.default_rng(0).normal(size=(200, 300)), np.arange(200) % 2) < 0.7
    assert score(*blobs(200, noise=0.05)) == 1


def test_numbers_are_scored_by_a_straight_fit():
    values = cloud()
    assert score(values, values @ np.arange(5) + 3, "regression") == pytest.approx(1)
    assert score(values, values[:, 0] ** 2, "regression") < 0.2


def test_a_code_is_shared_only_between_classes():
    different, shared = shared_codes(np.array([[0, 1], [0, 1], [1, 1], [1, 1]], bool), np.array([0, 0, 1, 2]))
    assert (different, shared.tolist()) == (2, [False, False, True, True])
