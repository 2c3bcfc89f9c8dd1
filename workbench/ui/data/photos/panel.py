"""Collecting labelled colours from the user's own photos."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from workbench.data.colours import is_hsv
from workbench.data.dataset import Dataset, Floats
from workbench.editing.pictures import add_colours, colour_columns, colours_project
from workbench.errors import InputError
from workbench.formats.tables.categories import tidied
from workbench.project.project import Project
from workbench.project.wording import count
from workbench.ui.data.in_turn import InTurn
from workbench.ui.data.photos.strokes import Stroke
from workbench.ui.data.photos.swatch import Swatch
from workbench.ui.data.pixels.fields import slider
from workbench.ui.document import Home
from workbench.ui.files import Files
from workbench.ui.jobs import Progress
from workbench.ui.plots.class_picker import ClassPicker
from workbench.ui.plots.marks import Look, class_symbol
from workbench.ui.plots.photo import Mark, Photo, PhotoView, photo_endings, read_photo
from workbench.ui.widgets.controls import STRETCH, Button, Choice, column, holding, label, row, shortened
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_MOST_PHOTOS = 50


def _takes_colours(dataset: Dataset) -> bool:
    return is_hsv(dataset) and bool(dataset.classes) and all(one.kind == "number" for one in colour_columns(dataset))


class Photos(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self._files, self._edits = files, InTurn(workspace, self)
        self.photos: list[Photo] = []
        self.photo: Photo | None = None
        self._strokes: list[Stroke] = []
        self.marks: list[Mark] = []
        self.open_fruit = Button("Open Fruit", "", partial(files.open, "fruit"), "link")
        self.notice, self.refusal = Notice("note", self.open_fruit), Notice("error", closable=True)
        self.choice = Choice("Photo shown", self._show_photo)
        self.choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add = Button("Open…", "plus", self.ask_to_open, "quiet")
        self.close_photo = Button("Close this photo; its samples stay", "close", self._close_photo, "small")
        self.picker, self.first_class = ClassPicker(workspace), QLineEdit(placeholderText="Its name, such as apple")
        self.first_class.setAccessibleName("Name of the first class")
        self.view, self.swatch, self.brush = PhotoView(), Swatch(), slider("Brush size", 1, 60, 16)
        self.brush.setFixedWidth(80)
        self.view.brush = self.brush.value()
        self.open = Button("Open photos…", "", self.ask_to_open, "framed")
        self._arrange()
        self.setAcceptDrops(True)
        self.brush.valueChanged.connect(self._resize_brush)
        self.view.pointed.connect(self._read_out)
        self.view.brushed.connect(self._take_samples)

    def _arrange(self) -> None:
        top = row(self.choice, self.close_photo, self.add, gap=4)
        classes = row(label("Class", "caption"), self.picker, self.first_class)
        bottom = row(self.swatch, label("Brush", "caption"), self.brush)
        working = column(top, classes, self.view, bottom, gap=6)
        for box, index in ((top, 0), (classes, 1), (classes, 2), (bottom, 0), (working, 2)):
            box.setStretch(index, 1)
        invitation = label(
            "Open your own photos, or drop them here. Then pick a class and brush over it: "
            "the pixels become samples of hue, saturation and value.",
            "caption",
            wrap=True,
        )
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._working = holding(working)
        self._empty = holding(
            column(STRETCH, invitation, row(STRETCH, self.open, STRETCH), STRETCH, margins=(24, 0, 24, 0))
        )
        layout = column(self.refusal, self.notice, self._working, self._empty, gap=6)
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        dataset, theme = self.workspace.project.dataset, self.workspace.theme
        if not self.is_new("all", dataset, theme, self.photo, len(self.photos)):
            return
        suits = _takes_colours(dataset)
        self.notice.say(
            ""
            if suits
            else f"“{shortened(dataset.name, 24)}” is not HSV data with classes. Your first stroke starts a new set."
        )
        self._working.setVisible(self.photo is not None)
        self._empty.setVisible(self.photo is None)
        self.picker.setVisible(suits)
        self.first_class.setVisible(not suits)
        if self.photo is None:
            return
        taken = dict.fromkeys(self.photos, 0)
        self.marks = []
        for stroke in self._strokes if suits else ():
            pixels, rows = stroke.surviving(dataset)
            taken[stroke.photo] += len(rows)
            if stroke.photo is self.photo:
                labels = dataset.targets[0].values[rows].tolist()
                self.marks += [Mark(x, y, self._look(one)) for (x, y), one in zip(pixels + 0.5, labels, strict=True)]
        options = [(f"{shortened(one.path.name, 22)} · {count(size, 'sample')}", one) for one, size in taken.items()]
        self.choice.offer(options, self.photo)
        self.view.show_image(self.photo.image, self.marks)

    def _look(self, label: int) -> Look:
        theme, classes = self.workspace.theme, self.workspace.project.dataset.classes
        if label < 0:
            return Look(7, rim="#ffffff")
        return Look(8, theme.class_colour(label), "#ffffff", symbol=class_symbol(classes[:8], label % 8))

    def ask_to_open(self) -> None:
        kinds = f"Photos ({' '.join(f'*{ending}' for ending in photo_endings())});;All files (*)"
        self._files.ask_for_several("Open photos", kinds, self.open_photos)

    def open_photos(self, paths: Sequence[Path]) -> None:
        """Those that can be read are opened, and the others are named."""
        if len({*paths, *(photo.path for photo in self.photos)}) > _MOST_PHOTOS:
            self.refusal.say(f"At most {_MOST_PHOTOS} photos can be open at once. Choose fewer, or close some.")
            return
        progress, known = Progress(), {photo.path: photo for photo in self.photos}

        def read() -> tuple[list[Photo], list[str]]:
            photos, faults = [], []
            for index, path in enumerate(dict.fromkeys(paths)):
                progress(index / len(paths))
                try:
                    photos.append(known.get(path) or read_photo(path))
                except InputError as error:
                    faults.append(str(error))
            return photos, faults

        self.workspace.work_slowly("Open photos", read, self._arrive, progress=progress)

    def _arrive(self, outcome: tuple[list[Photo], list[str]]) -> None:
        photos, faults = outcome
        others = f" {count(len(faults) - 1, 'other file')} could not be read either." if len(faults) > 1 else ""
        self.refusal.say("".join(faults[:1]) + others, " ".join(faults))
        self.photos = list(dict.fromkeys([*self.photos, *photos]))
        self._show_photo(photos[0] if photos else self.photo)

    def _show_photo(self, photo: Any) -> None:
        self.photo = photo
        self.swatch.show_colour(None)
        self.refresh()

    def _close_photo(self) -> None:
        self.photos = [photo for photo in self.photos if photo is not self.photo]
        self._strokes = [stroke for stroke in self._strokes if stroke.photo is not self.photo]
        self._show_photo(self.photos[-1] if self.photos else None)

    def _resize_brush(self, width: int) -> None:
        self.view.brush = width

    def _read_out(self, pixel: tuple[int, int] | None) -> None:
        self.swatch.show_colour(self.photo.rgb[pixel[1], pixel[0]] if self.photo and pixel else None)

    def _take_samples(self, path: Floats) -> None:
        assert self.photo
        stroke = Stroke.along(self.photo, path, self.view.brush, self.view.zoom)
        if len(stroke.hsv) == 0:
            return
        self.refusal.clear()
        if _takes_colours(dataset := self.workspace.project.dataset):
            # A stroke that was undone is now gone for good, and its ids are about to be used again.
            self._strokes = [
                one
                for one in self._strokes
                if one.lineage is not dataset.lineage or self._edits.busy or one.ids[0] <= dataset.ids[-1]
            ]
            self._strokes.append(stroke)
            self._edits.edit("Take samples from a photo", partial(_with_stroke, stroke=stroke, name=self.picker.name))
        elif name := tidied(self.first_class.text()):
            self._strokes.append(stroke)
            self._files.replace_project(
                "New photo colours", partial(_begun_with, stroke, name), partial(self.picker.pick, name)
            )
        else:
            self.refusal.say("First type the name of the class that you are brushing.")
            self.first_class.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Any other file is left to the window, which opens it as data."""
        endings = photo_endings()
        event.setAccepted(any(path.suffix.lower() in endings for path in _paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_photos(_paths(event.mimeData()))


def _paths(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]


def _with_stroke(dataset: Dataset, stroke: Stroke, name: str) -> Dataset:
    dataset = add_colours(dataset, stroke.hsv, name)
    stroke.joined(dataset)
    return dataset


def _begun_with(stroke: Stroke, name: str) -> tuple[Project, Home]:
    project = colours_project(stroke.hsv, name)
    stroke.joined(project.dataset)
    return project, Home(None)
