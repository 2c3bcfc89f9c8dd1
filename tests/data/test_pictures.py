import numpy as np
import pytest
from scipy import ndimage

from workbench.data.dataset import Column, Dataset
from workbench.data.pictures import Ink, Pictures, flipped, shifted, shifted_at_random, stroked, with_noise

BIPOLAR, GREY = Ink(-1, 1), Ink(0, 255, on_off=False)


@pytest.mark.parametrize(
    ("values", "ink"),
    [
        ([-1, 1, np.nan], BIPOLAR),
        ([0.1, 0.9], Ink(0.1, 0.9, whole=False)),
        ([0, 7, 255], GREY),
        ([0, 0], Ink(0, 1)),
        ([-1, -1], BIPOLAR),
        ([16, 16], Ink(0, 16)),
        ([np.nan], Ink(0, 1)),
    ],
)
def test_the_ink_is_the_datas_own(values, ink):
    assert Ink.of(np.array(values, float)) == ink


def test_rows_are_read_row_by_row_and_blank_ones_are_found():
    table = np.array([[0, 1, 2, 3, 4, 5], [0, 0, np.nan, 0, 0, 0], [0, 0, 0, 0, 0, 1]])
    pictures = Pictures(Dataset("", tuple(Column(str(n), "number", "input", table[:, n]) for n in range(6))), (2, 3))
    assert pictures.one(0).tolist() == [[0, 1, 2], [3, 4, 5]]
    assert pictures.blank_rows.tolist() == [1]


@pytest.mark.parametrize(("share", "flips"), [(0, 0), (0.001, 1), (0.1, 6), (1, 63)])
def test_exactly_the_share_is_flipped_and_differently_in_each_picture(share, flips):
    before = np.random.default_rng(0).choice([-1.0, 1.0], (300, 9, 7))
    after = flipped(before, BIPOLAR, share, np.random.default_rng(1))
    assert set((after == -before).sum(axis=(1, 2))) == {flips}
    assert set(after.ravel()) == {-1, 1}
    assert np.abs((after != before).mean(axis=0) - flips / 63).max() < 0.08


def test_noise_has_its_spread_and_stays_within_the_datas_values():
    random = np.random.default_rng(0)
    assert with_noise(np.full((50, 8, 8), 128.0), GREY, 0.1, random).std() == pytest.approx(25.5, rel=0.05)
    assert set(with_noise(np.full((50, 8, 8), 128.0), GREY, 2, random).ravel()) <= set(range(256))


def test_shifts_agree_with_scipy():
    random = np.random.default_rng(0)
    picture = random.random((5, 7))
    for move in random.integers(-8, 9, (40, 2)):
        assert np.array_equal(shifted(picture, BIPOLAR, *move), ndimage.shift(picture, move, order=0, cval=-1))
    dots = np.zeros((200, 7, 7))
    dots[:, 3, 3] = 1
    assert np.array_equal(
        np.argwhere(shifted_at_random(dots, Ink(), 1, random).any(axis=0)), np.argwhere(np.ones((3, 3))) + 2
    )


@pytest.mark.parametrize("ink", [BIPOLAR, GREY])
def test_a_stroke_has_no_gaps_and_can_be_erased(ink):
    random, blank = np.random.default_rng(0), np.full((28, 20), float(ink.paper))
    for start, end in random.random((40, 2, 2)) * blank.shape:
        drawn = stroked(blank, ink, start, end, erase=False)
        inked = ink.strengths(drawn) > 0.5
        assert ndimage.label(inked, np.ones((3, 3)))[1] == 1
        assert inked[tuple(start.astype(int))]
        assert inked[tuple(end.astype(int))]
        assert ink.strengths(stroked(drawn, ink, start, end, erase=True)).max() < 0.51


def test_a_stroke_leaves_other_pixels_exactly_as_they_were():
    picture = np.zeros((8, 8))
    picture[7, :3] = np.nan, 300, 0.25
    drawn = stroked(picture, GREY, (0.5, -4), (0.5, 20), erase=False)
    assert set(drawn[0]) == {255}
    assert np.array_equal(drawn[2:], picture[2:], equal_nan=True)
