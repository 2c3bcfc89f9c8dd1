"""The quiz's two panes: the givens, and the questions with a field for each."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from workbench.project.quiz.marking import Mark
from workbench.project.quiz.questions import FEWEST_PLACES, Quiz, printed
from workbench.project.working.notation import Value, as_text
from workbench.ui.credit.homework.setting import Block, set_givens, set_question
from workbench.ui.theme import LIGHT, font

_SIZE, _NUMBER, _FIELD, _SIGN, _HEADING = 14, 34, 112, 26, 30
_SIGNS = {"right": "✓", "wrong": "✗", "unreadable": "?", "rough": "≈", "follows": "↳"}


class Pane(QWidget):
    """As high as its type needs, within a scroll area."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.quiz: Quiz | None = None
        self.places, self.theme = FEWEST_PLACES, LIGHT
        self.area = QScrollArea(widgetResizable=True)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setAccessibleName(name)
        self.area.setWidget(self)
        self.area.viewport().setAutoFillBackground(False)
        self.setAutoFillBackground(False)
        self.setAccessibleName(name)

    def arrange(self) -> None:
        if self.quiz:
            self.setMinimumHeight(round(self._set(self.quiz)) + 6)
        self.update()

    def _set(self, quiz: Quiz) -> float:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()


class Givens(Pane):
    def __init__(self) -> None:
        super().__init__("Given")
        self._block = Block(0, _SIZE)

    def _set(self, quiz: Quiz) -> float:
        self._block = set_givens(quiz, self.places, self.width() - 6, _SIZE - 1)
        groups = (*quiz.given, *(row for matrix in quiz.matrices for row in matrix.rows))
        self.setAccessibleDescription(" ".join([*quiz.about, *(_spoken(group, self.places) for group in groups)]))
        return self._block.height

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._block.draw(painter, self.theme, 0, 0)


class _Row(NamedTuple):
    heading: str
    box: QRectF
    block: Block


class Questions(Pane):
    edited = Signal(int)
    entered = Signal()
    focused = Signal(int)

    def __init__(self) -> None:
        super().__init__("Questions")
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.fields: list[QLineEdit] = []
        self.marks: list[Mark] = []
        self.revealed: set[int] = set()
        self.current = 0
        self._rows: list[_Row] = []

    @property
    def answers(self) -> list[str]:
        return [field.text() for field in self.fields]

    def ask(self, quiz: Quiz) -> None:
        for field in self.fields[len(quiz.questions) :]:
            field.hide()
            field.deleteLater()
        del self.fields[len(quiz.questions) :]
        for index in range(len(self.fields), len(quiz.questions)):
            field = QLineEdit(self, maxLength=40)
            field.setProperty("role", "tight")
            field.installEventFilter(self)
            field.textEdited.connect(lambda _, index=index: self.edited.emit(index))
            field.returnPressed.connect(self.entered)
            QWidget.setTabOrder(self.fields[-1] if self.fields else self.area, field)
            self.fields.append(field)
            field.show()
        for index, (field, question) in enumerate(zip(self.fields, quiz.questions, strict=True)):
            field.clear()
            field.setAccessibleName(f"{index + 1}. {question.line.result.symbol} = {as_text(question.line.terms)}")
        self.quiz, self.revealed, self.current = quiz, set(), 0
        self.marks = [Mark("blank")] * len(self.fields)
        self.area.verticalScrollBar().setValue(0)
        self.arrange()

    def show_marks(self, marks: list[Mark]) -> None:
        self.marks = marks
        self.arrange()

    def go_to(self, index: int) -> None:
        self.current, box = index, self._rows[index].box
        self.resize(self.width(), max(self.minimumHeight(), self.area.viewport().height()))
        self.area.ensureVisible(0, round(box.center().y()), 0, round(box.height() / 2) + _HEADING + 10)
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and watched in self.fields:
            self.go_to(self.fields.index(watched))
            self.focused.emit(self.current)
        return False

    def _set(self, quiz: Quiz) -> float:
        self._rows, y, section = [], 0.0, ""
        field_width = _FIELD + 6 * (self.places - FEWEST_PLACES)
        left = self.width() - field_width - _SIGN
        for index, (question, field, mark) in enumerate(zip(quiz.questions, self.fields, self.marks, strict=True)):
            heading, section = question.section * (question.section != section), question.section
            is_revealed = index in self.revealed
            block = set_question(question, self.places, left - _NUMBER - 10, _SIZE, worked=is_revealed)
            y += _HEADING * bool(heading)
            self._rows.append(_Row(heading, QRectF(0, y, self.width(), block.height + 8), block))
            field.setGeometry(left, round(y) + 4, field_width, 26)
            field.setReadOnly(is_revealed)
            field.setPlaceholderText("revealed" * is_revealed)
            result = f"It is {printed(question.line.result.number, self.places)}." * is_revealed
            field.setAccessibleDescription(
                f"{_spoken(question.given, self.places)} {mark.verdict}. {mark.hint}{result}"
            )
            y += block.height + 8
        return y

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, flags = self.theme, Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def write(text: str, box: QRectF, colour: str, size: int, align: Qt.AlignmentFlag) -> None:
                painter.setPen(QColor(colour))
                painter.setFont(font(size, bold=True))
                painter.drawText(box, align | flags.AlignVCenter, text)

            for index, ((heading, box, block), mark) in enumerate(zip(self._rows, self.marks, strict=True)):
                if not box.adjusted(0, -_HEADING, 0, 0).intersects(event.rect()):
                    continue
                write(heading, QRectF(6, box.top() - 24, box.width(), 22), theme.text, 13, flags.AlignLeft)
                if index == self.current:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(theme.bad_ground if mark.is_fault else theme.note_ground))
                    painter.drawRoundedRect(box, 6, 6)
                write(str(index + 1), QRectF(0, box.top() + 4, _NUMBER - 12, 26), theme.muted, 12, flags.AlignRight)
                block.draw(painter, theme, _NUMBER, box.top() + 4)
                colour = theme.bad if mark.is_fault else theme.good if mark.verdict == "right" else theme.muted
                sign = QRectF(box.right() - _SIGN, box.top() + 4, _SIGN, 26)
                write(_SIGNS.get(mark.verdict, ""), sign, colour, 15, flags.AlignHCenter)


def _spoken(values: tuple[Value, ...], places: int) -> str:
    return " ".join(f"{value.symbol} = {printed(value.number, places)}." for value in values)
