"""The window's tabs. All but the first are imported and made when first shown, so that the window is up sooner."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget

from workbench.ui.files import Files
from workbench.ui.training.tab import TrainingTab
from workbench.ui.widgets.pages import Later
from workbench.ui.workspace import Workspace

if TYPE_CHECKING:
    from workbench.ui.credit.tab import CreditTab
    from workbench.ui.data.tab import DataTab
    from workbench.ui.decisions.tab import DecisionsTab
    from workbench.ui.design.tab import DesignTab
    from workbench.ui.experiments.tab import ExperimentsTab


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files = workspace, files
        self.training = TrainingTab(workspace)
        self.data, self.design = Later(self._data), Later(self._design)
        self.decisions, self.credit = Later(self._decisions), Later(self._credit)
        self.experiments = Later(self._experiments)
        self.addTab(self.training, "Training")
        self.addTab(self.data, "Data")
        self.addTab(self.design, "Design")
        self.addTab(self.decisions, "Decisions")
        self.addTab(self.credit, "Credit")
        self.addTab(self.experiments, "Experiments")
        workspace.locks_changed.connect(self._follow_locks)
        self.currentChanged.connect(self._follow_locks)

    def show_tab(self, title: str) -> None:
        if self.isTabEnabled(index := [self.tabText(index) for index in range(self.count())].index(title)):
            self.setCurrentIndex(index)

    def _follow_locks(self) -> None:
        current = self.currentIndex()
        for index in sorted(range(self.count()), key=lambda index: index != current):
            reason = self._workspace.why_locked("tab") * (index != current)
            if self.isTabEnabled(index) == bool(reason):
                self.setTabEnabled(index, not reason)
                self.setTabToolTip(index, reason)

    def _data(self) -> DataTab:
        from workbench.ui.data.tab import DataTab

        return DataTab(self._workspace, self._files)

    def _design(self) -> DesignTab:
        from workbench.ui.design.tab import DesignTab

        return DesignTab(self._workspace)

    def _decisions(self) -> DecisionsTab:
        from workbench.ui.decisions.tab import DecisionsTab

        return DecisionsTab(self._workspace, self._files)

    def _credit(self) -> CreditTab:
        from workbench.ui.credit.tab import CreditTab

        return CreditTab(self._workspace, self._files)

    def _experiments(self) -> ExperimentsTab:
        from workbench.ui.experiments.tab import ExperimentsTab

        return ExperimentsTab(self._workspace, self._files)
