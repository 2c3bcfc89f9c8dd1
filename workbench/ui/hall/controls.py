"""The menu entries, buttons and keys of the lecture hall."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QCursor, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMainWindow, QMenu, QSplitter, QTabWidget, QWidget

from workbench.ui.commands import action
from workbench.ui.hall.clicker import Turn, click
from workbench.ui.hall.presenting import Presenting
from workbench.ui.hall.stage import Stage
from workbench.ui.widgets.controls import GAP, Button, MenuButton, holding, menu_text, row
from workbench.ui.workspace import Workspace

_TITLE_HEIGHT = 36


class Hall(QObject):
    def __init__(self, window: QMainWindow, splitter: QSplitter, workspace: Workspace, menu: QMenu, turn: Turn) -> None:
        """The splitter holds the designer, the tabs, and then any side panel."""
        super().__init__(window)
        designer, tabs, *self._panels = (one for at in range(splitter.count()) if (one := splitter.widget(at)))
        assert isinstance(tabs, QTabWidget)
        self._window, self._tabs = window, tabs
        self.presenting, self.stage = Presenting(window, splitter, tabs, workspace), Stage(splitter, designer, tabs)
        self.present = _keyed(action(self, "&Presentation mode", self.presenting.toggle), "F5", "F11", "Shift+F5")
        self.present.setCheckable(True)
        self.blank = _keyed(action(self, "Blan&k the screen", self.presenting.blank.cover), "B", ".")
        self.toggle = action(self, "Ma&ximise this view, or restore", self._toggle, "F9")
        self.next_view = action(self, "Maximise the &next view", self.stage.maximise_next, "F6")
        self.on = action(self, "Step &on", partial(click, turn, workspace, 1), "PgDown")
        self.back = action(self, "Step b&ack", partial(click, turn, workspace, -1), "PgUp")
        self._fill(menu)

        self.maximise = MenuButton("Maximise", self._list_views, "fit")
        self.restore = Button("Restore (Esc)", "fit", self.stage.restore, "quiet")
        self.present_button = Button("Present", "present", self.present.trigger, "quiet")
        self._corner = holding(row(self.restore, self.maximise, self.present_button, gap=2))
        window.menuBar().setCornerWidget(self._corner)
        tabs.tabBarDoubleClicked.connect(lambda: self._toggle_view(tabs))
        for watched in (window, *self._panels):
            watched.installEventFilter(self)
        for source in (self.presenting, self.stage):
            source.changed.connect(self._show_state)
        self._show_state()

    def close(self) -> None:
        """So that the layout that is remembered is the everyday one."""
        self.stage.restore()
        self.presenting.leave()

    def _fill(self, menu: QMenu) -> None:
        first, self.views = menu.actions()[0], QMenu("&Maximise", menu)
        self.views.aboutToShow.connect(lambda: self._list_views(self.views))
        menu.insertActions(first, [self.present, self.blank, self.on, self.back])
        menu.insertSeparator(first)
        menu.insertActions(first, [self.views.menuAction(), self.toggle, self.next_view])
        menu.insertSeparator(first)

    def _list_views(self, menu: QMenu) -> None:
        menu.clear()
        for number, (view, title) in enumerate(self.stage.views().items(), 1):
            entry = menu.addAction(f"&{number}  {menu_text(title)}", partial(self._toggle_view, view))
            entry.setCheckable(True)
            entry.setChecked(view is self.stage.view)

    def _toggle(self) -> None:
        """The view under the pointer, or else the one with the focus, or else the whole tab."""
        pointed = (QApplication.widgetAt(QCursor.pos()), QApplication.focusWidget())
        self._toggle_view(self.stage.view or next(filter(None, map(self._view_of, pointed)), self._tabs))

    def _toggle_view(self, view: QWidget) -> None:
        self.stage.restore() if view is self.stage.view else self.stage.maximise(view)

    def _view_of(self, widget: QWidget | None) -> QWidget | None:
        return next((view for view in self.stage.views() if widget and view.isAncestorOf(widget)), None)

    def _show_state(self) -> None:
        is_on, is_maximised = self.presenting.is_on, self.stage.view is not None
        self.present.setChecked(is_on)
        self.blank.setVisible(is_on)
        self.present_button.setText("Stop presenting" if is_on else "Present")
        self.present_button.setAccessibleName(self.present_button.text().strip())
        self.restore.setVisible(is_maximised)
        self._corner.adjustSize()
        self._window.menuBar().setCornerWidget(self._corner)  # the bar does not notice a change of width
        panels = [one.minimumWidth() + GAP for one in self._panels if not one.isHidden()]
        self.presenting.leave_room(0 if is_maximised else sum(panels))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window gets the keys and clicks that nothing in it had a use for."""
        kind = event.type()
        if watched is not self._window:
            if kind in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
                self.stage.restore()
                self._show_state()
        elif kind == QEvent.Type.MouseButtonDblClick and isinstance(event, QMouseEvent):
            self._toggle_by_title(event.position().toPoint())
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.stage.restore() if self.stage.view else self.presenting.leave()
        elif kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._is_for_scrolling(event):
            event.accept()
            return True
        return False

    def _toggle_by_title(self, point: QPoint) -> None:
        view = self._view_of(self._window.childAt(point))
        if view and view.mapFrom(self._window, point).y() < _TITLE_HEIGHT:
            self._toggle_view(view)

    def _is_for_scrolling(self, event: QKeyEvent) -> bool:
        """At a desk, the page keys belong to a long table that has the focus."""
        focused = QApplication.focusWidget()
        scrolls = isinstance(focused, QAbstractScrollArea) and focused.verticalScrollBar().maximum() > 0
        return scrolls and not self.presenting.is_on and event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _keyed(command: QAction, *keys: str) -> QAction:
    command.setShortcuts([QKeySequence(one) for one in keys])
    return command
