"""Weights as a table, with a row for each."""

from collections.abc import Iterable

from workbench.formats.csv_tables import Rows
from workbench.project.project import Project
from workbench.project.wording import unit_name


def weight_rows(project: Project, layers: Iterable[int]) -> Rows:
    shape = project.network.shape
    yield "layer", "to", "from", "weight"
    for layer in layers:
        sources = [unit_name(project, one, unit) for one in shape.sources(layer) for unit in range(shape.sizes[one])]
        for unit, weights in enumerate(project.network.matrices[layer - 1]):
            name = unit_name(project, layer, unit)
            for source, weight in zip(["bias", *sources], weights.tolist(), strict=True):
                yield layer, name, source, weight
