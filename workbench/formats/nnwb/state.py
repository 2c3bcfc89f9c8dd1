"""A network on its data, with its run: the project's own, or a pinned one."""

from typing import Any

from workbench.data.samples import Samples
from workbench.formats.nnwb import data, runs
from workbench.formats.nnwb.archive import Arrays, require
from workbench.formats.nnwb.description import SavedState
from workbench.learning.settings import Settings
from workbench.learning.starting import shape_for
from workbench.learning.targets import Targets
from workbench.project.project import Project


def put_state(arrays: Arrays, project: Project, shared: Samples | None = None) -> dict[str, Any]:
    """What is `shared` with the project is not stored again."""
    runs.put_network(arrays, "start", project.start)
    return {
        "settings": dict(project.settings),
        "own_weights": project.own_weights,
        "data": None if shared and project.dataset is shared.dataset else data.put_dataset(arrays, project.dataset),
        "samples": None if project.samples is shared else data.put_samples(arrays, project.samples),
        "run": project.run and runs.put_run(arrays, project.run, project.start),
        "previous": None if project.previous is None else runs.put_history(arrays, "previous", project.previous),
    }


def take_state(arrays: Arrays, saved: SavedState, shared: Samples | None = None) -> Project:
    settings = Settings.of(saved.settings)
    settings.check()
    dataset = data.take_dataset(arrays, saved.data) if saved.data else shared and shared.dataset
    samples = data.take_samples(arrays, saved.samples, dataset) if saved.samples and dataset else shared
    require(samples and samples.dataset is dataset, "the data or its split is missing")
    assert samples is not None
    start = runs.take_network(arrays, "start", shape_for(samples, settings))
    run = runs.take_run(arrays, saved.run, start, samples) if saved.run else None
    previous = runs.take_history(arrays, "previous", saved.previous) if saved.previous else None
    return Project(Targets.of(samples, settings), settings, start, run, previous, saved.own_weights)
