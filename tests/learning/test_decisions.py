"""From the output layer to a class."""

from itertools import product

import numpy as np
import pytest

import workbench
from tests.learning import reference
from workbench.learning.decisions import UNDECIDED, decide
from workbench.learning.network import Response
from workbench.learning.settings import Settings


def verdicts(nets, outputs, activation, decision, margin=0.2):
    settings = Settings(output_activation=activation, decision=decision, margin=margin)
    response = Response(np.array(nets, float), np.array(outputs, float))
    return [UNDECIDED.get(verdict, verdict) for verdict in decide(response, settings).tolist()]


@pytest.mark.parametrize("decision", ["strict", "largest", "margin"])
@pytest.mark.parametrize("activation", ["step", "sign", "linear", "logistic", "bipolar-sigmoid", "tanh", "softmax"])
@pytest.mark.parametrize("units", [1, 2, 3])
def test_every_mix_of_ties_thresholds_and_saturated_units(decision, activation, units):
    nets = np.array(list(product([-60, -50, -1, -0.07, 0, 0.07, 0.3, 1, 50, 60], repeat=units)))
    outputs = np.array([reference.FUNCTIONS[activation](row) for row in nets]).round(15)
    expected = [reference.decide(o, net, activation, decision) for o, net in zip(outputs, nets, strict=True)]
    assert verdicts(nets, outputs, activation, decision) == expected


@pytest.mark.parametrize(
    ("outputs", "decision", "expected"),
    [
        ([0.5, 0.49], "strict", 0),
        ([0.5, 0.5], "strict", "several fired"),
        ([0.49, 0.1], "strict", "none fired"),
        ([0.1, 0.2], "largest", 1),
        ([0.3, 0.3], "largest", "too close"),
        ([0.5, 0.7], "margin", 1),
        ([0.5, 0.699], "margin", "too close"),
        ([0.5], "largest", 1),
        ([0.6], "margin", 1),
        ([0.4], "margin", 0),
        ([0.59], "margin", "too close"),
    ],
)
def test_as_on_paper(outputs, decision, expected):
    outputs = np.array([outputs])
    assert verdicts(np.log(outputs / (1 - outputs)), outputs, "logistic", decision) == [expected]


def test_undecided_counts_as_misclassified():
    data = workbench.dataset_of([[1, 0], [0, 1], [1, 1], [0, 0]], ["a", "b", "a", "b"])
    result = workbench.train(data, weights=[[[-1, 2, 0], [-1, 0, 2]]], rule="perceptron", epochs=0)
    assert result.predict([[1, 0], [0, 1], [1, 1], [0, 0]]) == ["a", "b", None, None]
    assert (result.train.accuracy, result.train.undecided, result.history.accuracy[0]) == (0.5, 2, 0.5)
