"""Has Numba read the kernels that came with the program, wherever it is installed."""

import sys
from collections.abc import Callable

from numba.core import caching

from workbench.learning.kernels import cache


class Locator:
    """Numba's own locators want a folder that they can write to, and a source file that has not moved."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._line = function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Callable[..., object], _file: str) -> Locator:
        return cls(function)

    def get_cache_path(self) -> str:
        return str(cache.folder())

    def ensure_cache_path(self) -> None:
        cache.folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return str(self._line)


if getattr(sys, "frozen", False):
    # If a kernel has been deleted, it is compiled in memory. The program's folder is never written to.
    caching.Cache.save_overload = lambda *_: None
