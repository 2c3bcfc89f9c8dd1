"""One version of a data set, kept as only the cells in which it differs from another."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Dataset, Indices
from workbench.data.revision import NEW, columns_before, rows_before

Array = NDArray[Any]


@dataclass(frozen=True)
class _Cells:
    source: int
    """The base's column that gives the others, or `NEW` if these are all."""
    rows: Indices
    values: Array


class Patch:
    def __init__(self, wanted: Dataset, base: Dataset) -> None:
        places = rows_before(base, wanted)
        self._back = np.flatnonzero(places == NEW)
        left = np.ones(base.rows, bool)
        left[places[places != NEW]] = False
        self._gone = np.flatnonzero(left)
        self._ids = wanted.ids[self._back]
        sources = columns_before(base.columns, wanted.columns)
        self._cells = [
            self._difference(column.values, base, source)
            for column, source in zip(wanted.columns, sources, strict=True)
        ]
        hollow = tuple(replace(column, values=np.zeros(0)) for column in wanted.columns)
        self._hollow = replace(wanted, columns=hollow, edited_ids=None)

    def applied(self, base: Dataset) -> Dataset:
        columns = []
        for column, cells in zip(self._hollow.columns, self._cells, strict=True):
            values = cells.values
            if cells.source != NEW:
                values = self._aligned(base.columns[cells.source].values, 0)
                if len(cells.rows):
                    values = values.copy()
                    values[cells.rows] = cells.values
            columns.append(replace(column, values=values))
        return replace(self._hollow, columns=tuple(columns), edited_ids=self._aligned(base.ids, self._ids))

    def _aligned(self, values: Array, filling: Any) -> Array:
        """The base's values, in the wanted rows."""
        values = np.delete(values, self._gone) if len(self._gone) else values
        return np.insert(values, self._back - np.arange(len(self._back)), filling) if len(self._back) else values

    def _difference(self, wanted: Array, base: Dataset, source: int) -> _Cells:
        if source != NEW:
            had, bits = self._aligned(base.columns[source].values, 0), f"i{wanted.itemsize}"  # so that NaN equals NaN
            rows = np.zeros(0, np.int64) if had is wanted else np.flatnonzero(had.view(bits) != wanted.view(bits))
            if 2 * len(rows) < len(wanted):
                return _Cells(source, rows, wanted[rows])
        return _Cells(NEW, np.zeros(0, np.int64), wanted)
