"""The options that say how a file is read."""

from pathlib import Path

import pytest

import workbench

AWKWARD = "run 7:of:Tuesday\n1:2:3\n1,250:-99:fig\n2,500:4:pêche\n3,750:5:fig\n"
OPTIONS = "--separator : --decimal comma --skip 1 --header --missing -99 --encoding mac-roman"


def test_every_guess_can_be_overruled(command):
    Path("d.txt").write_text(AWKWARD, encoding="mac-roman")
    report = command(f"inspect d.txt {OPTIONS} --json").json
    assert report["classes"] == {"fig": 2, "pêche": 1}
    assert [(one["name"], one["missing"], one.get("mean")) for one in report["columns"][:2]] == [
        ("1", 0, 2.5),
        ("2", 1, 4.5),
    ]
    assert (report["dialect"]["separator"], report["dialect"]["missing"]) == (":", ["-99"])
    assert command(f"train d.txt {OPTIONS} --epochs 1 --json").json["train"]["rows"] == 3
    options = {"separator": ":", "decimal": ",", "skip": 1, "header": True, "missing": -99, "encoding": "mac-roman"}
    assert list(workbench.load("d.txt", **options).notes) == report["notes"]


def test_inspect_says_the_dialect_that_it_found(command):
    Path("d.csv").write_text("x;kind\n1,5;a\n?;b\n2,5;a\n")
    assert "UTF-8, semicolon as separator, decimal comma, a header, “?” for a missing" in command("inspect d.csv").out


def test_a_file_for_each_class(command):
    Path("fig.csv").write_text("w,h\n1.5,2.5\n1.7,2.1\n")
    Path("pear.csv").write_text("w,h\n4.5,6.5\n4.1,6.2\n5.3,7.7\n")
    assert command("inspect fig.csv pear.csv --json").json["classes"] == {"fig": 2, "pear": 3}
    assert command("train fig.csv pear.csv --json").json["train"]["accuracy"] == 1


def test_classes_that_are_spelt_out_from_inspect_to_predict(command):
    Path("d.train").write_text("3 2 3\n0 0\n1 0 0\n0 1\n0 1 0\n1 0\n0 0 1\n")
    report = command("inspect d.train --json").json
    assert [one["role"] for one in report["columns"]] == ["input"] * 2 + ["target"] * 3
    assert command("train d.train --out p.nnwb").status == 0
    assert [line.split(",")[0] for line in command("predict p.nnwb d.train").out.splitlines()[1:]] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("d.csv --separator ab", "one character"),
        ("d.csv --decimal x", "point or a comma"),
        ("d.csv --skip -1", "whole number from 0"),
        ("d.csv --encoding klingon", "no text encoding"),
        ("d.csv --use x --ignore x", "both an input and ignored"),
        ("d.csv iris", "Only data files"),
        ("iris --no-header", "go with a data file"),
    ],
)
def test_mistakes(command, words, cause):
    Path("d.csv").write_text("x,kind\n1,a\n2,b\n")
    outcome = command(f"inspect {words}")
    assert outcome.status == 2
    assert cause in outcome.err
