"""Finds a trained network's inputs among the columns of another table."""

from collections.abc import Sequence

import numpy as np

from workbench.data.dataset import Column, Dataset
from workbench.data.generators import subscript
from workbench.errors import InputError
from workbench.formats.tables.categories import as_numbers, is_numeric, spelling_key
from workbench.formats.tables.cells import Cells
from workbench.formats.tables.table import Table, default_name
from workbench.formats.tables.wording import counted, listed, quoted

Pairing = list[tuple[Column, Cells]]


def match_inputs(dataset: Dataset, table: Table, *, own_names: bool = True) -> tuple[list[Cells], list[str]]:
    """The table's column for each input, and notes. `own_names` says that the user chose the table's header."""
    if table.has_header:
        found = table.named([column.name for column in dataset.inputs])
        present = [cells for cells in found if cells]
        if len(present) == len(found):
            return present, []
        if _has_names(dataset) and (present or (own_names and not dataset.built_in)):
            absent = listed(quoted(c.name) for c, cells in zip(dataset.inputs, found, strict=True) if not cells)
            raise InputError(
                f"It has no column {absent}, which the network needs. "
                f"Its columns are {listed(quoted(cells.name) for cells in table.columns)}. "
                "Rename them, or remove the header row to match the columns by position."
            )
    inputs = _inputs(_by_position(dataset, table))
    pairs = (f"{quoted(cells.name)} as {quoted(c.name)}" for c, cells in zip(dataset.inputs, inputs, strict=True))
    same = all(column.name == cells.name for column, cells in zip(dataset.inputs, inputs, strict=True))
    return inputs, [] if same else [f"The columns are matched by position: {listed(pairs)}."]


def _has_names(dataset: Dataset) -> bool:
    """Whether any input has a name that says more than its position."""
    return any(
        column.role == "input" and column.name not in (default_name(index), f"x{subscript(index + 1)}")
        for index, column in enumerate(dataset.columns)
    )


def _by_position(dataset: Dataset, table: Table) -> Pairing:
    """The table may lack the targets, the ignored columns or both. Where its width leaves doubt, its values decide."""
    layouts = [
        [column for column in dataset.columns if column.role not in absent]
        for absent in ((), ("target",), ("ignored",), ("target", "ignored"))
    ]
    columns = table.columns
    if table.has_header and columns[0].name == default_name(0):  # row numbers, as pandas and R write them
        columns = columns[1:]
    columns = _without_spelt_out_classes(dataset, columns)
    fitting: dict[tuple[Cells, ...], Pairing] = {}
    for layout in layouts:
        if 0 <= len(layout) - len(columns) <= len(table.blank_columns):
            pairing = list(zip(layout, columns + table.blank_columns, strict=False))
            fitting[tuple(_inputs(pairing))] = pairing
    if not fitting:
        widths = " or ".join(map(str, sorted({len(layout) for layout in layouts} - {len(dataset.inputs)})))
        raise InputError(
            f"It has {counted(len(columns), 'column')}, but the network takes {counted(len(dataset.inputs), 'input')}: "
            f"{listed(quoted(column.name) for column in dataset.inputs)}. With the other columns of "
            f"{quoted(dataset.name)} in their places, there would be {widths}."
        )
    return _likeliest(list(fitting.values()), table.lines)


def _without_spelt_out_classes(dataset: Dataset, columns: list[Cells]) -> list[Cells]:
    """Where the data set has its class, the table may have a column of 0 and 1 for each class."""
    start = dataset.columns.index(dataset.targets[0])
    end = start + len(dataset.classes)
    if not dataset.classes or len(columns) != len(dataset.columns) - 1 + len(dataset.classes):
        return columns
    group = np.array([cells.values for cells in columns[start:end]])
    is_spelt_out = np.isin(group, (-1, 0, 1)).all() and np.all(np.sum(group == 1, axis=0) == 1)
    return columns[:start] + columns[end:] if is_spelt_out else columns


def _inputs(pairing: Pairing) -> list[Cells]:
    return [cells for column, cells in pairing if column.role == "input"]


def _likeliest(pairings: list[Pairing], lines: Sequence[int]) -> Pairing:
    if len(pairings) == 1:
        return pairings[0]
    misfits = [sum(_misfit(column, cells, lines) for column, cells in pairing) for pairing in pairings]
    best, second = np.argsort(misfits)[:2]
    if misfits[second] - misfits[best] < 0.25:
        raise InputError(
            "Its columns could be matched by position in more than one way. Give it a header row that names the "
            f"inputs: {listed(quoted(column.name) for column, _ in pairings[0] if column.role == 'input')}."
        )
    return pairings[best]


def _misfit(column: Column, cells: Cells, lines: Sequence[int]) -> float:
    """The share of the cells that are unlike anything in the training data's column."""
    if column.missing.all() or cells.is_blank:
        return float(column.role == "input" and not column.missing.all())
    if column.role == "ignored" and not is_numeric(column):  # names and remarks are new in every row
        return cells.number_count / len(lines)
    if column.kind == "number" or column.role == "ignored":
        known, given = as_numbers(column).values, cells.values
        low, high = float(np.nanmin(known)), float(np.nanmax(known))
        slack = (high - low) / 4
        least = max(low - slack, low / 4) if low > 0 else low - slack  # 5 is not like identifiers from 60,000 up
        return 1 - float(np.mean((given >= least) & (given <= high + slack)))
    labels, keys = cells.as_categories()[0], set(map(spelling_key, column.categories))
    unknown = np.array([spelling_key(label) not in keys for label in labels.categories] + [False])
    return float(unknown[labels.values].mean())
