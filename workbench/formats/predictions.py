"""A network's answers to new samples, as CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from workbench.data.dataset import Column, Floats
from workbench.formats.csv_cells import text_cell
from workbench.formats.csv_tables import write_csv
from workbench.formats.readers.grid import Progress, no_progress
from workbench.learning.decisions import UNDECIDED, decide
from workbench.learning.network import Response
from workbench.project.project import Project

_CELLS_AT_ONCE, _MULTIPLICATIONS_AT_ONCE = 500_000, 200_000_000
_NUMBERS_WRITTEN_AT_ONCE = 20_000
"""Writing them holds the GIL."""


def responses(project: Project, columns: Sequence[Column]) -> Iterator[Response]:
    """Many rows at a time. `columns` are the given inputs, in the data's own units."""
    network = project.network
    width = network.shape.sizes[0] + network.shape.sizes[-1]
    step = 32 + min(_CELLS_AT_ONCE // width, _MULTIPLICATIONS_AT_ONCE // network.shape.weight_count)
    for first in range(0, len(columns[0].values), step):
        some = [replace(column, values=column.values[first : first + step]) for column in columns]
        with np.errstate(over="ignore", invalid="ignore"):
            inputs = project.samples.encode_new(some)
        yield network.respond(inputs)


def doubts(project: Project) -> list[str]:
    """Why its answers should not be trusted, if they should not."""
    if project.stopped == "diverged":
        return ["The project's run diverged, so its answers may mean little."]
    if not (project.own_weights or (project.run and project.run.updates)):
        return ["The project has not been trained, so these are the answers of its starting weights."]
    return []


def prediction_csv(project: Project, columns: Sequence[Column], progress: Progress = no_progress) -> Iterator[str]:
    """The header, then many lines at a time."""
    targets = project.targets
    further = () if targets.classes else targets.names[1:]
    titles = ["prediction", *(f"prediction {name}" for name in further), "verdict"]
    titles += [f"{'scaled ' * targets.are_scaled}output {name}" for name in targets.names]
    yield ",".join(map(text_cell, titles)) + "\n"

    openings = {index: f"{text_cell(name)},decided," for index, name in enumerate(targets.classes)}
    openings |= {verdict: f",{reason}," for verdict, reason in UNDECIDED.items()}
    step, done = _NUMBERS_WRITTEN_AT_ONCE // targets.units + 1, 0
    for nets, outputs in responses(project, columns):
        for first in range(0, len(outputs), step):
            progress((done + first) / len(columns[0].values))
            some = Response(nets[first : first + step], outputs[first : first + step])
            if targets.classes:
                starts = [openings[verdict] for verdict in decide(some, project.settings).tolist()]
            else:
                with np.errstate(over="ignore", invalid="ignore"):
                    starts = [f"{row},," for row in _lines(targets.in_own_units(some.outputs))]
            yield "".join([f"{start}{row}\n" for start, row in zip(starts, _lines(some.outputs), strict=True)])
        done += len(outputs)


def write_predictions(project: Project, columns: Sequence[Column], path: Path, progress: Progress) -> None:
    write_csv(prediction_csv(project, columns, progress), path)


def _lines(table: Floats) -> list[str]:
    """With every digit, and several times quicker than Python formats numbers."""
    return to_json(table.tolist()).decode()[2:-2].split("],[")
