"""Slicing, resuming, the history, and the ways a run ends."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.learning import reference
from tests.learning.problems import BY_HAND, blobs, flat
from workbench import api
from workbench.data.dataset import Part

DATA = workbench.dataset_of(*blobs(rows=240))
WAYS = [
    {},
    {"batch": 7, "momentum": 0.8, "l2": 0.01, "decay": "inverse", "decay_rate": 0.5},
    {"batch": 100},
    {"batch": "all", "shortcuts": True},
    {"rule": "adam", "batch": 70, "output_activation": "softmax", "loss": "cross-entropy"},
    {"rule": "rprop"},
    {"rule": "perceptron"},
    {"rule": "widrow-hoff", "order": "fixed"},
    {"patience": 1, "rate": 5},
]


def assert_same_run(run, expected):
    assert (run.stopped, run.epoch, run.updates) == (expected.stopped, expected.epoch, expected.updates)
    assert np.array_equal(run.network.packed, expected.network.packed)
    assert np.array_equal(run.history.kept, expected.history.kept, equal_nan=True)


@pytest.mark.parametrize("options", WAYS, ids=str)
def test_slicing_changes_nothing(options):
    project = api.set_up(DATA, epochs=5, **options)
    random, trainer = np.random.default_rng(0), project.trainer()
    while not trainer.finished:
        trainer.advance(int(random.choice([1, 3, 50, 1000])), random.choice([0, 1e-5, 1]))
    assert_same_run(trainer.snapshot(), api.finish(project).project.run)


@pytest.mark.parametrize("options", WAYS, ids=str)
def test_a_run_resumes_exactly_from_every_moment(options):
    project = api.set_up(DATA, epochs=3, **options)
    expected, trainer, unsettled = api.finish(project).project.run, project.trainer(), 0
    while not trainer.finished:
        trainer.advance(seconds=0)  # the least that it can do
        unsettled += trainer.unsettled
        trainer = replace(project, run=trainer.snapshot()).trainer()
    assert unsettled > 6
    assert_same_run(trainer.snapshot(), expected)


def test_training_on_leaves_a_snapshot_as_it_was():
    project = api.set_up(DATA, epochs=4, momentum=0.5)
    trainer = project.trainer()
    trainer.advance(200, seconds=10)
    halfway = replace(project, run=trainer.snapshot())
    while not trainer.finished:
        trainer.advance()
    assert halfway.run.epoch == 1
    assert_same_run(api.finish(halfway).project.run, trainer.snapshot())


def test_a_finished_run_goes_on_as_if_it_had_never_stopped():
    options = {"rule": "adam", "batch": 10, "decay": "exponential", "decay_rate": 0.1}
    short, long = (workbench.train(DATA, epochs=epochs, **options).project for epochs in (3, 8))
    resumed = replace(short, settings=long.settings, run=short.run.reopened(long.settings))
    assert_same_run(api.finish(resumed).project.run, long.run)


def test_the_seed_decides_the_run():
    first, again, other = (flat(workbench.train(DATA, seed=seed, epochs=2).weights) for seed in (4, 4, 5))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_each_epoch_meets_every_training_row_once_in_a_new_order():
    project = api.set_up("iris", epochs=3)
    trainer, rows, met = project.trainer(), project.samples.rows(Part.TRAIN).tolist(), []
    while not trainer.finished:
        if trainer.advance(1):
            met.append(trainer.snapshot().last_sample)
    orders = np.reshape(met, (3, -1)).tolist()
    assert [sorted(order) for order in orders] == [rows] * 3
    assert len({tuple(order) for order in [rows, *orders]}) == 4


@pytest.mark.parametrize("decision", ["strict", "largest", "margin"])
def test_the_history_holds_the_figures_of_each_epochs_last_weights(decision):
    history = workbench.train(DATA, epochs=3, decision=decision).history
    _, own, rival = history.class_outputs(100)
    for epoch in range(4):
        result = workbench.train(DATA, epochs=epoch, decision=decision)
        samples, net = result.project.samples, reference.Net(result.weights, result.settings.activations)
        for part, score, mse, accuracy in [
            (Part.VALIDATION, result.validation, history.validation_mse, history.validation_accuracy),
            (Part.TRAIN, result.train, history.mse, history.accuracy),
        ]:
            inputs, labels = samples.inputs[samples.rows(part)], samples.labels[samples.rows(part)]
            outputs, nets = net.outputs(inputs), net.nets(inputs)
            decided = [reference.decide(*pair, "logistic", decision) for pair in zip(outputs, nets, strict=True)]
            right = np.mean([verdict == label for verdict, label in zip(decided, labels.tolist(), strict=True)])
            assert [mse[epoch], score.mse] == pytest.approx([net.mse(inputs, np.eye(3)[labels])] * 2, abs=1e-12)
            assert [accuracy[epoch], score.accuracy] == pytest.approx([right] * 2)
        for label in range(3):
            answers = outputs[labels == label]
            assert own[epoch, label] == pytest.approx(answers[:, label].mean())
            assert rival[epoch, label] == pytest.approx(np.delete(answers, label, axis=1).max(axis=1).mean())


def test_a_perceptrons_mistakes_are_counted_as_it_meets_them():
    data = workbench.dataset_of([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 0, 0, 0])
    result = workbench.train(data, rule="perceptron", start="zeros")
    assert (result.stopped, result.history.mistakes.tolist()) == ("no-mistakes", [0, 3, 0])


def test_a_long_history_is_thinned_but_hides_no_spike(monkeypatch):
    options = {"rule": "adaline", "rate": 0.1, "epochs": 1003}
    every = workbench.train(DATA, **options).history.mse
    monkeypatch.setattr("workbench.learning.history.empty_table", lambda classes: np.empty((33, 8 + 2 * classes)))
    thinned = workbench.train(DATA, **options).history
    epochs = thinned.epochs.astype(int)
    assert epochs.tolist() == [*range(0, 1003, 32), 1003]
    assert np.array_equal(thinned.mse, every[epochs])
    spans = np.split(every, epochs[:-1] + 1)
    assert thinned.highest_mse.tolist() == [span.max() for span in spans]
    assert thinned.lowest_mse.tolist() == [span.min() for span in spans]


def test_a_long_history_stays_bounded():
    history = workbench.train("xor", epochs=200_001).history
    assert 8000 < len(history) < 17_000
    assert history.epochs[[0, -1]].tolist() == [0, 200_001]


def test_stops_at_the_first_epoch_that_reaches_the_mse():
    result = workbench.train("iris", stop_mse=0.03)
    assert result.stopped == "mse-reached"
    assert result.history.mse[-1] <= 0.03 < result.history.mse[:-1].min()


def test_stops_at_the_first_epoch_that_moves_no_weight_far():
    options = {"rule": "adaline", "rate": 0.01, "order": "fixed"}
    result = workbench.train(DATA, stop_change=1e-4, **options)
    weights = [flat(workbench.train(DATA, epochs=epoch, **options).weights) for epoch in range(result.epochs + 1)]
    moves = np.abs(np.diff(weights, axis=0)).max(axis=1)
    assert result.stopped == "weights-settled"
    assert moves[-1] <= 1e-4 < moves[:-1].min()


def test_patience_brings_back_the_best_weights():
    result = workbench.train(DATA, hidden=20, patience=7)
    best = int(result.history.validation_mse.argmin())
    assert (result.stopped, result.epochs) == ("patience", best + 7)
    assert np.array_equal(flat(result.weights), flat(workbench.train(DATA, hidden=20, epochs=best).weights))


@pytest.mark.parametrize("name", ["iris", "two-spirals", "xor"])
@pytest.mark.parametrize("epochs", [0, 2000])
def test_given_epochs_are_run_in_full(name, epochs):
    result = workbench.train(name, epochs=epochs)
    assert (result.stopped, result.epochs) == ("epochs", epochs)


@pytest.mark.parametrize("rate", [0.6, 30, 1e300])
@pytest.mark.parametrize("options", [{"rule": "adaline"}, {"activation": "linear", "output_activation": "linear"}])
def test_divergence_keeps_the_last_sound_weights(options, rate):
    result = workbench.train(DATA, rate=rate, **options)
    assert result.stopped == "diverged"
    assert result.history.mse.max() <= 1e6 * max(1, result.history.mse[0])
    sound = workbench.train(DATA, rate=rate, epochs=result.epochs, **options)
    assert np.array_equal(flat(result.weights), flat(sound.weights))


def test_no_snapshot_holds_an_overflowed_weight():
    trainer = api.set_up(DATA, rule="adaline", rate=1e100).trainer()
    while not trainer.finished:
        trainer.advance(1)
        assert np.isfinite(trainer.snapshot().network.packed).all()


def test_large_targets_are_not_divergence():
    data = workbench.dataset_of(np.linspace(-1, 1, 30), np.linspace(1e7, 3e7, 30))
    result = workbench.train(data, rule="adaline", **BY_HAND)
    assert result.stopped == "epochs"
    assert result.weights[0][0] == pytest.approx([2e7, 1e7])
