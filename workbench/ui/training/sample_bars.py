"""The selected sample's outputs, and the verdict on it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QSpinBox

from workbench.data.dataset import Part
from workbench.project.wording import PART_NAMES
from workbench.ui.jobs import Newest
from workbench.ui.plots.answer import Answer, answer_for
from workbench.ui.plots.answer_bars import AnswerBars
from workbench.ui.plots.card import Card
from workbench.ui.widgets.controls import Button
from workbench.ui.workspace import Workspace


class SampleBars(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setProperty("role", "quiet")
        self.number.setAccessibleName("Selected sample")
        self.number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.number.setWrapping(True)
        self.number.valueChanged.connect(self._select)
        before = Button("Previous sample", "left", self.number.stepDown, "small")
        after = Button("Next sample", "right", self.number.stepUp, "small")
        self.bars = AnswerBars()
        self._answer = Newest(workspace.drawing, self._show, self)
        self.arrange(self.bars, (before, self.number, after))

    def _select(self, number_from_one: int) -> None:
        self.workspace.selection.select_sample(number_from_one - 1)

    def refresh(self) -> None:
        workspace = self.workspace
        project, sample = workspace.project, workspace.selection.sample
        if self.is_new("sample", project.samples, sample):
            self.number.blockSignals(True)
            self.number.setMaximum(project.dataset.rows)
            self.number.setValue(sample + 1)
            self.number.blockSignals(False)
            name = f"Sample {sample + 1:,}"
            self.set_title(f"{name} · {PART_NAMES[Part(project.samples.parts[sample])]}", name)
        if workspace.engine.ready and self.is_new("answer", project, sample, workspace.theme):
            self._answer.request(partial(answer_for, project, sample))

    def _show(self, answer: Answer) -> None:
        self.bars.show_answer(answer, self.workspace.theme)
        self.legend.show_entries(self.workspace.theme, self.bars.legend_entries)
