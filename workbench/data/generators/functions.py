"""Functions to fit."""

from collections.abc import Callable

import numpy as np

from workbench.data.dataset import Dataset, Floats
from workbench.data.generators.columns import regression

CURVES: dict[str, Callable[[Floats], Floats]] = {
    "straight line": lambda x: 0.4 * x + 0.5,
    "parabola": lambda x: x**2 / 8,
    "absolute value": lambda x: np.abs(x) / 2,
    "step": lambda x: np.where(x < 0, -1.0, 1.0),
    "sine": np.sin,
    "sinc": lambda x: 2 * np.sinc(x / 1.5),
    "sawtooth": lambda x: (x + 4) * 0.75 % 2 - 1,
}


def curve(name: str, shape: str, rows: int, noise: float, seed: int) -> Dataset:
    return _sampled(name, CURVES[shape], rows, noise, seed)


def wave(name: str, rows: int, noise: float, seed: int) -> Dataset:
    return _sampled(name, lambda x: np.sin(1.5 * x) + 0.25 * x, rows, noise, seed)


def bump(name: str, rows: int, width: float, noise: float, seed: int) -> Dataset:
    """A Gaussian hill of height 1, over two inputs."""
    random = np.random.default_rng(seed)
    points = random.uniform(-1, 1, (rows, 2))
    return regression(name, points, random.normal(np.exp(-np.sum(points**2, axis=1) / (2 * width**2)), noise))


def _sampled(name: str, function: Callable[[Floats], Floats], rows: int, noise: float, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    x = np.sort(random.uniform(-4, 4, rows))
    return regression(name, x[:, None], random.normal(function(x), noise))
