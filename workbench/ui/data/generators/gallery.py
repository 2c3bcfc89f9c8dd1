"""The page on which a generator or a built-in set is chosen."""

from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from workbench.project.example import Example
from workbench.project.examples import EXAMPLES, OPENING_EXAMPLE
from workbench.ui.data.generators.form import ParameterForm
from workbench.ui.data.generators.preview import Preview
from workbench.ui.data.generators.shelf import Shelf
from workbench.ui.files import Files
from workbench.ui.widgets.controls import STRETCH, Button, column, holding, label, row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class GeneratorGallery(View):
    """Each generator keeps the values that it was given for as long as the window is open."""

    closed = Signal()

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self._files = files
        self._edited: dict[str, Example] = {}
        self.back = Button("Back", "left", self.closed.emit, "framed")
        self.shelf, self.preview = Shelf(workspace), Preview(workspace)
        self.title, self.teaches = label(role="figure"), label(wrap=True)
        self.form = ParameterForm(EXAMPLES[OPENING_EXAMPLE])
        self.reset = Button("Defaults", "restart", self._reset, "quiet")
        self.use = Button("Use this data", "", self._use, "action")

        choosing = column(row(self.back, label("Built-in data", "title"), STRETCH, gap=10), self.shelf, gap=4)
        buttons = row(self.reset, STRETCH, self.use)
        self._details = column(self.title, self.teaches, self.preview, self.form, buttons, gap=6)
        self._details.setStretchFactor(self.preview, 1)
        details = holding(self._details)
        details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        details.setMinimumWidth(310)
        whole = row(choosing, details, gap=10, margins=(10, 10, 12, 10))
        whole.setStretch(0, 58)
        whole.setStretch(1, 42)
        self.setLayout(whole)

        self.shelf.chosen.connect(self._show)
        self.shelf.activated.connect(self._use)
        self.preview.handles.moved.connect(self._place)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, Button):
            focused.click()
        else:
            super().keyPressEvent(event)

    def hasHeightForWidth(self) -> bool:
        return False  # the wrapped sentence would otherwise ask for room

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            in_use = self.workspace.project.dataset.name
            self.shelf.choose(next((name for name, one in EXAMPLES.items() if one.title == in_use), OPENING_EXAMPLE))
            self.shelf.focus_current()
        self.shelf.draw_thumbnails()

    def hideEvent(self, _: QEvent) -> None:
        self.shelf.stop_drawing()

    def refresh(self) -> None:
        if self.is_new("theme", self.workspace.appearance.theme):
            self.preview.redraw()

    def _show(self, name: str) -> None:
        old, self.form = self.form, ParameterForm(self._edited.get(name, EXAMPLES[name]))
        self._details.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()
        self.form.changed.connect(self._follow_form)
        self.title.setText(EXAMPLES[name].title)
        self.teaches.setText(EXAMPLES[name].teaches)
        self._order_tabs()
        self._follow_form()

    def _order_tabs(self) -> None:
        order = [self.back, self.shelf.current, *self.form.controls, self.reset, self.use]
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)

    def _follow_form(self) -> None:
        name, example = self.shelf.current.name, self.form.example
        self._edited[name] = example
        self.reset.setVisible(example.values != EXAMPLES[name].values)
        self.preview.show_example(example)
        if QApplication.focusWidget() is None:  # a click on a button has ended the typing, and Esc must still come here
            self.setFocus()

    def _place(self, move: tuple[int, dict[int, float]]) -> None:
        if len(self.form.example.places) > move[0]:  # the picture may lag behind the form
            self.form.place(*move)

    def _reset(self) -> None:
        name = self.shelf.current.name
        del self._edited[name]
        self.shelf.focus_current()
        self._show(name)

    def _use(self) -> None:
        if bad := self.form.check():
            bad.setFocus()
            return
        self._files.open_example(self.form.example)
        self.closed.emit()
