"""Every sample's net, output and verdict, live."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.data.dataset import Column, Floats, Indices, Part
from workbench.learning.decisions import UNDECIDED, decide
from workbench.learning.network import Unit
from workbench.project.project import Project
from workbench.project.wording import rounded, short_unit_name, unit_name
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import WAITING, Card
from workbench.ui.plots.legend import Entry
from workbench.ui.theme import figures_font
from workbench.ui.widgets.table import Cell, Index, Table, TableModel
from workbench.ui.workspace import Workspace

TICK, CROSS = "✓", "✗"
_MOST_ROWS, _MOST_INPUTS, _MOST_HIDDEN = 256, 4, 2


@dataclass(frozen=True)
class Sheet:
    project: Project
    unit: Unit
    rows: Indices
    columns: list[tuple[str, Floats | list[str]]]
    right: int | None


def work_out(project: Project, selected: Unit | None) -> Sheet:
    """For the selected output unit, or else the first."""
    samples, targets, shape = project.samples, project.targets, project.network.shape
    last = shape.layers[-1]
    unit = selected if selected and selected.layer == last else Unit(last, 0)
    rows = np.flatnonzero(np.isin(samples.parts, (Part.TRAIN, Part.VALIDATION)))[:_MOST_ROWS]
    signals = project.network.respond_from(1, samples.inputs, rows)

    inputs = project.dataset.inputs
    columns = [(one.name, _cells(one, rows)) for one in inputs] if len(inputs) <= _MOST_INPUTS else []
    if unit.layer > 1 and shape.sizes[unit.layer - 1] <= _MOST_HIDDEN:
        for source, outputs in enumerate(signals[unit.layer - 2].outputs.T):
            columns.append((short_unit_name(project, Unit(unit.layer - 1, source)), outputs))
    nets, outputs = signals[unit.layer - 1]
    columns += [("net", nets[:, unit.number]), ("output", outputs[:, unit.number])]
    columns.append(("desired", targets.desired(rows)[:, unit.number]))
    if not targets.classes:
        return Sheet(project, unit, rows, columns, None)

    verdicts, labels = decide(signals[-1], project.settings), samples.labels[rows]
    if targets.units > 1:
        columns.append(("decided", [targets.classes[one] if one >= 0 else UNDECIDED[one] for one in verdicts]))
    columns.append(("correct", [TICK if right else CROSS for right in verdicts == labels]))
    return Sheet(project, unit, rows, columns, int(np.sum(verdicts == labels)))


def _cells(column: Column, rows: Indices) -> Floats | list[str]:
    values = column.values[rows]
    return values if column.kind == "number" else [(*column.categories, "")[code] for code in values]


def _width(name: str, cells: Floats | list[str], for_fractions: int) -> int:
    if isinstance(cells, list):
        return 44 if name == "correct" else 52
    is_short = np.all(cells == np.rint(cells)) and np.all(np.abs(cells) < 100)
    return min(46, 12 + 7 * len(name)) if is_short else for_fractions


class TruthTable(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = Table()
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self._model = _Model(self.table, workspace)
        self.table.setModel(self._model)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.horizontalHeader().setMinimumSectionSize(24)
        across = self.table.horizontalScrollBar()
        across.rangeChanged.connect(lambda _, end: across.setValue(end))  # if some must go, the verdicts stay in sight
        self._sheets = Newest(workspace.drawing, self._show, self)
        self._following = False
        self.arrange(self.table)
        self.set_title("Truth table")

    def refresh(self) -> None:
        workspace, selection = self.workspace, self.workspace.selection
        if workspace.engine.ready and self.is_new(
            "sheet", workspace.project, selection.unit, selection.decimals, workspace.theme
        ):
            wait = 80 * (workspace.project.dataset.rows > _MOST_ROWS)  # with much data, the pictures come first
            self._sheets.request(partial(work_out, workspace.project, selection.unit), sparingly=True, after_ms=wait)
        if self._model.sheet is None:
            self.legend.show_entries(workspace.theme, [Entry(WAITING, key="none")])
        self._follow_sample()

    def _show(self, sheet: Sheet) -> None:
        project, self._model.sheet = sheet.project, sheet
        if self._model.show_names([f"{row + 1:,}" for row in sheet.rows], [name for name, _ in sheet.columns]):
            self.is_new("sample")
        wide = 26 + 7 * self.workspace.selection.decimals
        self.table.fit_columns([_width(name, cells, wide) for name, cells in sheet.columns])
        self._follow_sample()
        self.set_title(
            "Truth table" if sheet.right is None else f"Truth table · {sheet.right} of {len(sheet.rows)} correct"
        )
        notes = [f"Showing {unit_name(project, *sheet.unit)}."] * (project.targets.units > 1)
        if len(sheet.rows) == _MOST_ROWS < project.dataset.rows:
            notes.append(f"The first {_MOST_ROWS} rows.")
        self.legend.show_entries(self.workspace.theme, [Entry(note, key="none") for note in notes])

    def _follow_sample(self) -> None:
        sheet, sample = self._model.sheet, self.workspace.selection.sample
        if sheet and self.is_new("sample", sample):
            at, self._following = np.flatnonzero(sheet.rows == sample), True
            if len(at) == 0:
                self.table.clearSelection()
            elif at[0] != self.table.currentIndex().row():
                across = self.table.horizontalScrollBar().value()
                self.table.selectRow(int(at[0]))
                self.table.horizontalScrollBar().setValue(across)
            self._following = False

    def _select(self, index: Index) -> None:
        sheet = self._model.sheet
        if (
            sheet
            and index.isValid()
            and not self._following
            and sheet.project.dataset is self.workspace.project.dataset
        ):
            self.workspace.selection.select_sample(int(sheet.rows[index.row()]))


class _Model(TableModel):
    def __init__(self, table: Table, workspace: Workspace) -> None:
        super().__init__(table)
        self._workspace = workspace
        self.sheet: Sheet | None = None

    def value(self, row: int, column: int) -> float | str:
        assert self.sheet is not None
        cell = self.sheet.columns[column][1][row]
        return cell if isinstance(cell, str) else "" if np.isnan(cell) else float(cell)

    def cell(self, row: int, column: int) -> Cell:
        value, theme = self.value(row, column), self._workspace.theme
        if value in (TICK, CROSS):
            return Cell(str(value), theme.good if value == TICK else theme.bad, figures_font(15, bold=True))
        text = value if isinstance(value, str) else rounded(value, self._workspace.selection.decimals)
        return Cell(text, theme.text, figures_font(12))
