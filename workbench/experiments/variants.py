"""The data as one run meets it: on a fold, cut to a share, or with noise. Test rows are never looked at."""

from dataclasses import replace

import numpy as np

from workbench.data.dataset import Indices, Part
from workbench.data.derived import work_out
from workbench.data.split import fingerprints, strata_of
from workbench.errors import InputError
from workbench.project.ground import Ground


def fold_numbers(ground: Ground, folds: int, seed: int) -> Indices:
    """The fold of each training or validation row, and −1 for the others. Identical rows stay together."""
    rows = np.flatnonzero((ground.parts == Part.TRAIN) | (ground.parts == Part.VALIDATION))
    _, first_rows, group_of = np.unique(fingerprints(ground.dataset, rows), return_index=True, return_inverse=True)
    if len(first_rows) < folds:
        raise InputError(f"{folds} folds need as many different rows, and there are {len(first_rows)} to share out.")
    luck = np.random.default_rng(seed).random(len(rows))[first_rows]
    # Dealt out like cards, one class after another, and within it the largest groups first.
    order = np.lexsort((luck, -np.bincount(group_of), strata_of(ground.dataset, rows)[first_rows]))
    numbers = np.full(ground.dataset.rows, -1)
    numbers[rows] = (np.argsort(order) % folds)[group_of]
    return numbers


def on_fold(ground: Ground, numbers: Indices, fold: int) -> Ground:
    parts = ground.parts.copy()
    parts[numbers >= 0] = Part.TRAIN
    parts[numbers == fold] = Part.VALIDATION
    return Ground(ground.dataset, parts)


def with_share(ground: Ground, share: float, seed: int) -> Ground:
    """So many per cent of each class's training rows, and at least one. A larger share includes a smaller."""
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(ground.parts == Part.TRAIN))
    strata, parts = strata_of(ground.dataset, rows), ground.parts.copy()
    for stratum in np.unique(strata):
        own = rows[strata == stratum]
        parts[own[max(1, round(len(own) * share / 100)) :]] = Part.NONE
    return Ground(ground.dataset, parts)


def with_noise(ground: Ground, level: float, seed: int) -> Ground:
    """Every level has the same luck. Derived columns follow their sources."""
    dataset, rows = ground.dataset, np.flatnonzero(ground.parts == Part.TRAIN)
    noisy = {column.name for column in dataset.given if column.kind == "number" and column.role != "target"}
    if not noisy:
        raise InputError("Noise is added to numbers, and every input here is a category.")
    random, columns = np.random.default_rng([seed, 1]), {column.name: column for column in dataset.columns}
    for name, column in columns.items():
        if name in noisy and len(known := column.values[rows[~column.missing[rows]]]):
            values = column.values.copy()
            values[rows] += level * known.std() * random.standard_normal(len(rows))
            columns[name] = replace(column, values=values)
        elif column.formula and column.role != "target":
            sources = [columns[source].values for source in column.formula.sources]
            columns[name] = replace(column, values=work_out(column.formula, sources))
    note = f"The training rows have Gaussian noise added, of {level:g} times their standard deviation."
    return Ground(replace(dataset, columns=tuple(columns.values()), notes=(*dataset.notes, note)), ground.parts)
