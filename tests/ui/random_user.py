"""Someone who clicks, drags, types and opens things at random, and seldom waits.

The seed fixes each choice, but not what the workers have finished by then, so two runs drift apart.
"""

import random
import re
from collections import Counter, deque

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QScrollBar,
    QSplitterHandle,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from tests.lessons.labs import xor_lab
from workbench.lessons.files import save_lesson
from workbench.project.examples import EXAMPLES

Key, Held = Qt.Key, Qt.KeyboardModifier
TEXTS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "0.5",
    "-1",
    "1e-3",
    "0,25",
    "2, 3",
    "none",
    "all",
    "",
    "<b>x</b>",
    "=1+1",
    "$x^2$",
]
KEYS = [Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Delete, Key.Key_Return, Key.Key_Escape]
KEYS += [Key.Key_Space, Key.Key_Tab, Key.Key_PageDown, Key.Key_PageUp, Key.Key_1, Key.Key_F2]
FILES = {
    "mixed.csv": "size;colour;kind\n"
    + "".join(f"{n},5;{'rgb'[n % 3]};{'<ab'[n % 7 % 3]}\n" for n in range(30))
    + ";r;a\n",
    "curve.txt": "".join(f"{n / 9:.3f} {n * n / 81:.3f}\n" for n in range(40)),
    "broken.csv": "a,b\n1\n\x00",
    "broken.nnwb": "PK",
}


