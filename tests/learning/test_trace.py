from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.formats.projects import plain
from tests.learning import reference
from tests.learning.problems import BY_HAND, WORKED_EXAMPLES, flat, random_net
from tests.learning.test_rules import OUTPUTS, SLOPED
from workbench import api
from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.learning.network import Unit, Weight
from workbench.learning.trace import signals_of, upcoming_order
from workbench.project.time_travel import stepped, trace_of

RULES = [*reference.OUTPUT_LAYER_RULES, "backprop", "rprop", "adam"]


def example_project(example):
    options = {name.replace("-", "_"): value for name, value in example["settings"].items()}
    data = workbench.dataset_of(example["inputs"], example["targets"], options.pop("task"))
    return api.set_up(data, weights=example["start"], **options)


def advanced(project, samples):
    trainer = project.trainer()
    while not trainer.finished and (samples > 0 or trainer.unsettled):
        samples -= trainer.advance(max(0, samples))
    return replace(project, run=trainer.snapshot())


def random_project(rule, seed):
    """Part-way through a run, so that momentum and the like have something to remember."""
    random = np.random.default_rng([seed, *rule.encode()])

    def any_of(*values):
        return values[random.integers(len(values))]

    sizes = [any_of(1, 2, 3, 9, 17) for _ in range(any_of(2, 3, 4))]
    hidden, (output, loss) = SLOPED, any_of(*OUTPUTS)
    if rule in reference.OUTPUT_LAYER_RULES:
        hidden, loss = [*SLOPED, "sign", "step"], "squared"
        output = any_of("sign", "step") if rule == "perceptron" else "linear"
    sizes[-1] = max(sizes[-1], 2 if output == "softmax" else 1)
    activations = [*(any_of(*hidden) for _ in sizes[2:]), output]
    net = random_net(random, sizes, activations, any_of(False, True), any_of(False, False, True))
    rows, batch = any_of((9, 1), (9, 1), (23, 5), (90, 70), (9, "all"))
    wanted = np.where(np.eye(sizes[-1])[random.integers(sizes[-1], size=rows)], 1, reference.class_targets(output)[0])
    options = BY_HAND | {
        "rule": rule,
        "loss": loss,
        "rate": 0.02,
        "batch": "all" if rule == "rprop" else batch,
        "batch_gradient": any_of("mean", "sum"),
        "order": any_of("fixed", "shuffled"),
        "momentum": 0 if rule in ("rprop", "adam") else any_of(0, 0.7),
        "l2": any_of(0, 0.01),
        "decay": any_of("none", "inverse", "exponential"),
    }
    data = workbench.dataset_of(random.normal(size=(rows, sizes[0])), wanted, "regression")
    layers = {"shortcuts": net.shortcuts, "activation": activations[:-1] or "tanh", "output_activation": output}
    project = api.set_up(data, weights=net.weights, frozen=net.frozen, **layers, **options)
    later = advanced(project, any_of(1, 12, 3 * rows))
    return project if seed % 5 == 0 or later.stopped else later


def next_row(project):
    order, _, done = upcoming_order(project.targets, project.settings, project.run or project.start)
    return int(order[done])


@pytest.mark.parametrize(
    "example", [one for one in WORKED_EXAMPLES if "first_deltas" in one], ids=lambda one: one["name"]
)
def test_published_outputs_and_deltas(example):
    trace = trace_of(example_project(example), 0)
    assert trace.signals.outputs[-1] == pytest.approx(example["first_outputs"], abs=5e-11)
    assert flat(trace.signals.deltas[1:]) == pytest.approx(flat(example["first_deltas"]), abs=5e-11)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(20))
def test_its_changes_are_one_real_step_of_training(rule, seed):
    project = random_project(rule, seed)
    before, row = plain(project), next_row(project)
    trace, real = trace_of(project, row), advanced(project, 1)
    assert trace.is_next
    assert flat(trace.changes) == pytest.approx(flat(real.network.matrices) - flat(project.network.matrices), abs=1e-13)
    assert plain(stepped(project, row).run) == plain(real.run)
    assert plain(project) == before

    signals = signals_of(project.network, project.targets, project.settings, trace.batch)
    for layer in trace.trained_layers:
        sources = [signals.outputs[source] for source in project.network.shape.sources(layer)]
        inputs = np.hstack([np.ones((len(trace.batch), 1)), *sources])
        assert signals.deltas[layer].T @ inputs == pytest.approx(trace.gradients[layer - 1], abs=1e-12)


@pytest.mark.parametrize("rule", ["backprop", "adam"])
@pytest.mark.parametrize("seed", range(30))
def test_shares_of_blame_add_up_to_delta_which_is_the_errors_slope(rule, seed):
    project = random_project(rule, seed)
    trace, shape = trace_of(project, 2), project.network.shape
    for layer in shape.layers[:-1]:
        for unit in range(shape.sizes[layer]):
            blame = trace.shares(Unit(layer, unit))[1].sum() * trace.slopes[layer][unit]
            assert blame == pytest.approx(trace.signals.deltas[layer][unit], abs=1e-13)
    by_output = [flat(trace.deltas_from(output)) for output in range(shape.sizes[-1])]
    assert np.sum(by_output, axis=0) == pytest.approx(flat(trace.signals.deltas), abs=1e-12)
    higher, lower = trace.nudged_errors(Weight(1, 0, 1), 1e-6)
    assert (lower - higher) / 2e-6 == pytest.approx(trace.signals.deltas[1][0] * trace.inputs_of(1)[1], abs=1e-7)


def test_a_step_out_of_turn_changes_the_weights_as_shown_and_leaves_the_epoch_where_it_was():
    project = advanced(api.set_up("moons", momentum=0.5), 200)
    row = next(int(one) for one in project.samples.rows(Part.TRAIN) if one != next_row(project))
    run = stepped(project, row).run
    assert plain(run.network) == plain(trace_of(project, row).after)
    assert (run.epoch, run.learnt, run.updates) == (project.run.epoch, project.run.learnt, project.run.updates + 1)
    again = trace_of(replace(project, run=run), row)
    np.testing.assert_array_equal(flat(again.remembered[0][0]), flat(trace_of(project, row).changes))


def test_a_held_out_row_can_be_looked_at_but_not_learnt_from():
    project = api.set_up("moons")
    row = int(project.samples.rows(Part.TEST)[0])
    assert trace_of(project, row).signals.deltas[-1].any()
    with pytest.raises(InputError, match="kept for test"):
        stepped(project, row)
