"""Notes on what in a data set could flatter a network's figures, and on its gaps. They change nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.data.dataset import Column, Dataset, Indices, Part
from workbench.formats.tables.misleading import gives_away
from workbench.formats.tables.wording import counted, listed, quoted

# Each is known by its first words, so that it can be renewed when the roles change.
_UNLABELLED = "Kept, but not trained on: "
_FILLED = "Filled in from the training rows: "
_GIVEN_AWAY = "May give the class away: "
_REPEATED = "Also in the training data: "

_CELLS_AT_ONCE = 500_000


def with_remarks(dataset: Dataset) -> Dataset:
    kept = [note for note in dataset.notes if not note.startswith((_UNLABELLED, _FILLED, _GIVEN_AWAY, _REPEATED))]
    held = np.zeros(dataset.rows, np.bool_) if dataset.assigned is None else dataset.assigned == Part.TEST
    notes = [*_unlabelled(dataset, held), *_filled(dataset), *_given_away(dataset, held), *_repeated(dataset, held)]
    return replace(dataset, notes=(*kept, *notes))


def _unlabelled(dataset: Dataset, held: np.ndarray) -> Iterator[str]:
    if rows := int(np.count_nonzero(~dataset.labelled & ~held)):
        yield f"{_UNLABELLED}{counted(rows, 'row')} with no target."


def _filled(dataset: Dataset) -> Iterator[str]:
    gaps = [(column.kind, int(np.count_nonzero(column.missing))) for column in dataset.inputs]
    numbers = sum(count for kind, count in gaps if kind == "number")
    names = sum(count for _, count in gaps) - numbers
    ways = [f"{counted(numbers, 'missing number')}, with the column's mean"] if numbers else []
    ways += [f"{counted(names, 'missing name')}, with the column's commonest"] if names else []
    if ways:
        yield f"{_FILLED}{'; '.join(ways)}."


def _given_away(dataset: Dataset, held: np.ndarray) -> Iterator[str]:
    if dataset.task != "classification":
        return
    rows = np.flatnonzero(dataset.labelled & ~held)
    names = [quoted(column.name) for column in dataset.inputs if gives_away(column, dataset.targets[0], rows)]
    # Where most inputs would do, the classes simply lie far apart.
    if names and len(names) < len(dataset.inputs) / 2:
        each, them = ("", "it") if len(names) == 1 else ("each of ", "them")
        yield (
            f"{_GIVEN_AWAY}{each}{listed(names)} alone tells the class of all or nearly all rows. "
            f"Ignore {them} if a new sample would come without {them}."
        )


def _repeated(dataset: Dataset, held: np.ndarray) -> Iterator[str]:
    if not held.any():
        return
    prints = _row_hashes([*dataset.inputs, *dataset.targets])
    if rows := int(np.isin(prints[held & dataset.labelled], prints[~held]).sum()):
        yield (
            f"{_REPEATED}{rows:,} of the {counted(int(held.sum()), 'test row')}, with the same inputs and target. "
            "They make the test figures look better than new samples would."
        )


def _row_hashes(columns: list[Column]) -> Indices:
    hashes: list[int] = []
    step = max(1, _CELLS_AT_ONCE // len(columns))
    for start in range(0, len(columns[0].values), step):
        block = np.column_stack([column.values[start : start + step] for column in columns]) + 0.0  # −0 is 0
        block[np.isnan(block)] = np.inf
        hashes += (hash(row.tobytes()) for row in block)
    return np.array(hashes, np.int64)
