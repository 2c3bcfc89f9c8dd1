"""Importing CSV files of generated numbers, beside pandas.read_csv."""

import gc
import multiprocessing
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from workbench.formats.readers.known import read_grid
from workbench.formats.reading import read_dataset
from workbench.formats.tables.layout import Expected
from workbench.formats.tables.table import read_table

ROWS, COLUMNS, ROUNDS = 100_000, 20, 5
IMAGES, PIXELS = 70_000, 784


def ways_of_saving():
    """A name, the table, and the options with which pandas writes and reads it."""
    import pandas as pd

    random = np.random.default_rng(1)
    exact = pd.DataFrame(random.normal(0, 10, (ROWS, COLUMNS - 1))).add_prefix("x")
    classes = random.integers(0, 3, ROWS)
    short = exact.round(3).assign(label=classes)
    gaps = exact.round(3).mask(random.random(exact.shape) < 0.01).assign(label=classes)
    named = short.assign(label=np.array(["apple", "orange", "banana"])[classes])
    german = {"sep": ";", "decimal": ","}
    yield "short numbers", short, {}, {}
    yield "whole numbers", (short * 10).astype(int), {}, {}
    yield "17 digits", exact.assign(label=classes), {}, {}
    yield "decimal commas", short, german, german
    yield "1% empty cells", gaps, {}, {}
    yield "1% NA", gaps, {"na_rep": "NA"}, {}
    yield "1% ?", gaps, {"na_rep": "?"}, {"na_values": "?"}
    yield "named classes", named, {}, {}
    yield "Windows line ends", named, {"lineterminator": "\r\n"}, {}
    yield "text quoted", named, {"quoting": 2}, {}
    yield "every cell quoted", named, {"quoting": 1}, {}
    yield "spaces", named, {"sep": " "}, {"sep": r"\s+"}
    yield "a column of identifiers", named.assign(x0=[f"P{row:06}" for row in range(ROWS)]), {}, {}
    yield "only categories", named.assign(**{name: random.permutation(named.label) for name in exact}), {}, {}


def seconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def beside_pandas(path):
    """The best of several rounds, taking turns. The workbench's time includes its guesses of kinds and roles."""
    import pandas as pd

    print(f"\n{ROWS:,} × {COLUMNS} CSV: seconds\n{'':24} workbench    pandas")
    for name, table, writing, reading in ways_of_saving():
        table.to_csv(path, index=False, **writing)
        rounds = [(seconds(read_dataset, path), seconds(pd.read_csv, path, **reading)) for _ in range(ROUNDS)]
        ours, theirs = np.min(rounds, axis=0)
        print(f"{name:24} {ours:9.3f} {theirs:9.3f} {ours / theirs:6.1f}×", flush=True)


def write_images(path):
    random = np.random.default_rng(1)
    with path.open("w") as file:
        print("label", *(f"pixel{index}" for index in range(PIXELS)), sep=",", file=file)
        for _ in range(IMAGES // 1000):
            pixels = random.integers(0, 256, (1000, PIXELS)) * (random.random((1000, PIXELS)) < 0.2)
            np.savetxt(file, np.column_stack([random.integers(0, 10, 1000), pixels]), "%d", ",")


def watch_reading(path):
    """Reads on one thread, while another that wakes every millisecond sees how long it has to wait."""
    import psutil

    gc.disable()  # as in the window, which collects on its own thread
    reports, wakes, sizes = [], [], []

    def read():
        reports.append(time.perf_counter())
        with read_grid(path) as grid:
            table = read_table(grid, Expected(), progress=lambda _: reports.append(time.perf_counter()))
        table.dataset(path.name)
        reports.append(time.perf_counter())

    process, reader = psutil.Process(), threading.Thread(target=read)
    before = process.memory_info().rss
    reader.start()
    while reader.is_alive():
        time.sleep(0.001)
        wakes.append(time.perf_counter())
        if len(wakes) % 10 == 1:
            sizes.append(process.memory_info().rss)
    peak = (max(sizes) - before) / (IMAGES * (PIXELS + 1) * 8)
    return (
        f"{reports[-1] - reports[0]:.1f} s, peaking at {peak:.2f}× the array; at most "
        f"{np.diff(reports).max() * 1000:.0f} ms between reports of progress; "
        f"another thread waited at most {np.diff(wakes).max() * 1000:.0f} ms"
    )


def run():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "generated.csv"
        beside_pandas(path)
        write_images(path)
        # A new process has no freed memory to reuse.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            print(f"\n{IMAGES:,} × {PIXELS + 1} CSV: {pool.submit(watch_reading, path).result()}")


def main(_data):
    run()