class RandomUser:
    def __init__(self, launch, folder, seed):
        """`launch` gives a `User` in a new window. Files are only ever named within `folder`."""
        self._launch, self._folder, self._chance = launch, folder, random.Random(seed)
        for name, text in FILES.items():
            (folder / name).write_text(text)
        save_lesson(xor_lab(), folder / "mine.nnlab")
        save_lesson(xor_lab().for_students(), folder / "lab.nnlab")
        self.user, self.done, self.last = launch(), Counter(), deque(maxlen=12)
        self._weights = {self.work_a_control: 62, self.turn_a_page: 13, self.use_the_menus: 11, self.train: 4}
        self._weights |= {self.undo: 5, self.open: 2, self.rewind: 1, self.copy: 0.5, self.rest: 1.5, self.close: 0.2}

    @property
    def window(self):
        return self.user.window

    def act(self):
        if self.window.isHidden():
            self.user = self._launch()
        if popup := QApplication.activePopupWidget():
            deed = self._pick_from(popup) if isinstance(popup, QMenu) else "closed a list"
            popup.hide() if isValid(popup) else None
        elif dialog := self._dialog():
            deed = self._answer(dialog)
        else:
            way = self._chance.choices(list(self._weights), list(self._weights.values()))[0]
            self.done[way.__name__] += 1
            deed = f"{way.__name__}: {way()}"
        self.last.append(deed)
        self.user.qtbot.wait(self._chance.choice([1, 1, 1, 5, 30]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _dialog(self):
        shown = [one for one in self.window.findChildren(QDialog) if one.isVisible()]
        return QApplication.activeModalWidget() or next(reversed(shown), None)

    def _answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            (button := self._chance.choice(dialog.buttons())).click()
            return f"answered {button.text()}"
        if self._chance.random() < 0.2:
            dialog.close()
            return "closed a dialog"
        if not isinstance(dialog, QFileDialog):
            return self.work_a_control(dialog)
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"saved-{self._chance.randrange(3)}.{dialog.defaultSuffix()}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._folder
        else:
            endings = tuple(re.findall(r"\*(\.\w+)", dialog.nameFilters()[0]))
            files = sorted(self._folder.glob("[!.]*"))
            path = self._chance.choice([one for one in files if one.name.endswith(endings)] or files)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        return f"named {path.name}"

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        offered = [one for one in menu.actions() if one.isEnabled() and one.isVisible() and not one.isSeparator()]
        if not offered:
            return "an empty menu"
        text = (entry := self._chance.choice(offered)).text()
        if inner := next((one for one in self.window.findChildren(QMenu) if one.menuAction() is entry), None):
            return f"{text} > {self._pick_from(inner)}"
        entry.trigger()
        return text

    def _in_reach(self, within, kind=QWidget):
        found = within.findChildren(kind)
        return [one for one in found if one.isVisible() and one.isEnabled() and not one.visibleRegion().isEmpty()]

    def _spot(self, widget):
        return QPoint(self._chance.randrange(max(1, widget.width())), self._chance.randrange(max(1, widget.height())))

    def work_a_control(self, within=None):
        within, chance = within or self.window.centralWidget(), self._chance
        if chance.random() < 0.5:  # small controls, which a pointer thrown at the window would seldom hit
            kinds = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit)
            widget = chance.choice([one for one in self._in_reach(within) if isinstance(one, kinds)] or [within])
        else:
            widget = within.childAt(self._spot(within)) or within
        name = f"{type(widget).__name__} {widget.accessibleName()!r}"
        return f"{name} {self._work(widget) if widget.isEnabled() else 'is disabled'}"

    def _work(self, widget):
        chance, bot = self._chance, self.user.qtbot
        if isinstance(widget, QComboBox):
            if widget.count():
                widget.setCurrentIndex(index := chance.randrange(widget.count()))
                widget.activated.emit(index)
            return "picked"
        if isinstance(widget, QAbstractButton):  # a real click on a button with a menu would wait for it
            menus = widget.findChildren(QMenu) or [widget.menu()] if widget.property("menu") else []
            return self._pick_from(menus[0]) if menus else widget.click()
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            widget.setFocus()
            widget.selectAll()
            bot.keyClicks(widget, text := chance.choice(TEXTS))
            if chance.random() < 0.8 and isValid(widget):
                bot.keyClick(widget, Key.Key_Return)
            return f"typed {text!r}"
        return self._gesture(widget) if not isinstance(widget, QSplitterHandle | QScrollBar) else None

    def _gesture(self, widget):
        chance, bot, left = self._chance, self.user.qtbot, Qt.MouseButton.LeftButton
        how, at = (
            chance.choice(["click", "click", "double", "drag", "drag", "point", "wheel", "menu", "key"]),
            self._spot(widget),
        )
        if how in ("click", "key"):
            bot.mouseClick(widget, left, chance.choice([Held.NoModifier] * 4 + [Held.ShiftModifier]), at)
        if how == "key":
            held = chance.choice([Held.NoModifier] * 3 + [Held.ControlModifier])
            key = chance.choice([Key.Key_A, Key.Key_C, Key.Key_V] if held != Held.NoModifier else KEYS)
            bot.keyClick(QApplication.focusWidget() or self.window, key, held)
        elif how == "double":
            bot.mouseDClick(widget, left, pos=at)
            bot.mouseRelease(widget, left, pos=at) if isValid(widget) else None
        elif how == "drag":
            bot.mousePress(widget, left, pos=at)
            for _ in range(3):
                if isValid(widget):
                    self.user.point(widget, at := self._spot(widget), left)
                    bot.wait(1)
            bot.mouseRelease(widget, left, pos=at) if isValid(widget) else None
        elif how == "point":
            self.user.point(widget, at)
        elif how == "wheel":
            self.user.turn_wheel(widget, at, chance.choice([-3, -1, 1, 3]))
        elif (
            how == "menu"
            and not isinstance(widget.parent(), QPlainTextEdit)
            and not isinstance(widget, QAbstractScrollArea)
        ):
            self.user.right_click(widget, at)
        return how

    def turn_a_page(self):
        if bars := self._in_reach(self.window, QTabBar):
            bar = self._chance.choice(bars)
            index = self._chance.choice([index for index in range(bar.count()) if bar.isTabVisible(index)])
            self.user.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
            return bar.tabText(index)
        return None

    def use_the_menus(self):
        menus = self.window.menus
        return self._pick_from(
            self._chance.choice([menus.file, menus.network, menus.train, menus.lessons] * 3 + [menus.view, menus.help])
        )

    def train(self):
        self.window.transport.train.click()

    def undo(self):
        for _ in range(self._chance.choice([1, 1, 2, 6])):
            self._chance.choice([self.window.menus.undo] * 2 + [self.window.menus.redo]).trigger()

    def open(self):
        if self._chance.random() < 0.5:
            self.user.drop(source := self._chance.choice(sorted(self._folder.glob("[!.]*"))))
        else:
            self.window.files.open(source := self._chance.choice(list(EXAMPLES)))
        return source

    def rewind(self):
        run = self.user.project.run
        self.user.workspace.rewinder.go_to(self._chance.uniform(0, run.epoch if run else 0))

    def copy(self):
        QGuiApplication.clipboard().setText(self._chance.choice([FILES["mixed.csv"], "1\t2\n3\t4", "0.5", "x"]))

    def rest(self):
        """Whatever was asked for must come to an end."""
        self.user.workspace.runner.pause()
        if "made" in vars(self.window.tabs.experiments):
            self.window.experiments.search.cancel()
        self.user.settle()

    def close(self):
        self.window.close()
