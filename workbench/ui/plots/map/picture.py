"""What the decision map shows. Worked out off the window's thread."""

import math
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF

from workbench.data.dataset import Floats, Indices, Part
from workbench.data.plane import Axes, Plane, plane_through
from workbench.data.samples import Samples
from workbench.learning.decisions import UNDECIDED, decide
from workbench.learning.network import Response, Shape, Unit
from workbench.learning.units_alone import class_of, fires
from workbench.project.project import Project
from workbench.ui.plots.marks import class_tag
from workbench.ui.plots.responses import as_sign, grid_over, network_on, weight_image
from workbench.ui.theme import Pixels, Theme

_SHADES = 24
MOST_CURVES = 8
_with_part: WeakKeyDictionary[Plane, dict[Part, Plane]] = WeakKeyDictionary()


@dataclass(frozen=True)
class MapRequest:
    project: Project
    axes: Axes
    theme: Theme
    aspect: float
    """The plot's width over its height."""
    unit: Unit | None
    """Shown instead of the decision."""
    moving: bool
    answers: bool
    """Whether the kernels are ready to give any."""
    area: QRectF | None = None
    """By default, what holds the samples."""
    part: Part | None = None
    """The rows to draw; by default, training and validation."""
    alone: bool = False
    """Whether `unit` is an output unit, to be shown with only its own line and its own mistakes."""


@dataclass(frozen=True)
class MapPicture:
    request: MapRequest
    plane: Plane
    area: QRectF
    points: Floats
    """Of the plane's rows. With one input, their height is what is desired."""
    pixels: Pixels | None = None
    """From the bottom row up; transparent where undecided."""
    values: Floats | Indices | None = None
    """For each pixel: the verdict, the prediction, or the unit's output."""
    curves: tuple[Floats, Floats] | None = None
    """For one input: x, and a column of heights for each unit."""
    lines: Floats | None = None
    """Each first-layer unit's (w₀, w₁, w₂) on the plane."""
    wrong: Indices | None = None
    """Among `points`."""
    region_marks: tuple[tuple[int, float, float], ...] = ()
    """Where colours cannot tell the classes apart: (class, share across, share up) within each large region."""
    reasons: tuple[int, ...] = ()
    """The ways of being undecided that have a region."""

    @property
    def lettered(self) -> bool:
        classes = self.request.project.dataset.classes
        return bool(classes and class_tag(classes, 0))

    @property
    def weights_image(self) -> Pixels | None:
        """For pixel inputs, a first-layer unit is shown by its weights."""
        project, unit = self.request.project, self.request.unit
        if unit and unit.layer == 1 and project.samples.image_shape:
            return weight_image(
                self.request.theme, project.network.matrices[0][unit.number], project.samples.image_shape
            )
        return None


def draw_map(request: MapRequest) -> MapPicture:
    project = request.project
    plane = plane_through(project.samples, request.axes)
    if request.part is not None:
        plane = _holding(plane, project.samples, request.part)
    points, area = _layout(request, plane)
    area = request.area or area
    if not request.answers:
        return MapPicture(request, plane, area, points)

    side = _resolution(project.network.shape, plane, request.moving)
    flat = len(plane.names) == 1
    shape = (1, 2 * side) if flat else (side, side)
    grid = grid_over((area.left(), area.top()), (area.right(), area.bottom()), shape)[:, : len(plane.names)]
    network, inputs = network_on(plane, project.network, grid)
    layer = request.unit.layer if request.unit else network.shape.layers[-1]
    response = network.respond_from(layer, inputs, last=layer)[0]
    targets = project.targets
    lettered = bool(targets.classes and class_tag(targets.classes, 0))

    values: Floats | Indices
    reasons: tuple[int, ...] = ()
    if request.unit:
        values = response.outputs[:, request.unit.number]
        heights = values[:, None]
        pixels = request.theme.sign_pixels(
            (0.35 if request.alone else 0.6) * as_sign(values, network.shape.activations[layer - 1])
        )
    elif targets.classes:
        values, heights = decide(response, project.settings), response.outputs[:, :MOST_CURVES]
        pixels = _class_pixels(request, response, values)
        reasons = tuple(reason for reason in UNDECIDED if np.any(values == reason))
    else:
        heights = targets.in_own_units(response.outputs)[:, :1]
        values = heights[:, 0]
        pixels = request.theme.sign_pixels(0.6 * against_range(project, values))
    return MapPicture(
        request,
        plane,
        area,
        points,
        None if flat and not targets.classes else pixels.reshape(shape),
        values.reshape(shape),
        (grid[:, 0], heights) if flat else None,
        None if flat or plane.bends else network.matrices[0],
        _wrong(request, plane) if targets.classes else None,
        _region_marks(values.reshape(shape)) if lettered and not request.unit and not flat else (),
        reasons,
    )


