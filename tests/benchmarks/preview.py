"""A large CSV from the preview to the opened project: time, memory and the window's longest stall. For Linux.

python -m tests.benchmarks.preview
"""

import re
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from workbench.ui import app
from workbench.ui.importing.preview import Preview

ROWS, PIXELS = 70_000, 784


def write_images(path):
    """Generated, and shaped like MNIST: a label, then pixels of which four in five are 0."""
    luck = np.random.default_rng(0)
    with path.open("w") as file:
        print("label", *(f"pixel{index}" for index in range(PIXELS)), sep=",", file=file)
        for _ in range(ROWS // 500):
            pixels = luck.integers(1, 256, (500, PIXELS)) * (luck.random((500, PIXELS)) < 0.2)
            np.savetxt(file, np.column_stack([luck.integers(0, 10, 500), pixels]), "%d", ",")


def megabytes(name):
    return int(re.search(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def now():
    """By the clock, and by the work of the window's own thread, which a busy machine does not lengthen."""
    return time.perf_counter(), time.thread_time()


def measure(title, act, is_over):
    ticks, loop = [now()], QEventLoop()
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: (ticks.append(now()), len(ticks) > 3 and is_over() and loop.quit()))
    timer.start()
    act()
    loop.exec()
    timer.stop()
    stall, work = 1000 * np.diff(ticks, axis=0).max(axis=0)
    print(
        f"{title:<16}{ticks[-1][0] - ticks[0][0]:6.2f} s, longest stall {stall:4.0f} ms (own work {work:3.0f} ms), "
        f"peak so far {megabytes('VmHWM'):5.0f} MB"
    )


def main():
    _, window = app.start()
    workspace = window.workspace
    with tempfile.TemporaryDirectory() as folder:
        write_images(path := Path(folder) / "images.csv")
        measure("Start", lambda: None, lambda: workspace.idle and workspace.engine.ready)
        before = megabytes("VmRSS")
        measure("Preview", lambda: window.files.open(path), lambda: workspace.idle)
        preview = window.findChild(Preview)
        preview.sheet.table.selectColumn(1)
        measure("Change a role", lambda: preview.sheet.table.role_picked.emit("ignored"), lambda: workspace.idle)
        measure("Import", preview.ok.click, lambda: workspace.idle)
        assert workspace.project.samples.inputs.shape == (ROWS, PIXELS - 1)
        peak, array = megabytes("VmHWM"), ROWS * (PIXELS + 1) * 8 / 1e6
        print(
            f"Peak {peak / array:.2f}× the {array:.0f} MB array; {(peak - before) / array:.2f}× above the idle window"
        )
        window.files.open(path)
        measure("Read again", lambda: None, lambda: (workspace.progress.share or 0) > 0.2)
        measure("Cancel", window.findChildren(Preview)[-1].cancel.click, lambda: workspace.idle)
    window.close_unasked()


if __name__ == "__main__":
    main()
