"""The built-in data sets, each with the set-up that shows it best."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from workbench.data import generators
from workbench.data.dataset import Column, Dataset
from workbench.project.project import Project
from workbench.resources import RESOURCES


@dataclass(frozen=True)
class Example:
    title: str
    group: str
    make: Callable[[str], Dataset]
    set_up: Mapping[str, Any] = field(default_factory=dict)

    def dataset(self) -> Dataset:
        return replace(self.make(self.title), built_in=True)

    def project(self) -> Project:
        return Project.suggested(self.dataset(), self.set_up)

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The user's options, with as much of the set-up as still goes with them."""
        set_up = dict(self.set_up)
        # A set-up's parts were chosen for each other, so another way of learning voids all but the split.
        voiding = {"rule", "activation", "output_activation", "loss", "batch", "batch_gradient", "momentum"}
        if "rule" in set_up:
            voiding = {"rule", "hidden", "activation", "output_activation", "loss"}
        if given.keys() & voiding:
            set_up = {name: value for name, value in set_up.items() if name == "split"}
        if "epochs" in given:
            set_up.pop("stop_mse", None)
        return set_up | dict(given)


def _bundled(file: str, credit: str, name: str) -> Dataset:
    header, *rows = np.loadtxt(RESOURCES / "datasets" / file, str, delimiter=",", encoding="utf-8")
    *numbers, labels = np.transpose(rows)
    classes, codes = np.unique(labels, return_inverse=True)
    inputs = [
        Column(str(title), "number", "input", cells.astype(float))
        for title, cells in zip(header, numbers, strict=False)
    ]
    target = Column(str(header[-1]), "category", "target", codes.astype(np.int32), tuple(map(str, classes)))
    return Dataset(name, (*inputs, target), notes=(f"Data by {credit}, as published with scikit-learn.",))


def _gate(title: str, function: Callable[..., object], inputs: int = 2, **set_up: Any) -> Example:
    return Example(title, "Logic gates", partial(generators.gate, function=function, inputs=inputs), set_up)


def _real(title: str, file: str, credit: str) -> Example:
    return Example(title, "Real data", partial(_bundled, file, credit))


def _generated(title: str, make: Callable[[str], Dataset], **set_up: Any) -> Example:
    return Example(title, "Generated", make, set_up)


_THRESHOLD_UNIT: dict[str, Any] = {"rule": "perceptron", "output_activation": "step"}
EXAMPLES = {
    "and": _gate("AND", operator.and_, **_THRESHOLD_UNIT),
    "or": _gate("OR", operator.or_, **_THRESHOLD_UNIT),
    "not": _gate("NOT", operator.not_, inputs=1, **_THRESHOLD_UNIT, seed=1),
    "nand": _gate("NAND", lambda a, b: not (a and b), **_THRESHOLD_UNIT),
    "nor": _gate("NOR", lambda a, b: not (a or b), **_THRESHOLD_UNIT),
    "xor": _gate("XOR", operator.xor),
    "three-arms": _generated("Three arms", generators.arms, hidden=(6, 4), rate=0.025, epochs=200, seed=2),
    "clouds": _generated("Clouds", generators.clouds, hidden=(), epochs=200),
    "circles": _generated("Circles", generators.circles, hidden=(5,), epochs=300),
    "moons": _generated("Moons", generators.moons, hidden=(6,), epochs=300),
    "two-spirals": _generated(
        "Two spirals",
        generators.two_spirals,
        split=(100, 0, 0),
        hidden=(20, 16, 12),
        start="uniform",
        start_range=(-1.2, 1.2),
        rate=0.05,
        l2=5e-6,
        decay="inverse",
        decay_rate=0.0005,
        epochs=15_000,
        stop_mse=0.001,  # less than one wrong row would cost
    ),
    "wave": _generated("Wave (regression)", generators.wave, rate=0.04, patience=None),
    "iris": _real("Iris", "iris.csv", "R. A. Fisher"),
    "wine": _real("Wine", "wine.csv", "M. Forina and others"),
    "digits": _real("Digits 8×8", "digits.csv", "E. Alpaydin and C. Kaynak"),
}
OPENING_EXAMPLE = "three-arms"
