"""One unit's arithmetic for the selected sample, with its weights ready to change."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.data.dataset import Floats
from workbench.data.generators import subscript
from workbench.learning.network import Shape, Unit, Weight
from workbench.project.project import Project
from workbench.project.wording import count, notation, number, rounded, short_unit_name, unit_name, weight_name
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import WAITING, Card
from workbench.ui.plots.legend import DOTTED
from workbench.ui.plots.marks import Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.plots.responses import activation_graph
from workbench.ui.theme import figures_font
from workbench.ui.widgets.controls import STRETCH, Choice, ShortLabel, column, divider, holding, label, row, tip
from workbench.ui.widgets.weight_field import WeightField
from workbench.ui.workspace import Workspace

_TERMS = 5
"""Rows for the bias and the inputs. If those are too few, the last row sums the smaller terms."""


@dataclass(frozen=True)
class Working:
    project: Project
    unit: Unit
    sample: int
    inputs: Floats
    """From x₀ = 1 on."""
    net: float
    output: float
    graph: tuple[Floats, Floats]

    @property
    def products(self) -> Floats:
        return self.project.network.matrices[self.unit.layer - 1][self.unit.number] * self.inputs


def work_out(project: Project, unit: Unit, sample: int) -> Working:
    shape = project.network.shape
    signals = project.network.respond_from(0, project.samples.inputs, np.array([sample]))
    inputs = np.concatenate([[1.0], *(signals[source].outputs[0] for source in shape.sources(unit.layer))])
    nets, outputs = (values[0] for values in signals[unit.layer])
    graph = activation_graph(shape.activations[unit.layer - 1], nets, unit.number)
    return Working(project, unit, sample, inputs, nets[unit.number], outputs[unit.number], graph)


class _Term:
    def __init__(self, workspace: Workspace) -> None:
        self.name, self.field, self.times, self.product = label(), WeightField(workspace), _figure(), _figure()
        self.field.setProperty("role", "tight")
        self.source = ShortLabel("caption")
        self.widgets = (self.name, self.field, self.times, self.source, self.product)


def _figure() -> ShortLabel:
    made = ShortLabel("small", align=Qt.AlignmentFlag.AlignRight)
    made.setFont(figures_font(12))
    return made


class Inspector(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.working: Working | None = None
        self.form = Choice("Bias or threshold", self._choose_form, "quiet")
        self.form.setToolTip(tip("The same unit, written with a bias w₀ or with a threshold t = −w₀."))
        self.formula = ShortLabel()
        self.terms = [_Term(workspace) for _ in range(_TERMS)]
        self._others_name, self._others = label(role="caption"), _figure()
        self._net_name, self._output_name = label("net", "caption"), label(role="caption")
        self.net, self.output = ShortLabel("figure"), ShortLabel("figure")

        self._grid = grid = QGridLayout()
        grid.setHorizontalSpacing(5)
        grid.setVerticalSpacing(3)
        for index, term in enumerate(self.terms):
            for place, widget in enumerate(term.widgets):
                grid.addWidget(widget, index, place)
        grid.addWidget(self._others_name, _TERMS, 0, 1, 4)
        grid.addWidget(self._others, _TERMS, 4)
        grid.setColumnStretch(2, 4)
        grid.setColumnStretch(4, 4)

        self.plot = Plot(self._describe)
        self.plot.y_axis.setWidth(44)
        self._guides, self._graph = self.plot.add(Curve(smooth=False)), self.plot.add(Curve())
        self._point = self.plot.add(Dots())
        results = holding(column(self._net_name, self.net, 6, self._output_name, self.output, STRETCH, gap=0))
        self._results = row(results, self.plot, margins=(0, 3, 0, 0))
        self._workings = Newest(workspace.drawing, self._show, self)
        self.arrange(holding(self._results), (self.form,), above=(self.formula, holding(grid), divider(None, 1)))
        self.legend.hide()
        self._body: list[QWidget] = [results, self.plot]
        for widget in (*self._body, *(widget for term in self.terms for widget in term.widgets)):
            widget.hide()
        self.set_title("Unit")
        self.formula.set_text(WAITING)

    def _choose_form(self, threshold: object) -> None:
        self.workspace.selection.show_thresholds(bool(threshold))

    def refresh(self) -> None:
        workspace, selection = self.workspace, self.workspace.selection
        self.form.offer([("Bias w₀", False), ("Threshold t", True)], selection.threshold_form)
        if self.is_new("room", selection.decimals):  # more digits take it from the graph and the names
            self._results.setStretch(0, 20 + 3 * selection.decimals)
            self._results.setStretch(1, 66)
            self._grid.setColumnStretch(3, 3 * (selection.decimals <= 3))
        shape = workspace.project.network.shape
        unit = selection.unit if selection.unit and selection.unit.layer else Unit(shape.layers[-1], 0)
        look = (workspace.theme, selection.threshold_form, selection.decimals, selection.weight)
        if workspace.engine.ready and self.is_new("working", workspace.project, unit, selection.sample, look):
            work = partial(work_out, workspace.project, unit, selection.sample)
            self._workings.request(work, sparingly=workspace.runner.flat_out)

    def _show(self, working: Working) -> None:
        project, selection = working.project, self.workspace.selection
        if project.start.shape != self.workspace.project.start.shape:
            return
        columns, self.working = self._columns_shown(working), working
        name, threshold = unit_name(project, *working.unit), selection.threshold_form
        self.set_title(f"{name[0].upper()}{name[1:]} · sample {working.sample + 1:,}")
        scaled = working.unit.layer == 1 and project.settings.scale != "none"
        formula = partial(_formula, project.start.shape, working.unit.layer, threshold)
        self.formula.set_text(formula(4) + ", with each x scaled" * scaled, formula(2) + ", x scaled" * scaled)

        def written(value: float) -> str:
            return rounded(value, selection.decimals)

        for part in self._body:
            part.show()
        products = working.products
        for index, term in enumerate(self.terms):
            for widget in term.widgets:
                widget.setVisible(index < len(columns))
            if index < len(columns):
                at = columns[index]
                weight, is_threshold = Weight(*working.unit, at), at == 0 and threshold
                term.name.setText("t" if is_threshold else f"w{subscript(at)}")
                term.field.setFixedWidth(50 + 7 * selection.decimals)
                term.field.show_weight(weight, weight_name(project.start.shape, weight, threshold))
                term.times.set_text(f"× {'−1' if is_threshold else written(working.inputs[at])}")
                source_layer, source = project.start.shape.source_of(working.unit.layer, at)
                origin = "" if source is None else short_unit_name(project, Unit(source_layer, source))
                term.source.set_text(origin and f"({origin})")
                term.product.set_text(f"= {written(products[at])}")
        others = len(products) - len(columns)
        for widget in (self._others_name, self._others):
            widget.setVisible(others > 0)
        self._others_name.setText(count(others, "smaller term"))
        self._others.set_text(f"= {written(np.delete(products, columns).sum())}")
        activation = project.start.shape.activations[working.unit.layer - 1]
        self._output_name.setText(f"o = {activation.removesuffix('-sigmoid')}(net)")
        self.net.set_text(written(working.net))
        self.output.set_text(written(working.output))
        self._draw_graph(working)

    def _columns_shown(self, working: Working) -> list[int]:
        """The largest terms, the selected weight among them. Rows stay put while one is being changed."""
        before = [term.field.weight for term in self.terms if term.field.isVisibleTo(self)]
        in_use = any(term.field.hasFocus() or term.field.underMouse() for term in self.terms)
        same = self.working and (self.working.unit, len(self.working.inputs)) == (working.unit, len(working.inputs))
        if in_use and same:
            columns = [weight.column for weight in before if weight and weight.column]
        else:
            sizes, selected = np.abs(working.products[1:]), self.workspace.selection.weight
            if selected and selected[:2] == working.unit and selected.column:
                sizes[selected.column - 1] = np.inf
            columns = sorted(
                (1 + np.argsort(-sizes, kind="stable")[: _TERMS - (1 if len(sizes) < _TERMS else 2)]).tolist()
            )
        return [*columns, 0] if self.workspace.selection.threshold_form else [0, *columns]

    def _draw_graph(self, working: Working) -> None:
        theme, (along, heights) = self.workspace.theme, working.graph
        if self.is_new("look", theme):
            self.plot.dress(theme, "net", "o")
            self._graph.dress(theme.text)
            self._guides.dress(theme.ink, 1, DOTTED)
        low, high = np.floor(np.nanmin(heights, initial=0)), np.ceil(np.nanmax(heights, initial=1))
        low, high = low - 0.08 * (high - low), high + 0.08 * (high - low)
        self.plot.set_range(along[0], along[-1], low, high)
        self._graph.draw(along, heights)
        self._guides.draw([along[0], working.net, working.net], [working.output, working.output, low])
        self._point.draw((np.array([[working.net, working.output]]), Look(11, theme.ink, theme.surface)))

    def _describe(self, pointer: QPoint) -> str:
        if self.working is None:
            return ""
        along, heights = self.working.graph
        at = np.abs(along - self.plot.to_data(pointer).x()).argmin()
        return f"f({number(along[at])}) = {number(heights[at], 4)}"


def _formula(shape: Shape, layer: int, threshold: bool, most_terms: int) -> str:
    def term(index: int) -> str:
        source_layer, source = shape.source_of(layer, index)
        return f"w{subscript(index)}{'·o' if source_layer else 'x'}{notation(Unit(source_layer, source or 0))}"

    inputs = shape.matrix_shape(layer)[1] - 1
    listed = inputs if inputs <= most_terms else most_terms // 2
    terms = " + ".join(map(term, range(1, listed + 1))) + f" + … + {term(inputs)}" * (listed < inputs)
    return f"net = {terms} − t" if threshold else f"net = w₀ + {terms}"
