"""How the answers suffer as the inputs are damaged."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from workbench.data.dataset import MISSING_CODE, Column, Floats, Indices, Part
from workbench.data.pictures import Ink, Pictures, flip_count, flipped
from workbench.data.plane import at_most
from workbench.data.samples import Samples
from workbench.learning.rivals import Rival, marks

Kind = Literal["flips", "noise", "swaps"]
"""Flipped pixels, Gaussian noise on the numbers, or categories swapped for others."""

_LEVELS = 11
_MOST_ROWS, _MOST_CELLS = 2000, 200_000


def picture_ink(samples: Samples) -> Ink | None:
    """If the inputs are the pixels of a picture, and nothing else."""
    shape, dataset = samples.image_shape, samples.dataset
    return Pictures(dataset, shape).ink if shape and dataset.given == dataset.inputs else None


def kinds_for(samples: Samples) -> list[Kind]:
    """The most fitting comes first."""
    if ink := picture_ink(samples):
        return ["flips", "noise"] if ink.on_off else ["noise", "flips"]
    numeric = {column.kind == "number" for column in samples.dataset.given}
    return ["noise", "swaps"] if len(numeric) == 2 else ["noise"] if True in numeric else ["swaps"]


@dataclass(frozen=True)
class NoiseTest:
    """Equal tests do the same damage, so whatever takes one is judged on the same inputs."""

    samples: Samples
    part: Part
    kind: Kind
    repeats: int
    seed: int = 0

    @cached_property
    def rows(self) -> Indices:
        """All of the part, or a fixed sample of many."""
        most = max(200, min(_MOST_ROWS, _MOST_CELLS // self.samples.inputs.shape[1]))
        return at_most(most, self.samples.rows(self.part))

    @cached_property
    def levels(self) -> Floats:
        """Shares, or standard deviations. Only whole pixels can be flipped."""
        levels = np.linspace(0, 2 if self.kind == "noise" else 0.5, _LEVELS)
        pixels = len(self.samples.dataset.given)
        return np.unique([flip_count(one, pixels) for one in levels]) / pixels if self.kind == "flips" else levels

    def cost(self, rival: Rival) -> float:
        """Roughly, in multiplications."""
        damaging = self.samples.inputs.shape[1] * (300 + 300_000 / max(1, len(self.rows)))
        return len(self.rows) * len(self.levels) * self.repeats * (rival.cost + damaging)

    def damaged(self, level: float, repeat: int) -> list[Column]:
        """The rows' given columns, in the data's own units. A repeat has the same luck at every level."""
        random = np.random.default_rng([self.seed, repeat])
        columns = [replace(column, values=column.values[self.rows]) for column in self.samples.dataset.given]
        return self._damage(columns, level, random) if level else columns

    @property
    def _damage(self) -> Callable[[list[Column], float, np.random.Generator], list[Column]]:
        return {"flips": self._flipped, "noise": self._noisy, "swaps": _swapped}[self.kind]

    def _flipped(self, columns: list[Column], share: float, random: np.random.Generator) -> list[Column]:
        pictures = np.array([column.values for column in columns]).T[:, None]
        pixels = flipped(pictures, self._ink, share, random)[:, 0].T
        return [replace(column, values=values) for column, values in zip(columns, pixels, strict=True)]

    def _noisy(self, columns: list[Column], level: float, random: np.random.Generator) -> list[Column]:
        return [
            replace(column, values=column.values + random.normal(0, level * spread, len(self.rows)))
            if spread
            else column
            for column, spread in zip(columns, self._spreads, strict=True)
        ]

    @cached_property
    def _ink(self) -> Ink:
        return picture_ink(self.samples) or Ink()

    @cached_property
    def _spreads(self) -> list[float]:
        """Each given number's standard deviation over the training rows."""
        train = self.samples.rows(Part.TRAIN)
        known = (
            column.values[train[~column.missing[train]]] if column.kind == "number" else np.zeros(0)
            for column in self.samples.dataset.given
        )
        return [float(values.std()) if len(values) else 0.0 for values in known]


def _swapped(columns: list[Column], share: float, random: np.random.Generator) -> list[Column]:
    def swapped(column: Column) -> Column:
        codes, choices = column.values, len(column.categories)
        chosen = (random.random(len(codes)) < share) & (codes != MISSING_CODE)
        return replace(
            column, values=np.where(chosen, (codes + random.integers(1, choices, len(codes))) % choices, codes)
        )

    return [swapped(column) if len(column.categories) > 1 else column for column in columns]


@dataclass(frozen=True, eq=False)
class NoiseCurve:
    """A row for each level, and a column for each repeat."""

    test: NoiseTest
    scores: Floats
    """Accuracy, or for regression RMSE."""
    undecided: Floats


def noise_curve(test: NoiseTest, rival: Rival) -> Generator[float, None, NoiseCurve]:
    """In short steps, each yielding the share that is done."""
    scores, undecided = np.empty((2, len(test.levels), test.repeats))
    for index, level in enumerate(test.levels):
        for repeat in range(test.repeats if level else 1):
            inputs, answers = test.samples.encode_new(test.damaged(level, repeat)), []
            for block in rival.answers(inputs):
                answers.append(block)
                yield (index + repeat / test.repeats) / len(test.levels)
            # Undamaged rows are answered once, for all the repeats.
            scores[index, repeat:], undecided[index, repeat:] = marks(test.samples, test.rows, np.concatenate(answers))
    return NoiseCurve(test, scores, undecided)
