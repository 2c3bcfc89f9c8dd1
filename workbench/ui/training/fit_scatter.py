"""For regression: each sample's prediction against its true value."""

from functools import partial

from workbench.data.dataset import Floats
from workbench.data.plane import plane_through
from workbench.project.project import Project
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.plots.fit import Fit, FitPlot
from workbench.ui.widgets.controls import Choice
from workbench.ui.workspace import Workspace


def _fit(project: Project, target: int) -> Fit:
    rows = plane_through(project.samples, None).rows
    predicted = project.targets.in_own_units(project.network.respond(project.samples.inputs, rows).outputs)
    return Fit(project, target, rows, predicted[:, target])


class FitScatter(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._target = 0
        self.target = Choice("Target to plot", self._choose_target, "quiet")
        self.plot = FitPlot(workspace)
        self._fits = Newest(workspace.drawing, self._show, self)
        self.arrange(self.plot, (self.target,))
        self.set_title("Predicted against true")

    @property
    def points(self) -> Floats:
        return self.plot.points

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

    def _show(self, fit: Fit) -> None:
        if fit.project.samples is self.workspace.project.samples:
            self.legend.show_entries(self.workspace.theme, self.plot.show_fit(fit))
