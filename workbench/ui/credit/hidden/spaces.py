"""Working out what each layer makes of the samples."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.data.dataset import Floats, Indices
from workbench.learning.course import affordable_rows, fixed_rows
from workbench.learning.rewinding import Progress
from workbench.learning.spaces import NARROW, WIDEST, Projection, linear_score, principal_plane
from workbench.project.project import Project

_MOST_SHOWN, _MOST_CELLS = 400, 60_000
_HUGE = 1e100


@dataclass(frozen=True, eq=False)
class Space:
    layer: int
    values: Floats
    """The layer's outputs, for the rows shown."""
    plane: Projection | None
    """For more than two units."""
    score: float | None


@dataclass(frozen=True, eq=False)
class Spaces:
    project: Project
    hurried: bool
    rows: Indices
    scored_rows: int
    layers: tuple[Space, ...]
    """From the inputs to the last hidden layer."""
    sample: int = 0
    selected: tuple[Floats, ...] = ()
    """Each layer's outputs for that sample, which need not be among the rows."""


def work_out(project: Project, sample: int, hurried: bool, before: Spaces | None, progress: Progress) -> Spaces:
    """In a hurry, wide layers go without their score."""
    if before is None or (before.project.network, before.project.targets, before.hurried) != (
        project.network,
        project.targets,
        hurried,
    ):
        before = _spaces(project, hurried, before, progress)
    return replace(before, project=project, sample=sample, selected=tuple(_outputs(project, np.array([sample]))))


def _outputs(project: Project, rows: Indices) -> list[Floats]:
    network, inputs = project.network, project.samples.inputs
    hidden = network.respond_from(1, inputs, rows, len(project.settings.hidden)) if project.settings.hidden else []
    return [inputs[rows], *(np.fmax(np.fmin(one.outputs, _HUGE), -_HUGE) for one in hidden)]


def _spaces(project: Project, hurried: bool, before: Spaces | None, progress: Progress) -> Spaces:
    shape, samples = project.network.shape, project.samples
    scored = affordable_rows(samples, shape, 2000)
    rows = fixed_rows(samples, min(len(scored), _MOST_SHOWN, _MOST_CELLS // max(project.settings.hidden, default=1)))
    if before and before.project.network.shape.sizes != shape.sizes:
        before = None
    layers = []
    for layer, values in enumerate(_outputs(project, scored)):
        progress(layer / len(shape.layers))
        if layer == 0 and before and before.project.targets is project.targets:
            layers.append(before.layers[0])
            continue
        shown, units = values[np.searchsorted(scored, rows)], shape.sizes[layer]
        plane = principal_plane(shown, before.layers[layer].plane if before else None) if units > 2 else None
        is_scored = units <= (NARROW if hurried and layer else WIDEST)
        layers.append(Space(layer, shown, plane, linear_score(values, project.targets, scored) if is_scored else None))
    return Spaces(project, hurried, rows, len(scored), tuple(layers))
