import gc
import math
import weakref

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from workbench.learning import kernels
from workbench.project.examples import EXAMPLES, OPENING_EXAMPLE
from workbench.ui.importing.preview import Preview
from workbench.ui.jobs import Worker
from workbench.ui.runner import SPEEDS
from workbench.ui.window import Window

LEFT = Qt.MouseButton.LeftButton
PATIENCE_MS = 60_000


class User:
    """Works the real widgets, and waits as a person would."""

    def __init__(self, window, qtbot):
        self.window, self.workspace, self.qtbot = window, window.workspace, qtbot

    @property
    def project(self):
        return self.workspace.project

    @property
    def status(self):
        return self.window.status.message.text()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        for _ in range(2):  # a finished picture may ask for another
            self.qtbot.wait(1)
            self.until(lambda: self.workspace.idle or self.window.isHidden())

    def click(self, widget, at=None):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.qtbot.wait(1)

    def point(self, widget, at, buttons=Qt.MouseButton.NoButton):
        at, none = QPointF(at), Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), none, buttons, Qt.KeyboardModifier(0))
        QApplication.sendEvent(widget, move)

    def drag(self, widget, start, end):
        self.qtbot.mousePress(widget, LEFT, pos=start)
        for share in (0.5, 1):
            self.point(widget, start + (end - start) * share, LEFT)
            self.settle()
        self.qtbot.mouseRelease(widget, LEFT, pos=end)

    def turn_wheel(self, widget, at, notches, keys=Qt.KeyboardModifier.NoModifier):
        at, none, phase = QPointF(at), Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, 120 * notches)
        QApplication.sendEvent(
            widget, QWheelEvent(at, widget.mapToGlobal(at), QPoint(), turn, none, keys, phase, False)
        )

    def scroll(self, *how):
        self.turn_wheel(*how)
        self.settle()

    def right_click(self, widget, at):
        QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)))

    def dialog(self, kind):
        self.until(lambda: any(one.isVisible() for one in self.window.findChildren(kind)))
        return next(one for one in self.window.findChildren(kind) if one.isVisible())

    def name_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def answer(self, button):
        self.click(self.dialog(QMessageBox).button(getattr(QMessageBox.StandardButton, button)))
        self.settle()

    def type(self, editor, text):
        assert editor.isVisible()
        assert editor.isEnabled()
        editor.setFocus()
        editor.selectAll()
        self.qtbot.keyClicks(editor, text)
        self.qtbot.keyClick(editor, Qt.Key.Key_Return)
        self.qtbot.wait(1)

    def pick(self, box, text):
        index = box.findText(text)
        assert index >= 0
        assert box.isEnabled()
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.qtbot.wait(1)

    def choose(self, menu, text):
        menu.aboutToShow.emit()
        next(one for one in menu.actions() if one.text().replace("&", "").strip() == text).trigger()
        menu.hide()
        self.qtbot.wait(1)

    def set(self, **settings):
        form = self.window.designer.form
        for name, text in settings.items():
            if not form.fields[name].isVisible():
                self.click(form.more)
            editor = form.fields[name].editor
            self.pick(editor, text) if hasattr(editor, "findText") else self.type(editor, text)
            self.until(lambda: not self.workspace.waiting_for)

    def open(self, source):
        self.window.files.open(source)
        self.settle()
        if self.preview and self.preview.ok.isEnabled():
            self.accept_preview()

    @property
    def preview(self):
        return next((one for one in self.window.findChildren(Preview) if one.isVisible()), None)

    def accept_preview(self):
        self.click(self.preview.ok)
        self.settle()

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(9, 9), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *how))

    def set_speed(self, speed):
        self.window.transport.speed.setValue(SPEEDS.index(speed))

    def train(self, speed=math.inf):
        self.set_speed(speed)
        self.click(self.window.transport.train)
        self.settle()

    def start_endless_run(self):
        self.set(epochs="1000000000", patience="none")
        self.set_speed(math.inf)
        self.click(self.window.transport.train)
        self.until(lambda: self.project.run and self.project.run.epoch > 0)

    def on_map(self, x, y):
        plot = (self.window.training if self.window.training.isVisible() else self.window.design).map.plot
        return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


@pytest.fixture(scope="session")
def _kernels():
    kernels.load()
    gc.freeze()


@pytest.fixture
def launch(qtbot, _kernels, tmp_path):
    """Opens windows on the opening project. The test fails if any leaves something behind."""
    gc.disable()  # as in the application: a collection on a worker could free a Qt object
    users = []
    (tmp_path / "state").mkdir()

    def launch(folder=tmp_path / "state"):
        window = Window(EXAMPLES[OPENING_EXAMPLE].project(), folder)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 740)
        window.show()
        window.activateWindow()
        window.workspace.engine.prepare()
        users.append(User(window, qtbot))
        users[-1].settle()
        return users[-1]

    yield launch

    projects = [weakref.ref(user.project) for user in users]
    for user in users:
        user.window.close_unasked()
        assert not any(worker.isRunning() for worker in user.window.findChildren(Worker))
        user.window.deleteLater()
        user.window = user.workspace = None
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()
    assert QApplication.topLevelWidgets() == []
    assert not any(project() for project in projects)


@pytest.fixture
def user(launch):
    return launch()
