"""The decorators that turn the kernels' Python into machine code."""

from collections.abc import Callable
from typing import Annotated, Any, cast, get_origin, get_type_hints

import numba

from workbench.learning.kernels import cache

# The kernels never allocate, so reference counting (_nrt) would be pure cost. "contract" allows fused
# multiply-adds but no reordering, so NaN is still noticed and a run is repeatable.
_OPTIONS = {"nogil": True, "fastmath": {"contract"}, "error_model": "numpy", "_nrt": False}
_INNER = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled[F: Callable[..., Any]](function: F) -> F:
    """A kernel that other kernels call."""
    return cast(F, numba.njit(**_INNER)(function))


def inlined[F: Callable[..., Any]](function: F) -> F:
    """A kernel that is small, or whose arguments would cost more to pass than its work."""
    return cast(F, numba.njit(**_INNER, forceinline=True)(function))


def entry_point[F: Callable[..., Any]](function: F) -> F:
    """A kernel that Python calls. It is compiled at once for its annotated types, and cached on disk."""
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        return cast(F, numba.njit([signature], **_OPTIONS, cache=True)(function))
    finally:
        numba.config.CACHE_DIR = usual


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return numba.typeof(hint.__metadata__[0]())
    if hint in (int, float, bool):
        return numba.typeof(hint())
    fields = get_type_hints(hint, include_extras=True).values()
    return numba.types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
