"""The rule and its margin, as the bar and the plot both change them."""

from functools import partial
from typing import Any

from workbench.learning.decisions import judge_for
from workbench.project import edits
from workbench.ui.decisions.scoring import Scoring
from workbench.ui.plots.marks import round_up
from workbench.ui.workspace import Refused, Workspace

STEPS = 100
_LONGEST = 1e12


class Margin:
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        self._workspace, self._scoring = workspace, scoring
        self._drag: object = None
        self._held_reach = 1.0

    @property
    def reach(self) -> float:
        """The far end of the scale. It stands still during a drag."""
        if self._drag:
            return self._held_reach
        project, judged = self._workspace.project, self._scoring.judged
        reach = project.targets.high - project.targets.low
        if judged and judge_for(judged.settings).by_net:  # nets have no range of their own
            leaders = judged.answered.answers.leaders
            reach = float(leaders.leads[leaders.by_lead[len(leaders.leads) * 19 // 20]])
        return round_up(min(max(reach, project.settings.margin), _LONGEST))

    def choose_rule(self, decision: str) -> None:
        self._change("Change decision", decision=decision)

    def set(self, margin: float | str, refused: Refused | None = None) -> None:
        self._change("Change margin", refused, decision="margin", margin=margin)

    def move_to(self, step: int) -> None:
        self.set(self.at_step(min(max(step, 0), STEPS), self.reach))

    @staticmethod
    def at_step(step: int, reach: float) -> float:
        """As it would be typed."""
        return float(f"{step * reach / STEPS:.6g}")

    def grab(self) -> None:
        """What follows, until `let_go`, is one step to undo."""
        self._held_reach, self._drag = self.reach, object()

    def let_go(self) -> None:
        self._drag = None
        self._scoring.changed.emit()

    def _change(self, name: str, refused: Refused | None = None, **changes: Any) -> None:
        self._workspace.runner.catch_up()  # or each move would drop what was learnt since the last frame
        self._workspace.edit(name, partial(edits.change, **changes), refused, self._drag)
