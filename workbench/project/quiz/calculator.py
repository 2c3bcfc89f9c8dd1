"""Works a line's formula out with other numbers than the kernel's, such as a student's own."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from workbench.project.working.notation import Pieces, Symbol, Value

_SPELLINGS = {"·": "*", "−": "-", "²": "**2", "^": "**", "½": "0.5", "√": "sqrt", "≥": ">=", "≤": "<="}
_SPELLINGS |= {"10⁻⁸": "1e-8", "[": "(", "]": ")", ", else": " else"}
_SPELT = re.compile("|".join(map(re.escape, _SPELLINGS)))
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "exp": lambda power: math.exp(min(power, 709)),
    "ln": lambda value: math.log(value or 5e-324),  # so that 0·ln(0) is 0
    "sign": lambda value: (value > 0) - (value < 0),
    "sqrt": math.sqrt,
    "tanh": math.tanh,
    "max": max,
}
_OPERATORS: dict[type, Callable[[Any, Any], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.LtE: operator.le,
}


def work_out(terms: Pieces, instead: Mapping[Symbol, float]) -> float:
    """NaN if it has no value with these numbers."""
    values = [piece for piece in terms if isinstance(piece, Value)]
    numbers = {f"v{at}": float(instead.get(value.symbol, value.number)) for at, value in enumerate(values)}
    names = iter(numbers)
    text = "".join(next(names) if isinstance(piece, Value) else str(piece) for piece in terms)
    try:
        return _value_of(_parsed(text), numbers)
    except ArithmeticError, ValueError:
        return math.nan


@lru_cache(maxsize=256)
def _parsed(text: str) -> ast.expr:
    return ast.parse(_SPELT.sub(lambda found: _SPELLINGS[found[0]], text), mode="eval").body


def _value_of(node: ast.expr, numbers: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.Name(name):
            return numbers[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value_of(operand, numbers)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATORS[type(sign)](_value_of(left, numbers), _value_of(right, numbers))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value_of(argument, numbers) for argument in arguments))
        case ast.IfExp(condition, then, otherwise):
            return _value_of(then if _value_of(condition, numbers) else otherwise, numbers)
    raise NotImplementedError(ast.unparse(node))
