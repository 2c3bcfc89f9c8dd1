"""What the user is looking at. It is shared by all views, and never changes what is trained on."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.data.dataset import Part
from workbench.data.plane import Axes
from workbench.learning.network import Unit, Weight
from workbench.project.working.flow import Flow
from workbench.ui.document import Document

DECIMALS = (3, 4, 6, 8, 10, 12)


class Selection(QObject):
    changed = Signal()
    inspected = Signal()
    """The user asked to see the selected unit in detail."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._samples = document.project.samples
        self._shape = document.project.network.shape
        self.sample = self._first_sample()
        self.unit: Unit | None = None
        self.weight: Weight | None = None
        """If there is one, it is the selected unit's."""
        self.threshold_form = False
        self.decimals = 3
        self.pointed_unit: Unit | None = None
        self.axes: Axes = None
        self.lit: Unit | Weight | None = None
        """What a term under the pointer stands for."""
        self.flow: Flow | None = None
        self.values_hidden = False
        self.follows_training = True
        """Whether a slow run may move the selection, as it must not under someone who is editing."""
        document.edited.connect(self._keep_valid)

    def select_sample(self, row: int) -> None:
        if row < self._document.project.dataset.rows:
            self._set("sample", row)

    def select_unit(self, unit: Unit | None) -> None:
        self._select(unit, None)

    def select_weight(self, weight: Weight) -> None:
        self._select(Unit(weight.layer, weight.unit), weight)

    def select_part(self, part: Unit | Weight | None) -> None:
        if part is not None:
            self.select_weight(part) if isinstance(part, Weight) else self.select_unit(part)

    def light(self, part: Unit | Weight | None) -> None:
        self._set("lit", part)

    def show_flow(self, flow: Flow | None) -> None:
        self._set("flow", flow)

    def hide_values(self, hidden: bool) -> None:
        self._set("values_hidden", hidden)

    def inspect(self, unit: Unit) -> None:
        self.select_unit(unit)
        self.inspected.emit()

    def show_thresholds(self, shown: bool) -> None:
        self._set("threshold_form", shown)

    def show_decimals(self, decimals: int) -> None:
        self._set("decimals", decimals)

    def point_at(self, unit: Unit | None) -> None:
        self._set("pointed_unit", unit if self._exists(unit) else None)

    def choose_axes(self, axes: Axes) -> None:
        if axes is None or max(axes) < len(self._samples.input_names):
            self._set("axes", axes)

    def _select(self, unit: Unit | None, weight: Weight | None) -> None:
        if (unit, weight) != (self.unit, self.weight) and self._exists(weight or unit):
            self.unit, self.weight = unit, weight
            self.changed.emit()

    def _exists(self, part: Unit | Weight | None) -> bool:
        """A view may be clicked in the moment before it catches up with an edit."""
        return part is None or self._document.project.network.shape.has(part)

    def _set(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            self.changed.emit()

    def _first_sample(self) -> int:
        return int(self._samples.rows(Part.TRAIN)[0])

    def _keep_valid(self) -> None:
        project, before = self._document.project, self._samples
        self._samples = project.samples
        if project.dataset.lineage is not before.dataset.lineage:
            self.sample, self.unit = self._first_sample(), None
        else:  # the same row, or the next if it has gone
            place = np.searchsorted(project.dataset.ids, before.dataset.ids[self.sample])
            self.sample = min(int(place), project.dataset.rows - 1)
        if project.samples.input_names != before.input_names:
            self.axes = None
        shape = project.network.shape
        if self.unit and not shape.has(self.unit):
            self.unit = None
        if shape != self._shape or self.unit is None:  # its place in the matrix may be another link's now
            self.weight, self._shape = None, shape
        if self.pointed_unit and not shape.has(self.pointed_unit):
            self.pointed_unit = None
