from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

import workbench
from workbench import api
from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.learning.separability import separability


def samples_of(inputs, labels, scale="none"):
    return Samples.of(workbench.dataset_of(inputs, np.array(labels, int)), (100, 0, 0), 0, scale)


def verdicts(samples):
    """Every set of weights is checked in exact arithmetic on the way."""
    answers, rows = separability(samples), samples.rows(Part.TRAIN)
    for label, answer in enumerate(answers):
        if answer.verdict == "separable":
            bias, *weights = map(Fraction, answer.weights)
            for row in rows:
                net = bias + sum(w * Fraction(x) for w, x in zip(weights, samples.inputs[row], strict=True))
                assert net > 0 if samples.labels[row] == label else net < 0
    return [answer.verdict for answer in answers]


def feasible(inputs, own):
    signed = np.where(own, 1, -1)[:, None] * np.column_stack([np.ones(len(inputs)), inputs])
    return linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(signed)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(("inputs", "threshold_functions"), [(2, 14), (3, 104)])
def test_the_known_numbers_of_boolean_functions_are_separable(inputs, threshold_functions, scale):
    rows = list(product((0, 1), repeat=inputs))
    functions = [answers for answers in product((0, 1), repeat=len(rows)) if len(set(answers)) == 2]
    found = [verdicts(samples_of(rows, answers, scale)) for answers in functions]
    constants = 2
    assert found.count(["separable"] * 2) + constants == threshold_functions
    assert found.count(["overlapping"] * 2) == 2 ** len(rows) - threshold_functions


def test_of_the_irises_only_setosa_is():
    assert verdicts(api.set_up("iris", split=(100, 0, 0)).samples) == ["separable", "overlapping", "overlapping"]


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_whole_programme_whatever_the_units(seed):
    random = np.random.default_rng(seed)
    count, width = random.integers(12, 200), random.integers(2, 8)
    inputs = np.unique(np.rint(random.normal(0, 4, (count, width))), axis=0)
    labels = (inputs @ random.normal(size=(width, 3)) + random.normal(0, seed % 3, (len(inputs), 3))).argmax(axis=1)
    labels = np.unique(labels, return_inverse=True)[1]
    expected = ["separable" if feasible(inputs, labels == one) else "overlapping" for one in np.unique(labels)]
    awkward = (inputs + random.choice([0, 1e6], width)) * 2.0 ** random.integers(-200, 200, width)
    assert verdicts(samples_of(inputs, labels)) == verdicts(samples_of(awkward, labels)) == expected
    for label, answer in enumerate(separability(samples_of(inputs, labels))):
        if answer.verdict == "overlapping":
            assert len(answer.rows) <= width + 2
            assert not feasible(inputs[answer.rows], labels[answer.rows] == label)


@pytest.mark.parametrize("width", [2, 5, 12])
@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-10, 0, -1e-10, -1e-7])
def test_a_tiny_gap_is_told_from_a_tiny_overlap(gap, width):
    random = np.random.default_rng(width)
    labels = np.arange(400) % 2
    inputs = random.uniform(-1, 1, (400, width))
    inputs[:, 0] = (2 * labels - 1) * np.where(np.arange(400) < 200, gap, np.abs(inputs[:, 0]))
    turned = inputs @ np.linalg.qr(random.normal(size=(width, width))).Q + 0.3
    assert verdicts(samples_of(turned, labels)) == ["separable" if gap > 0 else "overlapping"] * 2


@pytest.mark.parametrize(
    ("values", "labels", "verdict"),
    [
        ([-1e9, -5, 0, 1e-9, 7, 1e9, 2e9], [0, 0, 0, 1, 1, 1, 1], "separable"),
        ([-1e9, -5, 0, 1e-9, 7, 1e9, 2e9], [0, 0, 1, 0, 1, 1, 1], "overlapping"),
        ([1e12, 1e12 + 1, 1e12 + 2], [0, 1, 1], "separable"),
        ([1e12, 1e12 + 1, 1e12 + 2], [0, 1, 0], "overlapping"),
    ],
)
def test_outliers_and_offsets_hide_nothing(values, labels, verdict):
    assert verdicts(samples_of(values, labels)) == [verdict] * 2


@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
def test_points_that_are_in_line_on_paper_are_not_separated_by_rounding(scale):
    assert verdicts(samples_of([[0.1, 0.7], [0.2, 1.0], [0.3, 1.3]], [0, 1, 0], scale)) == ["overlapping"] * 2


def test_identical_rows_are_named_for_the_classes_that_they_spoil():
    first, second, third = separability(samples_of([[5, 5], [0.0, 1], [2, 0], [-0.0, 1], [5, 5]], [2, 0, 0, 1, 2]))
    assert (first.verdict, second.verdict, third.verdict) == ("identical", "identical", "separable")
    assert first.rows.tolist() == second.rows.tolist() == [1, 3]


def test_only_training_rows_count():
    dataset = workbench.dataset_of([0, 1, 2, 3], [0, 1, 0, 2])
    held_out = np.array([Part.TRAIN, Part.TRAIN, Part.TEST, Part.VALIDATION], np.int8)
    samples = Samples.of(type(dataset)("", dataset.columns, assigned=held_out), (100, 0, 0), 0, "none")
    assert verdicts(samples) == ["separable", "separable", "absent"]


def test_one_wrong_row_among_many_is_found():
    inputs = np.random.default_rng(0).normal(size=(20_000, 6))
    labels = inputs.sum(axis=1) > 0
    assert separability(samples_of(inputs, labels))[0].verdict == "separable"
    inputs[777], labels[777] = 0.1, False
    answer = separability(samples_of(inputs, labels))[0]
    assert answer.verdict == "overlapping"
    assert 777 in answer.rows


def test_progress_rises_and_can_cancel():
    samples, shares = api.set_up("iris").samples, []
    separability(samples, shares.append)
    assert shares == sorted(shares)
    assert sorted(set(shares)) == [0, 1 / 3, 2 / 3, 1]

    def cancel(share):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        separability(samples, cancel)


def test_a_regression_is_refused():
    with pytest.raises(InputError, match="about classes"):
        separability(api.set_up("wave").samples)
