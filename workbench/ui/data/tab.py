"""Three linked ways to see and edit the data, and the ways to get other data."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QStackedLayout, QWidget

from workbench.data.colours import is_hsv
from workbench.project import blanks
from workbench.project.project import Project
from workbench.project.wording import count, describe_data
from workbench.ui.data.canvas.panel import Canvas
from workbench.ui.data.details.classes import ClassDetails
from workbench.ui.data.details.column import ColumnDetails
from workbench.ui.data.details.notes import Notes
from workbench.ui.data.details.split import SplitDetails
from workbench.ui.data.generators.gallery import GeneratorGallery
from workbench.ui.data.photos.panel import Photos
from workbench.ui.data.pixels.panel import Pixels
from workbench.ui.data.sheet.card import Sheet
from workbench.ui.document import Home
from workbench.ui.files import Files
from workbench.ui.widgets.controls import GAP, Button, MenuButton, ShortLabel, column, holding, row, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.pages import Later, Pages
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class DataTab(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self._files = files
        self.refusal, self.finding = Notice("error", closable=True), Notice("note", closable=True)
        workspace.data_refused.connect(self.refusal.say)
        workspace.document.edited.connect(self.refusal.clear)

        self.sheet = Sheet(workspace, files.import_clipboard)
        self.column, self._classes = ColumnDetails(workspace), Later(partial(ClassDetails, workspace, self.finding.say))
        self._split, self._notes = Later(partial(SplitDetails, workspace)), Later(partial(Notes, workspace))
        self.sheet.columns_selected.connect(self.column.show_columns)
        self.details = Pages(
            {"Column": self.column, "Classes": self._classes, "Split": self._split, "Notes": self._notes}
        )
        self.details.setMinimumHeight(186)
        self.canvas = Canvas(workspace)
        self._pixels, self._photos = Later(partial(Pixels, workspace, files)), Later(partial(Photos, workspace, files))
        self.views = Pages({"Canvas": self.canvas, "Pixels": self._pixels, "Photos": self._photos})
        left = _splitter(Qt.Orientation.Vertical, self.sheet, self.details, 70)
        body = _splitter(Qt.Orientation.Horizontal, left, self.views, 48)

        self.new = MenuButton("New", self._fill_new, "plus", "framed")
        self.generate = Button("Generate", "dice", self.show_generators, "framed")
        self.bring = Button("Import", "import", files.ask_to_import, "framed")
        self.paste = Button("Paste", "paste", files.import_clipboard, "framed")
        self.paste.setToolTip(tip("Open the table on the clipboard as new data."))
        self.export = Button("Export", "export", files.ask_to_export_data, "framed")
        self.export.setToolTip(tip("Export the data as CSV."))
        self.summary = ShortLabel("caption", Qt.AlignmentFlag.AlignRight)
        bar = row(self.new, self.generate, self.bring, self.paste, self.export, self.summary, 2, gap=6)
        bar.setStretchFactor(self.summary, 1)
        editor = column(bar, body, self.refusal, self.finding)
        editor.setStretchFactor(body, 1)
        self._gallery = Later(self._make_gallery)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(editor))
        self._pages.addWidget(self._gallery)

    classes = property(lambda self: self._classes.made)
    split = property(lambda self: self._split.made)
    notes = property(lambda self: self._notes.made)

    @property
    def pixels(self) -> Pixels:
        return self._pixels.made

    @property
    def photos(self) -> Photos:
        return self._photos.made

    @property
    def gallery(self) -> GeneratorGallery:
        return self._gallery.made

    def show_view(self, name: str) -> None:
        self._show_editor()
        self.refresh()
        self.views.show_page(name.capitalize())

    def show_generators(self) -> None:
        self._pages.setCurrentWidget(self._gallery)

    def _show_editor(self) -> None:
        self._pages.setCurrentIndex(0)

    def _make_gallery(self) -> GeneratorGallery:
        gallery = GeneratorGallery(self.workspace, self._files)
        gallery.closed.connect(self._show_editor)
        return gallery

    def refresh(self) -> None:
        samples = self.workspace.project.samples
        if not self.is_new("samples", samples):
            return
        dataset = samples.dataset
        self.finding.clear()
        self.summary.set_text(describe_data(samples), count(dataset.rows, "row"))
        self.details.set_title("Notes", f"Notes ({len(dataset.notes)})" if dataset.notes else "Notes")
        if self.is_new("data", dataset.lineage):
            stays = self.views.title == "Photos" and is_hsv(dataset)
            self.views.show_page("Pixels" if samples.image_shape else "Photos" if stays else "Canvas")
            self._show_editor()

    def resizeEvent(self, _: QEvent) -> None:
        for button in (self.paste, self.export):
            button.show_text(self.width() > 720)

    def showEvent(self, event: QEvent) -> None:
        self.workspace.selection.follows_training = False
        super().showEvent(event)

    def hideEvent(self, _: QEvent) -> None:
        self.workspace.selection.follows_training = True

    def _fill_new(self, menu: QMenu) -> None:
        menu.addAction("Draw &points", partial(self._begin, blanks.points, partial(self.canvas.use, "spray")))
        menu.addAction("Draw a &curve", partial(self._begin, blanks.curve, partial(self.canvas.use, "curve")))
        menu.addAction("&Type a table", partial(self._begin, blanks.table, self.sheet.table.setFocus))
        menu.addAction("Type a &homework problem", partial(self._begin, blanks.by_hand, self.sheet.table.setFocus))
        menu.addAction("Draw p&ictures…", self._begin_pictures)
        menu.addAction("Collect colours from p&hotos…", partial(self.show_view, "photos"))

    def _begin(self, make: Callable[[], Project], then: Callable[[], object]) -> None:
        self._files.replace_project("New data", lambda: ((project := make()), Home(project)), then)

    def _begin_pictures(self) -> None:
        self.show_view("pixels")
        self.pixels.ask_for_new_pictures()


def _splitter(direction: Qt.Orientation, first: QWidget, second: QWidget, share: int) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=GAP)
    for widget in (first, second):
        splitter.addWidget(widget)
    splitter.setSizes([100 * share, 100 * (100 - share)])
    return splitter
