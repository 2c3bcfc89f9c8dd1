import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from tests.formats.projects import advanced, plain, project_of, table
from workbench.data.dataset import Part
from workbench.data.encoding import CategoryCoding, NumberCoding
from workbench.data.samples import Samples
from workbench.formats.project_file import is_project_file, open_project, save_project
from workbench.learning.network import Weight
from workbench.learning.targets import Targets
from workbench.project import edits, layers, weights
from workbench.project.examples import EXAMPLES
from workbench.project.weights import Block


@pytest.fixture
def reopened(tmp_path):
    def reopened(project):
        save_project(project, tmp_path / "p.nnwb")
        again = open_project(tmp_path / "p.nnwb")
        assert plain(again) == plain(project)
        return again

    return reopened


def test_a_project_file_is_known_by_its_ending():
    names = ["a.nnwb", "A.NNWB", "a.nnwb.csv", "nnwb"]
    assert [is_project_file(Path(name)) for name in names] == [True, True, False, False]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_built_in_set_comes_back(name, reopened):
    reopened(EXAMPLES[name].project())


@pytest.mark.parametrize(
    "settings",
    [
        {"rule": "perceptron", "hidden": (), "batch": 9},
        {"rule": "adaline", "hidden": (), "batch": "all"},
        {"rule": "widrow-hoff", "batch": 9},
        {"rule": "normalised-lms", "batch": 9, "shortcuts": True},
        {"rule": "backprop", "batch": 1, "decay": "inverse", "epochs": 2},
        {"rule": "backprop", "batch": 70, "momentum": 0.9, "l2": 0.01, "bias": False},
        {"rule": "backprop", "batch": 9, "rate": 3, "patience": 1},
        {"rule": "adam", "batch": 70, "hidden": (9, 3), "shortcuts": True, "patience": 3},
        {"rule": "rprop", "hidden": (9, 3), "shortcuts": True, "activation": "logistic"},
        {"rule": "adam", "batch": 70, "dataset": table(task="regression")},
    ],
    ids=lambda settings: settings["rule"],
)
def test_a_run_reopened_again_and_again_ends_as_if_it_had_never_stopped(settings, reopened):
    project = start = project_of(**{"epochs": 4} | settings)
    moments = []
    while not project.stopped:
        project = reopened(advanced(project, 13 if settings.get("batch") == 1 else 1))
        moments.append(project.run.state.progress[0])
    assert plain(project.run) == plain(advanced(start).run)
    assert any(moment.learnt for moment in moments if moment.epoch > 0)
    if settings.get("batch", "all") in (70, "all"):
        assert any(moment.gathered for moment in moments)
        assert any(moment.scored for moment in moments)


def test_a_thinned_history_goes_on(reopened):
    start = edits.change(EXAMPLES["xor"].project(), epochs=40_000, stop_mse=None)
    early = advanced(edits.change(start, epochs=17_001))
    assert early.run.state.progress[0].record_every == 2
    assert plain(advanced(edits.change(reopened(early), epochs=40_000)).run) == plain(advanced(start).run)


@pytest.mark.parametrize(
    "edit",
    [
        edits.restart,
        edits.new_start,
        weights.keep_as_start,
        weights.clear_weights,
        layers.insert_layer,
        lambda project: edits.change(project, rule="backprop", momentum=0.5, batch=2),
        lambda project: edits.change(project, patience=None, epochs=1),
        lambda project: edits.change(project, shortcuts=True, bias=False),
        lambda project: edits.change(project, split=(50, 50, 0), scale="minmax"),
        lambda project: edits.use_rule(project, "perceptron"),
        lambda project: layers.resize_layer(project, 1, 9),
        lambda project: layers.remove_unit(project, 1, 0),
        lambda project: layers.set_activation(project, 2, "tanh"),
        lambda project: weights.set_weights(project, Weight(1, 0, 1), 0.25),
        lambda project: weights.freeze(project, Block(1)),
        lambda project: weights.cut(project, Block.at(Weight(2, 1, 1))),
    ],
)
@pytest.mark.parametrize("slices", [1, 10, 13, None])
def test_an_edited_run_goes_on(edit, slices, reopened):
    project = edit(advanced(project_of(rule="adam", batch=70, patience=3, loss="squared"), slices))
    assert plain(advanced(reopened(project))) == plain(advanced(project))


@pytest.mark.parametrize("start_range", [(-1, 1), (-1e200, 1e200)])
def test_a_diverged_run_keeps_its_infinities_in_strict_json(start_range, reopened, tmp_path):
    units = {"activation": "linear", "output_activation": "linear", "start": "uniform", "start_range": start_range}
    project = reopened(advanced(project_of(rule="backprop", rate=1e6, momentum=0.9, **units)))
    assert project.stopped == "diverged"
    with ZipFile(tmp_path / "p.nnwb") as zipped:
        assert json.loads(zipped.read("project.json"), parse_constant=pytest.fail)["run"]["stopped"] == "diverged"
    reopened(weights.clear_weights(project))
    reopened(edits.change(weights.clear_weights(project), epochs=0))


def test_the_split_and_the_codings_are_not_worked_out_again(reopened):
    project = project_of()
    other = Samples.of(project.dataset, (30, 70, 0), 99, "minmax")
    other = replace(other, parts=np.where(other.parts == 1, 2, other.parts).astype(np.int8))
    reopened(replace(project, targets=Targets.of(other, project.settings)))


def test_a_file_name_that_is_not_unicode_survives(reopened):
    reopened(project_of(replace(table(), name="caf\udce9.csv")))


def test_saving_and_opening_need_neither_numba_nor_qt(tmp_path):
    save_project(advanced(project_of()), tmp_path / "p.nnwb")
    code = (
        "import sys, pathlib; from workbench.formats.project_file import *; path = pathlib.Path(sys.argv[1]);"
        "save_project(open_project(path), path); sys.exit(bool({'numba', 'PySide6'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "p.nnwb"], check=True)


def test_a_file_of_version_1_opens_whole_and_goes_on():
    """The file was saved in the middle of a batch. It must never be made again."""
    project = open_project(Path(__file__).parent / "samples" / "version-1.nnwb")
    dataset = project.dataset
    assert (dataset.name, dataset.notes, dataset.classes) == ("größen.csv", ("A note.",), ("a", "b", "c"))
    assert [column.role for column in dataset.columns] == ["ignored", "input", "target", "input"]
    assert [len(project.samples.rows(part)) for part in Part] == [1, 116, 29, 4]
    assert project.samples.codings == (
        NumberCoding("size", 10.197652000559438, 10.197652000559438, 2.792832832829378),
        CategoryCoding("colour", "green", ("blue", "green", "red")),
    )
    assert project.own_weights
    assert project.start.matrices[0][0, 1] == 0.25
    assert project.previous.epochs.tolist() == list(range(7))
    assert (project.run.epoch, project.run.learnt, project.run.updates) == (2, 64, 4)

    run = advanced(edits.change(project, epochs=3)).run
    assert run.history.mse == pytest.approx([0.364478855246, 0.310478361328, 0.262480554311, 0.225772440480], rel=1e-9)
    assert run.network.matrices[1][1, 1] == 0  # a cut link
