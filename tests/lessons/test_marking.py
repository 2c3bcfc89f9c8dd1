from dataclasses import replace

import numpy as np
import pytest

from tests.lessons.labs import all_right, lesson_of
from workbench import api
from workbench.data.dataset import Formula
from workbench.data.samples import Samples
from workbench.editing import columns
from workbench.errors import InputError
from workbench.learning.network import Weight
from workbench.learning.targets import Targets
from workbench.lessons import locks
from workbench.lessons.attempt import Answer
from workbench.lessons.marking import OTHER_ROWS, Marker
from workbench.lessons.markup import Span, blocks
from workbench.lessons.measures import MEASURES, Measure
from workbench.lessons.scenes import Scenes
from workbench.project import data_edits, edits, weights
from workbench.project.examples import EXAMPLES


def marked(question, answer, scene=None, held=()):
    lesson = lesson_of(
        {"title": "", "scene": scene or {"data": "or"}, "locks": held, "questions": [question | {"prompt": ""}]}
    )
    return Marker(Scenes(lesson), "").mark(0, lesson.steps[0].questions[0], answer)


def goal(*conditions, **more):
    return {"kind": "goal", "conditions": conditions} | more


def by_hand(*row):
    return weights.set_weights(EXAMPLES["or"].project(), Weight(1, 0, 0), [row])


def edited(project, dataset):
    return data_edits.adopt(project, data_edits.prepared(project, dataset))


@pytest.mark.parametrize(
    ("text", "right"),
    [("-0.25", True), ("−0,2504", True), (" -.25 ", True), ("-2.5e-1", True), ("-0.2505", True), ("-0.2506", False)]
    + [(text, False) for text in ("0.25", "", "nan", "1e999", "a quarter")],
)
def test_a_number_is_right_within_its_tolerance(text, right):
    assert marked({"kind": "number", "answer": -0.25}, Answer(text)).right is right


def test_measures_match_a_pencil():
    scene = {"inputs": [[1, 2]], "targets": [1.0], "weights": [[[0.5, -1, 0.5]]]}
    scene["settings"] = {"output_activation": "logistic", "rate": 0.5}
    project = Scenes(lesson_of({"title": "", "scene": scene})).project(0, "")
    output = 1 / (1 + np.exp(-0.5))
    delta = (1 - output) * output * (1 - output)
    expected = {"net": 0.5, "output": output, "delta": delta, "weight": 0.5, "weight-change": 0.5 * delta * 2}
    expected |= {"new-weight": 0.5 + delta, "mse": (1 - output) ** 2, "rmse": 1 - output, "weights": 3, "units": 1}
    for name, value in expected.items():
        assert Measure(measure=name, source=2).of(project) == pytest.approx(value, abs=1e-12), name


def test_counts_of_verdicts():
    # Only the rows with x₁ = 1 fire, so (0, 1) is wrong.
    found = {name: Measure(measure=name).of(by_hand(-0.5, 1, 0)) for name in ("wrong", "accuracy", "undecided", "rows")}
    assert found == {"wrong": 1, "accuracy": 75, "undecided": 0, "rows": 4}


@pytest.mark.parametrize("example", ["or", "wave", "iris"])
@pytest.mark.parametrize("details", [{}, {"rows": "test", "sample": 10**6}, {"layer": 9}, {"unit": 99}, {"source": 99}])
def test_every_measure_gives_a_value_or_a_plain_refusal(example, details):
    project = EXAMPLES[example].project()
    for name in MEASURES:
        verdict = marked(goal(all_right(measure=name, **details)), Answer("", project), {"data": example})
        assert verdict.readings[0].found
        assert verdict.right is verdict.readings[0].met


def test_a_goal_needs_every_condition():
    few = all_right(measure="units", value=1)
    assert marked(goal(all_right(), few), Answer("", by_hand(-0.5, 1, 1))).right
    assert not marked(goal(all_right(), few), Answer("", by_hand(-1.5, 1, 1))).right
    assert not marked(goal(all_right(), few | {"value": 0}), Answer("", by_hand(-0.5, 1, 1))).right
    assert not marked(goal(all_right()), Answer("Met", None, True)).right


