"""One learning step, a phase at a time. Looking changes nothing; Apply makes the step."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLayout, QListWidget

from workbench.learning.trace import Trace, upcoming_order
from workbench.project.project import Project
from workbench.project.time_travel import stepped
from workbench.project.working.flow import Flow, flow_of
from workbench.project.working.notation import Part, Phase, Step
from workbench.project.working.phases import phase_of, steps_for, title_of
from workbench.project.working.values import Room
from workbench.ui.credit.tracing import Tracing
from workbench.ui.credit.working import Working
from workbench.ui.plots.card import WAITING
from workbench.ui.widgets.controls import STRETCH, Button, ShortLabel, column, label, row, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_PLAY_MS = 2200


class StepPage(Tracing):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.step = Step("inputs")
        self.phase: Phase | None = None
        self.phases = QListWidget()
        self.phases.setObjectName("phases")
        self.phases.setAccessibleName("Phases of the step")
        self.phases.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.phases.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.phases.currentRowChanged.connect(self._choose)
        self.back = Button("Back (Left, or Page Up)", "left", partial(self.go, -1), "small")
        self.on = Button("On (Right, or Page Down)", "right", partial(self.go, 1), "small")
        self.play = Button("Play", "play", self._toggle_play, "quiet")
        self.apply = Button("Apply", clicked=self._apply, role="action")
        self.apply.setToolTip(tip("Make this step, and select the sample whose turn is next."))
        for keys, by in (("Left", -1), ("Right", 1)):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self.go, by))
        self._player = QTimer(self, interval=_PLAY_MS)
        self._player.timeout.connect(self._play_on)

        self.title, self.explanation = ShortLabel("figure"), label(WAITING, wrap=True)
        self.left_out, self.refusal = ShortLabel("caption"), Notice("error", closable=True)
        workspace.document.edited.connect(self.refusal.clear)
        self.working = Working(workspace)
        side = _card(
            column(
                row(self.back, self.on, STRETCH, self.play, gap=2), self.phases, self.apply, gap=6, margins=(8, 8, 8, 8)
            )
        )
        self.apply.setFixedWidth(152)
        side.setFixedWidth(170)
        main = column(self.title, self.explanation, self.refusal, self.working, self.left_out, margins=(14, 10, 10, 8))
        main.setStretchFactor(self.working, 1)
        sheet = _card(main)
        sheet.setAccessibleName("The step's working")
        self.setLayout(row(side, sheet))

    @property
    def _steps(self) -> list[Step]:
        return steps_for(self.workspace.project.settings)

    def refresh(self) -> None:
        settings, selection, steps = self.workspace.project.settings, self.workspace.selection, self._steps
        self.step = self.step if self.step in steps else steps[0]
        self.phases.blockSignals(True)
        if self.is_new("steps", titles := [title_of(settings, step) for step in steps]):
            self.phases.clear()
            self.phases.addItems(titles)
        self.phases.setCurrentRow(steps.index(self.step))
        self.phases.blockSignals(False)
        focus = selection.weight or selection.unit
        self.ask(partial(_write, self.step, focus), self.step, focus, selection.decimals, self.workspace.theme)

    def show_work(self, phase: Phase) -> None:
        if self.phase is None or self.phase.step != phase.step:
            self.working.verticalScrollBar().setValue(0)
        self.phase = phase
        self._say(phase.title, phase.explanation, phase.left_out)
        self.working.show_working(phase.formulas, phase.lines, self.workspace.selection.decimals)

    def show_why_not(self, reason: str) -> None:
        self.phase = None
        self._say("No step", f"{reason} Select another sample.", "")
        self.working.show_working((), (), 0)

    def _say(self, title: str, explanation: str, left_out: str) -> None:
        self.title.set_text(title)
        self.explanation.setText(explanation)
        self.left_out.set_text(left_out)
        self.left_out.setVisible(bool(left_out))

    def go(self, by: int) -> bool:
        """Says whether there was a phase to go to."""
        before = self.step
        self._choose(self._steps.index(self.step) + by if self.step in self._steps else 0)
        return self.step != before

    def _choose(self, index: int) -> None:
        self._set_playing(False)
        if 0 <= index < len(self._steps):
            self.step = self._steps[index]
            self.refresh()

    def _toggle_play(self) -> None:
        playing = not self._player.isActive()
        if playing:
            self.go(1 if self.step.kind != "after" else 1 - len(self._steps))
        self._set_playing(playing)

    def _play_on(self) -> None:
        self.go(1)
        self._set_playing(self.step.kind != "after")

    def _set_playing(self, playing: bool) -> None:
        self._player.start() if playing else self._player.stop()
        self.play.setText("Pause" if playing else "Play")
        self.play.set_picture("pause" if playing else "play")

    def hideEvent(self, event: object) -> None:
        self._set_playing(False)
        super().hideEvent(event)

    def _apply(self) -> None:
        workspace = self.workspace
        workspace.runner.pause()
        project, sample = workspace.project, workspace.selection.sample

        def work() -> tuple[Project, int]:
            after = stepped(project, sample)
            order, _, done = upcoming_order(after.targets, after.settings, after.run or after.start)
            return after, int(order[done])

        def done(outcome: tuple[Project, int]) -> None:
            if workspace.project is project:
                workspace.edit("Apply a step", lambda _: outcome[0])
                workspace.selection.select_sample(outcome[1])
                workspace.say(_news(project, outcome[0], sample, outcome[1]), undoable=True)
                self._choose(0)

        if workspace.engine.ready:
            workspace.work_slowly("Apply a step", work, done, self.refusal.say)


def _news(before: Project, after: Project, sample: int, following: int) -> str:
    out_of_turn = ", out of its turn, which counts as an edit to the weights" * bool(
        after.run and not after.run.timeline.exact
    )
    branched = " The run has branched here." * bool(before.run and before.run.ahead)
    return f"Learnt from sample {sample + 1:,}{out_of_turn}.{branched} Sample {following + 1:,} is next."


def _write(step: Step, focus: Part, _: Project, trace: Trace) -> tuple[Phase, Flow]:
    return phase_of(trace, step, Room(focus=focus)), flow_of(trace, step)


def _card(layout: QLayout) -> QFrame:
    card = QFrame()
    card.setObjectName("card")
    card.setLayout(layout)
    return card
