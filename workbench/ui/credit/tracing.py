"""The base of the pages that show the selected sample's step."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from workbench.errors import InputError
from workbench.learning.trace import Trace
from workbench.project.project import Project
from workbench.project.time_travel import trace_of
from workbench.project.working.flow import Flow
from workbench.ui.jobs import Newest
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class Tracing(View):
    """While one is in sight, the diagram shows its flow."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._newest = Newest(workspace.drawing, self._arrive, self)
        self._traced: tuple[Project, int, Trace] | None = None

    def ask(self, work: Callable[[Project, Trace], tuple[Any, Flow]], *choices: object) -> None:
        """`work` is done on a worker whenever the project, the sample or the `choices` have changed."""
        workspace = self.workspace
        project, row = workspace.project, workspace.selection.sample
        if workspace.engine.ready and self.isVisible() and self.is_new("trace", project, row, *choices):
            self._newest.request(partial(self._work, work, project, row), sparingly=workspace.runner.flat_out)

    def show_work(self, result: Any) -> None:
        raise NotImplementedError

    def show_why_not(self, reason: str) -> None:
        raise NotImplementedError

    def _work(self, work: Callable[[Project, Trace], tuple[Any, Flow]], project: Project, row: int) -> Any:
        traced = self._traced
        try:
            if traced is None or traced[:2] != (project, row):
                self._traced = traced = project, row, trace_of(project, row)
        except InputError as error:
            return str(error), None
        with np.errstate(all="ignore"):
            return work(project, traced[2])

    def _arrive(self, outcome: tuple[Any, Flow | None]) -> None:
        result, flow = outcome
        self.show_work(result) if flow else self.show_why_not(result)
        self.workspace.selection.show_flow(flow)

    def hideEvent(self, _: object) -> None:
        self._newest.forget()
        self._traced = None
        self.is_new("trace")
        self.workspace.selection.show_flow(None)
