"""What every frozen program must pass, however it is started."""

import json
import shutil
from pathlib import Path
from typing import Any, Protocol

from installers.product import PACKAGING
from installers.shell import Word, expect, say

CACHE_LOG = {"NUMBA_DEBUG_CACHE": "1"}


class Program(Protocol):
    def __call__(self, *words: Word, env: dict[str, str]) -> str: ...


def exercise(program: Program, folder: Path) -> None:
    """Every importer, exporter and command. It leaves `project.nnwb` in `folder`."""
    shutil.copytree(PACKAGING / "samples", folder / "samples")
    print(without_cache_log(program("--exercise", folder, env=CACHE_LOG)), flush=True)


def self_test(program: Program, screenshots: Path) -> None:
    output = program("self-test", "--json", "--screenshots", screenshots, env=CACHE_LOG)
    report: dict[str, Any] = json.loads(without_cache_log(output))
    expect(report["ok"], f"The self-test failed: {report['problems']}")
    say(
        f"The self-test passed, with no kernel compiled: window in {report['seconds_to_window']:.2f} s, "
        f"first epoch in {report['seconds_to_first_epoch']:.2f} s"
    )


def without_cache_log(output: str) -> str:
    """Fails unless every kernel was loaded ready-made, by Numba's own log."""
    lines = output.splitlines()
    expected = sum(
        source.read_text("utf-8").count("\n@entry_point")
        for source in (PACKAGING.parent / "workbench/learning/kernels").glob("*.py")
    )
    loaded = sum(line.startswith("[cache] data loaded") for line in lines)
    expect(loaded == expected, f"Only {loaded} of the {expected} kernels came ready-made:\n{output}")
    return "\n".join(line for line in lines if not line.startswith("[cache]"))
