"""Splitting, scaling and filling."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from workbench.data.dataset import MISSING_CODE, Column, Part
from workbench.data.samples import Samples
from workbench.data.split import split_rows

USUAL = (70, 15, 15)


def classes_of(*sizes):
    labels = np.repeat(range(len(sizes)), sizes)
    return workbench.dataset_of(np.arange(len(labels)), labels), labels


def with_last_two_tested(values, kind="number", categories=()):
    data = workbench.dataset_of(np.zeros(len(values)), np.arange(len(values)) % 2)
    column = Column("x", kind, "input", np.array(values), categories)
    assigned = np.array([Part.NONE] * (len(values) - 2) + [Part.TEST] * 2, np.int8)
    return replace(data, columns=(column, *data.targets), assigned=assigned)


@pytest.mark.parametrize("shares", [USUAL, (50, 50, 0), (80, 0, 20), (100, 0, 0)])
def test_each_class_is_shared_out_to_within_a_row(shares):
    data, labels = classes_of(500, 61, 20, 7)
    parts = split_rows(data, shares, 0)
    for label, size in enumerate(np.bincount(labels)):
        assert np.bincount(parts[labels == label], minlength=3) == pytest.approx(np.multiply(shares, size / 100), abs=1)


def test_many_small_classes_still_add_up_to_the_shares_and_all_are_trained_on():
    data, labels = classes_of(*[4] * 250, 1)
    parts = split_rows(data, USUAL, 0)
    assert np.bincount(parts) == pytest.approx([700, 150, 150], abs=10)
    assert set(labels[parts == Part.TRAIN]) == set(labels)


def test_a_regression_is_split_evenly_over_its_range():
    parts = split_rows(workbench.dataset_of(np.arange(1000), np.arange(1000.0) ** 3), USUAL, 0)
    assert np.sum(parts.reshape(10, 100) == Part.TEST, axis=1) == pytest.approx([15] * 10, abs=1)


def test_the_split_follows_its_own_seed():
    first, retrained, other = (
        workbench.train("iris", epochs=0, **seeds).project.samples.parts
        for seeds in ({}, {"seed": 9}, {"split_seed": 9})
    )
    assert np.array_equal(first, retrained)
    assert not np.array_equal(first, other)


def test_identical_rows_stay_together():
    random = np.random.default_rng(0)
    rows, groups = random.normal(size=(60, 3)), random.integers(60, size=400)
    rows[::5, 0], rows[:, 1] = np.nan, 0
    inputs = rows[groups]
    inputs[::2, 1] = -0.0
    parts = split_rows(workbench.dataset_of(inputs, groups % 3), USUAL, 0)
    assert set(parts) == {0, 1, 2}
    assert len(set(zip(groups, parts, strict=True))) == len(set(groups))


def test_a_test_file_is_the_whole_test_part():
    parts = split_rows(with_last_two_tested(np.arange(172.0)), USUAL, 0)
    assert np.flatnonzero(parts == Part.TEST).tolist() == [170, 171]
    assert np.bincount(parts)[:2] == pytest.approx([140, 30], abs=1)


def test_rows_with_no_target_are_not_used():
    parts = split_rows(workbench.dataset_of([1, 2, 3, 4], ["a", None, "b", "a"]), (100, 0, 0), 0)
    assert parts.tolist() == [Part.TRAIN, Part.NONE, Part.TRAIN, Part.TRAIN]


@pytest.mark.parametrize(
    ("values", "scale", "expected"),
    [
        ([1, 5, 103, np.nan], "standard", [-1, 1, 50, 0]),
        ([1, 5, 103, np.nan], "minmax", [0, 1, 25.5, 0.5]),
        ([1, 5, np.nan, 103, np.nan], "none", [1, 5, 3, 103, 3]),
        ([0.1, 0.1, 0.1, 7, 8], "standard", [0] * 5),
        ([0.1, 0.1, 0.1, 7, 8], "minmax", [0] * 5),
        ([np.nan, np.nan, 7, 8], "standard", [0] * 4),
    ],
)
def test_scaling_and_filling_go_by_the_training_rows(values, scale, expected):
    samples = Samples.of(with_last_two_tested(values), (100, 0, 0), 0, scale)
    assert samples.inputs[:, 0] == pytest.approx(expected)


def test_validation_rows_have_no_part_in_the_scaling():
    samples = Samples.of(workbench.load("wine"), USUAL, 0, "standard")
    trained = samples.inputs[samples.rows(Part.TRAIN)]
    assert trained.mean(axis=0) == pytest.approx(np.zeros(13), abs=1e-12)
    assert trained.std(axis=0) == pytest.approx(np.ones(13))


def test_categories_are_not_scaled_and_gaps_get_the_commonest_in_training():
    data = with_last_two_tested([0, 1, 1, 2, MISSING_CODE, 0, 3], "category", ("a", "b", "c", "unseen"))
    samples = Samples.of(data, (100, 0, 0), 0, "standard")
    assert samples.input_names == ("x = a", "x = b", "x = c")
    assert np.array_equal(samples.inputs, np.eye(3)[[0, 1, 1, 2, 1, 0, 1]])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"output_activation": "logistic"}, [0, 0.25, 1, 2]),
        ({"output_activation": "tanh"}, [-1, -0.5, 1, 3]),
        ({"scale": "none"}, [10, 20, 50, 90]),
    ],
)
def test_regression_targets_are_scaled_into_the_units_range(options, expected):
    data = workbench.dataset_of([1, 2, 3, 4], [10.0, 20, 50, 90])
    data = replace(data, assigned=np.array([Part.NONE] * 3 + [Part.TEST], np.int8))
    targets = workbench.train(data, epochs=0, **options).project.targets
    assert targets.desired(np.arange(4))[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ([10, 9, 2], ("2", "9", "10")),
        (["10", "9", "-2"], ("-2", "9", "10")),
        (["b", "C", "a"], ("a", "b", "C")),
    ],
)
def test_classes_sort_as_numbers_or_alphabetically(labels, classes):
    data = workbench.dataset_of([1, 2, 3], labels)
    assert data.classes == classes
    assert [classes[code] for code in data.targets[0].values] == list(map(str, labels))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [[0], [1]]),
        ({"rule": "perceptron"}, [[-1], [1]]),
        ({"output_activation": "softmax"}, [[1, 0], [0, 1]]),
        ({"output_activation": "tanh", "share_unit": False}, [[1, -1], [-1, 1]]),
    ],
)
def test_two_classes_share_a_unit_that_is_high_for_the_second(options, expected):
    targets = workbench.train(workbench.dataset_of([1, 2], ["a", "b"]), epochs=0, **options).project.targets
    assert targets.desired(np.arange(2)).tolist() == expected


def test_learning_nothing_scores_0_037_on_26_classes():
    targets = workbench.train(classes_of(*[1] * 26)[0], epochs=0).project.targets
    assert targets.mse_of_mean == pytest.approx(25 / 26**2)
