"""Saving, the prompts, and recovery."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

import workbench
from workbench.formats.project_file import open_project
from workbench.ui.preferences import own_folder


def weights(project):
    return [matrix.tolist() for matrix in project.network.matrices]


def save_as(user, path):
    user.choose(user.window.menus.file, "Save as…")
    user.name_file(path)


def test_a_reopened_run_goes_on_as_if_it_had_never_stopped(launch, tmp_path):
    user = launch()
    user.open("wine")
    user.set(rule="Adam", epochs="30", patience="none")
    for _ in range(3):
        user.window.menus.training.step_sample.trigger()
    user.settle()
    assert user.window.windowTitle().startswith("•")
    save_as(user, tmp_path / "mine")
    assert user.window.windowTitle().startswith("mine.nnwb")
    assert user.window.close()

    later = launch()
    later.choose(later.window.menus.recent, f"mine.nnwb  ({tmp_path.name})")
    later.settle()
    later.train()
    assert weights(later.project) == weights(workbench.train("wine", rule="adam", epochs=30).project)


def test_only_training_the_opening_problem_needs_no_prompt(user):
    user.train()
    assert user.window.close()


@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
def test_closing_asks_about_unsaved_work(user, tmp_path, answer):
    save_as(user, tmp_path / "mine.nnwb")
    user.set(rate="0.7")
    assert not user.window.close()
    user.answer(answer)
    assert user.window.isVisible() == (answer == "Cancel")
    assert (open_project(tmp_path / "mine.nnwb").settings.rate == 0.7) == (answer == "Save")


def test_a_failed_save_keeps_the_window_open(user, tmp_path):
    (tmp_path / "gone").mkdir()
    save_as(user, path := tmp_path / "gone" / "mine.nnwb")
    path.unlink()
    path.parent.rmdir()
    user.set(rate="0.7")
    user.window.close()
    user.answer("Save")
    assert user.window.isVisible()
    assert "mine.nnwb" in user.window.refusal.text()


def test_opening_over_hand_made_weights_asks_first(user):
    user.choose(user.window.menus.network, "Set every weight to 0")
    mine = user.project
    user.open("iris")
    user.answer("Cancel")
    assert user.project is mine


def test_undoing_open_goes_back_to_the_earlier_file(user, tmp_path):
    save_as(user, tmp_path / "arms.nnwb")
    user.open("iris")
    save_as(user, tmp_path / "iris.nnwb")
    user.window.menus.undo.trigger()
    user.set(rate="0.7")
    user.choose(user.window.menus.file, "Save")
    user.settle()
    assert open_project(tmp_path / "arms.nnwb").settings.rate == 0.7
    assert open_project(tmp_path / "iris.nnwb").dataset.name == "Iris"


def test_a_file_changed_by_another_window_is_not_overwritten(launch, tmp_path):
    first, second, path = launch(), launch(), tmp_path / "both.nnwb"
    save_as(first, path)
    second.open(path)
    second.window.activateWindow()
    second.set(rate="0.7")
    second.choose(second.window.menus.file, "Save")
    second.settle()
    first.choose(first.window.menus.file, "Save")
    first.settle()
    assert "changed outside" in first.window.refusal.text()
    assert open_project(path).settings.rate == 0.7


def test_a_damaged_project_is_refused(user, tmp_path):
    save_as(user, path := tmp_path / "cut.nnwb")
    path.write_bytes(path.read_bytes()[:-200])
    before = user.project
    user.open(path)
    assert "cut.nnwb" in user.window.refusal.text()
    assert user.project is before


CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from workbench.project import edits
from workbench.ui import app
folder = Path(sys.argv[1])
application, window = app.start(folder)
window.workspace.edit("Change rate", lambda project: edits.change(project, rate=0.7))
watch = QTimer(interval=20)
watch.timeout.connect(lambda: any(note.stat().st_size for note in folder.glob("*.json")) and os._exit(9))
watch.start()
application.exec()
"""


def test_work_is_recovered_after_a_crash_by_one_window_only(launch, tmp_path):
    assert subprocess.run([sys.executable, "-c", CRASH, tmp_path / "state"], timeout=120).returncode == 9
    first, second = launch(), launch()
    assert "Three arms" in first.window.recovery.text()
    assert not second.window.recovery.isVisible()
    first.click(first.window.recovery.recover)
    first.settle()
    assert first.project.settings.rate == 0.7
    assert not first.window.recovery.isVisible()
    assert not first.window.close()
    first.answer("Discard")
    assert not list((tmp_path / "state").glob("*.nnwb"))


def test_an_open_windows_autosave_is_not_offered_to_another(launch, tmp_path):
    first = launch()
    first.set(rate="0.7")
    first.window.recovery.autosave()
    first.settle()
    assert len(list((tmp_path / "state").glob("*.nnwb"))) == 1
    assert not launch().window.recovery.isVisible()


def test_the_layout_and_theme_are_remembered(launch):
    user = launch()
    user.choose(user.window.menus.view, "Dark theme")
    user.window.splitter.setSizes([600, 700])
    user.click(user.window.designer.form.more)
    sizes = user.window.splitter.sizes()
    assert user.window.close()
    later = launch()
    assert later.workspace.appearance.choice == "dark"
    assert later.window.splitter.sizes() == pytest.approx(sizes, abs=2)
    assert later.window.designer.form.more.isChecked()


def test_it_works_with_nowhere_to_remember(launch, tmp_path):
    user = launch(None)
    user.set(rate="0.7")
    save_as(user, tmp_path / "mine.nnwb")
    assert user.window.close()
    assert not user.window.findChildren(QMessageBox)
    assert not any((tmp_path / "state").iterdir())


def test_an_unusable_home_gives_a_private_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NEURAL_WORKBENCH_STATE", str(tmp_path / "file" / "state"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert own_folder().parent == tmp_path


def test_a_reopened_run_gets_a_pace_of_its_own(user, tmp_path):
    user.window.menus.training.step_epoch.trigger()
    user.settle()
    pace = user.workspace.runner.speed
    save_as(user, tmp_path / "arms.nnwb")
    user.open("and")
    assert user.workspace.runner.speed < pace
    user.open(tmp_path / "arms.nnwb")
    assert user.workspace.runner.speed == pace
