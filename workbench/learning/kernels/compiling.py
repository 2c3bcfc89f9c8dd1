"""The decorators that turn the kernels' Python into machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from workbench.learning.kernels import cache

F = TypeVar("F", bound=Callable[..., Any])

# The kernels never allocate, so reference counting (_nrt) would be pure cost. "contract" allows fused
# multiply-adds but no reordering, so NaN is still noticed and a run is repeatable.
_OPTIONS = {"nogil": True, "fastmath": {"contract"}, "error_model": "numpy", "_nrt": False}
_INNER = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """A kernel that other kernels call."""
    return cast(F, numba.njit(**_INNER)(function))


def inlined(function: F) -> F:
    """A kernel that is small, or whose arguments would cost more to pass than its work."""
    return cast(F, numba.njit(**_INNER, forceinline=True)(function))


def entry_point(function: F) -> F:
    """A kernel that Python calls. It is cached on disk, with all that it calls."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        return cast(F, numba.njit(**_OPTIONS, cache=True)(function))
    except RuntimeError:  # nowhere to write
        return cast(F, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual
