"""The canvas, with its axes and tools."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QSlider, QWidget

from workbench.data.dataset import Floats, Part
from workbench.project import edits
from workbench.project.wording import count, number
from workbench.ui.data.canvas.cloud import MOST_MARKS
from workbench.ui.data.canvas.plot import CanvasPlot
from workbench.ui.data.canvas.scatter import Scatter, axis_choices
from workbench.ui.data.canvas.tools import TOOLS, Change, Stroke
from workbench.ui.plots.class_picker import ClassPicker
from workbench.ui.plots.legend import ClassKey, Entry, Legend
from workbench.ui.plots.map.picture import MapRequest
from workbench.ui.plots.marks import class_tag
from workbench.ui.widgets.controls import STRETCH, Button, Choice, ShortLabel, column, finish_typing, label, row, tip
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Canvas(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tool, self._names = "move", ["", ""]
        self._stroke: Stroke | None = None
        self._scatter: Scatter | None = None
        self.plot = CanvasPlot(workspace)
        self.plot.view_changed.connect(self.refresh_soon)
        self.plot.clicked.connect(self._press)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(self._release)
        self._held = QTimer(self, interval=28)
        self._held.timeout.connect(self._rest)

        self.tools = {
            name: Button(one.title, one.picture, partial(self.use, name), "tool") for name, one in TOOLS.items()
        }
        group = QButtonGroup(self)
        for name, button in self.tools.items():
            button.setCheckable(True)
            button.setToolTip(tip(f"{TOOLS[name].title}: {TOOLS[name].hint}"))
            group.addButton(button)
        self.picker = ClassPicker(workspace)
        self.picker.picked.connect(self._draw_with_class)
        self.brush = QSlider(Qt.Orientation.Horizontal)
        self.brush.setRange(6, 70)
        self.brush.setValue(22)
        self.brush.setAccessibleName("Brush size")
        self.brush.setToolTip(tip("Brush size"))
        self.brush.setFixedSize(80, 15)
        self.brush.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.brush.valueChanged.connect(self.refresh_soon)
        self.keep_learning = QCheckBox("Learn as I draw")
        self.keep_learning.setProperty("role", "quiet")
        self.keep_learning.setToolTip(tip("Train after every stroke, going on from the weights as they are."))
        self.across, self.up = (
            Choice(name, partial(self._choose_axis, axis), "quiet") for axis, name in enumerate(("Across", "Up"))
        )
        for choice in (self.across, self.up):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.setMaximumWidth(170)
            choice.setMinimumWidth(48)
        self.fit = Button("Show all. The wheel zooms, and the right button pans.", "fit", self.plot.fit, "small")
        self.hint, self.legend = ShortLabel("caption"), Legend()
        self._key = ClassKey(self)

        self._captions = [label("Across", "caption"), label("Up", "caption")]
        advice = row(self.hint, self.brush)
        advice.setStretch(0, 1)
        axes = row(
            self._captions[0],
            self.across,
            self._captions[1],
            self.up,
            self.keep_learning,
            self.fit,
            gap=4,
        )
        axes.insertStretch(4, 1)
        for index in (1, 3):
            axes.setStretch(index, 10)
        layout = column(
            row(*self.tools.values(), STRETCH, gap=2), self.picker, advice, self.plot, self.legend, axes, gap=3
        )
        layout.setStretchFactor(self.plot, 1)
        self.setLayout(layout)

    @property
    def scatter(self) -> Scatter:
        """Of the data as it is now, which may be a moment ahead of what is drawn."""
        dataset, known = self.workspace.project.dataset, self._scatter
        if known and known.dataset is dataset and [one.name for one in known.axes] == self._names:
            return known
        choices = axis_choices(dataset)
        if not (known and known.dataset.lineage is dataset.lineage and set(self._names) <= set(choices)):
            self._names = choices[:2]
        self._scatter = Scatter(dataset, *map(dataset.column, self._names))
        return self._scatter

    @property
    def pictured(self) -> list[QWidget]:
        return [*self._key.under(self.plot, self.workspace.theme, self.workspace.project.dataset.classes), self.legend]

    def use(self, tool: str) -> None:
        self.tool = tool
        self.refresh_soon()

    def _draw_with_class(self) -> None:
        if self.tool in ("move", "erase"):
            self.use("lasso" if self.scatter.why_not_place else "place")

    def _choose_axis(self, axis: int, name: object) -> None:
        if name == self._names[1 - axis]:
            self._names.reverse()
        self._names[axis] = str(name)
        self.refresh()

    def refresh(self) -> None:
        workspace, scatter, plot = self.workspace, self.scatter, self.plot
        project = workspace.project
        if self.is_new("samples", scatter, project.samples, workspace.theme):
            plot.show_samples(scatter)
            left_the_view = not (plot.zoomed or self._stroke or plot.area().contains(scatter.bounds))
            if self.is_new("axes", project.dataset.lineage, *self._names) or left_the_view:
                plot.fit()
            if self.is_new("data", project.dataset.lineage) and scatter.why_not_place:
                self.tool = "move"
                plot.ring.draw()
            choices = [(name, name) for name in axis_choices(project.dataset)]
            self.across.offer(choices, self._names[0])
            self.up.offer(choices, self._names[1])
        area = plot.area()
        plot.set_range(area.left(), area.right(), area.top(), area.bottom())
        if self.is_new("selected", scatter, workspace.selection.sample, workspace.theme):
            plot.show_selected(workspace.selection.sample)
        request = self._network_request()
        if self.is_new("network", request):
            plot.show_network(request)
        if self.is_new(
            "controls",
            scatter,
            project.samples,
            self.tool,
            self.brush.value(),
            workspace.theme,
            bool(request),
            plot.hatching,
        ):
            self._show_tools()
            self._explain(shows_network=bool(request))

    def _network_request(self) -> MapRequest | None:
        """Only where the axes are all that the network sees, and once there is something learnt or designed."""
        workspace, scatter = self.workspace, self.scatter
        project, inputs = workspace.project, [one for one in scatter.axes if one.role == "input"]
        usable = scatter.is_whole and tuple(inputs) == scatter.axes[: len(scatter.dataset.given)]
        if not (usable and workspace.engine.ready and (project.run or project.own_weights)):
            return None
        if len(inputs) == 1 and not (project.dataset.classes or scatter.up is project.dataset.targets[0]):
            return None
        first, *second = (project.dataset.inputs.index(one) for one in inputs)
        moving = workspace.runner.running or self._stroke is not None
        axes = (first, second[0]) if second else None
        return MapRequest(project, axes, workspace.theme, 1.0, None, moving, True, self.plot.area())

    def _show_tools(self) -> None:
        scatter, classified = self.scatter, bool(self.scatter.dataset.classes)
        offered = {"lasso": classified, "curve": scatter.is_curve}
        self.tool = self.tool if offered.get(self.tool, True) else "move"
        for name, button in self.tools.items():
            button.setVisible(offered.get(name, True))
        tool = TOOLS[self.tool]
        self.tools[self.tool].setChecked(True)
        self.picker.setVisible(classified)
        self.brush.setVisible(tool.has_brush)
        self.keep_learning.setVisible(not scatter.why_not_place)
        hindrance = scatter.why_not_place if tool.adds else ""
        self.hint.set_text(hindrance or tool.hint)
        self.plot.brush = self.brush.value() * (tool.has_brush and not hindrance)
        shapes = Qt.CursorShape
        cursor = (
            shapes.ForbiddenCursor if hindrance else shapes.ArrowCursor if self.tool == "move" else shapes.CrossCursor
        )
        self.plot.viewport().setCursor(cursor)

    def _explain(self, *, shows_network: bool) -> None:
        project, theme, scatter = self.workspace.project, self.workspace.theme, self.scatter
        dataset, entries = project.dataset, list(self.plot.hatching)
        if not dataset.classes and dataset.targets[0] not in scatter.axes:
            low, high = map(number, project.targets.value_range)
            entries += [
                Entry(f"{dataset.targets[0].name} {low}", theme.negative, "bar"),
                Entry(high, theme.positive, "bar"),
            ]
        elif not dataset.classes and shows_network:
            entries.append(Entry("network", theme.ink))
        if dataset.rows <= MOST_MARKS:
            lettered = dataset.classes and class_tag(dataset.classes, 0)
            looks = {
                Part.VALIDATION: "pale: not trained on" if lettered else "hollow: validation",
                Part.TEST: "pale: not trained on" if lettered else "pale: test",
                Part.NONE: "grey ring: no target",
            }
            in_use = dict.fromkeys(text for part, text in looks.items() if len(project.samples.rows(part)))
            entries += [Entry(text, key="none") for text in in_use]
        if unseen := int(np.isnan(scatter.points.sum(axis=1)).sum()):
            entries.append(Entry(f"{count(unseen, 'row')} with a gap not shown", key="none"))
        entries += [Entry("equal values spread out", key="none")] * any(scatter.spread)
        self.legend.show_entries(theme, entries)

    def _press(self, pointer: QPoint) -> None:
        finish_typing()
        self._release()
        plot, tool, scatter = self.plot, TOOLS[self.tool], self.scatter
        if not plot.box.sceneBoundingRect().contains(plot.mapToScene(pointer)):
            return
        if tool.adds and scatter.why_not_place:
            self.workspace.data_refused.emit(scatter.why_not_place)
        elif plot.scatter and plot.scatter.dataset.lineage is scatter.dataset.lineage:
            name = self.picker.name if scatter.dataset.classes else None
            self._ground = (scatter.dataset.lineage, *self._names)
            live = not self.workspace.data_is_large
            self._stroke = tool.stroke(self, plot.pixel, self.brush.value(), name, live, plot.place_of(pointer))
            self._held.start()
            self.workspace.foremost = self if scatter.dataset.rows > MOST_MARKS else None

    def _current_stroke(self) -> Stroke | None:
        """An undo in mid-stroke may have taken its ground away."""
        if self._stroke and self._ground != (self.scatter.dataset.lineage, *self._names):
            self._stroke = None
        return self._stroke

    def _drag(self, pointer: QPoint) -> None:
        if stroke := self._current_stroke():
            stroke.move(self.plot.place_of(pointer))

    def _rest(self) -> None:
        if stroke := self._current_stroke():
            stroke.rest()

    def _release(self) -> None:
        self._held.stop()
        self.workspace.foremost = None
        if stroke := self._current_stroke():
            stroke.end()
        self._stroke = None
        self.plot.lasso.draw()
        self.refresh_soon()

    def resizeEvent(self, _: object) -> None:
        is_roomy = self.width() >= 400
        for button in self.tools.values():
            button.show_text(is_roomy)
        for caption in self._captions:
            caption.setVisible(is_roomy)

    def hideEvent(self, _: object) -> None:
        self._release()

    def edit(self, name: str, change: Change, stroke: object) -> None:
        workspace, before = self.workspace, self.workspace.project.dataset
        workspace.edit_data(name, change, stroke)
        wanted = self.keep_learning.isVisible() and self.keep_learning.isChecked() and not workspace.runner.running
        if wanted and workspace.project.dataset is not before:
            workspace.edit(name, edits.with_time_to_adapt, gesture=stroke)
            workspace.runner.train()

    def select(self, row: int) -> None:
        self.workspace.selection.select_sample(row)

    def outline(self, points: Floats) -> None:
        self.plot.lasso.draw(*points.T)
