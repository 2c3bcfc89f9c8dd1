"""python -m tests.benchmarks [PART ...] [--data FOLDER]: times the product, beside its peers."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

PARTS = (
    "engine",
    "defaults",
    "window",
    "presenting",
    "designer",
    "importing",
    "preview",
    "editor",
    "credit",
    "decisions",
    "trying",
    "course",
    "experiments",
    "search",
    "lessons",
    "exporting",
    "features",
)
LONG_PARTS = ("limits", "fuzzing", "endurance")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "parts",
    nargs="*",
    metavar="PART",
    help=f"{', '.join(PARTS)}; all of those if none is named. Only when named: {', '.join(LONG_PARTS)}",
)
parser.add_argument(
    "--data",
    type=Path,
    default=Path(__file__).parents[3] / "shared" / "data",
    help="a folder with the UCI files letter-recognition.data, optdigits.tra and optdigits.tes",
)
options = parser.parse_args()
if unknown := set(options.parts) - {*PARTS, *LONG_PARTS}:
    parser.error(f"there is no part called {unknown.pop()}")
# These would hold the peers' BLAS to an older processor's instructions.
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)
print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
for part in options.parts or PARTS:
    import_module(f"tests.benchmarks.{part}").main(options.data)
