"""Several files, classes that are spelt out, the user's choices, and the notes on what could mislead."""

import numpy as np
import pytest

import workbench
from tests.formats.test_roles import roles, table
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.formats import reading
from workbench.formats.new_samples import read_new_samples
from workbench.formats.reading import ReadOptions, with_roles
from workbench.formats.sources import Pasted, first_lines

FANN = "4 2 3\n0 0\n1 0 0\n0 1\n0 1 0\n1 0\n0 0 1\n1 1\n0 1 0\n"


def notes(dataset):
    return " ".join(dataset.notes)


def spelt_out(header, off=0, rows=12):
    lines = [
        [row * 7 % 11 + 0.5, row % 5, *(1 if row % 3 == unit else off for unit in range(3))] for row in range(rows)
    ]
    return header + "".join(",".join(map(str, line)) + "\n" for line in lines)


@pytest.fixture
def files(tmp_path):
    def files(**contents):
        for name, content in contents.items():
            (tmp_path / f"{name}.csv").write_text(content)
        return [tmp_path / f"{name}.csv" for name in contents]

    return files


@pytest.mark.parametrize("off", [0, -1])
@pytest.mark.parametrize(
    ("header", "classes"),
    [
        ("u,v,class_c,class_a,class_b\n", "cab"),
        ("u,v,fig,kiwi,lime\n", ["fig", "kiwi", "lime"]),
        ("u,v,y0,y1,y2\n", "012"),
        ("", "123"),
    ],
)
def test_columns_with_exactly_one_on_are_classes(read, contents, header, classes, off):
    dataset = read(spelt_out(header, off))
    assert (roles(dataset), contents(dataset)["class"]) == ("iiT", list(classes) * 4)
    assert "Exactly one of the 3 targets" in notes(dataset)


def test_named_targets_are_classes_unless_the_task_is_regression(read):
    text = "a,b,x\n1,0,0.5\n0,1,0.7\n1,0,0.1\n"
    assert read(text, targets=("a", "b")).classes == ("a", "b")
    assert roles(read(text, targets=("a", "b"), task="regression")) == "TTi"


def test_targets_with_several_on_are_numbers(read):
    dataset = read("x,y1,y2\n0.1,1,0\n0.2,1,1\n0.3,0,1\n")
    assert (roles(dataset), dataset.task) == ("iTT", "regression")
    assert "none or several of them are on in 1 row" in notes(dataset)


def test_spelt_out_inputs_stay_inputs_beside_a_named_target(read):
    assert roles(read(spelt_out("u,label,port_c,port_q,port_s\n"))) == "iTiii"


def test_a_truth_table_whose_output_is_the_opposite_of_an_input(read):
    assert roles(read("0,0,1\n0,1,0\n1,0,1\n1,1,0\n")) == "iiT"


def test_declared_targets_are_honoured(read):
    assert read(FANN).classes == ("1", "2", "3")
    assert roles(read("3 1 2\n0\n0.5 2\n1\n0.1 3\n2\n0.7 1\n")) == "iTT"
    assert read(FANN, targets=("1",)).targets[0].name == read(FANN).inputs[0].name


def test_a_test_file_spells_its_classes_out_too(read, contents):
    dataset = read(spelt_out(""), test="1.5,2,0,0,1\n2.5,2,1,1,0\n")
    assert contents(dataset)["class"][-2:] == ["3", None]
    assert "Kept, but not scored: 1 row" in notes(dataset)


@pytest.mark.parametrize("new", ["1.5,2,0,0,1\n", "1.5,2\n", "1 2 3\n1.5 2\n0 0 1\n"])
def test_new_samples_may_spell_their_classes_out(read, files, new):
    found = read_new_samples(files(new=new)[0], Samples.of(read(spelt_out("")), (100, 0, 0), 0, "none"))
    assert [column.values.tolist() for column in found.columns] == [[1.5], [2]]


def test_files_with_no_target_are_one_class_each(files, contents):
    dataset = workbench.load(files(pear="w,h\n1.5,2.5\n2.5,3.1\n", fig="H;W\n0,5;4,5\n0,25;?\n"))
    assert contents(dataset) == {
        "w": [1.5, 2.5, 4.5, None],
        "h": [2.5, 3.1, 0.5, 0.25],
        "file": ["pear", "pear", "fig", "fig"],
    }
    assert "Each file is one class" in notes(dataset)
    assert "fig.csv: Missing values" in notes(dataset)


