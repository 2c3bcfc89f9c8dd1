"""The data sets that are kept in files among the resources."""

import csv
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Dataset, Role
from workbench.data.generators.columns import input_columns
from workbench.resources import RESOURCES

_FOLDER = RESOURCES / "datasets"
_MISSING = "NA"


def from_scikit_learn(name: str, file: str, credit: str, image_shape: tuple[int, int] | None = None) -> Dataset:
    *inputs, labels = _read(file)
    columns = (*map(_numbers, inputs), _categories(labels[0], labels[1:], "target"))
    return Dataset(name, columns, (f"Data by {credit}, as published with scikit-learn.",), image_shape=image_shape)


def penguins(name: str) -> Dataset:
    species, island, *sizes, sex, year = _read("penguins.csv")
    columns = (
        _categories(species[0], species[1:], "target"),
        _categories(island[0], island[1:], "input"),
        *map(_numbers, sizes),
        _categories(sex[0], sex[1:], "input"),
        replace(_numbers(year), role="ignored"),
    )
    notes = (
        "Data by Kristen Gorman and the Palmer Station LTER, as published by Horst, Hill and Gorman.",
        "Missing inputs are filled from the training rows. The year of the study is left out.",
    )
    return Dataset(name, columns, notes)


def letters(name: str) -> Dataset:
    """Each paragraph of the file is a font's name, a line of letters, and their drawings side by side."""
    fonts, labels, drawings = [], [], []
    for paragraph in (_FOLDER / "letters.txt").read_text("utf-8").split("\n\n"):
        font, *lines = paragraph.splitlines()
        for letter, *rows in zip(*map(str.split, lines), strict=True):
            fonts.append(font)
            labels.append(letter)
            drawings.append([dot == "#" for dot in "".join(rows)])
    pixels = [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(7, 5)]
    inputs = input_columns(np.array(drawings, np.float64), pixels)
    columns = (*inputs, _categories("font", fonts, "ignored"), _categories("letter", labels, "target"))
    return Dataset(name, columns, ("Letters drawn for this program, in three fonts.",), image_shape=(7, 5))


def _read(file: str) -> list[tuple[str, ...]]:
    """Each column's title, then its cells."""
    return list(zip(*csv.reader((_FOLDER / file).read_text("utf-8").splitlines()), strict=True))


def _numbers(cells: Sequence[str]) -> Column:
    values = [np.nan if cell == _MISSING else float(cell) for cell in cells[1:]]
    return Column(cells[0], "number", "input", np.array(values))


def _categories(title: str, cells: Sequence[str], role: Role) -> Column:
    names = sorted(set(cells) - {_MISSING})
    codes = np.array([MISSING_CODE if cell == _MISSING else names.index(cell) for cell in cells], np.int32)
    return Column(title, "category", role, codes, tuple(names))
