"""For regression: samples' predictions against their true values, or their residuals."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint

from workbench.data.dataset import Floats, Indices, Part
from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import sample_rows
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES, number
from workbench.ui.plots.legend import DASHED, Entry
from workbench.ui.plots.marks import Look, round_up
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.workspace import Workspace


class Fit(NamedTuple):
    project: Project
    target: int
    rows: Indices
    predicted: Floats
    """In the target's own units."""

    @property
    def true(self) -> Floats:
        return self.project.samples.values[self.rows, self.target]


class FitPlot(Plot):
    def __init__(self, workspace: Workspace, *, residuals: bool = False) -> None:
        super().__init__(self._describe_sample)
        self._workspace, self._residuals = workspace, residuals
        self.fit: Fit | None = None
        self.points = np.zeros((0, 2))
        self._perfect, self._dots = self.add(Curve()), self.add(Dots())
        self.clicked.connect(self._select_at)

    def show_fit(self, fit: Fit) -> list[Entry]:
        """Gives the legend. Validation rows are hollow where they stand among others."""
        theme, name, true = self._workspace.theme, fit.project.targets.names[fit.target], fit.true
        margin = 0.1 * (np.ptp(true) or 1.0)
        ends = (true.min() - margin, true.max() + margin)
        if self._residuals:
            self.points = np.column_stack([fit.predicted, true - fit.predicted])
            reach = round_up(1.05 * min(float(np.abs(self.points[:, 1]).max()), 1e100))
            self.dress(theme, f"predicted {name}", "true − predicted")
            self.set_range(*ends, -reach, reach)
        else:
            self.points = np.column_stack([true, fit.predicted])
            self.dress(theme, f"true {name}", f"predicted {name}")
            self.set_range(*ends, *ends)
        self._perfect.dress(theme.muted, 1, DASHED)
        self._perfect.draw(ends, (0, 0) if self._residuals else ends)

        self.fit, parts = fit, fit.project.samples.parts[fit.rows]
        hollow = parts != parts.min()
        self._dots.draw(
            (self.points[~hollow], Look(6, theme.ink, opacity=0.6)),
            (self.points[hollow], Look(6, rim=theme.text)),
            (self.points[fit.rows == self._workspace.selection.sample], Look(18, rim=theme.ink, rim_width=2.5)),
        )
        self.read_out()
        return [
            Entry(PART_NAMES[Part(int(parts.min()))], theme.ink, "dot"),
            *[Entry(PART_NAMES[Part(int(parts.max()))], theme.text, "ring")] * bool(hollow.any()),
            Entry("perfect fit", theme.muted, "dashed"),
        ]

    def numbers(self) -> Rows:
        if (fit := self.fit) is None:
            return []
        name = fit.project.targets.names[fit.target]
        figures = {f"true {name}": fit.true, f"predicted {name}": fit.predicted, "residual": fit.true - fit.predicted}
        return sample_rows(fit.project.samples, fit.rows, figures.items(), targets=False)

    def _select_at(self, pointer: QPoint) -> None:
        fit, at = self.fit, self.nearest(self.points, pointer)
        if fit and at is not None and fit.project.samples is self._workspace.project.samples:
            self._workspace.selection.select_sample(int(fit.rows[at]))

    def _describe_sample(self, pointer: QPoint) -> str:
        if (fit := self.fit) is None or (at := self.nearest(self.points, pointer)) is None:
            return ""
        true, predicted = fit.true[at], fit.predicted[at]
        figures = {"true": true, "predicted": predicted, "residual": true - predicted}
        return "\n".join([f"sample {fit.rows[at] + 1:,}", *(f"{name} {number(x, 5)}" for name, x in figures.items())])
