"""What the manifest of the real data files says of each. It is empty where they are not beside the checkout."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

_PATH = Path(__file__).parents[3] / "shared" / "data" / "MANIFEST.tsv"
_LINES = _PATH.read_text(encoding="utf-8").splitlines() if _PATH.exists() else []
_ENTRIES = csv.DictReader(_LINES, delimiter="\t", quoting=csv.QUOTE_NONE)
MANIFEST = {entry["file"]: entry for entry in _ENTRIES if entry["rows"] != "-"}
FRUIT = [name for name, entry in MANIFEST.items() if entry["target_column(1-based)"] == "none"]
# Nothing in this file shows that its first column is the target.
NAMED_TARGETS = {"auto-mpg.data": ("1",)}


def assert_as_listed(name, dataset, columns):
    """`columns` are the file's own, for their roles."""
    entry = MANIFEST[name]

    def numbers(role):
        return [str(number) for number, column in enumerate(columns, 1) if column.role == role]

    assert (dataset.rows, len(columns)) == (int(entry["rows"]), int(entry["total_columns"]))
    assert (",".join(numbers("ignored")) or "-") == entry["non_input_columns(1-based)"]
    missing = sum(column.missing.sum() for column in dataset.inputs + dataset.targets)
    assert missing == int(entry["missing_cells(inputs+target)"])
    if mean := re.fullmatch(r"col (\d+): (.+)", entry["first_numeric_input_mean"]):
        assert np.nanmean(dataset.columns[int(mean[1]) - 1].values) == pytest.approx(float(mean[2]), abs=1e-6)
    if name in FRUIT:
        return
    first, _, last = entry["target_column(1-based)"].split()[0].partition("-")
    assert numbers("target") == [str(number) for number in range(int(first), int(last or first) + 1)]
    assert len(dataset.inputs) == int(entry["input_columns"])
    listed = re.findall(r" ?(.+?):(\d+)", entry["class_counts"])
    counts = {label: np.sum(dataset.targets[0].values == code) for code, label in enumerate(dataset.classes)}
    assert counts == {label.removesuffix(".0"): int(count) for label, count in listed}
