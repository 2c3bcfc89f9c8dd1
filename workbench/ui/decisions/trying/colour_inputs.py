"""Data whose inputs are a colour."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.data.colours import HSV_NAMES, hsv_of, rgb_of
from workbench.data.dataset import Column, Dataset, Floats
from workbench.ui.decisions.trying.given import Given, Values

_RGB_NAMES = ("red", "green", "blue")
_OTHER_UNITS = "Colours here have hue from −60° to 300°, and saturation and value from 0 to 1. This data does not."


class ColourInputs(NamedTuple):
    dataset: Dataset
    names: list[str]
    """Of hue, saturation and value, or of red, green and blue."""
    full: float | None
    """What the data calls full red: 1 or 255. HSV has none."""
    doubt: str = ""

    @classmethod
    def of(cls, dataset: Dataset) -> ColourInputs | None:
        found = {one.name.casefold(): one for one in dataset.given if one.kind == "number"}
        space = next((names for names in (HSV_NAMES, _RGB_NAMES) if found.keys() == {*names}), None)
        if space is None or len(dataset.given) != 3:
            return None
        names, tops = [found[name].name for name in space], [np.fmax.reduce(found[name].values) for name in space]
        if space == _RGB_NAMES:
            return cls(dataset, names, 255.0 if max(tops) > 1.5 else 1.0)
        return cls(dataset, names, None, _OTHER_UNITS * bool(tops[0] > 301 or max(tops[1:]) > 1.5))

    def numbers(self, rgb: NDArray[np.uint8]) -> Floats:
        return hsv_of(rgb) if self.full is None else rgb.astype(np.float64) * (self.full / 255)

    def columns(self, rgb: NDArray[np.uint8]) -> list[Column]:
        """The given columns for some colours."""
        by_name = dict(zip(self.names, self.numbers(rgb).T, strict=True))
        return [replace(one, values=by_name[one.name]) for one in self.dataset.given]

    def values(self, rgb: NDArray[np.uint8]) -> Values:
        return dict(zip(self.names, self.numbers(rgb).tolist(), strict=True))

    def values_of_hsv(self, hsv: Floats) -> Values:
        numbers = hsv if self.full is None else self.numbers(rgb_of(hsv))
        return dict(zip(self.names, numbers.round(3).tolist(), strict=True))

    def hsv(self, given: Given) -> Floats:
        """The nearest real colour. What is missing is taken as 0."""
        numbers = np.nan_to_num(given.numbers(self.names))
        if self.full is None:
            return np.clip(numbers, (-60, 0, 0), (300, 1, 1))
        return hsv_of(np.rint(np.clip(numbers / self.full, 0, 1) * 255).astype(np.uint8))
