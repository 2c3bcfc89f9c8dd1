"""The network's answer to the input that is being tried."""

from functools import partial

from workbench.project.project import Project
from workbench.ui.decisions.trying.adding import Adding
from workbench.ui.decisions.trying.given import Given
from workbench.ui.decisions.trying.trial import Trial
from workbench.ui.jobs import Newest
from workbench.ui.plots.answer import Answer, answer_for, answer_to
from workbench.ui.plots.answer_bars import AnswerBars
from workbench.ui.plots.card import WAITING, Card
from workbench.ui.widgets.controls import Button, column, divider, holding, label, tip
from workbench.ui.workspace import Workspace


def _answer(project: Project, given: Given) -> Answer:
    return answer_to(project, given.encoded) if given.sample is None else answer_for(project, given.sample)


class AnswerCard(Card):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace)
        self._trial = trial
        self.bars, self.note = AnswerBars(in_full=True), label(role="caption", wrap=True)
        self.adding = Adding(workspace, trial)
        self.use_sample = Button("Use the selected sample", "", trial.follow_selection, "quiet")
        self.use_sample.setToolTip(tip("Start again from the selected sample."))
        self._answers = Newest(workspace.drawing, self._show, self)
        trial.changed.connect(self.refresh_soon)
        self.arrange(self.bars, (self.use_sample,))
        if layout := self.layout():
            layout.addWidget(holding(column(self.note, divider(None, 1), self.adding, gap=7, margins=(0, 3, 0, 3))))

    def refresh(self) -> None:
        workspace, given = self.workspace, self._trial.given
        if self.is_new("given", given, workspace.selection.sample):
            self.set_title("Your input" if given.sample is None else f"Sample {given.sample + 1:,}, as selected")
            self.use_sample.setText(f"Use sample {workspace.selection.sample + 1:,}")
            self.use_sample.setVisible(given.sample is None)
        if self.is_new("note", given, workspace.engine.ready):
            self.note.setText(given.note if workspace.engine.ready else WAITING)
            self.note.setVisible(bool(self.note.text()))
        if workspace.engine.ready and self.is_new("answer", workspace.project, given, workspace.theme):
            self._answers.request(partial(_answer, workspace.project, given))

    def _show(self, answer: Answer) -> None:
        self.bars.show_answer(answer, self.workspace.theme)
        self.legend.show_entries(self.workspace.theme, self.bars.legend_entries)
