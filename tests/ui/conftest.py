import gc
import math
import weakref

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from workbench.learning import kernels
from workbench.project.examples import EXAMPLES, OPENING_EXAMPLE
from workbench.ui import opening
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
            self.until(lambda: self.workspace.idle)

    def click(self, widget, at=None):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.qtbot.wait(1)

    def point(self, widget, at, buttons=Qt.MouseButton.NoButton):
        at, none = QPointF(at), Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), none, buttons, Qt.KeyboardModifier(0))
        QApplication.sendEvent(widget, move)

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
        opening.open_data(self.workspace, source)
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
        plot = self.window.training.map.plot
        return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


@pytest.fixture(scope="session")
def _kernels():
    kernels.load()
    gc.freeze()


@pytest.fixture
def user(qtbot, _kernels):
    """On the opening project. The test fails if the window leaves anything behind."""
    gc.disable()  # as in the application: a collection on a worker could free a Qt object
    window = Window(EXAMPLES[OPENING_EXAMPLE].project())
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    window.workspace.engine.prepare()
    user = User(window, qtbot)
    user.settle()
    yield user

    assert window.close()
    assert not any(worker.isRunning() for worker in window.findChildren(Worker))
    project = weakref.ref(window.workspace.project)
    window.deleteLater()
    user.window = user.workspace = window = None
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()
    assert QApplication.topLevelWidgets() == []
    assert project() is None
