"""Every sample on the canvas: as marks while they are few, and as pixels when they are many."""

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from workbench.data.dataset import Floats, Indices, Part
from workbench.project.project import Project
from workbench.ui.data.canvas.scatter import Scatter
from workbench.ui.plots.map.picture import against_range
from workbench.ui.plots.marks import Look, class_symbol, class_tag, image_of
from workbench.ui.plots.plot import Dots
from workbench.ui.theme import Pixels, Theme

MOST_MARKS = 2500
_SHADES = 10


class Cloud(Dots):
    def __init__(self) -> None:
        super().__init__()
        self._dust: tuple[Floats, Pixels] | None = None
        self._image: tuple[object, QImage] | None = None

    def show_samples(self, scatter: Scatter, project: Project, theme: Theme) -> None:
        kinds, colours = _kinds(scatter, project, theme)
        self._image = None
        if len(kinds) > MOST_MARKS:
            self._dust = scatter.points, np.array([QColor(one).rgb() for one in colours], np.uint32)[kinds]
            self.draw()
            self.update()
            return
        self._dust, parts, classes = None, project.samples.parts, project.dataset.classes
        size = mark_size(len(kinds))
        groups = []
        for part, kind in np.unique(np.column_stack([parts, kinds]), axis=0).tolist():
            colour, symbol = colours[kind], class_symbol(classes, kind) if classes and kind >= 0 else 0
            if part == Part.NONE:
                look = Look(size - 2, rim=theme.muted)
            elif part == Part.VALIDATION and not (classes and class_tag(classes, 0)):
                look = Look(size - 1, theme.surface, colour, 1.4, symbol=symbol)
            else:
                rim = "" if isinstance(symbol, str) else theme.surface if classes or scatter.is_curve else theme.muted
                look = Look(size, colour, rim, 0.8, 1 if part == Part.TRAIN else 0.4, symbol)
            groups.append((scatter.points[(parts == part) & (kinds == kind)], look))
        self.draw(*groups)

    def paint(self, painter: QPainter, *rest: object) -> None:
        if self._dust is None:
            super().paint(painter, *rest)
            return
        area, to_screen = self.boundingRect(), painter.transform()
        box = to_screen.mapRect(area).toRect()
        if self._image is None or self._image[0] != (area, box):
            points, colours = self._dust
            x = (points[:, 0] - area.left()) * (box.width() / area.width())
            y = (area.bottom() - points[:, 1]) * (box.height() / area.height())
            seen = (x >= 0) & (x < box.width() - 2) & (y >= 0) & (y < box.height() - 2)
            pixels = np.zeros((max(1, box.height()), max(1, box.width())), np.uint32)
            pixels.ravel()[y[seen].astype(np.intp) * box.width() + x[seen].astype(np.intp)] = colours[seen]
            for _ in range(2 if len(points) < 30_000 else 1):  # each point grows to a small square
                np.copyto(pixels[1:], pixels[:-1], where=pixels[1:] == 0)
                np.copyto(pixels[:, 1:], pixels[:, :-1], where=pixels[:, 1:] == 0)
            self._image = (area, box), image_of(pixels)
        painter.resetTransform()
        painter.drawImage(box.topLeft(), self._image[1])


def mark_size(rows: int) -> int:
    return 14 if rows <= 16 else 9 if rows <= 600 else 7


def _kinds(scatter: Scatter, project: Project, theme: Theme) -> tuple[Indices, list[str]]:
    """Each row's place in a list of colours. The last colour is for rows with no target."""
    dataset = project.dataset
    if dataset.classes:
        return project.samples.labels, [*map(theme.class_colour, range(len(dataset.classes))), theme.muted]
    if dataset.targets[0] in scatter.axes:
        return np.where(dataset.labelled, 0, -1), [theme.muted, theme.muted]
    shades = np.rint(_SHADES * (1 + np.nan_to_num(against_range(project, dataset.targets[0].values))))
    colours = [QColor(int(pixel)).name() for pixel in theme.sign_pixels(np.linspace(-1, 1, 2 * _SHADES + 1))]
    return np.where(dataset.labelled, shades.astype(np.int64), -1), [*colours, theme.muted]
