"""What can be chosen about a generated data set. The gallery's form and its checks derive from these."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.data.dataset import Floats
from workbench.data.generators.points import Placed
from workbench.errors import InputError


@dataclass(frozen=True)
class Number:
    """It takes whole numbers only if its default is an int."""

    title: str
    help: str
    default: float
    least: float
    most: float

    @property
    def takes(self) -> str:
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.least:.15g} to {self.most:.15g}".replace("-", "−")

    def checked(self, given: Any) -> float:
        """`given` may be as it was typed."""
        try:
            value = float(str(given).replace("−", "-"))
        except ValueError:
            value = math.nan
        whole = isinstance(self.default, int)
        if not self.least <= value <= self.most or (whole and not value.is_integer()):
            raise InputError(f"{self.title} takes {self.takes}, not “{given}”.")
        return int(value) if whole else value + 0.0  # + 0.0 makes −0 into 0


@dataclass(frozen=True)
class OneOf:
    title: str
    help: str
    default: str
    options: tuple[str, ...]

    def checked(self, given: Any) -> str:
        if given not in self.options:
            raise InputError(f"{self.title} takes one of {', '.join(self.options)}; not “{given}”.")
        return str(given)


@dataclass(frozen=True)
class Places:
    """A table with a row of numbers for each class. Its value holds only the entries that the user has set."""

    columns: tuple[Number, ...]
    table: Callable[[Mapping[str, Any]], Floats]
    """Gives the whole table, from the values of all the parameters."""
    default: Placed = field(default_factory=dict)

    def checked(self, given: Any) -> Placed:
        """`given` has entries by (row, column), or is a list of the first rows."""
        try:
            if isinstance(given, list):
                given = {(row, at): value for row, values in enumerate(given) for at, value in enumerate(values)}
            return {(row, column): self.columns[column].checked(value) for (row, column), value in given.items()}
        except AttributeError, IndexError, TypeError, ValueError:
            raise InputError(f"A place is a row of {', '.join(one.title for one in self.columns)}.") from None


Parameter = Number | OneOf | Places

SEED = Number("Seed", "The same seed draws the same data.", 0, 0, 2**32 - 1)


def per_class(default: int) -> Number:
    return Number("Per class", "How many samples each class has.", default, 2, 100_000)


def rows(default: int) -> Number:
    return Number("Rows", "How many samples there are.", default, 10, 100_000)


def classes(default: int, most: int = 8) -> Number:
    return Number("Classes", "How many classes there are.", default, 2, most)


def noise(default: float, what: str = "each point") -> Number:
    return Number("Noise", f"The standard deviation of a random shift of {what}.", float(default), 0, 2)
