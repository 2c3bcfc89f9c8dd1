"""What the diagram shows. Worked out off the window's thread."""

from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Floats
from workbench.data.plane import Axes, plane_through
from workbench.learning.network import Response
from workbench.project.project import Project
from workbench.ui.designer.geometry import Geometry
from workbench.ui.plots.responses import as_sign, grid_over, network_on, weight_image, weight_pixels
from workbench.ui.theme import Pixels, Theme

_HEAT_MAP_SIDE = 96


@dataclass(frozen=True)
class SceneRequest:
    project: Project
    geometry: Geometry
    theme: Theme
    sample: int
    axes: Axes
    answers: bool
    """Whether the kernels are ready to give any."""


@dataclass(frozen=True)
class Scene:
    request: SceneRequest
    matrices: tuple[Floats, ...]
    heat_maps: dict[int, Pixels]
    """Of the layers whose links are too many to draw."""
    signals: list[Response]
    """The selected sample's, from layer 0 up."""
    glow: list[Pixels]
    """The colour of each of those outputs."""
    pictures: dict[int, Pixels]
    """For each open layer: what each unit responds to, indexed by unit, row from the top, and column."""


def build_scene(request: SceneRequest) -> Scene:
    project, theme, geometry = request.project, request.theme, request.geometry
    network = project.network
    summarised = {bundle.layer for bundle in geometry.bundles if bundle.paths is None}
    heat_maps = {layer: weight_pixels(theme, network.matrices[layer - 1], _HEAT_MAP_SIDE)[0] for layer in summarised}
    if not request.answers:
        return Scene(request, network.matrices, heat_maps, [], [], {})
    signals = network.respond_from(0, project.samples.inputs, np.array([request.sample]))
    activations = ("linear", *network.shape.activations)
    glow = [theme.sign_pixels(as_sign(one.outputs[0], kind)) for one, kind in zip(signals, activations, strict=True)]
    return Scene(request, network.matrices, heat_maps, signals, glow, _pictures(request))


def _pictures(request: SceneRequest) -> dict[int, Pixels]:
    project, theme = request.project, request.theme
    plane = plane_through(project.samples, request.axes)
    side = 28 if project.network.shape.weight_count < 5_000 else 14
    flat = len(plane.names) == 1
    grid = grid_over(plane.low, plane.high, (1 if flat else side, side))[:, : len(plane.names)]
    network, inputs = network_on(plane, project.network, grid)
    responses = network.respond_from(1, inputs)
    pictures, image_shape = {}, project.samples.image_shape
    for layer, column in enumerate(request.geometry.columns):
        if layer == 0 and image_shape:
            pixels = np.nan_to_num([one.values[request.sample] for one in project.dataset.inputs])
            pictures[0] = theme.tint(theme.text, (pixels - pixels.min()) / (np.ptp(pixels) or 1.0)).reshape(
                1, *image_shape
            )
        if not column.is_open:
            continue
        if layer == 1 and image_shape:
            pictures[1] = np.array([weight_image(theme, row, image_shape) for row in project.network.matrices[0]])
            continue
        if layer == 0:
            values = as_sign(plane.inputs_at(grid), "linear").T
        else:
            values = as_sign(responses[layer - 1].outputs, project.network.shape.activations[layer - 1]).T
        if flat:  # the unit's curve, filled down or up to 0
            heights, values = np.linspace(1.15, -1.15, side)[:, None], values[:, None, :]
            values = np.sign(heights) * np.clip((np.sign(heights) * values - np.abs(heights)) * side / 2.3 + 0.5, 0, 1)
        else:
            values = values.reshape(-1, side, side)[:, ::-1]
        pictures[layer] = theme.sign_pixels(0.85 * values)
    return pictures
