"""Every sample's outputs as a heat map, beside the closest calls and the worst errors."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from workbench.data.dataset import Indices
from workbench.project.wording import number
from workbench.ui.decisions.card import ScoredCard, SideBySide
from workbench.ui.decisions.sample_grid import DECIDED, HEAT, LEAD, SAMPLE, TITLES, TRUE, SampleGrid
from workbench.ui.decisions.scoring import Judged, Scoring
from workbench.ui.jobs import Newest
from workbench.ui.plots.legend import Entry
from workbench.ui.widgets.controls import Button, Choice, column, holding
from workbench.ui.workspace import Workspace


class OutputsPage(SideBySide):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        self.heat_map = OutputsCard(workspace, scoring)
        self.closest, self.worst = Extremes(workspace, scoring, worst=False), Extremes(workspace, scoring, worst=True)
        super().__init__({self.heat_map: 70, holding(column(self.closest, self.worst)): 30})


def _in_order(judged: Judged, by: int, *, reverse: bool) -> tuple[Judged, Indices]:
    answered, answers = judged.answered, judged.answered.answers
    places = np.arange(0, len(answered.rows), answers.step)
    keys: NDArray[Any]
    if by >= 0:
        keys = -answers.response.nets[:, by]  # net ranks outputs that are equal, too
    elif by == DECIDED:  # wrong, then undecided, then correct
        verdicts = judged.verdicts[places]
        outcomes = (verdicts < 0) + 2 * (verdicts == answered.labels[places])
        keys = outcomes * 2.0 * len(judged.classes) + np.abs(verdicts)
    else:
        keys = places if by == SAMPLE else {TRUE: answered.labels, LEAD: answers.leaders.leads}[by][places]
    return judged, places[np.argsort(-keys if reverse else keys, kind="stable")]


class OutputsCard(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        super().__init__(workspace, scoring)
        self._by = SAMPLE
        self.grid = SampleGrid("Every sample's outputs", scoring, outputs=True)
        self.grid.heading_pressed.connect(self._press_heading)
        self.sort = Choice("Sort by", self._sort_by, "quiet")
        self.sort.setMaximumWidth(130)
        self.reverse = Button("Reverse", "", self.refresh, "tool")
        self.reverse.setCheckable(True)
        self._orders = Newest(workspace.scoring, self._show, self)
        self.arrange(self.grid, (self.sort, self.reverse))
        self.set_title("Every sample's outputs")

    def _press_heading(self, by: int) -> None:
        self._sort_by(by, reverse=by == self._by and not self.reverse.isChecked())

    def _sort_by(self, by: object, *, reverse: bool = False) -> None:
        assert isinstance(by, int)
        self._by = by
        self.reverse.setChecked(reverse)
        self.refresh()

    def show_verdicts(self, judged: Judged) -> None:
        names, reverse = judged.answered.project.targets.names, self.reverse.isChecked()
        if (self.is_new("units", names) and self._by >= 0) or self._by >= len(names):  # as of an earlier layer
            self._by = SAMPLE
        if self.is_new("choice", names, self._by, reverse):
            options = [(f"By {title.lower()}", by) for by, title in TITLES.items()]
            self.sort.offer(options + [(f"By unit {name}", unit) for unit, name in enumerate(names)], self._by)
            self.grid.sorted_by = self._by
            self.grid.verticalScrollBar().setValue(0)
        if self.is_new("order", judged, self._by, reverse, self.workspace.theme):
            self._orders.request(partial(_in_order, judged, self._by, reverse=reverse))
        self.grid.follow_selection()

    def _show(self, found: tuple[Judged, Indices]) -> None:
        (judged, places), theme = found, self.workspace.theme
        self.grid.show_samples(judged, places, theme)
        targets = judged.answered.project.targets
        entries = [
            Entry(f"output {number(end)}", QColor(int(theme.sign_pixels(HEAT * end))).name(), "bar")
            for end in filter(None, (targets.low, targets.high))
        ]
        entries += [Entry("framed: the true class's unit", key="none")] * (targets.units > 1)
        if len(places) < (rows := len(judged.answered.rows)):
            entries.append(Entry(f"{len(places):,} of {rows:,} samples", key="none"))
        self.legend.show_entries(theme, entries)


class Extremes(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring, *, worst: bool) -> None:
        super().__init__(workspace, scoring)
        self.setMinimumSize(222, 110)
        self._worst = worst
        self.grid = SampleGrid("", scoring, "No sample is decided wrongly")
        self.arrange(self.grid)
        self.set_title("Worst errors" if worst else "Closest calls")

    def show_verdicts(self, judged: Judged) -> None:
        if self.is_new("list", judged, self.workspace.theme):
            order = judged.answered.answers.leaders.by_lead
            if self._worst:
                wrong = (judged.verdicts >= 0) & (judged.verdicts != judged.answered.labels)
                order = order[wrong[order]][::-1]
            self.grid.show_samples(judged, order, self.workspace.theme)
            meaning = "Wrong, by the largest lead" if self._worst else "The smallest lead first"
            self.legend.show_entries(self.workspace.theme, [Entry(meaning, key="none")])
        self.grid.follow_selection()
