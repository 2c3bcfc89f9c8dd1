"""`train --out`, `train PROJECT` and `predict`."""

import csv
import io
import signal
from pathlib import Path

import numpy as np
import pytest

import workbench
from workbench import api
from workbench.cli import main
from workbench.data.dataset import Formula
from workbench.editing import columns
from workbench.formats import predictions
from workbench.formats.project_file import save_project
from workbench.learning.trainer import Trainer
from workbench.project.data_edits import with_dataset


def rows(outcome):
    assert outcome.status == 0
    return list(csv.DictReader(io.StringIO(outcome.out)))


def report(outcome):
    return {key: value for key, value in outcome.json.items() if key != "seconds"}


@pytest.mark.parametrize(
    "line", ["iris --momentum 0.5", "wave --rule adam", "and", "xor --stop-mse 0.2", "iris --rate 2 --patience 1"]
)
def test_a_run_in_two_halves_equals_the_whole(line, command):
    stop = " ".join(line.split()[-2:]) if "stop" in line or "patience" in line else ""
    command(f"train {line} --epochs 30 --out p.nnwb")
    before = Path("p.nnwb").read_bytes()
    assert report(command(f"train p.nnwb --epochs 60 {stop} --json")) == report(
        command(f"train {line} --epochs 60 --json")
    )
    assert Path("p.nnwb").read_bytes() == before


def test_ctrl_c_saves_a_run_that_goes_on(command, monkeypatch):
    def interrupted(trainer):
        advance(trainer, samples=50)
        signal.raise_signal(signal.SIGINT)

    advance = Trainer.advance
    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "advance", interrupted)
        assert command("train iris --epochs 9 --out p.nnwb --json").json["stopped"] == "stopped"
    assert report(command("train p.nnwb --out p.nnwb --json")) == report(command("train iris --epochs 9 --json"))
    assert workbench.reopen("p.nnwb").epochs == 9


def test_a_diverged_run_is_saved_and_needs_a_restart(command):
    assert command("train wave --rule adaline --rate 50 --out p.nnwb").status == 1
    assert "diverged" in command("predict p.nnwb wave").err
    assert "--restart" in command("train p.nnwb --rate 0.01").err
    assert command("train p.nnwb --rate 0.01 --epochs 3 --restart --json").json["epochs"] == 3


def test_given_epochs_are_run_in_full_and_0_only_evaluates(command):
    first = command("train iris --rate 2 --patience 1 --out p.nnwb --json").json
    assert first["stopped"] == "patience"
    assert command("train p.nnwb --epochs 0 --json").json["weights"] == first["weights"]
    assert command("train p.nnwb --epochs 200 --json").json["epochs"] == 200


@pytest.mark.parametrize(
    "option", ["--seed 5", "--rule perceptron", "--hidden 3,3", "--scale none", "--weights w.json"]
)
def test_only_restart_discards_a_trained_network(option, command):
    Path("w.json").write_text(str([[[0.5] * 5] * 3]))
    command("train iris --epochs 5 --out p.nnwb")
    refused = command(f"train p.nnwb {option} --out p.nnwb")
    assert (refused.status, refused.out) == (2, "")
    assert f"Changing the {option.split()[0][2:]} would discard" in refused.err
    assert command(f"train p.nnwb {option} --restart --epochs 2 --json").json["epochs"] == 2


