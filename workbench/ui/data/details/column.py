"""The selected columns' name, role and kind, with the first one's summary and histogram."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.data.dataset import Column, Dataset
from workbench.data.derived import name_of
from workbench.data.summary import Summary, summarise
from workbench.editing import columns
from workbench.formats.csv_tables import Rows, rows_of
from workbench.project.wording import count, number
from workbench.ui.data.sheet.commands import KINDS, ROLES
from workbench.ui.jobs import Newest
from workbench.ui.plots.bars import Bars
from workbench.ui.plots.legend import ClassKey
from workbench.ui.plots.marks import compact, round_up
from workbench.ui.plots.plot import Plot
from workbench.ui.widgets.controls import STRETCH, Choice, ShortLabel, column, holding, row
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class ColumnDetails(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._names: Sequence[str] = ()
        self.summary: Summary | None = None
        self.name = QLineEdit()
        self.name.setProperty("role", "tight")
        self.name.setAccessibleName("Column name")
        self.name.editingFinished.connect(self._rename)
        self.role = Choice("Role", partial(self._set, "role", columns.set_role), "tight")
        self.kind = Choice("Kind", partial(self._set, "kind", columns.set_kind), "tight")
        for choice in (self.role, self.kind):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.lines = [ShortLabel("caption") for _ in range(5)]
        self.plot = Plot(self._describe)
        self.plot.y_axis.setWidth(40)
        self.plot.x_axis.pitch = 32
        self.plot.y_axis.spell_with(compact, 1)
        self.plot.setAccessibleName("Histogram")
        self._bars = self.plot.add(Bars())
        self._summaries = Newest(workspace.drawing, self._show, self)
        choices = row(self.role, self.kind, gap=4)
        choices.setStretch(0, 4)
        choices.setStretch(1, 5)
        form = holding(column(self.name, choices, column(*self.lines, gap=1), STRETCH, gap=5))
        form.setFixedWidth(172)
        self._key = ClassKey(self)
        self.setLayout(row(form, self.plot, gap=4))

    def show_columns(self, names: Sequence[str]) -> None:
        self._names = names
        self.refresh_soon()

    @property
    def _columns(self) -> list[Column]:
        dataset, names = self.workspace.project.dataset, set(self._names)
        return [one for one in dataset.columns if one.name in names] or [dataset.columns[0]]

    def refresh(self) -> None:
        dataset, chosen = self.workspace.project.dataset, self._columns
        for choice, options, values in (
            (self.role, ROLES, {one.role for one in chosen}),
            (self.kind, KINDS, {one.kind for one in chosen}),
        ):
            choice.offer([(text, value) for value, text in options.items()], values.pop() if len(values) == 1 else None)
        if not self.name.isModified():
            self.name.setReadOnly(len(chosen) > 1)
            self.name.setText(chosen[0].name if len(chosen) == 1 else count(len(chosen), "column"))
            self.name.setCursorPosition(0)
            self._named = chosen[0].name
        if self.is_new("summary", chosen[0], dataset.targets, self.workspace.theme):
            self._summaries.request(partial(summarise, dataset, chosen[0]), sparingly=True)

    def _show(self, summary: Summary) -> None:
        self.summary, theme, one, names = summary, self.workspace.theme, summary.column, summary.names
        lines = [f"{name} {number(value, 5)}" for name, value in (summary.figures or {}).items()]
        if names:
            commonest = names[int(summary.counts.sum(axis=1).argmax())]
            lines = [f"{len(one.categories):,} different", f"commonest {commonest}"]
            lines += [f"the {len(names)} commonest are drawn"] * (len(names) < len(one.categories))
        lines.append(f"{summary.missing:,} missing" if summary.missing else "none missing")
        if one.formula and name_of(one.formula) != one.name:
            lines[-1] += f"; is {name_of(one.formula)}"
        for label, text in zip(self.lines, [*lines, *[""] * len(self.lines)], strict=False):
            label.set_text(text)

        self.plot.dress(theme, one.name, "rows")
        self.plot.x_axis.name_ticks(names)
        colours = [
            *map(theme.class_colour, range(summary.counts.shape[1] - 1)),
            theme.border if summary.counts.shape[1] > 1 else theme.ink,
        ]
        self._bars.draw(summary.edges, summary.counts, colours, 0.25 if names else 0.1)
        self.plot.set_range(summary.edges[0], summary.edges[-1], 0, round_up(float(summary.counts.sum(axis=1).max())))

    @property
    def pictured(self) -> list[QWidget]:
        coloured = self.summary.counts.shape[1] - 1 if self.summary else 0
        return self._key.under(self.plot, self.workspace.theme, self.workspace.project.dataset.classes[:coloured])

    def numbers(self) -> Rows:
        if (summary := self.summary) is None:
            return []
        name, edges = summary.column.name, summary.edges
        bars = [(name, summary.names)] if summary.names else [(f"{name} from", edges[:-1]), ("to", edges[1:])]
        classes = zip(self.workspace.project.dataset.classes, summary.counts.T[:-1], strict=False)
        return rows_of([*bars, ("rows", summary.counts.sum(axis=1)), *classes])

    def _describe(self, pointer: QPoint) -> str:
        if (summary := self.summary) is None:
            return ""
        edges, classes = summary.edges, self.workspace.project.dataset.classes
        bar = int(np.clip(np.searchsorted(edges, self.plot.to_data(pointer).x()) - 1, 0, len(edges) - 2))
        what = summary.names[bar] if summary.names else f"{number(edges[bar], 4)} to {number(edges[bar + 1], 4)}"
        shares = [f"{name} {rows:,}" for name, rows in zip(classes, summary.counts[bar, :-1], strict=False) if rows]
        return "\n".join([f"{what}: {count(int(summary.counts[bar].sum()), 'row')}", *shares])

    def _set(self, what: str, change: Callable[[Dataset, Sequence[str], Any], Dataset], value: object) -> None:
        names = [one.name for one in self._columns]
        self.workspace.edit_data(f"Change a column's {what}", lambda dataset: change(dataset, names, value))

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.name.clearFocus()
            self.workspace.edit_data("Rename a column", partial(columns.rename, old=self._named, new=self.name.text()))
            self.refresh_soon()
