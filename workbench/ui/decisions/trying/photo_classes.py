"""Classifying every pixel of a photo. Each distinct colour is decided once."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from workbench.data.dataset import Indices
from workbench.formats.predictions import responses
from workbench.formats.readers.grid import Progress
from workbench.learning.decisions import UNDECIDED, decide
from workbench.project.project import Project
from workbench.ui.decisions.trying.colour_inputs import ColourInputs
from workbench.ui.plots.map.undecided import HATCHING
from workbench.ui.plots.photo import Photo, read_photo
from workbench.ui.theme import Pixels, Theme

_LONGEST_SHOWN, _SKETCH_PIXELS = 1400, 60_000
_COLOURS_AT_ONCE, _PIXELS_AT_ONCE = 1 << 15, 1 << 18
_RGB = 0xFFFFFF
_HATCH_LINES = 40
_RISING, _FALLING = 1, 2
_HATCHES = {"hatch": _RISING, "back-hatch": _FALLING, "cross-hatch": _RISING | _FALLING}
_LOWEST = min(UNDECIDED)


class Census(NamedTuple):
    """Pixels, with their distinct colours and how many have each."""

    words: Pixels
    colours: Pixels
    counts: Indices

    @classmethod
    def of(cls, words: Pixels) -> Census:
        ordered = np.sort(words, axis=None)
        ends = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]), len(ordered) - 1)
        return cls(words, ordered[ends], np.diff(ends, prepend=-1))


@dataclass(frozen=True, eq=False)
class OpenPhoto:
    photo: Photo
    shown: QImage
    """Small enough to paint quickly."""
    whole: Census
    sketch: Census
    """Of evenly spaced pixels, few enough to follow training. For a small photo it is the whole."""

    def rgb_under(self, x: float, y: float, image: QImage) -> NDArray[np.uint8] | None:
        """For a place in an image of any size that stands for the photo."""
        rows, columns = self.photo.rgb.shape[:2]
        if not image.valid(math.floor(x), math.floor(y)):
            return None
        return self.photo.rgb[int(y * rows / image.height()), int(x * columns / image.width())]


def open_photo(path: Path, progress: Progress) -> OpenPhoto:
    photo = read_photo(path, longest=None)
    progress(0.5)
    words = photo.words
    whole, step = Census.of(words), math.ceil(math.sqrt(words.size / _SKETCH_PIXELS))
    progress(0.9)
    shown = _canvas(words)
    for rows in _strips(words):
        _paste(shown, words[rows], rows, words)
    return OpenPhoto(photo, shown, whole, whole if step == 1 else Census.of(words[::step, ::step].copy()))


@dataclass(frozen=True, eq=False)
class Classified:
    photo: OpenPhoto
    project: Project
    inputs: ColourInputs
    theme: Theme
    census: Census
    counts: dict[int, int]
    """Of pixels, by verdict."""
    image: QImage
    blended: QImage


def classify(photo: OpenPhoto, census: Census, project: Project, theme: Theme) -> Generator[float, None, Classified]:
    """In short steps, each yielding the share that is done."""
    inputs, palette = ColourInputs.of(project.dataset), _palette(theme, len(project.dataset.classes))
    assert inputs
    # For every possible colour, where its verdict begins in the palette. Only the pages that are used take memory.
    places, counts = np.empty(_RGB + 1, np.uint16), np.zeros(len(palette))
    for first in range(0, len(census.colours), _COLOURS_AT_ONCE):
        some = slice(first, first + _COLOURS_AT_ONCE)
        rgb = census.colours[some].view(np.uint8).reshape(-1, 4)[:, :3]
        found = []
        for response in responses(project, inputs.columns(rgb)):
            found.append(decide(response, project.settings) - _LOWEST)
            yield 0.7 * first / len(census.colours)
        verdicts = np.concatenate(found)
        places[census.colours[some] & _RGB] = verdicts * palette.shape[1]
        counts += np.bincount(verdicts, census.counts[some], len(counts))

    words = census.words
    image, (rising, falling) = _canvas(words), _hatch_lines(words)
    for rows in _strips(words):
        pixels = palette.take(places.take(words[rows] & _RGB) + (rising[rows] | falling[rows]))
        _paste(image, pixels, rows, words)
        yield 0.7 + 0.3 * rows.start / len(words)
    blended = photo.shown.copy()
    with QPainter(blended) as painter:
        painter.setOpacity(0.6)
        painter.drawImage(blended.rect(), image)
    by_verdict = {place + _LOWEST: int(count) for place, count in enumerate(counts)}
    return Classified(photo, project, inputs, theme, census, by_verdict, image, blended)


def _palette(theme: Theme, classes: int) -> Pixels:
    """A row for each verdict, and a column for each set of hatching lines that can cross a pixel. As `Photo.words`."""
    line, paper = theme.tint(theme.muted, [1, 0])
    hatched = [np.where(np.arange(4) & _HATCHES[HATCHING[verdict]], line, paper) for verdict in range(_LOWEST, 0)]
    colours = np.array([*hatched, *(theme.tint(theme.class_colour(index), np.ones(4)) for index in range(classes))])
    return np.asarray(0xFF00FF00 & colours | (colours & 0xFF) << 16 | colours >> 16 & 0xFF, np.uint32)


def _hatch_lines(words: Pixels) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Each row is the one before it moved along, so that neither takes any memory."""
    pitch = max(4, max(words.shape) // _HATCH_LINES)
    on_line = (np.arange(sum(words.shape) - 1) % pitch < max(1, pitch // 5)).astype(np.uint8)
    rising, falling = (sliding_window_view(on_line * lines, words.shape[1]) for lines in (_RISING, _FALLING))
    return rising, falling[::-1]


def _shrinking(words: Pixels) -> int:
    return math.ceil(max(words.shape) / _LONGEST_SHOWN)


def _canvas(words: Pixels) -> QImage:
    height, width = (math.ceil(side / _shrinking(words)) for side in words.shape)
    return QImage(width, height, QImage.Format.Format_RGBX8888)


def _strips(words: Pixels) -> Iterator[slice]:
    step = _shrinking(words) * (1 + _PIXELS_AT_ONCE // (_shrinking(words) * words.shape[1]))
    return (slice(first, first + step) for first in range(0, len(words), step))


def _paste(canvas: QImage, strip: Pixels, rows: slice, words: Pixels) -> None:
    """Each pixel of the canvas is the mean of those that it stands for."""
    (height, width), shrinking = strip.shape, _shrinking(words)
    full = QImage(strip.data, width, height, 4 * width, QImage.Format.Format_RGBX8888)
    small = full.scaled(canvas.width(), math.ceil(height / shrinking), mode=Qt.TransformationMode.SmoothTransformation)
    with QPainter(canvas) as painter:
        painter.drawImage(0, rows.start // shrinking, small)
