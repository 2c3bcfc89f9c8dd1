"""What is amiss with the network as it stands."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from workbench.project.findings import Finding, nothing_found
from workbench.project.project import Project
from workbench.project.wording import unit_name
from workbench.ui.plots.card import Card
from workbench.ui.widgets.controls import STRETCH, Button, column, holding, label, row, tip
from workbench.ui.workspace import Workspace

_MOST = 5


class _Item(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.text = label(role="title", wrap=True), label(role="small", wrap=True)
        self.button = Button("Select", clicked=self._select_next, role="chip")
        heading = row(self.title, self.button)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.text, gap=1))
        self._found: tuple[Project, Finding] | None = None

    def show_finding(self, project: Project, finding: Finding) -> None:
        self._found = (project, finding)
        self.title.setText(finding.title)
        self.text.setText(finding.text)
        self.button.setVisible(bool(finding.units))
        self.button.setText("Select" if len(finding.units) == 1 else "Select next")
        self.button.setAccessibleName(f"Select: {finding.title}")
        names = [unit_name(project, *unit) for unit in finding.units[:8]]
        self.button.setToolTip(tip("; ".join(names) + "; …" * (len(finding.units) > 8)))

    def _select_next(self) -> None:
        if self._found and self._found[0].network.shape == self._workspace.project.network.shape:
            units, selection = self._found[1].units, self._workspace.selection
            selection.select_unit(
                units[(units.index(selection.unit) + 1) % len(units) if selection.unit in units else 0]
            )


class Findings(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.items = [_Item(workspace) for _ in range(_MOST)]
        self.all_well = label(role="caption", wrap=True)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holding(column(self.all_well, *self.items, STRETCH, gap=9, margins=(0, 2, 4, 0))))
        scroll.viewport().setObjectName("plain")
        for item in self.items:
            item.hide()
        self.arrange(scroll)
        self.legend.hide()
        self.set_title("Findings")

    def refresh(self) -> None:
        """The page brings the findings."""

    def show_findings(self, project: Project, findings: Sequence[Finding]) -> None:
        self.set_title(f"Findings at epoch {project.run.epoch:,}" if project.run else "Findings before training")
        if project.stopped == "patience":
            self.set_title("Findings for the best weights")
        self.all_well.setText("" if findings else nothing_found(project))
        self.all_well.setVisible(not findings)
        for index, item in enumerate(self.items):
            item.setVisible(index < len(findings))
            if index < len(findings):
                item.show_finding(project, findings[index])
