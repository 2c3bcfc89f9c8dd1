"""Turning units' outputs into pictures."""

from collections.abc import Sequence

import numpy as np

from workbench.data.dataset import Floats
from workbench.data.plane import Plane
from workbench.learning.network import Network, Shape
from workbench.ui.plots.marks import round_up
from workbench.ui.theme import Pixels, Theme


def grid_over(low: Sequence[float] | Floats, high: Sequence[float] | Floats, shape: tuple[int, int]) -> Floats:
    """The centres of rows × columns pixels, as (x, y), row by row from the bottom."""
    rows, columns = shape
    grid = np.empty((rows, columns, 2))
    grid[..., 0] = low[0] + (high[0] - low[0]) * (np.arange(columns) + 0.5) / columns
    grid[..., 1] = (low[-1] + (high[-1] - low[-1]) * (np.arange(rows) + 0.5) / rows)[:, None]
    return grid.reshape(-1, 2)


def network_on(plane: Plane, network: Network, grid: Floats) -> tuple[Network, Floats]:
    """A network and its inputs that give the answers at points of the plane, with as little work as may be."""
    return (network, plane.inputs_at(grid)) if plane.bends else (network.on_plane(plane.origin, plane.directions), grid)


def activation_graph(activation: str, nets: Floats, unit: int) -> tuple[Floats, Floats]:
    """The engine itself draws it: a layer whose one input is this unit's net, the others' staying as they are."""
    probe = np.column_stack([nets, np.zeros(len(nets))]) if activation == "softmax" else np.zeros((1, 2))
    own = min(unit, len(probe) - 1)
    probe[own] = (0, 1)
    # Softmax rises where this net passes its strongest rival's, so the graph reaches past that.
    reach = round_up(max(6 + abs(max(np.delete(probe[:, 0], own), default=0.0)), 1.15 * abs(nets[unit])))
    along = np.sort(np.append(np.linspace(-reach, reach, 101), -1e-6 * reach))
    layer = Shape((1, len(probe)), (activation,))
    return along, Network(layer, layer.pack([probe])).respond(along[:, None]).outputs[:, own]


def as_sign(outputs: Floats, activation: str) -> Floats:
    """Outputs brought within −1…1, keeping their sign, for the sign palette."""
    return np.tanh(outputs / 1.5) if activation in ("linear", "relu") else outputs


def weight_pixels(theme: Theme, weights: Floats, most: int) -> tuple[Pixels, float]:
    """A matrix in the sign palette, thinned to `most` pixels a side, and the size of weight that is fully coloured."""
    rows, columns = (-(-side // most) for side in weights.shape)
    some = weights[::rows, ::columns]
    reach = min(3 * float(np.abs(some).mean()), float(np.abs(some).max())) or 1.0
    return theme.sign_pixels(some / reach), reach


def weight_image(theme: Theme, unit_weights: Floats, image_shape: tuple[int, int]) -> Pixels:
    """A first-layer unit's weights, laid out as the pixels that they weigh."""
    return weight_pixels(theme, unit_weights[1:].reshape(image_shape), max(image_shape))[0]
