"""Which column is the target, and which are left out."""

import numpy as np
import pytest

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.formats.reading import ReadOptions, with_roles

ROWS = range(30)
COLUMNS = {
    "count": [row + 1 for row in ROWS],
    "serial": [1_000_003 + 7919 * row for row in ROWS],
    "person": [f"person {chr(0x100 + 2 * row)}" for row in ROWS],
    "a": [row * 7 % 11 + 0.5 for row in ROWS],
    "b": [row * 5 % 13 + 0.25 for row in ROWS],
    "c": [row * 3 % 17 + 0.75 for row in ROWS],
    "code": [row // 10 + 1 for row in ROWS],
    "fruit": [("fig", "kiwi", "lime")[row // 10] for row in ROWS],
    "shop": [("east", "west")[row % 2] for row in ROWS],
}


def table(names, header=None):
    rows = zip(*(COLUMNS[name] for name in names.split()), strict=True)
    top = names.replace(" ", ",") if header is None else header
    return top + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def roles(dataset):
    return "".join({"input": "i", "target": "T", "ignored": "-"}[column.role] for column in dataset.columns)


@pytest.mark.parametrize(
    ("names", "header", "expected", "task"),
    [
        ("a b fruit", "", "iiT", "classification"),
        ("fruit a b", "", "Tii", "classification"),
        ("code a b c", "", "Tiii", "classification"),
        ("shop a code", None, "iiT", "classification"),
        ("a b c", None, "iiT", "regression"),
        ("a fruit b", "a,Label,b", "iTi", "classification"),
        ("a b shop", "x,y,colour", "iiT", "classification"),
        ("a b c", "x,y1,y2", "iTT", "regression"),
        ("count a b", ",a,b", "-iT", "regression"),
        ("count a b fruit", "", "-iiT", "classification"),
        ("count a", "x,y", "iT", "regression"),
        ("serial a b code", "", "-iiT", "classification"),
        ("a serial fruit", "a,PatientID,fruit", "i-T", "classification"),
        ("a b person", None, "iT-", "regression"),
        ("fruit a b code", None, "Tii-", "classification"),
        ("code fruit", None, "iT", "classification"),
    ],
)
def test_guesses(read, names, header, expected, task):
    dataset = read(table(names, header))
    assert (roles(dataset), dataset.task) == (expected, task)
    assert sum("is left out" in note for note in dataset.notes) == expected.count("-")
    assert any("The target is a guess" in note for note in dataset.notes)


def test_columns_are_chosen_by_name_or_number(read):
    dataset = read(table("a b c fruit"), targets=("A", "2"), ignore=("4",))
    assert (roles(dataset), dataset.task, dataset.notes) == ("TTi-", "regression", ())


@pytest.mark.parametrize("header", ["", "i1,i2,t1,t2\n"])
def test_one_row_reads_exactly(read, contents, header):
    dataset = read(header + "0.05,0.1,0.01,0.99", targets=("3", "4"), task="regression")
    assert roles(dataset) == "iiTT"
    assert list(contents(dataset).values()) == [[0.05], [0.1], [0.01], [0.99]]


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "-1 -1 -1\n-1 1 -1\n1 -1 -1\n1 1 1",
        "1,0,0\n1,1,1\n1,0,0\n1,1,1",
        "id,x,t\n1,0,0\n2,0,0\n3,1,1\n4,1,1",
    ],
)
def test_a_tiny_table_keeps_every_column(read, text):
    dataset = read(text)
    assert (roles(dataset), dataset.rows, len(dataset.classes)) == ("iiT", 4, 2)
    assert all(column.kind == "number" for column in dataset.inputs)


def test_the_task_converts_the_target_both_ways(read):
    classes = read(table("a b code"))
    amounts = with_roles(classes, ReadOptions(task="regression"))
    assert amounts.targets[0].values.tolist() == COLUMNS["code"]
    again = with_roles(amounts, ReadOptions(task="classification"))
    assert again.classes == ("1", "2", "3")
    assert np.array_equal(again.targets[0].values, classes.targets[0].values)


def test_a_former_target_becomes_an_input(read):
    dataset = with_roles(read(table("a b code")), ReadOptions(targets=("a",)))
    assert (roles(dataset), dataset.columns[2].kind, dataset.notes) == ("Tii", "number", ())


def test_a_former_target_that_recodes_the_new_one_is_left_out(read):
    dataset = with_roles(read(table("a code fruit")), ReadOptions(targets=("code",)))
    assert roles(dataset) == "iT-"
    assert [note.split(":")[0] for note in dataset.notes if "left out" in note] == ["“fruit” is left out"]


def test_a_test_file_is_matched_by_name(read, contents):
    dataset = read("x,z,kind\n1,2,b\n3,4,c\n", test="Kind;z;x\na;6;5,5\nB;8;?\n")
    assert contents(dataset) == {"x": [1, 3, 5.5, None], "z": [2, 4, 6, 8], "kind": ["b", "c", None, "b"]}
    assert dataset.classes == ("b", "c")
    assert "No training row has the class “a”" in " ".join(dataset.notes)
    assert dataset.assigned.tolist() == [Part.NONE] * 2 + [Part.TEST] * 2


def test_a_test_file_without_header_is_matched_by_position(read, contents):
    dataset = read("doors,class\n2,1\nmore,2\nmany,10\n", test="2,2.0\n")
    assert contents(dataset) == {"doors": ["2", "more", "many", "2"], "class": ["1", "2", "10", "2"]}


def test_a_test_file_changes_no_guess(read):
    dataset = read(table("a code fruit"), test="0.5,1,lime\n0.5,3,fig\n")
    assert roles(dataset) == "i-T"
    assert roles(with_roles(dataset, ReadOptions(targets=("code",)))) == "iT-"


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("1,2,3,a\n", "4 columns, not 3"),
        ("x,w,kind\n1,2,a\n", "no column “z”"),
        ("low,2,a\nhigh,3,b\n", "“x” should hold numbers"),
        ("1,2,0\n3,4,1\n", "“kind” should hold names"),
        ("x,z,kind\n", "no rows"),
    ],
)
def test_a_test_file_that_does_not_match(read, test, cause):
    with pytest.raises(InputError, match=cause):
        read("x,z,kind\n1,2,a\n3,4,b\n", test=test)
