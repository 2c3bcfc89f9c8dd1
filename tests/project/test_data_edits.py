import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from tests.formats.projects import plain
from workbench import api
from workbench.data.dataset import Formula, Part
from workbench.data.encoding import encode
from workbench.data.patch import Patch
from workbench.data.plane import plane_through
from workbench.data.samples import Samples
from workbench.editing import classes, columns, rows, typed
from workbench.errors import InputError
from workbench.formats.dataset_csv import write_dataset
from workbench.formats.project_file import open_project, save_project
from workbench.project import blanks, edits
from workbench.project.data_edits import with_dataset
from workbench.project.shelf import Shelved

PRODUCT = Formula("product", ("x₁", "x₂"))


def edited(project, change, *arguments):
    return with_dataset(project, change(project.dataset, *arguments))


def trained(project, samples):
    trainer = project.trainer()
    while not trainer.finished and (samples > 0 or trainer.unsettled):
        samples -= trainer.advance(max(0, samples))
    return replace(project, run=trainer.snapshot())


def points(*places):
    return dict(zip(("x₁", "x₂"), np.array(places, float).T, strict=True))


def decisions(project):
    return api.Result(project, 0).predict(np.random.default_rng(0).uniform(-1, 1, (200, 2)))


def test_rows_added_to_a_run_join_training_and_the_scaling_holds_until_restart():
    before = trained(api.set_up("moons"), 1000)
    after = edited(before, rows.add_samples, points(*[(9, 9)] * 20), "A")

    assert after.run.epoch == before.run.epoch > 0
    assert plain(after.network) == plain(before.network)
    assert after.samples.codings == before.samples.codings
    assert after.samples.parts.tolist() == [*before.samples.parts, *[Part.TRAIN] * 20]

    again = edits.restart(after).samples
    train = again.rows(Part.TRAIN)
    assert again.codings[0].centre == pytest.approx(again.dataset.columns[0].values[train].mean())
    assert again.codings != before.samples.codings
    assert not again.held


def test_a_regressions_target_scaling_holds_too_even_through_a_file(tmp_path):
    before = trained(api.set_up("wave"), 500)
    after = edited(before, rows.add_samples, {"x₁": np.array([0.0]), "y": np.array([50.0])})
    save_project(after, tmp_path / "p.nnwb")
    for project in (after, open_project(tmp_path / "p.nnwb")):
        assert api.Result(project, 0).predict([[0.3]]) == api.Result(before, 0).predict([[0.3]])
        assert edits.restart(project).targets.value_range[1] == 50


def test_before_a_run_new_rows_are_shared_out_and_no_other_row_moves():
    before = api.set_up("moons")
    held_out = before.samples.rows(Part.TEST)[:5]
    twins = np.column_stack([column.values[held_out] for column in before.dataset.inputs])
    after = edited(before, rows.add_samples, points(*twins, *np.random.default_rng(0).normal(size=(400, 2))), "A")

    assert after.samples.parts[:240].tolist() == before.samples.parts.tolist()
    assert set(after.samples.parts[240:245]) == {Part.TEST}
    assert np.bincount(after.samples.parts[245:]) == pytest.approx([280, 60, 60], abs=15)
    fewer = edited(after, rows.delete, np.arange(0, 100))
    assert fewer.samples.parts.tolist() == after.samples.parts[100:].tolist()


def test_holding_out_a_row_that_was_trained_on_ends_the_run():
    project = trained(api.set_up("moons"), 1000)
    assert edited(project, rows.assign, project.samples.rows(Part.VALIDATION)[:1], Part.TRAIN).run
    assert edited(project, rows.assign, project.samples.rows(Part.TRAIN)[:1], Part.TEST).run is None


@pytest.mark.parametrize("name", ["moons", "three-arms"])
def test_renaming_a_class_changes_no_decision_and_no_colour(name):
    before = api.train(name).project
    after = edited(before, classes.rename, ["A"], "Z")
    assert decisions(after) == [{"A": "Z"}.get(one, one) for one in decisions(before)]
    assert after.dataset.class_colours[-1] == before.dataset.class_colours[0]
    assert after.run.epoch == before.run.epoch


