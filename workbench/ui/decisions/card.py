"""What the tab's pages are made of."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.decisions.scoring import Judged, Scoring
from workbench.ui.plots.card import Card
from workbench.ui.plots.marks import CENTRE
from workbench.ui.widgets.controls import label, row
from workbench.ui.workspace import Workspace


class SideBySide(QWidget):
    def __init__(self, shares: Mapping[QWidget, int]) -> None:
        super().__init__()
        self._row = row(*shares)
        self.setLayout(self._row)
        self.share_out(shares)

    def share_out(self, shares: Mapping[QWidget, int]) -> None:
        for card, share in shares.items():
            self._row.setStretchFactor(card, share)


class ScoredCard(Card):
    """It is covered until there are answers for the data that is open."""

    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        super().__init__(workspace)
        self.scoring = scoring
        self.cover = label("Working out the network's answers…", "caption")
        self.cover.setObjectName("cover")
        self.cover.setAlignment(CENTRE)
        self.cover.setParent(self)
        scoring.changed.connect(self.refresh_soon)

    def show_verdicts(self, judged: Judged) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.wait_unless(self.scoring.judged)
        if self.scoring.judged:
            self.show_verdicts(self.scoring.judged)

    def wait_unless(self, ready: object) -> None:
        self.cover.setVisible(not ready)
        if not ready:
            self.cover.raise_()

    def resizeEvent(self, _: QEvent) -> None:
        self.cover.setGeometry(self.rect().adjusted(5, 5, -5, -5))
