"""A network's answers to new samples, as CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from pydantic_core import to_json

from workbench.data.dataset import Column, Floats
from workbench.formats.csv_cells import text_cell
from workbench.learning.decisions import UNDECIDED, decide
from workbench.project.project import Project

_CELLS_AT_ONCE = 500_000


def prediction_csv(project: Project, columns: Sequence[Column]) -> Iterator[str]:
    """The header, then many lines at a time. `columns` are the inputs in the data's own units."""
    targets, network = project.targets, project.network
    further = () if targets.classes else targets.names[1:]
    titles = ["prediction", *(f"prediction {name}" for name in further), "verdict"]
    yield ",".join(map(text_cell, titles + [f"output {name}" for name in targets.names])) + "\n"

    openings = {index: f"{text_cell(name)},decided," for index, name in enumerate(targets.classes)}
    openings |= {verdict: f",{reason}," for verdict, reason in UNDECIDED.items()}
    step = _CELLS_AT_ONCE // (network.shape.sizes[0] + targets.units) + 1
    for first in range(0, len(columns[0].values), step):
        some = [replace(column, values=column.values[first : first + step]) for column in columns]
        with np.errstate(over="ignore", invalid="ignore"):
            response = network.respond(project.samples.encode_new(some))
            if targets.classes:
                starts = [openings[verdict] for verdict in decide(response, project.settings).tolist()]
            else:
                starts = [f"{row},," for row in _lines(targets.in_own_units(response.outputs))]
        yield "".join([f"{start}{row}\n" for start, row in zip(starts, _lines(response.outputs), strict=True)])


def _lines(table: Floats) -> list[str]:
    """With every digit, and several times quicker than Python formats numbers."""
    return to_json(table.tolist()).decode()[2:-2].split("],[")
