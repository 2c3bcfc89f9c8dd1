import json
from pathlib import Path

import numpy as np
import pytest

import workbench
from tests.cli.test_processes import python
from tests.learning import reference
from tests.learning.problems import WORKED_EXAMPLES, flat


@pytest.mark.parametrize("example", WORKED_EXAMPLES, ids=lambda example: example["name"])
def test_worked_examples(command, example):
    table, settings = np.hstack([example["inputs"], example["targets"]]), example["settings"]
    np.savetxt("data.csv", table, "%g", ",")
    Path("start.json").write_text(json.dumps(example["start"]))
    options = [f"--{name} {value}" for name, value in settings.items()]
    options += [f"--target {column + 1}" for column in range(len(example["inputs"][0]), table.shape[1])]
    line = f"trace data.csv --weights start.json {' '.join(options)}"
    activations = [settings.get("activation")] * (len(example["start"]) - 1) + [settings["output-activation"]]

    for row, (inputs, targets) in enumerate(zip(example["inputs"], example["targets"], strict=True), 1):
        outcome = command(f"{line} --row {row} --json")
        assert (outcome.status, outcome.err, outcome.json["batch"]) == (0, "", [row])
        net = reference.Net([np.array(matrix, float) for matrix in example["start"]], activations)
        reference.train(
            net, np.array([inputs]), np.array([targets]), rule=settings["rule"], rate=settings["rate"], epochs=1
        )
        layers = outcome.json["layers"]
        moved = [np.add(start, layer["weight_change"]) for start, layer in zip(example["start"], layers, strict=True)]
        assert flat(moved) == pytest.approx(flat(net.weights), abs=1e-12)
        assert layers[0]["net"] == pytest.approx(np.dot(example["start"][0], [1, *inputs]), abs=1e-12)
    if "first_deltas" in example:
        assert layers[-1]["output"] == pytest.approx(example["first_outputs"], abs=5e-11)
        assert flat([layer["delta"] for layer in layers]) == pytest.approx(flat(example["first_deltas"]), abs=5e-11)
        assert outcome.json["error_after"] < outcome.json["error_before"]
        assert f"= {example['first_outputs'][0]:.10f}" in command(f"{line} --row 1 --digits 10").out


def test_a_project_is_traced_from_its_current_weights_and_left_alone(command):
    trained = command("train iris --epochs 3 --batch 4 --out p.nnwb --json").json
    saved = Path("p.nnwb").read_bytes()
    report = command("trace p.nnwb --row 7 --rate 0.25 --json").json
    assert report["weights"] == trained["weights"]
    assert (report["settings"]["rate"], 7 in report["batch"]) == (0.25, True)
    assert Path("p.nnwb").read_bytes() == saved
    step = workbench.trace(workbench.reopen("p.nnwb"), 7, rate=0.25)
    assert [layer.delta.tolist() for layer in step.layers] == [layer["delta"] for layer in report["layers"]]
    assert command("trace p.nnwb --row 7 --restart --json").json["weights"] != trained["weights"]


@pytest.mark.parametrize(
    ("format", "opening"), [("text", "Backprop"), ("markdown", "# "), ("latex", "\\document"), ("table", "Phase\t")]
)
def test_formats(command, format, opening):
    assert command(f"trace xor --row 2 --format {format}").out.startswith(opening)


@pytest.mark.parametrize(
    ("options", "cause"),
    [("", "--row"), ("--row 0", "no row 0"), ("--row 5", "has 4"), ("--row 1 --digits 13", "--digits")],
)
def test_mistakes(command, options, cause):
    outcome = command(f"trace xor {options}")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize("output", ["--json", "--format table", "--format latex"])
def test_an_overflow_is_said(command, output):
    Path("huge.json").write_text("[[[1e300, 1e300, 1e300]]]")
    outcome = command(f"trace xor --row 2 --rule adaline --rate 1e20 --weights huge.json {output}")
    assert outcome.status == 1
    assert "overflow" in outcome.err
    assert output != "--json" or outcome.json["layers"][0]["weight_change"][0][0] is None


def test_no_qt_is_loaded():
    done = python("-X", "importtime", "-m", "workbench", "trace", "xor", "--row", "1", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert b"numpy" in done.stderr
    assert b"PySide6" not in done.stderr
