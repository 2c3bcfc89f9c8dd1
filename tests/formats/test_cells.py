"""Numbers, missing values and categories."""

import pytest

from workbench.errors import InputError
from workbench.formats import numerals


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (".28", 0.28),
        ("3504.", 3504),
        ("−1,5e2", -150),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\xa0234,5", 1234.5),
        ("-$5", -5),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("50 %", 0.5),
        ("１．５", 1.5),
        *((cell, None) for cell in ["1_000", "1e999", "inf", "1.2.3", "1 2", "--1", "2024-01-02", "."]),
    ],
)
def test_spellings_of_a_number(cell, value):
    assert numerals.parse(cell) == value


@pytest.mark.parametrize("typo", ["7.3:", "inf", "-Infinity", "1e999", "1_0", "#DIV/0!"])
def test_a_typo_is_reported_and_counts_as_missing(read, contents, typo):
    dataset = read(f"width,kind\n1,a\n{typo},b\n3,a\n")
    assert contents(dataset)["width"] == [1, None, 3]
    assert f"“width”, “{typo}” on line 3" in dataset.notes[0]


@pytest.mark.parametrize("mark", ["", "?", "NA", "nan", "-", "None"])
def test_missing_marks_are_counted(read, contents, mark):
    dataset = read(f"width,kind\n1,a\n{mark},b\n3,a\n")
    assert contents(dataset)["width"] == [1, None, 3]
    assert "1 in “width”" in dataset.notes[0]


def test_some_marks_are_values_among_words(read):
    assert read("x,sign\n1,+\n2,-\n3,none\n4,?\n").classes == ("+", "-", "none")


def test_a_word_that_keeps_coming_makes_categories(read):
    dataset = read("doors,kind\n" + "2,a\n3,b\n4,a\n4,b\n2,b\nmore,a\n" * 3)
    assert dataset.inputs[0].categories == ("2", "3", "4", "more")


def test_spellings_of_a_class_are_merged(read):
    dataset = read("x,kind\n1,red  Fox\n2,Red fox\n3,Red fox\n4,ant\n5,ant.\n")
    assert dataset.classes == ("ant", "Red fox")
    assert "“red Fox” as “Red fox”" in dataset.notes[0]


def test_numbered_classes_sort_as_numbers(read):
    assert read("x,class\n1,10\n2,2.0\n3,-1\n4,2\n").classes == ("-1", "2", "10")


def test_rows_with_no_target_are_kept(read):
    assert read("x,kind\n1,a\n2,\n3,b\n").labelled.tolist() == [True, False, True]


@pytest.mark.parametrize(("other", "value"), [("0.5", 1234), ("0,5", 1.234)])
def test_other_numbers_settle_an_ambiguous_one(read, contents, other, value):
    assert contents(read(f"x\ty\tkind\n1,234\t{other}\ta\n5\t1\tb\n"))["x"][0] == value


def test_an_ambiguous_number_is_never_read_silently(read):
    with pytest.raises(InputError, match=r"“1,234” on line 2 could be 1234 or 1\.234"):
        read("x\tkind\n1,234\ta\n5\tb\n")
    assert "It is read as 1.234" in read("x;kind\n1,234;a\n5;b\n").notes[0]
    assert "It is read as 1.234" in read("x;kind\n1.234;a\n5;b\n").notes[0]


@pytest.mark.parametrize("text", ["1.o,a\n2,b\n3,c\n", "x,kind\n1.o,a\n2,b\n"])
def test_a_typo_in_a_short_column_is_no_name_or_category(read, text):
    dataset = read(text)
    assert dataset.inputs[0].missing.tolist()[:2] == [True, False]
    assert any("“1.o” on line" in note for note in dataset.notes)


@pytest.mark.parametrize(
    "spelling", ["2024-01-{}", "{}.01.2024", "1/{}/24", "Jan {} 2024", "2024-01-{}T09:30:00", "202401{}", "453{}"]
)
def test_dates_are_names_in_any_spelling(read, spelling):
    dataset = read("start date,x,kind\n" + "".join(f"{spelling.format(10 + n % 3)},{n},{n % 2}\n" for n in range(9)))
    assert (dataset.columns[0].kind, dataset.columns[0].values.tolist()) == ("category", [0, 1, 2] * 3)
