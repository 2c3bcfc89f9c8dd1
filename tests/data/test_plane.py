"""The slice that the decision map draws."""

import numpy as np
import pytest

from workbench import api
from workbench.data.dataset import Part
from workbench.data.plane import plane_through


def test_two_chosen_inputs_are_drawn_in_their_own_units_without_the_test_rows():
    samples = api.set_up("iris").samples
    plane = plane_through(samples, (3, 1))
    assert plane.rows.tolist() == np.flatnonzero(samples.parts != Part.TEST).tolist()
    columns = samples.dataset.inputs
    assert plane.points == pytest.approx(np.column_stack([columns[3].values, columns[1].values])[plane.rows])


def test_the_principal_plane():
    samples = api.set_up("wine").samples
    exact = np.linalg.svd(samples.inputs[samples.rows(Part.TRAIN)]).Vh[:2]
    assert np.abs(plane_through(samples, None).directions @ exact.T) == pytest.approx(np.eye(2), abs=1e-4)


@pytest.mark.parametrize("shortcuts", [False, True])
def test_a_network_on_the_plane_answers_as_the_whole_one_does(shortcuts):
    project = api.set_up("wine", hidden=(5, 4), shortcuts=shortcuts)
    plane = plane_through(project.samples, None)
    whole = project.network.respond(plane.origin + plane.points @ plane.directions)
    folded = project.network.on_plane(plane.origin, plane.directions).respond(plane.points)
    assert folded.outputs == pytest.approx(whole.outputs)
