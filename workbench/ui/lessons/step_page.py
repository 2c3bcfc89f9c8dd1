"""One step: its words, its questions and its hints, and the way to the next."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from workbench.lessons.questions import Choice
from workbench.ui.lessons.cards import CARDS, QuestionCard
from workbench.ui.lessons.desk import Desk
from workbench.ui.lessons.parts import Body, header, page_of
from workbench.ui.lessons.prose import Prose
from workbench.ui.widgets.controls import STRETCH, Button, MenuButton, ShortLabel, label, menu_text, row, tip
from workbench.ui.widgets.view import View


class _Track(QWidget):
    """A segment for each step, filled once it is done."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setFixedHeight(14)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, _: QEvent) -> None:
        if not self._desk.is_open:
            return
        attempt, theme = self._desk.attempt, self._desk.workspace.theme
        each = (self.width() + 3) / len(attempt.lesson.steps)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, step in enumerate(attempt.lesson.steps):
                is_done = all(map(attempt.is_done, step.questions)) if step.questions else index < attempt.step
                is_here = index == attempt.step
                painter.setBrush(QColor(theme.good if is_done else theme.ink if is_here else theme.border))
                painter.drawRoundedRect(QRectF(index * each, 5 - 2 * is_here, max(1, each - 3), 4 + 4 * is_here), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._desk.go_to(int(event.position().x() / self.width() * len(self._desk.attempt.lesson.steps)))


class StepPage(View):
    finished = Signal()

    def __init__(self, desk: Desk, fill_menu: Callable[[QMenu], None], close: Callable[[], object]) -> None:
        super().__init__(desk.workspace)
        self._desk, self._fill_menu = desk, fill_menu
        self.cards: list[QuestionCard[Any]] = []
        self.title, self.track, self.body = ShortLabel("caption"), _Track(desk), Body()
        self.more = MenuButton("Steps", self._list_steps)
        self.back = Button("Back", clicked=partial(desk.turn, -1), role="framed")
        self.next = Button("Next", clicked=self.go_on, role="action")
        self.hint = Button("Hint", clicked=self._show_hint, role="quiet")
        self.reset = Button("Reset", clicked=desk.reset_step, role="quiet")
        self.reset.setToolTip(tip("Set the data and the network as this step gave them. Your answers stay."))
        self._hints: list[str] = []
        foot = row(self.back, STRETCH, self.hint, self.reset, STRETCH, self.next, gap=4)
        self.setLayout(page_of(header(self.title, self.more, close=close), self.track, self.body, foot))
        desk.arrived.connect(self._show_step)
        desk.changed.connect(self._follow)

    def go_on(self) -> None:
        attempt = self._desk.attempt
        self._desk.turn(1) if attempt.step + 1 < len(attempt.lesson.steps) else self.finished.emit()

    def _list_steps(self, menu: QMenu) -> None:
        for index, step in enumerate(self._desk.attempt.lesson.steps):
            entry = menu.addAction(menu_text(step.listed_as(index)), partial(self._desk.go_to, index))
            entry.setCheckable(True)
            entry.setChecked(index == self._desk.attempt.step)
        menu.addSeparator()
        self._fill_menu(menu)

    def _show_step(self) -> None:
        desk, attempt, step = self._desk, self._desk.attempt, self._desk.step
        self.title.set_text(f"Preview: {attempt.lesson.title}" if desk.original else attempt.lesson.title)
        self.more.setText(f"Step {attempt.step + 1} of {len(attempt.lesson.steps)}")
        self.cards = [
            CARDS[question.kind](desk, question, number)
            for index, number, question in attempt.lesson.asked()
            if index == attempt.step
        ]
        self.text, self._hints = Prose(step.text), list(step.hints)
        heading = [label(step.title, "heading", wrap=True)] if step.title else []
        self.body.show_only(*heading, self.text, *self.cards)
        self.back.setVisible(attempt.step > 0)
        self.next.setText("Next" if attempt.step + 1 < len(attempt.lesson.steps) else "Finish")
        self.hint.setText("Hint")
        self.hint.setVisible(bool(self._hints))
        self.refresh()

    def _show_hint(self) -> None:
        self.body.add_note(hint := Prose(self._hints.pop(0)))
        self.hint.setText("Another hint")
        self.hint.setVisible(bool(self._hints))
        QTimer.singleShot(0, hint, partial(self.body.bring_into_view, hint))

    def _follow(self) -> None:
        self.refresh_soon()

    def _due_cards(self) -> Iterator[bool]:
        """After a prediction, each question waits for it and for the goals, as it could give the outcome away."""
        attempt, has_prediction, must_wait = self._desk.attempt, False, False
        is_practice = not any(card.question.marks for card in self.cards)
        for question in (card.question for card in self.cards):
            yield not must_wait or bool(attempt.is_done(question))
            is_prediction = isinstance(question, Choice) and question.prediction and is_practice
            has_prediction |= is_prediction
            must_wait |= has_prediction and (is_prediction or question.kind == "goal") and not attempt.is_done(question)

    def refresh(self) -> None:
        if not self._desk.is_open:
            return
        news = []
        for card, is_due in zip(self.cards, self._due_cards(), strict=True):
            if card.is_current:
                said, was_hidden = card.verdict.text(), card.isHidden()
                card.setVisible(is_due)
                card.refresh()
                if is_due and (was_hidden or (card.verdict.text() != said and card.why.text())):
                    news.append(card)
        if not self.is_new("step", self.cards) and news:
            QTimer.singleShot(0, news[0], partial(self.body.bring_into_view, news[0]))
        if self.is_new("track", self._desk.attempt.step, self._desk.attempt.answers, self.workspace.theme):
            self.track.update()
