"""What lessons 6 to 10 say happens, happens."""

from dataclasses import replace

import numpy as np
from pytest import approx  # noqa: PT013

from tests.lessons.claims import after_one_step, layer_outputs, measured, mse, trained, unit, with_unit, wrong
from workbench.data.dataset import Part
from workbench.editing import rows
from workbench.learning.course import blame_of
from workbench.learning.noise import NoiseTest, noise_curve
from workbench.learning.rivals import ByNeighbour, ByNetwork
from workbench.project import data_edits, edits, layers
from workbench.project.time_travel import trace_of


def under_noise(project, rival=None):
    steps = noise_curve(
        NoiseTest(project.samples, Part.TRAIN, "flips", 10),
        rival or ByNetwork(project.network, project.targets, project.settings),
    )
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value.test.levels, end.value.scores.mean(axis=1), end.value.undecided.mean(axis=1)


def errors(project):
    return measured(project, "rmse"), measured(project, "rmse", rows="validation")


def test_letters(claims):
    lesson = claims("letters")
    done = lesson.trained(1)
    assert (done.stopped, done.dataset.rows, wrong(done)) == ("no-mistakes", 78, 0)
    assert (lesson.key(1), lesson.key(1, 3)) == ("Yes", len(unit(done)))

    for_f = unit(lesson.trained(2), number=6)[1:].reshape(7, 5)
    e, f = done.samples.inputs[4:6].reshape(2, 7, 5)
    assert np.all(e >= f)
    assert np.argwhere(e > f).tolist() == [[6, 1], [6, 2], [6, 3], [6, 4]]
    assert for_f[6, 3:].max() < -3
    assert lesson.key(2) == "E"

    known = lesson.trained(3)
    thin_a = known.samples.inputs[0].copy()
    thin_a[15:20], thin_a[20:25] = [1, 0, 0, 0, 1], 1  # its bar is a row lower
    pixels = dict(zip(known.samples.input_names, thin_a[:, None], strict=True))
    grown = data_edits.with_dataset(known, rows.add_samples(known.dataset, pixels, "A"))
    assert wrong(trained(grown)) == 0

    levels, right, _ = under_noise(lesson.trained(4))
    assert (35 * levels[1], right[1]) == (approx(2), approx(2 / 3, abs=0.1))
    assert lesson.key(4) == "About two in three"

    _, right, undecided = under_noise(strict := lesson.trained(5))
    assert np.all(undecided[1:] > (1 - right[1:]) / 2)
    assert 0.83 < under_noise(edits.change(strict, decision="largest"))[1][1] < 0.93
    assert lesson.key(5) == "Nearly nine in ten"

    rival, largest = ByNeighbour(done.samples), lesson.trained(6)
    assert levels[4] == approx(0.2)
    assert under_noise(largest, rival)[1][4] > under_noise(largest)[1][4] + 0.2
    assert (100 * rival.stored_numbers, lesson.key(6), lesson.key(6, 2)) == (280_800, "Nearest neighbour", 936)

    begun = lesson.trained(7)
    assert begun.run.history.mse.tolist() == [approx(0.3, abs=0.05), approx(0.04, abs=0.01)]
    assert measured(begun, "accuracy") < 25
    assert np.mean(layer_outputs(begun, 1) < 0.5) > 0.99
    assert (lesson.key(7), lesson.key(7, 3)) == ("Under a quarter", approx(1 / 26, abs=1e-5))


