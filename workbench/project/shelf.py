"""Projects that wait to be undone or redone, in little memory."""

import weakref
from dataclasses import fields, replace

from workbench.data.encoding import encode
from workbench.data.patch import Patch
from workbench.data.samples import Samples
from workbench.learning.targets import Targets
from workbench.learning.timeline import SET_ASIDE_BYTES
from workbench.project.project import Project


class Shelved:
    """Holds only the cells in which the project's data differs from `base`'s, and no encoded inputs."""

    def __init__(self, project: Project, base: Project) -> None:
        samples = project.samples
        self._project = {one.name: getattr(project, one.name) for one in fields(project) if one.name != "targets"}
        if project.run:  # its past can be replayed
            self._project["run"] = replace(project.run, timeline=project.run.timeline.within(SET_ASIDE_BYTES))
        self._samples = {
            one.name: getattr(samples, one.name) for one in fields(samples) if one.name not in ("dataset", "inputs")
        }
        self._patch = None if samples is base.samples else Patch(project.dataset, base.dataset)
        # What lives on elsewhere comes back as itself, which is how a project is known to be the saved one.
        self._whole, self._alive = weakref.ref(project), weakref.ref(samples)

    @property
    def needs_encoding(self) -> bool:
        return self._patch is not None and self._alive() is None

    def project(self, base: Project) -> Project:
        if (whole := self._whole()) is not None:
            return whole
        if self._patch is None:
            samples = base.samples
        elif (alive := self._alive()) is not None:
            samples = alive
        else:
            dataset = self._patch.applied(base.dataset)
            samples = Samples(dataset, inputs=encode(self._samples["codings"], dataset.inputs), **self._samples)
        return Project(Targets.of(samples, self._project["settings"]), **self._project)
