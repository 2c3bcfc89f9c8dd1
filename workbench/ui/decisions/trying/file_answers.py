"""A file's samples with the network's answers, as a table."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from workbench.data.dataset import Column, Dataset
from workbench.editing.typed import cells_of
from workbench.formats.predictions import responses
from workbench.learning.decisions import UNDECIDED
from workbench.learning.rivals import Answers, answers_in
from workbench.project.project import Project
from workbench.project.wording import count
from workbench.ui.decisions.trying.given import Values, written
from workbench.ui.theme import LIGHT, figures_font
from workbench.ui.widgets.table import Cell, Table, TableModel


def inputs_of(dataset: Dataset) -> object:
    """A file that was read for one data set serves any other for which this is equal."""
    return dataset.lineage, [(one.name, one.kind) for one in dataset.given]


@dataclass(frozen=True, eq=False)
class OpenFile:
    path: Path
    read_for: object
    names: list[str]
    columns: list[Column]
    notes: list[str]

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def value(self, row: int, column: int) -> float | str:
        return cells_of(self.columns[column], np.array([row]))[0]

    def values(self, row: int) -> Values:
        return {name: self.value(row, index) for index, name in enumerate(self.names)}


@dataclass(frozen=True, eq=False)
class Answered:
    file: OpenFile
    project: Project
    answers: Answers
    summary: str


def answer_file(file: OpenFile, project: Project) -> Generator[float, None, Answered]:
    """In short steps, each yielding the share that is done."""
    blocks, done = [], 0
    for response in responses(project, file.columns):
        blocks.append(answers_in(response, project.targets, project.settings))
        yield (done := done + len(response.outputs)) / file.rows
    answers, summary = np.concatenate(blocks), count(file.rows, "row")
    if project.dataset.classes:
        tallies = {"decided": np.sum(answers >= 0)} | {why: np.sum(answers == one) for one, why in UNDECIDED.items()}
        summary += ": " + ", ".join(f"{size:,} {what}" for what, size in tallies.items() if size)
    return Answered(file, project, answers, summary)


class AnswersModel(TableModel):
    """The answer comes first, and then the inputs."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.answered: Answered | None = None
        self.theme = LIGHT

    def show_answered(self, answered: Answered) -> None:
        self.answered, targets = answered, answered.project.targets
        first = ["prediction"] if targets.classes else [f"predicted {name}" for name in targets.names]
        self.show_names(range(1, answered.file.rows + 1), [*first, *answered.file.names])

    def value(self, row: int, column: int) -> float | str:
        assert self.answered
        file, answer, classes = self.answered.file, self.answered.answers[row], self.answered.project.dataset.classes
        if column >= answer.size:
            return file.value(row, column - answer.size)
        return float(answer[column]) if not classes else classes[answer] if answer >= 0 else f"({UNDECIDED[answer]})"

    def cell(self, row: int, column: int) -> Cell:
        assert self.answered
        answer, text = self.answered.answers[row], written(self.value(row, column))
        if column >= answer.size or (self.answered.project.dataset.classes and answer < 0):
            return Cell(text, self.theme.muted, figures_font(12))
        return Cell(text, self.theme.text, figures_font(12, bold=True))

    def explain(self, row: int, column: int) -> str:
        return f"{self.column_names[column]}: {written(self.value(row, column))}"
