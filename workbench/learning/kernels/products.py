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


def _strip(width: int) -> Callable[[Matrix, Matrix, Matrix, int, int, int, float, bool], None]:
    """`multiply` for `width` columns from column j on."""

    @inlined
    def put(result: Pointer, j: int, products: Vector, scale: float, add: bool) -> None:
        store(result, j, load(result, j, width) + scale * products if add else products)

    @inlined
    def strip(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, j: int, scale: float, add: bool) -> None:
        whole = rows - rows % 4
        for i in range(0, whole, 4):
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
        for i in range(whole, rows):
            sum0 = filled(0.0, width)
            for k in range(depth):
                sum0 = sum0 + row(a, i)[k * a.across] * load(row(b, k), j, width)
            put(row(c, i), j, sum0, scale, add)

    return strip


_wide_strip, _middle_strip, _narrow_strip = _strip(4 * LANES), _strip(2 * LANES), _strip(LANES)


@compiled
def _multiply(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, columns: int, scale: float, add: bool) -> None:
    j = 0
    if _MANY_REGISTERS or rows < 4:
        while columns - j > 3 * LANES:
            _wide_strip(c, a, b, rows, depth, j, scale, add)
            j += 4 * LANES
        if columns - j > LANES:
            _middle_strip(c, a, b, rows, depth, j, scale, add)
            j += 2 * LANES
    while j < columns:
        _narrow_strip(c, a, b, rows, depth, j, scale, add)
        j += LANES


@inlined
def multiply(c: Matrix, a: Matrix, b: Matrix, rows: int, depth: int, columns: int, scale: float, add: bool) -> None:
    """C = A·B, or with `add`, C += scale·A·B. A is rows × depth; B is depth × columns, padded."""
    _multiply(c, a, b, rows, depth, columns, scale, bool(add))  # a literal True would compile another copy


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
