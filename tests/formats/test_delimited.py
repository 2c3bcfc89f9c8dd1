"""One table, saved in many ways."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.formats.readers import delimited
from workbench.formats.reading import ReadOptions, read_dataset

PLAIN = "size,mass,kind\n1.5,-20,Äpfel\n2.25,30,pear\n3,40,pear\n"
TABLE = {"size": [1.5, 2.25, 3], "mass": [-20, 30, 40], "kind": ["Äpfel", "pear", "pear"]}

SAVED_AS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "doubled tab": PLAIN.replace(",", "\t").replace("30\t", "30\t\t"),
    "pipes": PLAIN.replace(",", " | "),
    "spaces": PLAIN.replace(",", "   "),
    "comma and space": PLAIN.replace(",", ", "),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": PLAIN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": PLAIN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "declared separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "Unicode minus": PLAIN.replace("-", "−"),
    "title": "Fruit weighed in the lab\n\n" + PLAIN,
    "padded title": "Fruit,,\n,,\n" + PLAIN,
    "title as wide as the table": "Fruit from Spain\n" + PLAIN.replace(",", " "),
    "comments": "# a, b, c\n" + PLAIN + "# the end\n",
    "header as a comment": "# " + PLAIN,
    "units": PLAIN.replace("kind\n", "kind\ncm,g,\n"),
    "totals": PLAIN + "Total,50,\n",
    "repeated header": PLAIN.replace("3,40", "size,mass,kind\n3,40"),
    "empty rows": PLAIN.replace("\n", "\n\n,,\n"),
    "empty last columns": PLAIN.replace("\n", ",,\n"),
    "one trailing separator": PLAIN.replace("Äpfel", "Äpfel,"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_of_saving_makes_no_difference(read, contents, way):
    assert contents(read(SAVED_AS[way])) == TABLE


def test_skipped_lines_are_named(read):
    assert any("line 1 (“Fruit”)" in note for note in read("Fruit\n" + PLAIN).notes)


def test_an_empty_column_keeps_its_number(read):
    dataset = read(",1,2,a\n,3,4,b\n", targets=("4",))
    assert [column.role for column in dataset.columns] == ["ignored", "input", "input", "target"]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2,a\n3,4,b\n", ["column 1", "column 2", "column 3"], 2),
        ("1o,2,a\n3,4,b\n5,6,a\n", ["column 1", "column 2", "column 3"], 3),
        ("low,no\nlow,yes\nhigh,no\n", ["column 1", "column 2"], 3),
        ("wind,play\nlow,yes\nhigh,no\n", ["wind", "play"], 2),
        ('"x" "y"\n"1" 0.5 1\n"2" 0.7 0\n', ["column 1", "x", "y"], 2),
        ("0,1,2\n" + "0.5,0.7,1\n0.2,0.1,0\n" * 6, ["0", "1", "2"], 12),
        ("x,x,y\n1,2,a\n3,4,b\n", ["x", "x (column 2)", "y"], 2),
    ],
)
def test_header_or_none(read, text, names, rows):
    dataset = read(text)
    assert ([column.name for column in dataset.columns], dataset.rows) == (names, rows)


def test_a_quoted_cell_may_hold_separators_and_lines(read, contents):
    dataset = read('x,y,kind\n1,1,"a, ""b""\nc"\n2,2,d\n3,3,d\nx4,4,d\n')
    assert contents(dataset)["kind"][0] == 'a, "b" c'
    assert "line 6" in dataset.notes[0]


def test_oddities_far_into_a_file_are_read_like_early_ones(read, contents, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 100)
    monkeypatch.setattr(delimited, "FIRST_CHARACTERS", 100)
    filler = "".join(f"{row}.5,{row % 7},{'ab'[row % 2]}\n" for row in range(300))
    oddities = ["inf,1,a\n", "\n", "# 1,2,a\n", '1,2,"c\nd"\n', "1,?,a\n", "7.3:,1,b\n"]
    dataset = read(filler + filler.join(oddities) + filler + "Total,9,\n")
    assert dataset.rows == 7 * 300 + 4
    assert dataset.classes == ("a", "b", "c d")
    assert contents(dataset)["column 1"][-300:] == [row + 0.5 for row in range(300)]
    assert any("“inf” on line 301 and “7.3:” on line 1807" in note for note in dataset.notes)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    assert read(("1,2,tea\n" * 20_000 + "3,4,café\n").encode(encoding)).classes == ("café", "tea")


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    rows=st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.sampled_from(["red", "dark green", "a,b", "c;d", 'say "e"']),
            st.integers(-(10**9), 10**9),
        ),
        min_size=1,
        max_size=10,
    ),
    separator=st.sampled_from(",;\t| "),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_reads_back(tmp_path_factory, contents, rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("x", "colour", "y"), *rows])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    dataset = read_dataset(path, ReadOptions(targets=("y",), task="regression"))
    assert list(zip(*contents(dataset).values(), strict=True)) == rows