def test_a_goal_is_not_met_on_easier_rows():
    work = api.train("and").project
    assert marked(goal(all_right()), Answer("", work))[:2] == (False, OTHER_ROWS)
    assert marked(goal(all_right(), own_data=True), Answer("", work)).right


def test_a_derived_input_is_fair_unless_it_is_forged():
    project = edits.use_rule(EXAMPLES["xor"].project(), "perceptron")
    project = edited(project, columns.derive(project.dataset, Formula("product", ("x₁", "x₂"))))
    assert marked(goal(all_right()), Answer("", api.finish(project).project), {"data": "xor"}).right
    dataset = project.dataset
    forged = [replace(one, values=1.0 * dataset.targets[0].values) if one.formula else one for one in dataset.columns]
    samples = Samples.fitted(replace(dataset, columns=tuple(forged)), project.samples.parts, "none")
    cheat = api.finish(replace(project, targets=Targets.of(samples, project.settings))).project
    assert marked(goal(all_right()), Answer("", cheat), {"data": "xor"})[:2] == (False, OTHER_ROWS)


CHANGES = {
    "data": lambda project: edited(project, columns.derive(project.dataset, Formula("square", ("x₁",)))),
    "layers": lambda project: edits.change(project, hidden=(5,)),
    "weights": lambda project: weights.set_weights(project, Weight(1, 0, 0), 7),
    "start": edits.new_start,
    "rule": lambda project: edits.change(project, rule="adam"),
    "rate": lambda project: edits.change(project, rate=0.123),
    "decision": lambda project: edits.change(project, decision="margin"),
    "settings": lambda project: edits.change(project, l2=0.1),
    "training": lambda project: api.finish(edits.change(project, epochs=1)).project,
}


@pytest.mark.parametrize("lock", CHANGES)
def test_each_lock_stops_its_own_change_and_no_other(lock):
    before = EXAMPLES["xor"].project()
    after = CHANGES[lock](before)
    assert locks.broken([lock], before, after) == lock
    assert locks.broken(set(locks.LOCKS) - {lock}, before, after) is None
    verdict = marked(goal(all_right(value=4)), Answer("", after), {"data": "xor"}, [lock])
    assert not verdict.right
    assert locks.LOCKS[lock] in verdict.note


def test_training_and_restarting_given_weights_is_not_setting_them():
    given = by_hand(1, 1, 1)
    trained = api.finish(given).project
    assert locks.broken(["weights"], given, trained) is None
    assert locks.broken(["weights"], trained, edits.restart(trained)) is None
    assert locks.broken(["weights"], trained, weights.set_weights(trained, Weight(1, 0, 0), 9)) == "weights"


def test_the_name_varies_the_start_but_its_spelling_does_not():
    scenes = Scenes(lesson_of({"title": "", "scene": {"data": "xor"}}, varies=True))
    one, same, other = (
        scenes.project(0, name).start.packed for name in ("Student Å1", " student  A\u030a1", "Student 2")
    )
    assert np.array_equal(one, same)
    assert not np.array_equal(one, other)


def test_a_marked_number_may_not_hang_on_a_training_run():
    question = {"kind": "number", "prompt": "", "answer": {"measure": "mse"}, "marks": 1}
    with pytest.raises(InputError, match="differs between processors"):
        lesson_of({"title": "", "scene": {"data": "xor", "trained": True}, "questions": [question]})


def test_only_bold_lists_and_formulas_are_markup():
    first, second, third = blocks("<b>x</b> costs $5 and $10, a*b*c\n\n- **one** $w_0$\n$$a^2$$")
    assert first.spans == (Span("text", "<b>x</b> costs $5 and $10, a*b*c"),)
    assert second == ("item", (("bold", "one"), ("text", " "), ("formula", "w_0")))
    assert third == ("display", (("formula", "a^2"),))


def test_a_number_about_the_work_is_not_answered_on_other_rows():
    question, answer = {"kind": "number", "answer": {"measure": "rows"}, "of": "work"}, Answer("4", api.set_up("and"))
    assert marked(question, answer)[:2] == (False, OTHER_ROWS)
    assert marked(question | {"own_data": True}, answer).right
