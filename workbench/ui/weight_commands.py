"""What can be done to a weight, a unit or a layer, wherever it is shown."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from workbench.errors import InputError
from workbench.formats import numerals
from workbench.learning.network import Unit, Weight
from workbench.project import layers, weights
from workbench.project.project import Project
from workbench.project.weights import Block
from workbench.project.wording import weight_name
from workbench.ui.workspace import Workspace

NUDGE = 0.1
"""For one notch of the wheel, or one press of an arrow key."""


def shown_value(workspace: Workspace, weight: Weight) -> float:
    """A bias may be shown as the threshold t = −w₀."""
    value = float(workspace.project.network.matrices[weight.layer - 1][weight.unit, weight.column])
    return _sign(workspace, weight) * value + 0.0


def _sign(workspace: Workspace, weight: Weight) -> int:
    return -1 if weight.column == 0 and workspace.selection.threshold_form else 1


def _set(
    workspace: Workspace, weight: Weight, value: Callable[[], float], gesture: object = None, *, as_shown: bool = True
) -> None:
    shape = workspace.project.network.shape
    if shape.has(weight):
        sign = _sign(workspace, weight) if as_shown else 1
        name = f"Set {weight_name(shape, weight, sign < 0)}"
        workspace.edit(name, lambda project: weights.set_weights(project, weight, sign * value()), gesture=gesture)


def type_weight(workspace: Workspace, weight: Weight, text: str, *, as_shown: bool = True) -> None:
    """Unless `as_shown`, a bias is a bias even while thresholds are shown."""

    def typed() -> float:
        # Nobody groups the thousands of a weight, so a comma is a decimal mark.
        if (value := numerals.parse(text, "," if "." not in text else ".")) is None:
            raise InputError(f"A weight is a number, such as −0.5, not “{text}”.")
        return value

    _set(workspace, weight, typed, as_shown=as_shown)


def slide_weight(workspace: Workspace, weight: Weight, start: float, pixels: float, gesture: object) -> None:
    """While it is dragged up by so many pixels. It lands on hundredths, which a pencil can follow."""
    step = 0.02 * max(1.0, 10.0 ** math.floor(math.log10(abs(start) / 3 or 1)))
    _set(workspace, weight, lambda: round(start + step * pixels, 2), gesture)


def nudge_weight(workspace: Workspace, weight: Weight, notches: float) -> None:
    _set(workspace, weight, lambda: round(shown_value(workspace, weight) + NUDGE * notches, 10), ("nudge", weight))


def add_block_commands(menu: QMenu, workspace: Workspace, block: Block, what: str) -> None:
    network = workspace.project.network
    marks = network.frozen_marks[block.layer - 1][block[1:]]
    is_cut = marks.all() and not network.matrices[block.layer - 1][block[1:]].any()
    if not marks.all():
        _add(menu, workspace, f"Freeze {what}", partial(weights.freeze, block=block))
    if marks.any():
        _add(
            menu,
            workspace,
            f"Let {what} learn again, from 0" if is_cut else f"Unfreeze {what}",
            partial(weights.freeze, block=block, frozen=False),
        )
    if not is_cut and block.columns != Block(0).columns:
        _add(menu, workspace, f"Cut {what}", partial(weights.cut, block=block))


def add_unit_commands(menu: QMenu, workspace: Workspace, unit: Unit) -> None:
    menu.addAction("Inspect this unit", partial(workspace.selection.inspect, unit))
    add_block_commands(menu, workspace, Block(unit.layer, slice(unit.number, unit.number + 1)), "the unit's weights")
    if unit.layer <= len(workspace.project.settings.hidden):
        menu.addAction("Remove this unit", partial(remove_unit, workspace, unit))


def remove_unit(workspace: Workspace, unit: Unit) -> None:
    if 0 < unit.layer <= len(workspace.project.settings.hidden):
        workspace.selection.select_unit(None)
        workspace.edit_layers("Remove unit", partial(layers.remove_unit, layer=unit.layer, unit=unit.number))
    else:
        workspace.say("Only hidden units can be removed: the data decides the inputs and the outputs.")


def _add(menu: QMenu, workspace: Workspace, name: str, edit: Callable[[Project], Project]) -> None:
    menu.addAction(name, partial(workspace.edit, name, edit))
