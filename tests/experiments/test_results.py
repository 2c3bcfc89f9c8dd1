import statistics
import threading
from dataclasses import replace

import numpy as np
import pytest

from tests.experiments.running import example, finished, outcome, reproduced
from workbench import experiments
from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.experiments import Plan, best_run, design, ranking, score_of, summarise
from workbench.learning.targets import Targets

WIDE = {"rule": ("perceptron", "adaline", "backprop", "rprop", "adam"), "rate": (0.05, 30), "share": (50, 100)}


@pytest.mark.parametrize(("name", "folds"), [("penguins", None), ("penguins", 3), ("wave", None), ("wave", 3)])
def test_test_rows_change_nothing_but_the_test_score(name, folds):
    project, random = example(name, epochs=8), np.random.default_rng(0)
    tests = project.samples.rows(Part.TEST)

    def spoilt(column):
        values = column.values.copy()
        scrambled = random.normal(50, 90, len(tests)) if column.kind == "number" else 0
        values[tests] = scrambled
        return replace(column, values=values)

    dataset = replace(project.dataset, columns=tuple(map(spoilt, project.dataset.columns)))
    samples = Samples.fitted(dataset, project.samples.parts, project.settings.scale)
    other = replace(project, targets=Targets.of(samples, project.settings))
    varied = {"rule": ("adaline", "backprop"), "scale": ("standard", "minmax"), "share": (60, 100), "noise": (0, 0.3)}
    ours, theirs = (finished(one, varied, restarts=2, folds=folds) for one in (project, other))
    assert outcome(ours)[:2] == outcome(theirs)[:2]
    assert np.array_equal(ranking(ours), ranking(theirs))
    assert ours.test.mse < theirs.test.mse


def test_results_do_not_depend_on_the_workers():
    one, two, five = (finished(example("iris", epochs=15), WIDE, workers, restarts=6) for workers in (1, 2, 5))
    assert outcome(one) == outcome(two) == outcome(five)


@pytest.mark.parametrize(("name", "changes"), [("iris", {"decision": "margin", "patience": 2}), ("bump", {})])
def test_each_run_is_what_the_ordinary_trainer_gives(name, changes):
    experiment = finished(example(name, epochs=12, **changes), WIDE, restarts=2)
    reasons = set()
    for run in range(experiment.runs):
        again = reproduced(experiment, run)
        project = again.project
        assert not again.difference
        assert np.array_equal(project.network.packed, experiment.weights[run])
        assert experiments.stopped(experiment, run) == project.stopped
        assert np.array_equal(experiment.curves[run].mse, project.run.history.mse)
        reasons.add(project.stopped)
        for part in (Part.TRAIN, Part.VALIDATION):
            ours, theirs = score_of(experiment, run, part), project.score(part)
            for figure in ("rows", "mse", "accuracy", "undecided", "rmse", "r2"):
                assert getattr(ours, figure) == pytest.approx(getattr(theirs, figure))
    assert reasons >= {"epochs", "diverged", *changes.keys() & {"patience"}}
    assert experiment.test == reproduced(experiment, best_run(experiment)).project.score(Part.TEST)


def test_ranking_is_by_accuracy_then_by_mse_on_the_same_targets():
    varied = {"output_activation": ("logistic", "tanh", "linear"), "rate": (0.1, 20)}
    experiment = finished(example("iris", epochs=30), varied, restarts=4)

    def key(run):
        score = score_of(experiment, run, Part.VALIDATION)
        wide = experiment.run_settings(run).output_activation != "logistic"
        return experiments.stopped(experiment, run) == "diverged", -score.accuracy, score.mse / (4 if wide else 1)

    assert ranking(experiment).tolist() == sorted(range(24), key=key)
    summary = summarise(experiment)
    errors = [score_of(experiment, run, Part.TRAIN).mse for run in experiment.runs_of(2)]
    assert summary.mean["train_mse"][2] == pytest.approx(statistics.mean(errors))
    assert summary.spread["train_mse"][2] == pytest.approx(statistics.stdev(errors))
    assert summary.median["train_mse"][2] == pytest.approx(statistics.median(errors))
    assert (summary.order[-1], summary.diverged[5]) == (5, 4)


def test_with_no_validation_rows_the_training_error_ranks():
    experiment = finished(example("xor", hidden=2), restarts=20)
    assert best_run(experiment) == experiment.results["train_mse"].argmin()
    assert "training error" in experiments.ranked_by(experiment)
    assert experiment.test is None


def test_with_folds_the_best_run_is_of_the_best_trial():
    experiment = finished(example("iris", epochs=5), {"hidden": (1, 2, 5)}, folds=8)
    means = experiment.results["validation_accuracy"].reshape(3, 8).mean(axis=1)
    assert experiment.place(best_run(experiment)).trial == means.argmax()


