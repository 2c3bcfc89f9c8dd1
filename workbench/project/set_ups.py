"""The set-ups that depend on a generator's values. What they leave out is suggested, as for any data."""

import math
from typing import Any

from workbench.project.example import SetUp

WHOLE: SetUp = {"split": (100, 0, 0)}
_MANY_ROWS = 5000
"""Past this, what is suggested for large data is far quicker than a set-up that was paced for the eye."""


def gate(which: str, inputs: int, levels: str) -> SetUp:
    if which in ("XOR", "XNOR"):
        return {}
    unit = {"rule": "perceptron", "output_activation": "step" if levels.startswith("0") else "sign"}
    return unit if inputs <= 4 else {**unit, "epochs": 1000}


def symmetry(inputs: int, **_: Any) -> SetUp:
    return {"hidden": (inputs + 2,), **_uniform(1), "rate": 0.3, "epochs": 1000}


def encoder(size: int) -> SetUp:
    bits = math.ceil(math.log2(size))
    return {"hidden": (bits,), "activation": "logistic", "share_unit": False, "rate": 1, "epochs": 3000}


def arms(per_class: int, classes: int, **_: Any) -> SetUp:
    return _if_few(per_class * classes, hidden=(2 * classes, classes + 1), rate=0.025, epochs=200, seed=2)


def clouds(per_class: int, classes: int, **_: Any) -> SetUp:
    return {"hidden": (), **_if_few(per_class * classes, epochs=200)}


def circles(per_class: int, classes: int, **_: Any) -> SetUp:
    return _if_few(per_class * classes, hidden=(5,), epochs=300) if classes == 2 else {}


def moons(per_class: int, **_: Any) -> SetUp:
    return _if_few(2 * per_class, hidden=(6,), epochs=300)


def checkerboard(per_class: int, classes: int, squares: int, **_: Any) -> SetUp:
    network = {"hidden": (4 * squares, 3 * squares), **_uniform(2)}
    return _if_few(per_class * classes, **network, rate=0.1, decay="inverse", epochs=600, patience=None)


def lengths(longest: float, **_: Any) -> SetUp:
    """η‖x‖ is about 1 for the longest sample: Widrow-Hoff bears up to 2, but Adaline needs η‖x‖² below 2."""
    rate = float(f"{1 / longest:.1g}")
    return {"rule": "widrow-hoff", "scale": "none", "rate": rate, "epochs": max(30, round(0.3 / rate))}


def wave(rows: int, **_: Any) -> SetUp:
    return _if_few(rows, rate=0.04, patience=None)


def curve(shape: str, rows: int, **_: Any) -> SetUp:
    if shape == "sawtooth":  # its several jumps need units that start steep
        return _if_few(rows, hidden=(20,), **_uniform(5), rate=0.02, decay="inverse", decay_rate=0.001, patience=None)
    return wave(rows)


def bump(rows: int, **_: Any) -> SetUp:
    return _if_few(rows, hidden=(8,), rate=0.02, epochs=400, patience=None)


def fruit(per_class: int, **_: Any) -> SetUp:
    return _if_few(3 * per_class, hidden=(6,), epochs=300, patience=None)


def _uniform(reach: float) -> SetUp:
    return {"start": "uniform", "start_range": (-reach, reach)}


def _if_few(rows: int, **set_up: Any) -> SetUp:
    return set_up if rows <= _MANY_ROWS else {}
