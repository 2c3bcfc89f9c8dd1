"""Loads the variables of a MATLAB or Octave file as arrays of numbers or of text."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from workbench import limits
from workbench.formats.readers import matlab_elements, signatures
from workbench.formats.readers.refusals import damage_reported
from workbench.formats.readers.text import open_text

Variables = dict[str, np.ndarray | None]
"""Numbers have two dimensions or more, and text has one. None is of a kind that cannot be data."""

DAMAGED = "It is a MATLAB file that is damaged or cut short."

_OCTAVE_ENTRY = re.compile(r"[#%] (name|type|rows|columns): (.+)")


def load_matlab(path: Path) -> Variables:
    from scipy.io import loadmat, whosmat

    content = path.read_bytes()
    with damage_reported(DAMAGED), warnings.catch_warnings(action="ignore"):
        others: list[str] = []
        if signatures.is_matlab_4(content):
            limits.CELLS.check(sum(math.prod(map(int, shape)) for _, shape, _ in whosmat(io.BytesIO(content))))
        else:
            content, others = matlab_elements.checked(content)
        loaded = {name: value for name, value in loadmat(io.BytesIO(content)).items() if not name.startswith("__")}
        return dict(found for name, value in loaded.items() for found in _arrays(name, value)) | dict.fromkeys(others)


def _arrays(name: str, value: Any) -> Iterator[tuple[str, np.ndarray | None]]:
    """A struct gives one for each field."""
    from scipy.sparse import issparse

    if issparse(value):
        value = value.tocsc()
        value.check_format()  # toarray trusts the indices
        value = value.toarray()
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _arrays(f"{name}.{field}", value[field].item())
    elif not value.size or value.dtype.kind not in "biufUO":
        yield name, None
    elif value.dtype.kind == "O":
        yield name, _from_cells(value)
    else:
        yield name, value.ravel() if value.dtype.kind == "U" else value


def _from_cells(cells: np.ndarray) -> np.ndarray | None:
    """A list of names, or a sequence of samples as the Neural Network Toolbox keeps one."""
    items = cells.ravel().tolist()
    if max(cells.shape) < cells.size or not all(isinstance(item, np.ndarray) for item in items):
        return None
    if all(not item.size or (item.dtype.kind == "U" and item.size == 1) for item in items):
        return np.array([item.item() if item.size else "" for item in items], object)
    if all(item.dtype.kind in "biuf" and item.shape == (items[0].size, 1) for item in items):
        return np.hstack(items)
    return None


def load_octave(path: Path) -> Variables:
    """Octave's own text format, of which only plain matrices are read."""
    variables: Variables = {}
    header: dict[str, str] = {}
    with open_text(path) as file, damage_reported("It is an Octave file that is damaged or cut short."):
        for line in file:
            if not (entry := _OCTAVE_ENTRY.match(line)):
                continue
            header[entry[1]] = entry[2].strip()
            if entry[1] == "name" and header["name"].isidentifier():
                variables[header["name"]] = None
            elif entry[1] == "columns" and header["name"] in variables and header["type"] in ("matrix", "bool matrix"):
                rows, columns = int(header["rows"]), int(header["columns"])
                limits.CELLS.check(rows * columns)
                if rows and columns:
                    numbers = [np.array(next(file).replace("NA", "NaN").split(), np.float64) for _ in range(rows)]
                    variables[header["name"]] = np.array(numbers).reshape(rows, columns)
    return variables
