import csv
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from workbench import experiments
from workbench.data.dataset import Part
from workbench.editing import rows
from workbench.errors import InputError
from workbench.experiments.rig import checksum
from workbench.experiments.typed import values_typed
from workbench.formats.project_file import open_project
from workbench.project.wording import percentage

KEYS = Qt.Key


@pytest.fixture
def tab(user):
    user.window.show_tab("Experiments")
    user.settle()
    return weakref.proxy(user.window.experiments)  # pytest would keep it past the check for leaks


def planned(user, tab, restarts, **varied):
    tab.show_page("Set-up")
    user.click(tab.set_up.presets["Restarts only"])
    form = tab.set_up.form
    for name, text in varied.items():
        user.choose(form.add.menu(), experiments.variables("line")[name].title)
        user.type(form.fields[name].editor, text)
    user.type(form.restarts, str(restarts))
    return form


def checked(user, tab):
    user.qtbot.wait(300)
    user.settle()
    return tab.set_up


def run(user, tab):
    user.click(tab.set_up.run)
    user.until(
        lambda: tab.page != "Set-up" and not tab.search.running and tab.results.reading and not tab.results.running
    )
    user.settle()
    return tab.results.kept


def start_long_search(user, tab):
    planned(user, tab, 50_000)
    user.click(tab.set_up.run)
    user.until(lambda: tab.search.latest and len(tab.search.latest.finished))
    return len(tab.search.latest.finished)


def cancel(user, tab):
    user.click(tab.banner.cancel)
    user.until(lambda: not tab.search.running)
    user.settle()


def shown(user, tab, page):
    tab.show_page(page)
    user.settle()


def cell(table, row, column=0):
    return table.visualRect(table.model().index(row, column)).center()


def at(plot, x, y):
    return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


def is_open(user, experiment, number):
    stored = experiment.results[number]["checksum"]
    return user.project.settings == experiment.run_settings(number) and checksum(user.project.network.packed) == stored


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("rate", "0.1, 0.3 1", (0.1, 0.3, 1)),
        ("rate", "0.1,0.2", (0.1, 0.2)),
        ("rate", "0.001 to 1 times 10", (0.001, 0.01, 0.1, 1)),
        ("momentum", "0 to 0.3 by 0.1; 0.9", (0, 0.1, 0.2, 0.3, 0.9)),
        ("batch", "1, all, 1", (1, "all")),
        ("hidden", "none; 8,4; 1 to 3", ((), (8, 4), (1,), (2,), (3,))),
        ("hidden", "2, 4", ((2, 4),)),
    ],
)
def test_values_are_typed_as_lists_and_ranges(name, text, values):
    assert values_typed(name, experiments.variables()[name], text) == values


@pytest.mark.parametrize(
    "text",
    [
        "",
        "fast",
        "1,000",
        "0,5",
        "10, 1,500",
        "5 to 1",
        "1 to 1e9",
        "1 to 2 by 0",
        "0 to 1 times 2",
        "1-5",
        "0.1 to 0.5",
    ],
)
def test_doubtful_values_are_refused(text):
    with pytest.raises(InputError):
        values_typed("rate", experiments.variables()["rate"], text)


def test_one_click_gives_a_choice_with_its_test_score(user, tab):
    assert tab.set_up.size_line.text() == "8 combinations × 5 restarts = 40 runs"
    assert "core" in tab.set_up.time_line.text()
    done = run(user, tab)
    assert done.complete
    assert f"Test accuracy {percentage(done.test.accuracy)}" in tab.banner.score.text()
    assert tab.summary.table.model().rowCount() == 8
    assert user.workspace.document.has_unsaved_work
    user.click(tab.banner.open_best)
    user.settle()
    assert is_open(user, done, experiments.best_run(done))
    assert user.project.score(Part.TEST).mse == done.test.mse
    user.window.menus.undo.trigger()
    assert user.project.run is None
    assert user.project.notebook.experiments == (done,)


@pytest.mark.parametrize("source", ["xor", "and", "wave"])
def test_every_preset_runs_and_every_page_shows_it(user, tab, source):
    user.open(source)
    user.set(epochs="5")
    for title, preset in tab.set_up.presets.items():
        tab.show_page("Set-up")
        user.click(preset)
        done = run(user, tab)
        assert done.name == title
        for page in ("Summary", "Runs", "Plot", "Heat map", "Curves", "Maps"):
            shown(user, tab, page)
            tab.grab()
        assert len(tab.runs.table.items) == done.runs
        assert set(tab.wall.images) == set(tab.wall.in_view)
    assert ("training error" in tab.banner.ranked_by.text()) == (source != "wave")


