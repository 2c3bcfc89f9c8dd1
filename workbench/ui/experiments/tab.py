"""Try many networks and starts, read the results, and pick the best."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.experiments import Experiment, Plan
from workbench.ui.experiments.banner import Banner
from workbench.ui.experiments.curves import CurvesPage
from workbench.ui.experiments.effect import EffectPage
from workbench.ui.experiments.heat import HeatPage
from workbench.ui.experiments.pins import PinsPage
from workbench.ui.experiments.results import Results
from workbench.ui.experiments.set_up import SetUpPage
from workbench.ui.experiments.tables import RunsPage, SummaryPage
from workbench.ui.experiments.wall import WallPage
from workbench.ui.files import Files
from workbench.ui.widgets.controls import STRETCH, column, row
from workbench.ui.widgets.pages import Later, PageBar
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_ALWAYS = ("Set-up", "Pins")


class ExperimentsTab(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.results = results = Results(workspace, self)
        self.search = results.search
        self.set_up, self.banner = SetUpPage(workspace, self.search), Banner(results, files)
        self._summary, self._runs = Later(partial(SummaryPage, results)), Later(partial(RunsPage, results))
        self._effect, self._heat = Later(partial(EffectPage, results)), Later(partial(HeatPage, results))
        self._curves, self._wall = Later(partial(CurvesPage, results)), Later(partial(WallPage, results))
        self._pins = Later(partial(PinsPage, workspace, files))
        pages: dict[str, QWidget] = {
            "Set-up": self.set_up,
            "Summary": self._summary,
            "Runs": self._runs,
            "Plot": self._effect,
            "Heat map": self._heat,
            "Curves": self._curves,
            "Maps": self._wall,
            "Pins": self._pins,
        }
        self.bar = PageBar("Experiments pages", pages)
        layout = column(row(self.bar, STRETCH), self.banner, self.bar.stack, gap=5)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.bar.turning.connect(self._show_banner)
        self.search.changed.connect(self.refresh_soon)
        self.set_up.started.connect(self._watch)
        self.banner.plan_wanted.connect(self._plan_like)

    summary = property(lambda self: self._summary.made)
    runs = property(lambda self: self._runs.made)
    effect = property(lambda self: self._effect.made)
    heat = property(lambda self: self._heat.made)
    curves = property(lambda self: self._curves.made)
    wall = property(lambda self: self._wall.made)
    pins = property(lambda self: self._pins.made)

    @property
    def page(self) -> str:
        return self.bar.tabText(self.bar.currentIndex())

    def show_page(self, title: str) -> None:
        self.refresh()
        self.bar.show_page(title)

    def hasHeightForWidth(self) -> bool:
        return False

    def refresh(self) -> None:
        """The pages of results are offered once there is an experiment to show."""
        self.results.update()
        if self.is_new("pages", has_results := self.results.kept is not None):
            page = self.page if has_results or self.page in _ALWAYS else "Set-up"
            self.bar.show_page(page)
            for index, title in enumerate(self.bar.titles):
                if title not in _ALWAYS:  # a last call that changed nothing would leave gaps in the bar
                    self.bar.setTabVisible(index, has_results)
        self.banner.setVisible(has_results and self.page not in _ALWAYS)

    def _show_banner(self) -> None:
        self.banner.setVisible(self.page not in _ALWAYS)

    def _watch(self, experiment: Experiment) -> None:
        self.results.choose(experiment)
        self.show_page("Summary" if len(experiment.trials) > 1 else "Runs")

    def _plan_like(self, plan: Plan) -> None:
        self.show_page("Set-up")
        self.set_up.use_plan(plan)
