"""The real window while it trains flat out, beside the same training on the command line. Needs a display."""

import json
import subprocess
import time
from statistics import median

import psutil

from tests.benchmarks.commands import COMMAND, real_file, run_json

ROUNDS, SECONDS, LONG_SECONDS = 5, 4, 90


def compare(source):
    first = run_json("train", source)
    epochs = round(SECONDS * first["epochs"] / first["seconds"])
    windows, shares = [], []
    for _ in range(ROUNDS):
        plain = run_json("train", source, "--epochs", epochs)
        windows.append(run_json("self-test", "--data", source, "--seconds", SECONDS))
        shares.append(windows[-1]["samples_per_second"] * plain["seconds"] / (epochs * plain["train"]["rows"]))

    def middle(key):
        return median(report[key] for report in windows)

    print(
        f"{getattr(source, 'name', source):24} window {middle('seconds_to_window'):.2f} s, "
        f"first epoch {middle('seconds_to_first_epoch'):.2f} s, {middle('frames_per_second'):.1f} frames/s, "
        f"worst stall {max(report['longest_stall_ms'] for report in windows):.0f} ms, "
        f"{median(shares):.0%} of the command line's speed",
        flush=True,
    )


def memory(source):
    arguments = ["self-test", "--json", "--data", str(source), "--seconds", str(LONG_SECONDS)]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as window:
        sizes = []
        for _ in range(LONG_SECONDS // 15):
            time.sleep(15)
            sizes.append(psutil.Process(window.pid).memory_info().rss / 1e6)
        assert json.load(window.stdout)["ok"]
    print(f"{getattr(source, 'name', source):24} MB resident, every 15 s:", *(f"{size:.0f}" for size in sizes))


def main(data):
    print(f"\nThe window, flat out: median of {ROUNDS} launches")
    letters = real_file(data, "letter-recognition.data")
    for source in filter(None, ["xor", "three-arms", "digits", letters]):
        compare(source)
    for source in filter(None, ["xor", letters]):
        memory(source)
