"""One learning step, as Python and the command line offer it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from workbench.data.dataset import Floats
from workbench.errors import InputError
from workbench.formats.trace_latex import as_latex
from workbench.formats.trace_text import as_markdown, as_plain, as_table
from workbench.learning.settings import Settings
from workbench.learning.trace import Trace

FORMATS: dict[str, Callable[[Trace, int], str]] = {
    "text": as_plain,
    "markdown": as_markdown,
    "latex": as_latex,
    "table": as_table,
}
USUAL_DIGITS, DIGITS = 6, range(1, 13)


class LayerStep(NamedTuple):
    net: Floats
    output: Floats
    delta: Floats
    weight_change: Floats
    """A row [Δw₀, Δw₁, … Δwₙ] for each unit."""


@dataclass(frozen=True, eq=False, repr=False)
class TracedStep:
    trace: Trace

    @property
    def settings(self) -> Settings:
        return self.trace.settings

    @property
    def layers(self) -> list[LayerStep]:
        """From layer 1 up."""
        parts = zip(*(kind[1:] for kind in self.trace.signals), self.trace.changes, strict=True)
        return [LayerStep(*(values.copy() for values in layer)) for layer in parts]

    @property
    def batch(self) -> list[int]:
        """The rows, from 1, that make the step together."""
        return (self.trace.batch + 1).tolist()

    @property
    def error_before(self) -> float:
        return self.trace.error(self.trace.signals)

    @property
    def error_after(self) -> float:
        return self.trace.error(self.trace.afterwards)

    def written(self, format: str = "text", digits: int = USUAL_DIGITS) -> str:
        if format not in FORMATS:
            raise InputError(f"There is no format “{format}”. There are {', '.join(FORMATS)}.")
        if digits not in DIGITS:
            raise InputError(f"The digits must be a whole number from {DIGITS[0]} to {DIGITS[-1]}, not “{digits}”.")
        return FORMATS[format](self.trace, int(digits))

    def __str__(self) -> str:
        return self.written()

    def __repr__(self) -> str:
        return f"<One step of a {self.trace.before.shape} network on row {self.trace.row + 1}>"
