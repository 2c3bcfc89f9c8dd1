"""A trace's numbers, each with its symbol, and the choice of which to show when there are too many."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Floats
from workbench.learning.network import Unit, Weight
from workbench.learning.trace import Trace
from workbench.project.working.notation import Part, Piece, Pieces, Symbol, Value, of_unit, of_weight


@dataclass(frozen=True)
class Room:
    units: int = 12
    terms: int = 7
    weights: int = 30
    focus: Part = None
    """It is shown even if it is small."""


def largest(sizes: Floats, most: int, also: int | None = None) -> list[int]:
    """In their own order."""
    if len(sizes) <= most:
        return list(range(len(sizes)))
    sizes = np.nan_to_num(np.abs(sizes), nan=np.inf)
    sizes[[] if also is None else also] = np.inf
    return sorted(np.argpartition(-sizes, most)[:most].tolist())


@dataclass(frozen=True)
class Values:
    trace: Trace
    room: Room

    def net(self, unit: Unit) -> Value:
        return Value(of_unit("net", unit), self.trace.signals.nets[unit.layer][unit.number], unit)

    def output(self, unit: Unit) -> Value:
        return Value(of_unit("o", unit), self.trace.signals.outputs[unit.layer][unit.number], unit)

    def delta(self, unit: Unit) -> Value:
        return Value(of_unit("δ", unit), self.trace.signals.deltas[unit.layer][unit.number], unit)

    def slope(self, unit: Unit) -> Value:
        return Value(of_unit("f′", unit), self.trace.slopes[unit.layer][unit.number], unit)

    def desired(self, unit: Unit) -> Value:
        return Value(Symbol("d", str(unit.number + 1)), self.trace.desired[unit.number], unit)

    def of_weight(self, base: str, matrices: tuple[Floats, ...], weight: Weight) -> Value:
        return Value(of_weight(base, self.trace.before.shape, weight), matrices[weight.layer - 1][weight[1:]], weight)

    def weight(self, weight: Weight) -> Value:
        return self.of_weight("w", self.trace.before.matrices, weight)

    def source(self, weight: Weight) -> Value:
        """What the weight multiplies."""
        layer, number = self.trace.before.shape.source_of(weight.layer, weight.column)
        return Value(Symbol("x", "0"), 1.0) if number is None else self.output(Unit(layer, number))

    def units(self, layer: int, sizes: Floats) -> list[Unit]:
        focus = self.room.focus
        also = focus[1] if focus and focus.layer == layer else None
        return [Unit(layer, number) for number in largest(sizes, self.room.units, also)]

    def sum_of(self, amounts: Floats, term: Callable[[int], Pieces], also: int | None = None) -> Pieces:
        """The largest terms, and then the rest as one."""
        shown = largest(amounts, self.room.terms - (len(amounts) > self.room.terms), also)
        terms = [term(index) for index in shown]
        if rest := len(amounts) - len(shown):
            terms.append(
                (Value(Symbol(f"{rest:,} smaller terms"), float(np.delete(amounts, shown).sum()), is_rest=True),)
            )
        pieces: list[Piece] = [piece for one in terms for piece in (" + ", *one)]
        return tuple(pieces[1:])

    def unit_note(self, unit: Unit) -> str:
        """An output's name, where it has one that tells it from the others."""
        targets = self.trace.targets
        if unit.layer < len(self.trace.changes) or targets.units == 1:
            return ""
        name = targets.names[unit.number]
        return f"class {name}" if targets.classes else name * (name != str(self.desired(unit).symbol))

    def left_out(self, shown: int, of: int, things: str) -> str:
        return f"The {shown} largest of {of:,} {things}. Select another in the diagram to see it." * (shown < of)
