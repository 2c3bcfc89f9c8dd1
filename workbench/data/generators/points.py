"""Classes of points in the plane."""

from collections.abc import Mapping

import numpy as np

from workbench.data.dataset import Dataset, Floats
from workbench.data.generators.columns import classification

Placed = Mapping[tuple[int, int], float]
"""The entries of `cloud_places` that the user has set, by (class, column)."""


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def arms(name: str, per_class: int, classes: int, noise: float, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    along = np.linspace(0.18, 1, per_class)
    curves = [_polar(along, 3.4 * along + 2 * np.pi * arm / classes) for arm in range(classes)]
    return classification(name, [random.normal(curve, noise * (0.6 + along[:, None])) for curve in curves])


def cloud_places(classes: int, noise: float, placed: Placed) -> Floats:
    """A row [x₁, x₂, spread] for each class: evenly round a circle, except where `placed` says otherwise."""
    places = np.column_stack([_polar(1.0, 2 * np.pi * (np.arange(classes) + 0.5) / classes), np.full(classes, noise)])
    for (cloud, column), value in placed.items():
        if cloud < classes:
            places[cloud, column] = value
    return places


def clouds(name: str, per_class: int, classes: int, noise: float, placed: Placed, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    places = cloud_places(classes, noise, placed)
    return classification(name, [random.normal(centre, spread, (per_class, 2)) for *centre, spread in places])


def line(name: str, rows: int, margin: float, noise: float, seed: int) -> Dataset:
    """Uniform in a square, either side of a random line. None is within `margin` of it until noise moves them."""
    random = np.random.default_rng(seed)
    normal, offset = _polar(1.0, random.uniform(0, 2 * np.pi, 1))[0], random.uniform(-0.4, 0.4)
    while True:  # a few points may all fall on one side
        points = np.zeros((0, 2))
        while len(points) < rows:
            drawn = random.uniform(-1, 1, (rows, 2))
            points = np.vstack([points, drawn[np.abs(drawn @ normal - offset) > margin]])[:rows]
        above = points @ normal > offset
        if 0 < above.sum() < rows:
            return classification(name, [random.normal(points[side], noise) for side in (~above, above)])


def circles(name: str, per_class: int, classes: int, noise: float, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    around = np.linspace(0, 2 * np.pi, per_class, endpoint=False)
    rings = [_polar(ring / classes, around) for ring in range(1, classes + 1)]
    return classification(name, [random.normal(ring, noise) for ring in rings])


def moons(name: str, per_class: int, noise: float, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    moon = _polar(1.0, np.linspace(0, np.pi, per_class)) - (0.5, 0.25)
    return classification(name, [random.normal(side * moon, noise) for side in (1, -1)])


def checkerboard(name: str, per_class: int, classes: int, squares: int, noise: float, seed: int) -> Dataset:
    """The classes take turns along each row and column of the board."""
    random = np.random.default_rng(seed)
    corners = np.indices((squares, squares)).reshape(2, -1).T
    owners = (corners[:, 0] + corners[:, 1] * (2 if classes > 3 else 1)) % classes
    groups = []
    for owner in range(classes):
        cells = np.resize(random.permutation(corners[owners == owner]), (per_class, 2))
        groups.append(random.normal(2 * (cells + random.random(cells.shape)) / squares - 1, noise))
    return classification(name, groups)


def two_spirals(name: str, turns: int, density: int, noise: float, seed: int) -> Dataset:
    """Lang and Witbrock's benchmark is three turns at density 1, with no noise: 97 points a spiral."""
    random = np.random.default_rng(seed)
    step, last = np.arange(32 * turns * density + 1) / density, 32 * turns + 8
    spiral = _polar(6.5 * (last - step) / last, step * np.pi / 16)[:, ::-1]
    return classification(name, [random.normal(side * spiral, noise) for side in (1, -1)])


def lengths(name: str, per_class: int, longest: float, noise: float, seed: int) -> Dataset:
    """x₂ tells the class. x₁ tells nothing, and makes a few samples far longer than the many short ones."""
    random = np.random.default_rng(seed)
    reach = longest ** (np.linspace(0, 1, per_class) ** 3) * np.resize([1, -1], per_class)
    sides = [np.column_stack([side * reach, np.full(per_class, side)]) for side in (-1, 1)]
    return classification(name, [random.normal(points, noise) for points in sides])
