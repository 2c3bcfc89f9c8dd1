"""The two matrix products that all learning comes down to, in tiles that stay in registers."""

from collections.abc import Callable
from typing import NamedTuple

from llvmlite import binding
from numba import config

from workbench.learning.kernels.compiling import compiled, inlined
from workbench.learning.kernels.records import LANES
from workbench.learning.kernels.vectors import Pointer, Vector, filled, load, pointer, store, total

_FEATURES = binding.get_host_cpu_features().flatten() if config.CPU_FEATURES is None else config.CPU_FEATURES
# Four rows of more than one vector only fit in AVX-512's registers.
_MANY_REGISTERS = "+avx512f" in _FEATURES


class Matrix(NamedTuple):
    """Element (i, j) is `start[i * down + j * across]`. Only a product's left factor may be transposed."""

    start: Pointer
    down: int
    across: int


@inlined
def row(matrix: Matrix, index: int) -> Pointer:
    return pointer(matrix.start, index * matrix.down)


@inlined
def transposed(matrix: Matrix) -> Matrix:
    return Matrix(matrix.start, matrix.across, matrix.down)


_Strip = Callable[[Matrix, Matrix, Matrix, int, int, int, int, float, bool], None]


def _strips(width: int) -> tuple[_Strip, _Strip]:
    """`multiply` for rows `first` to `end`, and `width` columns from j on: row by row, and in tiles of four rows."""

    @inlined
    def put(result: Pointer, j: int, products: Vector, scale: float, add: bool) -> None:
        store(result, j, load(result, j, width) + scale * products if add else products)

    @inlined
    def singly(
        c: Matrix, a: Matrix, b: Matrix, first: int, end: int, depth: int, j: int, scale: float, add: bool
    ) -> None:
        for i in range(first, end):
            sum0 = filled(0.0, width)
            for k in range(depth):
                sum0 = sum0 + row(a, i)[k * a.across] * load(row(b, k), j, width)
            put(row(c, i), j, sum0, scale, add)

    @inlined
    def tiled(
        c: Matrix, a: Matrix, b: Matrix, first: int, end: int, depth: int, j: int, scale: float, add: bool
    ) -> None:
        whole = end - (end - first) % 4
        for i in range(first, whole, 4):
            sum0 = sum1 = sum2 = sum3 = filled(0.0, width)
            for k in range(depth):
                left, right = pointer(row(a, i), k * a.across), load(row(b, k), j, width)
                sum0 = sum0 + left[0] * right
                sum1 = sum1 + left[a.down] * right
                sum2 = sum2 + left[2 * a.down] * right
                sum3 = sum3 + left[3 * a.down] * right
            put(row(c, i), j, sum0, scale, add)
            put(row(c, i + 1), j, sum1, scale, add)
            put(row(c, i + 2), j, sum2, scale, add)
            put(row(c, i + 3), j, sum3, scale, add)
        singly(c, a, b, whole, end, depth, j, scale, add)

    return singly, tiled


_narrow_rows, _narrow_strip = _strips(LANES)
_middle_strip, _wide_strip = _strips(2 * LANES)[1], _strips(4 * LANES)[1]


@compiled
def _multiply(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, columns: int, scale: float, add: bool) -> None:
    j = 0
    if _MANY_REGISTERS or rows < 4:
        while columns - j > 3 * LANES:
            _wide_strip(c, a, b, 0, rows, depth, j, scale, add)
            j += 4 * LANES
        if columns - j > LANES:
            _middle_strip(c, a, b, 0, rows, depth, j, scale, add)
            j += 2 * LANES
    while j < columns:
        _narrow_strip(c, a, b, 0, rows, depth, j, scale, add)
        j += LANES


@inlined
def multiply(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, columns: int, scale: float, add: bool) -> None:
    """C = A·B, or with `add`, C += scale·A·B. A is rows × depth; B is depth × columns, padded."""
    # bool, because a literal True would compile another copy.
    if columns <= LANES and rows * depth <= 16:  # less work than a call
        _narrow_rows(c, a, b, 0, rows, depth, 0, scale, bool(add))
    else:
        _multiply(c, a, b, rows, depth, columns, scale, bool(add))


@compiled
def add_dot_products(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, columns: int) -> None:
    """C += A·Bᵀ. A is rows × depth; B is columns × depth, padded both ways."""
    for j in range(0, columns, 4):
        for i in range(rows):
            sum0 = sum1 = sum2 = sum3 = filled(0.0)
            for k in range(0, depth, LANES):
                left = load(row(a, i), k)
                sum0 = sum0 + left * load(row(b, j), k)
                sum1 = sum1 + left * load(row(b, j + 1), k)
                sum2 = sum2 + left * load(row(b, j + 2), k)
                sum3 = sum3 + left * load(row(b, j + 3), k)
            result = row(c, i)
            result[j] += total(sum0)
            result[j + 1] += total(sum1)
            result[j + 2] += total(sum2)
            result[j + 3] += total(sum3)