def test_a_perceptrons_corrections_are_exact_over_more_epochs_than_a_history_holds():
    epochs, experiment = 20_000, finished(example("xor"), {"rule": ("perceptron",), "epochs": (20_000,)})
    start = reproduced(experiment, 0).project
    weights, corrections = start.start.matrices[0][0].tolist(), 0
    for _ in range(epochs):
        for x1, x2, d in ((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1)):
            if d * (weights[0] + weights[1] * x1 + weights[2] * x2) <= 0:
                weights, corrections = [w + d * x for w, x in zip(weights, (1, x1, x2), strict=True)], corrections + 1
    assert experiment.results["updates"][0] == corrections
    assert experiment.results["success"][0] == 0
    assert experiment.curves[0].epochs[[0, -1]].tolist() == [0, epochs]
    assert len(experiment.curves[0].epochs) <= 130


def test_each_restart_can_draw_its_own_line():
    project = example("line", order="fixed")
    experiment = finished(
        project, {"data_rows": (10, 40)}, restarts=5, generator=experiments.generator_of(project.dataset)
    )
    for run in range(10):
        samples = reproduced(experiment, run).project.samples
        inputs, wanted = np.column_stack([np.ones(len(samples.inputs)), samples.inputs]), 2 * samples.labels - 1
        weights, corrections, before = np.zeros(3), 0, None
        while corrections != before:
            before = corrections
            for x, d in zip(inputs, wanted, strict=True):
                if d * (weights @ x) <= 0:
                    weights, corrections = weights + d * x, corrections + 1
        assert (len(inputs), corrections) == ((10, 40)[run // 5], experiment.results["updates_needed"][run])
    assert len(set(experiment.results["checksum"][5:])) == 5


def test_the_epochs_needed_are_the_first_within_the_tolerance():
    experiment = finished(example("moons", patience=None, epochs=400), restarts=4, tolerance=0.9)
    solved = np.flatnonzero(experiment.results["success"])
    assert len(solved)
    for run in solved:
        again = reproduced(experiment, run)
        project, rows = again.project, again.project.samples.rows(Part.TRAIN)
        trainer, worst = replace(project, run=None).trainer(), []
        trainer.advance(0, 10)
        while True:
            outputs = trainer.snapshot().network.respond(project.samples.inputs, rows).outputs
            worst.append(np.abs(outputs - project.targets.desired(rows)).max())
            if trainer.finished:
                break
            trainer.advance(len(rows), 10)
        assert min(worst[:-1], default=1) > 0.9 >= worst[-1]
        assert experiment.results["epochs_needed"][run] == len(worst) - 1
        assert not again.difference


def test_the_epochs_needed_are_otherwise_the_first_with_every_row_right():
    experiment = finished(example("xor"), restarts=3)
    for run in range(3):
        first = np.argmax(reproduced(experiment, run).project.run.history.accuracy == 1)
        assert experiment.results[["epochs_needed", "updates_needed"]][run].tolist() == (first, 4 * first)


def test_a_stopping_setting_is_the_goal():
    project = example("letters", stop_change=0.02, decay="none", epochs=60)
    experiment = finished(project, {"rate": (0.005, 0.05)})
    assert experiment.results["success"].tolist() == [1, 0]
    assert experiment.results["epochs_needed"][0] == reproduced(experiment, 0).project.run.epoch
    assert "no weight moves more than 0.02" in experiments.success_means(experiment)


def test_cancel_keeps_what_has_finished_and_the_rest_can_follow():
    whole, cancel = design(example("xor"), Plan({"epochs": (50, 10**9)}, restarts=3)), threading.Event()
    for so_far in experiments.run(whole, 1, cancel=cancel):
        if len(so_far.finished):
            cancel.set()
    assert 0 < len(so_far.finished) <= 3
    assert summarise(so_far).order.tolist() == [0]

    complete = finished(example("xor", epochs=50), restarts=9)
    results = complete.results.copy()
    results[[2, 3, 7]] = np.nan
    *_, resumed = experiments.run(replace(complete, results=results))
    assert outcome(resumed) == outcome(complete)


def test_closing_the_generator_ends_its_threads():
    before = threading.active_count()
    running = experiments.run(design(example("xor", epochs=10**9), Plan(restarts=4)), 2)
    next(running)
    assert threading.active_count() > before
    running.close()
    assert threading.active_count() == before


def test_a_large_experiment_keeps_detail_for_each_trials_first_restarts_only():
    experiment = finished(example("xor", epochs=3), {"hidden": (2, 3)}, restarts=600)
    assert sorted(experiment.curves) == sorted(experiment.weights) == [*range(500), *range(600, 1100)]
    for run in (0, 599):
        glimpsed = experiments.to_end(experiments.glimpse(experiment, run))
        assert np.array_equal(glimpsed.network.packed, reproduced(experiment, run).project.network.packed)


def test_a_run_that_does_not_repeat_says_so():
    experiment = finished(example("xor", epochs=3))
    experiment.results["checksum"] += 1
    assert "has not repeated exactly" in reproduced(experiment, 0).difference