def test_bad_values_and_skipped_combinations_are_said_in_place(user, tab):
    form = planned(user, tab, "many", rate="0.1, -1")
    page = checked(user, tab)
    assert "above 0" in form.fields["rate"].trouble.text()
    assert "Restarts takes" in form.trouble.text()
    assert not page.run.isEnabled()
    user.click(form.fields["rate"].remove)
    user.type(form.restarts, "2")
    user.choose(form.add.menu(), "Activation")
    user.click(form.fields["activation"].ticks["step"], QPoint(6, 8))
    assert "no slope" in checked(user, tab).skipped.text()
    user.pick(form.validation, "k-fold, with k =")
    assert checked(user, tab).size_line.text() == "1 combination × 5 folds × 2 restarts = 10 runs"


def test_perceptron_updates_on_fresh_random_lines(user, tab):
    user.open("line")
    planned(user, tab, 30, data_rows="10, 100")
    done = run(user, tab)
    table = tab.summary.table
    updates = next(one for one in table.columns if one.title == "Updates made")
    assert list(updates.values) == list(done.results["updates"].reshape(2, 30).mean(axis=1))
    assert list(done.results["train_rows"][::30]) == [10, 100]
    assert updates.spread.min() > 0


def test_success_can_be_that_the_weights_settle(user, tab):
    user.open("letters")
    form = planned(user, tab, 1, rate="0.002, 0.01, 5")
    user.pick(form.goal, "No weight moves more than")
    done = run(user, tab)
    assert [experiments.stopped(done, one) for one in range(3)] == ["weights-settled", "weights-settled", "diverged"]
    assert tab.summary.table.failed.tolist() == [False, False, True]


def test_the_table_sorts_copies_and_opens_only_when_asked(user, tab):
    planned(user, tab, 6)
    done, table = run(user, tab), tab.runs.table
    table.setFocus()
    for _ in range(3):
        user.qtbot.keyClick(table, KEYS.Key_Down)
    user.settle()
    assert user.project.run is None
    user.qtbot.keyClick(table, KEYS.Key_Return)
    user.settle()
    chosen = table.current_item
    assert is_open(user, done, chosen)

    header, column = table.horizontalHeader(), [one.title for one in table.columns].index("Training MSE")
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(column) + 20, 10))
    assert list(table.items) == list(np.argsort(done.results["train_mse"]))
    assert table.current_item == chosen
    user.click(table.viewport(), cell(table, 5))
    user.settle()
    assert is_open(user, done, done.results["train_mse"].argmax())
    user.click(tab.runs.copy)
    user.settle()
    copied = list(csv.DictReader(QGuiApplication.clipboard().text().splitlines(), delimiter="\t"))
    assert [float(row["Training MSE"]) for row in copied] == sorted(done.results["train_mse"])


def test_a_point_a_cell_a_curve_and_a_thumbnail_each_open_their_run(user, tab):
    user.set(epochs="20")
    planned(user, tab, 1, hidden="1; 8", rate="0.001, 0.1")
    done = run(user, tab)
    shown(user, tab, "Heat map")
    user.click(tab.heat.plot.viewport(), at(tab.heat.plot, 1, 0))
    user.settle()
    assert is_open(user, done, 2)
    shown(user, tab, "Plot")
    user.click(tab.effect.plot.viewport(), at(tab.effect.plot, *tab.effect.points[tab.effect.items == 1][0]))
    user.settle()
    assert is_open(user, done, 1)
    shown(user, tab, "Curves")
    user.click(tab.curves.plot.viewport(), at(tab.curves.plot, 15, done.curves[3].mse[15]))
    user.settle()
    assert is_open(user, done, 3)
    shown(user, tab, "Maps")
    user.click(tab.wall.wall.viewport(), cell(tab.wall.wall, 0, 3))
    user.settle()
    assert is_open(user, done, experiments.ranking(done)[3])


def test_cancel_keeps_results_and_the_rest_can_follow(user, tab):
    found = start_long_search(user, tab)
    user.until(lambda: "wait until the end" in tab.banner.score.text())
    assert "left" in tab.banner.state.text()
    assert "of 50,000 runs" in user.window.status.search.text()
    cancel(user, tab)
    assert user.window.status.search.text() == ""
    kept = len(tab.results.kept.finished)
    assert found <= kept < 50_000
    user.click(tab.banner.resume)
    user.until(lambda: len(tab.search.latest.finished) > kept)
    cancel(user, tab)
    assert len(user.project.notebook.experiments) == 1


