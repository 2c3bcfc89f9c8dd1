import numpy as np
import pytest

import workbench
from workbench import api
from workbench.learning.separability import Separation, separability
from workbench.project.separability import describe_separability


def said(data, **options):
    project = api.set_up(data, **options)
    return describe_separability(project, separability(project.samples))


@pytest.mark.parametrize(
    ("name", "options", "phrases"),
    [
        ("and", {}, ["One unit can separate “0” from “1”", "sure to settle"]),
        ("and", {"bias": False}, ["may need its bias"]),
        ("xor", {"rule": "perceptron"}, ["No single unit can separate “0” from “1”.", "try a hidden layer"]),
        ("xor", {}, ["never settles", "this network's hidden units"]),
        ("clouds", {}, ["each class from the rest"]),
        ("three-arms", {}, ["any of the 3 classes"]),
        ("iris", {"split": "100,0,0"}, ["“setosa” from the rest, but not “versicolor” or “virginica”."]),
    ],
)
def test_it_says_which_classes_and_what_follows(name, options, phrases):
    text = said(name, **options)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_identical_rows_are_named_from_one():
    text = said(workbench.dataset_of([0, 1, 2, 1], ["a<b", "a<b", "c", "c"]))
    assert "rows 2 and 4 have the same inputs, yet are “a<b” and “c”." in text
    assert "no network" in text


def test_many_classes_are_counted():
    text = said(workbench.dataset_of(np.arange(12), np.arange(12)))
    assert "“0” and “11” from the rest, but not “1”, “2”, “3”, “4”, “5” or 5 others." in text


def test_what_is_not_known_is_not_claimed():
    answers = [Separation("separable"), Separation("unsure"), Separation("absent")]
    text = describe_separability(api.set_up("iris"), answers)
    assert "settle" not in text
    assert "For “versicolor” it is too close to call" in text
    assert "no training rows of “virginica”" in text
