"""Edits to the network's layers. Hidden layers count from 1, and units from 0."""

from collections.abc import Sequence

import numpy as np

from workbench.learning.settings import THRESHOLDS
from workbench.learning.surgery import Origin
from workbench.project import edits
from workbench.project.project import Project


def insert_layer(project: Project, layer: int | None = None) -> Project:
    """The new layer becomes `layer`, by default the last hidden one, and is like its neighbour."""
    sizes, activations, origins = _hidden_layers(project)
    at = len(sizes) if layer is None else layer - 1
    like = max(0, at - 1)
    sizes.insert(at, sizes[like] if sizes else _first_layer(project)[0])
    activations.insert(at, activations[like] if activations else _first_layer(project)[1])
    origins.insert(at, None)
    return _with_layers(project, sizes, activations, origins)


def _first_layer(project: Project) -> tuple[int, str]:
    settings = project.settings
    if settings.output_activation in THRESHOLDS:  # as for XOR by hand: the same units, and few
        return max(2, project.targets.units), settings.output_activation
    return max(4, project.targets.units), settings.activation[0]


def remove_layer(project: Project, layer: int) -> Project:
    sizes, activations, origins = _hidden_layers(project)
    del sizes[layer - 1], origins[layer - 1]
    removed = activations.pop(layer - 1)
    return _with_layers(project, sizes, activations or [removed], origins)


def resize_layer(project: Project, layer: int, units: int | str) -> Project:
    sizes: list[int | str] = list(project.settings.hidden)
    sizes[layer - 1] = units
    return edits.change(project, hidden=sizes)


def remove_unit(project: Project, layer: int, unit: int) -> Project:
    """A layer goes with its last unit."""
    sizes, activations, origins = _hidden_layers(project)
    if sizes[layer - 1] == 1:
        return remove_layer(project, layer)
    origins[layer - 1] = Origin(layer, np.delete(np.arange(sizes[layer - 1]), unit))
    sizes[layer - 1] -= 1
    return _with_layers(project, sizes, activations, origins)


def set_activation(project: Project, layer: int, activation: str) -> Project:
    """Threshold units bring the perceptron rule where the rule in use could not train them."""
    is_output = layer > len(project.settings.hidden)
    if needs_perceptron(project, layer, activation):
        kept = {} if is_output else {"hidden": project.settings.hidden}
        return edits.use_rule(project, "perceptron", output_activation=activation, **kept)
    if is_output:
        return edits.change(project, output_activation=activation)
    _, activations, _ = _hidden_layers(project)
    if activations[layer - 1] == activation:
        return project
    activations[layer - 1] = activation
    return edits.change(project, activation=activations)


def needs_perceptron(project: Project, layer: int, activation: str) -> bool:
    return activation in THRESHOLDS and activation not in project.settings.allowed_activations(layer)


def _hidden_layers(project: Project) -> tuple[list[int], list[str], list[Origin | None]]:
    sizes = project.settings.hidden
    origins: list[Origin | None] = [Origin(layer, np.arange(units)) for layer, units in enumerate(sizes, 1)]
    return list(sizes), list(project.settings.activations[:-1]), origins


def _with_layers(
    project: Project, sizes: Sequence[int], activations: Sequence[str], origins: Sequence[Origin | None]
) -> Project:
    return edits.under_settings(project, project.settings.changed(hidden=sizes, activation=activations), hidden=origins)
