"""The four views of a run."""

from workbench.ui.plots.card import Cards
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.training.class_outputs import ClassOutputs
from workbench.ui.training.error_curve import ErrorCurve
from workbench.ui.training.fit_scatter import FitScatter
from workbench.ui.training.sample_bars import SampleBars
from workbench.ui.workspace import Workspace


class TrainingTab(Cards):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(column_shares=(52, 14, 34))
        self._workspace = workspace
        self.map, self.curve = DecisionMap(workspace), ErrorCurve(workspace)
        self.class_outputs, self.fit = ClassOutputs(workspace), FitScatter(workspace)
        self.sample = SampleBars(workspace)
        self.grid.addWidget(self.map, 0, 0)
        self.grid.addWidget(self.curve, 0, 1, 1, 2)
        self.grid.addWidget(self.class_outputs, 1, 0, 1, 2)
        self.grid.addWidget(self.fit, 1, 0, 1, 2)
        self.grid.addWidget(self.sample, 1, 2)
        workspace.document.edited.connect(self._suit_the_task)
        self._suit_the_task()

    def _suit_the_task(self) -> None:
        classified = bool(self._workspace.project.dataset.classes)
        self.class_outputs.setVisible(classified)
        self.fit.setVisible(not classified)
