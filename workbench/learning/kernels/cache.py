"""Where compiled kernels are kept between launches."""

import atexit
import functools
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from workbench.folders import writable_folder

_HERE = Path(__file__).parent
_SHIPPED = os.environ.get("NEURAL_WORKBENCH_KERNELS")
"""An installed program names the folder of kernels that came with it, compiled for this processor."""


@functools.cache
def folder() -> Path:
    """Named after every kernel file, because Numba itself only notices edits to the entry points' file."""
    if _SHIPPED:
        return Path(_SHIPPED)
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {_HERE}".encode())
    for source in sorted(_HERE.glob("*.py")):
        digest.update(source.read_bytes() + str(source.stat().st_mtime).encode())
    usual = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("neural-workbench", appauthor=False)
    if (root := writable_folder(Path(usual), "cache")) is None:  # then they last for this launch only
        root = Path(tempfile.mkdtemp(prefix="neural-workbench-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root / f"kernels-{digest.hexdigest()[:16]}"


def is_filled() -> bool:
    if _SHIPPED or os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return True
    return any(folder().glob("*/epochs.advance*.nbc"))


def start_filling() -> subprocess.Popen[bytes]:
    """Compile in another process, where it holds up no thread of this one."""
    code = f"import sys; sys.path[:] = {sys.path!r}; from workbench.learning import kernels; kernels.load()"
    return subprocess.Popen(
        [sys.executable, "-c", code],
        env=os.environ | {"NUMBA_CACHE_DIR": str(folder().parent)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # loading the kernels here will meet the same trouble, and report it
    )
