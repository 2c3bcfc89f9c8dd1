"""The data set, its split and its codings in a project file."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench import limits
from workbench.data.dataset import MISSING_CODE, Column, Dataset, Part
from workbench.data.encoding import CategoryCoding, Coding, NumberCoding, encode
from workbench.data.samples import Samples, target_ranges
from workbench.formats.nnwb.archive import Arrays, require
from workbench.formats.nnwb.description import (
    GeneratorValues,
    SavedCategoryCoding,
    SavedColumn,
    SavedData,
    SavedNumberCoding,
    SavedSamples,
)

_PARTS = np.array([Part.NONE, Part.TRAIN, Part.VALIDATION, Part.TEST], np.int8)
"""The file has each row's place in this list."""


def put_dataset(arrays: Arrays, dataset: Dataset, folder: str = "data") -> dict[str, Any]:
    for number, column in enumerate(dataset.columns, 1):
        arrays.put(f"{folder}/column-{number}", column.values, _dtype(column.kind))
    if dataset.assigned is not None:
        put_parts(arrays, f"{folder}/assigned", dataset.assigned)
    return {
        "name": dataset.name,
        "rows": dataset.rows,
        "built_in": dataset.built_in,
        "assigned": dataset.assigned is not None,
        "notes": dataset.notes,
        "image_shape": dataset.image_shape,
        "colours": dict(dataset.colours),
        "generated_with": put_generator_values(dataset.generated_with),
        "columns": [{key: getattr(column, key) for key in SavedColumn.model_fields} for column in dataset.columns],
    }


def take_dataset(arrays: Arrays, saved: SavedData, folder: str = "data") -> Dataset:
    limits.ROWS.check(saved.rows)
    columns = tuple(
        _take_column(arrays, folder, number, one, saved.rows) for number, one in enumerate(saved.columns, 1)
    )
    assigned = _take_parts(arrays, f"{folder}/assigned", saved.rows) if saved.assigned else None
    kept = (saved.name, columns, saved.notes, assigned, saved.built_in, saved.image_shape, saved.colours)
    dataset = Dataset(*kept, take_generator_values(saved.generated_with))
    _check_formulas(columns)
    require(dataset.inputs and dataset.targets, "the data has no input or no target")
    require(
        all(column.kind == "number" for column in dataset.targets)
        or (len(dataset.targets) == 1 and len(dataset.classes) > 1),
        "the targets are neither all numbers nor one column of classes",
    )
    limits.CLASSES.check(len(dataset.classes))
    return dataset


def put_generator_values(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: [[*place, one] for place, one in value.items()] if isinstance(value, Mapping) else value
        for name, value in values.items()
    }


def take_generator_values(saved: GeneratorValues) -> dict[str, Any]:
    return {
        name: {(row, column): one for row, column, one in value} if isinstance(value, list) else value
        for name, value in saved.items()
    }


def put_samples(arrays: Arrays, samples: Samples) -> dict[str, Any]:
    put_parts(arrays, "samples/parts", samples.parts)
    codings = [asdict(coding) for coding in samples.codings]
    return {"scale": samples.scale, "codings": codings, "target_ranges": samples.target_ranges, "held": samples.held}


def take_split(arrays: Arrays, name: str, dataset: Dataset) -> NDArray[np.int8]:
    parts = _take_parts(arrays, name, dataset.rows)
    require(np.any(parts == Part.TRAIN), "the split has no training rows")
    require(np.all(dataset.labelled | (parts == Part.NONE)), "the split uses rows that have no target")
    return parts


def take_samples(arrays: Arrays, saved: SavedSamples, dataset: Dataset) -> Samples:
    parts = take_split(arrays, "samples/parts", dataset)
    require(len(saved.codings) == len(dataset.inputs), "the codings do not match the inputs")
    codings = tuple(map(_coding, saved.codings, dataset.inputs, strict=True))
    fitted = target_ranges(dataset, np.flatnonzero(parts == Part.TRAIN))
    ranges = saved.target_ranges or fitted
    require(len(ranges) == len(fitted) and all(low <= high for low, high in ranges), "the targets' ranges are wrong")
    with np.errstate(over="ignore"):
        return Samples(dataset, parts, saved.scale, codings, encode(codings, dataset.inputs), ranges, saved.held)


def _check_formulas(columns: tuple[Column, ...]) -> None:
    kinds: dict[str, str] = {}
    for column in columns:
        require(column.name not in kinds, "two columns have one name")
        if formula := column.formula:
            sources = [kinds.get(name) for name in formula.sources]
            enough = len(sources) > 1 if formula.operation == "product" else len(sources) == 1
            require(enough and {column.kind, *sources} == {"number"}, "a derived column's formula is wrong")
        kinds[column.name] = column.kind


def _dtype(kind: str) -> str:
    return "<f8" if kind == "number" else "<i4"


def _take_column(arrays: Arrays, folder: str, number: int, saved: SavedColumn, rows: int) -> Column:
    values = arrays.take(f"{folder}/column-{number}", _dtype(saved.kind), rows)
    if saved.kind == "number":
        require(not saved.categories and not np.isinf(values).any(), f"column {number} holds more than finite numbers")
    else:
        known = (values >= MISSING_CODE) & (values < len(saved.categories))
        require(known.all(), f"column {number} refers to categories that it does not have")
    return Column(saved.name, saved.kind, saved.role, values, saved.categories, saved.formula)


def _coding(saved: SavedNumberCoding | SavedCategoryCoding, column: Column) -> Coding:
    fits = saved.column == column.name and isinstance(saved, SavedNumberCoding) == (column.kind == "number")
    require(fits, "the codings do not match the inputs")
    if isinstance(saved, SavedNumberCoding):
        return NumberCoding(saved.column, saved.fill, saved.centre, saved.spread)
    require(saved.fill in saved.categories, "a coding fills gaps with a category that it does not have")
    return CategoryCoding(saved.column, saved.fill, saved.categories)


def put_parts(arrays: Arrays, name: str, parts: NDArray[np.int8]) -> None:
    arrays.put(name, np.equal.outer(parts, _PARTS).argmax(axis=1), "u1")


def _take_parts(arrays: Arrays, name: str, rows: int) -> NDArray[np.int8]:
    places = arrays.take(name, "u1", rows)
    require(np.all(places < len(_PARTS)), f"{name}.npy names an unknown part of the split")
    return _PARTS[places]
