"""Tests of the network on the chosen rows."""

from collections.abc import Callable

from workbench.data.dataset import Part
from workbench.project.wording import PART_NAMES, count
from workbench.ui.plots.card import Card
from workbench.ui.widgets.controls import label
from workbench.ui.workspace import Workspace


class TestsPage(Card):
    def __init__(self, workspace: Workspace, part: Callable[[], Part]) -> None:
        super().__init__(workspace)
        self._part = part
        self.arrange(label())

    def refresh(self) -> None:
        rows = self.workspace.project.samples.rows(self._part())
        self.set_title(count(len(rows), f"{PART_NAMES[self._part()]} row"))
