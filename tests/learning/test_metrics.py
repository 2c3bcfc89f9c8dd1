"""Verdicts in bulk, the curve against the margin, and the figures made from them."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import workbench
from tests.learning import reference
from workbench.data.dataset import Part
from workbench.learning import answers
from workbench.learning.answers import Leaders, Tally, answer, leading_pair
from workbench.learning.confusion import confusion_matrix, precision_of, recall_of
from workbench.learning.decisions import UNDECIDED, decide, possible_reasons
from workbench.learning.network import Response
from workbench.learning.settings import Settings
from workbench.learning.units_alone import histograms, mistakes

ACTIVATIONS = ["step", "sign", "linear", "logistic", "bipolar-sigmoid", "tanh", "softmax"]
DECISIONS = ["strict", "largest", "margin"]
# Eighths are exact, so ties, firing levels and leads of exactly the margin all come up.
layers = st.integers(1, 5).flatmap(
    lambda units: st.lists(st.lists(st.integers(-12, 12), min_size=units, max_size=units), min_size=1, max_size=12)
)


def respond(nets, activation):
    return Response(nets, np.array([reference.FUNCTIONS[activation](row) for row in nets], float).round(15))


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(layers, st.sampled_from(ACTIVATIONS), st.sampled_from(DECISIONS), st.integers(0, 16))
def test_verdicts_agree_with_the_written_rule(eighths, activation, decision, margin):
    rule = Settings(output_activation=activation, decision=decision, margin=margin / 8)
    response = respond(np.array(eighths) / 8, activation)
    expected = [reference.decide(o, net, activation, decision, margin / 8) for net, o in zip(*response, strict=True)]
    for verdicts in (decide(response, rule), Leaders.of(*leading_pair(response), rule).verdicts(rule)):
        assert [UNDECIDED.get(verdict, verdict) for verdict in verdicts.tolist()] == expected
        assert set(verdicts[verdicts < 0]) <= set(possible_reasons(rule, len(eighths[0])))


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("units", [1, 2, 5])
def test_the_curve_is_what_each_margin_decides(activation, units):
    random = np.random.default_rng(units)
    response = respond(random.integers(-9, 10, (300, units)) / 10, activation)  # 0.7 − 0.5 is a hair under 0.2
    labels, rule = random.integers(0, max(units, 2), 300), Settings(output_activation=activation, decision="strict")
    leaders = Leaders.of(*leading_pair(response), rule)
    margins = np.concatenate([np.arange(21) / 10, *(leaders.leads[:20] + hair for hair in (0, 5e-13, 5e-12))])
    for margin, tally in zip(margins, leaders.against_margin(labels, rule, margins), strict=True):
        verdicts = decide(response, rule.model_copy(update={"decision": "margin", "margin": margin}))
        assert tuple(tally) == Tally.of(verdicts, labels)


@pytest.mark.parametrize("decision", DECISIONS)
def test_overflowed_outputs_are_read_alike(decision):
    nets = np.random.default_rng(0).choice([np.nan, np.inf, -np.inf, -1, 0.5, 2], (2000, 3))
    response, rule = Response(nets, nets), Settings(output_activation="linear", decision=decision)
    assert np.array_equal(Leaders.of(*leading_pair(response), rule).verdicts(rule), decide(response, rule))


def test_too_many_outputs_are_thinned_but_every_row_is_decided(monkeypatch):
    monkeypatch.setattr(answers, "_MOST_KEPT", 100)
    monkeypatch.setattr(answers, "_OUTPUTS_AT_ONCE", 50)
    project = workbench.train("iris", epochs=2).project
    inputs, rows = project.samples.inputs, project.samples.rows(Part.TRAIN)
    found, whole = answer(project.network, inputs, rows, project.settings, id), project.network.respond(inputs, rows)
    assert found.step == 4
    assert found.response.outputs == pytest.approx(whole.outputs[::4])
    assert np.array_equal(found.leaders.verdicts(project.settings), decide(whole, project.settings))


@pytest.mark.parametrize("classes", [2, 3, 26])
def test_metrics_agree_with_scikit_learn(classes):
    random, names = np.random.default_rng(classes), range(classes + 1)  # the last class has no rows
    labels, verdicts = random.integers(0, classes, 200), random.integers(1, classes + 1, 200)  # the first is never said
    matrix = confusion_matrix(labels, verdicts, classes + 1)
    assert np.array_equal(matrix[:, : classes + 1], metrics.confusion_matrix(labels, verdicts, labels=names))
    theirs = metrics.precision_recall_fscore_support(labels, verdicts, average=None, labels=names, zero_division=np.nan)
    assert precision_of(matrix) == pytest.approx(theirs[0], nan_ok=True)
    assert recall_of(matrix) == pytest.approx(theirs[1], nan_ok=True)


def test_undecided_rows_lower_recall_and_not_precision():
    data = workbench.dataset_of([[1, 0], [0, 1], [1, 1], [0, 0]], ["a", "b", "a", "b"])
    score = workbench.train(data, weights=[[[-1, 2, 0], [-1, 0, 2]]], rule="perceptron", epochs=0).train
    assert score.confusion.tolist() == [[1, 0, 0, 1, 0], [0, 1, 1, 0, 0]]
    assert (score.precision.tolist(), score.recall.tolist()) == ([1, 1], [0.5, 0.5])


def test_regression_figures_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    inputs, true = random.normal(size=(50, 2)), random.normal(size=50)
    result = workbench.train(workbench.dataset_of(inputs, true), epochs=3, split=(100, 0, 0), patience=None)
    predicted = result.predict(inputs)[:, 0]
    assert result.train.rmse == pytest.approx(metrics.root_mean_squared_error(true, predicted))
    assert result.train.r2 == pytest.approx(metrics.r2_score(true, predicted))
    assert result.train.confusion is result.train.precision is None


@pytest.mark.parametrize("activation", ["sign", "linear", "logistic"])
@pytest.mark.parametrize("units", [1, 4])
def test_each_units_own_mistakes(activation, units):
    random = np.random.default_rng(1)
    nets, labels = random.integers(-4, 5, (200, units)) / 2, random.integers(0, max(units, 2), 200)
    counts = histograms(respond(nets, activation), labels, Settings(output_activation=activation), 1.0, 10)
    for unit, found in enumerate(zip(*mistakes(counts), strict=True)):
        cases = Counter(zip(labels == (unit if units > 1 else 1), nets[:, unit] >= 0, strict=True))
        assert found == (cases[True, False], cases[False, True])
        assert counts[unit].sum() == 200
