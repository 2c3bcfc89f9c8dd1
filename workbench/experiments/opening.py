"""From a run's row in the table back to its network."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from workbench.data.dataset import Part
from workbench.data.samples import Samples
from workbench.experiments.bench import Bench
from workbench.experiments.keeping import ground_of
from workbench.experiments.ranking import best_run, stopped
from workbench.experiments.rig import checksum
from workbench.experiments.variables import FIXED
from workbench.learning.kernels.records import aligned_copy
from workbench.learning.targets import Targets
from workbench.project.experiment import Experiment
from workbench.project.ground import Ground
from workbench.project.notebook import Detour
from workbench.project.project import Project

type Steps[T] = Generator[float, None, T]


class Reproduced(NamedTuple):
    project: Project
    difference: str
    """Empty if the weights are the stored run's to the last digit."""
    detour: Detour | None


def to_end[T](steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def reproduce(experiment: Experiment, run: int, project: Project | None = None) -> Steps[Reproduced]:
    """Trains the run again. A stale run brings its own data back; otherwise `project`'s names and colours stay."""
    if project is not None and (current := ground_of(project)).fingerprint == experiment.ground.fingerprint:
        experiment = replace(experiment, ground=current)
    opened = Bench(experiment).project(run)
    samples, detour = opened.samples, None
    if project is not None and _serves(project, opened):
        opened = replace(opened, targets=Targets.of(project.samples, opened.settings))
    if samples.parts is not experiment.ground.parts or samples.dataset is not experiment.ground.dataset:
        detour = None if experiment.plan.generator else Detour(_fingerprint(opened), experiment.ground)
    opened = yield from _trained(opened)
    return Reproduced(opened, _difference(experiment, run, opened), detour)


def with_run_opened(project: Project, reproduced: Reproduced) -> Project:
    """The run so far stays on the plot, to compare with, if it was on the same data set."""
    opened = reproduced.project
    previous = project.latest_history if opened.dataset.lineage is project.dataset.lineage else None
    notebook = replace(project.notebook, detour=reproduced.detour) if reproduced.detour else project.notebook
    return replace(opened, previous=previous, notebook=notebook)


def changed_since(project: Project, experiment: Experiment) -> dict[str, Any]:
    """The settings that the experiment started from, where the project's are others now, as after opening a run."""
    now = project.settings
    return {name: value for name, value in experiment.settings if value != getattr(now, name) and name not in FIXED}


def as_set_up_for(project: Project, experiment: Experiment) -> Project:
    """The project's own data, with the settings and the start that the experiment had."""
    settings, ground = project.settings.changed(**changed_since(project, experiment)), ground_of(project)
    samples = Samples.fitted(ground.dataset, ground.parts, settings.scale)
    if len(samples.rows(Part.VALIDATION)) == 0:
        settings = settings.changed(patience=None)
    return Bench(experiment).project_on(samples, settings)


def glimpse(experiment: Experiment, run: int, bench: Bench | None = None) -> Steps[Project]:
    """Good only for its network's answers. For many runs, share one `Bench(experiment)`, which prepares the data."""
    project = (bench or Bench(experiment)).project(run)
    if run in experiment.weights:
        return replace(project, start=project.start.with_weights(aligned_copy(experiment.weights[run])))
    return (yield from _trained(replace(project, settings=experiment.run_settings(run))))


def tested(experiment: Experiment) -> Steps[Experiment]:
    """With the test score of the run that has been chosen without it."""
    best = best_run(experiment)
    has_rows = (
        experiment.settings.split[2] if experiment.plan.generator else np.any(experiment.ground.parts == Part.TEST)
    )
    is_chosen = best is not None and experiment.complete and stopped(experiment, best) != "diverged"
    if best is None or not (is_chosen and has_rows) or experiment.test is not None:
        return experiment
    score = (yield from glimpse(experiment, best)).score(Part.TEST)
    return replace(experiment, test=score and replace(score, confusion=None))


def _serves(project: Project, opened: Project) -> bool:
    ours, theirs = project.samples, opened.samples
    return (
        ours.dataset is theirs.dataset and ours.parts is theirs.parts and ours.scale == theirs.scale and not ours.held
    )


def _fingerprint(project: Project) -> str:
    return Ground(project.dataset, project.samples.parts).fingerprint


def _trained(project: Project) -> Steps[Project]:
    trainer = project.trainer()
    while not trainer.finished:
        trainer.advance()
        trainer.snapshot()  # which leaves checkpoints to rewind to
        yield trainer.epoch / max(1, project.settings.epochs)
    return replace(project, run=trainer.snapshot())


def _difference(experiment: Experiment, run: int, project: Project) -> str:
    stored = experiment.results[run]
    if np.isnan(stored["checksum"]) or stored["checksum"] == checksum(project.network.packed):
        return ""
    score = project.score(Part.TRAIN)
    return (
        "This run was made on another kind of processor or by another version, and has not repeated exactly. Its "
        f"training MSE was {stored['train_mse']:.6g}, and here it is {score.mse if score else np.nan:.6g}."
    )
