"""Who is taken for whom: a row for each true class, and a column for each class and each way to be undecided."""

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.learning.decisions import UNDECIDED


def column_names(classes: tuple[str, ...]) -> tuple[str, ...]:
    return (*classes, *UNDECIDED.values())


def confusion_matrix(labels: Indices, verdicts: Indices, classes: int) -> Indices:
    width = classes + len(UNDECIDED)
    return np.bincount(labels * width + column_of(verdicts, classes), minlength=classes * width).reshape(classes, width)


def column_of(verdicts: Indices, classes: int) -> Indices:
    return np.where(verdicts < 0, classes - 1 - verdicts, verdicts)


def precision_of(matrix: Indices) -> Floats:
    """Of the rows decided as each class, the share that are of it. NaN for a class that is never decided."""
    return _correct_share(matrix, matrix[:, : len(matrix)].sum(axis=0))


def recall_of(matrix: Indices) -> Floats:
    """Of each class's rows, the share decided as it, so undecided rows count against it. NaN if it has none."""
    return _correct_share(matrix, matrix.sum(axis=1))


def _correct_share(matrix: Indices, totals: Indices) -> Floats:
    return np.divide(matrix.diagonal(), totals, out=np.full(len(matrix), np.nan), where=totals > 0)
