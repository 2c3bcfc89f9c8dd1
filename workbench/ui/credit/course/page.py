"""The size of δ and of the weight changes over the whole run, and what keeps blame from the units."""

from PySide6.QtWidgets import QGridLayout

from workbench.learning.course import course_of
from workbench.learning.rewinding import Progress
from workbench.project.findings import Finding, findings_of, rows_used
from workbench.project.project import Project
from workbench.ui.credit.course.blame_map import BlameMap, Heat, draw_heat
from workbench.ui.credit.course.findings import Findings
from workbench.ui.credit.course.layer_curves import HOW_TO_REWIND, LayerCurves
from workbench.ui.credit.course.survey import Survey
from workbench.ui.theme import Theme
from workbench.ui.widgets.controls import GAP
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


def _work_out(project: Project, theme: Theme, _running: bool, progress: Progress) -> tuple[Heat, list[Finding]]:
    course = course_of(project.run or project.start, project.targets, project.settings, progress)
    return draw_heat(project, course, theme), findings_of(project)


class CoursePage(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.deltas = LayerCurves(workspace, "Blame of each layer", "mean |δ|")
        self.changes = LayerCurves(workspace, "Weight change of each layer", "mean |Δw| / epoch", between=True)
        self.units, self.findings = BlameMap(workspace), Findings(workspace)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        for index, card in enumerate((self.deltas, self.changes, self.units, self.findings)):
            grid.addWidget(card, *divmod(index, 2))
        self._survey = Survey(self, self._show, self._say)

    def refresh(self) -> None:
        workspace = self.workspace
        self._survey.ask(_work_out, workspace.project, workspace.theme, workspace.runner.running)

    def _say(self, text: str) -> None:
        for card in (self.deltas, self.units):
            card.plot.say(text)

    def _show(self, result: tuple[Heat, list[Finding]]) -> None:
        heat, findings = result
        project, course = heat.project, heat.course
        self.deltas.show_values(project, course.epochs, course.deltas, rows_used(project, len(course.rows)))
        hint = HOW_TO_REWIND if len(course.changes) else ""
        self.changes.show_values(project, course.epochs[1:], course.changes, hint)
        self.changes.plot.say("" if len(course.changes) else "Press Train to see which layers move.")
        self.units.show_heat(heat)
        self.findings.show_findings(project, findings)
