"""A photo with every pixel classified."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QBoxLayout

from workbench.data.dataset import Floats
from workbench.data.samples import Samples
from workbench.learning.decisions import UNDECIDED, decide
from workbench.project.wording import count, number, percentage
from workbench.ui.decisions.trying.colour_inputs import ColourInputs
from workbench.ui.decisions.trying.given import Given
from workbench.ui.decisions.trying.invitation import invitation
from workbench.ui.decisions.trying.photo_classes import Classified, OpenPhoto, classify, open_photo
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.files import Files
from workbench.ui.jobs import Progress
from workbench.ui.plots.legend import Entry, Legend
from workbench.ui.plots.map.undecided import HATCHING
from workbench.ui.plots.photo import PhotoView, photo_endings, photo_kinds
from workbench.ui.slices import Sliced
from workbench.ui.widgets.controls import Button, Choice, ShortLabel, column, holding, row, shortened
from workbench.ui.widgets.notice import Notice, Readout
from workbench.ui.workspace import Workspace

_LOOKS = [("Side by side", "beside"), ("Blended", "blended"), ("Classes only", "classes")]
_MOST_LISTED = 10


class PhotoTrial(Way):
    def __init__(self, workspace: Workspace, trial: Trial, files: Files) -> None:
        super().__init__(workspace, trial)
        self._files = files
        self.photo: OpenPhoto | None = None
        self.classified: Classified | None = None
        self._inputs: ColourInputs | None = None
        self._sketching = False
        self._work = Sliced(workspace.scoring, self._show, self)
        self._work.changed.connect(self.refresh_soon)
        self.notice, self.refusal = Notice("note"), Notice("error", closable=True)
        self.name, self.caption, self.legend = ShortLabel("title"), ShortLabel("caption"), Legend()
        self.look = Choice("How the classes are shown", self._show_images, "quiet")
        self.look.offer(_LOOKS, "beside")
        self.open = Button("Open a photo…", "", self.ask_to_open, "framed")
        self.another = Button("Open…", "import", self.ask_to_open, "quiet")
        self.original, self.classes, self.readout = PhotoView(), PhotoView(), Readout(self)
        self.classes.setAccessibleName("The photo's classes")
        self._images = dict.fromkeys((self.original, self.classes), QImage())
        for view in self._images:
            view.brush = 1
            view.setAccessibleDescription("Arrow keys move the pointer, and Enter tries the colour under it.")
            view.pointed.connect(partial(self._read_out, view))
            view.brushed.connect(partial(self._try_colour, view))
        self._pair = row(self.original, self.classes, gap=6)
        top = row(self.name, self.look, self.another, gap=2)
        top.setStretch(0, 1)
        self._working = holding(column(top, self._pair, self.legend, self.caption, gap=4))
        self._empty = invitation("Open a photo, or drop one here, and the network classifies every pixel.", self.open)
        self._working.hide()
        self.setLayout(column(self.refusal, self.notice, self._working, self._empty, gap=4))
        self.setAcceptDrops(True)

    def suits(self, samples: Samples) -> bool:
        return bool(samples.dataset.classes and ColourInputs.of(samples.dataset))

    def ask_to_open(self) -> None:
        self._files.ask("Open a photo", photo_kinds(), self.open_photo)

    def open_photo(self, path: Path) -> None:
        work = partial(open_photo, path, progress := Progress())
        self.workspace.work_slowly(f"Open {path.name}", work, self._arrive, self.refusal.say, progress)

    def _arrive(self, photo: OpenPhoto) -> None:
        self.photo, self.classified = photo, None
        self._work.forget()
        self.refusal.clear()
        self.name.set_text(photo.photo.path.name)
        self.legend.show_entries(self.workspace.theme, [])
        self.caption.set_text("Classifying…")
        self._empty.hide()
        self._working.show()
        self._show_images()
        self.resizeEvent(None)
        self.refresh_soon()

    def show_given(self, given: Given) -> None:
        workspace, photo, last = self.workspace, self.photo, self.classified
        project, theme = workspace.project, workspace.theme
        if self.is_new("inputs", given.samples):
            self._inputs = ColourInputs.of(project.dataset)
            self.notice.say(self._inputs.doubt if self._inputs else "")
        if photo is None or not workspace.engine.ready:
            return
        # A sketch follows every change, and the whole photo is done once the network stands still.
        settled = last is not None and (last.project, last.theme) == (project, theme) and not workspace.runner.running
        census = photo.whole if settled else photo.sketch
        if not (self._work.busy and self._sketching):  # or a dragged slider would let none be finished
            self._sketching = census is photo.sketch
            steps = partial(classify, photo, census, project, theme)
            self._work.keep_up((project, theme, self._sketching), steps, training=workspace.runner.flat_out)

    def _show(self, classified: Classified) -> None:
        self.classified = classified
        theme, classes, pixels = classified.theme, classified.project.dataset.classes, classified.census.words.size
        counts = classified.counts
        largest = sorted(sorted(range(len(classes)), key=counts.__getitem__, reverse=True)[:_MOST_LISTED])
        entries = [
            Entry(f"{shortened(classes[one], 20)} {percentage(counts[one] / pixels)}", theme.class_colour(one), "bar")
            for one in largest
        ]
        entries += [Entry(f"and {len(classes) - len(largest):,} more", key="none")] * (len(classes) > len(largest))
        entries += [
            Entry(f"{why} {percentage(counts[one] / pixels)}", theme.muted, HATCHING[one])
            for one, why in UNDECIDED.items()
            if counts[one]
        ]
        self.legend.show_entries(theme, entries)
        if classified.census is classified.photo.whole:
            done = f"All {count(pixels, 'pixel')}, in {count(len(classified.census.colours), 'colour')}."
        else:
            done = f"{pixels:,} of {classified.photo.whole.words.size:,} pixels, until the network stands still."
        self.caption.set_text(f"{done} Click to try one.")
        self._show_images()

    def _show_images(self, _: object = None) -> None:
        look, classified = _LOOKS[self.look.currentIndex()][1], self.classified
        self.original.setVisible(look == "beside")
        if self.photo:
            classes = (
                self.photo.shown if not classified else classified.blended if look == "blended" else classified.image
            )
            self._images = {self.original: self.photo.shown, self.classes: classes}
        for view, image in self._images.items():
            view.show_image(image, [])

    def resizeEvent(self, _: object) -> None:
        """The pair lies whichever way makes it larger."""
        if self.photo:
            wide = self.photo.shown.width() / self.photo.shown.height() > self.width() / max(1, self.height() - 80)
            self._pair.setDirection(QBoxLayout.Direction.TopToBottom if wide else QBoxLayout.Direction.LeftToRight)

    def hideEvent(self, _: object) -> None:
        self._work.forget()

    def _read_out(self, view: PhotoView, pixel: tuple[int, int] | None) -> None:
        classified, pointer = self.classified, view.pointer
        rgb = self.photo.rgb_under(pixel[0] + 0.5, pixel[1] + 0.5, self._images[view]) if self.photo and pixel else None
        if rgb is None or pointer is None or not classified:
            self.readout.hide()
            return
        project, inputs = classified.project, classified.inputs
        response = project.network.respond(project.samples.encode_new(inputs.columns(rgb[None])))
        verdict = int(decide(response, project.settings)[0])
        said = f"decided {project.dataset.classes[verdict]}" if verdict >= 0 else f"undecided: {UNDECIDED[verdict]}"
        values = map("{} = {}".format, inputs.names, map(number, inputs.numbers(rgb)), strict=True)
        self.readout.say("\n".join([*values, said]), view.mapTo(self, pointer.toPoint()))
        self.readout.raise_()

    def _try_colour(self, view: PhotoView, stroke: Floats) -> None:
        x, y = np.floor(stroke[-1]) + 0.5
        if self.photo and self._inputs and (rgb := self.photo.rgb_under(x, y, self._images[view])) is not None:
            self.change(self._inputs.values(rgb))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Any other file is left to the window, which opens it as data."""
        urls = event.mimeData().urls()
        event.setAccepted(len(urls) == 1 and Path(urls[0].toLocalFile()).suffix.lower() in photo_endings())

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_photo(Path(event.mimeData().urls()[0].toLocalFile()))
