"""The network against nearest neighbour."""

from collections.abc import Callable
from typing import Any

from workbench.data.dataset import Part
from workbench.learning.comparison import Comparison, Figures, compare
from workbench.learning.rivals import ByNeighbour
from workbench.project.wording import number, percentage
from workbench.ui.decisions.testing.card import QUICK, Measuring, rows_used
from workbench.ui.decisions.testing.pairs import Pair, Pairs
from workbench.ui.slices import Shares
from workbench.ui.widgets.controls import label
from workbench.ui.workspace import Workspace

_TIMING_SLACK = 1.25
"""Times that differ by less than this could come out the other way round next time."""


def claim_sentence(network: Figures, neighbour: Figures) -> str:
    """Whether the network needs less memory and less time, as the lecture says."""
    memory, speed = neighbour.stored_numbers / network.stored_numbers, neighbour.seconds / network.seconds
    if 0.5 < memory < 2:
        more = network.stored_numbers - neighbour.stored_numbers
        stores = f"stores {abs(more):,} {'more' if more > 0 else 'fewer'}" if more else "stores as many"
        stores += " number" if abs(more) == 1 else " numbers"
    else:
        ratio = f"{number(100 / memory, 2)}%" if memory > 1 else f"{number(1 / memory, 2)} times"
        stores = f"stores {ratio} as many numbers"
    if 1 / _TIMING_SLACK < speed < _TIMING_SLACK:
        decides = "is about as fast"
    else:
        decides = f"is {number(speed, 2)} times as fast" if speed > 1 else f"takes {number(1 / speed, 2)} times as long"
    smaller, faster = memory > 1, speed >= _TIMING_SLACK
    holds = ("does not hold", "holds only in part", "holds")[smaller + faster]
    joined = f"{stores} and {decides}" if smaller == faster else f"{stores}, but {decides}"
    return f"The lecture's claim of less memory and more speed {holds} here: the network {joined}."


def _duration(seconds: float) -> str:
    size, unit = (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{number(seconds / size, 2)} {unit}"


class NeighbourCard(Measuring):
    def __init__(self, workspace: Workspace, part: Callable[[], Part]) -> None:
        super().__init__(workspace, part)
        self.comparison: Comparison | None = None
        self.pairs, self.claim, self.caption = Pairs(), label(wrap=True), label(role="caption", wrap=True)
        self.arrange(self.pairs, (self.run,), above=(self.state_line,))
        self.legend.hide()
        self.add_below(self.claim, self.caption)
        self.set_title("Against nearest neighbour", "Nearest neighbour")

    def runs_unasked(self) -> bool:
        """Not during training, which would disturb the timing."""
        samples = self.workspace.project.samples
        cost = len(samples.rows(self.part())) * (self.by_network.cost + ByNeighbour(samples).cost)
        return cost <= QUICK and not self.workspace.runner.running

    def measure(self, *, asked: bool) -> Shares:
        samples = self.workspace.project.samples
        return compare(samples, self.part(), self.by_network, ByNeighbour(samples))

    def show_result(self, result: Any) -> None:
        self.comparison = result

    def refresh(self) -> None:
        super().refresh()
        found, theme = self.comparison, self.workspace.theme
        if not self.is_new("figures", found, theme, self.is_stale):
            return
        self.claim.setText(claim_sentence(found.network, found.neighbour) if found else "")
        self.caption.setText(_method(found) if found else "")
        self.pairs.show_pairs(_pairs(found) if found else [], theme, stale=self.is_stale)


def _pairs(found: Comparison) -> list[Pair]:
    scores, sizes, times = zip(found.network, found.neighbour, strict=True)
    return [
        Pair("Accuracy", scores, percentage, 1.0) if found.samples.dataset.classes else Pair("RMSE", scores, number),
        Pair("Stored numbers", sizes, "{:,}".format),
        Pair("Time per decision", times, _duration),
    ]


def _method(found: Comparison) -> str:
    rows = rows_used(found.samples, found.part, found.rows)
    own = ", which both learn from, so only other rows make a fair test" * (found.part == Part.TRAIN)
    return f"On {rows}{own}. Timed here on one thread, {found.batch:,} at once."
