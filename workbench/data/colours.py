"""Colours as hue, saturation and value.

Hue is in degrees from −60 to 300, so that its wrap-round falls in magenta and the reds on both sides of 0 lie
together. Saturation and value run from 0 to 1. A grey has hue 0.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.data.dataset import Dataset, Floats

HSV_NAMES = ("hue", "saturation", "value")
_BLOCK = 1 << 15
"""Pixels at a time: so few stay in the processor's cache, and a photo needs no large temporary arrays."""


def hsv_of(rgb: NDArray[np.uint8]) -> Floats:
    """The last axis holds red, green and blue, from 0 to 255."""
    pixels = rgb.reshape(-1, 3)
    hsv = np.empty(pixels.shape)
    for start in range(0, len(pixels), _BLOCK):
        block = slice(start, start + _BLOCK)
        red, green, blue = pixels[block].T.astype(np.int16, order="C")
        top = np.maximum(np.maximum(red, green), blue)
        chroma = top - np.minimum(np.minimum(red, green), blue)
        sixths = np.where(
            top == red, green - blue, np.where(top == green, 2 * chroma + blue - red, 4 * chroma + red - green)
        )
        hsv[block, 0] = 60.0 * sixths / np.maximum(chroma, 1)
        hsv[block, 1] = chroma / np.maximum(top, 1)
        hsv[block, 2] = top / 255
    return hsv.reshape(rgb.shape)


def rgb_of(hsv: ArrayLike) -> NDArray[np.uint8]:
    """Any hue will do. Saturation and value are clipped to 0…1."""
    hue, saturation, value = np.split(np.asarray(hsv, np.float64), 3, axis=-1)
    place = (hue / 60 + (5, 3, 1)) % 6
    absent = np.clip(np.minimum(place, 4 - place), 0, 1)
    return np.rint(255 * np.clip(value, 0, 1) * (1 - np.clip(saturation, 0, 1) * absent)).astype(np.uint8)


def is_hsv(dataset: Dataset) -> bool:
    """Whether the inputs, derived ones apart, are hue, saturation and value, in any order."""
    names = [column.name.casefold() for column in dataset.inputs if column.formula is None]
    return sorted(names) == sorted(HSV_NAMES)
