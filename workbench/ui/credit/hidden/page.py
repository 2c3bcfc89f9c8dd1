"""The samples in each layer's space, and the table of hidden codes."""

import time

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea

from workbench.learning.rewinding import Progress
from workbench.project.project import Project
from workbench.project.wording import why_no_credit
from workbench.ui.credit.course.survey import Survey
from workbench.ui.credit.hidden.codes import Codes
from workbench.ui.credit.hidden.space_card import SpaceCard
from workbench.ui.credit.hidden.spaces import Spaces, work_out
from workbench.ui.widgets.controls import GAP, column, holding, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_NO_HIDDEN_LAYER = (
    "This network has no hidden layer, so its outputs must work on the inputs as they are. "
    "Add one with + in the diagram, and train with backprop to see it move the samples."
)
_SPACES_SHARE, _CARD_WIDTH = 63, 250
_TABLE_SECONDS = 2


class HiddenPage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.spaces: Spaces | None = None
        self.cards: list[SpaceCard] = []
        self.codes, self.notice = Codes(workspace), Notice("note")
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName("The samples in each layer's space")
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holding(self._grid))
        scroll.viewport().setObjectName("plain")
        body = row(scroll, self.codes)
        body.setStretch(0, _SPACES_SHARE)
        body.setStretch(1, 100 - _SPACES_SHARE)
        self.setLayout(column(self.notice, body))
        self._lay_out(1)
        self._survey = Survey(self, self._show, self._say)

    def refresh(self) -> None:
        workspace, project = self.workspace, self.workspace.project
        self.notice.say(why_no_credit(project) if project.settings.hidden else _NO_HIDDEN_LAYER)
        self.codes.setVisible(bool(project.settings.hidden))
        self._survey.ask(self._work_out, project, workspace.selection.sample, workspace.runner.running)
        if self.is_new("theme", workspace.theme) and self.spaces:
            self._show(self.spaces)

    def _work_out(self, project: Project, sample: int, hurried: bool, progress: Progress) -> Spaces:
        return work_out(project, sample, hurried, self.spaces, progress)

    def _say(self, text: str) -> None:
        hint = self.cards[0].plot.hint
        hint.setText(text)
        hint.setVisible(bool(text))

    def _show(self, spaces: Spaces) -> None:
        self.spaces = spaces
        self._lay_out(len(spaces.layers))
        for card in self.cards[: len(spaces.layers)]:
            card.show_space(spaces)
        # Painting the table costs more than all the rest.
        beat = time.monotonic() // _TABLE_SECONDS if self.workspace.runner.flat_out else spaces
        if self.is_new("table", beat, spaces.project.network.shape, spaces.project.targets, self.workspace.theme):
            self.codes.show_codes(spaces)

    def resizeEvent(self, _: QEvent) -> None:
        self._lay_out(len(self.spaces.layers) if self.spaces else 1)

    def _lay_out(self, wanted: int) -> None:
        """As square a grid as fits. The last card takes what is left of its row."""
        fitting = max(1, self.width() * _SPACES_SHARE // 100 // _CARD_WIDTH)
        across = min(fitting, 1 if wanted <= 2 else 2 if wanted <= 6 else 3)
        if not self.is_new("grid", wanted, across):
            return
        self.cards += [SpaceCard(self.workspace, layer) for layer in range(len(self.cards), wanted)]
        for index, card in enumerate(self.cards):
            self._grid.removeWidget(card)
            if index < wanted:
                down, along = divmod(index, across)
                self._grid.addWidget(card, down, along, 1, across - along if index == wanted - 1 else 1)
            card.setVisible(index < wanted)
        for along in range(self._grid.columnCount()):
            self._grid.setColumnStretch(along, int(along < across))
