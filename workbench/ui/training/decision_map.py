"""The input plane, coloured by what the network decides, with the samples on it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor

from workbench.data.dataset import Floats, Part
from workbench.learning.decisions import UNDECIDED
from workbench.project.wording import number, unit_name
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import Look, class_symbol, class_tag
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.training.map_picture import MapPicture, MapRequest, against_range, draw_map
from workbench.ui.training.map_regions import Regions
from workbench.ui.widgets.controls import Choice, ShortLabel
from workbench.ui.workspace import Workspace

_MOST_LINES = 30


class DecisionMap(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picture: MapPicture | None = None
        self.across = Choice("Across the map", partial(self._choose_axis, 0), "quiet")
        self.up = Choice("Up the map", partial(self._choose_axis, 1), "quiet")
        for choice in (self.across, self.up):
            choice.setMaximumWidth(124)
        self.caption = ShortLabel("caption")
        self.plot = Plot(self._describe)
        self.plot.clicked.connect(self._select_at)
        self.plot.box.sigResized.connect(self.refresh_soon)
        self.regions = self.plot.add(Regions())
        self.lines = [self.plot.add(Curve()) for _ in range(_MOST_LINES)]
        self.samples, self.wrong, self.selected = (self.plot.add(Dots()) for _ in range(3))
        self.samples.setCacheMode(self.samples.CacheMode.DeviceCoordinateCache)
        self._pictures = Newest(workspace.drawing, self._show, self)
        self.arrange(self.plot, (self.across, self.up), above=(self.caption,))

    def _choose_axis(self, which: int, index: object) -> None:
        selection = self.workspace.selection
        if not isinstance(index, int):
            selection.choose_axes(None)
            return
        axes = list(selection.axes or (0, 1))
        if axes[1 - which] == index:
            axes.reverse()
        axes[which] = index
        selection.choose_axes((axes[0], axes[1]))

    def refresh(self) -> None:
        workspace = self.workspace
        project, selection = workspace.project, workspace.selection
        if self.is_new("axes", project.samples, selection.axes):
            inputs = [(name, index) for index, name in enumerate(project.samples.input_names)]
            self.across.offer([("Principal plane", None), *inputs], selection.axes and selection.axes[0])
            self.up.offer(inputs if selection.axes else [], selection.axes and selection.axes[1])
            self.across.setVisible(len(inputs) > 2)
            self.up.setVisible(selection.axes is not None)
            self.caption.setVisible(len(inputs) > 2)
        unit = selection.pointed_unit if selection.pointed_unit and selection.pointed_unit.layer else None
        aspect = max(1.0, self.plot.box.width()) / max(1.0, self.plot.box.height())
        moving = workspace.runner.running and workspace.runner.speed > 10
        request = MapRequest(project, selection.axes, workspace.theme, aspect, unit, moving, workspace.engine.ready)
        if self.is_new("picture", request):
            self._pictures.request(partial(draw_map, request), sparingly=workspace.runner.flat_out)
        self._mark_selected()

    def _show(self, picture: MapPicture) -> None:
        self.picture, request = picture, picture.request
        theme, targets, area = request.theme, request.project.targets, picture.area
        if self.is_new("samples", picture.plane, theme, targets.low, targets.units):
            height = "output" if targets.classes else targets.names[0]
            self.plot.dress(theme, *(*picture.plane.names, height)[:2])
            self._draw_samples(picture)
        self.plot.set_range(area.left(), area.right(), area.top(), area.bottom())
        self.regions.show_picture(picture)
        self._draw_lines(picture)
        wrong = picture.points[:0] if picture.wrong is None else picture.points[picture.wrong]
        self.wrong.draw(
            (wrong, Look(_mark_size(picture) + 6, rim=theme.text, opacity=0.8 if len(wrong) < 100 else 0.25))
        )
        self._mark_selected()
        self._explain(picture)

    def _draw_samples(self, picture: MapPicture) -> None:
        project, rows = picture.request.project, picture.plane.rows
        if project.dataset.classes:
            kinds = project.samples.labels[rows]
        else:  # tenths of the way from the middle of the targets to their ends
            kinds = np.rint(10 * against_range(project, project.samples.values[rows, 0])).astype(np.int64)
        held_out = project.samples.parts[rows] == Part.VALIDATION
        groups = [(kind, held) for held in (False, True) for kind in np.unique(kinds).tolist()]
        self.samples.draw(
            *(
                (picture.points[(kinds == kind) & (held_out == held)], _look(picture, kind, held))
                for kind, held in groups
            )
        )

    def _draw_lines(self, picture: MapPicture) -> None:
        theme, targets, unit = picture.request.theme, picture.request.project.targets, picture.request.unit
        drawn: list[tuple[Floats, Floats]] = []
        if picture.curves is not None:
            x, heights = picture.curves
            reach = 1e3 * picture.area.height()
            drawn = [(x, np.clip(y, picture.area.top() - reach, picture.area.bottom() + reach)) for y in heights.T]
        elif picture.lines is not None and len(picture.lines) <= _MOST_LINES:
            drawn = [_line_across(picture.area, weights) for weights in picture.lines]
        if self.is_new("lines", theme, targets, len(drawn), unit):
            for index, line in enumerate(self.lines):
                by_class = targets.units > 1 and targets.classes and not (unit and picture.curves)
                plain = theme.text if targets.classes else theme.ink
                line.dress(theme.class_colour(index) if by_class else plain, 2 if len(drawn) <= 8 else 1)
        for index, line in enumerate(self.lines):
            line.draw(*drawn[index]) if index < len(drawn) else line.draw()

    def _mark_selected(self) -> None:
        picture, project, sample = self.picture, self.workspace.project, self.workspace.selection.sample
        if picture is None or picture.request.project.samples is not project.samples:
            return
        if self.is_new("selected", picture.plane, project.targets, sample, self.workspace.theme):
            if len(picture.plane.names) == 2:
                point = picture.plane.place(project.samples.inputs[[sample]])
            else:
                point = picture.points[picture.plane.rows == sample]
            self.selected.draw((point, Look(_mark_size(picture) + 12, rim=self.workspace.theme.ink, rim_width=2.5)))

    def _explain(self, picture: MapPicture) -> None:
        request, plane = picture.request, picture.plane
        project, theme, classes = request.project, request.theme, request.project.dataset.classes
        kind = "Decision map" if classes else "Fitted curve" if len(plane.names) == 1 else "Fitted surface"
        self.set_title(f"Output of {unit_name(project, *request.unit)}" if request.unit else kind)
        held = "at their means" if request.axes else "at the data's centre"
        self.caption.set_text(f"A slice, with the other {'inputs' if request.axes else 'directions'} {held}.")

        lettered = bool(classes and class_tag(classes, 0))
        entries = []
        if not classes and len(plane.names) == 1:
            entries += [Entry("network", theme.ink), Entry("training", theme.muted, "dot")]
        elif not classes:
            low, high = (number(value) for value in project.targets.value_range)
            entries += [
                Entry(f"{project.targets.names[0]} {low}", theme.negative, "bar"),
                Entry(high, theme.positive, "bar"),
            ]
        if len(project.samples.rows(Part.VALIDATION)):
            look = "square" if _is_surface(picture) else "pale" if lettered else "hollow"
            entries.append(Entry(f"{look}: validation", key="none"))
        if classes:
            entries.append(Entry("wrong", theme.text, "ring"))
        if classes and project.settings.decision != "largest":
            entries.append(Entry("undecided", theme.muted, "hatch"))
        if len(plane.rows) < (rows := sum(len(project.samples.rows(part)) for part in (Part.TRAIN, Part.VALIDATION))):
            entries.append(Entry(f"{len(plane.rows):,} of {rows:,} samples", key="none"))
        self.legend.show_entries(theme, entries, () if lettered else classes)

    def _row_at(self, pointer: QPoint) -> int | None:
        if self.picture is None or self.picture.request.project.samples is not self.workspace.project.samples:
            return None
        nearest = self.plot.nearest(self.picture.points, pointer)
        return None if nearest is None else int(self.picture.plane.rows[nearest])

    def _select_at(self, pointer: QPoint) -> None:
        if (sample := self._row_at(pointer)) is not None:
            self.workspace.selection.select_sample(sample)

    def _describe(self, pointer: QPoint) -> str:
        if (picture := self.picture) is None:
            return ""
        project, place, area = picture.request.project, self.plot.to_data(pointer), picture.area
        classes = project.dataset.classes
        lines = [
            f"{name} = {number(value, 4)}"
            for name, value in zip(picture.plane.names, (place.x(), place.y()), strict=False)
        ]
        if picture.values is not None:
            shares = ((place.y() - area.top()) / area.height(), (place.x() - area.left()) / area.width())
            at = np.clip(np.multiply(shares, picture.values.shape), 0, np.subtract(picture.values.shape, 1)).astype(int)
            value = picture.values[tuple(at)]
            if picture.request.unit or not classes:
                lines.append(f"network: {number(value, 4)}")
            else:
                lines.append(f"decided {classes[value]}" if value >= 0 else f"undecided: {UNDECIDED[value]}")
        if (sample := self._row_at(pointer)) is not None:
            truth = classes[project.samples.labels[sample]] if classes else number(project.samples.values[sample, 0], 4)
            lines.append(f"sample {sample + 1:,}: {truth}")
        return "\n".join(lines)


def _look(picture: MapPicture, kind: int, held_out: bool) -> Look:
    theme, classes, size = picture.request.theme, picture.request.project.dataset.classes, _mark_size(picture)
    if _is_surface(picture):
        return Look(size, QColor(int(theme.sign_pixels(kind / 10))).name(), theme.muted, 0.8, symbol=2 * held_out)
    colour, symbol = (theme.class_colour(kind), class_symbol(classes, kind)) if classes else (theme.muted, 0)
    if isinstance(symbol, str):
        return Look(size, colour, opacity=0.5 if held_out else 1, symbol=symbol)
    if held_out:
        return Look(size - 1, theme.surface, colour, 1.4, symbol=symbol)
    return Look(size, colour, theme.surface, 0.8, symbol=symbol)


def _is_surface(picture: MapPicture) -> bool:
    return not picture.request.project.dataset.classes and len(picture.plane.names) == 2


def _mark_size(picture: MapPicture) -> int:
    count, classes = len(picture.points), picture.request.project.dataset.classes
    return 16 if count <= 16 else 9 if count <= 400 or (classes and class_tag(classes, 0)) else 7


def _line_across(area: QRectF, weights: Floats) -> tuple[Floats, Floats]:
    """Where w₀ + w₁u + w₂v = 0, from one side of the area to the other."""
    centre, half = (
        np.array([area.center().x(), area.center().y()]),
        np.array([area.width(), area.height()]) / 2,
    )
    normal, offset = weights[1:] * half, weights[0] + weights[1:] @ centre
    length = np.hypot(*normal)
    if not abs(offset) < 2 * length:
        return np.zeros(0), np.zeros(0)
    normal, offset = normal / length, offset / length
    x, y = (centre + half * (np.outer([-2, 2], (-normal[1], normal[0])) - offset * normal)).T
    return x, y
