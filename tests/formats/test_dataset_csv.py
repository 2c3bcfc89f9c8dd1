"""An exported table reads back as it was, and nothing in it runs as a formula."""

import csv
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.data.dataset import Column, Dataset, Part
from workbench.errors import InputError
from workbench.formats.dataset_csv import write_dataset
from workbench.formats.reading import read_dataset
from workbench.formats.tables.categories import categorical, spelling_key, tidied

AWKWARD = [
    *("=1+1", "-x", "+", "-", "-1", "@SUM(A1)", "'=a", "'", "a;=1", 'a;"=1', "a;'b", "NA", "?", "none", 'a"b', '"'),
    *("1,5", "1,234", "007", "1.0", "2", "50%", "#1", "# a", "//", "Total", ";", "|", "a|b", "<a>", "{", "[1]", "Äß"),
    *("(split)", "y (target: number)", "id", "column 2", "sep=;", "1:2", "@relation a"),
]
words = (st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=("C",)), max_size=6).map(tidied)).filter(
    bool
)


def labelled(name, role, labels):
    """None is a missing value."""
    names = list(dict.fromkeys(label for label in labels if label is not None))
    made = categorical(name, np.array([-1 if label is None else names.index(label) for label in labels]), names)
    return Column(name, "category", role, made.values, made.categories)


def numbered(name, role, values):
    return Column(name, "number", role, np.array(values, np.float64))


@st.composite
def datasets(draw):
    rows = draw(st.integers(2, 8))
    names = draw(st.lists(words, min_size=2, max_size=5, unique_by=spelling_key))
    others = st.lists(st.sampled_from(["input", "ignored"]), min_size=len(names) - 2, max_size=len(names) - 2)
    columns = []
    for name, role in zip(names, draw(st.permutations(["input", "target", *draw(others)])), strict=True):
        if draw(st.booleans()):
            make, value = numbered, st.floats(allow_nan=False, allow_infinity=False) | st.integers(0, 2)
            known = [draw(value)]
        else:
            known = draw(st.lists(words, min_size=2, max_size=2, unique_by=spelling_key))
            make, value = labelled, st.sampled_from(known) | words
        known = known if role == "target" else []
        rest = draw(st.lists(value | st.none(), min_size=rows - len(known), max_size=rows - len(known)))
        columns.append(make(name, role, known + rest))
    parts = draw(st.none() | st.lists(st.sampled_from(Part), min_size=rows - 2, max_size=rows - 2))
    assigned = None if parts is None else np.array([Part.TRAIN, Part.NONE, *parts], np.int8)
    return Dataset("generated", tuple(columns), assigned=assigned)


def described(dataset):
    def exactly(column):
        return [value.hex() if column.kind == "number" else value for value in column.values.tolist()]

    columns = [(c.name, c.kind, c.role, c.categories, exactly(c)) for c in dataset.columns]
    return columns, None if dataset.assigned is None else dataset.assigned.tolist()


def formulas(path):
    """As spreadsheets that split at commas, at semicolons or at tabs would find them."""
    lines = path.read_text("utf-8-sig").splitlines()
    cells = [cell for separator in ",;\t" for line in lines for cell in next(csv.reader([line], delimiter=separator))]
    number = r"[-+][\d.]*(e[-+]?\d+)?(,.*)?"
    return [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@")) and not re.fullmatch(number, cell, re.I)]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(datasets())
def test_any_table_reads_back(tmp_path_factory, dataset):
    path = tmp_path_factory.getbasetemp() / "exported.csv"
    write_dataset(dataset, path)
    assert described(read_dataset(path)) == described(dataset)
    assert not formulas(path)


def test_a_long_table_reads_back_with_inputs_that_would_be_left_out(tmp_path):
    random, rows = np.random.default_rng(1), 20_000
    classes = random.choice(AWKWARD, rows).tolist()
    remarks = labelled("remark", "ignored", [f"row {row}" for row in range(rows)])
    columns = (
        numbered("id", "input", range(rows)),
        numbered("x", "input", np.where(random.random(rows) < 0.1, np.nan, random.normal(size=rows))),
        labelled("kind", "target", classes),
        labelled("copy", "input", classes),
        Column("remark", "text", "ignored", remarks.values, remarks.categories),
    )
    dataset, shares = Dataset("generated", columns, assigned=random.integers(-1, 3, rows, np.int8)), []
    write_dataset(dataset, tmp_path / "long.csv", shares.append)
    assert described(read_dataset(tmp_path / "long.csv")) == described(dataset)
    assert (shares[0], shares[-1], sorted(shares)) == (0, 1, shares)


SMALL = Dataset(
    "small",
    (
        numbered("mass", "input", [1.5, None, -2]),
        labelled("year", "input", ["2007", "2008", "2007"]),
        labelled("kind", "target", ["Äpfel", "=1+1", "NA"]),
    ),
    assigned=np.array([Part.NONE, Part.TRAIN, Part.TEST], np.int8),
)
WRITTEN = (
    "mass,year (input: category),kind (target: category),(split)\r\n"
    "1.5,2007,Äpfel,\r\n,2008,'=1+1,training\r\n-2,2007,'NA,test\r\n"
)


def test_the_file_is_a_plain_table(tmp_path):
    write_dataset(SMALL, tmp_path / "small.csv")
    assert (tmp_path / "small.csv").read_bytes() == WRITTEN.encode("utf-8-sig")


def test_it_may_be_saved_again_with_semicolons(read):
    assert described(read(WRITTEN.replace(",", ";").replace(".", ",").encode("cp1252"))) == described(SMALL)


def test_an_unknown_part_is_refused(read):
    with pytest.raises(InputError, match="Line 4 has “tset”"):
        read(WRITTEN.replace("test", "tset"))


def test_other_files_keep_their_apostrophes_and_brackets(read):
    dataset = read("age (number),kind (target)\n1,'a\n2,b\n")
    assert ([column.name for column in dataset.columns], dataset.classes) == (
        ["age (number)", "kind (target)"],
        ("'a", "b"),
    )


def test_cancelling_leaves_the_earlier_file(tmp_path):
    def cancel(share):
        if share:
            raise KeyboardInterrupt

    (path := tmp_path / "small.csv").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_dataset(SMALL, path, cancel)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
