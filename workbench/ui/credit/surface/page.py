"""The training error over two weights, with the path that the run took."""

from functools import partial
from itertools import chain

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter

from workbench.formats.csv_tables import Rows
from workbench.learning.network import Unit, Weight
from workbench.learning.surface import counts_mistakes
from workbench.project.findings import rows_used
from workbench.project.project import Project
from workbench.project.wording import number, short_unit_name, weight_name
from workbench.ui.credit.course.epoch_plot import epoch_text, present_epoch, shade
from workbench.ui.credit.course.survey import Survey
from workbench.ui.credit.surface.picture import MOST_LISTED, Picture, Request, draw_surface, strength
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import DOTTED, Entry
from workbench.ui.plots.marks import Look, image_of
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.widgets.controls import STRETCH, Button, Choice, holding, label, row, tip
from workbench.ui.workspace import Workspace

_MOST_ZOOM = 64


class _Ground(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._image, self._area, self._smooth = QImage(), QRectF(), False

    def show_picture(self, picture: Picture, *, smooth: bool) -> None:
        self.prepareGeometryChange()
        across, up = picture.across, picture.up
        width, height = across[1] - across[0], up[1] - up[0]  # each pixel is centred on its point
        self._area = QRectF(across[0] - width / 2, up[0] - height / 2, width * len(across), height * len(up))
        self._image, self._smooth = image_of(picture.pixels), smooth
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        painter.drawImage(self._area, self._image)


class SurfacePage(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picture: Picture | None = None
        self._chosen: list[Weight | None] = [None, None]
        self._zoom, self._rewinding, self._refining = 1.0, False, False
        self.across, self.up = (
            Choice(name, partial(self._choose, at), "tight") for at, name in enumerate(("Weight across", "Weight up"))
        )
        for choice in (self.across, self.up):
            choice.setMinimumWidth(120)
        self.movers = Button("Moved most", clicked=self._choose_movers, role="chip")
        self.movers.setToolTip(tip("Show the two weights that this run has moved furthest."))
        self.zoom_in = Button("Zoom in", "zoom-in", partial(self._zoom_by, 2), "small")
        self.zoom_out = Button("Zoom out", "zoom-out", partial(self._zoom_by, 0.5), "small")
        self.caption = label(role="caption", wrap=True)
        self.plot = Plot(self._describe)
        self.plot.box.sigResized.connect(self.refresh_soon)
        self.plot.clicked.connect(self._grab_path)
        self.plot.dragged.connect(self._follow_path)
        self.plot.released.connect(self._let_go)
        self._ground, self._contours = self.plot.add(_Ground()), self.plot.add(Curve(connect="pairs"))
        self._ahead, self.path, self.marks = self.plot.add(Curve()), self.plot.add(Curve()), self.plot.add(Dots())
        choices = row(
            label("Across", "caption"), self.across, 4, label("Up", "caption"), self.up, 4, self.movers, STRETCH, gap=5
        )
        self.arrange(self.plot, (self.zoom_out, self.zoom_in), above=(holding(choices), self.caption))
        self.set_title("Error surface")
        self._survey = Survey(self, self._show, self._say)

    def refresh(self) -> None:
        workspace, project, selected = self.workspace, self.workspace.project, self.workspace.selection.weight
        if self.is_new("shape", project.network.shape, project.dataset.lineage):
            self._chosen, self._zoom = [None, None], 1.0
            self.is_new("selected")
        if self.is_new("selected", selected) and selected and selected not in self._chosen:
            self._chosen[0] = selected
        picture, running = self._current, workspace.runner.running
        aspect = round(float(np.clip(self.plot.box.width() / max(1.0, self.plot.box.height()), 0.25, 4)), 2)
        held = picture.pair if picture and running else None
        request = Request(project, workspace.theme, (self._chosen[0], self._chosen[1]), held, self._zoom, aspect, False)
        fine = not running and picture is not None and picture.request._replace(fine=False) == request
        self._survey.ask(draw_surface, request._replace(fine=fine), instead=self._refining and not fine)
        self._refining = fine
        if picture:
            self._offer(picture)

    @property
    def _current(self) -> Picture | None:
        """The picture, unless its weights are those of a network that has gone."""
        is_current = self.picture and self.picture.request.project.network.shape == self.workspace.project.network.shape
        return self.picture if is_current else None

    def _choose(self, which: int, weight: object) -> None:
        if (picture := self._current) and isinstance(weight, Weight):
            self._chosen = list(picture.pair[::-1] if picture.pair[1 - which] == weight else picture.pair)
            self._chosen[which] = weight
            self.refresh()

    def _choose_movers(self) -> None:
        self._chosen, self._zoom = [None, None], 1.0
        self.refresh()

    def _zoom_by(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1 / _MOST_ZOOM), _MOST_ZOOM)
        self.refresh()

    def _offer(self, picture: Picture) -> None:
        project, selected = picture.request.project, self.workspace.selection.weight
        is_open = self.across.view().isVisible() or self.up.view().isVisible()
        movers = None if self.workspace.runner.running else picture.movers
        if not is_open and self.is_new("offered", picture.pair, selected, movers, project.targets):
            weights = dict.fromkeys([*filter(None, [selected]), *sorted({*picture.pair, *picture.movers})])
            options = [(_name(project, weight), weight) for weight in weights]
            self.across.offer(options, picture.pair[0])
            self.up.offer(options, picture.pair[1])

    def _say(self, text: str) -> None:
        self.plot.hint.setText(text)
        self.plot.hint.setVisible(bool(text))

    def _show(self, picture: Picture) -> None:
        self.picture, project, theme = picture, picture.request.project, picture.request.theme
        steps = counts_mistakes(project.targets, project.settings)
        self.plot.dress(theme, *(_name(project, weight) for weight in picture.pair))
        self.plot.set_range(*picture.across[[0, -1]], *picture.up[[0, -1]])
        self._ground.show_picture(picture, smooth=not steps)
        self._contours.dress(shade(theme, 0.72), 0.7)
        self._contours.draw(*picture.contours.T)
        present = present_epoch(project)
        passed = picture.epochs <= (np.inf if present is None else present)
        self.path.dress(theme.text)
        self.path.draw(*np.vstack([picture.path[passed], picture.now]).T)
        self._ahead.dress(theme.text, 1, DOTTED)
        self._ahead.draw(*np.vstack([picture.now, picture.path[~passed]]).T)
        self.marks.draw(
            (picture.path[:1], Look(10, theme.surface, theme.text, 1.5)),
            (picture.now[None], Look(13, theme.text, theme.surface, 2)),
        )
        self._explain(picture, steps, not passed.all())
        self.plot.read_out()
        self.refresh_soon()  # for the fine picture

    def _explain(self, picture: Picture, steps: bool, is_rewound: bool) -> None:
        project, theme, errors = picture.request.project, picture.request.theme, picture.errors
        figure = "Misclassified samples" if steps else "Training MSE"
        self.set_title(f"{figure} over two weights · now {number(picture.error_now, 4)}")
        others = project.network.shape.weight_count - 2
        said = ["A slice: every other weight is held as it is now."] if others else ["These are the only two weights."]
        if others and len(picture.epochs) > 1:
            said.append("Along the path they had other values, so it need not run downhill here.")
        if rows := rows_used(project, picture.rows):
            said.append(f"On {rows}.")
        if others + 2 > MOST_LISTED:
            said.append("For a weight that is not listed, select it in the diagram.")
        self.caption.setText(" ".join(said))
        low, high = errors.min(), errors.max()
        values = {low, high, np.rint((3 * low + high) / 4) if steps else (3 * low + high) / 4}
        entries = [Entry("misclassified" if steps else "MSE", key="none")]
        for value in sorted(values):
            colour = shade(theme, float(strength((value - low) / ((high - low) or 1))))
            entries.append(Entry(number(value), colour, "bar"))
        if len(picture.epochs) > 1:
            entries += [
                Entry("start", theme.text, "ring"),
                Entry("path: drag along it to rewind", theme.text, on_paper="path"),
            ]
        entries += [Entry("now", theme.text, "dot"), *[Entry("later", theme.text, "dotted")] * is_rewound]
        self.legend.show_entries(theme, entries)

    def numbers(self) -> Rows:
        """The surface, and then the path, whose rows have an epoch."""
        if (picture := self.picture) is None:
            return []
        project = picture.request.project
        figure = "misclassified" if counts_mistakes(project.targets, project.settings) else "MSE"
        ground = ((picture.across[j], picture.up[i], error, None) for (i, j), error in np.ndenumerate(picture.errors))
        path = ((*place, None, epoch) for place, epoch in zip(picture.path, picture.epochs, strict=True))
        return chain([(*(_name(project, weight) for weight in picture.pair), figure, "epoch")], ground, path)

    def _stage_at(self, pointer: QPoint, within: float = 12) -> int | None:
        picture = self._current
        return self.plot.nearest(picture.path, pointer, within) if picture and len(picture.path) > 1 else None

    def _grab_path(self, pointer: QPoint) -> None:
        self._rewinding = self._stage_at(pointer) is not None

    def _follow_path(self, pointer: QPoint) -> None:
        if self._rewinding and self.picture and (at := self._stage_at(pointer, np.inf)) is not None:
            self.workspace.rewinder.go_to(round(self.picture.epochs[at]))

    def _let_go(self) -> None:
        if self._rewinding:
            self._rewinding = False
            self.workspace.rewinder.let_go()

    def _describe(self, pointer: QPoint) -> str:
        if (picture := self.picture) is None:
            return ""
        project, place = picture.request.project, self.plot.to_data(pointer)
        column, line = np.abs(picture.across - place.x()).argmin(), np.abs(picture.up - place.y()).argmin()
        values = zip(picture.pair, (picture.across[column], picture.up[line]), strict=True)
        lines = [f"{weight_name(project.network.shape, weight)} = {number(value, 4)}" for weight, value in values]
        figure = "misclassified" if counts_mistakes(project.targets, project.settings) else "MSE"
        lines.append(f"{figure} {number(picture.errors[line, column], 4)}")
        if (at := self._stage_at(pointer)) is not None:
            lines.append(f"the path at epoch {epoch_text(picture.epochs[at])}")
        return "\n".join(lines)


def _name(project: Project, weight: Weight) -> str:
    shape, to = project.network.shape, short_unit_name(project, Unit(weight.layer, weight.unit))
    layer, source = shape.source_of(weight.layer, weight.column)
    role = f"bias of {to}" if source is None else f"{short_unit_name(project, Unit(layer, source))} to {to}"
    return f"{weight_name(shape, weight)} ({role})"
