"""The four views of a run."""

from PySide6.QtWidgets import QGridLayout

from workbench.ui.training.class_outputs import ClassOutputs
from workbench.ui.training.decision_map import DecisionMap
from workbench.ui.training.error_curve import ErrorCurve
from workbench.ui.training.fit_scatter import FitScatter
from workbench.ui.training.sample_bars import SampleBars
from workbench.ui.widgets.controls import GAP
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class TrainingTab(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.map, self.curve = DecisionMap(workspace), ErrorCurve(workspace)
        self.class_outputs, self.fit = ClassOutputs(workspace), FitScatter(workspace)
        self.sample = SampleBars(workspace)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        grid.addWidget(self.map, 0, 0)
        grid.addWidget(self.curve, 0, 1, 1, 2)
        grid.addWidget(self.class_outputs, 1, 0, 1, 2)
        grid.addWidget(self.fit, 1, 0, 1, 2)
        grid.addWidget(self.sample, 1, 2)
        for index, share in enumerate((52, 14, 34)):
            grid.setColumnStretch(index, share)
        grid.setRowStretch(0, 59)
        grid.setRowStretch(1, 41)
        self.refresh()

    def refresh(self) -> None:
        classified = bool(self.workspace.project.dataset.classes)
        self.class_outputs.setVisible(classified)
        self.fit.setVisible(not classified)
