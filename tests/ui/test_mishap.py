import shutil
import sys

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from workbench.formats.project_file import open_project
from workbench.ui import help as help_module
from workbench.ui.help import About
from workbench.ui.mishap import Mishap


def test_an_unexpected_error_is_shown_once_and_logged_and_the_work_is_kept(user, tmp_path, monkeypatch, capsys):
    mishap = Mishap(user.window, tmp_path)
    monkeypatch.setattr(sys, "excepthook", mishap.report)
    user.start_endless_run()
    for _ in range(3):
        QTimer.singleShot(0, lambda: int("<b>x"))
    user.until(mishap.isVisible)
    user.settle()

    user.click(mishap.copy)
    for text in (QGuiApplication.clipboard().text(), (tmp_path / "errors.log").read_text(), capsys.readouterr().err):
        assert text.count("ValueError: invalid literal for int() with base 10: '<b>x'") == 1
    (autosave,) = (tmp_path / "state").glob("*.nnwb")
    assert open_project(autosave).run.epoch == user.project.run.epoch > 0
    monkeypatch.undo()
    sys.last_type = sys.last_value = sys.last_traceback = sys.last_exc = None  # which would keep the window alive
    user.click(mishap.go_on)
    assert user.window.isVisible()


def test_with_nowhere_to_log_it_is_still_shown(user, tmp_path):
    mishap = Mishap(user.window, tmp_path / "absent")
    mishap.report(KeyError, KeyError("lost"), None)
    user.until(mishap.isVisible)
    assert "KeyError" in mishap.details.toPlainText()
    assert "errors.log" not in mishap.message.text()


def test_help_shows_the_credits_and_an_installers_notices(user, tmp_path, monkeypatch):
    for folder in ("datasets", "fonts"):
        shutil.copytree(help_module.RESOURCES / folder, tmp_path / folder)
    (tmp_path / "notices").mkdir()
    (tmp_path / "notices" / "numpy.txt").write_text("<Copyright> NumPy")
    monkeypatch.setattr(help_module, "RESOURCES", tmp_path)
    user.choose(user.window.menus.help, "About, licences and credits")
    about = user.dialog(About)
    assert "Fisher" in about.text.toPlainText()
    about.names.setCurrentRow(2)
    assert (about.names.currentItem().text(), about.text.toPlainText()) == ("numpy", "<Copyright> NumPy")
