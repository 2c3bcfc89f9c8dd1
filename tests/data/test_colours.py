import colorsys
from dataclasses import replace

import numpy as np

from workbench.data.colours import hsv_of, is_hsv, rgb_of
from workbench.data.dataset import Column, Dataset, Formula

CORNERS = np.indices((2, 2, 2)).reshape(3, -1).T * 255
COLOURS = np.vstack([CORNERS, np.random.default_rng(0).integers(0, 256, (40_000, 3))]).astype(np.uint8)


def test_it_agrees_with_the_standard_library():
    expected = np.array([colorsys.rgb_to_hsv(*colour) for colour in (COLOURS / 255).tolist()]) * (360, 1, 1)
    found = hsv_of(COLOURS)
    assert np.allclose((found[:, 0] - expected[:, 0] + 180) % 360, 180)
    assert np.allclose(found[:, 1:], expected[:, 1:])
    assert -60 <= found[:, 0].min() < found[:, 0].max() < 300


def test_reds_on_both_sides_of_zero_lie_together():
    assert hsv_of(np.array([[240, 0, 20], [240, 20, 0]], np.uint8))[:, 0].tolist() == [-5, 5]


def test_colours_come_back_in_any_shape():
    for rgb in (COLOURS, COLOURS.reshape(8, -1, 3)[:, ::2], COLOURS[9], COLOURS[:0]):
        assert np.array_equal(rgb_of(hsv_of(rgb)), rgb)


def test_hsv_data_is_known_by_its_inputs_names():
    hue, *others = (Column(name, "number", "input", np.zeros(2)) for name in ("Hue", "VALUE", "saturation"))
    derived = replace(hue, name="Hue²", formula=Formula("square", ("Hue",)))
    assert is_hsv(Dataset("", (hue, *others, derived)))
    assert not is_hsv(Dataset("", (replace(hue, role="ignored"), *others)))
    assert not is_hsv(Dataset("", (hue, *others, replace(hue, name="mass"))))