def test_layers(claims):
    lesson = claims("layers")
    gates = lesson.scene(1)
    assert layer_outputs(gates, 1).T.tolist() == [[0, 1, 1, 1], [0, 0, 0, 1]]
    solves = [wrong(with_unit(gates, [-0.5, *pair], layer=2)) == 0 for pair in ((1, 1), (1, -1), (-1, 1))]
    assert solves == [False, True, False]
    assert lesson.key(1) == "Positive from OR, negative from AND"
    assert layer_outputs(lesson.scene(2), 1).tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert lesson.key(2) == "(0, 1) and (1, 0)"

    stuck = lesson.trained(3)
    assert np.array_equal(layer_outputs(stuck, 1), stuck.samples.inputs)
    moved = [not np.array_equal(*pair) for pair in zip(stuck.start.matrices, stuck.network.matrices, strict=True)]
    assert (moved, stuck.stopped) == ([False, True], "epochs")
    assert lesson.key(3) == "Never"

    assert mse(with_unit(lesson.scene(4), [-0.5, 1.1, 0])) == mse(lesson.scene(4)) > 0
    assert lesson.key(4) == "Not change at all"

    smooth = lesson.trained(5)
    assert (smooth.stopped, wrong(smooth)) == ("mse-reached", 0)
    assert lesson.trained(5, epochs=100).run.history.mse.min() > 0.23
    assert not {(0, 1, 1, 1), (0, 0, 0, 1)} & set(map(tuple, layer_outputs(smooth, 1).T.round()))
    assert lesson.key(5) == "Yes, after a long flat stretch"

    linear = lesson.trained(6)
    assert mse(linear) == approx(0.25, abs=0.005)
    assert wrong(trained(edits.restart(layers.set_activation(linear, 1, "tanh")))) == 0
    assert lesson.key(6) == "No"


def test_backprop(claims):
    lesson = claims("backprop")
    by_hand = lesson.scene(1)
    pencil = {(1, 1): 0.5, (1, 2): 0, (2, 1): 0.125, (3, 1): 0.0625, (4, 3): -0.375}
    assert {asked: lesson.key(*asked) for asked in pencil} == approx(pencil, abs=1e-9)
    assert measured(by_hand, "delta", unit=2) == approx(-0.0625 / 2)
    assert lesson.key(3, 2) == "Half the size, opposite sign"
    sure_and_wrong = with_unit(by_hand, [np.log(0.01 / 0.99), 0, 0], layer=2)
    assert (measured(sure_and_wrong, "delta", layer=2), lesson.key(2, 2)) == (approx(0.01, abs=0.001), "Smaller")
    assert unit(after_one_step(by_hand)) - unit(by_hand) == approx([0.0625, 0.0625, 0.125])
    assert lesson.key(4) == "The one from $x_2$"

    deep = lesson.trained(5)
    blame = [layer.mean() for layer in blame_of(deep.network, deep.targets, deep.settings)]
    assert blame == sorted(blame)
    assert blame[0] < blame[-1] / 100
    assert measured(deep, "accuracy") < 50
    assert lesson.key(5) == "About as well as guessing"

    falling = lesson.trained(7, decay="inverse")
    high, calm = lesson.trained(6).run.history.mse, falling.run.history.mse
    assert max(high[-30:].mean(), calm[-1]) < high[0] / 2
    assert np.abs(np.diff(high[-30:])).mean() > max(0.002, 10 * np.abs(np.diff(calm[-30:])).mean())
    assert (lesson.key(6), lesson.key(7)) == ("Fall, then keep jittering", "Fall, and calm down")
    assert trace_of(lesson.trained(7, decay="inverse", epochs=90), 0).rate == approx(lesson.key(7, 3))


