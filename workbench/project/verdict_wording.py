"""Why a sample got its verdict, in numbers that a student can check."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats
from workbench.learning.decisions import judge_for
from workbench.learning.kernels.records import NONE_FIRED
from workbench.learning.network import Response
from workbench.project.project import Project
from workbench.project.wording import number

_MOST_NAMED = 3


class Explanation(NamedTuple):
    headline: str
    reason: str

    def __str__(self) -> str:
        return f"{self.headline}: {self.reason}"


def explain_verdict(project: Project, response: Response, verdict: int) -> Explanation:
    """For the first sample of `response`."""
    judge, nets, outputs = judge_for(project.settings), response.nets[0], response.outputs[0]
    values, level = (nets, 0.0) if judge.by_net else (outputs, judge.middle)
    layer = _Layer(project.targets.classes, values, nets, outputs >= judge.middle, level, judge.by_net)
    margin = project.settings.margin if project.settings.decision == "margin" else None
    if not np.isfinite(nets).all():
        reason = "the sums overflow, so this means nothing"
    elif len(outputs) == 1:
        reason = layer.shared(margin, verdict >= 0)
    elif project.settings.decision == "strict":
        reason = layer.strict(verdict)
    else:
        reason = layer.largest(verdict >= 0) if not margin else layer.by_margin(margin, verdict >= 0)
    return Explanation(f"Decided {layer.classes[verdict]}" if verdict >= 0 else "Undecided", reason)


def _places(agree: Callable[[int], bool], margin: float = 0.0) -> int:
    """The fewest decimals with which the figures, as written, `agree` with the verdict."""
    least = next((places for places in range(2, 5) if round(margin, places) == margin), 4)
    return next((places for places in range(least, 16) if agree(places)), least)


def _written(value: float, places: int) -> str:
    return f"{value:z,.{places}f}".replace("-", "−") if abs(value) < 1e12 else number(value, 12)


class _Layer(NamedTuple):
    classes: tuple[str, ...]
    values: Floats
    """What the rule compares: the outputs, or for threshold units the nets."""
    nets: Floats
    fires: np.ndarray
    level: float
    by_net: bool

    @property
    def ranked(self) -> list[int]:
        return np.argsort(-self.nets, kind="stable").tolist()

    def at(self, unit: int, places: int) -> float:
        return round(float(self.values[unit]), places)

    def named(self, unit: int, places: int) -> str:
        """Brackets keep a class such as 3 apart from its number."""
        name, value = self.classes[unit], _written(self.values[unit], places)
        if self.by_net:
            return f"{name} (net {value})"
        return f"{name} ({value})" if name[-1:].isdigit() else f"{name} {value}"

    def firing_shows(self, units: list[int], places: int) -> bool:
        return all((self.at(unit, places) >= self.level) == self.fires[unit] for unit in units)

    def strict(self, verdict: int) -> str:
        ranked, level = self.ranked, number(self.level)
        places = _places(lambda places: self.firing_shows(ranked[:2], places))
        first, second = (self.named(unit, places) for unit in ranked[:2])
        if verdict == NONE_FIRED:
            return f"none fired, as even the largest, {first}, is below {level}"
        if verdict >= 0:
            return f"only {first} fired, by reaching {level}; the next is {second}"
        fired = [unit for unit in ranked if self.fires[unit]]
        names = [self.named(unit, places) for unit in fired[:_MOST_NAMED]]
        names += [f"{len(fired) - _MOST_NAMED:,} more"] * (len(fired) > _MOST_NAMED)
        return f"several fired, as {', '.join(names[:-1])} and {names[-1]} each reach {level}"

    def largest(self, decided: bool) -> str:
        first, second = self.ranked[:2]
        both = f"{self.classes[first]} and {self.classes[second]}"
        if not decided:
            return f"{both} tie for the largest, at {'net ' * self.by_net}{_written(self.values[first], 2)}"
        if not self.by_net and self.at(first, 4) == self.at(second, 4):  # as saturated units are
            nets = self._replace(values=self.nets, by_net=True).largest(decided)
            return f"{both} both give about {_written(self.values[first], 2)}, but {nets}"
        places = _places(lambda places: self.at(first, places) > self.at(second, places))
        return f"{self.named(first, places)} is the largest, ahead of {self.named(second, places)}"

    def by_margin(self, margin: float, decided: bool) -> str:
        first, second = self.ranked[:2]

        def lead(places: int) -> float:
            """Of the figures as written, so that the subtraction can be checked."""
            return round(self.at(first, places) - self.at(second, places), places)

        tied = not decided and lead(4) == 0
        places = _places(lambda at: tied or (lead(at) > 0 and (lead(at) >= round(margin, at)) == decided), margin)
        one, other = self.named(first, places), self.named(second, places)
        race = f"{one} is level with {other}" if tied else f"{one} leads {other} by {_written(lead(places), places)}"
        return f"{race}, and the margin is {_written(margin, places)}"

    def shared(self, margin: float | None, decided: bool) -> str:
        def lead(places: int) -> float:
            return round(2 * abs(self.at(0, places) - self.level), places)

        def agree(places: int) -> bool:
            return self.firing_shows([0], places) and (not margin or (lead(places) >= round(margin, places)) == decided)

        places, fires, level = _places(agree, margin or 0.0), bool(self.fires[0]), number(self.level)
        value = f"the one unit's {'net' if self.by_net else 'output'} {_written(self.values[0], places)}"
        name = self.classes[fires]
        if not margin:
            outcome = f"reaches {level}, so it fires" if fires else f"is below {level}, so it does not fire"
            return f"{value} {outcome}, which means {name}"
        distance, twice, least = (_written(one, places) for one in (lead(places) / 2, lead(places), margin))
        side = "above" if fires else "below"
        return f"{value} is {distance} {side} {level}, so {name} leads by {twice}, and the margin is {least}"