def test_files_with_their_own_classes_are_stacked(files, contents):
    paths = files(monday="w,kind\n1,a\n2,b\n", friday="w,kind\n3,B\n4,c\n")
    assert contents(workbench.load(paths)) == {"w": [1, 2, 3, 4], "kind": ["a", "b", "b", "c"]}
    assert "stacked" in notes(workbench.load(paths))
    assert workbench.load(paths, target="file").classes == ("friday", "monday")
    assert workbench.load(paths, target="w", task="regression").task == "regression"


def test_a_test_file_for_files_of_one_class(files, contents):
    pear, fig, *tests = files(
        pear="w,h\n1.5,2.5\n2.5,3.1\n",
        fig="w,h\n0.5,4.5\n0.7,4.1\n",
        fig_test="w,h\n0.6,4.2\n",
        mixed="w,h,fruit\n0.6,4.2,Fig\n",
        figures="w,h\n0.6,4.2\n",
    )
    assert [contents(workbench.load([pear, fig], test=one))["file"][-1] for one in tests[:2]] == ["fig", "fig"]
    with pytest.raises(InputError, match="does not say which class"):
        workbench.load([pear, fig], test=tests[2])


@pytest.mark.parametrize(("other", "cause"), [("w,h,d\n1,2,3\n", "3 columns, not 2"), ("w,d\n1,2\n", "no column “h”")])
def test_files_that_do_not_match(files, other, cause):
    with pytest.raises(InputError, match=f"“b.csv” does not match “a.csv”: it has {cause}"):
        workbench.load(files(a="w,h\n1,2\n", b=other))


def test_a_file_given_twice_is_refused(files):
    with pytest.raises(InputError, match="twice"):
        workbench.load(files(a="w,h\n1,2\n") * 2)


def test_pasted_text_reads_as_a_file_does(read, contents):
    text = table("a b fruit").replace(",", "\t").replace("\n", "\r\n")
    assert contents(reading.read([Pasted(text)]).dataset) == contents(read(text))
    assert first_lines(Pasted(text), None)[0] == "a\tb\tfruit"


def test_a_column_can_be_forced_back_in(read):
    text = table("count a b code fruit")
    assert roles(read(text)) == "-ii-T"
    dataset = read(text, use=("code",))
    assert roles(dataset) == "-iiiT"
    assert "“code” is left out" not in notes(dataset)
    assert "May give the class away: “code” alone" in notes(dataset)
    again = with_roles(dataset, ReadOptions(ignore=("code",), use=("count",)))
    assert roles(again) == "iii-T"
    assert "May give the class away: “count” alone" in notes(again)


def test_kinds_can_be_forced(read):
    text = table("code a shop")
    assert read(text, categories=("code",)).inputs[0].categories == ("1", "2", "3")
    assert read(table("a b code"), numbers=("code",), targets=("code",)).task == "regression"


def test_an_input_that_is_missing_for_one_class_gives_it_away(read):
    rows = [f"{i * 7 % 11},{i % 5},{'' if i % 2 else i * 1.5},{('lived', 'died')[i % 2]}\n" for i in range(40)]
    dataset = read("u,v,boat,class\n" + "".join(rows))
    assert "May give the class away: “boat”" in notes(dataset)
    assert "20 missing numbers, with the column's mean" in notes(dataset)


@pytest.mark.parametrize("rows", [12, 25, 200, 3000])
def test_noise_and_honest_inputs_give_nothing_away(read, rows):
    luck = np.random.default_rng(rows)
    labels = np.arange(rows) % 2
    inputs = np.column_stack([labels * 1.5 + luck.normal(size=rows), luck.integers(0, 4, (rows, 20))])
    text = "".join(f"{','.join(map(str, row))},{'ab'[label]}\n" for row, label in zip(inputs, labels, strict=True))
    assert "give the class away" not in notes(read(text))


def test_test_rows_that_stand_in_training_are_counted(read):
    dataset = read("x,z,kind\n1,?,a\n0,4,b\n", test="1,?,a\n-0,4,b\n0,4,a\n9,9,b\n")
    assert "Also in the training data: 2 of the 4 test rows" in notes(dataset)
