import numpy as np
import pytest

from tests.learning import reference
from workbench import api
from workbench.data.dataset import Part
from workbench.learning.network import Unit
from workbench.learning.switching_off import switch_off


def test_the_rise_and_its_forecast_agree_with_the_reference():
    project = api.train("three-arms", epochs=10, shortcuts=True).project
    off = switch_off(project.network, project.targets, project.settings, Unit(1, 2))
    samples = project.samples

    def mean_errors(share):
        weights = [matrix.copy() for matrix in project.network.matrices]
        for matrix in weights[1:]:
            matrix[:, 1 + 2 + 2] *= share
        net, rows = reference.Net(weights, list(project.settings.activations), True), samples.rows(Part.TRAIN)
        errors = [net.error(samples.inputs[row], np.eye(3)[samples.labels[row]], "squared") for row in rows]
        return np.bincount(samples.labels[rows], errors) / np.bincount(samples.labels[rows])

    assert off.rise == pytest.approx(mean_errors(0) - mean_errors(1), abs=1e-12)
    assert off.foretold == pytest.approx((mean_errors(1 - 1e-6) - mean_errors(1 + 1e-6)) / 2e-6, abs=1e-8)
