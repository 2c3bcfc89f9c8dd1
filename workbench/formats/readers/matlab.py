"""MATLAB and Octave files. Each table that their variables make is offered as a sheet."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from workbench import limits
from workbench.errors import InputError
from workbench.formats.readers.blocks import from_columns
from workbench.formats.readers.grid import Declared, Dialect, Grid
from workbench.formats.readers.matlab_file import Variables, load_matlab, load_octave
from workbench.formats.readers.matlab_tables import Choice, Side, choices, image_side, is_vector, part_of
from workbench.formats.readers.refusals import check_sheet
from workbench.formats.tables.wording import listed, quoted

_CLASS_NAMES = re.compile(r"(class|label|target)_?names$", re.IGNORECASE)


@contextmanager
def read(path: Path, dialect: Dialect) -> Iterator[Grid]:
    yield _grid(load_matlab(path), dialect.sheet, "For a table or another object, use writetable to save it as CSV.")


@contextmanager
def read_octave(path: Path, dialect: Dialect) -> Iterator[Grid]:
    yield _grid(load_octave(path), dialect.sheet, "For other types than plain matrices, use save -v7 in Octave.")


def _grid(variables: Variables, sheet: str | None, advice: str) -> Grid:
    arrays = {name: values for name, values in variables.items() if values is not None}
    tables = {_title(choice): choice for choice in choices(arrays)}
    if not tables:
        only = f", only {listed(map(quoted, variables))}" if variables else ""
        raise InputError(f"It has no matrix of real numbers, nor vectors of one length{only}. {advice}")
    check_sheet(sheet, list(tables))
    sheet = sheet or next(iter(tables))
    choice = tables[sheet]

    inputs, image_shape = _inputs(choice, arrays)
    targets = _columns(choice.target, arrays, "y", part_of(choice.target.name) == "") if choice.target else {}
    notes, used = [_source_note(choice, arrays), *_image_notes(choice, arrays)], choice.names
    if len(targets) == 1 and (legend := _class_names(next(iter(targets.values())), arrays)):
        targets = {name: arrays[legend][codes.astype(np.intp) - 1] for name, codes in targets.items()}
        notes.append(f"The classes take their names from {quoted(legend)}.")
        used.append(legend)
    if unused := [quoted(name) for name in variables if name not in used]:
        notes.append(f"Variables that are not used: {listed(unused, most=12)}.")
    if others := [quoted(title) for title in tables if title != sheet]:
        notes.append(f"As a sheet, you can choose instead: {listed(others)}.")

    columns = [*inputs.values(), *targets.values()]
    declared = Declared(
        (*inputs, *targets),
        targets=tuple(range(len(inputs), len(columns))),
        image_shape=image_shape,
        notes=tuple(notes),
    )
    return Grid(from_columns(columns), len(columns[0]), None, Dialect(sheet=sheet), tuple(tables), declared)


def _title(choice: Choice) -> str:
    title = ", ".join(choice.names)
    if choice.turned:
        return f"{title} (images by column)"
    return f"{title} (samples in columns)" if len(choice.names) == 1 and choice.inputs[0].axis == 1 else title


def _inputs(choice: Choice, arrays: dict[str, np.ndarray]) -> tuple[dict[str, np.ndarray], tuple[int, int] | None]:
    """The columns by name, and the shape of the image that they make."""
    first = choice.inputs[0]
    values = arrays[first.name]
    if is_vector(values):
        alone = len(choice.inputs) == 1 and part_of(first.name)
        return {"x" if alone else side.name: arrays[side.name].ravel() for side in choice.inputs}, None
    columns = _columns(first, arrays, "x")
    if choice.turned and (side := image_side(values, first.axis)):
        pixels = list(columns.values())
        order = np.arange(len(pixels)).reshape(side, side).T.ravel()
        return {name: pixels[index] for name, index in zip(columns, order, strict=True)}, (side, side)
    sample = [size for axis, size in enumerate(values.shape) if axis != first.axis and size > 1]
    return columns, (sample[0], sample[1]) if len(sample) == 2 and choice.target else None


def _columns(side: Side, arrays: dict[str, np.ndarray], letter: str, own_name: bool = False) -> dict[str, np.ndarray]:
    """The names do not depend on the variable's, so that those of a test file match."""
    samples = np.moveaxis(arrays[side.name], side.axis, 0)
    width = samples.size // len(samples)
    limits.ROWS.check(len(samples))
    limits.INPUTS.check(width - 1)
    if width == 1:
        return {side.name if own_name else letter: samples.ravel()}
    return {f"{letter}{number}": column for number, column in enumerate(samples.reshape(len(samples), width).T, 1)}


def _class_names(codes: np.ndarray, arrays: dict[str, np.ndarray]) -> str | None:
    """The list of names, if there is one, that the classes 1, 2, 3, … point into."""
    for name, values in arrays.items():
        is_legend = values.ndim == 1 and _CLASS_NAMES.search(name) and codes.dtype.kind in "iuf"
        if is_legend and np.array_equal(np.unique(codes), np.arange(len(values)) + 1):
            return name
    return None


def _source_note(choice: Choice, arrays: dict[str, np.ndarray]) -> str:
    def described(side: Side) -> str:
        values = arrays[side.name]
        if is_vector(values):
            return quoted(side.name)
        along = "row" if side.axis == 0 else "column" if values.ndim == 2 else "page"
        return f"{quoted(side.name)} ({'×'.join(map(str, values.shape))}, a sample in each {along})"

    inputs = listed(map(described, choice.inputs))
    if choice.target is None:
        return f"The table comes from {inputs}."
    return f"The inputs come from {inputs}, and the target from {described(choice.target)}."


def _image_notes(choice: Choice, arrays: dict[str, np.ndarray]) -> list[str]:
    side = image_side(arrays[choice.inputs[0].name], choice.inputs[0].axis)
    if choice.turned:
        return [f"Each sample is taken as a {side}×{side} image stored column by column, and put in order of rows."]
    if side and choice.target:
        return [
            f"If the inputs are {side}×{side} images and show on their side, they are stored column by column: "
            f"choose the sheet {quoted(_title(choice._replace(turned=True)))}."
        ]
    return []
