"""`train` and `inspect`, as an instructor's script sees them."""

import json
import re
import signal
from pathlib import Path

import numpy as np
import pytest

import workbench
from tests.learning.problems import WORKED_EXAMPLES, flat
from workbench.learning.trainer import Trainer

FRUIT = "id,weight,colour,fruit\n" + "".join(
    f"{row + 1},{'?' if row == 0 else 100 + row % 2 * 50 + row},{('red', 'green', 'gold')[row % 3]},"
    f"{('fig', 'pear')[row % 2]}\n"
    for row in range(40)
)


@pytest.mark.parametrize("example", WORKED_EXAMPLES, ids=lambda example: example["name"])
def test_worked_examples(command, example):
    table = np.hstack([example["inputs"], example["targets"]])
    np.savetxt("data.csv", table, "%g", ",")
    Path("start.json").write_text(json.dumps(example["start"]))
    options = [f"--{name} {value}" for name, value in example["settings"].items()]
    options += [f"--target {column + 1}" for column in range(len(example["inputs"][0]), table.shape[1])]
    outcome = command(f"train data.csv --weights start.json --json {' '.join(options)}")
    assert (outcome.status, outcome.err) == (0, "")
    assert flat(outcome.json["weights"]) == pytest.approx(flat(example["end"]), abs=1e-9)
    assert outcome.json["train"]["mse"] == pytest.approx(example["mse"], abs=1e-9)


def test_the_report_is_that_of_the_same_run_in_python(command):
    report = command("train iris --hidden 5,4 --epochs 20 --seed 3 --decision strict --json").json
    result = workbench.train("iris", hidden=(5, 4), epochs=20, seed=3, decision="strict")
    assert (report["layers"], report["epochs"], report["stopped"]) == ([4, 5, 4, 3], 20, "epochs")
    assert report["seconds"] > 0
    assert report["weights"] == [matrix.tolist() for matrix in result.weights]
    for part in ("train", "validation", "test"):
        score = getattr(result, part)
        figures = {name: getattr(score, name) for name in ("rows", "mse", "accuracy", "undecided")}
        assert report[part].items() >= figures.items()


def test_a_regression_with_no_test_rows(command):
    report = command("train wave --split 80,20,0 --epochs 1 --json").json
    assert report["train"].keys() == {"rows", "mse", "rmse", "r2"}
    assert report["test"] is None


def test_reported_weights_can_be_given_back(command):
    first = command("train iris --epochs 10 --json").json
    Path("w.json").write_text(json.dumps(first["weights"]))
    second = command("train iris --weights w.json --epochs 0 --split 70,15,15 --scale standard --json").json
    assert (second["weights"], second["test"]) == (first["weights"], first["test"])


@pytest.mark.parametrize(
    "line",
    [
        "and",
        "xor --no-share-unit --shortcuts --no-bias",
        "three-arms",
        "two-spirals --epochs 30",
        "wave",
        "iris",
        "iris --rule rprop",
        "iris --rule perceptron --hidden 9",
        "iris --rule adam --hidden 4,3 --activation relu,tanh --batch 9 --decay inverse --decision margin",
        "iris --rate 0.012345678901234567 --epochs 3",
        "moons --activation relu --batch all",
    ],
)
def test_the_printed_settings_repeat_the_run(command, line):
    printed = re.search("^Settings +(.*)", command(f"train {line}").out, re.MULTILINE)[1]
    first, again = command(f"train {line} --json").json, command(f"train {line.split()[0]} {printed} --json").json
    assert again | {"seconds": 0, "settings": 0} == first | {"seconds": 0, "settings": 0}


def test_inspect(command):
    Path("fruit.csv").write_text(FRUIT)
    report = command("inspect fruit.csv --json").json
    assert (report["rows"], report["task"], report["classes"]) == (40, "classification", {"fig": 20, "pear": 20})
    assert report["notes"]
    assert report["columns"] == [
        {"name": "id", "role": "ignored", "kind": "number", "missing": 0, "mean": 20.5},
        {"name": "weight", "role": "input", "kind": "number", "missing": 1, "mean": pytest.approx(120 + 1000 / 39)},
        {"name": "colour", "role": "input", "kind": "category", "missing": 0},
        {"name": "fruit", "role": "target", "kind": "category", "missing": 0},
    ]
    assert command("inspect fruit.csv").out.startswith("fruit.csv: 40 rows, 2 inputs, classification")
    chosen = command("inspect fruit.csv --target 2 --ignore colour --json").json
    assert (chosen["task"], chosen["columns"][2]["role"]) == ("regression", "ignored")


