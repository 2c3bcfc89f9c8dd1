"""Drawing and copying pictures, collecting colours from photos, and the projects that these begin with."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench import limits
from workbench.data.colours import HSV_NAMES
from workbench.data.dataset import Column, Dataset, Floats, Indices, Part
from workbench.data.pictures import Ink, Pictures, Shape, flipped, possible_shapes, shifted_at_random, with_noise
from workbench.data.split import parts_of_twins
from workbench.editing import rows
from workbench.errors import InputError
from workbench.formats.tables.categories import categorical, spelling_key, tidied
from workbench.project.project import Project


class Damage(NamedTuple):
    """How copies differ from their originals."""

    noise: float = 0
    """The share of on/off pixels flipped; for grey ones, the spread of the noise as a share of their range."""
    shift: int = 0
    seed: int = 0

    def done_to(self, pictures: Floats, ink: Ink, first_row: int) -> Floats:
        """The luck depends on where the copies go too, so that asking twice gives others."""
        random = np.random.default_rng([self.seed, first_row])
        moved = shifted_at_random(pictures, ink, self.shift, random)
        return (flipped if ink.on_off else with_noise)(moved, ink, self.noise, random)


def set_picture(dataset: Dataset, row: int, picture: Floats) -> Dataset:
    return rows.set_numbers(dataset, np.array([row]), _by_input(dataset, picture))


def add_picture(dataset: Dataset, picture: Floats, label: str) -> Dataset:
    return rows.add_samples(dataset, _by_input(dataset, picture), label if dataset.classes else None)


def duplicate(dataset: Dataset, row: int, part: Part) -> Dataset:
    """The two are fixed in the row's `part`, so that no later split puts one on each side."""
    return _with_repeats(dataset, np.array([row]), part, part)


def add_copies(
    pictures: Pictures, parts: NDArray[np.int8], originals: Indices, each: int, damage: Damage, part: Part
) -> Dataset:
    """Copies of training rows, fixed in `part`. Their originals are fixed in training.

    A copy that comes out the same as a row on the other side of the split is left out.
    """
    dataset = pictures.dataset
    if np.any(parts[originals] != Part.TRAIN):
        raise InputError("Only training pictures are copied, so that nothing is learnt from held-out ones.")
    check_room(dataset, len(originals) * each)
    sources = np.repeat(originals, each)
    longer, new = _with_repeats(dataset, sources, Part.TRAIN, part), dataset.rows + np.arange(len(sources))
    copies = damage.done_to(pictures.of(sources), pictures.ink, dataset.rows)
    longer = rows.set_numbers(longer, new, _by_input(dataset, copies))
    other_side = np.append(np.where(parts == part, Part.NONE, parts), np.full(len(new), Part.NONE)).astype(np.int8)
    leaks = new[parts_of_twins(longer, other_side, new) != Part.NONE]
    if len(leaks) == len(new):
        raise InputError("Every copy came out the same as a picture across the split. Add more noise.")
    return rows.delete(longer, leaks)


def check_room(dataset: Dataset, more_rows: int) -> None:
    limits.ROWS.check(dataset.rows + more_rows)
    limits.CELLS.check((dataset.rows + more_rows) * len(dataset.columns))


def set_shape(dataset: Dataset, shape: Shape) -> Dataset:
    if shape not in possible_shapes(dataset):
        raise InputError(f"These inputs cannot be {shape[0]} rows of {shape[1]} pixels.")
    return dataset if shape == dataset.image_shape else replace(dataset, image_shape=shape)


def drawing_project(shape: Shape) -> Project:
    """Adalines, and the one blank picture to draw on that a project cannot do without."""
    limits.INPUTS.check(shape[0] * shape[1])
    names = [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(shape)]
    dataset = _begun(f"Drawings {shape[0]}×{shape[1]}", names, np.zeros((1, len(names))), ["A", "B"])
    # The rate is stable even for a picture that is all ink; one fitted to the blank would diverge.
    rate = float(f"{0.5 / (len(names) + 1):.1g}")
    set_up = {"rule": "adaline", "split": (100, 0, 0), "scale": "none", "share_unit": False, "start": "zeros"}
    return Project.suggested(replace(dataset, image_shape=shape), set_up | {"rate": rate, "epochs": 200})


def colour_columns(dataset: Dataset) -> list[Column]:
    """Hue, saturation and value, of data that `is_hsv`."""
    by_name = {column.name.casefold(): column for column in dataset.inputs}
    return [by_name[name] for name in HSV_NAMES]


def add_colours(dataset: Dataset, hsv: Floats, label: str) -> Dataset:
    names = [column.name for column in colour_columns(dataset)]
    return rows.add_samples(dataset, dict(zip(names, hsv.T, strict=True)), label)


def colours_project(hsv: Floats, label: str) -> Project:
    """Set up for the hundreds of samples to come, rather than for these first few."""
    if not (label := tidied(label)):
        raise InputError("A class needs a name.")
    dataset = _begun("Photo colours", HSV_NAMES, hsv, [label, "rest" if spelling_key(label) == "other" else "other"])
    set_up = {"split": (70, 15, 15), "scale": "standard", "order": "shuffled", "hidden": (8,), "share_unit": False}
    return Project.suggested(dataset, set_up | {"rate": 0.1, "epochs": 500})


def _begun(name: str, inputs: Sequence[str], values: Floats, classes: Sequence[str]) -> Dataset:
    """Every row is of the first class."""
    columns = [Column(title, "number", "input", cells.copy()) for title, cells in zip(inputs, values.T, strict=True)]
    target = replace(categorical("class", np.zeros(len(values), np.int32), classes), role="target")
    return Dataset(name, (*columns, target))


def _by_input(dataset: Dataset, pictures: Floats) -> dict[str, Floats]:
    pixels = pictures.reshape(-1, len(dataset.inputs)).T
    return {column.name: values for column, values in zip(dataset.inputs, pixels, strict=True)}


def _with_repeats(dataset: Dataset, sources: Indices, their_part: Part, part: Part) -> Dataset:
    longer = rows.add_empty(rows.assign(dataset, sources, their_part), len(sources), part)
    for column in longer.columns:  # whose arrays are new, and so shared with no other version
        column.values[dataset.rows :] = column.values[sources]
    return longer
