"""The weights that a run starts from."""

import numpy as np

from workbench.data.dataset import Floats
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.learning.network import Network, Shape
from workbench.learning.settings import Settings
from workbench.learning.targets import output_units


def shape_for(samples: Samples, settings: Settings) -> Shape:
    outputs = output_units(samples.dataset, settings)
    if outputs == 1 and settings.output_activation == "softmax":
        raise InputError("A single softmax unit always answers 1, so it cannot fit a target. Use a linear output.")
    return Shape((samples.inputs.shape[1], *settings.hidden, outputs), settings.activations, settings.shortcuts)


def draw_network(shape: Shape, settings: Settings) -> Network:
    random = np.random.default_rng(settings.seed)
    return Network(shape, shape.pack([_draw_layer(shape, layer, settings, random) for layer in shape.layers]))


def _draw_layer(shape: Shape, layer: int, settings: Settings, random: np.random.Generator) -> Floats:
    units, weights = shape.matrix_shape(layer)
    if settings.start == "zeros":
        return np.zeros((units, weights))
    if settings.start == "uniform":
        return random.uniform(*settings.start_range, (units, weights))
    inputs = weights - 1
    reach = np.sqrt(6 / (inputs if shape.activations[layer - 1] == "relu" else inputs + units))
    return random.uniform(-reach, reach, (units, weights))
