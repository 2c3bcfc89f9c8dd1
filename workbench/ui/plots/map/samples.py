"""How samples look on the map."""

import numpy as np
from PySide6.QtGui import QColor

from workbench.data.dataset import Floats, Part
from workbench.ui.plots.map.picture import MapPicture, against_range
from workbench.ui.plots.marks import SQUARE, Look, class_symbol


def sample_groups(picture: MapPicture) -> list[tuple[Floats, Look]]:
    project, rows = picture.request.project, picture.plane.rows
    if project.dataset.classes:
        kinds = project.samples.labels[rows]
    else:  # tenths of the way from the middle of the targets to their ends
        kinds = np.rint(10 * against_range(project, project.samples.values[rows, 0])).astype(np.int64)
    held_out = (project.samples.parts[rows] == Part.VALIDATION) & (picture.request.part is None)
    return [
        (picture.points[(kinds == kind) & (held_out == held)], _look(picture, kind, held))
        for held in (False, True)
        for kind in np.unique(kinds).tolist()
    ]


def validation_look(picture: MapPicture) -> str:
    return "square" if _is_surface(picture) else "pale" if picture.lettered else "hollow"


def mark_size(picture: MapPicture) -> int:
    return 16 if len(picture.points) <= 16 else 9 if len(picture.points) <= 400 else 7


def _look(picture: MapPicture, kind: int, held_out: bool) -> Look:
    theme, classes, size = picture.request.theme, picture.request.project.dataset.classes, mark_size(picture)
    if _is_surface(picture):
        return Look(
            size, QColor(int(theme.sign_pixels(kind / 10))).name(), theme.muted, 0.8, symbol=SQUARE if held_out else 0
        )
    colour, symbol = (theme.class_colour(kind), class_symbol(classes, kind)) if classes else (theme.muted, 0)
    if picture.lettered:
        return Look(size, colour, opacity=0.5 if held_out else 1, symbol=symbol)
    if held_out:
        return Look(size - 1, theme.surface, colour, 1.4, symbol=symbol)
    return Look(size, colour, theme.surface, 0.8, symbol=symbol)


def _is_surface(picture: MapPicture) -> bool:
    return not picture.request.project.dataset.classes and len(picture.plane.names) == 2
