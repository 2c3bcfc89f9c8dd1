"""What a picture of a built-in set shows. Worked out off the window's thread."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtGui import QColor

from workbench.data.dataset import Dataset, Floats, Indices
from workbench.project.example import Example
from workbench.project.wording import count, number
from workbench.ui.plots.marks import Look, class_symbol
from workbench.ui.theme import Theme

Kind = Literal["scatter", "curve", "surface", "bits", "images"]
_MOST_POINTS, _MOST_IMAGES = 1500, 78


@dataclass(frozen=True, eq=False)
class Figure:
    example: Example
    dataset: Dataset
    kind: Kind
    rows: Indices
    """Those that may be drawn."""
    values: Floats
    """For each of them, its place on the plot, or all of its bits or pixels."""
    names: tuple[str, ...]
    """Of the columns of `values`."""

    @property
    def is_plot(self) -> bool:
        return self.kind not in ("bits", "images")

    @property
    def is_square(self) -> bool:
        """Whether the axes are alike, so that a circle should look like one."""
        width, height = np.ptp(self.values, axis=0)
        return bool(self.kind != "curve" and self.names == ("x₁", "x₂") and 0.4 * height <= width <= 2.5 * height)

    @property
    def targets(self) -> Floats:
        return self.dataset.targets[0].values[self.rows]

    @property
    def summary(self) -> str:
        dataset = self.dataset
        answer = count(len(dataset.classes), "class") if dataset.classes else "regression"
        return f"{count(dataset.rows, 'row')} · {count(len(dataset.inputs), 'input')} · {answer}"

    def themed(self, theme: Theme) -> Theme:
        return theme.for_classes(self.dataset.class_colours if self.dataset.colours else ())

    def describe(self, index: int) -> str:
        """One of `rows`, for the read-out."""
        target, value = self.dataset.targets[0], self.targets[index]
        answer = target.categories[int(value)] if target.categories else number(value)
        places = zip(self.names, self.values[index], strict=True) if self.is_plot else ()
        cells = {name: number(place, 4) for name, place in places} | {target.name: answer}
        return "\n".join([f"Row {self.rows[index] + 1:,}", *(f"{name} = {cell}" for name, cell in cells.items())])

    def marks(self, theme: Theme, size: int, rim: float) -> list[tuple[Floats, Look]]:
        """The points of a plot, grouped by their look."""
        if self.kind == "curve":
            return [(self.values, Look(size, theme.ink, theme.surface * bool(rim), rim))]
        classes, kinds = self.dataset.classes, self.targets
        if self.kind == "surface":
            kinds = np.rint(10 * kinds / np.abs(kinds).max())

        def look(kind: int) -> Look:
            if self.kind == "surface":
                return Look(size + 1, QColor(int(theme.sign_pixels(kind / 10))).name(), theme.border, 0.6)
            return Look(size, theme.class_colour(kind), theme.surface * bool(rim), rim, 1, class_symbol(classes, kind))

        return [(self.values[kinds == kind], look(int(kind))) for kind in np.unique(kinds)]


def figure_of(example: Example) -> Figure:
    dataset = example.dataset()
    columns, rows = dataset.inputs, np.arange(dataset.rows)
    kind: Kind
    if dataset.image_shape:
        kind, rows = "images", rows[:_MOST_IMAGES]
    elif all(np.isin(column.values, (-1, 0, 1)).all() for column in columns) and not _are_points(example):
        kind = "bits"
    else:
        kind = "curve" if len(columns) == 1 else "scatter" if dataset.classes else "surface"
        columns = (*columns, *dataset.targets) if kind == "curve" else tuple(columns[axis] for axis in example.axes)
        rows = rows[~(columns[0].missing | columns[1].missing)]
        rows = np.sort(np.random.default_rng(0).choice(rows, min(len(rows), _MOST_POINTS), replace=False))
    values = np.column_stack([column.values[rows] for column in columns])
    return Figure(example, dataset, kind, rows, values, tuple(column.name for column in columns))


def _are_points(example: Example) -> bool:
    """Points without noise can fall on whole numbers, and are still not bits."""
    return "noise" in example.parameters
