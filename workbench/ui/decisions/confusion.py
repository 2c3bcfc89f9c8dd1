"""The confusion matrix, and the samples in one of its cells."""

import numpy as np
from PySide6.QtGui import QColor

from workbench.data.dataset import Indices
from workbench.data.pictures import Pictures
from workbench.learning.answers import Tally
from workbench.project.wording import count
from workbench.ui.decisions.bar import tally_colours
from workbench.ui.decisions.card import ScoredCard, SideBySide
from workbench.ui.decisions.matrix import Cell, Matrix
from workbench.ui.decisions.sample_grid import SampleGrid
from workbench.ui.decisions.scoring import Answered, Judged, Scoring
from workbench.ui.plots.gallery import Album, Gallery
from workbench.ui.plots.legend import Entry
from workbench.ui.widgets.controls import Button, Choice, column, holding
from workbench.ui.workspace import Workspace


class ConfusionPage(SideBySide):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        self.card, self.samples = MatrixCard(workspace, scoring), CellSamples(workspace, scoring)
        self.matrix = self.card.matrix
        super().__init__({self.card: 1, self.samples: 1})
        self.matrix.picked.connect(self._choose)
        self.samples.everything.clicked.connect(self._show_every_mistake)
        scoring.changed.connect(self._keep_valid)
        self._scoring = scoring
        self._chosen_among: object = None
        scoring.changed.connect(self._suit_the_classes)
        self._suit_the_classes()

    def _suit_the_classes(self) -> None:
        matrix = 76 if len(self.card.workspace.project.dataset.classes) > 12 else 66
        self.samples.setMinimumWidth(140 if self.card.workspace.project.samples.image_shape else 206)
        self.share_out({self.card: matrix, self.samples: 100 - matrix})

    def _choose(self, cell: Cell | None) -> None:
        self._chosen_among = self.matrix.judged and self.matrix.judged.classes
        self.matrix.chosen = self.samples.cell = cell
        self.matrix.viewport().update()
        self._keep_valid()
        self.samples.refresh_soon()

    def _show_every_mistake(self) -> None:
        self._choose(None)

    def _keep_valid(self) -> None:
        """A cell means nothing among other classes, or under a rule that has no such column."""
        judged, cell = self._scoring.judged, self.matrix.chosen
        if cell and not (
            judged and judged.classes == self._chosen_among and (cell[1] >= 0 or cell[1] in judged.reasons)
        ):
            self._choose(None)


class MatrixCard(ScoredCard):
    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        super().__init__(workspace, scoring)
        self.matrix = Matrix()
        self.form = Choice("Counts or shares", lambda _: self.refresh(), "quiet")
        self.form.offer([("Counts", False), ("% of each class", True)], False)
        self.arrange(self.matrix, (self.form,))
        self.set_title("Confusion matrix")

    def show_verdicts(self, judged: Judged) -> None:
        theme, shares = self.workspace.theme, self.form.currentIndex() == 1
        if self.is_new("matrix", judged, theme, shares):
            self.matrix.show_matrix(judged, theme, shares=shares)
            colours = (QColor(int(theme.tint(colour, 0.46))).name() for colour in tally_colours(theme))
            entries = [Entry(name, colour, "bar") for name, colour in zip(Tally._fields, colours, strict=True)]
            self.legend.show_entries(theme, [*entries, Entry("Click a cell to list it.", key="none", on_paper="")])


class CellSamples(ScoredCard):
    """The surest first."""

    def __init__(self, workspace: Workspace, scoring: Scoring) -> None:
        super().__init__(workspace, scoring)
        self.cell: Cell | None = None
        self._pictures: Pictures | None = None
        self._shown: Answered | None = None
        self.lines = SampleGrid("The cell's samples", scoring, "No samples")
        self.gallery = Gallery("The cell's pictures", "No samples")
        self.gallery.picked.connect(self._select)
        self.everything = Button("Show every misclassified sample", "close", role="small")
        self.arrange(holding(column(self.lines, self.gallery)), (self.everything,))

    def show_verdicts(self, judged: Judged) -> None:
        theme, selection = self.workspace.theme, self.workspace.selection
        if self.is_new("samples", judged, self.cell, theme):
            self._list(judged, self._places(judged))
        if self.is_new("selected", selection.sample, judged.answered.project.samples):
            self.gallery.select(None if self.scoring.selected_place(judged.answered) is None else selection.sample)
        self.lines.follow_selection()

    def _places(self, judged: Judged) -> Indices:
        labels, order, cell = judged.answered.labels, judged.answered.answers.leaders.by_lead[::-1], self.cell
        wanted = (labels == cell[0]) & (judged.verdicts == cell[1]) if cell else judged.verdicts != labels
        return order[wanted[order]]

    def _list(self, judged: Judged, places: Indices) -> None:
        theme, samples = self.workspace.theme, judged.answered.project.samples
        self._shown, shape = judged.answered, samples.image_shape
        self.gallery.setVisible(shape is not None)
        self.lines.setVisible(shape is None)
        self.lines.show_samples(judged, places, theme)
        if shape:
            if not (self._pictures and self._pictures.dataset is samples.dataset):
                self._pictures = Pictures(samples.dataset, shape)
            self.gallery.show_pictures(Album.of(self._pictures, samples.parts), judged.answered.rows[places], theme)
        if self.is_new("cell", self.cell):
            for view in (self.lines, self.gallery):
                view.verticalScrollBar().setValue(0)
        self.everything.setVisible(self.cell is not None)
        self.set_title(" → ".join(map(judged.name_of, self.cell)) if self.cell else "Misclassified")
        listed = count(len(places), "sample") + ", surest first" * (self.width() > 170 and len(places) > 1)
        self.legend.show_entries(theme, [Entry(listed, key="none")] * bool(len(places)))

    def _select(self, row: int) -> None:
        if self._shown:
            self.scoring.select(self._shown, int(np.searchsorted(self._shown.rows, row)))
