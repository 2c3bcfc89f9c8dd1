"""How the Data tab keeps up with 100,000 rows. Needs a display."""

import time
from statistics import median

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer

import workbench
from tests.benchmarks.commands import real_file
from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.learning.separability import separability
from workbench.ui import app

ROWS = 100_000


def milliseconds(window, action):
    """Until the window has painted the result: the median and the worst of seven."""
    taken = []
    for turn in range(7):
        began = time.perf_counter()
        action(turn)
        for _ in range(3):  # the views refresh, then lay out, then paint
            window.app.processEvents()
        taken.append(1000 * (time.perf_counter() - began))
        wait(lambda: window.workspace.idle)
        pause(0.1)
    return f"{median(taken):.0f} ({max(taken):.0f})"


def frames_per_second(item, move):
    """With the pointer moving 125 times a second, as a mouse reports."""
    paint, painted, began = item.paint, set(), time.perf_counter()
    moves = []
    item.paint = lambda *arguments: (painted.add(len(moves)), paint(*arguments))[1]
    mouse = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=8)
    mouse.timeout.connect(lambda: moves.append(move(time.perf_counter() - began)))
    mouse.start()
    pause(2)
    mouse.stop()
    item.paint = paint
    return f"{len(painted) / (time.perf_counter() - began):.0f}"


def time_table(window):
    sheet, stack = window.data.sheet, window.workspace.document.undo_stack
    table, commands = sheet.table, sheet.commands
    target = len(window.workspace.project.dataset.columns) - 1
    actions = {
        "edit a cell": lambda turn: commands.type_into(turn, 0, "1.5"),
        "undo it": lambda _: stack.undo(),
        "delete a row": lambda turn: (table.go_to(turn, 0), commands.delete_rows()),
        "undo that": lambda _: stack.undo(),
        "add a row": lambda _: commands.type_into(len(sheet.model.order), target, "0"),
        "select all": lambda _: (table.clearSelection(), table.selectAll()),
        "select a column": lambda turn: table.selectColumn(turn % 2),
        "sort": lambda turn: table.horizontalHeader().sort_clicked.emit(turn % 2),
    }
    print("  ms, median (worst):", ", ".join(f"{name} {milliseconds(window, one)}" for name, one in actions.items()))
    table.selectAll()
    bar = table.verticalScrollBar()
    scrolling = frames_per_second(table.itemDelegate(), lambda seconds: bar.setValue(round(seconds * ROWS / 3)))
    print(f"  scrolling, all selected: {scrolling} frames/s")


def time_canvas(window):
    canvas = window.data.canvas
    for tool in ("move", "spray", "erase"):
        canvas.use(tool)
        pause(0.1)
        middle = canvas.plot.rect().center()
        canvas.plot.clicked.emit(middle)
        rate = frames_per_second(
            canvas.plot.cloud, lambda seconds, at=middle: canvas.plot.dragged.emit(at + QPoint(round(60 * seconds), 0))
        )
        canvas.plot.released.emit()
        print(f"  {tool}: {rate} frames/s")


def time_separability(name, samples):
    began = time.perf_counter()
    separability(samples)
    print(f"Separability, {name}: {time.perf_counter() - began:.2f} s")


def main(data):
    print(f"\nThe Data tab, with {ROWS:,} generated rows")
    random = np.random.default_rng(0)
    application, window = app.start()
    window.app = application
    window.show_tab("Data")
    wait(lambda: window.workspace.engine.ready)
    for inputs in (19, 2):
        points = random.normal(size=(ROWS, inputs))
        project = api.set_up(workbench.dataset_of(points, (points[:, :2] > 0).sum(axis=1)))
        window.workspace.edit("Open", lambda _, project=project: project)
        del project
        pause(1)
        print(f"{inputs} inputs")
        time_table(window)
    time_canvas(window)
    window.close_unasked()
    if letters := real_file(data, "letter-recognition.data"):
        time_separability("letters", api.set_up(letters).samples)
    for rows, inputs in ((ROWS, 20), (5000, 200)):
        points = random.normal(size=(rows, inputs))
        separable = workbench.dataset_of(points, (points.sum(axis=1) > 0).astype(int))
        time_separability(f"{rows:,} × {inputs}", api.set_up(separable).samples)
