"""Each limit, through the real command: just past it, and at it. Needs 3 GB of disk and 8 GB of memory."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.commands import COMMAND
from workbench import limits

BRIEFLY = ["--epochs", 1, "--hidden", "none"]


def table(folder, rows, inputs, classes=2, cell="{}"):
    """Generated. Its lines repeat, so that a large one is soon written."""
    digits = np.random.default_rng(0).integers(10, size=(min(rows, 2002), inputs))
    lines = [",".join(map(cell.format, line)) + f",c{at % classes}\n" for at, line in enumerate(digits.tolist())]
    with (path := folder / "table.csv").open("w") as file:
        file.write(",".join(f"x{at}" for at in range(inputs)) + ",class\n")
        file.writelines(lines[at % len(lines)] for at in range(rows))
    return path


def of_bytes(folder, most):
    """49 inputs of 20 digits and a class make a line of 1,081 bytes."""
    return table(folder, (most - 200) // 1081, 49, cell="0.{}234567890123456789")


CASES = {
    "bytes": lambda folder, past: ["train", of_bytes(folder, limits.FILE_BYTES.most + 2000 * past), *BRIEFLY],
    "rows": lambda folder, past: ["train", table(folder, limits.ROWS.most + past, 8), *BRIEFLY],
    "inputs": lambda folder, past: ["train", table(folder, 200, limits.INPUTS.most + past), *BRIEFLY],
    "cells": lambda folder, past: ["train", table(folder, 100_000 + 1000 * past, 999), *BRIEFLY],
    "classes": lambda folder, past: ["train", table(folder, 6006, 8, limits.CLASSES.most + past), *BRIEFLY],
    "hidden layers": lambda _, past: ["train", "iris", "--epochs", 1, "--hidden", ",".join("4" * (12 + past))],
    "units": lambda _, past: ["train", "iris", "--epochs", 1, "--hidden", limits.UNITS.most + past],
    # 9,999,403 weights, and 2,052 more for each further unit.
    "weights": lambda _, past: ["train", "iris", "--epochs", 1, "--hidden", f"2048,2048,2048,{778 + past}"],
    "runs": lambda _, past: ["search", "xor", "--epochs", 1, "--restarts", limits.RUNS.most + past],
}


def run(arguments):
    began = time.perf_counter()
    command = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with command:
        said = command.stderr.read().decode().strip()
        _, status, usage = os.wait4(command.pid, 0)
    figures = f"{time.perf_counter() - began:.1f} s, {usage.ru_maxrss / 1000:.0f} MB"
    return f"status {os.waitstatus_to_exitcode(status)}, {figures}", said


def main(_):
    print("\nLimits")
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            (at, complaint), (past, refusal) = (run(case(Path(folder), past)) for past in (0, 1))
        print(f"{name:14} at it: {at} {complaint}; past it: {past}. {refusal}", flush=True)
