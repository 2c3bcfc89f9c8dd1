"""A slider along the run, which takes every view back to an epoch."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QSpinBox

from workbench.learning.settings import LAST_EPOCH
from workbench.ui.widgets.controls import JumpingSlider, ShortLabel, label, row, tip
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class EpochBar(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.slider, self.number = JumpingSlider("Rewind to an epoch"), QSpinBox()
        self.number.setKeyboardTracking(False)
        self.slider.setToolTip(tip("Every view goes back to that epoch. Train goes on from there, as a branch."))
        self.number.setAccessibleName("Epoch to rewind to")
        self.number.setProperty("role", "quiet")
        self.number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.number.setFixedWidth(70)
        self.end = ShortLabel("caption")
        self.end.setFixedWidth(76)
        self.slider.valueChanged.connect(self._go_to)
        self.slider.sliderReleased.connect(workspace.rewinder.let_go)
        self.number.valueChanged.connect(self._go_to)
        self.number.editingFinished.connect(self.number.clearFocus)
        self.setLayout(
            row(label("Rewind to epoch", "caption"), self.slider, self.number, self.end, gap=6, margins=(4, 0, 0, 0))
        )

    def refresh(self) -> None:
        run = self.workspace.project.run
        epoch, last = (run.epoch, (run.ahead or run).epoch) if run else (0, 0)
        self.end.set_text(f"of {last:,}" if run else "Train first.")
        for widget in (self.slider, self.number):
            widget.blockSignals(True)
            widget.setMaximum(last if widget is self.slider else LAST_EPOCH)  # or it would drop typed digits
            if not (self.slider.isSliderDown() if widget is self.slider else widget.hasFocus()):
                widget.setValue(epoch)
            widget.blockSignals(False)
        self.slider.setPageStep(max(1, last // 10))

    def _go_to(self, epoch: int) -> None:
        self.workspace.rewinder.go_to(epoch + (epoch == self.slider.maximum()))
        self.refresh_soon()
