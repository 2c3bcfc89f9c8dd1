import threading
import time
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from workbench import api
from workbench.data.dataset import Part
from workbench.learning import course
from workbench.learning.network import Unit, Weight
from workbench.project import edits

PAGES = {"Over the run": "course", "Hidden layers": "hidden", "Surface": "surface"}


def show(user, title):
    user.window.show_tab("Credit")
    user.window.credit.show_page(title)
    user.settle()
    return getattr(user.window.credit, PAGES[title])


def use(user, project):
    user.workspace.edit("Open", lambda _: project)
    user.settle()


def at(plot, x, y):
    return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


def test_before_training_the_layers_stand_side_by_side(user):
    page = show(user, "Over the run")
    assert page.deltas.by_layer
    assert page.deltas.names == ["layer 1", "layer 2", "output"]
    assert "Train" in page.changes.plot.hint.text()
    user.train()
    assert page.deltas.epochs[-1] == page.changes.epochs[-1] == user.project.run.epoch
    assert page.changes.plot.hint.isHidden()


@pytest.mark.parametrize("seed", range(3))
def test_a_starved_layer_is_seen_far_below_the_rest(user, seed):
    page, gaps, titles = show(user, "Over the run"), {}, {}
    for kind in ("logistic", "relu"):
        use(user, api.train("three-arms", hidden=[8] * 6, activation=kind, seed=seed, epochs=30).project)
        plot, heights = page.deltas.plot, page.deltas.heights[-1]
        gaps[kind] = (at(plot, 30, heights[0]).y() - at(plot, 30, heights[-1]).y()) / plot.box.height()
        titles[kind] = [item.title.text() for item in page.findings.items if item.isVisible()]
    assert gaps["logistic"] > 0.5
    assert gaps["relu"] < 0.25
    assert "Layer 1 is starved" in titles["logistic"]
    assert "Layer 1 is starved" not in titles["relu"]


def test_dragging_rewinds_and_keeps_the_whole_run_in_sight(user):
    use(user, api.train("three-arms", epochs=100).project)
    page = show(user, "Over the run")
    for card, epoch in ((page.deltas, 60), (page.changes, 20), (page.units, 80)):
        height = card.plot.box.viewRect().center().y()
        user.drag(card.plot.viewport(), at(card.plot, 40, height), at(card.plot, epoch, height))
        user.settle()
        assert user.project.run.epoch == card.plot.present == epoch
        assert page.deltas.epochs[-1] == 100


def test_the_heat_map_selects_units_without_rewinding(user):
    use(user, api.train("three-arms", epochs=20).project)
    units, selection = show(user, "Over the run").units, user.workspace.selection
    user.click(units.plot.viewport(), at(units.plot, 5, -0.97))
    assert (selection.unit, user.project.run.epoch) == (Unit(1, 5), 20)
    user.qtbot.keyClick(units, Qt.Key.Key_Up)
    assert selection.unit == Unit(1, 4)
    user.workspace.edit("Resize", partial(edits.change, hidden=(9, 9, 9)))
    assert units.unit_at(at(units.plot, 5, -0.5)) is None


def test_a_finding_selects_its_units_in_turn(user):
    use(user, api.train("xor", hidden=3, activation="logistic", start="zeros", epochs=5).project)
    item = next(one for one in show(user, "Over the run").findings.items if one.title.text() == "3 identical units")
    for number in (0, 1, 2, 0):
        user.click(item.button)
        assert user.workspace.selection.unit == Unit(1, number)


def test_a_rule_for_one_layer_says_why_no_credit_reaches_the_others(user):
    use(user, api.train("xor", rule="perceptron", hidden=4, epochs=5).project)
    page = show(user, "Over the run")
    assert page.deltas.names == ["output"]
    assert "output layer only" in page.findings.items[0].text.text()
    assert "output layer only" in show(user, "Hidden layers").notice.text()


@pytest.mark.parametrize("ending", ["hide", "edit", "close"])
def test_a_long_replay_shows_progress_and_ends_when_it_is_not_wanted(user, monkeypatch, ending):
    ended = threading.Event()

    def endless(run, targets, progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.005)
        finally:
            ended.set()

    page = show(user, "Over the run")
    monkeypatch.setattr(course, "stages", endless)
    user.workspace.edit("Open", lambda _: api.train("xor", epochs=5).project)
    user.until(lambda: page.deltas.plot.hint.isVisible() and "35%" in page.deltas.plot.hint.text())
    if ending == "hide":
        user.window.show_tab("Training")
    elif ending == "edit":
        user.workspace.edit("Restart", edits.restart)
    else:
        user.window.close_unasked()
    user.until(ended.is_set)


