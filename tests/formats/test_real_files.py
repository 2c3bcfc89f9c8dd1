"""Public data files, kept beside the checkout with a manifest of what each holds."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from workbench.errors import InputError
from workbench.formats.reading import ReadOptions, read_dataset

FOLDER = Path(__file__).parents[3] / "shared" / "data"
if not (FOLDER / "MANIFEST.tsv").exists():
    pytest.skip("the real data files are not beside the checkout", allow_module_level=True)

LINES = (FOLDER / "MANIFEST.tsv").read_text(encoding="utf-8").splitlines()
MANIFEST = {entry["file"]: entry for entry in csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE)}
OTHER_FORMATS = [
    name
    for name, entry in MANIFEST.items()
    if name.endswith((".arff", ".pat", ".mat", ".jpg")) or "FANN" in entry["quirk"]
]
# Nothing in this file shows that its first column is the target.
OPTIONS = {"auto-mpg.data": ReadOptions(targets=("1",))}


@pytest.mark.parametrize("name", [name for name in MANIFEST if name not in OTHER_FORMATS])
def test_delimited_files_read_as_the_manifest_says(name):
    entry = MANIFEST[name]
    dataset = read_dataset(FOLDER / name, OPTIONS.get(name, ReadOptions()))

    def numbers(role):
        return [str(number) for number, column in enumerate(dataset.columns, 1) if column.role == role]

    assert (dataset.rows, len(dataset.columns)) == (int(entry["rows"]), int(entry["total_columns"]))
    assert (",".join(numbers("ignored")) or "-") == entry["non_input_columns(1-based)"]
    missing = sum(column.missing.sum() for column in dataset.inputs + dataset.targets)
    assert missing == int(entry["missing_cells(inputs+target)"])
    if mean := re.fullmatch(r"col (\d+): (.+)", entry["first_numeric_input_mean"]):
        assert np.nanmean(dataset.columns[int(mean[1]) - 1].values) == pytest.approx(float(mean[2]), abs=1e-6)
    if (target := entry["target_column(1-based)"].split()[0]) != "none":
        assert numbers("target") == [target]
        counts = {label: int(count) for label, count in re.findall(r" ?(.+?):(\d+)", entry["class_counts"])}
        values = dataset.targets[0].values
        assert {label: np.sum(values == code) for code, label in enumerate(dataset.classes)} == counts


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_other_formats_are_refused(name):
    with pytest.raises(InputError, match="It is a"):
        read_dataset(FOLDER / name)
