import re
import signal
from pathlib import Path

import pytest

from workbench import reopen

PAGE = (Path(__file__).parents[2] / "docs" / "search.md").read_text("utf-8").replace("\\\n", "")


def documented(start):
    return re.search(rf"^neural-workbench ({start} .*)$", PAGE, re.MULTILINE)[1]


@pytest.mark.parametrize(
    ("data", "varied"),
    [
        ("iris --epochs 9", ["--rule perceptron", "--rule adam", "--rule backprop"]),
        ("moons", ["--activation relu", "--activation logistic"]),
        ("wine --hidden 3 --epochs 5", ["--scale none", "--scale minmax"]),
        ("wave --epochs 5", ["--bias", "--no-bias"]),
    ],
)
def test_each_run_is_what_train_gives_for_its_options(command, data, varied):
    runs = command(f"search {data} {' '.join(varied)} --restarts 2 --json").json["runs"]
    assert len(runs) == 2 * len(varied)
    for number, run in enumerate(runs):
        trained = command(f"train {data} {varied[number // 2]} --seed {run['seed']} --json").json
        assert trained["settings"] == run["settings"]
        assert trained["validation"]["mse"] == pytest.approx(run["validation"]["mse"], rel=1e-12)
        assert "test" not in run


@pytest.mark.parametrize("line", ["iris --hidden 2 --hidden 3,3 --epochs 9", "xor --tolerance 0.3"])
def test_the_printed_settings_repeat_the_best_run(command, line):
    out = command(f"search {line} --restarts 3 --out best.nnwb --csv runs.csv --table-csv table.csv").out
    trained = command(f"train {line.split()[0]} {re.search('Settings (.*)', out)[1]} --json").json
    saved = reopen("best.nnwb")
    assert trained["weights"] == [matrix.tolist() for matrix in saved.weights]
    (experiment,) = saved.project.notebook.experiments
    assert len(Path("runs.csv").read_text().splitlines()) == 1 + experiment.runs
    assert len(Path("table.csv").read_text().splitlines()) == 1 + len(experiment.trials)


def test_the_best_is_one_of_the_runs_and_divergence_is_a_result(command):
    outcome = command("search iris --rule adaline --rate 0.01 --rate 1e300 --epochs 5 --restarts 2 --json")
    report = outcome.json
    assert outcome.status == 0
    assert report["best"].pop("test").keys() == {"rows", "mse", "accuracy", "undecided"}
    assert report["best"] in report["runs"][:2]
    assert [row["diverged"] for row in report["table"]] == [0, 2]


def test_a_project_keeps_its_own_settings(command):
    command("train iris --rate 0.033 --epochs 4 --out p.nnwb")
    runs = command("search p.nnwb --hidden 2 --hidden 3,3 --json").json["runs"]
    assert [(run["settings"]["rate"], run["epochs"]) for run in runs] == [(0.033, 4)] * 2
    runs = command("search p.nnwb --rule adam --rule adaline --rate 0.02 --json").json["runs"]
    assert [run["settings"]["rate"] for run in runs] == [0.02] * 2


def test_skipped_combinations_are_said(command):
    out = command("search xor --rule backprop --rule perceptron --output-activation sign").out
    assert re.search("Skipped +Rule backprop: The backprop rule needs", out)


def test_ctrl_c_keeps_what_has_finished(command, monkeypatch):
    def interrupt(bar, more):
        if more:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("tqdm.tqdm.update", interrupt)
    report = command("search xor --epochs 5 --epochs 1000000000 --workers 1 --json").json
    assert (len(report["runs"]), report["complete"]) == (1, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("xor --restarts 100001", "100000"),
        ("xor --restarts many", "Restarts takes"),
        ("xor --workers 0", "Workers takes"),
        ("iris --split 70,15,15 --split 60,20,20", "cannot be varied"),
        ("iris --fresh-data", "afresh"),
        ("line --generate rows", "NAME=VALUE"),
        ("line --generate size=3", "no parameter"),
        ("xor --csv a.csv --table-csv a.csv", "overwrite"),
        ("xor --out best.csv", ".nnwb"),
        ("xor --rule rprop --batch 2 --batch 3", "must be all"),
    ],
)
def test_mistakes(command, line, cause):
    outcome = command(f"search {line}")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_the_published_encoder_results(command):
    rows = {row["varied"]["rule"]: row for row in command(documented("search encoder") + " --json").json["table"]}
    assert rows["backprop"]["epochs_needed"]["mean"] == pytest.approx(125, rel=0.05)
    assert rows["rprop"]["epochs_needed"]["median"] == pytest.approx(24, abs=2)


def test_how_often_xor_sticks(command):
    (row,) = command(documented("search xor --hidden 2") + " --restarts 200 --json").json["table"]
    assert row["success_rate"] == pytest.approx(0.8, abs=0.1)


def test_when_every_run_diverges_it_says_so_and_scores_no_test_rows(command):
    outcome = command("search bump --rate 50 --rate 100 --restarts 2 --json")
    assert (outcome.status, outcome.json["best"]["test"]) == (1, None)
    assert "Every run diverged" in outcome.err
