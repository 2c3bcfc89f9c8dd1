"""Train, pause, step, restart: through the real buttons and the real thread."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt

import workbench
from workbench.cli import main


def weights(user):
    return [matrix.tolist() for matrix in user.project.network.matrices]


def test_one_click_learns_the_opening_problem(user):
    assert len(user.project.dataset.classes) == 3
    user.train()
    assert user.project.stopped == "epochs"
    assert float(user.window.transport.training.value.text().rstrip("%")) > 85
    assert user.window.transport.epoch.value.text() == str(user.project.settings.epochs)
    assert user.status.startswith("Finished")


def test_window_command_line_and_python_give_identical_weights(user, capsys):
    user.open("iris")
    user.set(seed="7", epochs="60", patience="none")
    user.click(user.window.transport.step)
    user.window.menus.training.step_epoch.trigger()
    user.settle()
    user.set_speed(2000)
    user.click(user.window.transport.train)
    user.until(lambda: user.project.run.epoch >= 2)
    user.click(user.window.transport.train)
    assert user.status.startswith("Paused")
    user.train()

    assert main(["train", "iris", "--seed", "7", "--epochs", "60", "--json"]) == 0
    assert weights(user) == json.loads(capsys.readouterr().out)["weights"]
    assert weights(user) == [matrix.tolist() for matrix in workbench.train("iris", seed=7, epochs=60).weights]


def test_space_trains_and_pauses_and_a_pause_holds_still(user, qtbot):
    user.set(epochs="1000000")
    user.window.setFocus()
    qtbot.keyClick(user.window, Qt.Key.Key_Space)
    user.until(lambda: user.project.run)
    qtbot.keyClick(user.window, Qt.Key.Key_Space)
    shown = user.project.run
    user.settle()
    assert user.project.run is shown
    assert user.window.transport.train.accessibleName() == "Train"


def test_quick_steps_all_count_and_select_their_sample(user):
    user.open("xor")
    for _ in range(6):
        user.window.menus.training.step_sample.trigger()
    user.settle()
    assert (user.project.run.epoch, user.project.run.learnt) == (1, 2)
    assert user.workspace.selection.sample == 1
    assert user.window.transport.epoch.value.text() == "1 + 2/4"
    user.window.menus.training.step_epoch.trigger()
    user.settle()
    assert (user.project.run.epoch, user.project.run.learnt) == (2, 0)


def test_a_step_is_a_whole_batch(user):
    user.set(batch="100")
    user.click(user.window.transport.step)
    user.settle()
    assert (user.project.run.updates, user.project.run.learnt) == (1, 100)


def test_restart_replays_and_new_start_does_not(user):
    user.set(epochs="20")
    start = weights(user)
    user.train()
    first = weights(user)
    user.click(user.window.transport.restart)
    assert weights(user) == start
    user.train()
    assert weights(user) == first
    assert "last run" in user.window.training.curve.legend.texts
    user.click(user.window.transport.new_start)
    assert weights(user) != start
    assert user.project.run is None


def test_the_rate_changes_while_it_runs(user):
    user.start_endless_run()
    reached = user.project.run.epoch
    user.set(rate="1e-300")
    frozen, at = weights(user), user.project.run.epoch
    assert at >= reached
    user.until(lambda: user.project.run.epoch > at + 5)
    assert weights(user) == frozen

    user.window.menus.undo.trigger()  # the rate comes back; the run goes on
    assert user.project.run.epoch > at + 5
    user.until(lambda: weights(user) != frozen)


def test_adding_a_layer_while_it_runs_can_be_undone(user):
    user.start_endless_run()
    user.click(user.window.designer.more_layers)
    assert len(user.project.network.shape.sizes) == 5
    assert not user.workspace.runner.running
    user.window.menus.undo.trigger()
    assert user.project.network.shape.sizes == (2, 6, 4, 3)
    assert user.project.run.epoch > 0


def test_closing_while_it_runs_stops_the_threads(user):
    user.start_endless_run()
    user.window.close()
    user.answer("Discard")
    assert not user.window.isVisible()  # the fixture checks the threads


def test_train_after_the_last_epoch_goes_on(user):
    user.set(epochs="10")
    user.train()
    user.train()
    assert user.project.run.epoch == 20


@pytest.mark.parametrize("log", [False, True])
def test_divergence_is_explained_beside_the_curve(user, log):
    user.open("wave")
    if log:
        user.click(user.window.training.curve.log)
    user.set(rate="50")
    user.train()
    assert user.project.stopped == "diverged"
    assert all(np.isfinite(matrix).all() for matrix in user.project.network.matrices)
    advice = user.window.training.curve.trouble.text()
    assert "smaller rate" in advice

    user.set(rate=advice.split("such as ")[1].rstrip("."))
    user.train()
    assert user.project.stopped == "epochs"
    assert not user.window.training.curve.trouble.isVisible()
