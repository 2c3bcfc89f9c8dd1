import pytest

from workbench.errors import InputError

HEADER = "@relation r\n@attribute x real\n@attribute size {2, 1}\n@attribute kind {no, yes}\n@data\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_comments_quotes_and_kinds(read, contents, encoding, end):
    text = r"""% It's a comment
        @RELATION 'a b'
        @Attribute 'größe, in %' NUMERIC % it's inline
        @attribute	"day" DATE "yyyy-MM-dd HH:mm"
        @attribute note string
        @attribute kind{'a, b',
            'it\'s', 5'UTR}

        @DATA
        1.234, "2024-01-31 10:00", '50% {x}', 'a, b' % one
        % between
        ?,?,"say \"no\"",'it\'s'
        -2e3,'2024-02-01 11:00',#1,5'UTR
    """
    assert contents(read(text.replace("\n", end).encode(encoding))) == {
        "größe, in %": [1.234, None, -2000],
        "day": ["2024-01-31 10:00", None, "2024-02-01 11:00"],
        "note": ["50% {x}", 'say "no"', "#1"],
        "kind": ["a, b", "it's", "5'UTR"],
    }


@pytest.mark.parametrize(
    "rows",
    [
        "0,2,no\n1.5,1,yes\n?,2,yes\n",
        "0 2 no\n1.5\t1\tyes\n?, 2, yes,\n",
        "{}\n{0 1.5, 1 1, 2 'yes'}\n{0 ?,2 yes}\n",
        "{ }, {2}\n1.5,1,yes,{0.5}\n{0 ?,2 yes}\n",
    ],
)
def test_dense_sparse_and_weighted_rows(read, contents, rows):
    dataset = read(HEADER + rows)
    assert contents(dataset) == {"x": [0, 1.5, None], "size": ["2", "1", "2"], "kind": ["no", "yes", "yes"]}
    assert any("weights to 2 rows" in note for note in dataset.notes) == ("{2}" in rows)


@pytest.mark.parametrize(
    ("old", "new", "target"),
    [("", "", "kind"), ("size", "Class", "Class"), ("@data", "@inputs x, kind\n@outputs size\n@data", "size")],
)
def test_the_target(read, old, new, target):
    assert read(HEADER.replace(old, new) + "0,2,no\n1,1,yes\n").targets[0].name == target


@pytest.mark.parametrize(("values", "task"), [(3, "classification"), (30, "regression")])
def test_a_numeric_attribute_named_class(read, values, task):
    rows = "".join(f"{row / 7},{row % values}\n" for row in range(60))
    assert read("@relation r\n@attribute x real\n@attribute class numeric\n@data\n" + rows).task == task


def test_declared_values_that_differ_only_in_case_stay_apart(read, contents):
    dataset = read(HEADER.replace("no, yes", "a, A, b") + "1,2,a\n2,1, A\n3,2,B\n{0 4, 2 A}\n")
    assert contents(dataset)["kind"] == ["a", "A (2)", "B", "A (2)"]
    assert "“A” is called “A (2)”" in " ".join(dataset.notes)


def test_a_long_preamble_and_a_typo(read):
    dataset = read("% a long story\n" * 5000 + HEADER + "0,2,no\n1..5,1,yes\n3,1,yes\n")
    assert "“1..5” on line 5007" in " ".join(dataset.notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "0,2,no\n1,1\n", "Line 7 has 2 values, but the header has 3"),
        (HEADER + "0,2,no\n1,1,ye", "Line 7 has “ye”, which is not among the values declared for “kind”"),
        (HEADER + "{3 1}\n", "index “3”"),
        (HEADER + "{0 1, 2\n", "not a whole sparse row"),
        (HEADER, "no rows"),
        (HEADER.replace("@data", ""), "no @data"),
        (HEADER.replace("real", "relational"), "“x” is relational"),
        (HEADER.replace("real", "float"), "Line 2 gives “x” the type “float”"),
    ],
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
