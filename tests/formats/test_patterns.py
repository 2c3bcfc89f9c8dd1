"""FANN and SNNS files."""

import pytest

from workbench.errors import InputError

XOR = {"in1": [0, 0, 1, 1], "in2": [0, 1, 0, 1], "out1": ["0", "1", "1", "0"]}
PATTERNS = "0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0\n"


def snns(body, outputs=1, more="", version="V3.2"):
    counts = "No. of patterns     : 4\nNo. of input units : 2\n" + f"No. of output units : {outputs}\n" * bool(outputs)
    return f"SNNS pattern definition file {version}\ngenerated at Mon Apr 25 15:58:23 1994\n\n{counts}{more}\n{body}"


@pytest.mark.parametrize(
    "content",
    [
        "4 2 1\n" + PATTERNS,
        "4 2 1\r\n\r\n" + PATTERNS.replace("\n", " \r\n\r\n"),
        "4 2 1\n0 0 0\n0 1 1\n1 0 1\n1 1 0",
        snns(PATTERNS, version="V1.4"),
        "# by hand\n" + snns("# Input 1:\n0\n0 # wraps\n# Output 1:\n0 0 1 1 1 0\n1\n1 1 0\n\x1a"),
    ],
)
def test_xor(read, contents, content):
    dataset = read(content)
    assert contents(dataset) == XOR
    assert [column.role for column in dataset.columns] == ["input", "input", "target"]


def test_fann_values_that_wrap(read):
    dataset = read("2 8 1\n" + "1 0 0 1\n0 1 1 0\n0.25\n" + "0 0 0 1\n0 1 1 1\n0.75\n")
    assert (dataset.rows, len(dataset.inputs)) == (2, 8)


def test_a_long_fann_file_of_three_inputs_and_three_outputs(read):
    dataset = read("4000 3 3\n" + "".join(f"{n} 0.5 0.25\n{n / 8} 0.5 {n / 4}\n" for n in range(4000)))
    assert (dataset.rows, len(dataset.inputs), len(dataset.targets)) == (4000, 3, 3)


def test_three_columns_of_whole_numbers_are_a_table(read):
    assert read("9 2 1\n0 0 0\n0 1 1\n1 0 1\n1 1 0\n").rows == 5


def test_more_patterns_than_announced(read):
    dataset = read("3 2 1\n" + PATTERNS)
    assert dataset.rows == 4
    assert "The header announces 3 patterns, but all 4 are read." in dataset.notes


def test_snns_classes(read, contents):
    more = "No. of classes : 2\nClass redistribution : [ 5 2 ]\n"
    dataset = read(snns("0 0 0 even\n0 1 1 odd\n1 0 1 odd\n1 1 0 even\n", more=more))
    assert contents(dataset) == XOR | {"class": ["even", "odd", "odd", "even"]}
    assert [column.role for column in dataset.columns] == ["input", "input", "target", "ignored"]
    assert "The class redistribution on line 8 is not applied." in dataset.notes
    assert read(snns("0 0 even\n0 1 odd\n1 0 odd\n1 1 even\n", outputs=0, more=more)).classes == ("even", "odd")


def test_snns_without_outputs(read):
    assert "no outputs" in " ".join(read(snns("0 0\n0 1\n1 0\n1 1\n", outputs=0)).notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("5 2 1\n" + PATTERNS, "5 patterns of 3 values each, which makes 15, but it has 12. It may be cut short"),
        ("4 2 1\n" + PATTERNS.replace("0 1\n", "0 1 1 1\n"), "too many or too few up to line 6"),
        ("999999999 2 1\n" + PATTERNS, "Too many rows"),
        (snns(PATTERNS, more="No. of variable input dimensions : 2\n"), "variable size"),
        (snns(PATTERNS, outputs="###"), "Line 6 has “” where a count"),
        ("SNNS pattern definition file V3.2\n", "lacks the line “No. of patterns”"),
    ],
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
