"""Where compiled kernels are kept between launches."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


def folder() -> Path:
    """Named after every kernel file, because Numba itself only notices edits to the entry point's."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {Path(__file__).parent}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("neural-workbench", appauthor=False)
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"
