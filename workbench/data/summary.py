"""A column at a glance."""

from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import PALETTE, Column, Dataset, Floats, Indices

_BINS, _MOST_CATEGORIES = 24, 40


@dataclass(frozen=True)
class Summary:
    column: Column
    missing: int
    edges: Floats
    counts: Indices
    """A row for each bar, and a column for each class if they are few; the last has all other rows."""
    names: tuple[str, ...] = ()
    """Of categories' bars. Of very many, only the commonest have one."""
    figures: dict[str, float] | None = None


def summarise(dataset: Dataset, column: Column) -> Summary:
    present = ~column.missing
    values = column.values[present]
    classes = len(dataset.classes) if len(dataset.classes) <= PALETTE else 0
    layers = dataset.targets[0].values[present] % (classes + 1) if classes else 0

    def counted(bars: Indices, count: int) -> Indices:
        return np.bincount(bars * (classes + 1) + layers, minlength=count * (classes + 1)).reshape(count, classes + 1)

    missing = len(present) - len(values)
    if len(values) == 0:
        return Summary(column, missing, np.array([0.0, 1.0]), np.zeros((1, classes + 1), np.int64))
    if column.kind != "number":
        counts = counted(values.astype(np.int64), len(column.categories))
        shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:_MOST_CATEGORIES])
        names = tuple(column.categories[index] for index in shown)
        return Summary(column, missing, np.linspace(-0.5, len(shown) - 0.5, len(shown) + 1), counts[shown], names)

    values = np.clip(values, -1e150, 1e150)
    low, high = float(values.min()), float(values.max())
    if low == high or (high - low <= 2 * _BINS and np.all(values == np.rint(values))):
        edges = low + (np.arange(high - low + 2) - 0.5) * max(1.0, 1e-9 * abs(low))
    else:
        edges = np.linspace(low, high, min(_BINS, max(5, round(1.5 * len(values) ** 0.5))) + 1)
    bars = np.clip(np.searchsorted(edges, values, "right") - 1, 0, len(edges) - 2)
    mean = float(values.mean())
    figures = {
        "lowest": low,
        "highest": high,
        "mean": mean if abs(mean) > 1e-13 * (high - low) else 0.0,
        "deviation": float(values.std()),
    }
    return Summary(column, missing, edges, counted(bars, len(edges) - 1), figures=figures)
