"""The inner loops, compiled by Numba.

Read `rules.py` beside the slides; `epochs.py` drives it. Importing Numba is slow, so the rest of the
program imports only `records` and `cache` from here, and reaches the loops through `load`.
"""

from types import ModuleType


def load() -> ModuleType:
    """The entry points. The first call compiles them, unless they are cached."""
    from workbench.learning.kernels import epochs

    return epochs
