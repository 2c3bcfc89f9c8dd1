"""Coming back from an opened run's own rows to the user's."""

from dataclasses import replace

from workbench.data.samples import Samples
from workbench.project import edits
from workbench.project.data_edits import adopt
from workbench.project.ground import Ground
from workbench.project.project import Project


def is_on_detour(project: Project) -> bool:
    """Whether the data is the fold, share or noisy copy that an experiment's run was trained on."""
    detour = project.notebook.detour
    return detour is not None and detour.fingerprint == Ground(project.dataset, project.samples.parts).fingerprint


def with_own_data(project: Project) -> Project:
    if (detour := project.notebook.detour) is None:
        return project
    samples = Samples.fitted(detour.ground.dataset, detour.ground.parts, project.settings.scale)
    return replace(adopt(edits.restart(project), samples), notebook=replace(project.notebook, detour=None))
