import numpy as np
import pytest

from workbench import InputError, api
from workbench.learning.network import Weight
from workbench.project import edits, layers, weights


def outputs(project):
    return project.network.respond(project.samples.inputs).outputs


def trained(name, **options):
    return api.train(name, epochs=20, **options).project


@pytest.mark.parametrize("shortcuts", [False, True])
def test_growing_a_trained_layer_changes_no_output_and_shrinking_goes_back(shortcuts):
    project = trained("iris", hidden=(3, 4), shortcuts=shortcuts)
    grown = layers.resize_layer(project, 1, 9)
    assert grown.run.epoch == 20
    assert outputs(grown) == pytest.approx(outputs(project), abs=1e-14)
    back = layers.resize_layer(grown, 1, 3)
    np.testing.assert_equal(
        (back.start.matrices, back.network.matrices), (project.start.matrices, project.network.matrices)
    )


def test_shortcuts_switched_on_change_no_trained_output():
    project = trained("iris", hidden=(3, 4))
    assert outputs(edits.change(project, shortcuts=True)) == pytest.approx(outputs(project), abs=1e-14)


def test_a_second_output_unit_decides_as_the_shared_one_did():
    project = trained("moons")
    both = outputs(edits.change(project, share_unit=False))
    assert both == pytest.approx(np.hstack([1 - outputs(project), outputs(project)]), abs=1e-14)


def test_inserting_a_layer_keeps_the_layers_that_it_does_not_touch():
    project = weights.set_weights(api.set_up("iris", hidden=(3, 4, 5)), Weight(4, 0, 0), 9)
    before, after = project.start.matrices, layers.insert_layer(project, 2).start.matrices
    np.testing.assert_equal([after[0], *after[3:]], [before[0], *before[2:]])


def test_an_added_layer_starts_as_it_would_on_the_command_line():
    added = layers.insert_layer(api.set_up("iris", hidden=6))
    np.testing.assert_equal(added.start.matrices, api.set_up("iris", hidden=(6, 6)).start.matrices)


def test_own_weights_outlive_a_change_of_rule_and_units():
    project = weights.set_weights(api.set_up("xor"), Weight(1, 0, 0), [[1, 2, 3]])
    changed = layers.set_activation(edits.use_rule(project, "perceptron"), 1, "step")
    np.testing.assert_equal(changed.start.matrices, project.start.matrices)


def test_a_new_start_keeps_frozen_weights():
    project = weights.freeze(api.set_up("xor"), weights.Block(1))
    before, after = project.start.matrices, edits.new_start(project).start.matrices
    assert np.array_equal(before[0], after[0])
    assert not np.any(before[1] == after[1])


def test_a_value_joins_a_cut_link_again_but_leaves_a_frozen_one_frozen():
    link = Weight(1, 0, 1)
    for edit, stays in ((weights.cut, False), (weights.freeze, True)):
        project = weights.set_weights(edit(trained("xor"), weights.Block.at(link)), link, 0.5)
        assert [network.frozen_marks[0][0, 1] for network in (project.start, project.network)] == [stays, stays]


def test_new_units_have_no_bias_while_biases_are_off():
    project = layers.insert_layer(layers.resize_layer(api.set_up("xor", bias=False), 1, 6))
    assert not any(matrix[:, 0].any() for matrix in api.finish(project).weights)
    with pytest.raises(InputError, match="switched off"):
        weights.set_weights(project, Weight(1, 0, 0), 1)


def test_a_diverged_run_goes_on_from_corrected_weights():
    diverged = trained("wave", rate=50)
    assert diverged.stopped == "diverged"
    mended = weights.clear_weights(edits.change(diverged, rate=0.01))
    assert api.finish(mended).stopped == "epochs"


def test_weights_that_do_not_fit_the_data_are_refused():
    project = api.set_up("iris")
    with pytest.raises(InputError, match="needs 3 of 5"):
        weights.load_weights(project, [[[0, 1, 1]]])


def test_a_weight_frozen_after_training_keeps_its_value_through_restart():
    project = weights.freeze(trained("xor"), weights.Block(1))
    restarted = edits.restart(project).network.matrices
    assert np.array_equal(restarted[0], project.network.matrices[0])
    assert np.array_equal(restarted[1], api.set_up("xor").start.matrices[1])
