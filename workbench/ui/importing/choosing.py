"""What each choice in the preview does to the options. Columns are given by name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from workbench.data.dataset import Kind, Role
from workbench.formats.readers.grid import Dialect
from workbench.formats.reading import ReadOptions


def with_role(options: ReadOptions, names: Sequence[str], role: Role, targets: Sequence[str]) -> ReadOptions:
    """`targets` are those on show. They stay, unless others are chosen; with none left, one is guessed."""
    picked = set(names)
    wanted = tuple(names) if role == "target" else _without(targets, picked)
    return replace(
        options,
        targets=wanted,
        ignore=_without(options.ignore, picked) + tuple(names) * (role == "ignored"),
        use=_without(options.use, picked) + tuple(names) * (role == "input"),
        task=options.task if wanted == tuple(targets) else None,
    )


def with_kind(options: ReadOptions, names: Sequence[str], kind: Kind, targets: Sequence[str]) -> ReadOptions:
    """A target's kind decides the task."""
    picked = set(names)
    return replace(
        options,
        targets=tuple(targets),
        numbers=_without(options.numbers, picked) + tuple(names) * (kind == "number"),
        categories=_without(options.categories, picked) + tuple(names) * (kind != "number"),
        task=None if picked.intersection(targets) else options.task,
    )


def with_dialect(options: ReadOptions, dialect: Dialect) -> ReadOptions:
    """Choices about columns go when the columns may become others."""
    same_columns = dialect == replace(options.dialect, decimal=dialect.decimal, missing=dialect.missing)
    return replace(options, dialect=dialect) if same_columns else ReadOptions(dialect=dialect)


def _without(names: Sequence[str], picked: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in picked)
