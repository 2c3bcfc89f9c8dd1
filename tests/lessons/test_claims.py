"""What lessons 1 to 5 say happens, happens. test_later_claims.py has the rest."""

from itertools import product

import numpy as np
from pytest import approx  # noqa: PT013

from tests.lessons.claims import after_one_step, measured, mse, trained, unit, with_unit, wrong
from workbench.editing import rows
from workbench.learning.decisions import decide
from workbench.learning.separability import separability
from workbench.lessons.files import built_in
from workbench.project import data_edits, edits
from workbench.project.time_travel import trace_of


def net(project, sample=1):
    return measured(project, "net", sample=sample)


def is_separable(project):
    return all(one.verdict == "separable" for one in separability(project.samples))


def test_there_are_ten_lessons_of_short_steps_without_marks():
    assert len(built_in()) == 10
    for folder, lesson in built_in().items():
        assert (folder / "cover.png").stat().st_size < 30_000
        assert not lesson.is_lab
        assert 4 <= len(lesson.steps) <= 7
        for step in lesson.steps:
            assert step.hints
            assert 1 <= len(step.questions) <= 3
            assert all(one.why or one.kind == "goal" for one in step.questions)


def test_gates(claims):
    lesson = claims("gates")
    first = lesson.scene(1)
    bias, w1, _ = unit(first)
    assert net(with_unit(first, [bias, w1, 0.3]), 2) == approx(-0.2)
    assert lesson.key(1) == "No"
    least = lesson.key(1, 3)
    assert [measured(with_unit(first, [bias, w1, w2]), "output", sample=2) for w2 in (least - 1e-6, least)] == [0, 1]

    def errors(step):
        project = lesson.scene(step)
        tried = product((-1.5, -0.5, 0, 0.5, 1), repeat=len(unit(project)))
        return {row: wrong(with_unit(project, row)) for row in tried}

    assert {np.sign(row[0]) for row, count in errors(2).items() if count == 0} == {-1}
    assert lesson.key(2) == "Below 0"

    assert [wrong(with_unit(lesson.scene(3), [-t, 1, 1])) == 0 for t in (1, 1.01, 2, 2.01)] == [0, 1, 1, 0]
    assert lesson.key(3) == "Slide, without turning"

    assert wrong(lesson.scene(4)) == 2
    assert wrong(with_unit(lesson.scene(4), -unit(lesson.scene(4)))) == 0
    assert all(row[0] >= 0 > row[1] for row, count in errors(4).items() if count == 0)
    assert lesson.key(4) == "Bias positive, weight negative"

    assert (wrong(lesson.scene(5)), min(errors(5).values())) == (2, 1)
    assert not is_separable(lesson.scene(5))
    assert lesson.key(5) == "Three"


def test_perceptron(claims):
    lesson = claims("perceptron")
    assert net(lesson.scene(1)) == approx(1)
    after = after_one_step(lesson.scene(1))
    assert unit(after) == approx([0, -0.5, 1], abs=1e-9)
    assert (lesson.key(1), lesson.key(1, 3)) == ("Down", approx(-0.5))

    same = lesson.scene(2)
    assert unit(same) == approx(unit(after), abs=1e-9)
    assert net(same) == approx(-0.5)
    assert np.array_equal(unit(after_one_step(same)), unit(same))
    assert lesson.key(2) == "Nothing"

    narrow = lesson.trained(3)
    assert (narrow.stopped, narrow.run.epoch, wrong(narrow)) == ("no-mistakes", 20, 0)
    assert np.sum(np.diff(narrow.run.history.accuracy) < 0) >= 3
    assert lesson.key(3) == "Go up and down, but reach 0"

    wide = [lesson.trained(4), *(lesson.trained(4, seed=seed) for seed in (11, 12, 13))]
    assert all(one.stopped == "no-mistakes" and one.run.epoch <= 7 for one in wide)
    assert np.ptp([np.arctan2(*unit(one)[1:]) for one in wide]) > 0.1
    assert lesson.key(4) == "Far fewer"

    noisy = lesson.trained(5)
    late = noisy.run.history.accuracy[-20:]
    assert noisy.stopped == "epochs"
    assert np.sum(np.diff(late) < 0) >= 4
    assert not is_separable(noisy)
    assert lesson.key(5) == "Keep jumping about"

    slow = lesson.trained(6)
    assert slow.stopped == "epochs"
    assert is_separable(slow)
    assert trained(edits.change(slow, epochs=5000)).stopped == "no-mistakes"
    assert lesson.key(6) == "Yes, in the end"


