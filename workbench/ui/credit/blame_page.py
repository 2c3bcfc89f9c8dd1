"""Where the selected unit's blame came from, where an output's error goes, or a weight's chain rule."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QGridLayout

from workbench.data.dataset import Floats
from workbench.learning.ailments import FLAT, STEEPEST
from workbench.learning.network import Unit, Weight
from workbench.learning.switching_off import SwitchedOff, switch_off
from workbench.learning.trace import Trace
from workbench.project.project import Project
from workbench.project.wording import count, number, why_no_credit
from workbench.project.working.chain import chain_rule
from workbench.project.working.flow import Flow, blame_flow
from workbench.project.working.notation import Phase
from workbench.ui.credit import blame_bars
from workbench.ui.credit.bar_rows import Bar, BarRows
from workbench.ui.credit.blame_bars import name_of
from workbench.ui.credit.tracing import Tracing
from workbench.ui.credit.working import Working
from workbench.ui.jobs import Newest
from workbench.ui.plots.card import WAITING, Card
from workbench.ui.plots.legend import Entry
from workbench.ui.plots.marks import Look
from workbench.ui.plots.plot import Curve, Dots, Plot
from workbench.ui.plots.responses import activation_graph
from workbench.ui.widgets.controls import GAP, Choice, ShortLabel, column, holding, label, row, scrolling
from workbench.ui.workspace import Workspace

_MOST_LISTED, _MOST_CLASSES = 200, 100


@dataclass(frozen=True)
class Account:
    trace: Trace
    unit: Unit
    title: str
    explanation: str
    graph: tuple[Floats, Floats] | None
    bars: list[Bar] = field(default_factory=list)
    chain: Phase | None = None


class _Part(Card):
    def refresh(self) -> None:
        """The page fills it."""


class BlamePage(Tracing):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.account: Account | None = None
        self.subject = Choice("Unit to look at", self._choose_unit, "quiet")
        self.link = Choice("Weight to look at", self._choose_weight, "quiet")
        self.main, self.slope, self.off = _Part(workspace), _Part(workspace), _Part(workspace)
        self.explanation, self.bars, self.working = (
            label(WAITING, "caption", wrap=True),
            BarRows(workspace),
            Working(workspace),
        )
        self.main.arrange(holding(column(self.bars, self.working)), above=(self.explanation,))
        self.graph, self.slope_caption = Plot(self._describe), label(role="caption", wrap=True)
        self.graph.y_axis.setWidth(44)
        self._curve, self._tangent, self._point = (self.graph.add(kind()) for kind in (Curve, Curve, Dots))
        self.slope.arrange(self.graph, above=(self.slope_caption,))
        self.contributions, self.off_caption = BarRows(workspace), ShortLabel("caption")
        self.off.arrange(scrolling(self.contributions), above=(self.off_caption,))
        self._switched_off = Newest(workspace.scoring, self._show_switched_off, self)

        hint = ShortLabel("caption")
        hint.set_text("Or click a unit or a link in the diagram.")
        chooser = row(label("Look at", "caption"), self.subject, self.link, 6, hint, gap=4, margins=(4, 0, 0, 0))
        chooser.setStretchFactor(hint, 1)
        self._grid = grid = QGridLayout()
        grid.setSpacing(GAP)
        grid.addWidget(self.main, 0, 0)
        grid.addWidget(self.slope, 0, 1)
        grid.addWidget(self.off, 1, 0, 1, 2)
        grid.setColumnStretch(0, 68)
        grid.setColumnStretch(1, 32)
        grid.setRowStretch(0, 60)
        layout = column(chooser, grid, gap=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def _unit(self) -> Unit:
        return self.workspace.selection.unit or Unit(1, 0)

    def resizeEvent(self, _: object) -> None:
        self.refresh_soon()

    def refresh(self) -> None:
        workspace, unit = self.workspace, self._unit
        project, weight, places = workspace.project, workspace.selection.weight, workspace.selection.decimals
        if self.is_new("choices", project.network.shape, project.targets, unit, weight):
            self._offer(project, unit, weight)
        feeds_others = weight is None and unit.layer < project.network.shape.layers[-1]
        self.off.setVisible(feeds_others)
        self._grid.setRowStretch(1, 40 * feeds_others)
        room = max(4, (self.main.height() - 140) // 19)
        self.ask(partial(_account, unit, weight, room, places), unit, weight, room, places, workspace.theme)
        if feeds_others and workspace.engine.ready and self.is_new("off", project, unit, workspace.theme):
            self._switched_off.request(partial(_switch_off, project, unit), sparingly=True)

    def _offer(self, project: Project, unit: Unit, weight: Weight | None) -> None:
        shape = project.network.shape
        each = _MOST_LISTED // len(shape.layers)
        units = sorted(
            {unit, *(Unit(layer, at) for layer in shape.layers for at in range(min(each, shape.sizes[layer])))}
        )
        self.subject.offer([(name_of(project, one), one) for one in units], unit)
        columns = (
            sorted({weight.column if weight else 0, *range(min(_MOST_LISTED, shape.matrix_shape(unit.layer)[1]))})
            if unit.layer
            else []
        )
        links: list[tuple[str, object]] = [("the unit itself", None)]
        for at in columns:
            layer, source = shape.source_of(unit.layer, at)
            links.append(
                (
                    "its bias" if source is None else f"its weight from {name_of(project, Unit(layer, source))}",
                    Weight(*unit, at),
                )
            )
        self.link.offer(links, weight)

    def _choose_unit(self, unit: object) -> None:
        self.workspace.selection.select_unit(unit if isinstance(unit, Unit) else None)

    def _choose_weight(self, weight: object) -> None:
        self.workspace.selection.select_part(weight if isinstance(weight, Weight) else self._unit)

    def show_why_not(self, reason: str) -> None:
        self.account = None
        self.main.set_title("No step")
        self.explanation.setText(f"{reason} Select another sample.")
        for part in (self.bars, self.working, self.slope):
            part.hide()

    def show_work(self, account: Account) -> None:
        self.account, theme, chain = account, self.workspace.theme, account.chain
        self.main.set_title(account.title)
        self.explanation.setText(account.explanation)
        self.bars.setVisible(chain is None)
        self.working.setVisible(chain is not None)
        is_output = account.unit.layer == len(account.trace.changes)
        self.bars.show_bars(account.bars, "δ" if is_output else "blame")
        if chain:
            self.working.show_working(chain.formulas, chain.lines, max(10, self.workspace.selection.decimals))
        entries = [Entry("the net should rise", theme.positive, "bar"), Entry("should fall", theme.negative, "bar")]
        entries += [Entry("δ from all outputs", theme.text, "tick")] * is_output
        self.main.legend.show_entries(theme, entries if account.bars else [])
        self.slope.setVisible(account.graph is not None)
        self._grid.setColumnStretch(1, 32 * (account.graph is not None))
        if account.graph:
            self._draw_slope(account.trace, account.unit, *account.graph)

    def _draw_slope(self, trace: Trace, unit: Unit, along: Floats, heights: Floats) -> None:
        theme, activation = self.workspace.theme, trace.before.shape.activations[unit.layer - 1]
        net, output, slope = (
            float(one[unit.layer][unit.number]) for one in (trace.signals.nets, trace.signals.outputs, trace.slopes)
        )
        self.slope.set_title(f"Its slope: f′ = {number(slope, 3)}")
        is_flat, state = slope < FLAT * STEEPEST[activation], "off" if activation == "relu" else "saturated"
        self.slope_caption.setText(
            f"Flat here: the unit is {state}, and {'next to ' * bool(slope)}no blame gets through."
            if is_flat
            else "The steeper it is here, the more blame gets through."
        )
        self.graph.dress(theme, "net", f"o = {activation.removesuffix('-sigmoid')}(net)")
        low, high = np.floor(np.nanmin(heights, initial=0)), np.ceil(np.nanmax(heights, initial=1))
        self.graph.set_range(along[0], along[-1], low - 0.12 * (high - low), high + 0.12 * (high - low))
        self._curve.dress(theme.muted)
        self._curve.draw(along, heights)
        reach = np.array([-1, 1]) * along[-1] * 0.3
        self._tangent.dress(theme.bad if is_flat else theme.ink, 2.5)
        self._tangent.draw(net + reach, output + slope * reach)
        self._point.draw((np.array([[net, output]]), Look(11, theme.text, theme.surface)))
        self.slope.legend.show_entries(
            theme, [Entry("this sample", theme.text, "dot"), Entry("slope", theme.bad if is_flat else theme.ink)]
        )

    def _describe(self, pointer: QPoint) -> str:
        if not (self.account and self.account.graph):
            return ""
        along, heights = self.account.graph
        at = np.abs(along - self.graph.to_data(pointer).x()).argmin()
        return f"f({number(along[at])}) = {number(heights[at], 4)}"

    def _show_switched_off(self, outcome: tuple[Project, Unit, SwitchedOff]) -> None:
        project, unit, off = outcome
        theme, bars = self.workspace.theme, blame_bars.contributions(project, off, _MOST_CLASSES)
        self.off.set_title(f"With {name_of(project, unit)} switched off")
        most = f" The {len(bars)} classes that change most." * (len(bars) < len(off.classes))
        self.off_caption.set_text(
            f"Its output held at 0, over {count(off.rows, 'training row')}. Blame knows only small changes.{most}"
        )
        self.contributions.show_bars(bars, "change in the mean error E")
        self.contributions.make_room()
        foretold = [Entry("what its blame foretells, o·Σ w·δ", theme.text, "tick")] * (off.foretold is not None)
        self.off.legend.show_entries(
            theme, [Entry("really rises", theme.positive, "bar"), Entry("falls", theme.negative, "bar"), *foretold]
        )


def _switch_off(project: Project, unit: Unit) -> tuple[Project, Unit, SwitchedOff]:
    with np.errstate(all="ignore"):
        return project, unit, switch_off(project.network, project.targets, project.settings, unit)


def _account(
    unit: Unit, weight: Weight | None, room: int, places: int, project: Project, trace: Trace
) -> tuple[Account, Flow]:
    shape, name, deltas = trace.before.shape, name_of(project, unit), trace.signals.deltas
    activation = shape.activations[unit.layer - 1]
    has_slope = unit.layer in trace.trained_layers and activation in STEEPEST and weight is None
    has_slope &= unit.layer < shape.layers[-1] or trace.settings.loss == "squared"
    graph = (
        activation_graph(activation, trace.signals.nets[unit.layer], unit.number)
        if has_slope and np.isfinite(trace.signals.nets[unit.layer]).all()
        else None
    )
    if weight:
        chain = chain_rule(trace, weight)
        account = Account(trace, unit, chain.title, chain.explanation, None, chain=chain)
    elif unit.layer == shape.layers[-1]:
        deltas = trace.deltas_from(unit.number)
        why = why_no_credit(project) or (
            "The other outputs are taken as right. Added over all outputs, these give each unit's δ."
            if project.settings.hidden
            else "With no hidden layer, the error stays with this unit: each output learns on its own."
        )
        misses = np.abs(trace.desired - trace.signals.outputs[-1])
        if misses[unit.number] < 0.02 * misses.max():
            worst = name_of(project, Unit(unit.layer, int(misses.argmax())))
            why = f"On this sample it has next to no error to send back. That of {worst} is the largest."
        account = Account(
            trace,
            unit,
            f"Following the error of {name}",
            why,
            graph,
            blame_bars.followed(project, trace, deltas, unit, room, places),
        )
    elif unit.layer + 1 not in trace.trained_layers or why_no_credit(project):
        account = Account(trace, unit, f"No blame reaches {name}", why_no_credit(project), None)
    else:
        why = "Each unit that it feeds sends back its own δ, times the weight between them."
        why += " An input cannot learn, so the blame ends here." * (unit.layer == 0)
        account = Account(
            trace, unit, f"The blame of {name}", why, graph, blame_bars.waterfall(project, trace, unit, room, places)
        )
    return account, blame_flow(trace, deltas, 1, all_at_once=True)
