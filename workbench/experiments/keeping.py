"""The edits that keep experiments and pinned runs in a project, and whether these still hold for its data."""

from dataclasses import replace

from workbench.data.dataset import Part
from workbench.errors import InputError
from workbench.experiments.curves import curve_of
from workbench.learning.timeline import SET_ASIDE_BYTES
from workbench.project.experiment import Experiment
from workbench.project.ground import Ground
from workbench.project.notebook import EMPTY, Detour, Pin
from workbench.project.project import Project


def ground_of(project: Project) -> Ground:
    """The data that experiments start from: the project's own, or what an opened run's was made from."""
    own, detour = _own_ground(project), project.notebook.detour
    return detour.ground if detour and detour.fingerprint == own.fingerprint else own


def _own_ground(project: Project) -> Ground:
    return Ground(project.dataset, project.samples.parts)


def is_stale(project: Project, kept: Experiment | Pin) -> bool:
    """Whether the data or the split has changed since. An experiment that draws its own data never is."""
    if isinstance(kept, Experiment) and kept.plan.generator:
        return False
    fingerprint = kept.fingerprint if isinstance(kept, Pin) else kept.ground.fingerprint
    return fingerprint not in (_own_ground(project).fingerprint, ground_of(project).fingerprint)


def with_experiment(project: Project, experiment: Experiment) -> Project:
    old = project.notebook.experiments
    if experiment in old:
        return project
    new = tuple(experiment if one.identity is experiment.identity else one for one in old)
    return replace(project, notebook=replace(project.notebook, experiments=new if new != old else (*old, experiment)))


def without_experiment(project: Project, experiment: Experiment) -> Project:
    old = project.notebook.experiments
    new = tuple(one for one in old if one.identity is not experiment.identity)
    return project if new == old else replace(project, notebook=replace(project.notebook, experiments=new))


def pin_of(project: Project, name: str) -> Pin:
    run, train = project.run, project.score(Part.TRAIN)
    if run is None or train is None or len(run.history) == 0:
        raise InputError("There is no run to pin yet. Train first.")
    updates: int | None = run.updates
    if project.settings.rule == "perceptron":
        updates = int(run.history.mistakes.sum()) if len(run.history) == run.epoch + 1 else None
    validation = project.score(Part.VALIDATION)
    kept = replace(run, timeline=run.timeline.within(SET_ASIDE_BYTES), ahead=None)
    return Pin(
        name.strip(),
        replace(project, run=kept, previous=None, notebook=EMPTY, before_rewinding=None),
        run.epoch,
        updates,
        run.stopped or "stopped",
        replace(train, confusion=None),
        validation and replace(validation, confusion=None),
        curve_of(run.history.kept, run.history.latest),
        ground_of(project).fingerprint,
    )


def detour_of(project: Project, pin: Pin) -> Detour | None:
    """For opening a pin that was of a run on a fold, a share or noisy rows of the project's data."""
    own, ground = _own_ground(pin.project).fingerprint, ground_of(project)
    return Detour(own, ground) if pin.fingerprint == ground.fingerprint != own else None


def with_pin(project: Project, pin: Pin) -> Project:
    if not pin.name:
        raise InputError("A pinned run needs a name.")
    if any(one.name == pin.name for one in project.notebook.pins):
        raise InputError(f"A run is already pinned as “{pin.name}”. Choose another name.")
    return replace(project, notebook=replace(project.notebook, pins=(*project.notebook.pins, pin)))


def without_pin(project: Project, pin: Pin) -> Project:
    pins = tuple(one for one in project.notebook.pins if one is not pin)
    return project if pins == project.notebook.pins else replace(project, notebook=replace(project.notebook, pins=pins))
