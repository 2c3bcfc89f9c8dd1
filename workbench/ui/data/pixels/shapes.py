"""Saying what grid the inputs form, or starting afresh on a grid of any size."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.data.pictures import possible_shapes
from workbench.editing.pictures import drawing_project, set_shape
from workbench.project.wording import count
from workbench.ui.data.pixels.fields import whole_number
from workbench.ui.widgets.controls import STRETCH, Button, Choice, column, divider, label, row
from workbench.ui.widgets.notice import Notice
from workbench.ui.workspace import Workspace

_LONGEST_SIDE = 70
"""A square of it is within the limit on inputs."""


class Shapes(QWidget):
    new_project = Signal(object)
    """What makes it."""

    def __init__(self, workspace: Workspace, close: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._close = workspace, close
        self.notice, self.back = Notice("note"), Button("Back", "left", close, "quiet")
        self.rows = whole_number("Rows of pixels", 2, _LONGEST_SIDE, 9)
        self.columns = whole_number("Columns of pixels", 2, _LONGEST_SIDE, 7)
        self.start = Button("Start", "", self._start, "framed")
        self.start.setAccessibleName("Start new pictures")
        self.shape, self._about_shape = (
            Choice("Rows and columns of the inputs", self._reshape),
            label("", "caption", wrap=True),
        )
        self.shape.setPlaceholderText("Choose rows × columns")
        self.setLayout(
            column(
                self.notice,
                row(label("New pictures", "title"), STRETCH, self.back),
                label(
                    "A fresh project to draw in, such as one letter for each class, with Adalines to learn it.",
                    "caption",
                    wrap=True,
                ),
                row(self.rows, label("rows ×"), self.columns, label("columns"), STRETCH, gap=6),
                row(self.start, STRETCH),
                4,
                divider(None, 1),
                4,
                label("This data as pictures", "title"),
                self._about_shape,
                row(self.shape, STRETCH),
                STRETCH,
            )
        )

    def refresh(self) -> None:
        samples = self._workspace.project.samples
        dataset, known = samples.dataset, samples.image_shape
        shapes, inputs = possible_shapes(dataset), count(len(dataset.inputs), "input")
        self.notice.say("" if known else f"The inputs of “{dataset.name}” are not known to be pixels.")
        self.back.setVisible(bool(known))
        self.shape.setVisible(bool(shapes))
        self.shape.offer([(f"{rows} rows × {columns} columns", (rows, columns)) for rows, columns in shapes], known)
        if not shapes:
            about = f"Its {inputs} cannot fill a grid. That takes plain numbers, in at least 2 rows of 2."
        elif known:
            how = "read as" if known == dataset.image_shape else "guessed to be"
            about = f"Its {inputs} are {how} this grid, row by row from the top left."
        else:
            about = f"If its {inputs} are pixels, row by row from the top left, say what grid they form."
        self._about_shape.setText(about)

    def _reshape(self, shape: Any) -> None:
        self._workspace.edit_data("Set the grid", partial(set_shape, shape=shape))
        self._close()

    def _start(self) -> None:
        self.new_project.emit(partial(drawing_project, (self.rows.value(), self.columns.value())))
