"""The bar over every page: the rule, the rows, and how they fare."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QLineEdit, QSizePolicy, QSlider, QWidget

from workbench.data.dataset import Part
from workbench.learning.answers import Tally
from workbench.learning.settings import as_text
from workbench.project.wording import PART_NAMES, decimals, number, percentage
from workbench.ui.decisions.margin import STEPS, Margin
from workbench.ui.decisions.scoring import Scoring
from workbench.ui.plots.marks import draw_text
from workbench.ui.theme import LIGHT, Theme, figures_font, font
from workbench.ui.widgets.controls import Button, Choice, column, finish_typing, holding, row, tip
from workbench.ui.widgets.explanation import explain_button, mark_as_setting
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_RULES = {
    "strict": "The class is the one unit that fires. If none does, or several do, it is undecided.",
    "largest": "The class is the unit with the largest output. Threshold units are compared by net.",
    "margin": "The class is the largest unit, if it leads the runner-up by at least the margin.",
}
_ONE_LINE = 800
_TEST_WARNING = "The counts are of the test rows. Choosing a rule, a margin or a network by them spoils them as a test."


def tally_colours(theme: Theme) -> tuple[str, str, str]:
    return theme.good, theme.bad, theme.muted


class RuleBar(View):
    def __init__(self, workspace: Workspace, scoring: Scoring, margin: Margin) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self._scoring, self._margin = scoring, margin
        self.rules = {name: Button(name.title(), "", partial(margin.choose_rule, name), "tool") for name in _RULES}
        group = QButtonGroup(self)
        for name, button in self.rules.items():
            button.setCheckable(True)
            button.setToolTip(tip(_RULES[name]))
            group.addButton(button)
        self.slider = _Slider(margin)
        self.typed = QLineEdit()
        self.typed.setProperty("role", "tight")
        self.typed.setAccessibleName("Margin, typed")
        self.typed.setFixedWidth(54)
        self.typed.editingFinished.connect(self._take_typed)
        self.rows = Choice("Rows to show", self._choose_part, "tight")
        self.figures = Figures()
        self.test_warning, self.refusal = Notice("note"), Notice("error", closable=True)

        self.explain = explain_button(self.typed, "margin")
        mark_as_setting(self.slider, "margin")
        self._rule = holding(row(*self.rules.values(), 8, self.slider, 6, self.typed, self.explain, gap=2))
        mark_as_setting(self._rule, "decision")
        self._line = row(self._rule, row(self.rows, self.figures, gap=14))
        self.setLayout(column(self._line, self.test_warning, self.refusal, gap=4, margins=(8, 4, 8, 4)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        scoring.changed.connect(self.refresh_soon)
        workspace.document.edited.connect(self.refusal.clear)

    def resizeEvent(self, _: QEvent) -> None:
        wide = self.width() >= _ONE_LINE
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._line.setSpacing(18 if wide else 2)

    def _choose_part(self, part: object) -> None:
        assert isinstance(part, Part)
        self._scoring.choose_part(part)

    def _take_typed(self) -> None:
        if self.typed.isModified():
            self.typed.setModified(False)
            self._margin.set(self.typed.text(), self.refusal.say)
            self.typed.clearFocus()  # so that Space trains again
            self.refresh()

    def refresh(self) -> None:
        project, scoring, theme = self.workspace.project, self._scoring, self.workspace.theme
        settings, samples = project.settings, project.samples
        self._rule.setVisible(bool(project.dataset.classes))
        self.rules[settings.decision].setChecked(True)
        self.slider.show_step(round(min(settings.margin / self._margin.reach, 1) * STEPS))
        if not self.typed.isModified() and self.typed.text() != as_text(settings.margin):
            self.typed.setText(as_text(settings.margin))
            self.typed.setCursorPosition(0)
        sizes = {part: len(samples.rows(part)) for part in (Part.TRAIN, Part.VALIDATION, Part.TEST)}
        options = [(f"{n:,} {PART_NAMES[part]} row{'s' * (n > 1)}", part) for part, n in sizes.items() if n]
        self.rows.offer(options, scoring.part)
        self.test_warning.say(_TEST_WARNING * (scoring.part == Part.TEST))
        self.figures.show_figures(theme, self._figures(theme))

    def _figures(self, theme: Theme) -> list[tuple[str, str, str, str]]:
        judged, fitted = self._scoring.judged, self._scoring.fitted
        if judged:
            return [
                (name.title(), f"{amount:,}", percentage(amount / sum(judged.tally)), colour)
                for name, amount, colour in zip(Tally._fields, judged.tally, tally_colours(theme), strict=True)
            ]
        if fitted:
            rmse, r2 = fitted.figures[self._scoring.target]
            name = fitted.project.targets.names[self._scoring.target]
            return [
                (f"RMSE of {name}", number(rmse, 4), "", theme.text),
                ("R²", "–", "the target never varies", theme.text)
                if r2 is None
                else ("R²", decimals(r2, 3), "", theme.text),
            ]
        return []


class Figures(QWidget):
    """Numbers under their captions, painted so that nothing moves as they change."""

    def __init__(self) -> None:
        super().__init__()
        self._theme = LIGHT
        self.shown: list[tuple[str, str, str, str]] = []
        """Each one's caption, value, aside and colour."""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(330)

    def sizeHint(self) -> QSize:
        return QSize(330, 36)

    def show_figures(self, theme: Theme, figures: list[tuple[str, str, str, str]]) -> None:
        if (theme, figures) != (self._theme, self.shown):
            self._theme, self.shown = theme, figures
            self.setAccessibleName(", ".join(f"{caption} {value}" for caption, value, _, _ in figures))
            self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        width = min(190, self.width() / max(1, len(self.shown)))
        with QPainter(self) as painter:
            for index, (caption, value, aside, colour) in enumerate(self.shown):
                box = QRectF(index * width, 15, width - 4, 21)
                painter.setFont(figures_font(17, bold=True))
                draw_text(painter, box, value, colour)
                taken = painter.fontMetrics().horizontalAdvance(value) + 5
                painter.setFont(font(12))
                draw_text(painter, QRectF(box.left(), 0, box.width(), 15), caption, self._theme.muted)
                painter.setFont(figures_font(12))
                if taken + painter.fontMetrics().horizontalAdvance(aside) <= box.width():
                    draw_text(painter, box.adjusted(taken, 3, 0, 0), aside, self._theme.muted)


class _Slider(QSlider):
    """The handle is always under the pointer, wherever the press was."""

    def __init__(self, margin: Margin) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._margin = margin
        self.setRange(0, STEPS)
        self.setMinimumSize(70, 20)
        self.setAccessibleName("Margin")
        self.setToolTip(tip("The margin. Moving it picks the Margin rule."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(self._take_key)

    def show_step(self, step: int) -> None:
        self.blockSignals(True)
        self.setValue(step)
        self.blockSignals(False)

    def _take_key(self, step: int) -> None:
        self._margin.move_to(step)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            finish_typing()
            self._margin.grab()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._margin.move_to(round((event.position().x() - 7) / (self.width() - 14) * STEPS))

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        self._margin.let_go()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a setting must not change it
