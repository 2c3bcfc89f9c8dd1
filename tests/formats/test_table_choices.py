"""What the user or the format says of a table overrules the guesses."""

from dataclasses import replace

import numpy as np
import pytest

from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers import delimited
from workbench.formats.readers.grid import Declared, Dialect, Grid
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.table import read_table


def table_of(text, **choices):
    with delimited.read_text(text, Dialect(**choices)) as grid:
        return read_table(grid, Expected(), Dialect(**choices))


def test_what_was_guessed_is_told_and_can_be_given_back(contents):
    text = "Fruit\r\n\r\nx;kind\r\n1,5;a\r\n?;b\r\n"
    found = table_of(text)
    assert found.dialect == Dialect(separator=";", decimal=",", skip=2, header=True, missing=("?",))
    assert contents(table_of(text, **vars(found.dialect)).dataset("")) == {"x": [1.5, None], "kind": ["a", "b"]}


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("x:y\n1:a,b\n", {"separator": ":"}, {"x": [1], "y": ["a,b"]}),
        ("x\ty\n1,234\t0.5\n", {"decimal": ","}, {"x": [1.234], "y": [0.5]}),
        ("x;y\n1.234;5\n", {"decimal": ","}, {"x": [1234], "y": [5]}),
        ("1,2\n3,4\n", {"header": True}, {"1": [3], "2": [4]}),
        ("x,y\na,b\n", {"header": False}, {"column 1": ["x", "a"], "column 2": ["y", "b"]}),
        ("7,8,9\nx,y\n1,2\n", {"skip": 1}, {"x": [1], "y": [2]}),
        ("a,,\nb,1,2\n", {"skip": 0}, {"a": ["b"], "column 2": [1], "column 3": [2]}),
        ("x,y\n-999.0,NA\n,zz\n1,b\n", {"missing": ("-999", "zz")}, {"x": [None, None, 1], "y": ["NA", None, "b"]}),
        ("x,y\n1,NA\n2,?\n", {"missing": ()}, {"x": [1, 2], "y": ["NA", "?"]}),
    ],
)
def test_a_choice_overrules_the_guess(contents, text, choice, expected):
    assert contents(table_of(text, **choice).dataset("")) == expected


@pytest.mark.parametrize(("skip", "message"), [(0, "Line 1 has 1 cell"), (9, "nothing below line 9")])
def test_skipping_too_few_or_too_many_lines_is_explained(skip, message):
    with pytest.raises(InputError, match=message):
        table_of("Fruit\nx,y\n1,2\n", skip=skip)


def test_an_encoding_can_be_chosen(tmp_path):
    (path := tmp_path / "data.csv").write_bytes("x,вид\n1,2\n".encode("cp1251"))
    with delimited.read(path, Dialect(encoding="cp1251")) as grid:
        assert read_table(grid, Expected()).columns[1].name == "вид"
    for encoding, message in [("utf-8", "not text in the encoding"), ("runes", "no text encoding")]:
        with pytest.raises(InputError, match=message), delimited.read(path, Dialect(encoding=encoding)):
            pass


def test_kinds_can_be_forced(contents):
    dataset = table_of("x,y\n1,a\n2,b\n1,3\n").dataset("", numbers=[1], categories=[0])
    assert contents(dataset) == {"x": ["1", "2", "1"], "y": [None, None, 3]}
    assert "“a” on line 2" in dataset.notes[0]


def test_a_declared_table_needs_no_strings(contents):
    class Numbers:
        def columns(self, _numeric):
            return [1, 2], [np.array([0.5, np.nan]), np.array([1.0, 2.0])]

    declared = Declared(names=("x", "y"), categories=(1,), image_shape=(1, 1), notes=("Said so.",))
    dataset = read_table(replace(Grid(iter([Numbers()]), 2), declared=declared), Expected()).dataset("")
    assert contents(dataset) == {"x": [0.5, None], "y": ["1", "2"]}
    assert (dataset.image_shape, dataset.notes[0]) == ((1, 1), "Said so.")


def test_progress_rises_to_one():
    shares = []
    with delimited.read_text("1.5,2,a\n" * 100_000) as grid:
        read_table(grid, Expected(), progress=shares.append)
    assert (shares[0], shares[-1], sorted(shares)) == (0, 1, shares)
    assert len(set(shares)) > 3


def test_empty_lines_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", limits.Limit(10_000, "rows"))
    assert len(table_of("x,y\n" + "1,2\n,\n" * 10_000).lines) == 10_000
    with pytest.raises(InputError, match="Too many rows: 10,001"):
        table_of("x,y\n" + "1,2\n,\n" * 10_001)


def test_cancelling_closes_the_file(tmp_path, monkeypatch):
    def cancel(share):
        if share > 0.3:
            raise KeyboardInterrupt

    (path := tmp_path / "data.csv").write_text("1.5,2,a\n" * 100_000)
    file = path.open(encoding="utf-8")
    monkeypatch.setattr(delimited, "open_text", lambda *_: file)
    with pytest.raises(KeyboardInterrupt), delimited.read(path, Dialect()) as grid:
        read_table(grid, Expected(), progress=cancel)
    assert file.closed
