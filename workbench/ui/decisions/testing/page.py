"""Tests of the network on the chosen rows."""

from collections.abc import Callable

from workbench.data.dataset import Part
from workbench.ui.decisions.testing.neighbour import NeighbourCard
from workbench.ui.decisions.testing.noise import NoiseCard
from workbench.ui.widgets.controls import row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class TestsPage(View):
    def __init__(self, workspace: Workspace, part: Callable[[], Part]) -> None:
        super().__init__(workspace)
        self.noise, self.neighbour = NoiseCard(workspace, part), NeighbourCard(workspace, part)
        layout = row(self.noise, self.neighbour)
        layout.setStretch(0, 60)
        layout.setStretch(1, 40)
        self.setLayout(layout)

    def refresh(self) -> None:
        """The cards hear of every change but that of the chosen rows."""
        self.noise.refresh_soon()
        self.neighbour.refresh_soon()
