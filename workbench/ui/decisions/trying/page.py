"""The ways of giving an input that suit the data, beside the network's answer to it."""

from workbench.ui.decisions.trying.answer_card import AnswerCard
from workbench.ui.decisions.trying.drawing import Drawing
from workbench.ui.decisions.trying.file import FileTrial
from workbench.ui.decisions.trying.photo import PhotoTrial
from workbench.ui.decisions.trying.picking import Picking
from workbench.ui.decisions.trying.probing import Probing
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.decisions.trying.typing_in import TypingIn
from workbench.ui.files import Files
from workbench.ui.widgets.controls import row
from workbench.ui.widgets.pages import Pages
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class TryPage(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.trial = trial = Trial(workspace, self)
        self.drawing, self.picking = Drawing(workspace, trial), Picking(workspace, trial)
        self.probing, self.typing = Probing(workspace, trial), TypingIn(workspace, trial)
        self.photo, self.file = PhotoTrial(workspace, trial, files), FileTrial(workspace, trial, files)
        self._ways: dict[str, Way] = {
            "Draw": self.drawing,
            "Colour": self.picking,
            "Photo": self.photo,
            "Probe": self.probing,
            "Values": self.typing,
            "File": self.file,
        }
        self.offered: list[str] = []
        self.ways, self.answer = Pages(self._ways), AnswerCard(workspace, trial)
        self.ways.tabs.setAccessibleName("Ways of giving an input")
        self.show_way = self.ways.show_page
        layout = row(self.ways, self.answer)
        layout.setStretch(0, 62)
        layout.setStretch(1, 38)
        self.setLayout(layout)

    def refresh(self) -> None:
        samples = self.workspace.project.samples
        if not self.is_new("ways", samples):
            return
        before, self.offered = self.offered, [title for title, way in self._ways.items() if way.suits(samples)]
        if self.offered != before:
            current = self.ways.title
            for index, title in enumerate(self._ways):
                self.ways.tabs.setTabVisible(index, title in self.offered)
            # Go to the most fitting way, unless it was on offer when the user chose another.
            self.show_way(current if current in self.offered and self.offered[0] in before else self.offered[0])