def test_a_wider_layer_keeps_what_was_learnt(command):
    first = command("train iris --hidden 4 --epochs 5 --out p.nnwb --json").json
    wider = command("train p.nnwb --hidden 6 --json").json
    assert (wider["layers"], wider["train"]) == (
        [4, 6, 3],
        first["train"] | {"mse": pytest.approx(first["train"]["mse"])},
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train d.csv --out d.csv", "must end in .nnwb"),
        ("train xor --out absent/p.nnwb", "folder does not exist"),
        ("train d.csv --test t.nnwb --out t.nnwb", "would overwrite"),
        ("train p.nnwb --target 1", "no target option"),
        ("train absent.nnwb", "no file"),
        ("inspect t.nnwb", "not a Neural Workbench project"),
        ("predict d.csv p.nnwb", "not a Neural Workbench project"),
        ("predict p.nnwb iris", "5 columns"),
        ("predict p.nnwb xor --margin -1", "Margin takes"),
    ],
)
def test_mistakes_are_refused_before_any_training(line, message, command, monkeypatch):
    for name in ("d.csv", "t.nnwb"):
        Path(name).write_text("0,0,a\n0,1,b\n1,0,b\n1,1,a\n")
    save_project(api.set_up("xor"), Path("p.nnwb"))
    monkeypatch.delattr(Trainer, "advance")
    outcome = command(line)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_inspect_reads_a_projects_data(command):
    command("train wine --epochs 0 --out P.NNWB")
    assert command("inspect P.NNWB --json").json == command("inspect wine --json").json


def test_an_untrained_project_answers_with_a_warning(command):
    save_project(api.set_up("xor"), Path("p.nnwb"))
    assert "not been trained" in command("predict p.nnwb p.nnwb").err
    result = workbench.reopen("p.nnwb")
    assert (result.epochs, len(result.history.mse), result.train.rows) == (0, 0, 4)


def test_predictions_are_those_of_the_saved_network(command, monkeypatch):
    monkeypatch.setattr(predictions, "_CELLS_AT_ONCE", 100)
    command("train iris --epochs 20 --out p.nnwb")
    result = workbench.reopen("p.nnwb")
    inputs = np.column_stack([column.values for column in result.project.dataset.inputs])
    answers = rows(command("predict p.nnwb iris"))
    assert [row["prediction"] for row in answers] == result.predict(inputs)
    outputs = [[float(row[f"output {name}"]) for name in result.project.dataset.classes] for row in answers]
    assert outputs == result.outputs(inputs).tolist()

    Path("one.csv").write_text(",".join(map(str, inputs[77])))
    assert rows(command("predict p.nnwb one.csv")) == [answers[77]]
    [doubtful] = rows(command("predict p.nnwb one.csv --decision margin --margin 5"))
    assert (answers[77]["verdict"], doubtful["verdict"], doubtful["prediction"]) == ("decided", "too close", "")


def test_regression_answers_in_the_targets_own_units(command):
    Path("d.csv").write_text("x,y,z\n" + "".join(f"{x},{1000 + 20 * x},{-x}\n" for x in range(30)))
    command("train d.csv --target y --target z --rule adaline --scale standard --epochs 500 --out p.nnwb")
    Path("new.csv").write_text("X\n12.5\n")
    [row] = rows(command("predict p.nnwb new.csv"))
    assert (float(row["prediction"]), float(row["prediction z"])) == pytest.approx((1250, -12.5), rel=1e-4)


def test_odd_cells_go_to_standard_error_and_no_class_is_a_formula(command):
    Path("d.csv").write_text("size,colour,class\n" + "1,red,=1+1\n2,blue,=1+1\n8,red,b\n9,blue,b\n")
    command("train d.csv --epochs 200 --out p.nnwb")
    Path("new.csv").write_text("colour,size\nmauve,1\nred,big\nred,9\nred,1.7e308\n")
    outcome = command("predict p.nnwb new.csv")
    assert [row["prediction"] for row in rows(outcome)][::2] == ["'=1+1", "b"]
    assert "“mauve”" in outcome.err
    assert "“big” on line 3" in outcome.err


def test_predict_works_out_derived_inputs(tmp_path, capsys):
    project = api.set_up("xor", rule="perceptron", hidden=())
    project = with_dataset(project, columns.derive(project.dataset, Formula("product", ("x₁", "x₂"))))
    api.finish(project).save(tmp_path / "p.nnwb")
    (tmp_path / "new.csv").write_text("x₂,x₁\n0,0\n0,1\n1,1\n", "utf-8")
    assert main(["predict", str(tmp_path / "p.nnwb"), str(tmp_path / "new.csv")]) == 0
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()[1:]] == ["0", "1", "0"]
