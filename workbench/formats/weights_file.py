"""Weights as JSON: a list of layer matrices, each with a row [w₀, w₁, …] for each unit."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic_core import to_json

from workbench import limits
from workbench.data.dataset import Floats
from workbench.errors import InputError
from workbench.formats.atomic import atomic_write
from workbench.formats.readers.grid import Progress, no_progress
from workbench.formats.reading import explained
from workbench.learning.network import as_matrices


def read_weights(path: Path) -> list[Floats]:
    """The report of `train --json` will do too."""
    with explained(path):
        limits.FILE_BYTES.check(path.stat().st_size)
        try:
            content = json.loads(path.read_bytes())
        except json.JSONDecodeError as error:
            raise InputError(f"It is not JSON: see line {error.lineno}, column {error.colno}.") from None
        except ValueError, RecursionError:
            raise InputError("It is not JSON.") from None
        return as_matrices(content.get("weights") if isinstance(content, dict) else content)


def write_weights(matrices: Sequence[Floats], path: Path, progress: Progress = no_progress) -> None:
    layers = as_matrices(matrices)
    done, total = 0, sum(matrix.size for matrix in layers)
    with atomic_write(path) as file:
        for layer, matrix in enumerate(layers):
            file.write(b"\n  ],\n  [" if layer else b"[\n  [")
            for unit, row in enumerate(matrix):
                progress((done := done + row.size) / total)
                # Several times quicker than the json module, with every digit too.
                file.write((b",\n    " if unit else b"\n    ") + to_json(row.tolist()).replace(b",", b", "))
        file.write(b"\n  ]\n]\n")
