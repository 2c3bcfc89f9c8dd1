"""Random edits: undoing them all gives the first project, and a save at any point gives that point."""

import dataclasses
import random
from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QObject

from workbench import InputError, api
from workbench.formats.project_file import open_project, save_project
from workbench.learning.network import Weight
from workbench.learning.settings import choices
from workbench.project import edits, layers, weights
from workbench.ui.document import Document

SETTINGS = {
    "rate": [0.01, 0.3],
    "batch": [1, 7, "all"],
    "momentum": [0, 0.5],
    "epochs": [2, 50],
    "patience": [None, 2],
    "split": ["60,20,20", "80,20,0"],
    "scale": choices("scale"),
    "start": choices("start"),
    "decision": choices("decision"),
    "shortcuts": [True, False],
    "bias": [True, False],
    "share_unit": [True, False],
}


def random_edit(project, luck):
    shape = project.network.shape
    layer = luck.choice(shape.layers)
    weight = Weight(layer, *map(luck.randrange, shape.matrix_shape(layer)))
    name = luck.choice(list(SETTINGS))
    options = [
        *[partial(edits.change, **{name: luck.choice(SETTINGS[name])})] * 4,
        edits.restart,
        edits.new_start,
        partial(edits.use_rule, rule=luck.choice(choices("rule"))),
        partial(layers.insert_layer, layer=layer),
        partial(layers.set_activation, layer=layer, activation=luck.choice(choices("output_activation"))),
        partial(weights.set_weights, corner=weight, values=luck.uniform(-2, 2)),
        partial(
            weights.freeze,
            block=luck.choice([weights.Block.at(weight), weights.Block(layer)]),
            frozen=luck.random() < 0.7,
        ),
        partial(weights.cut, block=weights.Block.at(weight)),
        partial(weights.load_weights, given=project.network.matrices),
        weights.keep_as_start,
    ]
    if layer <= len(project.settings.hidden):
        options += [
            partial(layers.remove_layer, layer=layer),
            partial(layers.remove_unit, layer=layer, unit=weight.unit),
            partial(layers.resize_layer, layer=layer, units=luck.randint(1, 10)),
        ]
    return luck.choice(options)


def trained(project, samples):
    trainer = project.trainer()
    while not trainer.finished and (samples > 0 or trainer.unsettled):
        samples -= trainer.advance(max(0, samples))
    return trainer.snapshot()


def contents(project):
    """What a user could ever see of it, now or after more training."""

    def network(one):
        return [one.shape, *one.matrices, *one.frozen_marks]

    def run(one):
        return [*network(one.network), one.epoch, one.learnt, one.stopped, one.history.kept, one.history.latest]

    columns = [list(dataclasses.astuple(column)) for column in project.dataset.columns]
    data = [columns, project.samples.parts, project.samples.inputs, project.targets.table]
    runs = [project.run and run(project.run), run(trained(project, 150)), project.previous and project.previous.mse]
    return [dict(project.settings), project.own_weights, data, network(project.start), runs]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.usefixtures("qapp", "_kernels")
def test_random_edits_undo_redo_and_save(seed, tmp_path):
    luck, owner = random.Random(seed), QObject()
    first = api.set_up(luck.choice(["xor", "moons", "iris", "wave"]))
    first = dataclasses.replace(first, run=trained(first, 130)) if seed % 2 else first
    document = Document(first, owner)
    document.edit("First", edits.new_start if seed % 4 < 2 else partial(edits.change, rate=0.123))
    with_training = seed % 4 < 2  # a live setting's undo keeps what was trained since, so the first edit is not one
    for _ in range(20):
        with suppress(InputError):
            document.edit("Edit", random_edit(document.project, luck))
        if with_training and luck.random() < 0.4:
            document.advance(trained(document.project, luck.randint(1, 300)))
        project = document.project
        assert project.settings.bias or not any(matrix[:, 0].any() for matrix in project.network.matrices)
        save_project(project, tmp_path / "now.nnwb")
        np.testing.assert_equal(contents(open_project(tmp_path / "now.nnwb")), contents(project))

    document.undo_stack.setIndex(0)
    assert document.project is first
    document.undo_stack.setIndex(document.undo_stack.count())
    np.testing.assert_equal(contents(document.project), contents(project))
