"""Reads data: files become tables of cells, cells become typed columns, and columns get roles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.data.dataset import Column, Dataset
from workbench.data.derived import with_formulas_found
from workbench.errors import InputError
from workbench.formats.readers.grid import Dialect, Progress, no_progress
from workbench.formats.sources import Loaded, Source, load, with_test_file
from workbench.formats.sources import explained as explained
from workbench.formats.tables import roles, stacking
from workbench.formats.tables.categories import spelling_key
from workbench.formats.tables.choices import ReadOptions as ReadOptions
from workbench.formats.tables.choices import find_columns
from workbench.formats.tables.held_out import with_test_rows
from workbench.formats.tables.table import Table
from workbench.formats.tables.wording import listed, quoted

GUESS_EVERYTHING = ReadOptions()


class Reading(NamedTuple):
    dataset: Dataset
    columns: tuple[Column, ...]
    """As the file has them. The data set has one column of classes where the file has several targets of 0 and 1."""
    dialect: Dialect = Dialect()


def read_dataset(path: Path, options: ReadOptions = GUESS_EVERYTHING, test: Path | None = None) -> Dataset:
    return read([path], options, test).dataset


def read(
    sources: Sequence[Source],
    options: ReadOptions = GUESS_EVERYTHING,
    test: Path | None = None,
    progress: Progress = no_progress,
) -> Reading:
    loaded = with_test_file(load(sources, options.dialect, progress), test, options.dialect, progress)
    return with_choices(loaded, typed(loaded, options), options)


def typed(loaded: Loaded, options: ReadOptions) -> Dataset:
    """The files' rows, one file below the other. Every column is an input."""
    first, names = loaded.tables[0], [source.name for source in loaded.sources]
    headings = [cells.name for cells in first.columns]
    numbers, categories = (find_columns(headings, given) for given in (options.numbers, options.categories))
    if both := numbers & categories:
        raise InputError(f"{quoted(headings[min(both)])} cannot be both numbers and categories.")
    if len(names) == 1:
        return first.dataset(names[0], numbers, categories)
    parts = []
    for name, table in zip(names, loaded.tables, strict=True):
        order = stacking.in_order_of(first, table, f"“{name}” does not match “{names[0]}”")
        part = table.dataset(name, [order[index] for index in numbers], [order[index] for index in categories])
        parts.append(replace(part, columns=tuple(part.columns[index] for index in order)))
    return stacking.stacked(listed(_labels(loaded.sources), most=4), parts)


def with_choices(loaded: Loaded, dataset: Dataset, options: ReadOptions) -> Reading:
    """Gives roles to what `typed` made. A test file's rows are appended once every guess has been made."""
    first = loaded.tables[0]
    if len(loaded.tables) > 1:
        dataset, options = _of_several_files(loaded, dataset, options)
    cast = roles.cast(dataset, _with_declared(first, dataset, options))
    if loaded.test:
        cast = with_test_rows(cast, first, loaded.test[1], loaded.test[0])
    return Reading(with_formulas_found(cast.finished()), cast.dataset.columns, first.dialect)


def with_roles(dataset: Dataset, options: ReadOptions) -> Dataset:
    """Changes the roles that `options` names. An ignored column stays so, unless it is made a target or is used."""
    if options.numbers or options.categories or options.dialect != Dialect():
        raise InputError("Options on how a file is written go with a data file, not with a built-in set or a project.")
    return dataset if options == GUESS_EVERYTHING else roles.cast(dataset, options).finished()


def _of_several_files(loaded: Loaded, dataset: Dataset, options: ReadOptions) -> tuple[Dataset, ReadOptions]:
    """Files with no target of their own are one class each."""
    name = stacking.file_column_name([column.name for column in dataset.columns])
    if options.targets or options.task == "regression" or loaded.tables[0].declared.targets:
        by_file = spelling_key(name) in map(spelling_key, options.targets)
    else:
        by_file = not roles.has_target(dataset, options)
    sizes, labels = [len(table.lines) for table in loaded.tables], _labels(loaded.sources)
    shares = listed(f"{size:,} from {quoted(one.name)}" for size, one in zip(sizes, loaded.sources, strict=True))
    if by_file:
        dataset, options = stacking.with_file_column(dataset, labels, sizes), replace(options, targets=(name,))
        note = f"Each file is one class, named after it. The rows are {shares}."
    else:
        note = (
            f"The files' rows are stacked: {shares}. To make each file one class, choose {quoted(name)} as the target."
        )
    return replace(dataset, notes=(note, *dataset.notes)), options


def _labels(sources: Sequence[Source]) -> list[str]:
    """The shortest names that tell the files apart."""
    paths = [source.absolute() if isinstance(source, Path) else Path(source.name) for source in sources]
    for labels in ([p.stem for p in paths], [p.name for p in paths], [p.parent.name for p in paths]):
        if len(set(map(spelling_key, labels))) == len(paths):
            return labels
    return [f"{path.stem} ({number})" for number, path in enumerate(paths, 1)]


def _with_declared(table: Table, dataset: Dataset, options: ReadOptions) -> ReadOptions:
    """The roles that the file itself gives stand where the user says nothing else."""
    names, declared = [column.name for column in dataset.columns], table.declared
    spoken_for = find_columns(names, (*options.targets, *options.ignore, *options.use))

    def others(indices: Sequence[int]) -> tuple[str, ...]:
        return tuple(names[index] for index in indices if index not in spoken_for)

    targets = options.targets or others(declared.targets)
    amounts = {*declared.numbers, *find_columns(names, options.numbers)} - find_columns(names, options.categories)
    is_amount = bool(targets) and find_columns(names, targets) <= amounts
    return replace(
        options,
        targets=targets,
        ignore=options.ignore + others(declared.ignored),
        use=options.use + others(declared.inputs),
        task=options.task or ("regression" if is_amount else None),
    )
