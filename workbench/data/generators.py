"""Generated data sets. Each is the same for the same arguments."""

from collections.abc import Callable, Sequence
from itertools import product
from string import ascii_uppercase

import numpy as np

from workbench.data.dataset import Column, Dataset, Floats

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def _inputs(points: Floats) -> list[Column]:
    return [Column(f"x{subscript(i)}", "number", "input", values) for i, values in enumerate(points.T.copy(), 1)]


def _classes(name: str, groups: Sequence[Floats]) -> Dataset:
    labels = np.repeat(np.arange(len(groups), dtype=np.int32), [len(group) for group in groups])
    target = Column("class", "category", "target", labels, tuple(ascii_uppercase[: len(groups)]))
    return Dataset(name, (*_inputs(np.vstack(groups)), target), notes=("Generated data.",))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def gate(name: str, function: Callable[..., object], inputs: int = 2) -> Dataset:
    rows = list(product((0, 1), repeat=inputs))
    answers = np.array([bool(function(*row)) for row in rows], np.int32)
    target = Column("d", "category", "target", answers, ("0", "1"))
    return Dataset(name, (*_inputs(np.array(rows, np.float64)), target))


def arms(name: str, per_class: int = 100, classes: int = 3, noise: float = 0.055, seed: int = 0) -> Dataset:
    random = np.random.default_rng(seed)
    along = np.linspace(0.18, 1, per_class)
    curves = [_polar(along, 3.4 * along + 2 * np.pi * arm / classes) for arm in range(classes)]
    return _classes(name, [random.normal(curve, noise * (0.6 + along[:, None])) for curve in curves])


def clouds(name: str, per_class: int = 60, classes: int = 4, noise: float = 0.16, seed: int = 0) -> Dataset:
    random = np.random.default_rng(seed)
    centres = _polar(1.0, 2 * np.pi * (np.arange(classes) + 0.5) / classes)
    return _classes(name, [random.normal(centre, noise, (per_class, 2)) for centre in centres])


def circles(name: str, per_class: int = 120, classes: int = 2, noise: float = 0.08, seed: int = 0) -> Dataset:
    random = np.random.default_rng(seed)
    around = np.linspace(0, 2 * np.pi, per_class, endpoint=False)
    return _classes(name, [random.normal(_polar(ring / classes, around), noise) for ring in range(1, classes + 1)])


def moons(name: str, per_class: int = 120, noise: float = 0.12, seed: int = 0) -> Dataset:
    random = np.random.default_rng(seed)
    moon = _polar(1.0, np.linspace(0, np.pi, per_class)) - (0.5, 0.25)
    return _classes(name, [random.normal(side * moon, noise) for side in (1, -1)])


def two_spirals(name: str) -> Dataset:
    """Lang and Witbrock's benchmark: 97 points a spiral, in three turns."""
    step = np.arange(97)
    spiral = _polar(6.5 * (104 - step) / 104, step * np.pi / 16)[:, ::-1]
    return _classes(name, [spiral, -spiral])


def wave(name: str, rows: int = 120, noise: float = 0.1, seed: int = 0) -> Dataset:
    random = np.random.default_rng(seed)
    x = np.sort(random.uniform(-4, 4, rows))
    target = Column("y", "number", "target", random.normal(np.sin(1.5 * x) + 0.25 * x, noise))
    return Dataset(name, (*_inputs(x[:, None]), target), notes=("Generated data.",))
