"""The rule's page: where it leaves the plane undecided, and what any other margin would do."""

import numpy as np
from PySide6.QtCore import QPoint, Qt

from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.answers import Tally
from workbench.learning.decisions import judge_for
from workbench.project.wording import PART_NAMES, number, percentage
from workbench.ui.decisions.bar import tally_colours
from workbench.ui.decisions.card import ScoredCard, SideBySide
from workbench.ui.decisions.margin import STEPS, Margin
from workbench.ui.decisions.scoring import Judged, Scoring
from workbench.ui.plots.legend import DOTTED, Entry
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.plots.marks import Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.workspace import Workspace

_SOLID = Qt.PenStyle.SolidLine


class RulePage(SideBySide):
    def __init__(self, workspace: Workspace, scoring: Scoring, margin: Margin) -> None:
        self.map = DecisionMap(workspace, part=lambda: scoring.part)
        self.curve = MarginCurve(workspace, scoring, margin)
        super().__init__({self.map: 55, self.curve: 45})
        scoring.changed.connect(self.map.refresh_soon)


class MarginCurve(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring, margin: Margin) -> None:
        super().__init__(workspace, scoring)
        self._margin = margin
        self.margins, self.tallies = np.zeros(0), np.zeros((0, 3), np.int64)
        self.plot = Plot(self._describe)
        self.plot.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.plot.clicked.connect(self._grab)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(self._let_go)
        self.curves = [self.plot.add(Curve()) for _ in Tally._fields]
        self.line, self._dots = self.plot.add(Curve()), self.plot.add(Dots())
        self.arrange(self.plot)
        self.set_title("Verdicts against the margin")

    def show_verdicts(self, judged: Judged) -> None:
        theme, answered, settings, reach = self.workspace.theme, judged.answered, judged.settings, self._margin.reach
        colours, rows = tally_colours(theme), len(answered.rows)
        if self.is_new("curves", answered, reach, theme):
            self.margins = np.array([Margin.at_step(step, reach) for step in range(STEPS + 1)])
            self.tallies = answered.answers.leaders.against_margin(answered.labels, settings, self.margins)
            compared = "net" if judge_for(settings).by_net else "output"
            self.plot.dress(theme, f"margin, in {compared}", f"% of {PART_NAMES[answered.part]} rows")
            self.plot.set_range(-0.02 * reach, 1.02 * reach, -3, 103)
            for curve, counts, colour in zip(self.curves, self.tallies.T, colours, strict=True):
                curve.dress(colour)
                curve.draw(self.margins, 100 * counts / rows)
        if self.is_new("line", judged, theme):
            in_use, at = settings.decision == "margin", min(settings.margin, 2 * reach)
            self.line.dress(theme.ink, 2 if in_use else 1, _SOLID if in_use else DOTTED)
            self.line.draw([at, at], [-3, 103])
            marks = [
                (np.array([[at, 100 * amount / rows]]), Look(9, colour, theme.surface))
                for amount, colour in zip(judged.tally, colours, strict=True)
            ]
            self._dots.draw(*marks * in_use)
            entries = [Entry(name, colour) for name, colour in zip(Tally._fields, colours, strict=True)]
            line = (
                Entry("margin: drag it", theme.ink, "tick", on_paper="margin")
                if in_use
                else Entry("margin, not in use", theme.ink, "dotted")
            )
            self.legend.show_entries(theme, [*entries, line])
            self.plot.read_out()

    def numbers(self) -> Rows:
        return rows_of([("margin", self.margins), *zip(Tally._fields, self.tallies.T, strict=True)])

    def _step_at(self, pointer: QPoint) -> int:
        return int(np.abs(self.margins - self.plot.to_data(pointer).x()).argmin())

    def _grab(self, pointer: QPoint) -> None:
        self._margin.grab()
        self._drag(pointer)

    def _drag(self, pointer: QPoint) -> None:
        if len(self.margins):
            self._margin.set(float(self.margins[self._step_at(pointer)]))

    def _let_go(self) -> None:
        self._margin.let_go()

    def _describe(self, pointer: QPoint) -> str:
        if not len(self.margins):
            return ""
        step = self._step_at(pointer)
        tally = zip(Tally._fields, self.tallies[step], strict=True)
        lines = [f"{name} {amount:,} ({percentage(amount / self.tallies[step].sum())})" for name, amount in tally]
        return "\n".join([f"margin {number(self.margins[step])}", *lines])
