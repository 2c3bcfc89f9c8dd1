"""The quick way through a long file gives what the row-by-row way gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.errors import InputError
from workbench.formats.readers import bulk, delimited
from workbench.formats.readers.grid import Dialect
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.table import read_table


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("spelling", ["{:.0f}", "{:.1f}", "{:.3f}", "{:.6f}", "{!r}", "{:.18e}", "{:.30f}", "{:9.2f}"])
def test_numbers_are_those_that_float_gives(spelling, mark):
    random = np.random.default_rng(1)
    values = random.normal(size=3000) * 10.0 ** random.integers(-3, 9, 3000)
    cells = [*map(spelling.format, values.tolist()), "-0", ".5", "5.", "007", "9007199254740993", "5e-324"]
    text = "".join(f"{cell};a\n" for cell in cells).replace(".", mark)
    numbers, others = bulk.split(text.encode(), ";", [mark, None])[0]
    assert not others
    assert numbers.tobytes() == np.array([float(cell) for cell in cells]).tobytes()


ODD = [
    *("", " ", "NA", "?", "-", ".", "-.", "1.2.3", "1-2", "--1", "+1", "1e5", "1e999", "1 2", " 3 ", "1_0", "５", "é1"),
    *("1,5", "1,234", "1.234", "1.234,5", "12345678.9", "12345678,9", "true", "[1]", "NaN", "9" * 400, "50%", "#1"),
    *('"7"', '"1,5"', '"a;b"', '"a""b"', '""', 'a"b', '"a" ', ' "a"', '"a\nb"', '"a  b"', "# c", "z", "Total", "\t4"),
]
cells = st.sampled_from(ODD) | st.text("0123456789.,-e ", max_size=10) | st.integers(-99, 99).map(str)


def outcome(text, separator):
    try:
        with delimited.read_text(text, Dialect(separator=separator)) as grid:
            table = read_table(grid, Expected())
    except InputError as error:
        return str(error)
    dataset = table.dataset("")
    return list(table.lines), dataset.notes, [(c.kind, c.categories, c.values.tobytes()) for c in dataset.columns]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    rows=st.lists(
        st.tuples(cells, cells, cells) | st.sampled_from([(), ("x", "y", "z"), ("", "", ""), ("", "", "|")]), max_size=3
    ),
    style=st.sampled_from([(",", "1.5"), (";", "1,5"), (";", "1"), ("\t", "1.5"), ("\t", "1"), (" ", "1.5")]),
)
def test_odd_cells_far_into_a_file(rows, style):
    separator, number = style
    usual = [(number, "2", "a")]
    text = "".join(separator.join(row) + "\n" for row in [("x", "y", "z"), *usual * 30, *rows, *usual * 30])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "FIRST_CHARACTERS", 60)
        patch.setattr("workbench.formats.tables.table.FIRST_ROWS", 5)
        quick = outcome(text, separator)
        patch.setattr(bulk, "split", lambda *_: None)
        assert quick == outcome(text, separator)
