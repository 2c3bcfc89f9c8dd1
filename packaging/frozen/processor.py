"""Which set of compiled kernels suits this processor."""

import os
import sys

LEVELS = ("generic",) if sys.platform == "darwin" else ("x86-64-v2", "x86-64-v3", "x86-64-v4")
"""By LLVM's names. NumPy itself needs v2; v3 adds AVX2, and v4 adds AVX-512."""


def level() -> str:
    """NumPy asks the operating system too, and obeys NPY_DISABLE_CPU_FEATURES."""
    from numpy._core._multiarray_umath import __cpu_features__ as features

    return "x86-64-v4" if features.get("X86_V4") else "x86-64-v3" if features.get("X86_V3") else LEVELS[0]


def numba_variables(level: str, kernels: str) -> dict[str, str]:
    """Numba reads them when it is imported. `kernels` holds a folder for each level."""
    return {
        "NEURAL_WORKBENCH_KERNELS": os.path.join(kernels, level),  # noqa: PTH118
        "NUMBA_CACHE_LOCATOR_CLASSES": "shipped_cache.Locator",
        "NUMBA_CPU_NAME": level,
        # The level implies it, but the kernels choose the size of their tiles by this list.
        "NUMBA_CPU_FEATURES": "+avx512f" if level == "x86-64-v4" else "",
        "NUMBA_DISABLE_JIT": "0",
    }
