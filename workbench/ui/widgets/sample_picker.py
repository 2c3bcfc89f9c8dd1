"""The selected sample's number, with buttons to the next and the one before."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QSpinBox

from workbench.ui.widgets.controls import Button, row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class SamplePicker(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setWrapping(True)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setProperty("role", "quiet")
        self.number.setAccessibleName("Selected sample")
        self.number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.number.valueChanged.connect(self._select)
        self.number.editingFinished.connect(self.number.clearFocus)
        before = Button("Previous sample", "left", self.number.stepDown, "small")
        after = Button("Next sample", "right", self.number.stepUp, "small")
        self.setLayout(row(before, self.number, after, gap=2))

    def _select(self, number_from_one: int) -> None:
        self.workspace.selection.select_sample(number_from_one - 1)

    def refresh(self) -> None:
        rows, sample = self.workspace.project.dataset.rows, self.workspace.selection.sample
        if self.is_new("sample", rows, sample):
            self.number.blockSignals(True)
            self.number.setMaximum(rows)
            self.number.setValue(sample + 1)
            self.number.blockSignals(False)
