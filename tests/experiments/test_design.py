import numpy as np
import pytest

from tests.experiments.running import example, finished, reproduced
from workbench import InputError, dataset_of, experiments
from workbench.data.dataset import Part
from workbench.experiments import PRESETS, Bench, Plan, design
from workbench.project import edits
from workbench.project.project import Project


def test_what_is_not_varied_stays_as_in_the_project():
    project = example("iris", rate=0.037, momentum=0.3, l2=0.001)
    experiment = design(project, Plan({"hidden": ("2", "4,4", 2), "batch": (1, "all")}, restarts=3))
    assert experiment.runs == 12
    assert experiment.run_settings(11) == project.settings.changed(hidden=(4, 4), batch="all", seed=2)


def test_another_rule_brings_what_it_would_in_the_designer():
    project = example("iris", rate=0.037, momentum=0.3, epochs=7)
    experiment = design(project, PRESETS["Compare the rules"](project))
    assert len(experiment.trials) == 7
    for number, trial in enumerate(experiment.trials):
        ours, rule = experiment.trial_settings(number), trial.values["rule"]
        theirs = project.settings if rule == "backprop" else edits.use_rule(project, rule).settings
        for name in ("hidden", "output_activation", "loss", "batch", "rate", "momentum", "decision"):
            assert getattr(ours, name) == getattr(theirs, name)
        assert ours.epochs == 7


def test_another_activation_brings_a_rate_unless_that_is_varied():
    project = example("iris", rate=3)
    alone = design(project, Plan({"activation": ("tanh", "relu")}))
    assert alone.trial_settings(0).rate == 3
    assert alone.trial_settings(1).rate <= 0.1
    assert design(project, Plan({"activation": ("relu",), "rate": (3,)})).trial_settings(0).rate == 3


def test_combinations_that_cannot_work_or_would_repeat_are_skipped_with_a_reason():
    plan = Plan({"rule": ("backprop", "rprop"), "activation": ("tanh", "sign"), "rate": (0.1, 0.2)})
    experiment = design(example("xor"), plan)
    assert len(experiment.trials) == 3
    reasons = [one.reason for one in experiment.skipped]
    assert sum("no slope" in reason for reason in reasons) == 4
    assert sum("has no rate" in reason for reason in reasons) == 1


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan({"rate": (0.1, "fast")}), "above 0"),
        (Plan({"rate": ()}), "at least one"),
        (Plan({"speed": (1,)}), "nothing called speed"),
        (Plan({"split_seed": (1, 2)}), "cannot be varied"),
        (Plan({"share": (0,)}), "Share used"),
        (Plan({"patience": (5,)}), "validation rows"),
        (Plan({"activation": ("sign", "step")}), "No combination"),
        (Plan(restarts=0), "Restarts"),
        (Plan(folds=5), "there are 4"),
        (Plan(generator="iris"), "afresh"),
        (Plan({"rate": (1, 2)}, restarts=50_001), "limit is 100,000"),
        (Plan(dict.fromkeys(("rate", "l2", "epochs", "seed"), tuple(range(1, 200)))), "limit is 100,000"),
    ],
)
def test_a_wrong_plan(plan, cause):
    with pytest.raises(InputError, match=cause):
        design(example("xor"), plan)


@pytest.mark.parametrize("name", ["and", "xor", "penguins", "wave", "letters"])
def test_every_preset_runs(name):
    project = example(name, epochs=2)
    for preset in PRESETS.values():
        experiment = design(project, preset(project))
        *_, last = experiments.run(experiment)
        assert last.complete
    assert 0 < experiments.estimate(experiment) < 60


def test_frozen_weights_stay_and_hand_set_ones_serve_the_first_restart():
    weights, frozen = [[[1, 2, 3], [4, 5, 6]], [[7, 8, 9]]], [[[0, 1, 0], [0, 0, 0]], [[0, 0, 0]]]
    project = Project.suggested(example("xor").dataset, {"epochs": 5}, weights, frozen)
    experiment = finished(project, {"hidden": (2, 3)}, restarts=2)
    first, second, other, _ = (reproduced(experiment, run) for run in range(4))
    assert [matrix.tolist() for matrix in first.project.start.matrices] == weights
    assert (second.project.start.matrices[0] == weights[0]).tolist() == np.array(frozen[0], bool).tolist()
    assert second.project.network.matrices[0][0, 1] == 2
    assert other.project.start.frozen is None
    assert not second.difference
    assert len(experiments.remarks(experiment)) == 2


@pytest.mark.parametrize("bias", [True, False])
def test_biases_can_be_varied(bias):
    experiment = finished(example("xor", bias=bias, epochs=3), {"bias": ("yes", "no")}, restarts=2)
    for run, has_bias in enumerate([True, True, False, False]):
        again = reproduced(experiment, run)
        assert again.project.start.matrices[0][:, 0].any() == has_bias
        assert again.project.network.matrices[0][:, 0].any() == has_bias
        assert not again.difference


def test_folds_are_stratified_keep_twins_together_and_scale_by_their_own_training_rows():
    inputs = np.random.default_rng(0).normal(5, 2, (100, 2))
    labels = np.arange(100) % 4 == 0
    project = Project.suggested(dataset_of(np.vstack([inputs, inputs[:20]]), [*labels, *labels[:20]]), {})
    bench, validated = Bench(design(project, Plan(folds=4))), np.zeros(120, int)
    tests = project.samples.parts == Part.TEST
    for fold in range(4):
        samples = bench.project(fold).samples
        held_out = samples.rows(Part.VALIDATION)
        validated[held_out] += 1
        assert np.array_equal(samples.parts == Part.TEST, tests)
        assert np.array_equal(samples.parts[:20], samples.parts[100:])
        assert samples.labels[held_out].mean() == pytest.approx(0.25, abs=0.05)
        assert samples.inputs[samples.rows(Part.TRAIN)].mean(axis=0) == pytest.approx([0, 0], abs=1e-12)
    assert np.array_equal(validated, ~tests)


def test_shares_are_nested_and_noise_touches_only_the_training_rows():
    project = example("moons", scale="none")
    bench = Bench(design(project, Plan({"share": (25, 50, 100), "noise": (0, 0.5)})))
    quarter, half, whole, noisy = (bench.project(run).samples for run in (0, 2, 4, 5))
    train = whole.rows(Part.TRAIN)
    assert set(quarter.rows(Part.TRAIN)) < set(half.rows(Part.TRAIN))
    assert np.bincount(half.labels[half.rows(Part.TRAIN)]).tolist() == [len(train) // 4] * 2
    assert np.array_equal(quarter.rows(Part.VALIDATION), whole.rows(Part.VALIDATION))
    added = noisy.inputs - whole.inputs
    assert np.array_equal(np.flatnonzero(added.any(axis=1)), train)
    assert added[train].std(axis=0) == pytest.approx(0.5 * whole.inputs[train].std(axis=0), rel=0.2)


def test_presets_suit_a_project_that_starts_from_zeros():
    project = example("line", start="zeros", order="fixed")
    assert PRESETS["Learning rate"](project).restarts == 1
    for preset in ("Hidden size", "Find me a good network"):
        assert PRESETS[preset](project).varied["start"] == ("scaled",)
