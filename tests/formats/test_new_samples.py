import pytest

from workbench.data.dataset import Dataset
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.formats.csv_cells import text_cell
from workbench.formats.new_samples import read_new_samples
from workbench.project.examples import EXAMPLES

FRUIT = "id,Mass g,kind,colour,width\n" + "".join(
    f"{1001 + row},{100 + row % 7 * 9.5},{'apple' if row % 2 else 'pear'},{colour},{5 + row % 5 / 2}\n"
    for row, colour in enumerate(["Red", "green", "green"] * 8)
)
WEATHER = "sky,air,wind,play\n" + "sunny,hot,calm,no\nrainy,mild,windy,yes\nsunny,mild,windy,no\nrainy,hot,calm,no\n"


@pytest.fixture
def answer(read, contents, tmp_path):
    """The rows of inputs found in a file, and the notes on it."""

    def answer(content, training=FRUIT, **options):
        if training == FRUIT:
            options = {"targets": ("kind",), "ignore": ("id",)}
        dataset = training if isinstance(training, Dataset) else read(training, **options)
        if isinstance(content, str):
            (tmp_path / "new.csv").write_text(content, encoding="utf-8")
            content = tmp_path / "new.csv"
        found = read_new_samples(content, Samples.of(dataset, (100, 0, 0), 0, "none"))
        return list(zip(*contents(Dataset("", tuple(found.columns))).values(), strict=True)), " ".join(found.notes)

    return answer


@pytest.mark.parametrize(
    "content",
    [
        "id,Mass g,kind,colour,width\n7,120,apple,Red,6\n",
        " WIDTH ,massg,Colour\n6,120,red\n",
        "a,b,c,d,width,colour,Mass g\nx,1,y,2,6,Red,120\n",
        "Mass g;colour;width\n120,0;Red;6,0\n",
        "1010,120,apple,Red,6",
        "1010,120,,Red,6",
        "120,Red,6",
        "120,Red,6,",
        "120 RED 6\n",
        "5000,120,Red,6",
        "120,pear,Red,6",
    ],
)
def test_one_row_is_matched_by_name_or_by_position(content, answer):
    assert answer(content)[0] == [(120, "Red", 6)]


def test_no_row_of_words_is_lost_as_a_header_or_a_title(answer):
    assert len(answer("sunny,hot,calm\nrainy,mild,windy\n", WEATHER)[0]) == 2
    assert answer("sunny,,\nrainy,mild,windy\n", WEATHER)[0][0] == ("sunny", None, None)


def test_an_empty_last_cell_is_a_missing_input(answer):
    rows, notes = answer("120,Red,")
    assert rows == [(120, "Red", None)]
    assert "training rows' mean" in notes


@pytest.mark.parametrize("content", ["0.5\n2\n", "Air speed\n0.5\n2\n", "0.5,1\n2,1\n"])
def test_one_column_serves_one_input(content, answer):
    assert answer(content, "air speed,lift\n1,2.5\n2,3.5\n3,4.1\n")[0] == [(0.5,), (2,)]


def test_names_that_are_numbers_make_a_header(answer):
    training = "2001,2002,2003,kind\n" + "".join(f"{row}.5,{row % 3},{row % 5},{'ab'[row % 2]}\n" for row in range(12))
    assert answer("2003,2001,2002\n3,1,2\n", training)[0] == [(1, 2, 3)]


def test_a_header_is_passed_over_when_the_training_data_had_none(answer):
    rows, notes = answer(",p,q\n0,1.5,2.5\n1,3.5,4.5\n", "1.5,2,a\n2.5,1,b\n3.5,5,a\n")
    assert rows == [(1.5, 2.5), (3.5, 4.5)]
    assert "“p” as “column 1”" in notes


def test_unseen_categories_and_unreadable_cells_are_reported(answer):
    rows, notes = answer("Mass g,colour,width\n12o,blue,6\n130,blue,7\n140,green,8\n")
    assert rows[0] == (None, "blue", 6)
    assert "“12o” on line 2" in notes
    assert "no training row has “blue”, so “green” is used in 2 rows" in notes


def test_a_built_in_set_is_matched_by_position_when_its_names_differ(answer):
    rows, _ = answer(EXAMPLES["xor"].dataset(), "p,q,r\n0,0,no\n1,1,yes\n0,1,no\n1,0,no\n")
    assert sorted(rows) == [(0, 0), (0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Mass g,width\n120,6\n", "no column “colour”"),
        ("a,b,c\n120,Red,6\n", "no column “Mass g”, “colour” and “width”"),
        ("120,Red\n", "has 2 columns, but the network takes 3 inputs"),
        ("Mass g,colour,width\nlight,Red,6\nheavy,Red,7\n", "“Mass g” should hold numbers"),
        ("Mass g,colour,width\n", "no rows"),
        ("", "empty"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(content, message, answer):
    with pytest.raises(InputError, match=message):
        answer(content)


def test_a_real_doubt_about_position_is_not_guessed_away(answer):
    training = "a,b,c,d\n0,0,1,1\n1,1,0,1\n0,1,1,0\n1,0,0,0\n1,1,1,0\n"
    with pytest.raises(InputError, match="more than one way"):
        answer("0,1,1\n", training, ignore=("a",), targets=("d",))


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@home", "'@home"),
        ("-1+A1", "'-1+A1"),
        ("a;=1", '"a;\'=1"'),
        ('say "hi", twice', '"say ""hi"", twice"'),
        ("-1.5", "-1.5"),
        ("+", "+"),
        ("<=50K", "<=50K"),
    ],
)
def test_text_never_becomes_a_formula(text, cell):
    assert text_cell(text) == cell


def test_a_small_number_is_not_taken_for_an_identifier(answer):
    training = "61634,1,3,2\n1000025,5,1,2\n13454352,9,4,4\n1017122,2,9,4\n1018099,2,2,2\n"
    assert answer("5,1,2\n", training, ignore=("1",), targets=("4",))[0] == [(5, 1)]
