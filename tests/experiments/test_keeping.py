import csv
from dataclasses import replace
from functools import reduce
from operator import getitem

import numpy as np
import pytest

from tests.experiments.running import example, finished, outcome, reproduced
from tests.formats.projects import advanced, members, plain, rewrite
from workbench import InputError, experiments
from workbench.experiments import is_stale, pin_of, with_experiment, with_pin, with_run_opened
from workbench.experiments.keeping import detour_of
from workbench.experiments.opening import Reproduced
from workbench.formats.experiment_csv import pins_csv, runs_csv, trials_csv
from workbench.formats.project_file import open_project, save_project
from workbench.project import data_edits, edits
from workbench.project.detour import is_on_detour, with_own_data
from workbench.project.shelf import Shelved


@pytest.fixture(scope="module")
def project():
    project = advanced(example("iris", epochs=4, bias=False))
    varied = {"hidden": ("2", "3,2"), "activation": ("tanh", "step"), "noise": (0.2,), "share": (80,)}
    project = with_experiment(project, finished(project, varied, folds=2, tolerance=0.1))
    return with_pin(project, pin_of(project, "=1+1"))


def with_first_column(project, **changes):
    first, *others = project.dataset.columns
    return data_edits.with_dataset(project, replace(project.dataset, columns=(replace(first, **changes), *others)))


def staleness(project):
    return [is_stale(project, one) for one in (*project.notebook.experiments, *project.notebook.pins)]


def test_results_survive_edits_and_go_stale_only_with_the_content(project):
    values = project.dataset.columns[0].values
    moved = with_first_column(project, values=values + 1)
    for edited, stale in [
        (edits.change(project, hidden=(5, 5)), False),
        (edits.change(project, hidden=9), False),
        (edits.change(project, scale="minmax"), False),
        (edits.use_rule(project, "adaline"), False),
        (edits.new_start(project), False),
        (with_first_column(project, name="other"), False),
        (with_first_column(moved, values=values.copy()), False),
        (Shelved(replace(project), moved).project(moved), False),
        (moved, True),
        (edits.restart(moved), True),
        (edits.change(project, split_seed=5), True),
    ]:
        assert staleness(edited) == [stale, stale]


def test_opening_a_run_on_a_fold_makes_nothing_stale_and_is_not_built_upon(project, tmp_path):
    (experiment,) = project.notebook.experiments
    opened = with_run_opened(project, reproduced(experiment, 1, project))
    assert not np.array_equal(opened.samples.parts, project.samples.parts)
    save_project(opened, tmp_path / "p.nnwb")
    for one in (opened, open_project(tmp_path / "p.nnwb")):
        assert staleness(one) == [False, False]
        assert not reproduced(one.notebook.experiments[0], 2, one).difference
        assert finished(one).ground.fingerprint == experiment.ground.fingerprint
        assert staleness(with_first_column(one, values=one.dataset.columns[0].values + 1)) == [True, True]


def test_a_snapshot_replaces_its_earlier_self_and_pins_need_their_own_names(project):
    (experiment,), (pin,) = project.notebook.experiments, project.notebook.pins
    later = replace(experiment, seconds=9)
    assert with_experiment(project, later).notebook.experiments == (later,)
    assert experiments.without_experiment(project, later).notebook.experiments == ()
    assert experiments.without_pin(project, pin).notebook.pins == ()
    for name, cause in (("=1+1", "already"), (" ", "needs a name")):
        with pytest.raises(InputError, match=cause):
            with_pin(project, pin_of(project, name))
    with pytest.raises(InputError, match="Train first"):
        pin_of(edits.restart(project), "a")


def test_they_are_saved_and_a_stale_run_still_opens(project, tmp_path):
    drawn = finished(example("clouds", epochs=2), generator="clouds", generator_values={"placed": {(0, 1): 2}})
    for one in (project, with_experiment(with_first_column(project, values=np.arange(150.0)), drawn)):
        save_project(one, tmp_path / "p.nnwb")
        opened = open_project(tmp_path / "p.nnwb")
        assert plain(opened.notebook) == plain(one.notebook)
        assert staleness(opened) == staleness(one)
        for experiment in opened.notebook.experiments:
            assert not reproduced(experiment, 0, opened).difference
    assert outcome(opened.notebook.experiments[1]) == outcome(drawn)


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key)) if key != "settings" else [(*path, key)]


def test_damage_is_refused_or_harmless(project, tmp_path):
    path, refused = tmp_path / "p.nnwb", 0
    save_project(project, path)
    description, arrays = members(path)

    def refuses(arrays):
        rewrite(path, description, arrays)
        try:
            notebook = open_project(path).notebook
        except InputError:
            return True
        for experiment in notebook.experiments:
            assert len([*runs_csv(experiment), *trials_csv(experiment), *pins_csv(notebook.pins)]) > 2
            assert experiments.success_means(experiment)
        return False

    for *way, last in list(places(description["notebook"], ("notebook",))):
        holder = reduce(getitem, way, description)
        usual = holder[last]
        for holder[last] in (7, [[]]):
            refused += refuses(arrays)
        holder[last] = usual
    assert refused > 100

    for figure, value in (("stop", 99), ("epochs", np.inf), ("train_undecided", np.nan), ("success", 2)):
        results = arrays["experiment-1/results"].copy()
        results[figure][1] = value
        assert refuses(arrays | {"experiment-1/results": results})
    for name in ("experiment-1/results", "experiment-1/curves", "pin-1/curve", "ground-1/parts"):
        assert refuses(arrays | {name: arrays[name][:-1]})
    assert refuses(arrays | {"experiment-1/curves": arrays["experiment-1/curves"][::-1]})


def test_csv(project):
    (experiment,) = project.notebook.experiments
    rows = list(csv.DictReader(runs_csv(experiment)))
    order = experiments.ranking(experiment)
    assert [float(row["validation_mse"]) for row in rows] == experiment.results["validation_mse"][order].tolist()
    assert {row["hidden"] for row in rows} == {"2", "3,2"}
    assert [float(row["test_mse"]) for row in rows if row["test_mse"]] == [experiment.test.mse]
    assert [row["runs"] for row in csv.DictReader(trials_csv(experiment))] == ["2", "2"]
    assert next(csv.DictReader(pins_csv(project.notebook.pins)))["name"] == "'=1+1"


def test_a_pinned_noisy_run_and_the_way_back_leave_the_users_rows_as_they_were(project):
    (experiment,) = project.notebook.experiments
    noisy = with_run_opened(project, reproduced(experiment, 1, project))
    pin, back = pin_of(noisy, "noisy"), with_own_data(noisy)
    assert (is_on_detour(noisy), is_on_detour(back)) == (True, False)
    assert np.array_equal(back.samples.inputs, project.samples.inputs)
    again = with_run_opened(back, Reproduced(pin.project, "", detour_of(back, pin)))
    assert is_on_detour(again)
    assert staleness(again) == [False, False]
