"""Adding, changing and removing columns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Dataset, Formula, Kind, Role
from workbench.data.derived import name_of
from workbench.data.generators import subscript
from workbench.editing.rows import with_columns
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables.categories import as_categories, as_numbers, spelling_key, tidied
from workbench.formats.tables.guesses import guess_task
from workbench.formats.tables.wording import quoted


def add_empty(dataset: Dataset, kind: Kind = "number") -> Dataset:
    taken = {column.name for column in dataset.columns}
    name = next(name for number in count(len(dataset.inputs) + 1) if (name := f"x{subscript(number)}") not in taken)
    gaps = np.full(dataset.rows, np.nan) if kind == "number" else np.full(dataset.rows, MISSING_CODE, np.int32)
    return replace(dataset, columns=(*dataset.columns, Column(name, kind, "input", gaps)))


def add_input(dataset: Dataset) -> Dataset:
    return _after_inputs(dataset, add_empty(dataset).columns[-1])


def derive(dataset: Dataset, formula: Formula) -> Dataset:
    """Its values follow when the edit is settled."""
    for source in map(dataset.column, formula.sources):
        if source.kind != "number" or source.role == "target":
            why = "is a target" if source.role == "target" else "holds no numbers"
            raise InputError(f"No input can be derived from {quoted(source.name)}, which {why}.")
    _check_free(dataset.columns, name := name_of(formula))
    return _after_inputs(dataset, Column(name, "number", "input", np.zeros(0), formula=formula))


def _after_inputs(dataset: Dataset, new: Column) -> Dataset:
    sources = new.formula.sources if new.formula else ()
    at = 1 + max(index for index, one in enumerate(dataset.columns) if one.role == "input" or one.name in sources)
    return replace(dataset, columns=(*dataset.columns[:at], new, *dataset.columns[at:]))


def delete(dataset: Dataset, names: Sequence[str]) -> Dataset:
    left = replace(dataset, columns=tuple(column for column in dataset.columns if column.name not in names))
    _check_not_sources(left, names, "deleted")
    if not left.columns:
        raise InputError("That would leave no columns. To begin afresh, choose New.")
    return left


def rename(dataset: Dataset, old: str, new: str) -> Dataset:
    if not (new := tidied(new)):
        raise InputError("A column needs a name.")
    _check_free([column for column in dataset.columns if column.name != old], new)

    names, columns = {old: new}, []
    for column in dataset.columns:
        formula = column.formula and column.formula._replace(
            sources=tuple(names.get(one, one) for one in column.formula.sources)
        )
        if column.formula and formula and column.name == name_of(column.formula) and column.name != old:
            names[column.name] = name_of(formula)  # a name that spells its formula stays true
        name = names.get(column.name, column.name)
        columns.append(
            column if (name, formula) == (column.name, column.formula) else replace(column, name=name, formula=formula)
        )
    if len({column.name for column in columns}) < len(columns):
        raise InputError(f"With {quoted(new)} as its name, a derived column would get another's name.")
    return dataset if new == old else replace(dataset, columns=tuple(columns))


def set_role(dataset: Dataset, names: Sequence[str], role: Role) -> Dataset:
    """New targets take the place of the old, which become inputs."""
    chosen = [dataset.column(name) for name in names]
    if role != "target":
        return with_columns(dataset, [_with_role(column, role) for column in chosen])
    _check_not_sources(dataset, names, "a target")
    if len(chosen) > 1:
        chosen = [_of_kind(column, "number") for column in chosen]
    elif chosen[0].role != "target" and not chosen[0].formula and guess_task(chosen[0]) == "classification":
        chosen = [_of_kind(chosen[0], "category")]
    former = [_with_role(column, "input") for column in dataset.targets]
    return with_columns(dataset, [*former, *(_with_role(column, role) for column in chosen)])


def set_kind(dataset: Dataset, names: Sequence[str], kind: Kind) -> Dataset:
    """Text is never learnt from."""
    if kind != "number":
        _check_not_sources(dataset, names, f"made {'text' if kind == 'text' else 'categories'}")
    changed = with_columns(dataset, [_of_kind(dataset.column(name), kind) for name in names])
    if len(changed.targets) > 1 and any(column.kind != "number" for column in changed.targets):
        raise InputError("Classification takes one target column. Make that one the only target first.")
    return changed


def _with_role(column: Column, role: Role) -> Column:
    kind = "category" if column.kind == "text" and role != "ignored" else column.kind
    return column if role == column.role else replace(column, role=role, kind=kind)


def _of_kind(column: Column, kind: Kind) -> Column:
    if kind == column.kind:
        return column
    if kind != "number":
        role = "ignored" if kind == "text" else column.role
        return replace(as_categories(column), kind=kind, role=role, formula=None)
    if word := next((label for label in column.categories if not is_number(label)), None):
        row = int(np.argmax(column.values == column.categories.index(word))) + 1
        raise InputError(f"{quoted(column.name)} cannot hold numbers while row {row:,} has {quoted(word)}.")
    return as_numbers(column)


def _check_free(columns: Sequence[Column], name: str) -> None:
    if any(spelling_key(column.name) == spelling_key(name) for column in columns):
        raise InputError(f"There is a column called {quoted(name)} already.")


def _check_not_sources(dataset: Dataset, names: Sequence[str], what: str) -> None:
    for column in dataset.columns:
        if source := next((name for name in (column.formula.sources if column.formula else ()) if name in names), None):
            raise InputError(f"{quoted(source)} cannot be {what}, as {quoted(column.name)} is derived from it.")
