import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import workbench
from workbench.errors import InputError


def test_the_script_answers_as_predict_does(command):
    command("train iris --epochs 20 --out iris.nnwb")
    assert command("export iris.nnwb iris.py") == (0, "", "")
    rows = list(zip(*(column.values for column in workbench.load("iris").inputs), strict=True))
    expected = [line.split(",")[0] for line in command("predict iris.nnwb iris").out.splitlines()[1:]]
    assert runpy.run_path("iris.py")["predict"](rows) == expected


def test_exported_weights_can_be_trained_from(command):
    weights = command("train xor --epochs 5 --out xor.nnwb --json").json["weights"]
    command("export xor.nnwb weights.json")
    assert command("train xor --weights weights.json --epochs 0 --json").json["weights"] == weights


def test_an_untrained_network_is_exported_with_a_warning(command):
    command("train xor --epochs 0 --out xor.nnwb")
    outcome = command("export xor.nnwb xor.onnx")
    assert (outcome.status, Path("xor.onnx").is_file()) == (0, True)
    assert "has not been trained" in outcome.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("xor.nnwb xor.nnwb", "must end in .onnx"),
        ("xor.nnwb nowhere/xor.pdf", "folder does not exist"),
        ("xor.nnwb xor.py --test-rows", "only for a report"),
        ("missing.nnwb xor.py", "missing.nnwb"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(command, words, said):
    command("train xor --epochs 1 --out xor.nnwb")
    outcome = command(f"export {words}")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert said in outcome.err
    assert [path.name for path in Path().iterdir()] == ["xor.nnwb"]


def test_python_makes_a_report_with_no_display_and_loads_no_qt(tmp_path):
    code = (
        "import sys, workbench; result = workbench.train('xor', epochs=5); result.export(sys.argv[1] + '.onnx');"
        "result.export(sys.argv[1] + '.pdf', heading='--lab', author='Zoë'); print('PySide6' in sys.modules)"
    )
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    outcome = subprocess.run([sys.executable, "-c", code, tmp_path / "xor"], env=bare, capture_output=True, text=True)
    assert (outcome.stdout, outcome.stderr) == ("False\n", "")
    assert "--lab".encode("utf-16-be") in (tmp_path / "xor.pdf").read_bytes()


def test_python_passes_on_why_a_report_cannot_be_written(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        workbench.train("xor", epochs=1).export(tmp_path / "nowhere" / "xor.pdf")
