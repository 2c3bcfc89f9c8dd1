"""The views for building a network by hand."""

from workbench.ui.design.inspector import Inspector
from workbench.ui.design.matrix import Matrix
from workbench.ui.design.truth_table import TruthTable
from workbench.ui.plots.card import Cards
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.workspace import Workspace


class DesignTab(Cards):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(column_shares=(48, 9, 43))
        self.map, self.inspector = DecisionMap(workspace, designing=True), Inspector(workspace)
        self.truth_table, self.matrix = TruthTable(workspace), Matrix(workspace)
        self.inspector.setMinimumHeight(300)
        self.grid.addWidget(self.map, 0, 0)
        self.grid.addWidget(self.inspector, 0, 1, 1, 2)
        self.grid.addWidget(self.truth_table, 1, 0, 1, 2)
        self.grid.addWidget(self.matrix, 1, 2)

    def resizeEvent(self, _: object) -> None:
        """The truth table is whole at the cost of the weights."""
        shared = 9 if self.width() > 760 else 16
        self.grid.setColumnStretch(1, shared)
        self.grid.setColumnStretch(2, 52 - shared)
