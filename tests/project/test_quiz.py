import math

import numpy as np
import pytest

import workbench
from tests.learning.problems import WORKED_EXAMPLES
from tests.learning.test_trace import RULES, example_project, random_project
from tests.project.test_working import on_a_calculator
from workbench import api
from workbench.errors import InputError
from workbench.project.quiz.calculator import work_out
from workbench.project.quiz.marking import mark, read_answer
from workbench.project.quiz.questions import as_printed, quiz_on
from workbench.project.time_travel import trace_of
from workbench.project.working.notation import Value


def quiz_named(name):
    return quiz_on(trace_of(example_project(next(one for one in WORKED_EXAMPLES if one["name"] == name)), 0))


def marks_of(quiz, answers):
    names = [str(question.line.result.symbol) for question in quiz.questions]
    marks = dict(zip(names, mark(quiz, [answers.get(name, "") for name in names]), strict=True))
    return [marks[name] for name in answers]


def by_pencil(quiz, digits):
    """From nothing but what is printed, rounding every result and carrying it on."""
    shown = [*quiz.given, *(row for matrix in quiz.matrices for row in matrix.rows)]
    known = {one.symbol: as_printed(one.number, 4) for group in shown for one in group}
    for question in quiz.questions:
        here = known | {one.symbol: as_printed(one.number, 4) for one in question.given}
        terms = [
            one._replace(number=here[one.symbol]) if isinstance(one, Value) else one for one in question.line.terms
        ]
        text = f"{on_a_calculator(terms):.{digits}g}"
        known[question.line.result.symbol] = float(text)
        yield text


@pytest.mark.parametrize("digits", [3, 4, 9])
@pytest.mark.parametrize("example", WORKED_EXAMPLES, ids=lambda one: one["name"])
def test_honest_pencil_work_is_right_throughout(example, digits):
    quiz = quiz_named(example["name"])
    assert not quiz.path
    assert {one.verdict for one in mark(quiz, list(by_pencil(quiz, digits)))} == {"right"}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(10))
def test_any_quiz_can_be_worked_from_its_givens_and_a_wrong_term_is_found(rule, seed):
    quiz = quiz_on(trace_of(random_project(rule, seed), 1))
    for question in quiz.questions:
        assert work_out(question.line.terms, {}) == pytest.approx(question.line.result.number, abs=1e-11)
    answers = list(by_pencil(quiz, 6))
    assert {one.verdict for one in mark(quiz, answers)} == {"right"}

    spoilt = np.random.default_rng(seed).integers(len(answers))
    answers[spoilt] = f"{float(answers[spoilt]) * 1.1 or 0.1:.5e}"
    assert [one.is_fault for one in mark(quiz, answers)].index(True) == spoilt


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *((text, "right") for text in ("0.0006498826879", "0,00065", "6.5e−4", "6.499×10^-4", " +.00065 ")),
        *((text, "rough") for text in ("0", "0.0", "0.00", "0.001", "0.0006", "0.000651")),
        *((text, "wrong") for text in ("0.1", "0.0065", "0.00069", "0.0006480", "1e300")),
        *((text, "unreadable") for text in ("small", "nan", "1e999", "0.0,1", "1_0")),
    ],
)
def test_a_small_delta_is_judged_to_the_digits_typed(typed, verdict):
    assert marks_of(quiz_named("byu-2-2-2-2"), {"δ⁽¹⁾₁": typed})[0].verdict == verdict


def test_a_comma_is_always_a_decimal_mark():
    assert read_answer("−1,234") == (-1.234, 3)


@pytest.mark.parametrize(
    ("name", "number", "hint"),
    [
        ("net⁽¹⁾₁", 0.15 * 0.05 + 0.2 * 0.1, "bias"),
        ("δ⁽²⁾₁", 0.138498562, "sign"),
        ("δ⁽²⁾₁", -0.741365070, "slope"),
        ("δ⁽¹⁾₁", -0.036350306, "slope"),
        ("δ⁽¹⁾₁", 0.241300709 * (0.35891648 * -0.138498562 + 0.51130127 * 0.038098236), "new weights"),
        ("Δw⁽²˒¹⁾₁,₁", -0.082167041, "η"),
        ("Δw⁽²˒¹⁾₁,₁", 0.35891648, "its change"),
        ("Δw⁽²˒¹⁾₁,₁", 0.5 * -0.138498562, "input"),
        ("f′⁽¹⁾₁", 0.3775 * (1 - 0.3775), "uses the net"),
        ("E", 2 * 0.298371109, "½"),
    ],
)
def test_the_likely_slip_is_named(name, number, hint):
    (found,) = marks_of(quiz_named("mazur"), {name: f"{number:.3g}"})
    assert found.verdict == "wrong"
    assert hint in found.hint


def test_what_follows_from_a_slip_is_told_from_a_second_slip():
    quiz, output = quiz_named("mazur"), 1 / (1 + math.exp(-0.0275))
    marks = marks_of(quiz, {"net⁽¹⁾₁": "0.0275", "o⁽¹⁾₁": f"{output:.4f}", "o⁽¹⁾₂": "0.5069"})
    assert [one.verdict for one in marks] == ["wrong", "follows", "wrong"]


def test_rounding_is_allowed_for_only_if_it_was_made():
    quiz = quiz_named("mazur")
    assert marks_of(quiz, {"o⁽²⁾₁": "0.75", "e₁": "-0.7400"})[1].verdict == "right"
    assert marks_of(quiz, {"o⁽²⁾₁": "0.7514", "e₁": "-0.7400"})[1].verdict == "wrong"


def test_a_tie_is_a_tie_as_on_paper():
    data = workbench.dataset_of([[1, 1], [0, 0]], [1, 0])
    project = api.set_up(data, rule="perceptron", output_activation="step", weights=[[[-0.9, 0.3, 0.6]]])
    quiz = quiz_on(trace_of(project, 0))
    assert [one.verdict for one in marks_of(quiz, {"net⁽¹⁾₁": "0", "o⁽¹⁾₁": "1"})] == ["right", "right"]
    assert "tie" in marks_of(quiz, {"net⁽¹⁾₁": "0", "o⁽¹⁾₁": "0"})[1].hint


def test_a_large_network_is_asked_along_one_path():
    quiz = quiz_on(trace_of(api.set_up("digits", hidden=(40, 12)), 0))
    assert [unit.layer for unit in quiz.path] == [0, 1, 2, 3]
    assert len(quiz.questions) < 20
    assert {one.line.result.part[:2] for one in quiz.questions if one.line.result.part} == set(quiz.path[1:])
    assert {one.verdict for one in mark(quiz, list(by_pencil(quiz, 6)))} == {"right"}


def test_a_step_that_overflows_is_refused():
    project = api.set_up("xor", rule="adaline", weights=[[[1e200, 1e200, 1e200]]])
    with pytest.raises(InputError, match="overflow"):
        quiz_on(trace_of(project, 1))
