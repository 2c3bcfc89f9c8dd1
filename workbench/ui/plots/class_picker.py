"""Which class the next samples get."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidgetAction

from workbench.editing.classes import unused_name
from workbench.formats.tables.categories import spelling_key, tidied
from workbench.ui.plots.marks import class_icon
from workbench.ui.widgets.controls import STRETCH, Button, holding, menu_text, row, shortened, tip
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_MOST_CHIPS = 8


class ClassPicker(View):
    """Chips for as many classes as fit, and a menu with all of them and a new one.

    A new class is only a name here until it is given a sample.
    """

    picked = Signal(object)
    """The name, when the user picks one."""

    def __init__(self, workspace: Workspace, *, may_be_blank: bool = False) -> None:
        super().__init__(workspace)
        self._may_be_blank = may_be_blank
        self._name, self._lineage = "", workspace.project.dataset.lineage
        self._shown: list[str] = []
        self.chips = [Button("", clicked=partial(self._pick_chip, index), role="chip") for index in range(_MOST_CHIPS)]
        for chip in self.chips:
            chip.setCheckable(True)
            chip.setToolButtonStyle(chip.toolButtonStyle().ToolButtonTextBesideIcon)
        self.more = Button("Class", "plus", role="quiet")
        self.more.setAccessibleName("A new class, or another")
        self.more.setMenu(QMenu(self))
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setProperty("bare", True)
        self.more.menu().aboutToShow.connect(self._fill_menu)
        self.new_name = QLineEdit()
        self.new_name.setAccessibleName("Name of a new class")
        self.new_name.returnPressed.connect(self._pick_typed)
        self._typing = QWidgetAction(self)
        self._typing.setDefaultWidget(holding(row(self.new_name, margins=(6, 2, 6, 4))))
        self.setLayout(row(*self.chips, self.more, STRETCH, gap=3))
        self.setMinimumWidth(120)

    @property
    def classes(self) -> Sequence[str]:
        return self.workspace.project.dataset.classes

    @property
    def name(self) -> str:
        if self._lineage is not self.workspace.project.dataset.lineage:
            self._name, self._lineage = "", self.workspace.project.dataset.lineage
        return self._name if self._name or self._may_be_blank else next(iter(self.classes), "")

    def show_name(self, name: str) -> None:
        self._name, self._lineage = name, self.workspace.project.dataset.lineage
        self.refresh()

    def pick(self, name: str) -> None:
        self.show_name(next((one for one in self.classes if spelling_key(one) == spelling_key(name)), name))
        self.picked.emit(self.name)

    def resizeEvent(self, _: object) -> None:
        self.refresh_soon()

    def refresh(self) -> None:
        classes, theme, current = self.classes, self.workspace.theme, self.name
        for chip, name in zip(self.chips, self._shown, strict=False):
            chip.setChecked(name == current)
        if not self.is_new("chips", classes, theme, current, self.width()):
            return
        self._shown = self._fitting(classes, current)
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(self._shown))
        for chip, name in zip(self.chips, self._shown, strict=False):
            chip.setText(menu_text(shortened(name, 14)))
            chip.setIcon(class_icon(theme, classes, name))
            chip.setAccessibleName(f"Class {name}")
            chip.setToolTip(tip(name))
            chip.setChecked(name == current)
        hidden = len({*classes} - {*self._shown})
        self.more.setText(f"{hidden} more" if hidden else "Class")

    def _fitting(self, classes: Sequence[str], current: str) -> list[str]:
        def width(names: Sequence[str]) -> int:
            return sum(self.fontMetrics().horizontalAdvance(shortened(name, 14)) + 44 for name in names)

        for count in range(min(len(classes), _MOST_CHIPS), 0, -1):
            names = list(dict.fromkeys(filter(None, [*classes[:count], current])))
            if len(names) <= _MOST_CHIPS and width(names) <= self.width() - 100:
                return names
        return [current] if current else []

    def _pick_chip(self, index: int) -> None:
        self.pick(self._shown[index])

    def _fill_menu(self) -> None:
        menu, classes = self.more.menu(), self.classes
        menu.removeAction(self._typing)
        menu.clear()
        menu.addAction("A new class, named:").setEnabled(False)
        menu.addAction(self._typing)
        for name in classes:
            if name not in self._shown:
                menu.addAction(
                    class_icon(self.workspace.theme, classes, name), menu_text(name), partial(self.pick, name)
                )
        self.new_name.setText(unused_name(classes))
        self.new_name.selectAll()
        self.new_name.setFocus()

    def _pick_typed(self) -> None:
        self.more.menu().close()
        if name := tidied(self.new_name.text()):
            self.pick(name)
