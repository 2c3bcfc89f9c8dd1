"""Whatever cannot be read gets one message that names the cause."""

import gzip
from pathlib import Path

import pytest

from tests.formats.files import zipped
from workbench import limits
from workbench.errors import InputError
from workbench.formats.reading import read_dataset

GOOD = "x,z,kind\n1,2,a\n3,4,b\n5,6,c\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        (bytes(range(256)) * 4, "binary"),
        ("x,z,kind\n", "no rows"),
        ("x\n1\n2\n", "only one column"),
        (GOOD + "7,a\n", "Line 5 has 2 cells"),
        (GOOD + "7,8,9,a\n", "Line 5 has 4 cells"),
        ("1,2\n3,4,a\n5,6,b\n", "Line 1 has 2 cells"),
        ("x,z,w,kind\n1,2,a\n3,4,b\n", "Line 1 has 4 cells"),
        (GOOD.replace("a", '"a'), "Line 2 opens a quotation mark"),
        ("1,2,a\n3,4,a\n", "only one class, “a”"),
        ("0,1,1\n1,0,1\n", "only one class, “1”"),
        (b"PK\x03\x04", "spreadsheet.*damaged"),
        (b"\xd0\xcf\x11\xe0", "spreadsheet.*password"),
        (zipped({"data.csv": GOOD}), "zip archive.*Unpack it"),
        (gzip.compress(GOOD.encode()), "compressed.*Unpack it"),
        (b"MATLAB 5.0 MAT-file", "MATLAB.*cut short"),
        ("1 1:0.5 2:0.1\n", "LIBSVM"),
        ('[{"x": 1, "y": 2}]', "JSON"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_files(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"targets": ("w",)}, "no column “w”.*“x”, “z” and “kind”"),
        ({"ignore": ("0",)}, "no column “0”"),
        ({"ignore": ("x", "z")}, "No inputs are left"),
        ({"ignore": ("1", "2", "3")}, "No column is left"),
        ({"targets": ("x",), "ignore": ("1",)}, "both a target and ignored"),
        ({"task": "regression"}, "Regression needs numbers"),
        ({"targets": ("x", "z"), "task": "classification"}, "one target"),
    ],
)
def test_bad_options(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read(GOOD, **options)


def test_bad_paths(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read_dataset(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_dataset(tmp_path)


def test_a_locked_file(read, monkeypatch):
    original = Path.open

    def locked(path, mode="r", *arguments, **keywords):
        if mode == "rb":
            raise PermissionError(13, "Permission denied")
        return original(path, mode, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(InputError, match="Permission denied"):
        read(GOOD)


@pytest.mark.parametrize("name", ["FILE_BYTES", "ROWS", "CELLS", "INPUTS", "CLASSES"])
def test_limits(read, monkeypatch, name):
    limit = getattr(limits, name)._replace(most=1)
    monkeypatch.setattr(limits, name, limit)
    with pytest.raises(InputError, match=f"Too many {limit.what}"):
        read(GOOD, targets=("kind",))
