"""What a student is told."""

import re

import pytest

import workbench
from workbench import api
from workbench.project import wording


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("xor", {"epochs": 1}, "Finished 1 epoch."),
        ("xor", {"rule": "perceptron"}, "no line separates"),
        ("and", {}, "without a mistake"),
        ("xor", {"stop_mse": 0.05}, "MSE is down to 0.05"),
        ("xor", {"stop_change": 10}, "epoch 1: no weight moved by more than 10"),
        ("iris", {"patience": 3}, "has not improved for 3 epochs"),
        ("xor", {"rule": "adaline", "weights": [[[1e200, 0, 0]]]}, "starting weights"),
    ],
)
def test_each_ending_is_explained(name, options, words):
    assert words in workbench.train(name, **options).explanation


def test_an_interrupted_run():
    result = api.finish(api.set_up("xor", epochs=10**9), lambda trainer: trainer.epoch < 5)
    assert result.stopped == "stopped"
    assert result.explanation == f"Stopped at epoch {result.epochs:,}, on request."


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(
    "options",
    [{"rule": "adaline"}, {"rule": "widrow-hoff"}, {"activation": "linear", "output_activation": "linear"}],
    ids=str,
)
def test_divergence_blames_the_step_and_names_a_rate_that_works(options, scale):
    explanation = workbench.train("wine", rate=50, scale=scale, **options).explanation
    assert "overshot" in explanation
    assert "data" not in explanation
    assert ("standard scaling" in explanation) == (scale == "none")
    rate = re.search(r"such as ([\d.e-]*\d)", explanation)[1]
    assert workbench.train("wine", rate=rate, scale=scale, **options).stopped != "diverged"


def test_hidden_layers_that_get_no_credit_are_explained():
    assert "output layer only" in wording.why_no_credit(api.set_up("xor", rule="adaline", hidden=3))
    assert wording.why_no_credit(api.set_up("xor")) == ""


def test_only_all_of_them_is_100_per_cent():
    assert [wording.percentage(share) for share in (1, 0.99999, 0.5)] == ["100%", "99.9%", "50.0%"]
