from datetime import date, datetime

import numpy as np
import pytest

from tests.formats.files import ods, xls, xlsx
from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers.grid import Dialect
from workbench.formats.readers.known import read_grid

TABLE = [["x", "z", "kind"], [1.234, 2, "a"], [5.678, 1e-7, "b"], [1.001e-05, 3, "a"], [9.125, 4, "b"]]
CONTENTS = {name: list(cells) for name, *cells in zip(*TABLE, strict=True)}
CODE_BOOK = [["Column", "Meaning"], ["x", "length"], ["z", "weight"], ["kind", "the class"]]

each_kind = pytest.mark.parametrize("write", [xlsx, xls, ods])


@each_kind
@pytest.mark.parametrize("decimal", [None, ","])
def test_numbers_are_exact_whatever_the_ending_and_the_decimal_mark(read, contents, write, decimal):
    assert contents(read(write(data=TABLE), dialect=Dialect(decimal=decimal))) == CONTENTS


@each_kind
def test_the_first_sheet_with_a_table_is_read(read, contents, write):
    dataset = read(write(cover=[["Survey"]], empty=[], codes=CODE_BOOK, data=TABLE, more=TABLE[:4]))
    assert contents(dataset) == CONTENTS
    assert "The sheet “data” is read, and not “cover”, “empty”, “codes” and “more”." in dataset.notes


def test_choosing_a_sheet(read, tmp_path):
    content = xlsx(data=TABLE, more=TABLE[:4], empty=[])
    assert read(content, dialect=Dialect(sheet="more")).rows == 3
    with read_grid(tmp_path / "data.txt") as grid:
        assert (grid.sheets, grid.dialect.sheet) == (("data", "more", "empty"), "data")
    with pytest.raises(InputError, match="no sheet “x”, only “data”, “more” and “empty”"):
        read(content, dialect=Dialect(sheet="x"))
    with pytest.raises(InputError, match="“empty” is empty"):
        read(content, dialect=Dialect(sheet="empty"))


def test_a_hidden_sheet_is_passed_over(read):
    def hide(book):
        book.active = 1
        book["old"].sheet_state = "hidden"

    assert read(xlsx(hide, old=TABLE[:4], data=TABLE)).rows == 4


@each_kind
def test_lines_and_columns_are_those_of_the_sheet(read, write):
    rows = [[], [None, "Results"], [], *([None, *row] for row in TABLE), [], [None, "7..5", 1, "a"]]
    dataset = read(write(data=rows))
    assert [column.name for column in dataset.columns] == ["column 1", "x", "z", "kind"]
    assert "“7..5” on line 10" in " ".join(dataset.notes)


def test_kinds_of_cell(read, contents):
    rows = [
        ["text", "flag", "day", "ratio", "kind"],
        ["1,5", True, date(2024, 1, 31), 0.5, "a"],
        ["2,125", False, datetime(2024, 2, 1, 8, 30), "#DIV/0!", "b"],
        [" 3", True, date(2024, 1, 31), 2, "#REF!"],
    ]
    dataset = read(xlsx(data=rows))
    assert contents(dataset) == {
        "text": [1.5, 2.125, 3],
        "flag": ["TRUE", "FALSE", "TRUE"],
        "day": ["2024-01-31", "2024-02-01 08:30:00", "2024-01-31"],
        "ratio": [0.5, None, 2],
        "kind": ["a", "b", None],
    }
    assert "Errors, such as #DIV/0! in D3, count as missing: 2 cells." in dataset.notes


def test_merged_cells(read, contents):
    def merge(book):
        book["data"].merge_cells("A1:C1")
        book["data"].merge_cells("C3:C5")

    dataset = read(xlsx(merge, data=[["A title"], *TABLE]))
    assert contents(dataset) == CONTENTS | {"kind": ["a", "a", "a", "b"]}
    assert "as C3 is" in " ".join(dataset.notes)


def test_a_long_sheet(read, monkeypatch):
    monkeypatch.setattr("workbench.formats.readers.blocks.BLOCK_CELLS", 100)
    values = np.random.default_rng(0).normal(size=(600, 2)).round(3)
    rows = [[*pair, "ab"[index % 2]] for index, pair in enumerate(values.tolist())]
    rows[400][1], values[400, 1] = True, np.nan
    dataset = read(xlsx(data=[TABLE[0], *rows]))
    np.testing.assert_array_equal(np.column_stack([column.values for column in dataset.inputs]), values)
    assert "“TRUE” on line 402" in " ".join(dataset.notes)


@pytest.mark.parametrize(("cell", "cause"), [("XFD1048576", "Too many cells"), ("A1048576", "reaches to C1048576")])
def test_a_stray_cell_far_away(read, cell, cause):
    with pytest.raises(InputError, match=f"{cause}.*stray cells"):
        read(xlsx(lambda book: book["data"].__setitem__(cell, 1), data=TABLE))


def test_the_unpacked_size_is_limited(read, monkeypatch):
    content = xlsx(data=TABLE)
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES._replace(most=len(content)))
    with pytest.raises(InputError, match="bytes once unpacked"):
        read(content)
