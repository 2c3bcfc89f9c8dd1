"""Inputs that are pixels: a drawing grid over a gallery, and the forms for copies and for the grid's size."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QStackedLayout, QWidget

from workbench.data.dataset import Indices, Part
from workbench.data.pictures import Pictures
from workbench.project.project import Project
from workbench.project.wording import PART_NAMES
from workbench.ui.data.pixels.copies import Copies
from workbench.ui.data.pixels.editor import Editor
from workbench.ui.data.pixels.shapes import Shapes
from workbench.ui.document import Home
from workbench.ui.files import Files
from workbench.ui.plots.gallery import Album, Gallery
from workbench.ui.widgets.controls import STRETCH, Button, Choice, column, divider, holding, row, shortened, tip
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Pixels(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self._files = files
        self._pictures: Pictures | None = None
        self._filter: Part | str | None = None
        """A part of the split, a class's name, or all."""
        self._form: QWidget | None = None
        back = partial(self._open, None)
        self.editor, self.gallery = Editor(workspace, self.pictures), Gallery("Pictures")
        self.copies, self.shapes = Copies(workspace, self.pictures, back), Shapes(workspace, back)
        self.filter = Choice("Pictures shown", self._choose_filter, "quiet")
        self.filter.setMaximumWidth(170)
        self.open_copies = Button("Copies…", "", partial(self._open, self.copies), "quiet")
        self.open_copies.setToolTip(tip("Add noisy or shifted copies"))
        self.open_shapes = Button("Grid…", "", partial(self._open, self.shapes), "quiet")
        self.open_shapes.setToolTip(tip("Start new pictures of any size, or correct the size of these"))
        header = row(self.filter, STRETCH, self.open_copies, self.open_shapes, gap=2)
        main = column(self.editor, divider(None, 1), header, self.gallery, gap=4)
        main.setStretch(0, 3)
        main.setStretch(3, 2)
        self._main, self._pages = holding(main), QStackedLayout(self)
        for page in (self._main, self.copies, self.shapes):
            self._pages.addWidget(page)
        self.editor.changed.connect(self._catch_up)
        self.gallery.picked.connect(self.editor.select)
        self.gallery.delete_pressed.connect(self._delete)
        self.shapes.new_project.connect(self._start_afresh)

    def pictures(self) -> Pictures:
        samples = self.workspace.project.samples
        if self._pictures is None or self._pictures.dataset is not samples.dataset:
            self._pictures = Pictures(samples.dataset, samples.image_shape or (1, len(samples.dataset.inputs)))
        return self._pictures

    def refresh(self) -> None:
        workspace, samples = self.workspace, self.workspace.project.samples
        if self.is_new("data", samples.dataset.lineage):
            self._form = self._filter = None
        state = (samples, workspace.selection.sample, workspace.theme, workspace.waiting_for)
        if not self.is_new("all", *state):
            return
        page = (self._form or self._main) if samples.image_shape else self.shapes
        self._pages.setCurrentWidget(page)
        if isinstance(page, Copies | Shapes):
            page.refresh()
            return
        self.editor.refresh()
        if self.is_new("gallery", samples, workspace.theme, self._filter):
            self._offer_filters()
            self.gallery.show_pictures(Album.of(self.pictures(), samples.parts), self._rows(), workspace.theme)
        self.gallery.select(None if self.editor.is_new else workspace.selection.sample)

    def ask_for_new_pictures(self) -> None:
        self.refresh()
        self._open(self.shapes)

    def _catch_up(self) -> None:
        self.is_new("all")
        self.refresh_soon()

    def _offer_filters(self) -> None:
        samples = self.workspace.project.samples
        classes, total = samples.dataset.classes, samples.dataset.rows
        sizes: list[tuple[str, object, int]] = [("All pictures", None, total)]
        for part in (Part.TRAIN, Part.VALIDATION, Part.TEST):
            if 0 < len(samples.rows(part)) < total:
                sizes.append((PART_NAMES[part].capitalize(), part, len(samples.rows(part))))
        if classes:
            counts = np.bincount(samples.labels + 1, minlength=len(classes) + 1)[1:]
            sizes += [(f"Class {shortened(name, 14)}", name, size) for name, size in zip(classes, counts, strict=True)]
        if self._filter not in [value for _, value, _ in sizes]:
            self._filter = None
        self.filter.offer([(f"{name} ({size:,})", value) for name, value, size in sizes], self._filter)

    def _rows(self) -> Indices:
        samples = self.workspace.project.samples
        if isinstance(self._filter, str):
            return np.flatnonzero(samples.labels == samples.dataset.classes.index(self._filter))
        return np.arange(samples.dataset.rows) if self._filter is None else samples.rows(self._filter)

    def _choose_filter(self, value: Any) -> None:
        self._filter = value
        rows = self._rows()
        self.editor.select(
            int(rows[0])
            if len(rows) and self.workspace.selection.sample not in rows
            else self.workspace.selection.sample
        )

    def _delete(self) -> None:
        """The next picture in view is selected, which under a filter is not the data's next row."""
        rows, place = self.gallery.rows, self.gallery.selected_place or 0
        dataset = self.workspace.project.dataset
        following = dataset.ids[rows[place + 1 if place + 1 < len(rows) else place - 1]]
        self.editor.delete_picture()
        self.editor.select(int(np.searchsorted(self.workspace.project.dataset.ids, following)))

    def _open(self, form: QWidget | None) -> None:
        self._form = form
        self._catch_up()

    def _start_afresh(self, make: Callable[[], Project]) -> None:
        self._files.replace_project("New pictures", lambda: ((project := make()), Home(project)))