def test_a_new_class_joins_a_run_and_is_learnt():
    before = api.train("moons", epochs=50).project
    corner = np.random.default_rng(0).normal((1.5, 1.2), 0.05, (60, 2))
    after = edited(before, rows.add_samples, points(*corner), "AB")
    assert after.dataset.classes == ("A", "AB", "B")
    np.testing.assert_array_equal(after.network.matrices[-1][2], before.network.matrices[-1][0])
    np.testing.assert_array_equal(after.run.history.mse, before.run.history.mse)

    result = api.finish(edits.with_time_to_adapt(after))
    assert result.predict([[1.5, 1.2]]) == ["AB"]
    assert result.epochs > 50


def test_a_perceptron_does_not_claim_a_faultless_epoch_without_seeing_a_changed_row():
    project = api.train("and").project
    midway = trained(replace(project, start=project.network, run=None), 2)
    after = edited(midway, rows.relabel, np.array([0]), "1")
    assert api.finish(after).stopped == "epochs"


def test_merging_and_deleting_classes():
    project = api.set_up("clouds")
    merged = edited(project, classes.rename, ["A", "D"], " b ")
    assert merged.dataset.classes == ("B", "C")
    assert np.bincount(merged.samples.labels).tolist() == [180, 60]
    assert merged.network.shape.sizes[-1] == 1
    assert edited(project, classes.delete, ["B"]).dataset.classes == ("A", "C", "D")
    with pytest.raises(InputError, match="two classes"):
        edited(merged, classes.rename, ["B"], "C")


def test_one_unit_learns_xor_with_a_product_and_new_samples_need_only_the_given_inputs():
    project = edited(api.set_up("xor", rule="perceptron", hidden=()), columns.derive, PRODUCT)
    assert [column.name for column in project.dataset.columns] == ["x₁", "x₂", "x₁·x₂", "d"]
    result = api.finish(project)
    assert result.stopped == "no-mistakes"
    assert result.predict([[0, 0], [0, 1], [1, 0], [1, 1]]) == ["0", "1", "1", "0"]


def test_derived_inputs_follow_their_sources():
    project = edited(api.set_up("moons"), columns.derive, PRODUCT)
    project = edited(project, columns.rename, "x₁", "u")
    project = edited(project, rows.set_numbers, np.array([0]), {"u": 3.0, "x₂": -2.0})
    assert project.dataset.column("u·x₂").values[0] == -6
    plane = plane_through(project.samples, None)
    np.testing.assert_allclose(plane.inputs_at(plane.points), project.samples.inputs[plane.rows], atol=1e-12)
    with pytest.raises(InputError, match="derived from it"):
        edited(project, columns.delete, ["u"])


def test_another_target_gets_a_set_up_of_its_own():
    project = api.set_up("iris")
    first, former = project.dataset.columns[0].name, project.dataset.targets[0].name
    after = edited(project, columns.set_role, [first], "target")
    assert after.dataset.task == "regression"
    assert after.dataset.column(former).role == "input"
    assert after.network.shape.sizes[0] == 6


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (rows.delete, [np.arange(4)], "no rows"),
        (rows.relabel, [np.arange(4), ""], "no row with a target"),
        (rows.assign, [np.arange(4), Part.TEST], "no rows to train on"),
        (columns.delete, [["d"]], "needs a target"),
        (columns.set_role, [["x₁", "x₂"], "ignored"], "needs an input"),
        (columns.rename, ["x₁", "D"], "already"),
        (typed.paste, [np.arange(4), 0, [["1"], ["7.3:"]], "."], "“7.3:” is not a number, as row 2 of “x₁”"),
        (typed.paste, [np.arange(4), 0, [["1e200"]], "."], "too large"),
    ],
)
def test_refusals(change, arguments, message):
    with pytest.raises(InputError, match=message):
        edited(api.set_up("xor"), change, *arguments)


@pytest.mark.parametrize(
    "text", ["0,5\t1.250,5\tb \tp\r\n-2\t\tC\tq\r\n", "x₁\tX₂\tclass\tz\n0.5\t1,250.5\tB\tp\n−2\tNA\tC\tq"]
)
def test_a_pasted_block_grows_the_table(text):
    dataset = edited(blanks.table(), typed.paste, np.array([1]), 0, typed.block_in(text), ".").dataset
    cells = [typed.cells_of(column, np.arange(3)) for column in dataset.columns]
    assert typed.is_other_table(blanks.table().dataset, typed.block_in(text), 0) == text.startswith("0")
    assert cells == [[0, 0.5, -2], [0, 1250.5, ""], ["A", "B", "C"], ["", "p", "q"]]


