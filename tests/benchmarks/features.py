"""Each feature through each interface, on a small input, a large one and ten times that. Needs a display."""

import math
import subprocess
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabBar

import workbench
from tests.benchmarks.commands import COMMAND
from tests.benchmarks.designer import pause, wait
from tests.benchmarks.lessons import timed
from tests.benchmarks.preview import now
from workbench.experiments import Plan
from workbench.formats.exports.known import EXPORTS, REPORT
from workbench.learning import kernels
from workbench.lessons.files import built_in
from workbench.project import edits, layers
from workbench.ui import app
from workbench.ui.importing.preview import Preview
from workbench.ui.widgets.view import View

SIZES = {"small": (150, 4, (8,)), "large": (12_000, 37, (80, 50)), "ten times": (120_000, 37, (300, 200))}
"""Rows, inputs and hidden layers. The last has ten times the rows and ten times the weights."""
CLASSES, EPOCHS, RESTARTS, MOST_STALL_MS = 7, 2, 2, 100
ENDINGS = (*EXPORTS, REPORT)


def write_table(path, rows, inputs):
    random = np.random.default_rng(37)
    classes = random.integers(0, CLASSES, rows)
    points = random.normal(size=(CLASSES, inputs))[classes] + random.normal(0, 2, (rows, inputs))
    header = ",".join([*(f"x{index}" for index in range(inputs)), "class"])
    np.savetxt(path, np.column_stack([points, classes]), ["%.4f"] * inputs + ["c%d"], ",", header=header, comments="")


def in_python(data, saved, hidden):
    """Yields each feature's name and its work, as do the other two interfaces."""
    dataset, options = workbench.load(data), {"hidden": hidden, "epochs": EPOCHS}
    yield "read", partial(workbench.load, data)
    trained = []
    yield "train", lambda: trained.append(workbench.train(dataset, **options))
    (result,) = trained
    yield "predict", partial(result.predict, np.column_stack([column.values for column in dataset.inputs]))
    yield "trace", lambda: str(workbench.trace(result, 1))
    yield "search", partial(workbench.search, dataset, restarts=RESTARTS, **options)
    yield "save", partial(result.save, saved)
    yield "open", partial(workbench.reopen, saved)
    for ending in ENDINGS:
        yield f"export {ending}", partial(result.export, saved.with_name(f"out{ending}"))


def by_command(data, saved, hidden):
    def command(*words):
        return partial(subprocess.run, [*COMMAND, *map(str, words)], capture_output=True, check=True)

    options = ("--hidden", ",".join(map(str, hidden)), "--epochs", EPOCHS)
    yield "read", command("inspect", data)
    yield "train", command("train", data, *options)
    yield "predict", command("predict", saved, data)
    yield "trace", command("trace", saved, "--row", 1)
    yield "search", command("search", data, *options, "--restarts", RESTARTS)
    for ending in ENDINGS:
        yield f"export {ending}", command("export", saved, saved.with_name(f"out{ending}"))


def in_window(window, data, saved, hidden):
    workspace, files = window.workspace, window.files

    def naming(path, command):
        files.ask = lambda _title, _kinds, chosen, *_, **__: chosen(path)
        return command

    yield "read", partial(files.open, data)
    yield "open the data", window.findChild(Preview).ok.click
    yield "set the layers", partial(workspace.edit, "Set", partial(edits.change, hidden=hidden, epochs=EPOCHS))
    workspace.runner.set_speed(math.inf)
    yield "train", window.transport.train.click
    yield "save", naming(saved, files.save_as)
    yield "open", partial(files.open, saved)
    for title in ("Data", "Design", "Decisions", "Credit", "Experiments"):
        yield "trace" if title == "Credit" else f"show {title}", partial(window.show_tab, title)
        if title == "Experiments":
            window.experiments.set_up.use_plan(Plan({}, restarts=RESTARTS))
            watched(window, lambda: None)
            yield "search", window.experiments.set_up.run.click
        yield from pages_of(window.tabs.currentWidget(), title)
    window.show_tab("Decisions")
    window.decisions.show_page("Try")
    window.decisions.trying.show_way("File")
    watched(window, lambda: None)
    yield "predict", partial(window.decisions.trying.file.open_file, data)
    window.show_tab("Training")
    watched(window, lambda: None)
    commands = [*window.exports.menu.actions()[1 : 1 + len(EXPORTS)], window.exports.report]
    for ending, command in zip(ENDINGS, commands, strict=True):
        yield f"export {ending}", naming(saved.with_name(f"out{ending}"), command.trigger)
    yield from changes(window)
    yield from lesson_steps(window.lessons)