def _holding(plane: Plane, samples: Samples, part: Part) -> Plane:
    """The same plane, with one part's rows on it: as many as it had at most, but all of a small part."""
    known = _with_part.setdefault(plane, {})
    if part not in known:
        rows = np.sort(np.random.default_rng(0).permutation(samples.rows(part))[: max(400, len(plane.rows))])
        points = plane.place(samples.inputs[rows])
        margin = 0.03 * (plane.high - plane.low)
        low, high = np.fmin(plane.low, points.min(axis=0) - margin), np.fmax(plane.high, points.max(axis=0) + margin)
        known[part] = replace(plane, rows=rows, points=points, low=low, high=high)
    return known[part]


def against_range(project: Project, values: Floats) -> Floats:
    """−1 to 1 over the range of the first regression target."""
    low, high = project.targets.value_range
    return np.clip((2 * values - low - high) / ((high - low) or 1.0), -1, 1)


def _layout(request: MapRequest, plane: Plane) -> tuple[Floats, QRectF]:
    points, low, high = plane.points, plane.low, plane.high
    if len(plane.names) == 1:
        targets, samples = request.project.targets, request.project.samples
        if targets.classes:
            heights = targets.desired(plane.rows).max(axis=1)
            bottom, top = targets.low, targets.high
        else:
            heights, (bottom, top) = samples.values[plane.rows, 0], targets.value_range
        margin = 0.12 * ((top - bottom) or 1.0)
        points, low, high = (
            np.column_stack([points, heights]),
            np.append(low, bottom - margin),
            np.append(high, top + margin),
        )
    size = high - low
    if len(plane.names) == 2 and 1 / 1.9 < size[0] / size[1] < 1.9:  # alike enough for a circle to stay a circle
        size = np.maximum(size, (size[1] * request.aspect, size[0] / request.aspect))
    return points, QRectF(*((low + high - size) / 2), *size)


def _resolution(shape: Shape, plane: Plane, moving: bool) -> int:
    """As fine as a few milliseconds allow; finer once the network stands still."""
    shape = shape if plane.bends else replace(shape, sizes=(len(plane.names), *shape.sizes[1:]))
    work = shape.weight_count + 40 * sum(shape.sizes) + 2000
    return int(np.clip(math.sqrt((4e7 if moving else 8e8) / work), 24, 140 if moving else 440))


def _class_pixels(request: MapRequest, response: Response, verdicts: Indices) -> Pixels:
    """Each class's colour, deeper where its unit is surer."""
    theme, targets = request.theme, request.project.targets
    winners = np.clip(verdicts, 0, targets.units - 1)
    sureness = (response.outputs[np.arange(len(winners)), winners] - targets.low) / (targets.high - targets.low)
    if targets.units == 1:
        sureness = np.abs(2 * sureness - 1)
    shades = (np.fmin(np.fmax(sureness, 0), 1) * (_SHADES - 1)).astype(np.intp)
    palette = _palette(theme)
    return np.where(verdicts < 0, np.uint32(0), palette[verdicts % len(palette), shades])


@cache
def _palette(theme: Theme) -> Pixels:
    return np.array([theme.tint(colour, np.linspace(0.1, 0.3, _SHADES)) for colour in theme.classes])


def _region_marks(verdicts: Floats | Indices) -> tuple[tuple[int, float, float], ...]:
    coarse = verdicts[:: max(1, len(verdicts) // 40), :: max(1, len(verdicts) // 40)].astype(np.int64)
    marks = []
    for index in np.flatnonzero(np.bincount(coarse[coarse >= 0]) > 0.015 * coarse.size):
        places = (np.argwhere(coarse == index) + 0.5) / len(coarse)
        up, across = places[np.linalg.norm(places - places.mean(axis=0), axis=1).argmin()]  # a region may be bent
        marks.append((int(index), float(across), float(up)))
    return tuple(marks)


def _wrong(request: MapRequest, plane: Plane) -> Indices:
    project, labels = request.project, request.project.samples.labels[plane.rows]
    response = project.network.respond(project.samples.inputs, plane.rows)
    if request.alone and request.unit:
        own = labels == class_of(request.unit.number, project.targets.units)
        return np.flatnonzero(fires(response.outputs[:, request.unit.number], project.settings) != own)
    return np.flatnonzero(decide(response, project.settings) != labels)
