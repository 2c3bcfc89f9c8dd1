"""Finds the tables among a MATLAB file's variables: which are inputs and targets, and which way the samples run."""

import math
import re
from typing import NamedTuple

import numpy as np

MOST_MATRICES = 50
"""Only the largest are paired, as every pair is tried."""
FEW_ROWS = 20

_PART = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?(?!ue)|trn|tst|(?<=^[xypt])(tr|te|ts|cv)$|\d+$")
_INPUT = re.compile(r"[xp]|fea|meas|obs|.*(inputs?|features?|data|samples|patterns|images?)")
# The surest first: beside a `label`, a `y` is a coordinate.
_TARGETS = (
    re.compile(r"gnd|grp|.*(targets?|labels?|class(es)?|outputs?|species|groups?|response)"),
    re.compile(r"y"),
    re.compile(r"[td]"),
)


class Side(NamedTuple):
    """A variable, and the axis along which its samples run."""

    name: str
    axis: int = 0


class Choice(NamedTuple):
    inputs: tuple[Side, ...]
    target: Side | None
    turned: bool = False
    """Whether each sample is a square image that was flattened column by column."""

    @property
    def names(self) -> list[str]:
        return [side.name for side in (*self.inputs, self.target) if side]


def choices(variables: dict[str, np.ndarray]) -> list[Choice]:
    """The likeliest first."""
    largest = sorted(variables, key=lambda name: -variables[name].size)[:MOST_MATRICES]
    arrays = {name: values for name, values in variables.items() if name in largest and values.size > 1}
    vectors = {name: values for name, values in arrays.items() if is_vector(values)}
    found: list[Choice] = []
    for name in sorted(arrays.keys() - vectors.keys(), key=lambda name: (_target_rank(name), largest.index(name))):
        if not any(name in choice.names for choice in found):
            found += _paired(name, arrays) or _alone(name, arrays[name])
    taken = {name for choice in found for name in choice.names}
    found += _side_by_side({name: values for name, values in vectors.items() if name not in taken})

    def likelihood(choice: Choice) -> tuple[bool, bool, bool, int]:
        is_named = choice.target is not None and _target_rank(choice.target.name) > 0
        is_held_out = part_of(choice.names[0]).startswith(("te", "ts", "val", "cv"))
        size = sum(arrays[name].size for name in choice.names)
        return is_named, not is_held_out, any(_INPUT.fullmatch(_stem(name)) for name in choice.names), size

    return sorted(found, key=likelihood, reverse=True)


def is_vector(values: np.ndarray) -> bool:
    return max(values.shape) == values.size


def part_of(name: str) -> str:
    """What tells Xtrain from Xtest, or X1 from X2."""
    return "".join(found[0] for field in _fields(name) for found in _PART.finditer(field))


def image_side(values: np.ndarray, axis: int) -> int | None:
    """If a matrix has as many inputs as a square image has pixels."""
    width = values.size // values.shape[axis]
    return math.isqrt(width) if values.ndim == 2 and width >= 64 and math.isqrt(width) ** 2 == width else None


def _fields(name: str) -> list[str]:
    return name.lower().replace("_", "").split(".")


def _stem(name: str) -> str:
    return re.sub(r"^set(?=.$)", "", _PART.sub("", _fields(name)[-1]))


def _target_rank(name: str) -> int:
    """0 if the name is not that of a target."""
    return next((len(_TARGETS) - at for at, pattern in enumerate(_TARGETS) if pattern.fullmatch(_stem(name))), 0)


def _paired(name: str, arrays: dict[str, np.ndarray]) -> list[Choice]:
    """The matrix with its likeliest target, if it has one."""
    matrix = arrays[name]
    pairs = []
    for other, values in arrays.items():
        rank, same_part = _target_rank(other), part_of(other) == part_of(name)
        if other == name or values.ndim > 2 or (not same_part and part_of(other) and part_of(name)):
            continue
        for axis in (0, matrix.ndim - 1):
            for own_axis, count in enumerate(values.shape):
                if count == matrix.shape[axis] > 1 and (rank or _may_be_target(values, own_axis, matrix)):
                    merit = rank > 0, same_part, rank, count, min(axis, 1) == own_axis, not axis, _recurs(values)
                    pairs.append((merit, Choice((Side(name, axis),), Side(other, own_axis))))
    if pairs:
        best = max(pairs, key=lambda pair: pair[0])[1]
        return [best, best._replace(turned=True)] if image_side(matrix, best.inputs[0].axis) else [best]
    if _target_rank(name):  # several targets for a single input
        for other, values in arrays.items():
            if is_vector(values) and values.size == max(matrix.shape) and _INPUT.fullmatch(_stem(other)):
                return [Choice((_lengthwise(other, values),), _lengthwise(name, matrix))]
    return []


def _may_be_target(values: np.ndarray, axis: int, matrix: np.ndarray) -> bool:
    """Going by content alone. A vector along the matrix's shorter side is more often its means or its names."""
    if not is_vector(values):
        return bool(np.isin(values, (-1, 0, 1)).all() and ((values == 1).sum(axis=1 - axis) == 1).all())
    return _recurs(values) or (values.ndim == 2 and values.size == max(matrix.shape))


def _recurs(values: np.ndarray) -> bool:
    start = values.flat[:1000].tolist()
    return 1 < len(set(start)) <= len(start) / 2


def _alone(name: str, matrix: np.ndarray) -> list[Choice]:
    in_rows, in_columns = (Choice((Side(name, axis),), None) for axis in (0, matrix.ndim - 1))
    if matrix.ndim > 2:
        return [in_columns if matrix.shape[0] == matrix.shape[1] else in_rows]
    rows, columns = matrix.shape
    if rows >= columns:
        return [in_rows]
    return [in_columns, in_rows] if rows <= FEW_ROWS and columns > 2 * rows else [in_rows, in_columns]


def _side_by_side(vectors: dict[str, np.ndarray]) -> list[Choice]:
    """Vectors of one length are the columns of a table."""
    groups: dict[tuple[int, str], list[Side]] = {}
    for name, values in vectors.items():
        groups.setdefault((values.size, part_of(name).rstrip("0123456789")), []).append(_lengthwise(name, values))
    found = []
    for sides in groups.values():
        target = max(reversed(sides), key=lambda side: _target_rank(side.name))
        if len(sides) > 1 and _target_rank(target.name):
            found.append(Choice(tuple(side for side in sides if side != target), target))
        elif len(sides) > 1:
            found.append(Choice(tuple(sides), None))
    return found


def _lengthwise(name: str, values: np.ndarray) -> Side:
    return Side(name, int(np.argmax(values.shape)))
