"""How fluid the Experiments tab is while 10,000 runs arrive, and once they are there. Needs a display."""

import time
from statistics import median

import numpy as np

from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.experiments import Plan, design, run
from workbench.ui import app

PLAN = Plan({"hidden": (2, 3, 4, 6, 8), "rate": (0.03, 0.1, 0.3, 1)}, restarts=500)
PAGES = ("Summary", "Runs", "Plot", "Heat map", "Curves", "Maps")


def watched(done):
    """The gaps between the turns of a 1 ms timer: by the clock, and in the window's own processor time."""
    beats = [(time.perf_counter(), time.thread_time())]
    wait(lambda: beats.append((time.perf_counter(), time.thread_time())) or done())
    clock, own = np.diff(beats, axis=0).T
    return f"{clock.sum():.2f} s; longest stall {1000 * clock.max():.0f} ms, longest own work {1000 * own.max():.0f} ms"


def timed(application, actions):
    delays = []
    for action in actions:
        began = time.perf_counter()
        action()
        application.processEvents()
        delays.append(1000 * (time.perf_counter() - began))
        pause(0.02)
    return f"{median(delays):.0f} ms (at worst {max(delays):.0f})"


def time_arriving(window, page):
    tab = window.experiments
    window.show_tab("Experiments")
    tab.show_page("Set-up")
    tab.set_up.use_plan(PLAN)
    wait(lambda: window.workspace.idle)
    tab.set_up.run.click()
    tab.show_page(page) if page in PAGES else window.show_tab(page)
    print(f"  on {page:9} {watched(lambda: not tab.search.running)}")


def main(_):
    print("\nThe Experiments tab: 10,000 XOR runs of 200 epochs")
    project = api.set_up("xor", epochs=200)
    application, window = app.start()
    window.workspace.edit("Open", lambda _: project)
    wait(lambda: window.workspace.engine.ready)
    *_, alone = (one.seconds for one in run(design(project, PLAN)))
    print(f"  with nothing drawn {alone:.1f} s")
    for page in ("Training", *PAGES):
        time_arriving(window, page)

    tab = window.experiments
    wait(lambda: window.workspace.idle)
    tab.wall.wall.scrollToBottom()
    print(f"  {len(tab.wall.in_view)} thumbnails in {watched(lambda: set(tab.wall.in_view) <= set(tab.wall.images))}")
    tab.show_page("Runs")
    pause(0.5)
    table, bar = tab.runs.table, tab.runs.table.verticalScrollBar()
    sorts = [lambda column=column: table.sort_by(column) for column in range(len(table.columns))]
    scrolls = [lambda row=row: bar.setValue(row) for row in range(0, 10_000, 250)]
    print(f"  sorting {timed(application, sorts)}; scrolling {timed(application, scrolls)}")
    table.copy_all()
    print(f"  copying {watched(lambda: window.workspace.idle)}")
    window.close_unasked()
