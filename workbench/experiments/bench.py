"""Sets out each run of an experiment: its data, its settings and its starting weights."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from workbench.data.dataset import Indices
from workbench.data.encoding import Scale
from workbench.data.samples import Samples
from workbench.data.split import split_rows
from workbench.experiments.variables import GENERATED
from workbench.experiments.variants import fold_numbers, on_fold, with_noise, with_share
from workbench.learning.network import Network, Shape
from workbench.learning.settings import Settings
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.surgery import with_biases, with_frozen_of
from workbench.learning.targets import Targets
from workbench.project.edits import START_SETTINGS
from workbench.project.examples import EXAMPLES
from workbench.project.experiment import Experiment, Plan
from workbench.project.ground import Ground
from workbench.project.project import Project

_CACHED_CELLS = 30_000_000


class Bench:
    """Threads may share one. It remembers the versions of the data that it has lately prepared."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        dataset = experiment.ground.dataset
        room = min(max(_CACHED_CELLS // (dataset.rows * len(dataset.inputs)), 2), 64)
        self._prepared = lru_cache(room)(_Preparer(experiment).samples)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bench, (self.experiment,)

    def plain_samples(self, scale: Scale) -> Samples:
        """The experiment's own data and split."""
        return self._prepared(scale, None, 100, 0, None)

    def samples(self, values: Mapping[str, Any], scale: Scale, fold: int, seed: int) -> Samples:
        plan, drawn = self.experiment.plan, None
        if plan.generator:
            own = ((name.removeprefix(GENERATED), one) for name, one in values.items() if name.startswith(GENERATED))
            drawn = (*own, ("seed", seed))
        share, noise = values.get("share", 100), values.get("noise", 0)
        return self._prepared(scale, fold if plan.folds else None, share, noise, drawn)

    def project(self, run: int) -> Project:
        """The run, before any training."""
        experiment = self.experiment
        settings, (trial, fold, _) = experiment.run_settings(run), experiment.place(run)
        samples = self.samples(experiment.trials[trial].values, settings.scale, fold, settings.seed)
        return self.project_on(samples, settings)

    def project_on(self, samples: Samples, settings: Settings) -> Project:
        shape = shape_for(samples, settings)
        own = self._starts_by_hand(shape, settings)
        return Project(Targets.of(samples, settings), settings, self.start(shape, settings), own_weights=own)

    def start(self, shape: Shape, settings: Settings) -> Network:
        """Frozen weights stay in any network with the project's layers. Hand-set ones serve the project's own seed."""
        network, start = draw_network(shape, settings), self.experiment.start
        if start is not None and _same_layers(start.shape, shape):
            by_hand = self._starts_by_hand(shape, settings)
            network = Network(shape, start.packed, start.frozen) if by_hand else with_frozen_of(start, network)
            if settings.bias and not self.experiment.settings.bias:
                drawn = draw_network(shape, settings)
                network = with_biases(network, on=True)
                network = network if by_hand else with_frozen_of(network, drawn)
        return network if settings.bias else with_biases(network, on=False)

    def _starts_by_hand(self, shape: Shape, settings: Settings) -> bool:
        start, base = self.experiment.start, self.experiment.settings
        if start is None or not self.experiment.own_weights or not _same_layers(start.shape, shape):
            return False
        return all(getattr(settings, name) == getattr(base, name) for name in START_SETTINGS)


def drawn_ground(plan: Plan, settings: Settings, values: Mapping[str, Any]) -> Ground:
    dataset = EXAMPLES[str(plan.generator)].using(**{**plan.generator_values, **values}).dataset()
    return Ground(dataset, split_rows(dataset, settings.split, settings.split_seed))


def _same_layers(one: Shape, other: Shape) -> bool:
    return (one.sizes, one.shortcuts) == (other.sizes, other.shortcuts)


class _Preparer:
    def __init__(self, experiment: Experiment) -> None:
        self._plan, self._ground, self._settings = experiment.plan, experiment.ground, experiment.settings

    def samples(
        self, scale: Scale, fold: int | None, share: float, noise: float, drawn: tuple[tuple[str, Any], ...] | None
    ) -> Samples:
        ground = drawn_ground(self._plan, self._settings, dict(drawn)) if drawn else self._ground
        seed = self._settings.split_seed
        if fold is not None:
            ground = on_fold(ground, self._fold_numbers(ground) if drawn else self._own_fold_numbers, fold)
        if share < 100:
            ground = with_share(ground, share, seed)
        if noise:
            ground = with_noise(ground, noise, seed)
        return Samples.fitted(ground.dataset, ground.parts, scale)

    def _fold_numbers(self, ground: Ground) -> Indices:
        return fold_numbers(ground, self._plan.folds or 1, self._settings.split_seed)

    @cached_property
    def _own_fold_numbers(self) -> Indices:
        return self._fold_numbers(self._ground)