def pages_of(tab, title):
    for bar in [bar for bar in tab.findChildren(QTabBar) if bar.isVisible()]:
        for index in range(bar.count()):
            if bar.isTabVisible(index) and index != bar.currentIndex():
                yield f"show {title}: {bar.tabText(index).split(' (')[0]}", partial(bar.setCurrentIndex, index)


def changes(window):
    workspace = window.workspace
    undo, target = window.menus.undo.trigger, len(workspace.project.dataset.columns) - 1
    yield "rewind", partial(workspace.rewinder.go_to, 1)
    yield "resize a layer", partial(workspace.edit_layers, "Resize", partial(layers.resize_layer, layer=1, units=9))
    yield "undo the resizing", undo
    yield "show Data again", partial(window.show_tab, "Data")
    for row in range(2):
        yield "edit a cell", partial(window.data.sheet.commands.type_into, row, target - 1, "1.5")
    yield "undo an edit", undo
    yield "undo the edit before", undo
    for theme in ("dark", "light"):
        yield "switch theme", partial(workspace.appearance.choose, theme)


def lesson_steps(panel):
    yield "list the lessons", lambda: panel.pages.show_gallery()
    pages, lesson = panel.pages, next(iter(built_in().values()))
    yield "open a lesson", partial(pages.begin, lesson)
    for _ in lesson.steps[1:]:
        yield "turn a step", pages.step.go_on


def watched(window, act):
    """Seconds until all is done and drawn; then the longest stall in ms, by the clock and in the thread's own time."""
    beats, calm = [now()], []

    def is_over():
        beats.append(now())
        is_calm = window.workspace.idle and not any(view.busy for view in views)
        calm[:] = [*calm, beats[-1]] if is_calm else []
        return len(calm) > 5  # one piece of work may ask for another

    act()
    views = window.findChildren(View)
    wait(is_over)
    return calm[0][0] - beats[0][0], *(1000 * np.diff(beats, axis=0).max(axis=0))


def time_size(table, size, folder):
    rows, inputs, hidden = SIZES[size]
    write_table(data := folder / "table.csv", rows, inputs)
    given = data, folder / "project.nnwb", hidden
    for interface, features in (("Python", in_python), ("command", by_command)):
        for feature, work in features(*given):
            table[feature, interface][size] = (timed(work),)
    application, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    pause(3)  # as a person would, while the tabs are got ready
    for feature, act in in_window(window, *given):
        figures, row = watched(window, act), table[feature, "window"]
        row[size] = np.maximum(figures, row.get(size, 0))
    window.close_unasked()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def cell(seconds, stall=None, own=None):
    return f"{seconds:7.2f}" + ("" if stall is None else f" {stall:4.0f} {own:4.0f}{'!' * int(stall > MOST_STALL_MS)}")


def main(_):
    print(f"\nEvery feature: seconds, with {EPOCHS} epochs and {RESTARTS} restarts. Of repeats, the worst counts.")
    print(f"The window's longest stall follows in ms, by the clock and in its own work; ! is over {MOST_STALL_MS}.")
    for size, (rows, inputs, hidden) in SIZES.items():
        print(f"  {size}: {rows:,} rows, {'-'.join(map(str, (inputs, *hidden, CLASSES)))}", flush=True)
    table = defaultdict(dict)
    kernels.load()
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            time_size(table, size, Path(folder))
    order = [feature for feature, _ in table]
    print(f"{'':38}", *(f"{size:20}" for size in SIZES))
    for (feature, interface), row in sorted(table.items(), key=lambda line: order.index(line[0][0])):
        print(f"{feature:28}{interface:7}", *(f"{cell(*row[size]) if size in row else '':20}" for size in SIZES))
