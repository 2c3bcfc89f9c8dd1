"""For regression: predicted against true, and the residuals."""

import math

from workbench.ui.decisions.card import ScoredCard, SideBySide
from workbench.ui.decisions.scoring import Scoring
from workbench.ui.plots.fit import Fit, FitPlot
from workbench.ui.plots.legend import Entry
from workbench.ui.widgets.controls import Choice
from workbench.ui.workspace import Workspace

_MOST_DOTS = 1000


class FitPage(SideBySide):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        self.fit, self.residuals = (FitCard(workspace, scoring, residuals=one) for one in (False, True))
        super().__init__({self.fit: 50, self.residuals: 50})


class FitCard(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring, *, residuals: bool) -> None:
        super().__init__(workspace, scoring)
        self._residuals = residuals
        self.plot = FitPlot(workspace, residuals=residuals)
        self.target = Choice("Target to plot", scoring.choose_target, "quiet")
        self.target.setMaximumWidth(130)
        self.arrange(self.plot, (self.target,))
        self.set_title("Residuals" if residuals else "Predicted against true")

    def refresh(self) -> None:
        fitted, target, theme = self.scoring.fitted, self.scoring.target, self.workspace.theme
        self.wait_unless(fitted)
        if fitted is None or not self.is_new("fit", fitted, target, theme, self.workspace.selection.sample):
            return
        names, rows = fitted.project.targets.names, fitted.project.samples.rows(fitted.part)
        self.target.offer([(name, index) for index, name in enumerate(names)], target)
        self.target.setVisible(len(names) > 1 and not self._residuals)
        some = slice(None, None, math.ceil(len(rows) / _MOST_DOTS))
        entries = self.plot.show_fit(Fit(fitted.project, target, rows[some], fitted.predicted[some, target]))
        if len(rows[some]) < len(rows):
            entries.append(Entry(f"{len(rows[some]):,} of {len(rows):,} samples", key="none"))
        self.legend.show_entries(theme, entries)
