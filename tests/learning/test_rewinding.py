import random
from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.formats.projects import plain
from tests.learning.problems import blobs
from workbench import api
from workbench.data.dataset import Part
from workbench.editing import rows
from workbench.errors import InputError
from workbench.formats.project_file import open_project, save_project
from workbench.learning import timeline
from workbench.learning.network import Weight
from workbench.learning.rewinding import first_steps, rewound, stages
from workbench.project import edits, weights
from workbench.project.data_edits import with_dataset
from workbench.project.time_travel import back_at

SET_UPS = [
    {"rule": "backprop", "batch": 1},
    {"rule": "backprop", "batch": 7, "momentum": 0.5},
    {"rule": "backprop", "batch": 100, "decay": "inverse"},
    {"rule": "adam", "batch": 16},
    {"rule": "rprop"},
    {"rule": "perceptron"},
    {"rule": "widrow-hoff", "order": "fixed"},
]


def set_up(**options):
    return api.set_up(workbench.dataset_of(*blobs(200, noise=2)), **{"epochs": 30} | options)


def back(project, epoch):
    return back_at(project, rewound(project.run, project.targets, project.settings, epoch))


def watched(project, luck, changes=()):
    """Trained in ragged slices as the window does, with the weights noted at the end of every epoch."""
    noted, size = {0: project.network.packed}, len(project.samples.rows(Part.TRAIN))
    while not project.stopped:
        trainer = project.trainer()
        for _ in range(luck.randint(1, 6)):
            left = size - trainer.moment.learnt - trainer.gathered
            trainer.advance(min(luck.randint(0, 150), left), luck.choice([1e-6, 1]))
            run = trainer.snapshot()
            if run.learnt == 0:
                noted[run.epoch] = run.network.packed
        project = replace(project, run=run)
        if changes and not project.stopped:
            project = edits.change(project, **luck.choice(changes))
    return project, noted


@pytest.mark.parametrize("options", SET_UPS, ids=str)
def test_rewinding_gives_the_run_that_was_stopped_there(options):
    start = set_up(**options)
    whole = api.finish(start).project
    for epoch in (17, 0, 29, 1):
        stopped = api.finish(edits.change(start, epochs=epoch)).project
        project = back(whole, epoch)
        assert plain(project.network) == plain(stopped.network)
        np.testing.assert_array_equal(project.run.history.mse, stopped.run.history.mse)
        assert plain(api.finish(project).project.network) == plain(whole.network)
        assert back(project, 30).run is whole.run


@pytest.mark.parametrize("room", [3, 512])
@pytest.mark.parametrize("options", SET_UPS, ids=str)
def test_it_stays_exact_through_changes_of_rate_and_through_a_file(options, room, monkeypatch, tmp_path):
    monkeypatch.setattr(timeline, "_MOST", room)
    luck = random.Random(str(options))
    changes = [{"rate": 0.01}, {"rate": 0.03}, {"l2": 0.001}, {"l2": 0}, {"margin": 0.3}]
    changes += [{"momentum": 0.6}, {"momentum": 0}] * (options["rule"] == "backprop")
    project, noted = watched(set_up(**options), luck, changes)
    assert len(project.run.timeline.settings) > 3
    assert len(project.run.timeline.exact) <= room
    assert len(noted) > 25

    save_project(project, tmp_path / "p.nnwb")
    for one in (project, open_project(tmp_path / "p.nnwb")):
        for epoch in luck.sample(sorted(noted), 12):
            np.testing.assert_array_equal(back(one, epoch).network.packed, noted[epoch])


def test_a_branch_keeps_the_first_run_to_compare_with_and_can_itself_be_rewound(tmp_path):
    first, before = watched(set_up(), random.Random(0), [{"rate": 0.05}, {"rate": 0.1}])
    branch, after = watched(edits.change(back(first, 10), rate=0.5), random.Random(1))
    np.testing.assert_array_equal(branch.previous.mse, first.run.history.mse)
    np.testing.assert_array_equal(branch.run.history.mse[:11], first.run.history.mse[:11])
    np.testing.assert_array_equal(back(branch, 5).network.packed, before[5])
    np.testing.assert_array_equal(back(branch, 20).network.packed, after[20])
    save_project(back(branch, 20), tmp_path / "p.nnwb")
    again = open_project(tmp_path / "p.nnwb")
    assert again.run.epoch == 20
    assert plain(back(again, 31).run) == plain(branch.run)

    assert back(branch, 5).settings.rate in (0.05, 0.1)
    returned = back(back(back(branch, 5), 6), 31)
    assert (returned.previous, returned.settings) == (branch.previous, branch.settings)


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: weights.set_weights(project, Weight(1, 0, 1), 3.0),
        lambda project: with_dataset(project, rows.delete(project.dataset, np.arange(150))),
        lambda project: edits.change(project, batch=5),
    ],
)
def test_from_before_an_edit_it_goes_to_a_stored_checkpoint(edit, tmp_path):
    first, _ = watched(set_up(epochs=20), random.Random(0))
    project, after = watched(edit(edits.change(first, epochs=40)), random.Random(1))
    np.testing.assert_array_equal(back(project, 33).network.packed, after[33])
    early = back(project, 8)
    assert early.run.epoch in (7, 8)
    assert any(one.network is early.network for one in first.run.timeline.exact)
    save_project(early, tmp_path / "p.nnwb")
    assert api.finish(early).epochs == 40
    save_project(project, tmp_path / "p.nnwb")
    stored = back(open_project(tmp_path / "p.nnwb"), 8)
    assert stored.run.epoch in (7, 8)
    assert any(plain(one.network) == plain(stored.network) for one in first.run.timeline.exact)
    save_project(api.finish(stored).project, tmp_path / "p.nnwb")


def test_stages_span_a_run_that_was_trained_in_one_go():
    start = api.set_up("xor", epochs=50_000)
    whole = api.finish(start).project
    found = stages(whole.run, whole.targets)
    assert 64 <= len(found) <= 130
    assert (found[0].epoch, found[-1].epoch) == (0, 50_000)
    stopped = api.finish(edits.change(start, epochs=int(found[9].epoch))).project
    assert plain(found[9].network) == plain(stopped.network)
    assert [one.network for one in stages(whole.run, whole.targets)] == [one.network for one in found]


def test_the_first_steps_are_the_runs_own_up_to_a_change_of_rate():
    trainer, made = (start := set_up()).trainer(), []
    while len(made) < 30:
        if trainer.advance(1):
            made.append(trainer.snapshot())
    whole = api.finish(edits.change(replace(start, run=made[-1]), rate=0.7)).project
    steps = first_steps(whole.run, whole.targets)
    assert plain([step.network for step in steps]) == plain([run.network for run in made[:29]])


def test_a_run_that_replays_differently_is_not_passed_off_as_its_past():
    whole = api.finish(set_up()).project
    (moment, settings), past = whole.run.timeline.settings[0], whole.run.timeline
    other = replace(whole.run, timeline=replace(past, settings=((moment, settings.changed(rate=0.2)),)))
    with pytest.raises(InputError, match="replays differently"):
        back(replace(whole, run=other), 10)


def test_the_checkpoints_of_a_large_network_keep_within_their_memory(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES", 300_000)
    project, _ = watched(set_up(hidden=(40, 40)), random.Random(0))
    assert 3 < len(project.run.timeline.exact) < 20
    assert sum(one.size for one in project.run.timeline.exact) <= 300_000
