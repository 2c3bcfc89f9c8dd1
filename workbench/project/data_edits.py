"""Edits to the data. A run goes on through them, with its scaling held, and rows keep their part of the split."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.data.dataset import Dataset, Part
from workbench.data.revision import NEW, classes_before, columns_before, rows_before, settled
from workbench.data.samples import Samples
from workbench.data.split import split_rows, with_new_rows
from workbench.learning.network import Network
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.surgery import Origin, carried_over, with_biases, with_frozen_of, with_shared_unit_split
from workbench.learning.targets import Targets
from workbench.learning.timeline import Timeline
from workbench.project.project import Project


def with_dataset(project: Project, edited: Dataset) -> Project:
    return project if edited is project.dataset else adopt(project, prepared(project, edited))


def prepared(project: Project, edited: Dataset) -> Samples | Project:
    """The slow part of an edit. Another target is another problem, and gets a project with a set-up of its own."""
    old, dataset = project.samples, settled(project.dataset, edited)
    if columns_before(old.dataset.targets, dataset.targets) != list(range(len(old.dataset.targets))):
        return Project.suggested(dataset, {})
    parts = _parts(project, dataset)
    return old.revised(dataset, parts, hold=project.run is not None and not _spoils(old, dataset, parts))


def adopt(project: Project, samples: Samples | Project) -> Project:
    """Take what `prepared` gave. Every weight that still has a place is kept."""
    if isinstance(samples, Project):
        return replace(samples, notebook=project.notebook)
    old, settings = project.samples, project.settings
    if len(samples.rows(Part.VALIDATION)) == 0 and settings.patience:
        settings = settings.changed(patience=None)
    targets, shape = Targets.of(samples, settings), shape_for(samples, settings)
    classes = classes_before(old.dataset.classes, samples.dataset.classes)
    inputs = samples.inputs_before(old)
    start, network = project.start, project.network
    if inputs != list(range(old.inputs.shape[1])) or classes != list(range(len(old.dataset.classes))):
        fresh = draw_network(shape, settings)
        origins = [
            Origin(0, np.array(inputs)),
            *(Origin(layer, np.arange(units)) for layer, units in enumerate(settings.hidden, 1)),
            Origin(shape.layers[-1], np.array(classes[-targets.units :] or range(targets.units))),
        ]

        def reshaped(network: Network, *, trained: bool) -> Network:
            network = with_shared_unit_split(network) if classes and project.targets.units == 1 else network
            network = carried_over(network, fresh, origins, quietly=trained)
            return network if settings.bias else with_biases(network, on=False)

        start, network = reshaped(start, trained=False), reshaped(network, trained=True)
        if shape != project.start.shape and not project.own_weights:
            start = with_frozen_of(start, fresh)

    run = project.run
    if run is None or _spoils(old, samples.dataset, samples.parts):
        return replace(
            project, targets=targets, settings=settings, start=start, run=None, previous=project.latest_history
        )
    if network is not run.network or not _teach_alike(old, samples):
        last = np.flatnonzero(samples.dataset.ids == old.dataset.ids[run.last_sample or 0])
        run = run.on_other_data(len(samples.rows(Part.TRAIN)), int(last[0]) if len(last) else 0, classes, settings)
        run = run.with_network(network, settings)
        run = run if network is project.network else replace(run, timeline=Timeline())  # its units are others now
    return replace(project, targets=targets, settings=settings, start=start, run=run)


def _parts(project: Project, dataset: Dataset) -> NDArray[np.int8]:
    old, settings = project.samples, project.settings
    if project.run is None and columns_before(old.dataset.inputs, dataset.inputs) != [*range(len(old.codings))]:
        return split_rows(dataset, settings.split, settings.split_seed)  # other rows may be identical now
    parts = np.append(old.parts, np.int8(Part.NONE))[rows_before(old.dataset, dataset)]
    if dataset.assigned is not None:
        parts = np.where(dataset.assigned == Part.NONE, parts, dataset.assigned)
    parts[~dataset.labelled] = Part.NONE
    new = np.flatnonzero(dataset.labelled & (parts == Part.NONE))
    if project.run or settings.split[0] == 100:
        parts[new] = Part.TRAIN
    elif len(new):
        parts = with_new_rows(dataset, parts, settings.split, settings.split_seed)
    return parts if np.any(parts == Part.TRAIN) else split_rows(dataset, settings.split, settings.split_seed)


def _spoils(old: Samples, dataset: Dataset, parts: NDArray[np.int8]) -> bool:
    """Whether a row that has been trained on is now held out, so that the run would be marking its own homework."""
    places = rows_before(old.dataset, dataset)
    return bool(np.any((places != NEW) & (old.parts[places] == Part.TRAIN) & (parts > Part.TRAIN)))


def _teach_alike(old: Samples, new: Samples) -> bool:
    """As after a change of name or colour, which leaves even a finished run as it is."""
    pairs = zip(old.dataset.targets, new.dataset.targets, strict=True)
    same_targets = all(before.values is now.values for before, now in pairs)
    return old.inputs is new.inputs and same_targets and np.array_equal(old.parts, new.parts)
