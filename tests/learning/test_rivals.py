"""Nearest neighbour, its comparison with a network, and the noise test."""

from statistics import NormalDist

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import workbench
from workbench import api
from workbench.data.dataset import Part
from workbench.learning import comparison
from workbench.learning.noise import NoiseTest, kinds_for, noise_curve
from workbench.learning.rivals import ByNeighbour, ByNetwork


def finish(steps):
    shares = []
    try:
        while True:
            shares.append(next(steps))
    except StopIteration as end:
        result = end.value
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] <= 1
    return result


def by_network(project):
    return ByNetwork(project.network, project.targets, project.settings)


def scattered(rows, inputs, offset=0.0):
    random = np.random.default_rng(rows)
    data = workbench.dataset_of(offset + random.normal(size=(rows, inputs)), random.integers(0, 3, rows))
    return api.set_up(data, scale="none", split=(70, 15, 15)).samples


@pytest.mark.parametrize(("rows", "inputs", "offset"), [(30, 1, 0), (3000, 5, 0), (400, 60, 0), (400, 2, 1e9)])
@pytest.mark.parametrize("part", [Part.TRAIN, Part.VALIDATION])
def test_the_nearest_row_is_found(rows, inputs, offset, part):
    samples = scattered(rows, inputs, offset)
    asked, train = samples.rows(part), samples.rows(Part.TRAIN)
    distances = cdist(samples.inputs[asked], samples.inputs[train])
    assert np.array_equal(ByNeighbour(samples).nearest(samples.inputs[asked]), train[distances.argmin(axis=1)])


@pytest.mark.parametrize("name", ["wine", "digits", "wave"])
def test_the_comparison_agrees_with_scikit_learn(name):
    neighbors = pytest.importorskip("sklearn.neighbors")
    project = api.train(name, epochs=5).project
    samples, classes = project.samples, project.dataset.classes
    train, rows = samples.rows(Part.TRAIN), samples.rows(Part.VALIDATION)
    known = samples.labels if classes else samples.values
    peer = (neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor)(1)
    peer.fit(samples.inputs[train], known[train])
    for part, answers in (
        (Part.VALIDATION, peer.predict(samples.inputs[rows])),
        (Part.TRAIN, peer.predict(samples.inputs[train])),
    ):
        found = finish(comparison.compare(samples, part, by_network(project), ByNeighbour(samples)))
        truth, score = known[samples.rows(part)], project.score(part)
        expected = np.mean(answers == truth) if classes else np.sqrt(np.mean((answers - truth) ** 2))
        assert found.neighbour.score == pytest.approx(expected)
        assert found.network.score == pytest.approx(score.accuracy if classes else score.rmse)
    assert found.network.stored_numbers == sum(matrix.size for matrix in project.network.matrices)
    assert found.neighbour.stored_numbers == samples.inputs[train].size + len(train)
    assert min(found.network.seconds, found.neighbour.seconds) > 0


def test_a_long_comparison_takes_a_sample_and_says_how_large(monkeypatch):
    monkeypatch.setattr(comparison, "_MOST_COST", 1)
    project = api.set_up("digits")
    found = finish(comparison.compare(project.samples, Part.TRAIN, by_network(project), ByNeighbour(project.samples)))
    assert found.rows == 500 < len(project.samples.rows(Part.TRAIN))


def test_accuracy_under_noise_is_what_the_normal_distribution_gives():
    """Two points 100 either side of a threshold, so that the input's standard deviation is 100."""
    data = workbench.dataset_of([-100, 100] * 500, ["a", "b"] * 500)
    project = api.set_up(data, weights=[[[0, 1]]], rule="perceptron", split=(100, 0, 0))
    test = NoiseTest(project.samples, Part.TRAIN, "noise", 10)
    curve = finish(noise_curve(test, by_network(project)))
    assert curve.scores.mean(axis=1) == pytest.approx(
        [1, *(NormalDist().cdf(1 / at) for at in test.levels[1:])], abs=0.015
    )
    assert np.ptp(curve.scores[0]) == 0 < np.ptp(curve.scores[-1])
    assert np.array_equal(finish(noise_curve(test, by_network(project))).scores, curve.scores)


def test_each_level_flips_just_so_many_pixels():
    project = api.train("letters", epochs=50, decision="strict").project
    test = NoiseTest(project.samples, Part.TRAIN, kinds_for(project.samples)[0], 3)
    for level in test.levels:
        flips = np.sum(project.samples.encode_new(test.damaged(level, 0)) != project.samples.inputs, axis=1)
        assert flips / 35 == pytest.approx(level)
    curve, score = finish(noise_curve(test, by_network(project))), project.score(Part.TRAIN)
    assert (curve.scores[0, 0], curve.undecided[0, 0] * score.rows) == pytest.approx((score.accuracy, score.undecided))
    assert curve.scores[-1].mean() < 0.2 < curve.undecided[-1].mean()


def test_numbers_and_categories_are_damaged_apart_and_gaps_stay():
    samples = api.set_up("penguins").samples
    assert kinds_for(samples) == ["noise", "swaps"]
    for kind in kinds_for(samples):
        test = NoiseTest(samples, Part.TRAIN, kind, 3)
        for clean, damaged in zip(test.damaged(0, 0), test.damaged(0.5, 0), strict=True):
            assert np.array_equal(clean.missing, damaged.missing)
            changed = np.mean((clean.values != damaged.values)[~clean.missing])
            expected = float(kind == "noise") if clean.kind == "number" else 0.5 * (kind == "swaps")
            assert changed == pytest.approx(expected, abs=0.1)