def test_adaline(claims):
    lesson = claims("adaline")
    assert (net(lesson.scene(1)), net(after_one_step(lesson.scene(1)))) == approx((-0.5, -0.8))
    assert (lesson.key(1), lesson.key(1, 3)) == ("Move it towards −1", approx(0.1))

    done = lesson.trained(2)
    inputs = np.column_stack([np.ones(100), done.samples.inputs])
    best = np.linalg.lstsq(inputs, 2.0 * done.samples.labels - 1)[0]
    assert (mse(done), wrong(done)) == (approx(0.24, abs=0.005), 0)
    assert np.abs(inputs @ best).min() < 1 < np.abs(inputs @ best).max()
    assert (lesson.key(2), lesson.key(2, 3)) == ("Level, but above 0", "Beyond −1 or 1")

    for project in (done, trained(edits.new_start(lesson.trained(3)))):
        assert unit(project) == approx(best, abs=0.01)
    assert lesson.key(3) == "At the same weights"

    wild = lesson.trained(4)
    assert wild.stopped == "diverged"
    assert np.all(np.diff(wild.run.history.mse) > 0)
    assert unit(lesson.trained(4, epochs=1))[1] < 0 < unit(lesson.trained(4, epochs=2))[1]
    assert lesson.key(4) == "Grow and grow"

    epochs = {rate: lesson.trained(5, rate=rate).run.epoch for rate in (0.1, 0.3, 0.6, 1, 1.8)}
    assert epochs[0.1] >= 24
    assert epochs[0.1] > epochs[0.3] > epochs[0.6] > epochs[1] < 3 < epochs[1.8]

    before = lesson.trained(6, epochs=10)
    places = dict.fromkeys(before.samples.input_names, np.full(6, 0.8))
    grown = data_edits.with_dataset(before, rows.add_samples(before.dataset, places, "B"))
    assert np.array_equal(unit(grown), unit(before))
    after = trained(edits.change(grown, epochs=40))
    assert abs(unit(before)[1]) < 0.4 < 0.5 < unit(after)[1]
    assert wrong(grown) == 6 > wrong(after) == 0
    assert lesson.key(6) == "Swing round from where it is"


def test_lengths(claims):
    lesson = claims("lengths")
    assert net(after_one_step(lesson.scene(1))) == approx(8.1)
    assert net(after_one_step(lesson.scene(1), 2), 2) == approx(-lesson.key(1, 3))
    assert lesson.key(1) == "Far beyond 1"

    samples = lesson.scene(2).samples
    lengths = np.hypot(1, np.linalg.norm(samples.inputs, axis=1))
    assert (len(lengths), np.median(lengths), lengths.max()) == approx((120, 2.2, 100), rel=0.1)
    assert np.array_equal(samples.inputs[:, 1] > 0, samples.labels == 1)
    assert lesson.trained(2).stopped == "diverged"
    assert lesson.key(2) == "It will diverge"

    def error_left(step, rate):
        trace = trace_of(edits.change(lesson.scene(step), rate=rate), int(lengths.argmax()))
        desired = 2 * samples.labels[lengths.argmax()] - 1
        return abs(desired - trace.after.respond(samples.inputs).outputs[lengths.argmax(), 0])

    assert error_left(2, 0.01) == approx(99, rel=0.02)
    for step in (2, 5):
        assert error_left(step, 0.95 * lesson.key(step, 3)) < 1 < error_left(step, 1.05 * lesson.key(step, 3))

    slow = lesson.trained(3)
    assert (slow.stopped, slow.run.history.mse[0]) == ("epochs", approx(1))
    assert 0.3 < mse(slow) < 1
    assert mse(lesson.trained(3, epochs=3000)) == approx(0.02, abs=0.01)
    assert lesson.key(3) == "Still above 0.3"

    assert (net(after_one_step(lesson.scene(4))), lesson.key(4)) == (approx(0.9), "On 0.9")
    assert mse(lesson.trained(5)) < 0.05
    assert lesson.key(5) == "The MSE will fall below 0.05"
    once = after_one_step(lesson.scene(6))
    assert (net(once), net(after_one_step(once, 2), 2), lesson.key(6)) == (approx(1), approx(-1), "On 1")


def test_classes(claims):
    lesson = claims("classes")
    done = lesson.trained(1)
    assert (done.stopped, wrong(done)) == ("no-mistakes", 0)
    assert done.targets.desired(np.flatnonzero(done.samples.labels == 1))[0].tolist() == [-1, 1, -1]
    for project in (done, lesson.trained(2)):
        inputs = project.samples.inputs
        grid = np.array(list(product(*np.linspace(inputs.min(axis=0), inputs.max(axis=0), 40).T)))
        response = project.network.respond(grid)
        fired = np.sum(response.outputs > 0, axis=1)
        assert np.array_equal(decide(response, project.settings) < 0, fired != 1)
        assert min(np.mean(fired == 0), np.mean(fired > 1)) > 0.01
    assert lesson.key(1) == "No"

    smooth = lesson.trained(3)
    middling = np.mean(np.abs(smooth.network.respond(smooth.samples.inputs).outputs - 0.5) < 0.3)
    assert 0.05 < middling < 0.4
    assert lesson.key(3) == "Most to the ends, some between"

    def tally(project, **rule):
        project = edits.change(project, **rule)
        return np.array([150 - wrong(project), measured(project, "mistaken"), measured(project, "undecided")])

    strict, largest = tally(lesson.trained(4)), tally(lesson.trained(4), decision="largest")
    assert np.all(largest[:2] > strict[:2])
    assert largest[2] == 0
    assert lesson.key(4) == "Some right, and some wrong"

    tallies = np.array([tally(lesson.trained(5), margin=margin) for margin in (0, 0.2, 0.45, 0.5, 0.8)])
    assert np.all(np.diff(tallies[:, :2], axis=0) <= 0)
    assert np.all(tallies[2, :2] < tallies[0, :2])
    assert [mistaken <= 4 and undecided <= 35 for _, mistaken, undecided in tallies] == [0, 0, 1, 1, 0]
    assert lesson.key(5, 2) == "Some of each"
