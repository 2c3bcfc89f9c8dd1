"""The bars of the Blame page. Worked out off the window's thread."""

import numpy as np

from workbench.data.dataset import Floats
from workbench.learning.network import Unit
from workbench.learning.switching_off import SwitchedOff
from workbench.learning.trace import Trace
from workbench.project.project import Project
from workbench.project.wording import count, number, percentage
from workbench.project.working.notation import as_text, written
from workbench.project.working.values import Room, Values, largest
from workbench.ui.credit.bar_rows import Bar


def name_of(project: Project, unit: Unit) -> str:
    if unit.layer == project.network.shape.layers[-1]:
        return f"output {project.targets.names[unit.number]}" if project.targets.units > 1 else "the output"
    return f"layer {unit.layer}, unit {unit.number + 1}" if unit.layer else project.samples.input_names[unit.number]


def waterfall(project: Project, trace: Trace, unit: Unit, room: int, places: int) -> list[Bar]:
    """Each share w·δ in turn, their sum, and that times the slope."""
    values, (links, shares) = Values(trace, Room()), trace.shares(unit)
    shown, reached = largest(shares, room - 2 - (len(shares) > room - 2)), 0.0
    bars: list[Bar] = []
    for at in shown:
        fed = Unit(*links[at][:2])
        detail = as_text([values.weight(links[at]), " × ", values.delta(fed)], places)
        bars.append(
            Bar(
                f"from {name_of(project, fed)}",
                reached,
                reached + shares[at],
                written(shares[at], places),
                detail,
                links[at],
                follows=bool(bars),
            )
        )
        reached += shares[at]
    total = float(shares.sum())
    if rest := len(shares) - len(shown):
        bars.append(Bar(count(rest, "other"), reached, total, written(total - reached, places), follows=True))
    bars.append(Bar("Σ w·δ", 0, total, written(total, places), is_total=True, follows=True))
    if unit.layer:
        delta, slope = values.delta(unit).number, written(values.slope(unit).number, places)
        bars.append(Bar("δ", 0, delta, written(delta, places), f"× slope {slope}", unit, is_total=True))
    return bars


def followed(
    project: Project, trace: Trace, own: tuple[Floats, ...], output: Unit, room: int, places: int
) -> list[Bar]:
    """The δ that one output's error gives each hidden unit, against the unit's whole δ."""
    whole, hidden = trace.signals.deltas, trace.trained_layers[:-1]
    units = [output] + [
        Unit(layer, number)
        for layer in reversed(hidden)
        for number in largest(own[layer], max(1, (room - 1) // len(hidden)))
    ]
    return [
        Bar(
            name_of(project, unit),
            0,
            own[unit.layer][unit.number],
            written(own[unit.layer][unit.number], places),
            "",
            unit,
            whole[unit.layer][unit.number],
        )
        for unit in units
    ]


def contributions(project: Project, off: SwitchedOff, room: int) -> list[Bar]:
    classes, bars = project.dataset.classes, []
    shown = largest(off.rise, room)
    for at in shown if len(shown) <= 4 else sorted(shown, key=lambda one: -abs(off.rise[one])):
        right = f"{percentage(off.right[0][at])} → {percentage(off.right[1][at])} correct" if off.right else ""
        name = f"class {classes[off.classes[at]]}" if classes else "all rows"
        foretold = None if off.foretold is None else float(np.nan_to_num(off.foretold[at]))
        bars.append(
            Bar(name, 0, off.rise[at], "+" * bool(off.rise[at] > 0) + number(off.rise[at]), right, tick=foretold)
        )
    return bars
