"""The class balance, and changes to whole classes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QMenu

from workbench.data.dataset import Dataset, Part
from workbench.data.samples import Samples
from workbench.editing import classes
from workbench.learning.separability import Separation, separability
from workbench.project.separability import describe_separability
from workbench.project.wording import percentage
from workbench.ui.jobs import Progress
from workbench.ui.plots.marks import RIGHT, Look, draw_class, draw_text, faded, stamp
from workbench.ui.theme import COLOUR_NAMES, figures_font, font
from workbench.ui.widgets.controls import STRETCH, Button, MenuButton, column, label, menu_text, row, tip
from workbench.ui.widgets.table import Cell, Delegate, Index, Table, TableModel
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_PARTS = {"train": Part.TRAIN, "valid": Part.VALIDATION, "test": Part.TEST}
_VERDICTS = {"separable": "yes", "overlapping": "no", "identical": "no", "absent": "–", "unsure": "unsure"}


class ClassDetails(View):
    def __init__(self, workspace: Workspace, explain: Callable[[str], None]) -> None:
        super().__init__(workspace)
        self._explain = explain
        self._answers: tuple[Samples, Sequence[Separation]] | None = None
        self.table = Table()
        self.table.setAccessibleName("Classes")
        self.table.setShowGrid(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self.model = _Model(self.table, workspace)
        self.table.setModel(self.model)
        self.table.setItemDelegate(_Delegate(self.table))
        self.rename = Button("Rename", clicked=self._begin_renaming, role="quiet")
        self.change = MenuButton("Colour, merge", self._fill_changes)
        self.separable = Button("Separable?", clicked=self._ask_separable, role="link")
        self.separable.setToolTip(tip("Work out exactly which classes one unit can separate from the rest."))
        self._needs = label("This data's target is a number, so it has no classes.", "caption", wrap=True)
        bar = row(self.rename, self.change, STRETCH, self.separable, gap=0)
        self.setLayout(column(self.table, self._needs, bar, gap=3))

    def refresh(self) -> None:
        samples, model = self.workspace.project.samples, self.model
        answers = self._answers[1] if self._answers and self._answers[0] is samples else ()
        if not self.is_new("classes", samples, self.workspace.theme, len(answers)):
            return
        self._answers = self._answers if answers else None
        names = samples.dataset.classes
        for widget in (self.table, self.rename, self.change, self.separable):
            widget.setVisible(bool(names))
        self._needs.setVisible(not names)
        counts = {
            title: np.bincount(samples.labels[samples.rows(part)], minlength=len(names))
            for title, part in _PARTS.items()
            if names and len(samples.rows(part))
        }
        model.sizes = np.sum(list(counts.values()), axis=0)
        model.columns = [[f"{size:,}" for size in sizes] for sizes in counts.values()]
        model.columns += [[_VERDICTS[answer.verdict] for answer in answers]] * bool(answers)
        place = max(0, min(self.table.currentIndex().row(), len(names) - 1))
        if model.show_names(names, ["class", "share", *counts, *["separable"] * bool(answers)]) and names:
            self.table.selectRow(place)
        self.table.fit_columns([70, 72, *[40] * len(counts), *[62] * bool(answers)])

    @property
    def _chosen(self) -> list[str]:
        return [self.model.row_names[index.row()] for index in self.table.selectionModel().selectedRows()]

    def _begin_renaming(self) -> None:
        self.table.edit(self.table.currentIndex().siblingAtColumn(0))

    def _fill_changes(self, menu: QMenu) -> None:
        self._fill_colours(menu)
        menu.addSeparator()
        self._fill_merges(menu.addMenu("Merge"))
        menu.addAction("Delete, with its rows", self._delete)

    def _fill_colours(self, menu: QMenu) -> None:
        theme = self.workspace.appearance.theme
        for place, (name, colour) in enumerate(zip(COLOUR_NAMES, (*theme.classes, *theme.spare_colours), strict=True)):
            recolour = partial(classes.recolour, names=self._chosen, colour=place)
            menu.addAction(QIcon(stamp(Look(12, colour), 2)), name, partial(self._edit, "Recolour", recolour))

    def _fill_merges(self, menu: QMenu) -> None:
        chosen = self._chosen
        for name in self.model.row_names:
            if [name] != chosen:
                merge = partial(classes.rename, old=chosen, new=name)
                menu.addAction(f"Into {menu_text(name)}", partial(self._edit, "Merge classes", merge))

    def _delete(self) -> None:
        self._edit("Delete a class", partial(classes.delete, names=self._chosen))

    def _edit(self, name: str, change: Callable[[Dataset], Dataset]) -> None:
        self.workspace.edit_data(name, change)

    def _ask_separable(self) -> None:
        project, progress = self.workspace.project, Progress()

        def done(answers: Sequence[Separation]) -> None:
            if project.samples is self.workspace.project.samples:
                self._answers = project.samples, answers
                self._explain(describe_separability(project, answers))
                self.refresh_soon()

        work = partial(separability, project.samples, progress)
        self.workspace.work_slowly("Test separability", work, done, self.workspace.data_refused.emit, progress)


class _Model(TableModel):
    def __init__(self, table: Table, workspace: Workspace) -> None:
        super().__init__(table)
        self.workspace = workspace
        self.sizes = np.zeros(0)
        self.columns: list[list[str]] = []

    def value(self, row: int, column: int) -> str:
        if column < 2:
            return percentage(self.sizes[row] / self.sizes.sum()) if column else self.row_names[row]
        return self.columns[column - 2][row]

    def cell(self, row: int, column: int) -> Cell:
        theme, text = self.workspace.theme, self.value(row, column)
        return Cell(text, {"yes": theme.good, "no": theme.bad}.get(text, theme.text), figures_font(12))

    def explain(self, row: int, column: int) -> str:
        return "" if column else f"{self.row_names[row]}. Double-click to rename."

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.NoItemFlags if index.column() else Qt.ItemFlag.ItemIsEditable)

    def setData(self, index: Index, text: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        workspace, old, before = self.workspace, self.row_names[index.row()], len(self.row_names)
        workspace.edit_data("Rename a class", partial(classes.rename, old=[old], new=str(text)))
        if len(workspace.project.dataset.classes) < before:
            workspace.say(f"“{text}” was a class already, so “{old}” was merged into it.", undoable=True)
        return True


class _Delegate(Delegate):
    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        model: Any = index.model()
        if index.column() > 1:
            super().paint(painter, option, index)
            return
        theme, box, at = model.workspace.theme, QRectF(option.rect).adjusted(6, 0, -2, 0), index.row()
        self.paint_selection(painter, option)
        painter.setFont(font(12))
        if index.column() == 0:
            draw_class(painter, theme, model.row_names, at, box)
            return
        length = (box.width() - 42) * model.sizes[at] / model.sizes.max()
        painter.fillRect(
            QRectF(box.left(), box.top() + 6, length, box.height() - 12), faded(QColor(theme.class_colour(at)), 0.8)
        )
        painter.setFont(figures_font(12))
        draw_text(painter, box, model.value(at, 1), theme.muted, RIGHT)
