"""Makes each column an input, a target or ignored, from the user's choices and from guesses."""

from collections.abc import Sequence
from dataclasses import replace

from workbench import limits
from workbench.data.dataset import Column, Dataset, Part, Task
from workbench.errors import InputError
from workbench.formats.numerals import is_number
from workbench.formats.tables import misleading
from workbench.formats.tables.categories import as_categories, as_numbers, is_numeric, spelling_key
from workbench.formats.tables.guesses import guess_targets, guess_task, has_target_name
from workbench.formats.tables.wording import counted, listed, quoted

# Notes are known by their first words, so that those which a new choice makes untrue can be withdrawn.
_TARGET_NOTE = "The target is a guess: "
_TASK_NOTE = "The task is a guess: "
_UNLABELLED_NOTE = "Kept, but not trained on: "


def assign(dataset: Dataset, targets: Sequence[str], ignore: Sequence[str], task: Task | None) -> Dataset:
    """A data set that has no target yet is fresh from a file, and is searched for unusable columns too."""
    former = [index for index, column in enumerate(dataset.columns) if column.role == "target"]
    columns = [_released(column) for column in dataset.columns]
    chosen = sorted({_find(columns, reference) for reference in targets})
    ignored = {_find(columns, reference) for reference in ignore}
    if both := ignored.intersection(chosen):
        raise InputError(f"{quoted(columns[min(both)].name)} cannot be both a target and ignored.")
    ignored.update(index for index, column in enumerate(columns) if column.role == "ignored")

    evidence = _without_test_rows(columns, dataset)
    reasons = {} if former else misleading.find_unusable(evidence)
    notes = list(dataset.notes)
    if chosen or ignored.intersection(former):
        notes = _withdrawn(notes, _TARGET_NOTE)
    chosen = chosen or [index for index in former if index not in ignored]
    if not chosen:
        chosen = guess_targets(evidence, _candidates(evidence, ignored, reasons), task)
        names = listed(quoted(columns[index].name) for index in chosen)
        notes.append(f"{_TARGET_NOTE}{names}. To predict another column, choose it as the target.")

    if task or chosen != former:
        notes = _withdrawn(notes, _TASK_NOTE)
    if task is None and chosen == former:
        task = dataset.task
    elif task is None:
        task = "regression" if len(chosen) > 1 else guess_task(evidence[chosen[0]])
        if task == "classification" and columns[chosen[0]].kind == "number":
            notes.append(
                f"{_TASK_NOTE}the numbers in {quoted(columns[chosen[0]].name)} are taken as classes. "
                "If they are amounts, choose regression as the task."
            )
    _check_targets([evidence[index] for index in chosen], task)

    if chosen != former:
        inputs = [index for index in range(len(columns)) if index not in {*chosen, *ignored, *reasons}]
        reasons |= _copies_of_target(evidence, inputs, chosen, task)
    for index, column in enumerate(columns):
        if index in chosen:
            converted = as_numbers(column) if task == "regression" else as_categories(column)
            columns[index] = replace(converted, role="target")
            notes = _withdrawn(notes, _left_out(column))
        elif index in ignored or index in reasons:
            kind = "text" if misleading.is_free_text(column) else column.kind
            columns[index] = replace(column, role="ignored", kind=kind)
            if index not in ignored:
                notes.append(f"{_left_out(column)}{reasons[index]}.")

    result = replace(dataset, columns=tuple(columns))
    _check_inputs(result, [f"{quoted(columns[index].name)}, as {why}" for index, why in reasons.items()])
    notes = _withdrawn(notes, _UNLABELLED_NOTE)
    if unlabelled := result.rows - int(result.labelled.sum()):
        notes.append(f"{_UNLABELLED_NOTE}{counted(unlabelled, 'row')} with no target.")
    return replace(result, notes=tuple(notes))


def _released(column: Column) -> Column:
    """A target as it would be had it never been one."""
    if column.role != "target":
        return column
    natural = as_numbers(column) if is_numeric(column) else column
    return replace(natural, role="ignored" if misleading.is_free_text(natural) else "input")


def _find(columns: Sequence[Column], reference: str) -> int:
    names = [column.name for column in columns]
    if reference in names:
        return names.index(reference)
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for keys in (numbers, [spelling_key(name) for name in names]):
        if keys.count(spelling_key(reference)) == 1:
            return keys.index(spelling_key(reference))
    raise InputError(
        f"There is no column {quoted(reference)}. Give a number from 1 to {len(names)}, "
        f"or one of the names {listed(map(quoted, names), most=20)}."
    )


def _without_test_rows(columns: list[Column], dataset: Dataset) -> list[Column]:
    if dataset.assigned is None:
        return list(columns)
    seen = dataset.assigned != Part.TEST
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
        raise InputError("No column is left to be the target: each is ignored, empty or free text.")
    return candidates


def _copies_of_target(columns: Sequence[Column], inputs: list[int], chosen: list[int], task: Task) -> dict[int, str]:
    target = columns[chosen[0]]
    # A number that fixes a regression's target is just what is to be learnt.
    suspects = [index for index in inputs if task == "classification" or columns[index].kind != "number"]
    copies = [index for index in suspects if len(chosen) == 1 and misleading.recodes(columns[index], target)]
    if len(copies) == len(inputs):
        return {}
    return dict.fromkeys(copies, f"it only recodes the target {quoted(target.name)}, and would give it away")


def _check_targets(targets: list[Column], task: Task) -> None:
    if task == "classification" and len(targets) > 1:
        raise InputError("Classification takes one target column. For several, choose regression as the task.")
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