def test_fruit(claims):
    lesson = claims("fruit")
    samples = lesson.scene(1).samples
    colours = np.column_stack([column.values for column in samples.dataset.inputs])

    def told_by(values):
        """The share of rows whose neighbour along one input is the same fruit."""
        return np.mean(np.diff(samples.labels[np.argsort(values + np.random.default_rng(0).normal(0, 1e-6, 600))]) == 0)

    assert told_by(colours[:, 0]) > 0.9 > 0.6 > max(map(told_by, colours.T[1:]))
    apples, others = colours[samples.labels == 0, 0], colours[samples.labels > 0, 0]
    assert min(np.mean(apples < others.min()), np.mean(apples > others.max())) > 0.4
    assert measured(lesson.trained(1, hidden=()), "accuracy") < 80
    assert (lesson.key(1), lesson.key(1, 2)) == ("hue", "apple")

    raw = lesson.trained(2)
    assert max(measured(raw, "accuracy", rows=part) for part in ("training", "validation")) < 60
    assert lesson.key(2) == "Under 60%"

    start, shown = lesson.scene(3), lesson.lesson.steps[2].look.sample
    hue, *rest = colour = colours[shown - 1]
    terms = np.abs(unit(start) * [1, *colour])
    assert samples.labels[shown - 1] == 0
    assert 66 < hue < 105
    assert hue / np.mean(rest) == approx(100, rel=0.5)
    assert terms[1] > 0.9 * terms.sum()
    assert abs(measured(start, "delta", sample=shown)) < 1e-9
    assert (lesson.key(3), lesson.key(3, 2)) == ("hue", "The curve is flat there")

    scaled = lesson.trained(4, scale="standard")
    assert min(measured(scaled, "accuracy", rows=part) for part in ("training", "validation")) > 95
    assert np.mean(np.abs(layer_outputs(edits.restart(scaled), 1)) < 0.9) > 0.8
    assert (colours[:, 0].mean(), colours[:, 0].std()) == approx((40, 28), abs=1)
    assert (lesson.key(4), lesson.key(4, 3)) == ("Over 95%", (96 - 40) / 28)

    done = lesson.trained(5)
    blues = np.array([[200, 240, 240], [0.8, 1, 0.7], [0.8, 1, 0.7]])
    given = [replace(column, values=values) for column, values in zip(done.dataset.given, blues, strict=True)]
    outputs = done.network.respond(done.samples.encode_new(given)).outputs
    assert outputs[:, 0].min() > 0.7 > 0.2 > outputs[:, 1:].max()
    assert lesson.key(5) == "One fruit, with confidence"


def test_fitting(claims):
    lesson = claims("fitting")
    one = lesson.trained(1)
    slopes = np.diff(layer_outputs(one, 2)[:, 0]).round(12)
    assert np.all(slopes >= 0) or np.all(slopes <= 0)
    assert measured(one, "rmse") > 0.4
    assert lesson.key(1) == "One rise or fall"
    assert measured(lesson.trained(2), "rmse") > 0.08 > measured(lesson.trained(2, hidden=8), "rmse")

    over = lesson.trained(3)
    history = over.run.history
    assert [len(over.samples.rows(part)) for part in (Part.TRAIN, Part.VALIDATION, Part.TEST)] == [16, 16, 8]
    assert history.validation_mse[0] > 2 * history.validation_mse.min() < history.validation_mse[-1]
    assert history.mse[-1] < history.mse[history.validation_mse.argmin()] / 4
    assert errors(over) == (approx(0.1, abs=0.05), approx(0.55, abs=0.15))
    assert lesson.key(3) == "Fall, then rise"

    early = lesson.trained(4, patience=100)
    assert early.stopped == "patience"
    assert errors(early)[0] > errors(over)[0]
    assert errors(early)[1] < errors(over)[1]
    assert lesson.key(4) == "Validation"

    def restarts(step, count, **settings):
        first = lesson.scene(step).settings.seed
        return np.array([errors(lesson.trained(step, seed=first + more, **settings)) for more in range(count)])

    assert np.all(np.ptp(runs := restarts(5, 20), axis=0) > runs.min(axis=0) / 2)
    assert np.mean(runs[:, 0] < 0.3) > 0.5
    assert lesson.key(5) == "Some far better than others"

    sizes = np.array([1, 2, 3, 4, 6, 8, 12, 16])
    by_training, by_validation = sizes[np.argmin([restarts(6, 5, hidden=int(size)).mean(axis=0) for size in sizes], 0)]
    assert 1 < by_validation < 12 <= by_training
    assert (lesson.key(6), lesson.key(6, 3)) == ("One in between", "One of the largest")
