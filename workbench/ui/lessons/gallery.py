"""The lessons to choose from."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from workbench.lessons.files import built_in
from workbench.lessons.lesson import Lesson
from workbench.lessons.markup import plain
from workbench.ui.lessons.parts import Body, header, page_of
from workbench.ui.widgets.controls import Button, column, label, row


class _Cover(QWidget):
    def __init__(self, picture: Path) -> None:
        super().__init__()
        self._picture = QPixmap(str(picture))
        self.setFixedSize(84, 56)

    def paintEvent(self, _: QEvent) -> None:
        if self._picture.isNull():
            return
        outline, smoothly = QPainterPath(), Qt.TransformationMode.SmoothTransformation
        outline.addRoundedRect(QRectF(self.rect()), 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.drawPixmap(self.rect(), self._picture.scaled(self.size() * self.devicePixelRatioF(), mode=smoothly))


class _Entry(QPushButton):
    def __init__(self, number: int, lesson: Lesson, cover: Path) -> None:
        super().__init__()
        self.setObjectName("option")
        self.setAccessibleName(lesson.title)
        self.setAutoDefault(True)  # so that Enter opens it: Space trains
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        title = label(f"{number}. {lesson.title}", "title", wrap=True)
        words = column(title, label(plain(lesson.summary), "caption", wrap=True), gap=1)
        self.setLayout(layout := row(_Cover(cover), words, gap=10, margins=(6, 6, 4, 6)))
        layout.setStretch(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class Gallery(QWidget):
    def __init__(
        self, begin: Callable[[Lesson], object], commands: Sequence[tuple[str, QAction]], close: Callable[[], object]
    ) -> None:
        super().__init__()
        self.entries = []
        for number, (folder, lesson) in enumerate(built_in().items(), 1):
            self.entries.append(entry := _Entry(number, lesson, folder / "cover.png"))
            entry.clicked.connect(partial(lambda lesson, *_: begin(lesson), lesson))
        self.body = Body()
        self.body.show_only(*self.entries, gap=5)
        foot = row(*(Button(text, clicked=command.trigger, role="framed") for text, command in commands), gap=6)
        self.setLayout(page_of(header(label("Lessons", "title"), close=close), self.body, foot))
