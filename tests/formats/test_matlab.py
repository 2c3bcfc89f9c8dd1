import numpy as np
import pytest
import scipy.sparse

from tests.formats.files import cell_array, mat
from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers.grid import Dialect
from workbench.formats.readers.known import read_grid

X = np.random.default_rng(0).normal(size=(12, 3))
CODES = np.arange(12) % 3
Y = CODES[:, None] + 1.0
ONE_HOT = np.eye(3)[CODES]
NAMES = cell_array("a", "b", "c")


def inputs(dataset):
    return np.column_stack([column.values for column in dataset.inputs])


@pytest.mark.parametrize("options", [{}, {"do_compression": True}, {"format": "4"}])
@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": Y},
        {"y": Y.T.astype(np.uint8), "X": X},
        {"p": X.T, "t": Y.T},
        {"flowerInputs": X.T, "flowerTargets": ONE_HOT.T},
        {"A": X, "means": X.mean(axis=0), "b": Y, "rate": 0.1},
        {"A": X, "B": ONE_HOT},
        {"fea": scipy.sparse.csc_array(X), "gnd": Y},
        {"table": np.hstack([X, Y])},
        {"table": np.hstack([X, Y]).T},
        {"label": Y, "x": X[:, 0], "y": X[:, 1], "z": X[:, 2]},
    ],
    ids=" ".join,
)
def test_ways_to_store_one_table(read, variables, options):
    dataset = read(mat(variables, **options))
    np.testing.assert_array_equal(inputs(dataset), X)
    np.testing.assert_array_equal(dataset.targets[0].values, CODES)


@pytest.mark.parametrize(
    "variables",
    [
        {"meas": X, "species": NAMES[CODES]},
        {"X": X, "y": np.array(list("abc" * 4))},
        {"X": X, "y": Y, "classNames": NAMES},
        {"set": {"X": X, "labels": NAMES[CODES]}},
    ],
)
def test_class_names(read, variables):
    dataset = read(mat(variables))
    assert [dataset.classes[code] for code in dataset.targets[0].values] == list("abc" * 4)
    np.testing.assert_array_equal(inputs(dataset), X)


def test_a_square_matrix_runs_the_way_its_target_does(read):
    np.testing.assert_array_equal(inputs(read(mat({"P": X[:3], "T": [[0, 1, 1]]}))), X[:3].T)


@pytest.mark.parametrize(
    "names", [("X", "y", "Xval", "yval"), ("train_x", "train_y", "test_x", "test_y"), ("Xtr", "Ytr", "Xte", "Yte")]
)
def test_pairs_are_sheets(read, tmp_path, names):
    content = mat(dict(zip(names[::-1], (Y, -X, Y, X), strict=True)))
    dataset = read(content)
    np.testing.assert_array_equal(inputs(dataset), X)
    assert f"Variables that are not used: “{names[3]}” and “{names[2]}”." in dataset.notes
    with read_grid(tmp_path / "data.txt") as grid:
        assert grid.sheets == (", ".join(names[:2]), ", ".join(names[2:]))
    np.testing.assert_array_equal(inputs(read(content, dialect=Dialect(sheet=grid.sheets[1]))), -X)


def test_images(read):
    images = np.random.default_rng(1).random((12, 8, 8))
    pages = read(mat({"images": images.transpose(1, 2, 0), "labels": Y}))
    flat = mat({"X": images.transpose(0, 2, 1).reshape(12, 64), "y": Y})
    assert "choose the sheet “X, y (images by column)”" in " ".join(read(flat).notes)
    for dataset in pages, read(flat, dialect=Dialect(sheet="X, y (images by column)")):
        assert dataset.image_shape == (8, 8)
        np.testing.assert_array_equal(inputs(dataset), images.reshape(12, 64))


def test_nan_and_infinity_are_missing(read):
    values = X.copy()
    values[2, 0], values[4, 1] = np.nan, np.inf
    dataset = read(mat({"X": values, "y": Y}))
    np.testing.assert_array_equal(np.isnan(inputs(dataset)), ~np.isfinite(values))
    assert "“inf” on line 5" in " ".join(dataset.notes)


def test_octave_text(read, contents):
    text = (
        "# Created by Octave 8.4.0\n# name: X\n# type: matrix\n# rows: 3\n# columns: 2\n 1.234 2\n 3 NA\n 5 6\n\n\n"
        "# name: rate\n# type: scalar\n0.1\n\n\n# name: y\n# type: bool matrix\n# rows: 3\n# columns: 1\n 0\n 1\n 1\n"
    )
    assert contents(read(text)) == {"x1": [1.234, 3, 5], "x2": [2, None, 6], "y": ["0", "1", "1"]}
    with pytest.raises(InputError, match="cut short"):
        read(text[:-3])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (mat({"rate": 0.1, "z": X * 1j}), "no matrix of real numbers.*“rate” and “z”"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "-v7"),
        (mat({"X": scipy.sparse.csc_array((10**6, 10**3))}), "Too many cells"),
        (mat({"X": X, "y": Y})[:-20], "cut short"),
    ],
    ids=range(4),
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES._replace(most=5000))
    with pytest.raises(InputError, match="bytes once unpacked"):
        read(mat({"X": np.zeros((1000, 3))}, do_compression=True))
