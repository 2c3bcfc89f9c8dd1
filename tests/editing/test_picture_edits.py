import numpy as np
import pytest

from workbench.data.dataset import Part
from workbench.data.pictures import Pictures
from workbench.data.split import split_rows
from workbench.editing import pictures as edits
from workbench.editing.pictures import Damage
from workbench.errors import InputError
from workbench.project.data_edits import with_dataset
from workbench.project.examples import EXAMPLES


def copied(project, originals, each, damage, part):
    pictures = Pictures(project.dataset, project.samples.image_shape)
    return with_dataset(project, edits.add_copies(pictures, project.samples.parts, originals, each, damage, part))


def test_no_later_split_parts_copies_from_their_originals():
    before = EXAMPLES["digits"].project()
    originals = before.samples.rows(Part.TRAIN)[:50]
    after = copied(before, originals, 3, Damage(0.1, 1), Part.TRAIN)
    new = np.arange(before.dataset.rows, after.dataset.rows)
    assert np.array_equal(after.samples.labels[new], np.repeat(before.samples.labels[originals], 3))
    assert np.array_equal(after.samples.parts[: before.dataset.rows], before.samples.parts)
    for seed in range(3):
        assert set(split_rows(after.dataset, (20, 40, 40), seed)[[*originals, *new]]) == {Part.TRAIN}


def test_held_out_rows_and_too_many_copies_are_refused():
    project = EXAMPLES["digits"].project()
    with pytest.raises(InputError, match="Only training pictures"):
        copied(project, project.samples.rows(Part.TEST), 1, Damage(0.1), Part.TRAIN)
    with pytest.raises(InputError, match="Too many rows"):
        copied(project, project.samples.rows(Part.TRAIN), 1000, Damage(0.1), Part.TRAIN)


def test_no_picture_ends_up_in_both_training_and_test():
    project, originals = EXAMPLES["letters"].project(), np.arange(10)
    for part in (Part.TRAIN, Part.TEST, Part.TRAIN):  # there are only nine ways to shift by a pixel
        project = copied(project, originals, 4, Damage(shift=1), part)
    samples = project.samples
    train, test = ({*map(tuple, samples.inputs[samples.rows(part)])} for part in (Part.TRAIN, Part.TEST))
    assert len(test) > 5
    assert not train & test
    with pytest.raises(InputError, match="Every copy"):
        copied(project, originals, 1, Damage(), Part.TEST)


def test_copies_follow_the_seed_and_keep_the_other_columns():
    project = EXAMPLES["letters"].project()
    first, again, other = (copied(project, np.array([70]), 5, Damage(0.1, 0, seed), Part.TEST) for seed in (1, 1, 2))
    assert np.array_equal(first.samples.inputs, again.samples.inputs)
    assert not np.array_equal(first.samples.inputs, other.samples.inputs)
    fonts = first.dataset.column("font").values
    assert set(fonts[-5:]) == {fonts[70]}


def test_a_grid_must_fit_the_inputs():
    dataset = EXAMPLES["letters"].dataset()
    assert edits.set_shape(dataset, (5, 7)).image_shape == (5, 7)
    with pytest.raises(InputError, match="6 rows of 6"):
        edits.set_shape(dataset, (6, 6))
