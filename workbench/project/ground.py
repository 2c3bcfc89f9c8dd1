"""The data and split that a result was measured on, known by their content."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Column, Dataset

_DIGESTS: WeakKeyDictionary[Column, bytes] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Ground:
    dataset: Dataset
    parts: NDArray[np.int8]

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a network meets. Names, colours and ignored columns make no difference."""
        digest = hashlib.sha256(self.parts.tobytes())
        for column in (*self.dataset.inputs, *self.dataset.targets):
            digest.update(f"{column.role} {column.kind} {len(column.categories)}".encode() + _digest(column))
        return digest.hexdigest()[:32]


def _digest(column: Column) -> bytes:
    if column not in _DIGESTS:
        _DIGESTS[column] = hashlib.sha256(np.ascontiguousarray(column.values, "<f8").data).digest()
    return _DIGESTS[column]
