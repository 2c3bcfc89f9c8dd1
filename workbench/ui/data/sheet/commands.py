"""What can be done to the selected cells, rows and columns."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.data.dataset import Dataset, Formula, Kind, Part, Role
from workbench.data.derived import name_of
from workbench.editing import columns, rows, typed
from workbench.errors import InputError
from workbench.formats.clipboard import as_cells
from workbench.formats.numerals import Mark
from workbench.project.wording import PART_NAMES, count
from workbench.ui.commands import Keys, action
from workbench.ui.data.sheet.view import SheetView
from workbench.ui.plots.marks import class_icon
from workbench.ui.widgets.controls import menu_text
from workbench.ui.workspace import Workspace

ROLES: dict[Role, str] = {"input": "Input", "target": "Target", "ignored": "Ignored"}
KINDS: dict[Kind, str] = {"number": "Numbers", "category": "Categories", "text": "Text"}
_KEYS = QKeySequence.StandardKey
_MANY_CELLS = 10_000
"""More are read or written off the window's thread."""


class SheetCommands:
    def __init__(self, workspace: Workspace, table: SheetView, import_clipboard: Callable[[], None]) -> None:
        self._workspace, self._table, self._import_clipboard = workspace, table, import_clipboard
        self.cells = [
            self._keyed("Cu&t", self.cut, _KEYS.Cut),
            self._keyed("&Copy", self.copy, _KEYS.Copy),
            self._keyed("Copy with &headings", partial(self.copy, headed=True), "Ctrl+Shift+C"),
            self._keyed("&Paste", self.paste, _KEYS.Paste),
            self._keyed("C&lear", self.clear, _KEYS.Delete),
        ]
        self._delete_rows = self._keyed("&Delete the selected rows", self.delete_rows, "Ctrl+-")

    def _keyed(self, text: str, do: Callable[[], object], keys: Keys) -> QAction:
        made = action(self._table, text, do, keys)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._table.addAction(made)
        return made

    @property
    def mark(self) -> Mark:
        return "," if self._table.locale().decimalPoint() == "," else "."

    def fill_row_menu(self, menu: QMenu) -> None:
        chosen, workspace = self._table.selected_rows(), self._workspace
        dataset, what = workspace.project.dataset, count(len(chosen), "row")
        menu.addAction("&Add a row", self.add_row)
        if not len(chosen):
            menu.addAction("Select rows to delete, relabel or assign them").setEnabled(False)
            return
        self._delete_rows.setText(f"&Delete {what}")
        menu.addAction(self._delete_rows)
        menu.addSeparator()
        for part in (Part.TRAIN, Part.VALIDATION, Part.TEST):
            self._offer(menu, f"Use for {PART_NAMES[part]}", partial(rows.assign, rows=chosen, part=part))
        if dataset.assigned is not None:
            self._offer(menu, "Leave to the next split", partial(rows.assign, rows=chosen, part=Part.NONE))
        if dataset.classes:
            menu.addSeparator()
            classes = menu.addMenu("&Set the class")
            for name in dataset.classes:
                relabel = partial(self._edit, f"Relabel {what}", partial(rows.relabel, rows=chosen, label=name))
                classes.addAction(class_icon(workspace.theme, dataset.classes, name), menu_text(name), relabel)

    def fill_column_menu(self, menu: QMenu) -> None:
        names = self._table.selected_columns()
        self._offer(menu, "Add a column", columns.add_input)
        self._fill_derived(menu.addMenu("Add a derived &input"), names)
        if not names:
            menu.addAction("Select columns to change or delete them").setEnabled(False)
            return
        self._offer(menu, f"Delete {count(len(names), 'column')}", partial(columns.delete, names=names))
        menu.addSeparator()
        for role in ROLES:
            self._offer(
                menu,
                "Ignore" if role == "ignored" else f"Use as {role}",
                partial(columns.set_role, names=names, role=role),
            )
        menu.addSeparator()
        for kind, text in KINDS.items():
            self._offer(menu, f"Treat as {text.lower()}", partial(columns.set_kind, names=names, kind=kind))

    def _fill_derived(self, menu: QMenu, selected: list[str]) -> None:
        """Of the selected columns, or of all if there are few."""
        dataset = self._workspace.project.dataset
        usable = [one.name for one in dataset.columns if one.kind == "number" and one.role != "target"]
        given = [one.name for one in dataset.given if one.name in usable]
        chosen = [name for name in usable if name in selected or (len(given) <= 3 and name in given)][:4]
        formulas = [Formula("product", pair) for pair in combinations(chosen, 2)]
        formulas += [Formula("product", tuple(chosen))] * (len(chosen) > 2)
        formulas += [Formula("square", (name,)) for name in chosen] + [Formula("sine", (name,)) for name in chosen]
        taken = {one.formula for one in dataset.columns}
        for formula in (one for one in formulas if one not in taken):
            name = name_of(formula)
            menu.addAction(
                menu_text(name), partial(self._edit, f"Add {name}", partial(columns.derive, formula=formula))
            )
        if len(chosen) < 2 <= len(usable) or menu.isEmpty():
            menu.addAction("Select one column of numbers, or several for their product").setEnabled(False)

    def _offer(self, menu: QMenu, text: str, change: Callable[[Dataset], Dataset]) -> None:
        menu.addAction(text, partial(self._edit, text, change))

    def _edit(self, name: str, change: Callable[[Dataset], Dataset], *, slow: bool = False) -> None:
        if self._table.sheet.samples is self._workspace.project.samples:  # or the selection is of other rows
            self._workspace.edit_data(name, change, slow=slow)

    def type_into(self, place: int, column: int, text: str) -> None:
        sheet = self._table.sheet
        into, mark = sheet.order[place : place + 1], self.mark if "," in text else "."  # the table shows points
        if len(into) or text.strip():
            self._edit("Edit a cell", partial(typed.paste, into=into, left=column, block=[[text]], mark=mark))

    def add_row(self) -> None:
        """The spare row becomes one when it is typed in."""
        self._table.add_row_asked.emit()

    def delete_rows(self) -> None:
        chosen = self._table.selected_rows()
        self._edit(f"Delete {count(len(chosen), 'row')}", partial(rows.delete, rows=chosen))

    def clear(self) -> None:
        """Whole rows are deleted, since emptied ones would be of no use."""
        pieces = self._table.selected_pieces()
        if all(len(names) == self._table.sheet.columnCount() for _, names in pieces):
            self.delete_rows()
        else:
            self._fill("Clear", "")

    def _fill(self, name: str, text: str) -> None:
        pieces, mark = self._table.selected_pieces(), self.mark

        def fill(dataset: Dataset) -> Dataset:
            for into, names in pieces:
                dataset = typed.fill(dataset, into, names, text, mark) if len(into) else dataset
            return dataset

        self._edit(name, fill)

    def copy(self, *, headed: bool = False, then: Callable[[], None] = lambda: None) -> None:
        dataset, mark = self._table.sheet.samples.dataset, self.mark
        chosen, names = self._table.selected_rows(), self._table.selected_columns()

        def write() -> str:
            text = [as_cells([names], mark)] * headed
            for first in range(0, len(chosen), 500):
                cells = [typed.cells_of(dataset.column(name), chosen[first : first + 500]) for name in names]
                text.append(as_cells(zip(*cells, strict=True), mark))
            return "".join(text)

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.say(f"Copied {count(len(chosen), 'row')} of {count(len(names), 'column')}.")
            then()

        if len(chosen) * len(names) > _MANY_CELLS:
            self._workspace.work_slowly("Copy", write, done)
        elif len(chosen):
            done(write())

    def cut(self) -> None:
        selection = self._table.selectionModel().selection()
        self.copy(then=lambda: self.clear() if self._table.selectionModel().selection() == selection else None)

    def paste(self) -> None:
        """A whole table with headings of its own is opened as new data."""
        table, text, mark = self._table, QGuiApplication.clipboard().text(), self.mark
        places, indices = table.selected_block()
        width = table.sheet.columnCount() * (indices.start == 0)
        try:
            top = typed.block_in("\n".join(text[:100_000].split("\n")[:3]), width)
        except InputError as error:
            self._workspace.data_refused.emit(str(error))
            return
        if typed.is_other_table(table.sheet.samples.dataset, top, indices.start):
            self._import_clipboard()
        elif len(top) == len(top[0]) == 1 and len(table.selected_rows()):
            self._fill("Paste", typed.block_in(text)[0][0])
        else:
            into = table.sheet.order[places.start :]
            self._edit(
                "Paste",
                lambda dataset: typed.paste(dataset, into, indices.start, typed.block_in(text, width), mark),
                slow=len(text) > 4 * _MANY_CELLS,
            )
