"""Projects to draw or type into. Each has the fewest rows that a network needs."""

import numpy as np

from workbench.data.dataset import Column, Dataset
from workbench.project.project import Project

_AS_DRAWN = {"split": (100, 0, 0), "scale": "none", "order": "shuffled"}


def _numbers(name: str, *values: float) -> Column:
    return Column(name, "number", "input", np.array(values, np.float64))


def _two_classes(name: str, first: float, second: float) -> Dataset:
    target = Column("class", "category", "target", np.arange(2, dtype=np.int32), ("A", "B"))
    return Dataset(name, (_numbers("x₁", first, second), _numbers("x₂", first, second), target), built_in=True)


def points() -> Project:
    return Project.suggested(_two_classes("My points", -0.5, 0.5), _AS_DRAWN | {"hidden": (8,), "rate": 0.2})


def table() -> Project:
    return Project.suggested(_two_classes("My table", 0, 1), {})


def by_hand() -> Project:
    """One sample with two targets, as textbooks work through."""
    targets = (Column(name, "number", "target", np.array([value])) for name, value in (("d₁", 0.0), ("d₂", 1.0)))
    dataset = Dataset("My calculation", (_numbers("x₁", 0), _numbers("x₂", 1), *targets), built_in=True)
    return Project.suggested(
        dataset, {"hidden": (2,), "activation": "logistic", "output_activation": "logistic", "rate": 0.5}
    )


def curve() -> Project:
    columns = (_numbers("x", -2, 2), Column("y", "number", "target", np.array([-1.0, 1.0])))
    return Project.suggested(Dataset("My curve", columns, built_in=True), _AS_DRAWN | {"hidden": (10,), "rate": 0.02})
