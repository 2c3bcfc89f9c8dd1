"""The results that a project keeps through its edits: experiments, and pinned runs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from workbench.learning.evaluation import Score
from workbench.learning.settings import Settings
from workbench.project.experiment import Curve, Experiment
from workbench.project.ground import Ground

if TYPE_CHECKING:
    from workbench.project.project import Project


@dataclass(frozen=True, eq=False)
class Pin:
    """An ordinary run at one moment, with its figures. Pins are for choosing between, so they have no test score."""

    name: str
    project: Project
    epochs: int
    updates: int | None
    """As an experiment counts them. Unknown for a perceptron whose history has been thinned."""
    stopped: str
    train: Score
    validation: Score | None
    curve: Curve
    fingerprint: str
    """Of its `Ground`."""

    @property
    def settings(self) -> Settings:
        return self.project.settings

    @property
    def layers(self) -> tuple[int, ...]:
        return self.project.network.shape.sizes


class Detour(NamedTuple):
    """Opening a run on a fold, a share or noisy rows changes the project's data, but is no edit to it."""

    fingerprint: str
    """Of the run's data."""
    ground: Ground
    """What that was made from."""


@dataclass(frozen=True, eq=False)
class Notebook:
    experiments: tuple[Experiment, ...] = ()
    """Oldest first, as are the pins."""
    pins: tuple[Pin, ...] = ()
    detour: Detour | None = None


EMPTY = Notebook()
