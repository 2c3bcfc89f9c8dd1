"""Each class's unit on its own."""

from functools import partial

import numpy as np

from workbench.learning.network import Unit
from workbench.learning.settings import GRADIENT_RULES
from workbench.learning.units_alone import class_of
from workbench.project.project import Project
from workbench.project.wording import count
from workbench.ui.decisions.card import ScoredCard, SideBySide
from workbench.ui.decisions.histograms import Histograms, Spread, spread_of
from workbench.ui.decisions.scoring import Judged, Scoring
from workbench.ui.jobs import Newest
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.widgets.controls import Choice, label
from workbench.ui.workspace import Workspace

_MOST_UNITS = 30


def _chosen_unit(workspace: Workspace) -> Unit:
    """The selected output unit, or else the first."""
    last, unit = workspace.project.network.shape.layers[-1], workspace.selection.unit
    return unit if unit and unit.layer == last else Unit(last, 0)


class UnitsPage(SideBySide):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        self.card = UnitsCard(workspace, scoring)
        self.map = DecisionMap(workspace, part=lambda: scoring.part, alone=partial(_chosen_unit, workspace))
        super().__init__({self.card: 56, self.map: 44})
        scoring.changed.connect(self.map.refresh_soon)


class UnitsCard(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        super().__init__(workspace, scoring)
        self._spread: Spread | None = None
        self.histograms = Histograms()
        self.histograms.picked.connect(self._choose)
        self.unit = Choice("Output unit", self._choose, "quiet")
        self.unit.setMaximumWidth(130)
        self.caption = label(role="caption", wrap=True)
        self.summary = label(role="small", wrap=True)
        self._spreads = Newest(workspace.scoring, self._take, self)
        self.arrange(self.histograms, (self.unit,), above=(self.caption, self.summary))

    def _choose(self, unit: object) -> None:
        project = self.workspace.project
        if (
            isinstance(unit, int)
            and self._spread
            and self._spread.answered.project.targets.names == project.targets.names
        ):
            self.workspace.selection.select_unit(Unit(project.network.shape.layers[-1], unit))

    def show_verdicts(self, judged: Judged) -> None:
        if self.is_new("answers", judged.answered):
            self._spreads.request(partial(spread_of, judged.answered), sparingly=self.workspace.runner.flat_out)
        self._draw()

    def _take(self, spread: Spread) -> None:
        self._spread = spread
        self._draw()

    def _draw(self) -> None:
        spread, theme, chosen = self._spread, self.workspace.theme, _chosen_unit(self.workspace).number
        if spread is None or not self.is_new("units", spread, theme, chosen):
            return
        project, totals = spread.answered.project, spread.missed + spread.false_alarms
        names, chosen = project.targets.names, min(chosen, len(totals) - 1)
        worst = np.argsort(-totals, kind="stable")
        shown = sorted([chosen, *worst[worst != chosen][: _MOST_UNITS - 1].tolist()])
        self.histograms.show_units(spread, shown, chosen, theme)
        self.unit.offer([(f"Unit {name}", unit) for unit, name in enumerate(names)], chosen)
        self.unit.setVisible(len(names) > 1)
        self.set_title("Each unit on its own" if len(shown) == len(names) else f"The weakest of {len(names):,} units")
        self.caption.setText(_how_they_learn(project))
        own, others = spread.counts[chosen].sum(axis=1).tolist()
        self.summary.setText(
            f"Unit {names[chosen]} misses {spread.missed[chosen]:,} of its {count(own, 'row')}, "
            f"and fires for {spread.false_alarms[chosen]:,} of {count(others, 'other')}."
        )
        entries = [
            Entry("its own class", theme.class_colour(class_of(chosen, len(names))), "bar"),
            Entry("all others", theme.muted, "bar"),
            Entry("firing level", theme.text, "dotted"),
            Entry("mistakes", theme.bad_ground, "bar"),
        ]
        if own + others < (rows := len(spread.answered.rows)):
            entries.append(Entry(f"{own + others:,} of {rows:,} samples", key="none"))
        self.legend.show_entries(theme, entries)


def _how_they_learn(project: Project) -> str:
    if project.targets.units == 1:
        return "The two classes share one unit, which should fire for the second."
    if project.settings.output_activation == "softmax":
        return "Softmax units share out a total of 1, so none of them learns alone."
    if project.settings.hidden and project.settings.rule in GRADIENT_RULES:
        return "The units share the hidden layers, so what one learns moves the others."
    return "Each unit learns alone: only its own errors move its weights."
