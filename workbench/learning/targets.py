"""What the output units should say."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.data.dataset import Dataset, Floats, Indices, Part
from workbench.data.samples import Samples
from workbench.learning.kernels.records import aligned_zeros, padded
from workbench.learning.settings import Settings


def target_range(activation: str) -> tuple[float, float]:
    return (0.0, 1.0) if activation in ("step", "logistic", "softmax") else (-1.0, 1.0)


def output_units(dataset: Dataset, settings: Settings) -> int:
    if dataset.task == "regression":
        return len(dataset.targets)
    shared = len(dataset.classes) == 2 and settings.share_unit and settings.output_activation != "softmax"
    return 1 if shared else len(dataset.classes)


@dataclass(frozen=True, eq=False)
class Targets:
    """Row i's desired outputs are `table[labels[i]]`: a table row for each class, or for each sample."""

    samples: Samples
    units: int
    low: float
    high: float

    @classmethod
    def of(cls, samples: Samples, settings: Settings) -> Targets:
        return cls(samples, output_units(samples.dataset, settings), *target_range(settings.output_activation))

    @property
    def classes(self) -> tuple[str, ...]:
        return self.samples.dataset.classes

    @property
    def names(self) -> tuple[str, ...]:
        """What each output unit stands for."""
        return self.classes[-self.units :] or tuple(column.name for column in self.samples.dataset.targets)

    @property
    def are_scaled(self) -> bool:
        """Whether the network sees regression targets in other units than their own."""
        return not self.classes and self.samples.scale != "none"

    @cached_property
    def labels(self) -> Indices:
        return self.samples.labels if self.classes else np.arange(self.samples.dataset.rows)

    @cached_property
    def table(self) -> Floats:
        """Padded, for the kernels."""
        if self.classes:
            wanted = np.where(np.eye(len(self.classes), dtype=bool)[:, -self.units :], self.high, self.low)
        else:
            centre, spread = self.scaling
            wanted = (self.samples.values - centre) / spread
        table = aligned_zeros(len(wanted), padded(self.units))
        table[:, : self.units] = wanted
        return table

    def desired(self, rows: Indices) -> Floats:
        return self.table[self.labels[rows], : self.units]

    def in_own_units(self, outputs: Floats) -> Floats:
        """Regression outputs, with the scaling undone."""
        centre, spread = self.scaling
        return centre + spread * outputs

    @property
    def value_range(self) -> tuple[float, float]:
        """Of the first regression target, over the training rows."""
        return self.samples.target_ranges[0]

    @cached_property
    def mse_of_mean(self) -> float:
        """The training MSE of always answering the mean: what learning nothing scores."""
        weights = np.bincount(self.labels[self.samples.rows(Part.TRAIN)], minlength=len(self.table))
        wanted, weights = self.table[weights > 0, : self.units], weights[weights > 0]
        return float(np.average((wanted - np.average(wanted, 0, weights)) ** 2, 0, weights).mean())

    @cached_property
    def scaling(self) -> tuple[Floats, Floats]:
        """(centre, spread) of each regression target: in its own units, an output is centre + spread·output."""
        if self.samples.scale == "none":
            return np.zeros(self.units), np.ones(self.units)
        lowest, highest = np.transpose(self.samples.target_ranges)
        spread = (highest - lowest) / (self.high - self.low)
        spread[spread == 0] = 1.0
        return lowest - self.low * spread, spread
