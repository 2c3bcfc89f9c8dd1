"""The noise test."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from workbench.data.dataset import Part
from workbench.learning.noise import Kind, NoiseCurve, NoiseTest, kinds_for, noise_curve
from workbench.learning.rivals import ByNeighbour, Rival
from workbench.ui.decisions.testing.card import LEFT_TO_RUN, QUICK, Measuring, rows_used
from workbench.ui.decisions.testing.noise_plot import NoisePlot
from workbench.ui.slices import Shares
from workbench.ui.widgets.controls import Choice, label
from workbench.ui.workspace import Workspace

_KINDS = {"flips": "Flipped pixels", "noise": "Added noise", "swaps": "Changed categories"}
_REPEATS = [(f"{count} repeats", count) for count in (3, 10, 30)]


def _curves(test: NoiseTest, rivals: list[Rival]) -> Generator[float, None, list[NoiseCurve]]:
    costs, curves = [test.cost(one) for one in rivals], []
    for index, rival in enumerate(rivals):
        steps = noise_curve(test, rival)
        try:
            while True:
                yield (sum(costs[:index]) + next(steps) * costs[index]) / sum(costs)
        except StopIteration as finished:
            curves.append(finished.value)
    return curves


class NoiseCard(Measuring):
    def __init__(self, workspace: Workspace, part: Callable[[], Part]) -> None:
        super().__init__(workspace, part)
        self._chosen: dict[str, Any] = {"kind": None, "repeats": 10}
        self._kinds: list[Kind] = []
        self._test: NoiseTest | None = None
        self.kind = Choice("Kind of damage", partial(self._choose, "kind"), "quiet")
        self.repeats = Choice("Repeats", partial(self._choose, "repeats"), "quiet")
        self.repeats.offer(_REPEATS, self._chosen["repeats"])
        self.curve: NoiseCurve | None = None
        self.neighbour_curve: NoiseCurve | None = None
        """It does not depend on the network, so it is worked out only once."""
        self.plot, self.caption = NoisePlot(), label(role="caption", wrap=True)
        self.plot.hint.setText("The curve appears after a run.")
        self.arrange(self.plot, (self.run,), above=(self.state_line,))
        if layout := self.state_line.layout():
            layout.addWidget(self.kind)
            layout.addWidget(self.repeats)
        self.add_below(self.caption)
        self.set_title("Noise test")

    def _choose(self, name: str, value: object) -> None:
        self._chosen[name] = value
        self.refresh_soon()

    @property
    def test(self) -> NoiseTest:
        """The same object until it differs, as it remembers its rows."""
        project = self.workspace.project
        if self.is_new("kinds", project.samples):
            self._kinds = kinds_for(project.samples)
        kind = self._chosen["kind"] if self._chosen["kind"] in self._kinds else self._kinds[0]
        test = NoiseTest(project.samples, self.part(), kind, self._chosen["repeats"])
        if self._test is None or self._test != test:
            self._test = test
        return self._test

    @property
    def setting(self) -> tuple[object, ...]:
        return (self.test,)

    def runs_unasked(self) -> bool:
        return self.test.cost(self.by_network) <= QUICK

    def measure(self, *, asked: bool) -> Shares:
        test, neighbour = self.test, ByNeighbour(self.test.samples)
        both = self.neighbour_curve is None and (asked or test.cost(neighbour) <= QUICK)
        return _curves(test, [self.by_network, *[neighbour] * both])

    def what_is_left(self) -> str:
        return LEFT_TO_RUN * (self.neighbour_curve is None)

    def show_result(self, result: Any) -> None:
        self.curve = result and result[0]
        if not result or len(result) > 1:
            self.neighbour_curve = result and result[1]

    def refresh(self) -> None:
        super().refresh()
        test, theme, faded = self.test, self.workspace.theme, self.is_stale and not self.runs_unasked()
        if not self.is_new("plot", test, self.curve, self.neighbour_curve, theme, faded):
            return
        self.plot.hint.setVisible(not self.curve)
        self.kind.offer([(_KINDS[kind], kind) for kind in self._kinds], test.kind)
        self.legend.show_entries(theme, self.plot.show_curves(test, self.curve, self.neighbour_curve, theme, faded))
        rows = rows_used(test.samples, test.part, len(test.rows))
        notes = [f"On {rows}. Bars are ±1 standard deviation over the repeats."]
        if "swaps" in self._kinds and len(self._kinds) > 1:
            notes.append(
                "Categories are left as they are." if test.kind == "noise" else "Numbers are left as they are."
            )
        if test.part == Part.TRAIN and self.neighbour_curve:
            notes.append("The undamaged rows are what both learn from.")
        self.caption.setText(" ".join(notes) * bool(len(test.rows)))
