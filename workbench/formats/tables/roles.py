"""Makes each column an input, a target or ignored, from the user's choices and from guesses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench import limits
from workbench.data.dataset import Column, Dataset, Part, Task
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables import misleading, one_hot
from workbench.formats.tables.categories import as_categories, as_numbers, is_numeric
from workbench.formats.tables.choices import ReadOptions, find_columns
from workbench.formats.tables.guesses import guess_targets, guess_task, has_own_target, has_target_name
from workbench.formats.tables.remarks import with_remarks
from workbench.formats.tables.wording import listed, quoted

# Notes are known by their first words, so that those which a new choice makes untrue can be withdrawn.
_TARGET_NOTE = "The target is a guess: "
_TASK_NOTE = "The task is a guess: "


class Cast(NamedTuple):
    """Every column has its role. Classes may still be spelt out as several targets of 0 and 1."""

    dataset: Dataset
    task: Task

    def finished(self) -> Dataset:
        spelt_out = self.task != self.dataset.task
        return with_remarks(one_hot.merged(self.dataset) if spelt_out else self.dataset)


def assign(
    dataset: Dataset, targets: Sequence[str], ignore: Sequence[str], task: Task | None, use: Sequence[str] = ()
) -> Dataset:
    return cast(dataset, ReadOptions(tuple(targets), tuple(ignore), task, tuple(use))).finished()


def cast(dataset: Dataset, options: ReadOptions) -> Cast:
    """A data set that has no target yet is fresh from a file, and is searched for unusable columns too."""
    former = [index for index, column in enumerate(dataset.columns) if column.role == "target"]
    columns = [_released(column) for column in dataset.columns]
    chosen, ignored, used = _named_columns(columns, options)
    evidence = _without_test_rows(columns, dataset)
    reasons = {} if former else misleading.find_unusable(evidence)
    notes = list(dataset.notes)
    if chosen or (ignored | used).intersection(former):
        notes = _withdrawn(notes, _TARGET_NOTE)
    chosen = chosen or [index for index in former if index not in ignored | used]
    if not chosen:
        chosen = guess_targets(evidence, _candidates(evidence, ignored | used, reasons), options.task)
        names = listed(quoted(columns[index].name) for index in chosen)
        notes.append(f"{_TARGET_NOTE}{names}. To predict another column, choose it as the target.")

    targets, task = [evidence[index] for index in chosen], options.task
    if task or chosen != former:
        notes = _withdrawn(notes, _TASK_NOTE)
    if task is None and chosen == former:
        task = dataset.task
    elif task is None:
        task, doubts = _guessed_task(targets)
        notes += doubts
    _check_targets(targets, task)

    if chosen != former:
        inputs = [index for index in range(len(columns)) if index not in {*chosen, *ignored, *reasons}]
        reasons |= _copies_of_target(evidence, inputs, targets, task)
    reasons = {index: why for index, why in reasons.items() if index not in used}
    for index, column in enumerate(columns):
        if index in chosen:
            converted = as_numbers(column) if task == "regression" or len(chosen) > 1 else as_categories(column)
            columns[index] = replace(converted, role="target")
        elif index in used:
            columns[index] = replace(column, role="input", kind="category" if column.kind == "text" else column.kind)
        elif index in ignored or index in reasons:
            kind = "text" if misleading.is_free_text(column) else column.kind
            columns[index] = replace(column, role="ignored", kind=kind)
            if index not in ignored:
                notes.append(f"{_left_out(column)}{reasons[index]}.")
        if columns[index].role != "ignored":
            notes = _withdrawn(notes, _left_out(column))

    result = replace(dataset, columns=tuple(columns), notes=tuple(notes))
    _check_inputs(result, [f"{quoted(columns[index].name)}, as {why}" for index, why in reasons.items()])
    return Cast(result, task)


def has_target(dataset: Dataset, options: ReadOptions) -> bool:
    """Whether a data set that is fresh from its files has a column that is plainly meant to be learnt."""
    _, ignored, used = _named_columns(dataset.columns, options)
    unusable = {*ignored, *used, *misleading.find_unusable(dataset.columns)}
    return has_own_target(dataset.columns, [index for index in range(len(dataset.columns)) if index not in unusable])


def _named_columns(columns: Sequence[Column], options: ReadOptions) -> tuple[list[int], set[int], set[int]]:
    """The targets, the ignored columns and those that must be inputs."""
    names = [column.name for column in columns]
    chosen, ignored, used = (find_columns(names, given) for given in (options.targets, options.ignore, options.use))
    for both, roles in (
        (chosen & ignored, "a target and ignored"),
        (chosen & used, "a target and an input"),
        (used & ignored, "an input and ignored"),
    ):
        if both:
            raise InputError(f"{quoted(names[min(both)])} cannot be both {roles}.")
    ignored.update(index for index, column in enumerate(columns) if column.role == "ignored")
    return sorted(chosen), ignored - used, used


def _guessed_task(targets: list[Column]) -> tuple[Task, list[str]]:
    """And a note, if it is in doubt."""
    if one_hot.is_group(targets):
        return "classification", []
    if len(targets) > 1:
        why = one_hot.why_not_classes(targets)
        return "regression", [f"{_TASK_NOTE}the targets are learnt as numbers, not as classes, since {why}."] * bool(
            why
        )
    task = guess_task(targets[0])
    note = (
        f"{_TASK_NOTE}the numbers in {quoted(targets[0].name)} are taken as classes. "
        "If they are amounts, choose regression as the task."
    )
    return task, [note] * (task == "classification" and targets[0].kind == "number")


def _released(column: Column) -> Column:
    """A target as it would be had it never been one."""
    if column.role != "target":
        return column
    natural = as_numbers(column) if is_numeric(column) else column
    return replace(natural, role="ignored" if misleading.is_free_text(natural) else "input")


def _without_test_rows(columns: list[Column], dataset: Dataset) -> list[Column]:
    if dataset.assigned is None:
        return list(columns)
    seen = dataset.assigned != Part.TEST
    if seen.all() or not seen.any():
        return list(columns)
    return [replace(column, values=column.values[seen]) for column in columns]


def _candidates(columns: Sequence[Column], ignored: set[int], reasons: dict[int, str]) -> list[int]:
    """The columns that could be the target."""
    usable = [index for index in range(len(columns)) if index not in ignored and index not in reasons]
    texts = [index for index in reasons if index not in ignored and columns[index].categories]
    # Patterns of on and off, one to a class, have as many class names as rows.
    patterns = bool(texts) and all(len(misleading.counts(columns[index])) <= 2 for index in usable)
    named = [index for index in reasons if index not in ignored and has_target_name(columns[index])]
    candidates = sorted({*usable, *named, *(texts if patterns else [])})
    if not candidates:
        raise InputError("No column is left to be the target: each is ignored, empty, free text or set as an input.")
    return candidates


def _copies_of_target(
    columns: Sequence[Column], inputs: list[int], targets: list[Column], task: Task
) -> dict[int, str]:
    if len(targets) > 1 and task == "regression":
        return {}
    target = targets[0] if len(targets) == 1 else one_hot.class_column(targets)
    # A number that fixes a regression's target is just what is to be learnt.
    suspects = [index for index in inputs if task == "classification" or columns[index].kind != "number"]
    copies = [index for index in suspects if misleading.recodes(columns[index], target)]
    if len(copies) == len(inputs):
        return {}
    return dict.fromkeys(copies, f"it only recodes the target {quoted(target.name)}, and would give it away")


def _check_targets(targets: list[Column], task: Task) -> None:
    if task == "classification" and len(targets) > 1:
        if not one_hot.is_group(targets):
            raise InputError(
                "Classification takes one target column, or several of 0 and 1 with exactly one on in each row. "
                "For these, choose regression as the task."
            )
        limits.CLASSES.check(len(targets))
        return
    for target in targets:
        name = quoted(target.name)
        if target.missing.all():
            raise InputError(f"The target {name} has no values. Choose another column as the target.")
        if task == "regression" and not is_numeric(target):
            word = next(label for label in target.categories if not is_number(label))
            raise InputError(
                f"Regression needs numbers, but the target {name} has text such as {quoted(word)}. "
                "Choose another target, or classification as the task."
            )
    if task == "classification":
        classes = len(misleading.counts(targets[0]))
        limits.CLASSES.check(classes)
        if classes == 1:
            only = as_categories(targets[0])
            label = quoted(only.categories[only.values.max()])
            other = ", or regression as the task" if is_numeric(only) else ""
            raise InputError(
                f"The target {quoted(only.name)} has only one class, {label}, and classification needs two. "
                f"Add rows of another class, or make another column the target{other}."
            )


def _check_inputs(dataset: Dataset, left_out: list[str]) -> None:
    if not dataset.inputs:
        why = f" Left out: {listed(left_out)}." if left_out else ""
        raise InputError(f"No inputs are left: every column is a target or is ignored.{why}")
    limits.INPUTS.check(sum(len(c.categories) if len(c.categories) > 2 else 1 for c in dataset.inputs))


def _left_out(column: Column) -> str:
    return f"{quoted(column.name)} is left out: "


def _withdrawn(notes: list[str], opening: str) -> list[str]:
    return [note for note in notes if not note.startswith(opening)]
