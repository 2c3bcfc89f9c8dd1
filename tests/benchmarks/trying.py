"""Classifying a 12-megapixel photo in the window, and `predict` on 100,000 rows. Needs a display."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.benchmarks.commands import COMMAND, real_file, run_json
from tests.benchmarks.designer import pause, wait
from workbench.data.colours import rgb_of
from workbench.project import edits
from workbench.ui import app

ROUNDS, ROWS, WIDTH, HEIGHT = 5, 100_000, 4000, 3000


def as_image(rgb):
    height, width = rgb.shape[:2]
    return QImage(rgb.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def generated_photos(folder):
    """Smooth patches of every hue under a sensor's grain; and the worst case, with each pixel a random colour."""
    random = np.random.default_rng(0)
    patches = as_image(rgb_of(random.uniform((0, 0.2, 0.2), (360, 1, 1), (9, 12, 3))))
    smooth = patches.scaled(WIDTH, HEIGHT, mode=Qt.TransformationMode.SmoothTransformation)
    smooth = smooth.convertToFormat(QImage.Format.Format_RGB888)
    grain = random.integers(-8, 9, (HEIGHT, WIDTH, 3), np.int16)
    grainy = np.clip(np.frombuffer(smooth.constBits(), np.uint8).reshape(grain.shape) + grain, 0, 255)
    as_image(grainy.astype(np.uint8)).save(str(folder / "patches.jpg"), quality=92)
    as_image(random.integers(0, 256, grain.shape, np.uint8)).save(str(folder / "random.bmp"))
    return folder / "patches.jpg", folder / "random.bmp"


def until_whole(page, action):
    """Seconds until every pixel is classified and shown, and the window's longest stall meanwhile."""
    before, beats = page.classified, [time.perf_counter()]
    action()

    def whole():
        beats.append(time.perf_counter())
        return page.classified not in (None, before) and page.classified.census is page.photo.whole

    wait(whole)
    page.repaint()
    beats.append(time.perf_counter())
    return beats[-1] - beats[0], np.diff(beats).max()


def report(what, rounds):
    seconds, stalls = zip(*rounds, strict=True)
    print(f"  {what}: {median(seconds):.2f} s ({max(seconds):.2f}), longest stall {1000 * max(stalls):.0f} ms")


def time_photos(folder):
    print(f"\nGenerated {WIDTH}×{HEIGHT} photos through the fruit network: median (worst) of {ROUNDS}")
    _, window = app.start()
    workspace = window.workspace
    window.files.open("fruit")
    wait(lambda: workspace.engine.ready and workspace.idle)
    workspace.runner.set_speed(np.inf)
    workspace.runner.train()
    wait(lambda: not workspace.runner.running)
    window.show_tab("Decisions")
    window.decisions.show_page("Try")
    window.decisions.trying.show_way("Photo")
    page, margins = window.decisions.trying.photo, iter(np.arange(0.1, 1, 0.05))

    def move_margin():
        workspace.edit("Margin", lambda project: edits.change(project, decision="margin", margin=float(next(margins))))

    for path in generated_photos(folder):
        pause(0.5)
        opening = [until_whole(page, lambda path=path: page.open_photo(path)) for _ in range(ROUNDS)]
        print(f"{path.name}, {len(page.photo.whole.colours):,} colours")
        report("from choosing the file", opening)
        report("from moving the margin", [until_whole(page, move_margin) for _ in range(ROUNDS)])
    window.close_unasked()


def time_predict(letters, folder):
    layers = run_json("train", letters, "--out", folder / "letters.nnwb")["layers"]
    lines = [line.partition(",")[2] for line in letters.read_text().splitlines(keepends=True)]
    (folder / "new.csv").write_text("".join(np.resize(lines, ROWS)))
    seconds = []
    for _ in range(ROUNDS):
        with (folder / "out.csv").open("wb") as out:
            began = time.perf_counter()
            words = [*COMMAND, "predict", "letters.nnwb", "new.csv"]
            subprocess.run(words, cwd=folder, stdout=out, stderr=subprocess.DEVNULL, check=True)
            seconds.append(time.perf_counter() - began)
    assert (folder / "out.csv").read_bytes().count(b"\n") == ROWS + 1
    shape = "–".join(map(str, layers))
    print(
        f"\npredict, {ROWS:,} letter rows through {shape}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
    )


def main(data):
    with tempfile.TemporaryDirectory() as folder:
        if letters := real_file(data, "letter-recognition.data"):
            time_predict(letters, Path(folder))
        time_photos(Path(folder))
