"""The samples in one layer's space."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from workbench.data.dataset import Floats, Indices
from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import sample_rows
from workbench.learning.network import Unit
from workbench.learning.spaces import FEWEST_TO_HOLD_OUT, NARROW, WIDEST, output_range
from workbench.project.findings import rows_used
from workbench.project.project import Project
from workbench.project.wording import count, decimals, number, percentage, short_unit_name
from workbench.ui.credit.hidden.spaces import Spaces
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.map.picture import against_range
from workbench.ui.plots.marks import Look, class_symbol, class_tag, round_up
from workbench.ui.plots.plot import Dots, Plot
from workbench.ui.widgets.controls import ShortLabel, tip
from workbench.ui.workspace import Workspace

_GOLDEN = (5**0.5 - 1) / 2
_PLANE = ("plane, across", "plane, up")


class SpaceCard(Card):
    def __init__(self, workspace: Workspace, layer: int) -> None:
        super().__init__(workspace)
        self.layer = layer
        self.points = np.zeros((0, 2))
        self._spaces: Spaces | None = None
        self.caption = ShortLabel("caption")
        self.plot = Plot(self._describe)
        self.plot.x_axis.pitch = 40
        self.plot.clicked.connect(self._select_at)
        self.samples, self.selected = self.plot.add(Dots()), self.plot.add(Dots())
        self.arrange(self.plot, above=(self.caption,))
        self.setMinimumHeight(230)

    def refresh(self) -> None:
        """The page brings the samples."""

    def show_space(self, spaces: Spaces) -> None:
        self._spaces, project, theme = spaces, spaces.project, self.workspace.theme
        space, size = spaces.layers[self.layer], 14 if len(spaces.rows) <= 16 else 8
        if self.is_new("space", space, theme):
            self.points = self._place(spaces, space.values, spaces.rows)
            self._draw_samples(spaces, size)
            self._fit_axes(spaces)
            self._explain(spaces)
            self.plot.read_out()
        point = self._place(spaces, spaces.selected[self.layer], np.array([spaces.sample]))
        if self.is_new("selected", point.tobytes(), theme, project.targets):
            self.selected.draw((point, Look(size + 11, rim=theme.ink, rim_width=2.5)))

    def numbers(self) -> Rows:
        if (spaces := self._spaces) is None:
            return []
        space = spaces.layers[self.layer]
        names = [short_unit_name(spaces.project, Unit(self.layer, unit)) for unit in range(space.values.shape[1])]
        plane = zip(_PLANE, self.points.T, strict=True) if space.plane else ()
        return sample_rows(spaces.project.samples, spaces.rows, [*plane, *zip(names, space.values.T, strict=True)])

    def _place(self, spaces: Spaces, values: Floats, rows: Indices) -> Floats:
        samples = spaces.project.samples
        if plane := spaces.layers[self.layer].plane:
            return plane.place(values)
        if self.layer == 0:
            centres, spreads = samples.input_scaling
            values = centres + spreads * values
        if values.shape[1] == 2:
            return values
        if not samples.dataset.classes:
            return np.column_stack([values, samples.values[rows, 0]])
        # A strip for each class, shaken a little so that samples do not hide one another.
        return np.column_stack([values, samples.labels[rows] + 0.5 * (rows * _GOLDEN % 1 - 0.5)])

    def _draw_samples(self, spaces: Spaces, size: int) -> None:
        project, theme = spaces.project, self.workspace.theme
        classes = project.dataset.classes
        if classes:
            kinds = project.samples.labels[spaces.rows]
        else:
            kinds = np.rint(10 * against_range(project, project.samples.values[spaces.rows, 0])).astype(np.int64)

        def look(kind: int) -> Look:
            if not classes:
                return Look(size, QColor(int(theme.sign_pixels(kind / 10))).name(), theme.muted, 0.8)
            rim = "" if class_tag(classes, kind) else theme.surface
            return Look(size, theme.class_colour(kind), rim, 0.8, symbol=class_symbol(classes, kind))

        self.samples.draw(*((self.points[kinds == kind], look(kind)) for kind in np.unique(kinds).tolist()))

    def _fit_axes(self, spaces: Spaces) -> None:
        project, space = spaces.project, spaces.layers[self.layer]
        units, classes = space.values.shape[1], project.dataset.classes
        if space.plane:
            titles = list(_PLANE)
            ranges = [(-reach, reach) for reach in (round_up(np.abs(along).max()) for along in self.points.T)]
        else:
            titles = [short_unit_name(project, Unit(self.layer, number)) for number in range(units)]
            ranges = [self._range(project, along, axis < units) for axis, along in enumerate(self.points.T)]
        if units == 1:
            titles.append("class" if classes else project.targets.names[0])
        if units == 1 and classes:
            ranges[1] = (-0.4, len(classes) - 0.6)
        self.plot.y_axis.name_ticks(classes if units == 1 else (), letters=5)
        self.plot.y_axis.pitch = 14 if units == 1 and classes else 30
        self.plot.dress(self.workspace.theme, *titles)
        margins = [
            (0.2 if len(spaces.rows) <= 16 else 0.07) * ((high - low) or abs(low) or 1.0) for low, high in ranges
        ]
        self.plot.set_range(
            *(end for (low, high), by in zip(ranges, margins, strict=True) for end in (low - by, high + by))
        )

    def _range(self, project: Project, along: Floats, is_unit: bool) -> tuple[float, float]:
        low, high = float(along.min()), float(along.max())
        if not (self.layer and is_unit):
            return low, high
        bounds = output_range(project.network.shape.activations[self.layer - 1])
        return bounds or (-round_up(-low) if low < 0 else 0.0, round_up(high))

    def _explain(self, spaces: Spaces) -> None:
        project, space, theme = spaces.project, spaces.layers[self.layer], self.workspace.theme
        units, classes = space.values.shape[1], project.dataset.classes
        kind = f"{project.network.shape.activations[self.layer - 1]} unit"
        self.set_title(f"Layer {self.layer} · {count(units, kind)}" if self.layer else count(units, "input"))
        if space.score is None:
            self.caption.set_text("Pause to score this layer." if spaces.hurried and NARROW < units <= WIDEST else "")
        elif classes:
            self.caption.set_text(f"A quick straight cut gets {percentage(space.score)} correct.")
        else:
            self.caption.set_text(f"A straight fit has R² {decimals(space.score)}.")
        how = (
            "on three quarters of them and scored on the rest"
            if spaces.scored_rows >= FEWEST_TO_HOLD_OUT
            else "on them"
        )
        method = "A linear classifier" if classes else "Least squares"
        self.caption.setToolTip(
            tip(f"{method} on all of this layer, for {spaces.scored_rows:,} training samples: fitted {how}.")
        )
        notes = (
            [Entry(f"principal plane: {space.plane.share:.0%} of spread", key="none")]
            if space.plane and space.plane.share
            else []
        )
        if self.layer == 0 and (rows := rows_used(project, len(spaces.rows))):
            notes.append(Entry(rows, key="none"))
        if classes:
            self.legend.show_entries(theme, notes, () if class_tag(classes, 0) else classes)
        else:
            low, high = map(number, project.targets.value_range)
            name = project.targets.names[0]
            self.legend.show_entries(
                theme, [Entry(f"{name} {low}", theme.negative, "bar"), Entry(high, theme.positive, "bar"), *notes]
            )

    def _nearest(self, pointer: QPoint) -> int | None:
        if self._spaces is None or self._spaces.project.dataset is not self.workspace.project.dataset:
            return None
        return self.plot.nearest(self.points, pointer)

    def _select_at(self, pointer: QPoint) -> None:
        if self._spaces and (at := self._nearest(pointer)) is not None:
            self.workspace.selection.select_sample(int(self._spaces.rows[at]))

    def _describe(self, pointer: QPoint) -> str:
        if self._spaces is None or (at := self._nearest(pointer)) is None:
            return ", ".join(number(value) for value in self.plot.to_data(pointer).toTuple())
        row, project = self._spaces.rows[at], self._spaces.project
        classes, samples = project.dataset.classes, project.samples
        truth = classes[samples.labels[row]] if classes else number(samples.values[row, 0], 4)
        units = self._spaces.layers[self.layer].values.shape[1]
        return f"sample {row + 1:,}: {truth}\nat {', '.join(number(value) for value in self.points[at, :units])}"