def test_edits_and_their_undoing_leave_a_search_alone(user, tab):
    user.set(rate="0.05")
    user.workspace.edit_data("Delete", lambda dataset: rows.delete(dataset, np.arange(3)))
    found = start_long_search(user, tab)
    for _ in range(2):
        user.window.menus.undo.trigger()
        assert len(user.project.notebook.experiments[0].finished) >= found
    assert tab.search.running
    cancel(user, tab)
    assert "had 297 rows then, and has 300 now" in tab.banner.stale.text()
    done = tab.results.kept
    for _ in range(2):
        user.window.menus.redo.trigger()
    user.settle()
    assert user.project.notebook.experiments == (done,)
    assert tab.banner.stale.isHidden()


def test_a_search_stays_with_its_own_project(user, tab):
    found = start_long_search(user, tab)
    user.window.files.open("xor")
    user.until(lambda: user.project.dataset.name == "XOR" or user.window.findChildren(QMessageBox))
    if user.project.dataset.name != "XOR":
        user.click(user.dialog(QMessageBox).button(QMessageBox.StandardButton.Discard))
    user.settle()
    assert user.project.notebook.experiments == ()
    assert tab.page == "Set-up"
    user.window.menus.undo.trigger()
    assert len(user.project.notebook.experiments[0].finished) >= found
    assert not tab.search.running


def test_closing_during_a_search_offers_to_save_its_results(user, tab, tmp_path):
    start_long_search(user, tab)
    user.until(lambda: len(user.project.notebook.experiments[0].finished))
    user.window.close()
    user.click(user.dialog(QMessageBox).button(QMessageBox.StandardButton.Save))
    user.name_file(tmp_path / "lab.nnwb")
    user.until(user.window.isHidden)
    assert len(open_project(tmp_path / "lab.nnwb").notebook.experiments[0].finished) > 0


def test_experiments_are_chosen_renamed_exported_and_removed(user, tab, tmp_path):
    planned(user, tab, 2)
    first = run(user, tab)
    user.choose(tab.banner.more.menu(), "Rename")
    user.type(tab.banner.name, "a<b & c")
    planned(user, tab, 3)
    second = run(user, tab)
    user.pick(tab.banner.experiment, "a<b & c")
    user.settle()
    for item, lines in (("Export every run as CSV…", 3), ("Export the summary as CSV…", 2)):
        user.choose(tab.banner.more.menu(), item)
        user.name_file(path := tmp_path / f"{lines}.csv")
        assert len(path.read_text().splitlines()) == lines
    user.choose(tab.banner.more.menu(), "Remove")
    assert user.project.notebook.experiments == (second,)
    for name in ("a<b & c", first.name):
        user.window.menus.undo.trigger()
        assert [one.name for one in user.project.notebook.experiments] == [name, second.name]


def test_runs_are_pinned_compared_and_opened(user, tab):
    shown(user, tab, "Pins")
    page = tab.pins
    user.click(page.pin)
    user.settle()
    assert "Train first" in page.trouble.text()
    user.train()
    first = user.project.network
    user.type(page.name, "slow")
    user.settle()
    user.set(rate="0.2")
    user.train()
    user.choose(user.window.menus.train, "Pin this run")
    user.settle()
    assert [pin.name for pin in user.project.notebook.pins] == ["slow", "2–6–4–3 Backprop, η 0.2"]
    assert len(page.plot.bundle.lines) == 2
    assert {one.title for one in page.table.columns} & {"Rate η", "Rule"} == {"Rate η"}
    user.click(page.table.viewport(), cell(page.table, 0))
    user.settle()
    assert np.array_equal(user.project.network.packed, first.packed)
    page.more.menu().aboutToShow.emit()
    user.choose(page.more.menu().actions()[1].menu(), "slow")
    assert len(user.project.notebook.pins) == 1
    user.window.menus.undo.trigger()
    assert len(user.project.notebook.pins) == 2


def test_a_saved_pin_opens_again(user, tab, tmp_path):
    user.train()
    user.click(user.window.designer.more_layers)
    user.train()
    trained = user.project.network
    user.choose(user.window.menus.train, "Pin this run")
    user.settle()
    user.window.menus.training.new_start.trigger()
    user.set(split="50,25,25")
    user.window.files.save()
    user.name_file(tmp_path / "lab.nnwb")
    user.open(tmp_path / "lab.nnwb")
    shown(user, tab, "Pins")
    user.click(tab.pins.table.viewport(), cell(tab.pins.table, 0))
    user.settle()
    assert np.array_equal(user.project.network.packed, trained.packed)
    assert user.status.startswith("Opened")
