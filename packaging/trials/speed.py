"""The Linux installer's start-up on a wiped profile, and its training speed beside a pip install's."""

import json
import statistics
import time
import venv
from pathlib import Path

from installers import checks
from installers.product import CHECKOUT, NAME, RUN
from installers.shell import emptied, expect, run, say

_ROUNDS = 5
_MOST_SECONDS = {"seconds_to_window": 1.5, "seconds_to_first_epoch": 3.0}
_LEAST_SHARE = 0.8
_RUNS = (
    "xor --hidden 2 --epochs 300000",
    "digits --hidden 32 --batch 1 --epochs 200",
    "digits --hidden 256,128 --batch 32 --epochs 30",
)
_OLDER = {"without AVX-512": "X86_V4", "without AVX2": "X86_V3 X86_V4"}


def verify(folder: Path) -> None:
    expect(RUN.exists(), "Run build.py linux first.")
    run("sh", RUN, "--", folder / "frozen")
    frozen = folder / "frozen" / NAME
    say("Installing with pip")
    venv.create(folder / "pip", with_pip=True)
    run(folder / "pip/bin/python", "-m", "pip", "install", CHECKOUT)
    misses = _training(frozen, folder / "pip/bin" / NAME, folder / "cache") + _start_up(frozen, folder / "home")
    expect(not misses, f"These missed their targets: {', '.join(misses)}.")


def _start_up(program: Path, home: Path) -> list[str]:
    """From the start of the process."""
    times: dict[str, list[float]] = {name: [] for name in _MOST_SECONDS}
    for _ in range(_ROUNDS):
        wiped = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(emptied(home)))
        began = time.perf_counter()
        output = run(program, "self-test", "--json", "--seconds", "0.5", env=wiped | checks.CACHE_LOG)
        report = json.loads(checks.without_cache_log(output))
        for name, found in times.items():
            found.append(report["clock_at_start"] - began + report[name])
    for name, found in times.items():
        say(f"{name}: median {statistics.median(found):.2f}, from {min(found):.2f} to {max(found):.2f}")
    return [name for name, found in times.items() if statistics.median(found) > _MOST_SECONDS[name]]


def _training(frozen: Path, installed: Path, cache: Path) -> list[str]:
    """Compared round by round, as a machine's speed drifts. Older processors' kernels are timed with no target."""
    rivals = {
        "pip": (installed, {"NUMBA_CACHE_DIR": str(cache)}),
        "frozen": (frozen, {}),
        **{name: (frozen, {"NPY_DISABLE_CPU_FEATURES": features}) for name, features in _OLDER.items()},
    }
    misses = []
    for options in _RUNS:
        rounds = [{name: _seconds(*rival, options) for name, rival in rivals.items()} for _ in range(_ROUNDS)]
        shares = {name: statistics.median(times["pip"] / times[name] for times in rounds) for name in rivals}
        say(f"train {options}: " + ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))
        misses += [options] * (shares["frozen"] < _LEAST_SHARE)
    return misses


def _seconds(program: Path, env: dict[str, str], options: str) -> float:
    return json.loads(run(program, "train", *options.split(), "--json", env=env))["seconds"]
