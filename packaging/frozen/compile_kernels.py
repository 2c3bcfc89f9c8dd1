"""compile_kernels.py FOLDER [--all]: compile for this processor's level, or for every level.

The build runs this with the bundle's Python. Nothing compiled is run, so any processor can compile every level.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import processor

from workbench.learning import kernels


def compile_level(folder: Path, level: str) -> None:
    """A level is kept from the last build if no kernel's source has changed."""
    sources = [Path(processor.__file__), *sorted(Path(kernels.__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    if (stamp := folder / level / f"{digest[:16]}.source").exists():
        return
    shutil.rmtree(folder / level, ignore_errors=True)
    command = [sys.executable, "-c", "from workbench.learning import kernels; kernels.load()"]
    subprocess.run(command, env=os.environ | processor.numba_variables(level, str(folder)), check=True)
    stamp.touch()


if __name__ == "__main__":
    levels = processor.LEVELS if "--all" in sys.argv else (processor.level(),)
    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_level, [Path(sys.argv[1])] * len(levels), levels))
    print(*levels)
