import weakref

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from workbench import api
from workbench.data.dataset import Part
from workbench.ui import workspace
from workbench.ui.data.canvas.tools import inside

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def canvas(user):
    user.window.show_tab("Data")
    user.settle()
    return weakref.proxy(user.window.data.canvas)  # which must not outlive the window


def draw(user, tool, *places):
    canvas = user.window.data.canvas
    user.click(canvas.tools[tool])
    plot = canvas.plot
    way = [plot.mapFromScene(plot.box.mapViewToScene(QPointF(*place))) for place in places]
    user.qtbot.mousePress(plot.viewport(), LEFT, pos=way[0])
    for at in way[1:]:
        user.point(plot.viewport(), at, LEFT)
    user.qtbot.mouseRelease(plot.viewport(), LEFT, pos=way[-1])
    user.until(lambda: not user.workspace.waiting_for)
    user.qtbot.wait(1)


def points(user):
    return np.column_stack([column.values for column in user.project.dataset.columns[:2]])


@pytest.mark.parametrize("large", [False, True])
def test_each_tool_is_one_step_to_undo(user, canvas, monkeypatch, large):
    monkeypatch.setattr(workspace, "_MOST_CELLS_AT_ONCE", 1 if large else 10**6)
    user.choose(user.window.data.new.menu(), "Draw points")
    user.settle()
    stack, opened = user.workspace.document.undo_stack, user.project
    steps = stack.index()

    user.click(canvas.picker.chips[1])
    draw(user, "place", (0.5, -0.5))
    assert points(user)[2] == pytest.approx((0.5, -0.5), abs=0.02)
    draw(user, "move", (0.5, -0.5), (0.6, -0.6), (0.8, -0.8))
    assert points(user)[2] == pytest.approx((0.8, -0.8), abs=0.02)
    assert user.window.data.sheet.table.currentIndex().row() == user.workspace.selection.sample == 2
    draw(user, "spray", (-0.6, 0.6))
    assert np.abs(points(user)[3:] - (-0.6, 0.6)).max() < 0.2
    user.click(canvas.picker.chips[0])
    draw(user, "lasso", (0.2, -0.2), (1, -0.2), (1, -1), (0.2, -1))
    assert user.project.samples.labels[:4].tolist() == [0, 1, 0, 1]
    draw(user, "erase", (-1, 0.6), (-0.2, 0.6))
    assert user.project.dataset.rows == 3

    assert stack.index() == steps + 5
    stack.setIndex(steps)
    assert user.project is opened
    stack.setIndex(steps + 5)
    assert points(user)[2] == pytest.approx((0.8, -0.8), abs=0.02)


def test_samples_drawn_while_it_trains_join_the_run_and_the_boundary_adapts(user, canvas):
    user.start_endless_run()
    user.until(lambda: user.project.run.epoch > 200)
    epoch, corner = user.project.run.epoch, [[0.9, 0.9]]
    user.click(canvas.picker.chips[0])
    assert api.Result(user.project, 0).predict(corner) != ["A"]
    for _ in range(8):
        draw(user, "spray", *corner)

    assert user.workspace.runner.running
    assert user.project.run.epoch >= epoch
    assert set(user.project.samples.parts[300:]) == {Part.TRAIN}
    user.until(lambda: api.Result(user.project, 0).predict(corner) == ["A"])


def test_learning_as_one_draws_goes_on_from_a_finished_run(user, canvas):
    user.train()
    user.click(canvas.keep_learning, QPoint(6, 8))
    canvas.picker.more.menu().aboutToShow.emit()
    user.qtbot.keyClick(canvas.picker.new_name, Qt.Key.Key_Return)
    user.qtbot.wait(1)
    draw(user, "place", (0.9, 0.9))
    user.settle()
    assert user.project.dataset.classes == ("A", "B", "C", "D")
    assert user.project.run.epoch >= 400
    assert user.project.previous is None


def test_a_drawn_curve_is_learnt_and_can_be_drawn_over(user, canvas):
    user.choose(user.window.data.new.menu(), "Draw a curve")
    user.settle()
    draw(user, "curve", (-2.2, 1), (0, -1), (2.2, 1))
    x, y = points(user).T
    assert len(x) > 30
    assert y == pytest.approx(np.abs(x) / 1.1 - 1, abs=0.06)
    user.train()
    assert user.project.score(Part.TRAIN).rmse < 0.15
    draw(user, "curve", (-1, 0.5), (1, 0.5))
    assert len(points(user)) == len(x)
    assert points(user)[np.abs(x) < 1, 1] == pytest.approx(0.5, abs=0.02)


def test_with_many_inputs_it_says_why_no_point_can_be_placed(user, canvas):
    user.open("iris")
    user.pick(canvas.across, user.project.dataset.columns[2].name)
    draw(user, "place", (3, 3))
    assert "one or two numeric inputs" in user.window.data.refusal.text()
    draw(user, "erase", (1.4, 2.2), (1.4, 4.4))
    assert user.project.dataset.rows == pytest.approx(100, abs=10)


def test_inside_a_lasso_agrees_with_a_star_shapes_own_radius():
    angles = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    star = (1 + 0.6 * np.sin(5 * angles)) * np.array([np.cos(angles), np.sin(angles)])
    x, y = np.random.default_rng(0).uniform(-2, 2, (2, 3000))
    depth = 1 + 0.6 * np.sin(5 * np.arctan2(y, x)) - np.hypot(x, y)
    clear = np.abs(depth) > 1e-3
    assert inside(np.column_stack([x, y])[clear], star.T).tolist() == np.flatnonzero(depth[clear] > 0).tolist()
