"""Public data files, kept beside the checkout with a manifest of what each holds."""

import numpy as np
import pytest

import workbench
from tests.formats.manifest import FRUIT, MANIFEST, NAMED_TARGETS, assert_as_listed
from workbench.errors import InputError
from workbench.formats.reading import ReadOptions, read


@pytest.mark.parametrize("name", MANIFEST)
def test_files_read_as_the_manifest_says_and_train(real_data, name):
    found = read([real_data / name], ReadOptions(NAMED_TARGETS.get(name, ())))
    assert_as_listed(name, found.dataset, found.columns)
    if name not in FRUIT:
        assert not any("May give the class away" in note for note in found.dataset.notes)
        history = workbench.train(found.dataset, epochs=3 if found.dataset.rows > 100 else 300).history
        assert history.mse[-1] < history.mse[0]


@pytest.mark.parametrize(("training", "test"), [("optdigits.tra", "optdigits.tes"), ("soybean.train", "soybean.test")])
def test_a_file_and_its_test_file(real_data, training, test):
    result = workbench.train(real_data / training, test=real_data / test, epochs=30)
    assert result.test.rows == int(MANIFEST[test]["rows"])
    assert result.test.accuracy > 0.8


def test_a_file_for_each_fruit(real_data):
    dataset = workbench.load([real_data / name for name in FRUIT])
    assert (dataset.classes, len(dataset.inputs)) == (("apple", "banana", "orange"), 3)
    assert np.bincount(dataset.targets[0].values).tolist() == [int(MANIFEST[name]["rows"]) for name in FRUIT]
    assert workbench.train(dataset).train.accuracy > 0.8


def test_a_photo_is_no_table(real_data):
    with pytest.raises(InputError, match="Cannot read"):
        workbench.load(next((real_data / "photos").iterdir()))