def random_change(dataset, luck):
    some = np.array(sorted(luck.sample(range(dataset.rows), luck.randint(1, min(30, dataset.rows)))))
    names = [column.name for column in dataset.columns]
    name, label = luck.choice(names), luck.choice([*dataset.classes, "new", "0", "=1+1"])
    return luck.choice(
        [
            lambda: rows.delete(dataset, some),
            lambda: rows.assign(dataset, some, luck.choice(list(Part))),
            lambda: typed.fill(dataset, some, [name], luck.choice(["", "1", "-2.5", label]), "."),
            lambda: typed.paste(dataset, some[:1], 0, [[str(luck.randint(0, 3)) for _ in names]] * 3, "."),
            lambda: columns.add_input(dataset),
            lambda: columns.derive(dataset, Formula(luck.choice(["square", "sine"]), (name,))),
            lambda: columns.delete(dataset, [name]),
            lambda: columns.rename(dataset, name, f"c{luck.randint(0, 9)}"),
            lambda: columns.set_role(dataset, [name], luck.choice(["input", "ignored", "target"])),
            lambda: columns.set_kind(dataset, [name], luck.choice(["number", "category", "text"])),
            lambda: classes.rename(dataset, dataset.classes[:1], label),
            lambda: classes.recolour(dataset, dataset.classes[:1], 9),
        ]
    )()


@pytest.mark.parametrize("seed", range(14))
def test_random_edits_stay_sound_and_can_be_taken_back(seed, tmp_path):
    luck = random.Random(seed)
    project = api.set_up(luck.choice(["xor", "moons", "iris", "wave", "clouds"]))
    for _ in range(25):
        if luck.random() < 0.4:
            project = trained(project, luck.randint(1, 300)) if luck.random() < 0.8 else edits.restart(project)
        before = project
        with suppress(InputError):
            project = with_dataset(project, random_change(project.dataset, luck))
        samples = project.samples
        np.testing.assert_array_equal(samples.inputs, encode(samples.codings, samples.dataset.inputs))
        if not samples.held:
            assert plain(samples) == plain(Samples.fitted(samples.dataset, samples.parts, samples.scale))
        assert project.run or not samples.held
        save_project(project, tmp_path / "p.nnwb")
        assert plain(open_project(tmp_path / "p.nnwb")) == plain(project)

        copy = replace(before, targets=replace(before.targets, samples=replace(before.samples)))
        shelved = Shelved(copy, project)
        del copy
        back = shelved.project(project)
        assert plain(back) == plain(before)
        assert back.dataset.ids.tolist() == before.dataset.ids.tolist()


def test_a_stroke_is_kept_as_only_the_rows_that_it_touched():
    before = rows.add_samples(blanks.points().dataset, points(*np.random.default_rng(0).normal(size=(50_000, 2))), "A")
    after = rows.add_samples(rows.delete(before, np.arange(100, 110)), points((0, 0)), "B")
    patch = Patch(before, after)
    assert [len(cells.values) for cells in patch._cells] <= [10, 10, 10]
    assert plain(patch.applied(after)) == plain(before)


def test_an_export_keeps_derived_inputs_and_the_shape_of_drawn_pictures(tmp_path):
    write_dataset(edited(api.set_up("moons"), columns.derive, PRODUCT).dataset, tmp_path / "a.csv")
    assert api.load(tmp_path / "a.csv").column("x₁·x₂").formula == PRODUCT
    names = [f"r{down}c{across}" for down in (1, 2, 3) for across in (1, 2)]
    (tmp_path / "b.csv").write_text(",".join(names) + ",class\n1,0,1,0,1,0,I\n1,1,0,0,1,1,Z\n")
    assert api.set_up(tmp_path / "b.csv").samples.image_shape == (3, 2)


def test_a_constant_last_column_is_not_taken_for_the_target(tmp_path):
    (tmp_path / "a.csv").write_text("a,b,fruit,Remarks\n" + "1,2.5,fig,ok\n2,3.5,plum,ok\n" * 4)
    assert api.load(tmp_path / "a.csv").targets[0].name == "fruit"
