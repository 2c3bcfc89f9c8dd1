"""Everything that the user is working on, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.data.dataset import Dataset, Part
from workbench.data.samples import Samples
from workbench.errors import InputError
from workbench.learning.evaluation import Score, evaluate
from workbench.learning.history import History
from workbench.learning.network import Network, as_matrices
from workbench.learning.settings import Settings
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.suggest import suggest
from workbench.learning.surgery import with_biases
from workbench.learning.targets import Targets
from workbench.learning.trainer import Run, Trainer
from workbench.project.notebook import EMPTY, Notebook


@dataclass(frozen=True, eq=False)
class Project:
    targets: Targets
    settings: Settings
    start: Network
    """What Restart goes back to."""
    run: Run | None = None
    previous: History | None = None
    """The run before this one, to compare with."""
    own_weights: bool = False
    """Whether the user has set weights, rather than only drawn and trained them."""
    notebook: Notebook = EMPTY
    before_rewinding: tuple[History | None, Settings] | None = field(default=None, compare=False)
    """The `previous` and the settings to come back to, at the end of the run."""

    def __post_init__(self) -> None:
        if self.settings.patience and len(self.samples.rows(Part.VALIDATION)) == 0:
            raise InputError("Patience watches the validation rows, and this split has none.")

    @classmethod
    def suggested(cls, dataset: Dataset, given: Mapping[str, Any], weights: Any = None, frozen: Any = None) -> Project:
        """Settings that are not `given` are fitted to the data. `weights` are the starting layer matrices."""
        matrices = None if weights is None else as_matrices(weights)
        settings, samples = suggest(dataset, given, matrices)
        shape = shape_for(samples, settings)
        start = Network.of(shape, matrices or draw_network(shape, settings).matrices, frozen)
        start = start if settings.bias else with_biases(start, on=False)
        return cls(Targets.of(samples, settings), settings, start, own_weights=matrices is not None)

    @property
    def samples(self) -> Samples:
        return self.targets.samples

    @property
    def dataset(self) -> Dataset:
        return self.samples.dataset

    @property
    def network(self) -> Network:
        """As it stands now."""
        return self.run.network if self.run else self.start

    @property
    def stopped(self) -> str | None:
        return self.run.stopped if self.run else None

    @property
    def latest_history(self) -> History | None:
        """What the next run is compared with."""
        return self.run.history if self.run and self.run.epoch else self.previous

    @property
    def curves_key(self) -> tuple[object, ...]:
        """Differs whenever anything plotted by epoch does, which is less often than the weights do."""
        latest = self.run and self.run.state.latest.tobytes()
        return self.targets, self.settings, self.previous, self.stopped, latest

    def trainer(self) -> Trainer:
        """One that carries on from here."""
        return Trainer(self.targets, self.settings, self.run or self.start)

    def score(self, part: Part) -> Score | None:
        return evaluate(self.network, self.targets, self.settings, part)