def test_the_encoders_codes_are_shown_and_copied(user):
    use(user, api.train("encoder").project)
    codes = show(user, "Hidden layers").codes
    user.click(codes.copy)
    text = QGuiApplication.clipboard().text()
    rows = [line.split("\t") for line in text.splitlines()]
    weights = user.project.network.matrices[0]
    wanted = 1 / (1 + np.exp(-weights[:, 0] - user.project.samples.inputs @ weights[:, 1:].T))
    np.testing.assert_allclose([[float(cell) for cell in row[2:]] for row in rows], wanted)
    assert [row[1] for row in rows] == [" ".join(str(int(value > 0.5)) for value in row) for row in wanted]
    user.click(codes.table.viewport(), codes.table.visualRect(codes.model.index(5, 1)).center())
    assert user.workspace.selection.sample == 5


def test_two_hidden_units_are_the_axes_and_a_click_selects_a_sample(user):
    weights = [[[-2, 4, 4], [-6, 4, 4]], [[-4, 4, -4]]]
    use(user, api.set_up("xor", weights=weights, activation="tanh"))
    page = show(user, "Hidden layers")
    inputs, hidden = page.cards[:2]
    np.testing.assert_allclose(hidden.points[3], np.tanh([6, 2]))
    assert "75.0%" in inputs.caption.text()
    assert "100%" in hidden.caption.text()
    user.click(hidden.plot.viewport(), at(hidden.plot, *hidden.points[3]))
    user.settle()
    assert user.workspace.selection.sample == 3
    assert page.codes.model.rows[page.codes.table.currentIndex().row()] == 3


def test_with_no_hidden_layer_the_page_says_what_it_needs(user):
    use(user, api.set_up("line"))
    page = show(user, "Hidden layers")
    assert "no hidden layer" in page.notice.text()
    assert page.codes.isHidden()


def test_the_surface_follows_the_selected_weight_and_the_lists(user):
    use(user, api.train("three-arms", epochs=20).project)
    page, weight = show(user, "Surface"), Weight(1, 2, 0)
    user.until(lambda: page.picture.request.fine)
    movers = page.picture.pair
    assert page.picture.error_now == pytest.approx(user.project.score(Part.TRAIN).mse)
    assert "slice" in page.caption.text()
    user.workspace.selection.select_weight(weight)
    user.settle()
    assert (page.picture.pair[0], page.across.currentIndex()) == (weight, 0)
    assert page.picture.path[[0, -1], 0].tolist() == [
        one.matrices[0][2, 0] for one in (user.project.start, user.project.network)
    ]
    user.pick(page.up, page.up.itemText(0))
    user.settle()
    assert page.picture.pair[1] == weight != page.picture.pair[0]
    user.click(page.movers)
    user.settle()
    assert page.picture.pair == movers
    user.drag(page.plot.viewport(), at(page.plot, *page.picture.now), at(page.plot, *page.picture.path[0]))
    user.settle()
    assert user.project.run.epoch < 5


@pytest.mark.parametrize("title", PAGES)
def test_each_page_survives_odd_projects_and_edits_during_a_run(user, title):
    page = show(user, title)
    for project in (
        api.train("wave", hidden=1, epochs=3).project,
        api.train("line", rule="adaline", rate=1e9).project,
        api.train("three-arms", activation="linear", output_activation="linear", rate=50).project,
        api.train("xor", start="zeros", activation="relu", epochs=3).project,
        api.set_up("xor", weights=[np.full((3, 3), 1e200), np.full((1, 4), 1e200)], activation="relu"),
        api.set_up("three-arms"),
    ):
        use(user, project)
        page.grab()
    user.start_endless_run()
    for hidden in ((3, 1), (7, 2), ()):
        user.workspace.edit("Resize", partial(edits.change, hidden=hidden))
        for plot in page.findChildren(type(user.window.training.map.plot)):
            if plot.isVisible():
                user.point(plot.viewport(), plot.rect().center())
                user.click(plot.viewport())
        user.qtbot.wait(60)
    user.workspace.runner.pause()
    user.settle()
    shown = {"Over the run": lambda: page.units.heat, "Hidden layers": lambda: page.spaces}
    assert shown.get(title, lambda: page.picture.request)().project is user.project
