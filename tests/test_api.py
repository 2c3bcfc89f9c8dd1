"""The Python interface."""

from pathlib import Path

import numpy as np
import pytest

import workbench
from tests.learning import reference
from tests.learning.problems import blobs
from workbench import InputError
from workbench.data.dataset import Part


def test_new_rows_are_scaled_and_filled_as_the_training_rows_were():
    inputs, labels = blobs()
    inputs = 100 * inputs + 7
    result = workbench.train(workbench.dataset_of(inputs, labels), epochs=5)
    trained = inputs[result.project.samples.rows(Part.TRAIN)]
    scaled = (np.array([[1, 2, 3], [4, trained[:, 1].mean(), 6]]) - trained.mean(axis=0)) / trained.std(axis=0)
    expected = reference.Net(result.weights, result.settings.activations).outputs(scaled)
    assert result.outputs([[1, 2, 3], [4, None, 6]]) == pytest.approx(expected)
    assert result.predict([1, 2, 3]) == [str(expected[0].argmax())]


def test_categories_are_given_by_name(tmp_path):
    (tmp_path / "data.csv").write_text("sky,wind,play\nsun,1,yes\nrain,2,no\nsnow,1,no\nsun,2,yes\nrain,1,no\n")
    result = workbench.train(tmp_path / "data.csv", target="play")
    assert result.predict([["sun", 1.5], ["snow", 1.5]]) == ["yes", "no"]


def test_a_regression_is_scored_in_the_targets_own_units():
    x = np.linspace(-1, 1, 100)
    y = 5000 + 300 * x**2
    result = workbench.train(workbench.dataset_of(x, y), epochs=20)
    rows = result.project.samples.rows(Part.TEST)
    errors = result.predict(x[rows])[:, 0] - y[rows]
    assert result.test.rmse == pytest.approx(np.sqrt(np.mean(errors**2)))
    assert result.test.r2 == pytest.approx(1 - np.mean(errors**2) / y[rows].var())
    assert result.test.rmse < 100


def test_the_callers_arrays_and_the_results_are_kept_apart():
    start = [np.zeros((1, 3))]
    result = workbench.train("or", rule="perceptron", weights=start)
    result.weights[0][:] = 0
    assert not start[0].any()
    assert result.weights[0].any()


def test_a_file_comes_before_a_built_in_set_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("iris").write_text("1,a\n2,b\n")
    assert workbench.load("iris").rows == 2
    assert workbench.load("Two spirals").rows == 194


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: workbench.dataset_of([], []), "rows of finite numbers"),
        (lambda: workbench.dataset_of([[1, 2], [3]], [0, 1]), "same length"),
        (lambda: workbench.dataset_of([1, np.inf], [0, 1]), "finite"),
        (lambda: workbench.dataset_of([1, 2], [0, 1, 0]), "as many targets"),
        (lambda: workbench.dataset_of([1, 2], [[0, 1], [0]]), "same number of targets"),
        (lambda: workbench.dataset_of([1, 2], ["a", "a"]), "one class"),
        (lambda: workbench.dataset_of([1, 2], ["a", "b"], "regression"), "numbers"),
        (lambda: workbench.dataset_of([1, 2], [0, 1], "clustering"), "clustering"),
        (lambda: workbench.train(workbench.dataset_of([1, 2], [np.nan, np.nan])), "no rows"),
        (lambda: workbench.train("xor", learning_rate=1), "no setting called learning_rate"),
        (lambda: workbench.train("xor", frozen=[[[1]]]), "frozen marks"),
        (lambda: workbench.train(workbench.load("iris"), target=1), "already read"),
        (lambda: workbench.train("and").predict([[1, 2, 3]]), "2 inputs"),
        (lambda: workbench.train("and").predict([["a", "b"]]), "numbers"),
    ],
)
def test_a_mistake_raises_an_input_error(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
