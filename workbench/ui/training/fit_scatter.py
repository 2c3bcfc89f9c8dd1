"""For regression: each sample's prediction against its true value."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.plane import plane_through
from workbench.project.project import Project
from workbench.project.wording import number
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import DASHED, Entry
from workbench.ui.plots.marks import Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.widgets.controls import Choice
from workbench.ui.workspace import Workspace


def _fit(project: Project, target: int) -> tuple[Project, int, Indices, Floats]:
    rows = plane_through(project.samples, None).rows
    predicted = project.targets.in_own_units(project.network.respond(project.samples.inputs, rows).outputs)
    return (
        project,
        target,
        rows,
        np.column_stack([project.samples.values[rows, target], predicted[:, target]]),
    )


class FitScatter(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._target = 0
        self._rows, self.points = np.zeros(0, np.int64), np.zeros((0, 2))
        self.target = Choice("Target to plot", self._choose_target, "quiet")
        self.plot = Plot(self._describe)
        self.plot.clicked.connect(self._select_at)
        self._diagonal = self.plot.add(Curve())
        self._dots = self.plot.add(Dots())
        self._fits = Newest(workspace.drawing, self._show, self)
        self.arrange(self.plot, (self.target,))
        self.set_title("Predicted against true")

    def _choose_target(self, target: object) -> None:
        self._target = target if isinstance(target, int) else 0
        self.refresh()

    def refresh(self) -> None:
        workspace, project = self.workspace, self.workspace.project
        if project.dataset.classes:
            return
        names = project.targets.names
        self._target = min(self._target, len(names) - 1)
        self.target.offer([(name, index) for index, name in enumerate(names)], self._target)
        self.target.setVisible(len(names) > 1)
        if workspace.engine.ready and self.is_new(
            "fit", project, self._target, workspace.theme, workspace.selection.sample
        ):
            self._fits.request(partial(_fit, project, self._target), sparingly=workspace.runner.flat_out)

    def _show(self, fit: tuple[Project, int, Indices, Floats]) -> None:
        project, target, rows, points = fit
        if project.samples is not self.workspace.project.samples:
            return
        self._rows, self.points = rows, points
        theme, name = self.workspace.theme, project.targets.names[target]
        held_out = project.samples.parts[rows] == Part.VALIDATION
        low, high = points[:, 0].min(), points[:, 0].max()
        margin = 0.1 * ((high - low) or 1.0)
        low, high = low - margin, high + margin
        if self.is_new("look", theme, project.samples, target):
            self.plot.dress(theme, f"true {name}", f"predicted {name}")
            self.plot.set_range(low, high, low, high)
            self._diagonal.dress(theme.muted, 1, DASHED)
            self._diagonal.draw([low, high], [low, high])
            validation = [Entry("validation", theme.text, "ring")] if held_out.any() else []
            entries = [
                Entry("training", theme.ink, "dot"),
                *validation,
                Entry("perfect fit", theme.muted, "dashed"),
            ]
            self.legend.show_entries(theme, entries)
        self._dots.draw(
            (points[~held_out], Look(6, theme.ink, opacity=0.6)),
            (points[held_out], Look(6, rim=theme.text)),
            (points[rows == self.workspace.selection.sample], Look(18, rim=theme.ink, rim_width=2.5)),
        )

    def _select_at(self, pointer: QPoint) -> None:
        at = self.plot.nearest(self.points, pointer)
        if at is not None:
            self.workspace.selection.select_sample(int(self._rows[at]))

    def _describe(self, pointer: QPoint) -> str:
        if (at := self.plot.nearest(self.points, pointer)) is None:
            return ""
        true, predicted = (number(value, 5) for value in self.points[at])
        return f"sample {self._rows[at] + 1:,}\ntrue {true}\npredicted {predicted}"
