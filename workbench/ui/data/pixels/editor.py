"""The selected picture on the drawing grid, with its class and its tools."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.data.dataset import Dataset, Floats, Part
from workbench.data.pictures import Pictures, shifted
from workbench.editing import pictures as picture_edits
from workbench.editing import rows
from workbench.errors import InputError
from workbench.project.wording import PART_NAMES
from workbench.ui.data.in_turn import InTurn
from workbench.ui.plots.class_picker import ClassPicker
from workbench.ui.plots.pixel_grid import PixelGrid
from workbench.ui.widgets.controls import STRETCH, Button, ShortLabel, column, holding, label, row, tip
from workbench.ui.workspace import Workspace

_SHIFTS = {"left": (0, -1), "up": (-1, 0), "down": (1, 0), "right": (0, 1)}


@dataclass
class _Newcomer:
    """A picture that is not in the data until it has some ink."""

    id: int = -1


def _row_of(dataset: Dataset, row_id: int) -> int | None:
    place = int(np.searchsorted(dataset.ids, row_id))
    return place if place < dataset.rows and dataset.ids[place] == row_id else None


_HOW_TO_DRAW = "Drag to draw. Start on ink, or right-drag, to erase."


class Editor(QWidget):
    changed = Signal()
    """In a way that the workspace does not know of."""

    def __init__(self, workspace: Workspace, current: Callable[[], Pictures]) -> None:
        super().__init__()
        self._workspace, self._current, self._edits = workspace, current, InTurn(workspace, self)
        self._new: _Newcomer | None = None
        self._awaited: _Newcomer | None = None
        """To be selected when it arrives."""
        self._shown: tuple[object, int] = (None, -1)
        self.title, self.hint = ShortLabel("title"), ShortLabel("caption")
        self.grid, self.picker = PixelGrid(), ClassPicker(workspace)
        self.new = Button("New picture", "", self._begin_new, "framed")
        self.duplicate = Button("Duplicate", "", self._duplicate, "framed")
        self.clear = Button("Clear", "", self._clear, "framed")
        self.delete = Button("Delete", "", self.delete_picture, "framed")
        self.shifts = {
            way: Button(f"Shift {way}", f"shift-{way}", partial(self._shift, *move), "small")
            for way, move in _SHIFTS.items()
        }
        buttons = (self.new, self.duplicate, self.clear, self.delete)
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        tools = column(STRETCH, *buttons, row(*self.shifts.values(), gap=2), STRETCH, gap=4)
        middle = row(self.grid, tools, gap=12)
        middle.setStretch(0, 1)
        self._class_row = holding(class_row := row(label("Class", "caption"), self.picker))
        class_row.setStretch(1, 1)
        layout = column(self.title, middle, self._class_row, self.hint, gap=5)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.grid.drawn.connect(self._take_stroke)
        self.grid.lifted.connect(self.changed)
        self.picker.picked.connect(self._relabel)

    @property
    def is_new(self) -> bool:
        return self._new is not None

    def select(self, row: int) -> None:
        self._new = self._awaited = None
        self._workspace.selection.select_sample(row)
        self.changed.emit()

    def refresh(self) -> None:
        pictures, selection = self._current(), self._workspace.selection
        dataset, ink = pictures.dataset, pictures.ink
        if self.grid.is_in_stroke and self._shown[0] is dataset.lineage:
            return  # the stroke belongs to the picture that it began on, whatever is selected meanwhile
        arrived = _row_of(dataset, self._awaited.id) if self._awaited else None
        if arrived is not None:
            self.select(arrived)
        before, self._shown = self._shown, (dataset.lineage, int(dataset.ids[selection.sample]))
        # Slow training moves the selection too, and must not take a new picture away.
        followed = self.is_new and self._workspace.runner.running and before[0] is dataset.lineage
        stayed = (followed or before == self._shown) and self.grid.picture.shape == pictures.shape
        if not stayed:
            self._new = self._awaited = None

        if self._edits.busy and (stayed or arrived is not None):
            picture = self.grid.picture  # which is ahead of the data
        else:
            picture = np.full(pictures.shape, ink.paper) if self._new else pictures.one(selection.sample)
            if dataset.classes and not self._new:
                self.picker.show_name((*dataset.classes, "")[dataset.targets[0].values[selection.sample]])
        self.grid.show_picture(picture, ink, self._workspace.theme)
        self._class_row.setVisible(bool(dataset.classes))
        self.duplicate.setEnabled(not self._new)
        self.duplicate.setToolTip(tip("There is nothing to duplicate until you draw." if self._new else ""))
        self.title.set_text(
            "New picture" if self._new else f"Picture {selection.sample + 1:,} · {PART_NAMES[self._part]}"
        )
        hint = self._hint(pictures)
        self.hint.set_text(hint, "Drag to draw, right-drag to erase." * (hint == _HOW_TO_DRAW))

    @property
    def _part(self) -> Part:
        return Part(self._workspace.project.samples.parts[self._workspace.selection.sample])

    def _hint(self, pictures: Pictures) -> str:
        if self._new:
            return "It joins the data with its first ink."
        blanks = pictures.blank_rows[self._workspace.project.samples.parts[pictures.blank_rows] == Part.TRAIN]
        if self._workspace.selection.sample in blanks:
            return "Draw here: this blank picture is a training sample."
        if len(blanks):
            others = f", like {len(blanks) - 1:,} more" if len(blanks) > 1 else ""
            return f"Picture {blanks[0] + 1:,} is blank but trained on{others}."
        return _HOW_TO_DRAW

    def _begin_new(self) -> None:
        self._new, self._awaited = _Newcomer(), None
        self._clear()
        self.grid.setFocus()

    def _take_stroke(self) -> None:
        self._put("Draw", self.grid.picture)

    def _clear(self) -> None:
        self._put("Clear the picture", np.full_like(self.grid.picture, self._current().ink.paper))

    def _shift(self, down: int, right: int) -> None:
        self._put("Shift the picture", shifted(self.grid.picture, self._current().ink, down, right))

    def _put(self, name: str, picture: Floats) -> None:
        ink, new, class_name = self._current().ink, self._new, self.picker.name
        self.grid.show_picture(picture, ink, self._workspace.theme)

        def add(dataset: Dataset) -> Dataset:
            assert new
            if (place := _row_of(dataset, new.id)) is not None:  # an earlier stroke has just brought it in
                return picture_edits.set_picture(dataset, place, picture)
            dataset = picture_edits.add_picture(dataset, picture, class_name)
            new.id = int(dataset.ids[-1])
            return dataset

        if new is None:
            self._edit_row(name, partial(picture_edits.set_picture, picture=picture))
        elif self._awaited or np.any(picture > ink.paper):
            self._awaited = new
            self._edits.edit("Draw a new picture", add)
        self.changed.emit()

    def _duplicate(self) -> None:
        self._awaited = twin = _Newcomer()
        part = self._part

        def add(dataset: Dataset, row: int) -> Dataset:
            dataset = picture_edits.duplicate(dataset, row, part)
            twin.id = int(dataset.ids[-1])
            return dataset

        self._new = twin  # so that a stroke made before it arrives goes to it, and not to the original
        self._edit_row("Duplicate the picture", add, self._shown[1])
        self.changed.emit()

    def delete_picture(self) -> None:
        if self._new and not self._awaited:
            self.select(self._workspace.selection.sample)
        else:
            self._edit_row("Delete the picture", lambda dataset, row: rows.delete(dataset, np.array([row])))

    def _relabel(self, name: str) -> None:
        if self._awaited or not self._new:
            self._edit_row("Change the class", lambda dataset, row: rows.relabel(dataset, np.array([row]), name))

    def _edit_row(self, name: str, change: Callable[[Dataset, int], Dataset], row_id: int | None = None) -> None:
        """The row is found by its id, as others may come and go before the edit's turn."""
        new, shown = self._new, self._shown[1]

        def edit(dataset: Dataset) -> Dataset:
            wanted = row_id if row_id is not None else new.id if new else shown
            if (place := _row_of(dataset, wanted)) is None:
                raise InputError(f"“{name}” was not done, as the picture has gone.")
            return change(dataset, place)

        self._edits.edit(name, edit)
