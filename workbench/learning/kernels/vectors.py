"""Short runs of numbers that the processor handles in one instruction.

As plain Python, a vector is a small NumPy array and a pointer is a view; each function's body says what
it means. Compiled, they are an LLVM vector and an address, by the recipe above the function.
Vectors also take + − × ÷, comparisons and `abs`, with each other or with a number.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from workbench.data.dataset import Floats
from workbench.learning.kernels.records import LANES

Vector = Any
Pointer = Floats


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int, element: Any = None) -> None:
        self.width = width
        self.llvm = ir.VectorType(element or ir.DoubleType(), width)
        super().__init__(name=f"Vector{self.llvm}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


_POINTER = types.CPointer(types.float64)


def _recipe[F: Callable[..., Any]](
    typer: Callable[..., Any], build: Callable[..., Any], *matches: Any
) -> Callable[[F], F]:
    """`typer` gives the result's type; `build(builder, result type, *LLVM values)` gives the result."""

    def register(function: F) -> F:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def prepared(value: Any, given: Any) -> Any:
                if isinstance(given, types.Array):
                    return context.make_array(given)(context, builder, value).data
                return value

            result = build(builder, signature.return_type, *map(prepared, values, signature.args, strict=True))
            return context.get_dummy_value() if signature.return_type == types.none else result

        type_callable(function)(lambda _context: typer)
        for match in matches or [(types.VarArg(types.Any),)]:
            lower_builtin(function, *match)(lower)
        return function

    return register


def _first_vector(*given: Any) -> Any:
    return next((one for one in given if isinstance(one, _VectorType)), None)


def _spread(builder: Any, value: Any, width: int) -> Any:
    """A number in every lane; a vector as it is."""
    if isinstance(value.type, ir.VectorType):
        return value
    empty = ir.VectorType(ir.DoubleType(), width)(ir.Undefined)
    first = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), width)(None))


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, signature, f"{name}.v{values[-1].type.count}f64")
    return builder.call(function, values, fastmath=["reassoc"] if "reduce" in name else [])


def _place(builder: Any, start: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(start, [index]), vector.as_pointer())


def _operator(symbol: Any, instruction: str, *test: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        vector = _first_vector(left, right)
        if vector is None or not {left, right} <= {vector, types.float64}:
            return None
        return _VectorType(vector.width, ir.IntType(1)) if test else vector

    def build(builder: Any, result: Any, *values: Any) -> Any:
        return getattr(builder, instruction)(*test, *(_spread(builder, one, result.width) for one in values))

    pairs = [(_VectorType, _VectorType), (_VectorType, types.Float), (types.Float, _VectorType)]
    _recipe(typer, build, *pairs)(symbol)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _operator(getattr(operator, _name), _instruction)
    _operator(getattr(operator, "i" + _name), _instruction)
for _name, _test in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _operator(getattr(operator, _name), "fcmp_ordered", _test)
_recipe(lambda x: _first_vector(x), lambda b, to, x: _call(b, "llvm.fabs", to.llvm, x), (_VectorType,))(abs)


@_recipe(lambda array, index: _POINTER, lambda b, to, start, index: b.gep(start, [index]))
def pointer(array: Floats, index: int) -> Pointer:
    """The numbers of a contiguous array, or behind another pointer, from `index` on."""
    return array.reshape(-1)[index:]


def _of_width(width: Any) -> Any:
    if width is None:
        return _VectorType(LANES)
    return _VectorType(width.literal_value) if isinstance(width, types.IntegerLiteral) else None


@_recipe(
    lambda start, index, width=None: _of_width(width),
    lambda b, to, start, index, *_: b.load(_place(b, start, index, to.llvm), align=8),
)
def load(start: Pointer, index: int, width: int = LANES) -> Vector:
    return start[index : index + width].copy()


@_recipe(
    lambda start, index, vector: types.none,
    lambda b, to, start, index, vector: b.store(vector, _place(b, start, index, vector.type), align=8),
)
def store(start: Pointer, index: int, vector: Vector) -> None:
    start[index : index + len(vector)] = vector


@_recipe(lambda number, width=None: _of_width(width), lambda b, to, number, *_: _spread(b, number, to.width))
def filled(number: float, width: int = LANES) -> Vector:
    return np.full(width, number)


@_recipe(
    lambda test, yes, no: _VectorType(test.width),
    lambda b, to, test, yes, no: b.select(test, _spread(b, yes, to.width), _spread(b, no, to.width)),
)
def where(test: Vector, yes: Vector, no: Vector) -> Vector:
    return np.where(test, yes, no)


@_recipe(lambda x: x, lambda b, to, x: _call(b, "llvm.sqrt", to.llvm, x))
def sqrt(x: Vector) -> Vector:
    return np.sqrt(x)


@_recipe(
    lambda x: types.float64,
    lambda b, to, x: _call(b, "llvm.vector.reduce.fadd", ir.DoubleType(), ir.DoubleType()(-0.0), x),
)
def total(x: Vector) -> float:
    return float(x.sum())


def _build_power(builder: Any, result: Any, n: Any) -> Any:
    # Adding 2⁵² leaves the biased exponent in the low bits; the shift moves it into place.
    bits = ir.VectorType(ir.IntType(64), result.width)
    biased = builder.fadd(n, _spread(builder, ir.DoubleType()(2.0**52 + 1023), result.width))
    return builder.bitcast(builder.shl(builder.bitcast(biased, bits), bits([52] * result.width)), result.llvm)


@_recipe(lambda n: n, _build_power)
def power_of_two(n: Vector) -> Vector:
    """2ⁿ, for whole n from −1022 to 1023."""
    return np.exp2(n)
