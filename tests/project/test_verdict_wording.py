import re
from functools import cache

import numpy as np
import pytest

import workbench
from workbench import api
from workbench.learning.decisions import decide
from workbench.learning.network import Response
from workbench.project.verdict_wording import explain_verdict


@cache
def project_for(classes, activation, decision, margin):
    rule = {"step": "perceptron", "linear": "adaline", "logistic": "backprop"}[activation]
    data = workbench.dataset_of(np.arange(len(classes)), list(classes))
    return api.set_up(data, rule=rule, hidden=(), output_activation=activation, decision=decision, margin=margin)


def sentence(values, decision, *, margin=0.2, activation="logistic", classes=None, nets=None):
    """`values` are nets for threshold units, and otherwise outputs."""
    project = project_for(classes or "BRSTU"[: max(2, len(values))], activation, decision, margin)
    values = np.array([values], float)
    response = Response(
        values if nets is None else np.array([nets], float), (values >= 0) + 0.0 if activation == "step" else values
    )
    return str(explain_verdict(project, response, int(decide(response, project.settings)[0])))


@pytest.mark.parametrize(
    ("values", "decision", "expected"),
    [
        ((0.61, 0.55, 0.1), "margin", "Undecided: B 0.61 leads R 0.55 by 0.06, and the margin is 0.20"),
        ((0.5, 0.7, 0.1), "margin", "Decided R: R 0.70 leads B 0.50 by 0.20, and the margin is 0.20"),
        ((0.6996, 0.5, 0), "margin", "Undecided: B 0.6996 leads R 0.5000 by 0.1996, and the margin is 0.2000"),
        ((0.6, 0.6, 0.1), "margin", "Undecided: B 0.60 is level with R 0.60, and the margin is 0.20"),
        ((0.3, 0.2, 0.1), "largest", "Decided B: B 0.30 is the largest, ahead of R 0.20"),
        ((0.3, 0.301, 0.1), "largest", "Decided R: R 0.301 is the largest, ahead of B 0.300"),
        ((0.1, 0.4, 0.4), "largest", "Undecided: R and S tie for the largest, at 0.40"),
        ((0.5, 0.2, 0.1), "strict", "Decided B: only B 0.50 fired, by reaching 0.5; the next is R 0.20"),
        ((0.499, 0.2, 0.1), "strict", "Undecided: none fired, as even the largest, B 0.499, is below 0.5"),
        ((0.6, 0.2, 0.9), "strict", "Undecided: several fired, as S 0.90 and B 0.60 each reach 0.5"),
        (
            (1, 0.9, 0.8, 0.7, 0.6),
            "strict",
            "Undecided: several fired, as B 1.00, R 0.90, S 0.80 and 2 more each reach 0.5",
        ),
        ((0.5,), "strict", "Decided R: the one unit's output 0.50 reaches 0.5, so it fires, which means R"),
        ((0.2,), "largest", "Decided B: the one unit's output 0.20 is below 0.5, so it does not fire, which means B"),
        (
            (0.45,),
            "margin",
            "Undecided: the one unit's output 0.45 is 0.05 below 0.5, so B leads by 0.10, and the margin is 0.20",
        ),
    ],
)
def test_each_case_has_its_sentence(values, decision, expected):
    assert sentence(values, decision) == expected


def test_threshold_units_compare_net():
    assert sentence((2, 1.5, -1), "largest", activation="step").endswith(
        "B (net 2.00) is the largest, ahead of R (net 1.50)"
    )
    assert sentence((-0.001, -2, -1), "strict", activation="step").endswith("B (net −0.001), is below 0")
    assert "net −0.30 is 0.30 below 0, so B leads by 0.60" in sentence((-0.3,), "margin", activation="step")


def test_saturated_units_are_told_apart_by_net():
    said = sentence((1, 1, 0), "largest", nets=(40, 45, -40))
    assert said == "Decided R: R and B both give about 1.00, but R (net 45.00) is the largest, ahead of B (net 40.00)"


def test_a_class_that_is_a_number_stands_apart_from_its_output():
    assert "3 (0.90) is the largest, ahead of 8 (0.20)" in sentence((0.9, 0.1, 0.2), "largest", classes="358")


def test_overflow_is_owned_up_to():
    assert "overflow" in sentence((np.inf, np.nan, 0), "margin", activation="linear")


def test_the_figures_as_written_never_contradict_the_verdict():
    random = np.random.default_rng(0)
    for _ in range(1000):
        margin, second = random.choice([0.05, 0.125, 0.2, 1 / 3]).item(), random.uniform(0.1, 0.5)
        said = sentence(
            (second + margin + random.normal() * 10.0 ** -random.integers(2, 10), second, 0), "margin", margin=margin
        )
        one, other, lead, least = map(float, re.findall(r"\d\.\d+", said))
        assert lead == pytest.approx(one - other, abs=1e-14)
        assert (lead >= least) == said.startswith("Decided"), said
