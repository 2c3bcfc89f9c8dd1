"""What the two tests share: running, stopping, and owning up when a result is out of date."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.learning.rivals import ByNetwork
from workbench.project.wording import PART_NAMES, count
from workbench.ui.plots.card import WAITING, Card
from workbench.ui.slices import Shares, Sliced
from workbench.ui.widgets.controls import Button, ShortLabel, holding, row
from workbench.ui.workspace import Workspace

QUICK = 1.5e10
"""Multiplications that take about a second. A test that needs no more runs by itself."""
_A_MOMENT = 0.3


def rows_used(samples: Samples, part: Part, used: int) -> str:
    rows = len(samples.rows(part))
    whole = count(rows, f"{PART_NAMES[part]} row")
    return whole if used == rows else f"a fixed sample of {used:,} of the {whole}"


_FRESH, _STALE = "Up to date.", "Out of date: the network has changed."
_FOLLOWING = "Following a little behind the training."
LEFT_TO_RUN = "Run adds nearest neighbour."
_BRIEFLY = {LEFT_TO_RUN: "Run adds more.", _STALE: "Out of date.", _FOLLOWING: "Following."}


class Measuring(Card):
    def __init__(self, workspace: Workspace, part: Callable[[], Part]) -> None:
        super().__init__(workspace)
        self.part = part
        self.run = Button("Run", "", self._run_or_cancel, "link")
        self.state, self.progress = ShortLabel("caption"), QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Testing")
        self._work = Sliced(workspace.scoring, self._arrive, self)
        self._work.changed.connect(self.refresh_soon)
        self._measured: object = None
        self._asked = False
        line = row(self.state, self.progress)
        line.setStretch(0, 2)
        line.setStretch(1, 1)
        self.state_line = holding(line)

    @property
    def setting(self) -> tuple[object, ...]:
        """A result for other data, rows or choices is not shown at all."""
        return self.workspace.project.samples, self.part()

    @property
    def by_network(self) -> ByNetwork:
        project = self.workspace.project
        return ByNetwork(project.network, project.targets, project.settings)

    def runs_unasked(self) -> bool:
        raise NotImplementedError

    def measure(self, *, asked: bool) -> Shares:
        raise NotImplementedError

    def show_result(self, result: object) -> None:
        """None clears it."""
        raise NotImplementedError

    def why_not(self) -> str:
        if len(self.workspace.project.samples.rows(self.part())) == 0:
            return f"There are no {PART_NAMES[self.part()]} rows."
        return "" if self.workspace.engine.ready else WAITING

    def what_is_left(self) -> str:
        """For Run to add to a result that is up to date."""
        return ""

    @property
    def _key(self) -> object:
        project = self.workspace.project
        return self.setting, project.network, project.settings.decision, project.settings.margin

    @property
    def is_stale(self) -> bool:
        return self._measured not in (None, self._key)

    def refresh(self) -> None:
        work, hindrance = self._work, self.why_not()
        if self.is_new("setting", *self.setting):
            work.forget()
            self._measured, self._asked = None, False
            self.show_result(None)
        if not (hindrance or self._asked) and self.runs_unasked():
            work.keep_up(self._key, lambda: self.measure(asked=False), training=self.workspace.runner.running)
        at_length = work.busy and (self._asked or (work.seconds > _A_MOMENT and not self.workspace.runner.running))
        self.run.setText("Cancel" if at_length else "Run")
        self.run.setAccessibleName(f"{self.run.text()}: {self.title.text()}")
        self.run.setVisible(not hindrance)
        self.progress.setVisible(at_length)
        self.progress.setValue(round(100 * work.share))
        state = hindrance or self._state(at_length)
        self.state.set_text(state, _BRIEFLY.get(state, ""))

    def _state(self, at_length: bool) -> str:
        if self.is_stale and not at_length and self.workspace.runner.running and self.runs_unasked():
            return _FOLLOWING
        if self._work.busy:
            return "Testing…"
        if self._measured is None:
            return "Press Run to test."
        if self.is_stale:
            return _STALE
        return self.what_is_left() or _FRESH

    def _run_or_cancel(self) -> None:
        cancelling = self.run.text() == "Cancel"
        self.refresh()  # in case the data has just changed
        self._asked = not (cancelling or self.why_not())
        if self._asked:
            self._work.start(self._key, self.measure(asked=True))
        else:
            self._work.cancel()
        self.refresh()

    def _arrive(self, result: object) -> None:
        self._measured, self._asked = self._work.key, False
        self.show_result(result)

    def hideEvent(self, _: object) -> None:
        if self._work.busy and not self._asked:
            self._work.forget()

    def add_below(self, *widgets: QWidget) -> None:
        if layout := self.layout():
            for widget in widgets:
                layout.addWidget(widget)
