"""Say how a data file is read: its columns, its classes, and whatever was guessed."""

import argparse
from dataclasses import asdict
from typing import Any

import numpy as np

from workbench import api
from workbench.cli.options import (
    add_data_options,
    add_settings,
    data,
    finite,
    given_settings,
    print_json,
    print_table,
    reading,
)
from workbench.data.dataset import Column
from workbench.formats.dialects import described
from workbench.formats.reading import Reading
from workbench.learning.settings import Settings
from workbench.project.wording import count


def add_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_settings(parser, "accepted as by train; they do not change how a file is read", ["split", "scale"])


def run(options: argparse.Namespace) -> int:
    Settings.of(given_settings(options))
    found = api.read_data(data(options), **reading(options))
    dataset, report = found.dataset, _report(found)
    if options.json:
        print_json(report)
        return 0

    print(f"{dataset.name}: {count(dataset.rows, 'row')}, {count(len(dataset.inputs), 'input')}, {dataset.task}")
    if dialect := described(found.dialect):
        print(f"Read as: {dialect}")
    print()
    rows = [["", "column", "role", "kind", "missing", "mean"]]
    for position, column in enumerate(report["columns"], 1):
        mean = "" if column.get("mean") is None else f"{column['mean']:.6g}"
        rows.append([str(position), column["name"], column["role"], column["kind"], str(column["missing"]), mean])
    print_table(rows, left=4)
    if report["classes"]:
        print()
        print_table([["class", "rows"], *([name, f"{size:,}"] for name, size in report["classes"].items())])
    if dataset.notes:
        print("", *dataset.notes, sep="\n")
    return 0


def _report(found: Reading) -> dict[str, Any]:
    dataset, classes = found.dataset, {}
    if dataset.classes:
        sizes = np.bincount(dataset.targets[0].values[dataset.labelled], minlength=len(dataset.classes))
        classes = dict(zip(dataset.classes, sizes.tolist(), strict=True))
    columns = [_column_report(column) for column in found.columns]
    return {
        "rows": dataset.rows,
        "task": dataset.task,
        "classes": classes,
        "notes": dataset.notes,
        "columns": columns,
        "dialect": asdict(found.dialect),
    }


def _column_report(column: Column) -> dict[str, Any]:
    missing = column.missing
    report: dict[str, Any] = {
        "name": column.name,
        "role": column.role,
        "kind": column.kind,
        "missing": int(missing.sum()),
    }
    if column.kind == "number":
        known = column.values[~missing]
        with np.errstate(over="ignore", invalid="ignore"):
            report["mean"] = finite(float(known.mean())) if len(known) else None
    return report
