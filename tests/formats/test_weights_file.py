import numpy as np
import pytest

from tests.formats.projects import plain
from workbench.errors import InputError
from workbench.formats.weights_file import read_weights, write_weights


def test_weights_come_back_exactly_with_a_unit_on_each_line(tmp_path):
    matrices = [np.array([[0.1 + 0.2, -1e-300], [1, 2]]), np.array([[-0.5, 1, 1]])]
    write_weights(matrices, tmp_path / "w.json")
    assert plain(read_weights(tmp_path / "w.json")) == plain(matrices)
    assert "    [-0.5, 1.0, 1.0]" in (tmp_path / "w.json").read_text().splitlines()


@pytest.mark.parametrize("content", [b"\xef\xbb\xbf[[[1, 2]]]", b'{"epochs": 3, "weights": [[[1, 2]]]}'])
def test_a_file_from_notepad_and_a_report_of_train_are_read(content, tmp_path):
    (tmp_path / "w.json").write_bytes(content)
    assert [matrix.tolist() for matrix in read_weights(tmp_path / "w.json")] == [[[1, 2]]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[[[1, 2]\n[3, 4]]]", "line 2"),
        (b"\x93NUMPY", "not JSON"),
        *((text, "list of layers") for text in (b"null", b"{}", b"[[1, 2]]", b"[[[1], [1, 2]]]", b"[[[NaN]]]")),
    ],
)
def test_anything_else_is_refused(content, message, tmp_path):
    (tmp_path / "w.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_weights(tmp_path / "w.json")
