"""How each weight gets its share of the blame: in one step, and over a whole run."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.ui.credit.blame_page import BlamePage
from workbench.ui.credit.course.page import CoursePage
from workbench.ui.credit.epoch_bar import EpochBar
from workbench.ui.credit.hidden.page import HiddenPage
from workbench.ui.credit.homework.quiz import QuizPage
from workbench.ui.credit.homework.share import fill_share_menu
from workbench.ui.credit.step_page import StepPage
from workbench.ui.credit.surface.page import SurfacePage
from workbench.ui.files import Files
from workbench.ui.selection import DECIMALS
from workbench.ui.widgets.controls import STRETCH, Choice, MenuButton, column, label, row
from workbench.ui.widgets.pages import Later, PageBar
from workbench.ui.widgets.sample_picker import SamplePicker
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace


class CreditTab(View):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self._step, self._blame = Later(partial(StepPage, workspace)), Later(partial(BlamePage, workspace))
        self._course, self._hidden = Later(partial(CoursePage, workspace)), Later(partial(HiddenPage, workspace))
        self._surface, self._quiz = Later(partial(SurfacePage, workspace)), Later(partial(QuizPage, workspace))
        pages: dict[str, QWidget] = {
            "One step": self._step,
            "Blame": self._blame,
            "Over the run": self._course,
            "Hidden layers": self._hidden,
            "Surface": self._surface,
            "Quiz": self._quiz,
        }
        self.bar = PageBar("Credit pages", pages)
        self.sample, self.epochs = SamplePicker(workspace), EpochBar(workspace)
        self.digits = Choice("Decimals shown", self._choose_digits, "quiet")
        self.share = MenuButton("Copy and print", partial(fill_share_menu, workspace=workspace, files=files))
        self._caption = label("Sample", "caption")
        top = row(self.bar, STRETCH, self._caption, self.sample, gap=4)
        foot = row(self.epochs, self.digits, self.share, gap=4)
        foot.setStretch(0, 1)
        layout = column(top, self.bar.stack, foot, gap=5)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    step = property(lambda self: self._step.made)
    blame = property(lambda self: self._blame.made)
    course = property(lambda self: self._course.made)
    hidden = property(lambda self: self._hidden.made)
    surface = property(lambda self: self._surface.made)
    quiz = property(lambda self: self._quiz.made)

    @property
    def phases_in_sight(self) -> StepPage | None:
        return self._step.made if self._step.isVisible() else None

    def show_page(self, title: str) -> None:
        self.bar.show_page(title)

    def resizeEvent(self, _: object) -> None:
        self._caption.setVisible(self.width() > 700)

    def refresh(self) -> None:
        self.digits.offer([(f"{places} decimals", places) for places in DECIMALS], self.workspace.selection.decimals)

    def _choose_digits(self, places: object) -> None:
        self.workspace.selection.show_decimals(places if isinstance(places, int) else DECIMALS[0])
