"""Rows as pictures, and what can be done to pictures. The last two axes of an array are rows and columns of pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.data.dataset import Dataset, Floats, Indices

Shape = tuple[int, int]
"""Rows and columns of pixels."""
Point = tuple[float, float]
"""Down and across, in pixels from the top left corner."""

_PIXELS_LOOKED_AT = 150_000


class Ink(NamedTuple):
    """The values that a data set's pixels take."""

    paper: float = 0.0
    full: float = 1.0
    on_off: bool = True
    whole: bool = True

    @classmethod
    def of(cls, pictures: Floats) -> Ink:
        values = pictures[~np.isnan(pictures)]
        if len(values) == 0:
            return cls()
        low, high = float(values.min()), float(values.max())
        on_off, whole = bool(np.all((values == low) | (values == high))), bool(np.all(values == np.rint(values)))
        if low == high:  # nothing is drawn yet, or everything is
            low, high = (low, 1.0) if low <= 0 else (0.0, high)
        return cls(low, high, on_off, whole)

    def strengths(self, pictures: ArrayLike) -> Floats:
        """From 0 for paper, or a missing pixel, to 1 for full ink."""
        return np.fmin(np.fmax(np.subtract(pictures, self.paper) / (self.full - self.paper), 0), 1)

    def values(self, strengths: ArrayLike) -> Floats:
        """The nearest that the data could hold."""
        if self.on_off:
            return np.where(np.greater(strengths, 0.5), self.full, self.paper)
        values = self.paper + np.clip(np.asarray(strengths), 0, 1) * (self.full - self.paper)
        return np.rint(values) + 0.0 if self.whole else values


@dataclass(frozen=True, eq=False)
class Pictures:
    """A data set's rows, in its own units."""

    dataset: Dataset
    shape: Shape

    def of(self, rows: Indices | slice) -> Floats:
        return np.array([column.values[rows] for column in self.dataset.inputs]).T.reshape(-1, *self.shape)

    def one(self, row: int) -> Floats:
        return self.of(slice(row, row + 1))[0]

    @cached_property
    def ink(self) -> Ink:
        """Going by rows spread through the data, so that it takes no time however many there are."""
        step = max(1, self.dataset.rows * len(self.dataset.inputs) // _PIXELS_LOOKED_AT)
        return Ink.of(self.of(slice(None, None, step)))

    @cached_property
    def blank_rows(self) -> Indices:
        rows, inputs = np.arange(self.dataset.rows), self.dataset.inputs
        for pixel in np.random.default_rng(0).permutation(len(inputs)):  # margins would rule out no row
            rows = rows[~(inputs[pixel].values[rows] > self.ink.paper)]
            if len(rows) == 0:
                break
        return rows


def possible_shapes(dataset: Dataset) -> list[Shape]:
    if any(column.kind != "number" or column.formula for column in dataset.inputs):
        return []
    count = len(dataset.inputs)
    return [(rows, count // rows) for rows in range(2, count // 2 + 1) if count % rows == 0]


def flip_count(share: float, pixels: int) -> int:
    """Any share above 0 flips at least one."""
    return max(round(share * pixels), int(share > 0))


def flipped(pictures: Floats, ink: Ink, share: float, random: np.random.Generator) -> Floats:
    """Ink and paper change places in exactly `flip_count` pixels of each picture."""
    pixels = pictures.shape[-2] * pictures.shape[-1]
    chosen = np.tile(np.arange(pixels) < flip_count(share, pixels), (pictures.size // pixels, 1))
    chosen = random.permuted(chosen, axis=1).reshape(pictures.shape)
    return np.where(chosen, ink.values(1 - ink.strengths(pictures)), pictures)


def with_noise(pictures: Floats, ink: Ink, spread: float, random: np.random.Generator) -> Floats:
    """Gaussian noise, whose standard deviation is `spread` times the range from paper to ink."""
    return ink.values(ink.strengths(pictures) + random.normal(0, spread, pictures.shape)) if spread else pictures


def shifted(pictures: Floats, ink: Ink, down: int, right: int) -> Floats:
    """What passes an edge is lost, and paper comes in at the other."""
    rows, columns = pictures.shape[-2:]
    from_rows, from_columns = np.ogrid[-down : rows - down, -right : columns - right]
    inside = (from_rows >= 0) & (from_rows < rows) & (from_columns >= 0) & (from_columns < columns)
    return np.where(inside, np.roll(pictures, (down, right), (-2, -1)), ink.paper)


def shifted_at_random(pictures: Floats, ink: Ink, most: int, random: np.random.Generator) -> Floats:
    """Each of a stack by its own amount, of up to `most` pixels in each direction."""
    moves, moved = random.integers(-most, most + 1, (len(pictures), 2)), np.empty(pictures.shape)
    for move in np.unique(moves, axis=0):
        alike = np.all(moves == move, axis=1)
        moved[alike] = shifted(pictures[alike], ink, *move)
    return moved


def stroked(picture: Floats, ink: Ink, start: Point, end: Point, *, erase: bool) -> Floats:
    """With a straight piece of a stroke. Pixels that it leaves alone keep their exact values."""
    cover = (_pen if ink.on_off else _soft_brush)(picture.shape, np.array(start), np.array(end))
    before = ink.strengths(picture)
    after = np.minimum(before, 1 - cover) if erase else np.maximum(before, cover)
    return np.where(after == before, picture, ink.values(after))


def _pen(shape: tuple[int, ...], start: Floats, end: Floats) -> Floats:
    """One pixel wide, each touching the last."""
    first, last = np.floor(start), np.floor(end)
    cells = np.rint(np.linspace(first, last, int(np.abs(last - first).max()) + 1)).astype(int)
    cover = np.zeros(shape)
    cover[tuple(cells[np.all((cells >= 0) & (cells < shape), axis=1)].T)] = 1
    return cover


def _soft_brush(shape: tuple[int, ...], start: Floats, end: Floats) -> Floats:
    """A tenth of the picture wide, but no thinner than a pixel and a half, and fading over one pixel."""
    offsets, along = np.moveaxis(np.indices(shape), 0, -1) + 0.5 - start, end - start
    nearest = np.clip(offsets @ along / max(float(along @ along), 1e-12), 0, 1)
    distances = np.linalg.norm(offsets - nearest[..., None] * along, axis=-1)
    return np.clip(max(0.75, min(shape) / 20) + 0.5 - distances, 0, 1)
