"""An input, and the network's answer to it."""

from functools import partial

from workbench.ui.files import Files
from workbench.ui.jobs import Newest
from workbench.ui.plots.answer import Answer, answer_for
from workbench.ui.plots.answer_bars import AnswerBars
from workbench.ui.plots.card import Card
from workbench.ui.workspace import Workspace


class TryPage(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.bars = AnswerBars(in_full=True)
        self._answer = Newest(workspace.drawing, self._show, self)
        self.arrange(self.bars)
        self.set_title("The network's answer")

    def refresh(self) -> None:
        project, sample = self.workspace.project, self.workspace.selection.sample
        if self.workspace.engine.ready and self.is_new("answer", project, sample, self.workspace.theme):
            self._answer.request(partial(answer_for, project, sample))

    def _show(self, answer: Answer) -> None:
        self.bars.show_answer(answer, self.workspace.theme)