def test_a_test_file(command):
    Path("fruit.csv").write_text(FRUIT)
    Path("more.csv").write_text("id,weight,colour,fruit\n1,101,blue,fig\n2,190,red,pear\n")
    report = command("train fruit.csv --test more.csv --json").json
    assert (report["train"]["rows"] + report["validation"]["rows"], report["test"]["rows"]) == (40, 2)


@pytest.mark.parametrize("options", ["--rate 50", "--rate 1e308", "--weights huge.json"])
def test_a_diverged_run_still_reports(command, options):
    Path("huge.json").write_text("[[[1e300, 1e300]]]")
    outcome = command(f"train wave --rule adaline {options} --json")
    assert (outcome.status, outcome.json["stopped"]) == (1, "diverged")
    assert outcome.err == outcome.json["explanation"] + "\n"
    assert command(f"train wave --rule adaline {options}").status == 1


FILES = {
    "empty.csv": b"",
    "binary.csv": bytes(range(256)) * 4,
    "ragged.csv": b"1,2,a\n3,4,b\n5,6,a\n7,b\n9,1,a\n",
    "same.csv": b"1,2,a\n3,4,a\n5,6,a\n",
    "vast.csv": b"x,y\n1,1e300\n2,-1e300\n3,0.5\n",
    "broken.json": b"[[[1, 2",
    "null.json": b"null",
    "nan.json": b"[[[NaN, 0, 0]]]",
    "object.json": b'{"weights": 1}',
    "narrow.json": b"[[[1, 2]]]",
}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train", "DATA"),
        ("train irs", "Built in"),
        ("train absent.csv", "no file"),
        ("train .", "Cannot read"),
        ("train empty.csv", "empty"),
        ("inspect binary.csv", "text"),
        ("inspect ragged.csv", "ine 4"),
        ("train same.csv", "one class"),
        ("train vast.csv --task regression", "too large"),
        ("train iris --target petals", "petals"),
        ("train iris --test same.csv", "built-in"),
        ("train iris --speed 3", "--speed"),
        ("train iris --rate", "--rate"),
        ("train iris --rate -1", "above 0"),
        ("train iris --rate nan", "above 0"),
        ("train iris --rule hebb", "perceptron"),
        ("train iris --hidden 4,0", "whole numbers"),
        ("train iris --hidden 99999", "limit"),
        ("train iris --hidden 4 --activation tanh,relu", "2 activations"),
        ("train iris --batch 0", "or all"),
        ("train iris --epochs 1.5", "whole number"),
        ("train iris --momentum 1", "below 1"),
        ("train iris --split 50,20,20", "100"),
        ("inspect iris --split 0,50,50", "training"),
        ("train iris --start-range 1,-1", "lower first"),
        ("train iris --rule backprop --activation step", "no slope"),
        ("train iris --rule adaline --output-activation tanh", "linear"),
        ("train iris --loss cross-entropy --output-activation tanh", "logistic or softmax"),
        ("train iris --rule adam --momentum 0.5", "no momentum"),
        ("train iris --rule rprop --batch 4", "whole training set"),
        ("train wave --output-activation softmax", "single softmax"),
        ("train xor --patience 5", "validation"),
        ("train xor --weights absent.json", "absent.json"),
        ("train xor --weights broken.json", "not JSON"),
        ("train xor --weights null.json", "list of layers"),
        ("train xor --weights nan.json", "finite"),
        ("train xor --weights object.json", "list of layers"),
        ("train xor --weights narrow.json", "needs 1 of 3"),
    ],
)
def test_a_mistake_gets_one_plain_message(command, line, cause):
    for name in FILES.keys() & line.split():
        Path(name).write_bytes(FILES[name])
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_ctrl_c_keeps_what_was_learnt(command, monkeypatch):
    advance, usual = Trainer.advance, signal.getsignal(signal.SIGINT)

    def interrupted(trainer):
        advance(trainer, 400, seconds=10)
        signal.raise_signal(signal.SIGINT)

    expected = workbench.train("xor", epochs=100)
    monkeypatch.setattr(Trainer, "advance", interrupted)
    outcome = command("train xor --epochs 1000000 --json")
    assert (outcome.status, outcome.json["stopped"], outcome.json["epochs"]) == (0, "stopped", 100)
    assert np.array_equal(flat(outcome.json["weights"]), flat(expected.weights))
    assert signal.getsignal(signal.SIGINT) is usual
