"""The input plane, coloured by what the network decides, with the samples on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from workbench.data.dataset import Part
from workbench.formats.csv_tables import Rows
from workbench.formats.exports.samples import sample_rows
from workbench.learning.decisions import UNDECIDED, decide
from workbench.learning.network import Unit
from workbench.project.wording import number, unit_name
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.map.lines import UnitLines
from workbench.ui.plots.map.picture import MOST_CURVES, MapPicture, MapRequest, draw_map
from workbench.ui.plots.map.regions import Regions
from workbench.ui.plots.map.samples import mark_size, sample_groups, validation_look
from workbench.ui.plots.map.undecided import undecided_entries
from workbench.ui.plots.marks import CENTRE, Look, image_of
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.widgets.controls import Choice, ShortLabel
from workbench.ui.workspace import Workspace


class DecisionMap(Card):
    def __init__(
        self,
        workspace: Workspace,
        *,
        designing: bool = False,
        part: Callable[[], Part | None] = lambda: None,
        alone: Callable[[], Unit | None] = lambda: None,
    ) -> None:
        """`part` gives the only rows to draw, and `alone` an output unit to show in place of the decision."""
        super().__init__(workspace)
        self._part, self._alone = part, alone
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
        self.curves = [self.plot.add(Curve()) for _ in range(MOST_CURVES)]
        self.lines = self.plot.add(UnitLines(workspace, designing=designing))
        self.plot.dragged.connect(self._drag_line)
        self.plot.released.connect(self.lines.let_go)
        self.weights_image = QLabel(self.plot, alignment=CENTRE)
        self.weights_image.setObjectName("cover")
        self.weights_image.hide()
        self.samples, self.wrong, self.selected = (self.plot.add(Dots()) for _ in range(3))
        self.samples.setCacheMode(self.samples.CacheMode.DeviceCoordinateCache)
        # A coarse picture follows an edit at once, and a fine one once the edits stop.
        self._edited = QTimer(self, singleShot=True, interval=200)
        self._edited.timeout.connect(self.refresh_soon)
        workspace.document.edited.connect(self._edited.start)
        self._pictures = Newest(workspace.drawing, self._show, self)
        self.arrange(self.plot, (self.across, self.up), above=(self.caption,))

    @property
    def busy(self) -> bool:
        return super().busy or self._edited.isActive()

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
            derived = any(one.formula for one in project.dataset.inputs)
            self.across.offer(
                [("Principal plane" if len(project.dataset.given) > 2 or not derived else "As given", None), *inputs],
                selection.axes and selection.axes[0],
            )
            self.up.offer(inputs if selection.axes else [], selection.axes and selection.axes[1])
            self.across.setVisible(len(inputs) > 2)
            self.up.setVisible(selection.axes is not None)
            self.caption.setVisible(len(inputs) > 2)
        unit = selection.pointed_unit if selection.pointed_unit and selection.pointed_unit.layer else None
        aspect = max(1.0, self.plot.box.width()) / max(1.0, self.plot.box.height())
        moving = (workspace.runner.running and workspace.runner.speed > 10) or self._edited.isActive()
        alone, ready = None if unit else self._alone(), workspace.engine.ready
        request = MapRequest(
            project,
            selection.axes,
            workspace.theme,
            aspect,
            unit or alone,
            moving,
            ready,
            None,
            self._part(),
            bool(alone),
        )
        if self.is_new("picture", request):
            self._pictures.request(partial(draw_map, request), sparingly=workspace.runner.flat_out)
        if self.is_new("unit", selection.unit):
            self.lines.update()
        self._mark_selected()

    def _show(self, picture: MapPicture) -> None:
        self.picture, request = picture, picture.request
        theme, targets, area = request.theme, request.project.targets, picture.area
        if self.is_new("samples", picture.plane, theme, targets.low, targets.units):
            height = "output" if targets.classes else targets.names[0]
            self.plot.dress(theme, *(*picture.plane.names, height)[:2])
            self.samples.draw(*sample_groups(picture))
        self.plot.set_range(area.left(), area.right(), area.top(), area.bottom())
        self.regions.show_picture(picture)
        self.lines.show_picture(picture)
        self._draw_curves(picture)
        self._show_weights_image(picture)
        wrong = picture.points[:0] if picture.wrong is None else picture.points[picture.wrong]
        self.wrong.draw(
            (wrong, Look(mark_size(picture) + 6, rim=theme.text, opacity=0.8 if len(wrong) < 100 else 0.25))
        )
        self._mark_selected()
        self._explain(picture)
        self.plot.read_out()

    def _show_weights_image(self, picture: MapPicture) -> None:
        if (pixels := picture.weights_image) is not None:
            self.weights_image.setGeometry(self.plot.rect())
            self.weights_image.setPixmap(
                QPixmap(image_of(pixels).scaled(self.plot.size() * 0.96, Qt.AspectRatioMode.KeepAspectRatio))
            )
        self.weights_image.setVisible(pixels is not None)
        for axis in (self.plot.x_axis, self.plot.y_axis):
            axis.setOpacity(pixels is None)
        if picture.request.alone:  # which lasts, as pointing at a unit does not
            self.across.setVisible(pixels is None and self.across.count() > 3)

    def _draw_curves(self, picture: MapPicture) -> None:
        theme, targets, area = picture.request.theme, picture.request.project.targets, picture.area
        x, heights = picture.curves or (np.zeros(0), np.zeros((0, 0)))
        by_class = targets.units > 1 and targets.classes and not picture.request.unit
        for index, curve in enumerate(self.curves):
            if index < heights.shape[1]:
                curve.dress(theme.class_colour(index) if by_class else theme.text if targets.classes else theme.ink)
                curve.draw(x, np.clip(heights[:, index], area.top() - area.height(), area.bottom() + area.height()))
            else:
                curve.draw()

    def _mark_selected(self) -> None:
        picture, project, sample = self.picture, self.workspace.project, self.workspace.selection.sample
        if picture is None or picture.request.project.samples is not project.samples:
            return
        if self.is_new("selected", picture.plane, project.targets, sample, self.workspace.theme):
            if len(picture.plane.names) == 2 and picture.request.part in (None, project.samples.parts[sample]):
                point = picture.plane.place(project.samples.inputs[[sample]])
            else:
                point = picture.points[picture.plane.rows == sample]
            self.selected.draw((point, Look(mark_size(picture) + 12, rim=self.workspace.theme.ink, rim_width=2.5)))

    def _explain(self, picture: MapPicture) -> None:
        request, plane = picture.request, picture.plane
        project, theme, classes = request.project, request.theme, request.project.dataset.classes
        kind = "Decision map" if classes else "Fitted curve" if len(plane.names) == 1 else "Fitted surface"
        what = "Weights" if self.weights_image.isVisible() else "Output"
        self.set_title(f"{what} of {unit_name(project, *request.unit)}" if request.unit else kind)
        if request.alone and request.unit and not self.weights_image.isVisible():
            self.set_title(f"Unit {project.targets.names[request.unit.number]} alone")
        held = "at their means" if request.axes else "at the data's centre"
        self.caption.set_text(
            f"A slice, with the other {'inputs' if request.axes else 'directions'} {held}.", "A slice of the inputs."
        )
        if plane.bends and len(plane.bends) + len(plane.names) == len(plane.origin):
            self.caption.set_text("The derived inputs follow from these, so a unit's line can bend.")

        if request.unit:
            if self.weights_image.isVisible():
                self.caption.set_text("Each pixel's weight.")
            signs = [Entry("negative", theme.negative, "bar"), Entry("positive", theme.positive, "bar")]
            if self.weights_image.isHidden() and request.alone:
                signs = signs[1:] if project.settings.output_activation in ("step", "logistic", "softmax") else signs
                signs.append(Entry("its mistakes", theme.text, "ring"))
            self.legend.show_entries(theme, signs, () if picture.lettered else classes)
            return
        entries = []
        if not classes and len(plane.names) == 1:
            entries += [
                Entry("network", theme.ink),
                Entry("samples" if request.part else "training", theme.muted, "dot"),
            ]
        elif not classes:
            low, high = (number(value) for value in project.targets.value_range)
            entries += [
                Entry(f"{project.targets.names[0]} {low}", theme.negative, "bar"),
                Entry(high, theme.positive, "bar"),
            ]
        if request.part is None and len(project.samples.rows(Part.VALIDATION)):
            entries.append(Entry(f"{validation_look(picture)}: validation", key="none"))
        if classes:
            undecided = undecided_entries(picture)
            entries += [Entry("misclassified" if undecided else "wrong", theme.text, "ring"), *undecided]
        parts = (Part.TRAIN, Part.VALIDATION) if request.part is None else (request.part,)
        if len(plane.rows) < (rows := sum(len(project.samples.rows(part)) for part in parts)):
            entries.append(Entry(f"{len(plane.rows):,} of {rows:,} samples", key="none"))
        self.legend.show_entries(theme, entries, () if picture.lettered else classes)

    def numbers(self) -> Rows:
        """The samples that are drawn, with their places and the network's answers."""
        return [] if self.picture is None else _sample_rows(self.picture)

    def _row_at(self, pointer: QPoint) -> int | None:
        if self.picture is None or self.picture.request.project.samples is not self.workspace.project.samples:
            return None
        nearest = self.plot.nearest(self.picture.points, pointer)
        return None if nearest is None else int(self.picture.plane.rows[nearest])

    def _select_at(self, pointer: QPoint) -> None:
        sample = self._row_at(pointer)
        if sample is not None:
            self.workspace.selection.select_sample(sample)
        self.lines.grab_at(pointer)

    def _drag_line(self, pointer: QPoint) -> None:
        self.lines.drag_to(pointer)

    def _describe(self, pointer: QPoint) -> str:
        if (picture := self.picture) is None:
            return ""
        if line := self.lines.describe(pointer):
            return line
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


def _sample_rows(picture: MapPicture) -> Rows:
    project, plane = picture.request.project, picture.plane
    response, targets = project.network.respond(project.samples.inputs, plane.rows), project.targets
    columns: list[tuple[str, Any]] = list(zip(plane.names, picture.points.T, strict=False))
    if targets.classes:
        names = dict(enumerate(targets.classes)) | UNDECIDED
        columns.append(("decided", map(names.get, decide(response, project.settings))))
    kind, answers = (
        ("output", response.outputs) if targets.classes else ("predicted", targets.in_own_units(response.outputs))
    )
    columns += [(f"{kind} {name}", values) for name, values in zip(targets.names, answers.T, strict=True)]
    yield from sample_rows(project.samples, plane.rows, columns)
