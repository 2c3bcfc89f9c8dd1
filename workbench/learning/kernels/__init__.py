"""The inner loops, compiled by Numba.

Read `rules.py` beside the slides; `epochs.py` drives it. `records.py` is the one module here that
imports quickly, so the rest is reached through `load`.
"""

from types import ModuleType


def load() -> ModuleType:
    """The entry points. The first call imports Numba, and compiles them unless they are cached."""
    from workbench.learning.kernels import epochs

    return epochs
