"""What the user is looking at. It is shared by all views, and never changes what is trained on."""

from PySide6.QtCore import QObject, Signal

from workbench.data.dataset import Part
from workbench.data.plane import Axes
from workbench.learning.network import Unit
from workbench.ui.document import Document


class Selection(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._samples = document.project.samples
        self.sample = self._first_sample()
        self.unit: Unit | None = None
        self.pointed_unit: Unit | None = None
        self.axes: Axes = None
        document.edited.connect(self._keep_valid)

    def select_sample(self, row: int) -> None:
        self._set("sample", row)

    def select_unit(self, unit: Unit | None) -> None:
        self._set("unit", unit)

    def point_at(self, unit: Unit | None) -> None:
        self._set("pointed_unit", unit)

    def choose_axes(self, axes: Axes) -> None:
        self._set("axes", axes)

    def _set(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            self.changed.emit()

    def _first_sample(self) -> int:
        return int(self._samples.rows(Part.TRAIN)[0])

    def _keep_valid(self) -> None:
        project, before = self._document.project, self._samples
        self._samples = project.samples
        if project.dataset is not before.dataset:
            self.sample, self.unit = self._first_sample(), None
        if project.samples.input_names != before.input_names:
            self.axes = None
        sizes = project.network.shape.sizes
        if self.unit and not (self.unit.layer < len(sizes) and self.unit.number < sizes[self.unit.layer]):
            self.unit = None
        self.pointed_unit = None
