"""The Decisions tab: the rule's bar, over pages that are each made when first shown."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.data.dataset import Part
from workbench.ui.decisions.bar import RuleBar
from workbench.ui.decisions.confusion import ConfusionPage
from workbench.ui.decisions.margin import Margin
from workbench.ui.decisions.outputs import OutputsPage
from workbench.ui.decisions.regression import FitPage
from workbench.ui.decisions.rule import RulePage
from workbench.ui.decisions.scoring import Scoring
from workbench.ui.decisions.testing.page import TestsPage
from workbench.ui.decisions.trying.page import TryPage
from workbench.ui.decisions.units import UnitsPage
from workbench.ui.files import Files
from workbench.ui.widgets.controls import column
from workbench.ui.widgets.pages import Later
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_FOR_CLASSES = ("Rule", "Confusion", "Units", "Outputs")


class DecisionsTab(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.scoring = scoring = Scoring(workspace, self)
        margin = Margin(workspace, scoring)
        self.bar = RuleBar(workspace, scoring, margin)
        self._rule = Later(partial(RulePage, workspace, scoring, margin))
        self._confusion = Later(partial(ConfusionPage, workspace, scoring))
        self._units = Later(partial(UnitsPage, workspace, scoring))
        self._outputs = Later(partial(OutputsPage, workspace, scoring))
        self._fit = Later(partial(FitPage, workspace, scoring))
        self._trying = Later(partial(TryPage, workspace, files))
        self._testing = Later(self._make_tests)
        self._pages: dict[str, QWidget] = {
            "Rule": self._rule,
            "Confusion": self._confusion,
            "Units": self._units,
            "Outputs": self._outputs,
            "Fit": self._fit,
            "Try": self._trying,
            "Tests": self._testing,
        }
        self.pages = QTabWidget()
        self.pages.tabBar().setProperty("role", "pages")
        self.pages.tabBar().setAccessibleName("Decisions pages")
        for title, page in self._pages.items():
            self.pages.addTab(page, title)
        layout = column(self.bar, self.pages, gap=5)
        layout.setStretchFactor(self.pages, 1)
        self.setLayout(layout)
        workspace.document.edited.connect(self._suit_the_task)
        self._suit_the_task()

    @property
    def rule(self) -> RulePage:
        return self._rule.made

    @property
    def confusion(self) -> ConfusionPage:
        return self._confusion.made

    @property
    def units(self) -> UnitsPage:
        return self._units.made

    @property
    def outputs(self) -> OutputsPage:
        return self._outputs.made

    @property
    def fit(self) -> FitPage:
        return self._fit.made

    @property
    def trying(self) -> TryPage:
        return self._trying.made

    @property
    def testing(self) -> TestsPage:
        return self._testing.made

    @property
    def page(self) -> str:
        return self.pages.tabText(self.pages.currentIndex())

    def part(self) -> Part:
        return self.scoring.part

    def show_page(self, title: str) -> None:
        """A page that the task does not have gives way to its first."""
        if not self._offers(title):
            title = next(filter(self._offers, self._pages))
        self.pages.setCurrentWidget(self._pages[title])

    def refresh(self) -> None:
        self.scoring.update()

    def hideEvent(self, _: QEvent) -> None:
        self.scoring.rest()

    def _make_tests(self) -> TestsPage:
        page = TestsPage(self.workspace, self.part)
        self.scoring.part_changed.connect(page.refresh_soon)
        return page

    def _offers(self, title: str) -> bool:
        return title != "Fit" if self.workspace.project.dataset.classes else title not in _FOR_CLASSES

    def _suit_the_task(self) -> None:
        if self.is_new("task", self.workspace.project.dataset.task):
            page = self.page
            for index, title in enumerate(self._pages):
                self.pages.setTabVisible(index, self._offers(title))
            self.show_page(page)
