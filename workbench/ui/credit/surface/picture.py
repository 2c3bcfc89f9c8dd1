"""Working out the error surface's picture."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats
from workbench.errors import InputError
from workbench.learning.course import stages_passed, trained_layers
from workbench.learning.network import Weight
from workbench.learning.rewinding import Progress, first_steps
from workbench.learning.surface import Pair, Slice, by_movement, contours, counts_mistakes, place_of
from workbench.project.project import Project
from workbench.ui.credit.course.epoch_plot import ramp
from workbench.ui.plots.marks import round_up
from workbench.ui.theme import Pixels, Theme

MOST_LISTED = 200
_PALEST, _DEEPEST, _CONTOURS = 0.02, 0.52, 12
_LARGEST = 1e100


class Request(NamedTuple):
    project: Project
    theme: Theme
    chosen: tuple[Weight | None, Weight | None]
    """None is whichever has moved most."""
    held: Pair | None
    """While training, these stay for as long as they are among the movers, so that the axes do not flicker."""
    zoom: float
    aspect: float
    fine: bool


@dataclass(frozen=True, eq=False)
class Picture:
    request: Request
    pair: Pair
    movers: list[Weight]
    rows: int
    across: Floats
    up: Floats
    errors: Floats
    pixels: Pixels
    contours: Floats
    epochs: Floats
    path: Floats
    now: Floats
    error_now: float


def strength(share: Floats | float) -> Floats:
    """For an error's share of the way from the lowest to the highest. The root spaces a bowl's contours evenly."""
    return _PALEST + (_DEEPEST - _PALEST) * np.sqrt(share)


def draw_surface(request: Request, progress: Progress) -> Picture:
    project = request.project
    network, targets, settings = project.network, project.targets, project.settings
    stages = stages_passed(project.run or project.start, targets, progress)
    if project.run and (early := first_steps(project.run, targets)):
        stages = [stages[0], *early, *(stage for stage in stages if stage.epoch > early[-1].epoch)]
    layers = trained_layers(network.shape, settings)
    moved = dict(by_movement(stages[0].network, stages[-1].network, layers, MOST_LISTED))
    pair = _pair(request, moved)
    places = [place_of(network.shape, weight) for weight in pair]
    path, now = np.array([stage.network.packed[places] for stage in stages]), network.packed[places]
    if not np.all(np.abs([*path, now]) < _LARGEST):
        raise InputError("These weights are too large to draw. Restart with a smaller rate.")

    cut, steps = Slice.through(network, targets, settings, pair), counts_mistakes(targets, settings)
    across, up = _axes(request, path, now, cut.side if request.fine else max(8, cut.side // 3))
    errors = cut.errors(across, up, progress)
    if not np.isfinite(errors).all():
        raise InputError("The error overflows around these weights. Restart with smaller ones, or a smaller rate.")
    spread = np.ptp(errors)
    strengths = strength((errors - errors.min()) / spread if spread > 1e-12 * errors.max() else np.zeros_like(errors))
    levels = np.linspace(_PALEST, _DEEPEST, _CONTOURS + 1)[1:-1]
    return Picture(
        request,
        pair,
        list(moved),
        len(cut.rows),
        across,
        up,
        errors,
        ramp(request.theme, strengths),
        np.zeros((0, 2)) if steps else contours(strengths, across, up, levels),
        np.array([stage.epoch for stage in stages], np.float64),
        path,
        now,
        float(cut.errors(now[:1], now[1:])[0, 0]),
    )


def _pair(request: Request, moved: dict[Weight, float]) -> Pair:
    best = list(moved)
    if request.held and all(moved.get(one, -1) >= moved[best[1]] / 2 for one in request.held):
        best = [*request.held, *best]
    first, second = request.chosen
    if first is None and second is None:
        first, second = sorted(best[:2])
    first = first or next(one for one in best if one != second)
    return first, second or next(one for one in best if one != first)


def _axes(request: Request, path: Floats, now: Floats, side: int) -> tuple[Floats, Floats]:
    """Round the whole path, to one scale both ways, and in round numbers so that they seldom move."""
    low, high = np.minimum(path.min(axis=0), now), np.maximum(path.max(axis=0), now)
    shape = np.array([math.sqrt(request.aspect), 1 / math.sqrt(request.aspect)])
    reach = round_up(max(1.5, 1e-6 * np.abs(now).max(), *(0.85 * (high - low) / shape))) / request.zoom
    step = reach * shape.min() / 4
    centre = np.rint((now if request.zoom > 1 else (low + high) / 2) / step) * step
    across, up = (
        np.linspace(middle - reach * share, middle + reach * share, max(4, round(side * share)))
        for middle, share in zip(centre, shape, strict=True)
    )
    return across, up
