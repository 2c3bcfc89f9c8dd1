"""Dragging a probe over the decision map."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent

from workbench.data.dataset import Floats
from workbench.data.encoding import NumberCoding
from workbench.data.plane import Plane
from workbench.data.samples import Samples
from workbench.ui.decisions.trying.given import Given, Values, listed
from workbench.ui.decisions.trying.trial import Trial, Way
from workbench.ui.jobs import Newest
from workbench.ui.plots.legend import DASHED
from workbench.ui.plots.map.card import DecisionMap
from workbench.ui.plots.map.picture import MapPicture
from workbench.ui.plots.marks import Look
from workbench.ui.plots.pixel_grid import ARROWS
from workbench.ui.plots.plot import Curve, Dots
from workbench.ui.widgets.controls import column, label, tip
from workbench.ui.workspace import Workspace

_KEY_STEPS = 50


def values_at(samples: Samples, plane: Plane, point: Floats) -> Values:
    """Numbers are rounded far more finely than the map shows; a category is the nearest."""
    inputs, reach = plane.inputs_at(point[None])[0], _reach(plane)
    values: dict[str, float | str] = {}
    first = 0
    for coding in samples.codings:
        own = inputs[first : first + len(coding.names)]
        if isinstance(coding, NumberCoding):
            value = float(coding.centre + coding.spread * own[0])
            size = abs(coding.spread) * reach[first] or abs(value) or 1.0
            values[coding.column] = round(value, 3 - math.floor(math.log10(size)))
        else:
            values[coding.column] = coding.categories[
                int(own[0] > 0.5) if len(coding.categories) == 2 else own.argmax()
            ]
        first += len(own)
    return {one.name: values[one.name] for one in samples.dataset.given}


def _reach(plane: Plane) -> Floats:
    """How much each encoded input changes across the map."""
    return np.einsum("d,di->i", plane.high - plane.low, np.abs(plane.directions))


def _located(given: Given, plane: Plane) -> tuple[Given, Plane, Floats, bool]:
    """Where the input falls on the plane, and whether it lies in it."""
    with np.errstate(over="ignore", invalid="ignore"):
        point = plane.place(given.encoded)
        slack = 0.002 * (_reach(plane).max() + np.abs(given.encoded))
        return given, plane, point[0], bool(np.all(np.abs(plane.inputs_at(point) - given.encoded) <= slack))


def _spelt_out(given: Given, plane: Plane) -> str:
    on_axes = {name: value for name, value in given.values.items() if name in plane.names}
    others = {name: value for name, value in given.values.items() if name not in on_axes}
    if on_axes and others:
        return f"Here {listed(on_axes)}, and the other inputs are {listed(others, 6)}."
    return f"Here {listed(given.values, 6)}."


class _Map(DecisionMap):
    """Here a click moves the probe, and selects nothing."""

    def __init__(self, workspace: Workspace, way: Way) -> None:
        super().__init__(workspace)
        self._way = way
        self.setObjectName("plain")
        if layout := self.layout():
            layout.setContentsMargins(0, 0, 0, 0)
        self.plot.clicked.disconnect()
        self.plot.dragged.disconnect()

    def _show(self, picture: MapPicture) -> None:
        super()._show(picture)
        self._way.refresh_soon()


class Probing(Way):
    def __init__(self, workspace: Workspace, trial: Trial) -> None:
        super().__init__(workspace, trial)
        self.map, self.caption = _Map(workspace, self), label(role="caption", wrap=True)
        self.caption.setFixedHeight(48)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.point: Floats | None = None
        plot = self.map.plot
        self._hairs, self._probe = plot.add(Curve(smooth=False, connect="pairs")), plot.add(Dots())
        plot.setCursor(Qt.CursorShape.CrossCursor)
        plot.clicked.connect(self._drag_to)
        plot.dragged.connect(self._drag_to)
        self._places = Newest(workspace.drawing, self._mark, self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Probe")
        self.setAccessibleDescription("Arrow keys move the probe over the map.")
        self.setLayout(column(self.map, self.caption, gap=4))

    def suits(self, samples: Samples) -> bool:
        """The map knows nothing of a column that only feeds a derived input."""
        return all(one.role == "input" for one in samples.dataset.given)

    @property
    def _picture(self) -> MapPicture | None:
        """Unless it is of the data before an edit."""
        picture, samples = self.map.picture, self.workspace.project.samples
        return picture if picture and picture.request.project.samples is samples is self.shown else None

    def show_given(self, given: Given) -> None:
        if (picture := self._picture) and self.is_new(
            "probe", given, picture.plane, picture.area, self.workspace.theme
        ):
            self._places.request(partial(_located, given, picture.plane))

    def _mark(self, located: tuple[Given, Plane, Floats, bool]) -> None:
        given, plane, point, in_plane = located
        if (picture := self._picture) is None or picture.plane is not plane:
            return
        self.point, area, theme = point, picture.area, self.workspace.theme
        middle = (float(point[0]), float(point[1]) if len(point) == 2 else area.top() + 0.03 * area.height())
        inside = abs(middle[0] - area.center().x()) <= 0.502 * area.width()
        inside &= abs(middle[1] - area.center().y()) <= 0.502 * area.height()
        x, y = [point[0]] * 2, [area.top(), area.bottom()]
        if len(point) == 2:
            x, y = [*x, area.left(), area.right()], [*y, point[1], point[1]]
        self._hairs.dress(theme.text, 1, DASHED)
        self._hairs.draw(*((x, y) if inside else ()))
        look = Look(15, theme.ink if in_plane else theme.surface, theme.text, 2)
        self._probe.draw((np.array([middle])[: int(inside)], look))
        lead = (
            "Drag the probe." if in_plane else "This input is off the slice, so its answer may differ from the map's."
        )
        self.caption.setFixedHeight(48 if len(given.values) > 2 else 32)
        self.caption.setText(f"{lead if inside else 'This input lies beyond the map.'} {_spelt_out(given, plane)}")
        self.caption.setToolTip(tip(listed(given.values, 40)))

    def _drag_to(self, pointer: QPoint) -> None:
        self.setFocus()
        self._move_to(np.array(self.map.plot.to_data(pointer).toTuple()))

    def _move_to(self, point: Floats) -> None:
        if (picture := self._picture) and self.shown:
            area = picture.area
            point = np.clip(point, (area.left(), area.top()), (area.right(), area.bottom()))
            self.point = point[: len(picture.plane.names)]
            self.change(values_at(self.shown, picture.plane, self.point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, picture = ARROWS.get(Qt.Key(event.key())), self._picture
        if step and picture and self.point is not None and np.isfinite(self.point).all():
            move = np.array([step[1] * picture.area.width(), -step[0] * picture.area.height()]) / _KEY_STEPS
            self._move_to(np.resize(self.point, 2) + move)
        else:
            super().keyPressEvent(event)
